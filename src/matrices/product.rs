use std::fmt;

use super::factor::{Factor, MatrixWord};
use super::job::Call;
use crate::batch::{Backend, BufferMut};
use crate::error::Result;
use crate::modular::{FastModulus, Unsigned};

/// The lengths of `c = a * b`. An array `[rows, inner, columns]` converts to one with no gaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MatmulShape {
    /// Of `a` and `c`.
    pub rows: usize,
    /// The columns of `a`, and the rows of `b`.
    pub inner: usize,
    /// Of `b` and `c`.
    pub columns: usize,
    /// For `a`, `b` and `c`, the words from the start of one row to the next. 0 means rows with no gaps,
    /// and a buffer of just that length. With any other, the buffer may be longer than it needs.
    pub leading: [usize; 3],
}

impl From<[usize; 3]> for MatmulShape {
    fn from([rows, inner, columns]: [usize; 3]) -> Self {
        Self { rows, inner, columns, leading: [0; 3] }
    }
}

impl fmt::Display for MatmulShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, inner, columns, leading } = self;
        write!(f, "{rows} x {inner} x {columns} with leading dimensions {leading:?}")
    }
}

impl<T: Unsigned> FastModulus<T> {
    /// `c = a * b`, for row-major matrices of `u16`, `u32` or `u64` words. They need not be reduced, but
    /// `m - 1` must fit them. Either factor may be a [`PreparedMatrix`](crate::PreparedMatrix).
    ///
    /// It takes at most 256 MiB of scratch memory. On a GPU it only enqueues, and the `Gpu` keeps that
    /// memory for later calls.
    ///
    /// ```
    /// let (m, mut c) = (warpmod::FastModulus::new(10u32)?, [0u16; 2]);
    /// m.matmul(&warpmod::Cpu::new(), &[1, 2, 3, 4], &[5, 6], &mut c, [2, 2, 1])?;
    /// assert_eq!(c, [7, 9]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn matmul<B: Backend, E: MatrixWord, Left, Right>(
        &self,
        on: &B,
        a: &(impl Factor<B, E, Left> + ?Sized),
        b: &(impl Factor<B, E, Right> + ?Sized),
        c: &mut (impl BufferMut<B, Element = E> + ?Sized),
        shape: impl Into<MatmulShape>,
    ) -> Result<()> {
        let (a, b, c) = (a.lend(on)?, b.lend(on)?, c.raw_mut(on)?);
        let call = Call::product::<E>(self.modulus().into(), shape.into(), [&a, &b], &c)?;
        // SAFETY: the matrices are the back end's, and have passed the checks.
        unsafe { on.run(&call) }?.wait()
    }
}
