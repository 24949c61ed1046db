use super::buffer::BufferMut;
use super::check::Check;
use super::device::Method;
use super::job::Job;
use super::map::{Map, Op};
use super::operands::{InPlace, Inputs, Outputs};
use crate::element::{Element, Plain};
use crate::error::Result;

/// Where operations run: [`Cpu`](crate::Cpu), or `Gpu`. This trait is sealed.
///
/// ```
/// use warpmod::{Backend, Cpu, FastModDiv, Result, op};
///
/// fn rows_and_columns(on: &impl Backend, cells: &[u32]) -> Result<(Vec<u32>, Vec<u32>)> {
///     let cells = on.upload(cells)?;
///     let (mut rows, mut columns) = (on.zeros(2)?, on.zeros(2)?);
///     on.map(op::DivRem(FastModDiv::new(10u32)?), &cells, (&mut rows, &mut columns))?;
///     Ok((on.download(&rows)?, on.download(&columns)?))
/// }
/// assert_eq!(rows_and_columns(&Cpu::new(), &[7, 42])?, (vec![0, 4], vec![7, 2]));
/// # Ok::<(), warpmod::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a back end",
    note = "pass `&Cpu::new()` or `&Gpu::open(0)?`"
)]
pub trait Backend: Clone + Send + Sync {
    /// A buffer that owns its elements: `Vec<T>` or `CudaSlice<T>`.
    type Owned<T: Plain>: BufferMut<Self, Element = T> + Send + Sync;

    /// A new buffer with a copy of `values`. On a GPU this waits for the stream.
    fn upload<T: Plain>(&self, values: &[T]) -> Result<Self::Owned<T>>;

    /// A new buffer of zeros.
    fn zeros<T: Element>(&self, len: usize) -> Result<Self::Owned<T>>;

    /// A copy of `buffer`, once the work before it is done.
    fn download<T: Plain>(&self, buffer: &Self::Owned<T>) -> Result<Vec<T>>;

    /// Two new buffers of zeros, or neither. The error gives the size of both.
    #[doc(hidden)]
    fn both_or_neither(&self, lens: [usize; 2]) -> Result<[Self::Owned<u64>; 2]>;

    /// The GPU's method that it uses or models, if any.
    #[doc(hidden)]
    fn device_method(&self) -> Option<Method>;

    /// Runs or enqueues a job.
    ///
    /// # Safety
    /// The job's buffers must be this back end's.
    #[doc(hidden)]
    unsafe fn run(&self, job: &dyn Job) -> Result<Check>;

    /// Applies `op` to each element of `inputs`, writing to `outputs`.
    ///
    /// Each side is a reference to a buffer, or a tuple of them, and all have one length. Any input
    /// may be a [`Scalar`](crate::Scalar) instead.
    ///
    /// On a GPU this only enqueues the work, unless `op` can reject an element: then it waits, and
    /// the error names the first such element. The others are still computed, and the outputs of a
    /// rejected one get its first input.
    fn map<T, O: Op<Self, T, I, R>, const I: usize, const R: usize>(
        &self,
        op: O,
        inputs: impl Inputs<Self, T, I>,
        outputs: impl Outputs<Self, O::Output, R>,
    ) -> Result<()> {
        self.enqueue(op, inputs, outputs)?.wait()
    }

    /// As [`map`](Self::map), with the result replacing the first input: `&mut a`, or
    /// `(&mut a, &b)`. A rejected element stays as it was.
    fn map_in_place<T, O: Op<Self, T, I, 1, Output = T>, const I: usize>(
        &self,
        op: O,
        operands: impl InPlace<Self, T, I>,
    ) -> Result<()> {
        self.enqueue_in_place(op, operands)?.wait()
    }

    /// As [`map`](Self::map), but never waits: the [`Check`] tells of rejected elements later.
    fn enqueue<T, O: Op<Self, T, I, R>, const I: usize, const R: usize>(
        &self,
        op: O,
        mut inputs: impl Inputs<Self, T, I>,
        mut outputs: impl Outputs<Self, O::Output, R>,
    ) -> Result<Check> {
        let (inputs, outputs) = (inputs.operands(self)?, outputs.operands(self)?);
        // SAFETY: the bounds give the buffers the types and the number that `op` takes, and the
        // outputs come from exclusive borrows.
        unsafe { self.run(&Map::new(self, &op, &inputs, &outputs)?) }
    }

    /// As [`map_in_place`](Self::map_in_place), but never waits.
    fn enqueue_in_place<T, O: Op<Self, T, I, 1, Output = T>, const I: usize>(
        &self,
        op: O,
        mut operands: impl InPlace<Self, T, I>,
    ) -> Result<Check> {
        let operands = operands.operands(self)?;
        // SAFETY: as in `enqueue`. The first operand is the exclusive borrow.
        unsafe { self.run(&Map::new(self, &op, &operands, &operands[..1])?) }
    }
}
