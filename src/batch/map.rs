//! How an element-wise operation is declared, and the job of applying one.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::Range;
use std::{mem, ptr};

use super::buffer::{Holds, Raw};
use super::check::{Check, Rejection};
use super::device::{Device, Kernel};
use super::host::{Host, Shared};
use super::job::Job;
use super::operands::Operand;
use super::source::{Source, State};
use crate::element::Element;
use crate::error::{Result, check, check_length, row_length};
use crate::sys;

/// An [`Operation`] that back end `B` can run. The module [`op`](crate::op) has them all. This trait
/// is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be applied to these buffers of `{T}` on `{B}`",
    note = "the operation's page in `warpmod::op` gives its types, and how many buffers it takes",
    note = "its value is a `FastModDiv` or a ring of the elements' type, or a `PerRow` on the same back end"
)]
pub trait Op<B, T, const INPUTS: usize, const OUTPUTS: usize>:
    Operation<T, INPUTS, OUTPUTS, By: Source<B>>
{
}

#[diagnostic::do_not_recommend]
impl<B, T, O, const I: usize, const R: usize> Op<B, T, I, R> for O where
    O: Operation<T, I, R, By: Source<B>>
{
}

/// An operation from `INPUTS` elements of `T` to `OUTPUTS` results. This trait is sealed.
///
/// # Safety
/// The recipe's kernel and C function must read that many arrays of `T`, and write valid values to
/// that many arrays of `Output`. What `By` holds must have the layout of their state, and the
/// recipe's cost must be the kernel's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not take these buffers of `{T}`",
    note = "the operation's page in `warpmod::op` gives its types, and how many buffers it takes"
)]
pub unsafe trait Operation<T, const INPUTS: usize, const OUTPUTS: usize> {
    /// The type of its results.
    type Output: Element;

    #[doc(hidden)]
    type By: Holds<Element: Copy>;

    #[doc(hidden)]
    const RECIPE: Recipe<<Self::By as Holds>::Element>;

    #[doc(hidden)]
    fn by(&self) -> &Self::By;

    #[doc(hidden)]
    fn parameter(&self) -> Result<u128> {
        Ok(0)
    }
}

type OnHost<V> = unsafe fn(*const V, &sys::warpmod_batch) -> sys::warpmod_status;

/// How an operation with a precomputed `V` is run in either place.
pub struct Recipe<V> {
    pub(crate) input: sys::warpmod_type,
    pub(crate) rejection: Option<Rejection>,
    pub(crate) kernel: Kernel,
    /// Faster kernels for a first input that is a scalar: one that takes any grid, and one for rows.
    pub(crate) for_scalar: Option<[Kernel; 2]>,
    pub(crate) cost: fn() -> sys::warpmod_cost,
    /// The batch must describe host arrays of the operation's types. The pointer is to its value, or
    /// to one for each of its rows, which is more than a reference would allow.
    pub(crate) on_host: OnHost<V>,
}

impl<V> Recipe<V> {
    /// For a simple operation that rejects nothing.
    pub(crate) const fn new(input: sys::warpmod_type, kernel: Kernel, on_host: OnHost<V>) -> Self {
        // SAFETY: it returns a constant.
        let cost = || unsafe { sys::warpmod_simple_cost() };
        Self { input, rejection: None, kernel, for_scalar: None, cost, on_host }
    }

    pub(crate) const fn rejecting(self, rejection: Rejection) -> Self {
        Self { rejection: Some(rejection), ..self }
    }
}

pub(crate) fn map_arguments<S>(batch: sys::warpmod_batch, state: S) -> sys::warpmod_map<S> {
    sys::warpmod_map { batch, state, _phantom_0: PhantomData }
}

/// C++ checks the values of these rows and then uses them, so they should fit in a cache.
const ROWS_PER_CALL: usize = 256;

/// It has no type parameters, so that a program compiles it once, and not for each operation.
pub(super) struct Map<'a> {
    recipe: Recipe<c_void>,
    /// The address of the one value, or of each row's.
    values: *const c_void,
    rows: Option<Raw<'a>>,
    inputs: &'a [Operand<'a>],
    outputs: &'a [Operand<'a>],
    parameter: u128,
    /// Of a value, of an input and of an output.
    sizes: [usize; 3],
    len: usize,
    row_len: usize,
}

impl<'a> Map<'a> {
    /// # Safety
    /// The buffers must have the types and the number that `op` takes. An output
    /// must be writable, and either be one of the inputs or overlap none.
    pub(super) unsafe fn new<B, T, V, O, const I: usize, const R: usize>(
        on: &'a B,
        op: &'a O,
        inputs: &'a [Operand],
        outputs: &'a [Operand],
    ) -> Result<Self>
    where
        O: Op<B, T, I, R, By: Holds<Element = V> + 'a>,
        V: 'a,
    {
        const { assert!(align_of::<V>() <= align_of::<sys::warpmod_batch>()) };
        let Recipe { input, rejection, kernel, for_scalar, cost, on_host } = O::RECIPE;
        // SAFETY: a function takes a pointer to any sized type in the same way.
        let on_host = unsafe { mem::transmute::<OnHost<V>, OnHost<c_void>>(on_host) };
        let recipe = Recipe { input, rejection, kernel, for_scalar, cost, on_host };
        let (values, rows) = match op.by().state(on)? {
            State::Shared(value) => (ptr::from_ref(value).cast(), None),
            State::PerRow(rows) => (rows.address.cast_const(), Some(rows)),
        };
        let (parameter, sizes) =
            (op.parameter()?, [size_of::<V>(), size_of::<T>(), size_of::<O::Output>()]);
        Self { recipe, values, rows, inputs, outputs, parameter, sizes, len: 0, row_len: 0 }
            .with_lengths()
    }

    fn with_lengths(mut self) -> Result<Self> {
        let mut lens =
            self.inputs.iter().chain(self.outputs).filter_map(Operand::buffer).map(|raw| raw.len);
        self.len = lens.next().expect("an output is a buffer");
        lens.try_for_each(|other| check_length(self.len, other))?;
        self.row_len =
            self.rows.as_ref().map_or(Ok(self.len), |rows| row_length(self.len, rows.len))?;
        Ok(self)
    }

    /// The batch for some of the elements. It is made where it is used, since copying one takes a
    /// good part of a small call's time.
    #[inline(always)]
    fn batch(&self, part: Range<usize>) -> sys::warpmod_batch {
        let mut batch = sys::warpmod_batch {
            count: part.len() as u64,
            parameter: self.parameter as u64,
            parameter_high: (self.parameter >> 64) as u64,
            type_: self.recipe.input,
            ..Default::default()
        };
        for (k, input) in self.inputs.iter().enumerate() {
            match input {
                Operand::Buffer(raw) => {
                    batch.inputs[k] = raw.address.wrapping_byte_add(part.start * self.sizes[1])
                }
                Operand::Scalar(value) => batch.scalars[k] = *value,
            }
        }
        for (k, raw) in self.outputs.iter().filter_map(Operand::buffer).enumerate() {
            batch.outputs[k] = raw.address.wrapping_byte_add(part.start * self.sizes[2]);
        }
        batch
    }

    /// The elements at the start of `range` that go to C++ in one call: whole rows, or the rest of
    /// one row. Also the number of the row that they start in.
    fn first_part(&self, Range { start, end }: Range<usize>) -> (Range<usize>, usize) {
        if self.row_len == self.len {
            return (start..end, 0);
        }
        let (row, rows) = (start / self.row_len, (end - start) / self.row_len);
        if start == row * self.row_len && rows > 0 {
            (start..start + rows.min(ROWS_PER_CALL) * self.row_len, row)
        } else {
            (start..end.min((row + 1) * self.row_len), row)
        }
    }

    /// # Safety
    /// As `on_host`. `part` and `row` must come from `first_part`, and no other thread may use the part.
    unsafe fn run_part(&self, host: &Host, part: Range<usize>, row: usize) -> Result<()> {
        let mut rejected = Check::NONE;
        let mut batch = self.batch(part.clone());
        (batch.first_rejected, batch.method) = (&raw mut rejected, host.method);
        if part.len() > self.row_len {
            batch.row_length = self.row_len as u64;
        }
        // SAFETY: the values are on the host, and the arrays that the operation uses hold `part`.
        check(unsafe { (self.recipe.on_host)(self.values.byte_add(row * self.sizes[0]), &batch) })?;
        host.reject(rejected.saturating_add(part.start as u64));
        Ok(())
    }
}

impl Job for Map<'_> {
    fn rejection(&self) -> Option<Rejection> {
        self.recipe.rejection
    }

    fn is_empty(&self) -> bool {
        self.len == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let shared = Shared(self);
        host.split(self.len, (self.recipe.cost)().weight as usize, &|Range { mut start, end }| {
            let job = shared.get();
            while start < end {
                let (part, row) = job.first_part(start..end);
                start = part.end;
                // SAFETY: the part is whole rows or inside one, and no other task has any of it.
                unsafe { job.run_part(host, part, row) }?;
            }
            Ok(())
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let mut batch = self.batch(0..self.len);
        batch.first_rejected = device.first_rejected;
        let [value_size, input_size, output_size] = self.sizes;
        let (mut value, mut value_size) = (self.values, value_size);
        if self.rows.is_some() {
            batch.row_length = self.row_len as u64;
            (value, value_size) = ((&raw const self.values).cast(), size_of::<*const c_void>());
        }
        // A `warpmod_map`: the batch, and then the value or the address of the rows' values.
        let mut arguments = vec![0u64; (size_of_val(&batch) + value_size).div_ceil(8)];
        let start = arguments.as_mut_ptr().cast::<sys::warpmod_batch>();
        // SAFETY: there is room for both. That is the argument of `map` or of `map_rows`, and C++
        // finds their grid from the batch's lengths.
        unsafe {
            start.write(batch);
            start.add(1).cast::<u8>().copy_from(value.cast(), value_size);
            let blocks = sys::warpmod_map_blocks(
                &batch,
                (self.recipe.cost)(),
                input_size.max(output_size) as u32,
            );
            let is_scalar = matches!(self.inputs[0], Operand::Scalar(_));
            let (kernel, blocks) = match (self.recipe.for_scalar.filter(|_| is_scalar), &self.rows)
            {
                (Some([kernel, _]), None) => (kernel, blocks.min(device.resident_blocks)),
                (Some([_, kernel]), Some(_)) => (kernel.per_row(true), blocks),
                (None, rows) => (self.recipe.kernel.per_row(rows.is_some()), blocks),
            };
            device.launch(kernel, blocks, start.cast())
        }
    }
}
