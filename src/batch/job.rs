//! How an element-wise operation is declared, and how a call of it is described to a back end.

use std::ffi::c_void;
use std::ptr;

use super::{Backend, Check, Device, Elements, Raw, Read, Rejection};
use crate::error::{check, check_length};
use crate::{Element, Error, Result, sys};

/// An operation from `INPUTS` elements of `T` to `OUTPUTS` results. The module [`op`](crate::op)
/// has them all. This trait is sealed.
pub trait Op<B, T, const INPUTS: usize, const OUTPUTS: usize>:
    Operation<T, INPUTS, OUTPUTS, By: Source<B, Value: Family<T>>>
{
}
impl<B, T, O, const I: usize, const R: usize> Op<B, T, I, R> for O where
    O: Operation<T, I, R, By: Source<B, Value: Family<T>>>
{
}

/// The declaration of an operation.
///
/// # Safety
/// The functor `CODE` of the family that `By` holds must read `INPUTS` arrays of `T` and write valid
/// values to `OUTPUTS` arrays of `Output`.
pub unsafe trait Operation<T, const INPUTS: usize, const OUTPUTS: usize> {
    type Output: Element;
    type By;
    const CODE: u32;
    const REJECTION: Option<Rejection> = None;

    fn by(&self) -> &Self::By;

    fn parameter(&self) -> Result<u64> {
        Ok(0)
    }
}

/// A precomputed value, whose functors in `csrc` take elements of `T`.
///
/// # Safety
/// `Self` must have the layout of those functors' state, and `apply` must run the same functors.
pub unsafe trait Family<T>: Sized {
    /// The type of the inputs.
    const TYPE: sys::warpmod_type;
    /// The functors' template, with 0 for the operation.
    const FUNCTOR: Functor;

    /// # Safety
    /// `batch` must describe host arrays of the types that `op` takes.
    unsafe fn apply(&self, op: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status;
}

/// Names the C++ type `name<op, arguments...>` in `csrc/header`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Functor {
    pub(crate) header: &'static str,
    pub(crate) name: &'static str,
    pub(crate) op: u32,
    pub(crate) arguments: &'static [u32],
}

/// A precomputed value for all elements, or a buffer with one for each row.
pub trait Holds {
    type Value;
    const PER_ROW: bool;
}

/// Where back end `B` finds the value or values.
pub trait Source<B>: Holds {
    fn state<'a>(&'a self, backend: &'a B) -> Result<State<'a>>;
}

pub enum State<'a> {
    /// The address of a value on the host.
    Shared(*const c_void),
    /// A buffer on the back end.
    PerRow(Raw<'a>),
}

impl State<'_> {
    pub(crate) fn count(&self) -> usize {
        if let Self::PerRow(values) = self { values.len } else { 1 }
    }

    /// # Safety
    /// The values must be of type `V`, and on the host.
    pub(crate) unsafe fn as_slice<V>(&self) -> &[V] {
        // SAFETY: they are borrowed for as long as this lives.
        unsafe {
            match self {
                Self::Shared(value) => std::slice::from_ref(&*value.cast()),
                Self::PerRow(values) => values.as_slice(),
            }
        }
    }
}

/// Marks a precomputed value as its own source.
pub trait Precomputed {}

impl<V: Precomputed> Holds for V {
    type Value = V;
    const PER_ROW: bool = false;
}

impl<B, V: Precomputed> Source<B> for V {
    fn state<'a>(&'a self, _: &'a B) -> Result<State<'a>> {
        Ok(State::Shared(ptr::from_ref(self).cast()))
    }
}

/// A buffer with a divisor or a modulus for each row, in place of one for all elements.
///
/// The other buffers are taken as that many rows of equal length, one after another. On a GPU all
/// rows go in one launch, which is efficient from about a thousand elements a row.
///
/// ```
/// use warpmod::{Backend, Cpu, FastModDiv, PerRow, op};
///
/// let divisors = [FastModDiv::new(10u32)?, FastModDiv::new(7u32)?];
/// let mut rows = [15u32, 21, 15, 21];
/// Cpu::new().map_in_place(op::Rem(PerRow(&divisors)), &mut rows)?;
/// assert_eq!(rows, [5, 1, 1, 0]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Debug)]
pub struct PerRow<'a, X: ?Sized>(pub &'a X);

impl<X: ?Sized> Copy for PerRow<'_, X> {}
impl<X: ?Sized> Clone for PerRow<'_, X> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X: Elements + ?Sized> Holds for PerRow<'_, X> {
    type Value = X::Element;
    const PER_ROW: bool = true;
}

impl<B, X: Read<B> + ?Sized> Source<B> for PerRow<'_, X> {
    fn state<'a>(&'a self, backend: &'a B) -> Result<State<'a>> {
        self.0.read(backend).map(State::PerRow)
    }
}

/// A call with its types erased.
pub(crate) struct Job<'a> {
    pub functor: Functor,
    pub apply: unsafe fn(*const c_void, u32, &sys::warpmod_batch) -> sys::warpmod_status,
    pub rejection: Option<Rejection>,
    pub state: State<'a>,
    pub batch: sys::warpmod_batch,
    pub row_len: usize,
    pub state_size: usize,
    pub input_size: usize,
    pub output_size: usize,
}

/// Checks the lengths and runs or enqueues `op`.
///
/// # Safety
/// The buffers must be `backend`'s, with the types and the number that `op` takes. An output must be
/// writable, and either be one of the inputs or overlap none.
pub(super) unsafe fn start<B: Backend, T, O: Op<B, T, I, R>, const I: usize, const R: usize>(
    backend: &B,
    op: &O,
    inputs: &[Raw],
    outputs: &[Raw],
) -> Result<Check> {
    type Value<O, T, const I: usize, const R: usize> =
        <<O as Operation<T, I, R>>::By as Holds>::Value;

    let len = inputs[0].len;
    inputs.iter().chain(outputs).try_for_each(|raw| check_length(len, raw.len))?;
    let state = op.by().state(backend)?;
    let rows = state.count();
    if !len.is_multiple_of(rows) {
        return Err(Error::Invalid("the buffers' length is not a multiple of the number of rows"));
    }
    let mut batch = sys::warpmod_batch {
        count: len as u64,
        parameter: op.parameter()?,
        type_: Value::<O, T, I, R>::TYPE,
        ..Default::default()
    };
    batch.inputs.iter_mut().zip(inputs).for_each(|(slot, raw)| *slot = raw.address);
    batch.outputs.iter_mut().zip(outputs).for_each(|(slot, raw)| *slot = raw.address);
    if len == 0 {
        return Ok(Check::passed());
    }
    let job = Job {
        functor: Functor { op: O::CODE, ..Value::<O, T, I, R>::FUNCTOR },
        // SAFETY: back ends call this with the address of a value from `state`, and part of `batch`.
        apply: |value, op, batch| unsafe { (*value.cast::<Value<O, T, I, R>>()).apply(op, batch) },
        rejection: O::REJECTION,
        state,
        batch,
        row_len: len / rows,
        state_size: size_of::<Value<O, T, I, R>>(),
        input_size: size_of::<T>(),
        output_size: size_of::<O::Output>(),
    };
    match backend.device() {
        // SAFETY: the job describes the caller's buffers, whose lengths agree.
        Device::Cpu(cpu) => unsafe { cpu.run(&job) },
        // SAFETY: likewise.
        #[cfg(feature = "gpu")]
        Device::Gpu(gpu) => unsafe { gpu.run(&job) },
    }
}

/// `op` on one element. If it would reject the element, the results are C's.
#[inline]
pub(crate) fn scalar<T, O, const I: usize, const R: usize>(op: O, inputs: [T; I]) -> [O::Output; R]
where
    O: Operation<T, I, R, By: Family<T>>,
{
    let mut outputs = [O::Output::default(); R];
    let mut batch = sys::warpmod_batch {
        count: 1,
        parameter: op.parameter().expect("the caller has checked the parameter"),
        type_: O::By::TYPE,
        ..Default::default()
    };
    batch.inputs.iter_mut().zip(&inputs).for_each(|(slot, x)| *slot = ptr::from_ref(x).cast());
    batch
        .outputs
        .iter_mut()
        .zip(&mut outputs)
        .for_each(|(slot, y)| *slot = ptr::from_mut(y).cast());
    // SAFETY: the batch has one element of the declared type in each array that `op` uses.
    check(unsafe { op.by().apply(O::CODE, &batch) })
        .expect("the C ABI has every declared operation");
    outputs
}
