//! How an element-wise operation is declared, and the job of applying one.

use std::marker::PhantomData;
use std::ops::Range;

use super::buffer::Holds;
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
/// that many arrays of `Output`. What `By` holds must have the layout of their state, and
/// `COST` must give a block as many elements as the kernel does.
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
    const COST: Cost = Cost::SIMPLE;

    #[doc(hidden)]
    fn by(&self) -> &Self::By;

    #[doc(hidden)]
    fn parameter(&self) -> Result<u128> {
        Ok(0)
    }
}

/// How an operation with a precomputed `V` is run in either place.
pub struct Recipe<V> {
    pub(crate) input: sys::warpmod_type,
    pub(crate) rejection: Option<Rejection>,
    pub(crate) kernel: Kernel,
    /// The batch must describe host arrays of the operation's types. The pointer is to its value, or
    /// to one for each of its rows, which is more than a reference would allow.
    pub(crate) on_host: unsafe fn(*const V, &sys::warpmod_batch) -> sys::warpmod_status,
}

/// How an operation's elements are shared out.
#[derive(Clone, Copy)]
pub struct Cost {
    /// About how many of the simplest elements take a CPU as long as one of these.
    weight: usize,
    /// What a block of a GPU takes of the widest array. The kernel must agree.
    tile_bytes: u32,
}

impl Cost {
    pub(crate) const SIMPLE: Self = Self { weight: 1, tile_bytes: sys::WARPMOD_TILE_BYTES };
    /// For `work::looping` in C++.
    pub(crate) const LOOPING: Self = Self { weight: 256, tile_bytes: sys::WARPMOD_TILE_BYTES };
    /// For `work::joint` in C++.
    pub(crate) const JOINT: Self = Self { weight: 8, tile_bytes: sys::WARPMOD_JOINT_TILE_BYTES };
}

pub(crate) fn map_arguments<S>(batch: sys::warpmod_batch, state: S) -> sys::warpmod_map<S> {
    sys::warpmod_map { batch, state, _phantom_0: PhantomData }
}

/// C++ checks the values of these rows and then uses them, so they should fit in a cache.
const ROWS_PER_CALL: usize = 256;

pub(super) struct Map<'a, V> {
    recipe: Recipe<V>,
    cost: Cost,
    state: State<'a, V>,
    inputs: &'a [Operand<'a>],
    outputs: &'a [Operand<'a>],
    parameter: u128,
    len: usize,
    row_len: usize,
    input_size: usize,
    output_size: usize,
}

impl<'a, V: Copy> Map<'a, V> {
    /// # Safety
    /// The buffers must have the types and the number that `op` takes. An output must be writable,
    /// and either be one of the inputs or overlap none.
    pub(super) unsafe fn new<B, T, O, const I: usize, const R: usize>(
        on: &'a B,
        op: &'a O,
        inputs: &'a [Operand],
        outputs: &'a [Operand],
    ) -> Result<Self>
    where
        O: Op<B, T, I, R, By: Holds<Element = V>>,
        O::By: 'a,
    {
        let mut lens = inputs.iter().chain(outputs).filter_map(Operand::buffer).map(|raw| raw.len);
        let len = lens.next().expect("an output is a buffer");
        lens.try_for_each(|other| check_length(len, other))?;
        let state = op.by().state(on)?;
        let row_len = match &state {
            State::Shared(_) => len,
            State::PerRow(values) => row_length(len, values.len)?,
        };
        Ok(Self {
            recipe: O::RECIPE,
            cost: O::COST,
            state,
            inputs,
            outputs,
            parameter: op.parameter()?,
            len,
            row_len,
            input_size: size_of::<T>(),
            output_size: size_of::<O::Output>(),
        })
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
                    batch.inputs[k] = raw.address.wrapping_byte_add(part.start * self.input_size)
                }
                Operand::Scalar(value) => batch.scalars[k] = *value,
            }
        }
        for (k, raw) in self.outputs.iter().filter_map(Operand::buffer).enumerate() {
            batch.outputs[k] = raw.address.wrapping_byte_add(part.start * self.output_size);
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
        check(unsafe { (self.recipe.on_host)(self.state.values().cast::<V>().add(row), &batch) })?;
        host.reject(rejected.saturating_add(part.start as u64));
        Ok(())
    }
}

impl<V: Copy> Job for Map<'_, V> {
    fn rejection(&self) -> Option<Rejection> {
        self.recipe.rejection
    }

    fn is_empty(&self) -> bool {
        self.len == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let shared = Shared(self);
        host.split(self.len, self.cost.weight, |Range { mut start, end }| {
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
        let tile = self.cost.tile_bytes as usize / self.input_size.max(self.output_size);
        let (kernel, tiles) = (self.recipe.kernel, self.len.div_ceil(tile));
        let mut batch = self.batch(0..self.len);
        batch.first_rejected = device.first_rejected;
        match &self.state {
            // SAFETY: `map` takes a batch and the functor's state, and a block per tile.
            State::Shared(value) => unsafe {
                device.launch(kernel, tiles, &map_arguments(batch, **value))
            },
            State::PerRow(values) => {
                batch.row_length = self.row_len as u64;
                let is_short = self.row_len < tile / 2;
                let blocks =
                    if is_short { tiles } else { self.row_len.div_ceil(tile) * values.len };
                let arguments = map_arguments(batch, values.address);
                // SAFETY: `map_rows` takes a batch and the address of its states, and these blocks.
                unsafe { device.launch(kernel.per_row(true), blocks, &arguments) }
            }
        }
    }
}
