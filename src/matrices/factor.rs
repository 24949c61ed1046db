//! What can be a factor of a product: a buffer of words, or a matrix that was prepared.

use std::fmt;
use std::marker::PhantomData;

use super::job::Call;
use super::product::MatmulShape;
use crate::batch::{Arrays, Backend, Buffer, BufferMut, Plan, Raw};
use crate::cpu::Cpu;
use crate::element::Element;
use crate::error::Result;
use crate::modular::{FastModulus, Unsigned};
use crate::sys;

/// `u16`, `u32` or `u64`: the type of a matrix's words. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a matrix has words of `u16`, `u32` or `u64`, not `{Self}`"
)]
pub trait MatrixWord: Element + Into<u64> {}

impl MatrixWord for u16 {}
impl MatrixWord for u32 {}
impl MatrixWord for u64 {}

/// Which factor of `c = a * b` a matrix is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// `a`
    Left,
    /// `b`
    Right,
}

/// A [`Buffer`] of `E` or a [`PreparedMatrix`] of `E`, on back end `B`. The compiler infers `Kind`. This
/// trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a matrix of `{E}` on `{B}`",
    note = "all three matrices have words of one type, and are on one back end"
)]
pub trait Factor<B, E, Kind> {
    #[doc(hidden)]
    fn lend<'a>(&'a self, on: &'a B) -> Result<LentFactor<'a>>;
}

/// A factor's memory, and for a prepared one, its description.
pub struct LentFactor<'a>(pub(super) Raw<'a>, pub(super) Option<sys::warpmod_matrix>);

pub struct Words;
pub struct Prepared;

impl<B, E, X: Buffer<B, Element = E> + ?Sized> Factor<B, E, Words> for X {
    fn lend<'a>(&'a self, on: &'a B) -> Result<LentFactor<'a>> {
        Ok(LentFactor(self.raw(on)?, None))
    }
}

impl<B: Backend, E: MatrixWord> Factor<B, E, Prepared> for PreparedMatrix<E, B> {
    fn lend<'a>(&'a self, on: &'a B) -> Result<LentFactor<'a>> {
        let raw = self.arrays.memory.raw(on)?;
        // The addresses come from this borrow. The planes are first, and the words are last.
        let planes = if self.words_at == 0 { std::ptr::null() } else { raw.address.cast_const() };
        let words = raw.address.wrapping_byte_add(self.words_at).cast_const();
        Ok(LentFactor(raw, Some(sys::warpmod_matrix { words, planes, ..*self.plan })))
    }
}

/// A copy of one factor, in the form that [`FastModulus::matmul`] would otherwise make on each call.
/// Beside each word it keeps up to 18 bytes, in whole tiles of 128 by 64 words. Clones share their memory.
///
/// ```
/// use warpmod::{Cpu, FastModulus, PreparedMatrix, Side};
///
/// let (cpu, m, mut c) = (Cpu::new(), FastModulus::new(10u32)?, [0u32; 1]);
/// let b = PreparedMatrix::build(&cpu, m, Side::Right, &[5, 6], [2, 1])?;
/// m.matmul(&cpu, &[3, 4], &b, &mut c, [1, 2, 1])?;
/// assert_eq!(c, [9]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedMatrix<E: MatrixWord, B: Backend = Cpu> {
    arrays: Arrays<u64, B>,
    plan: Plan<sys::warpmod_matrix>,
    words_at: usize,
    word: PhantomData<E>,
}

impl<E: MatrixWord, B: Backend> PreparedMatrix<E, B> {
    /// From `[rows, columns]` words. On a GPU this allocates, but does not wait.
    pub fn build<T: Unsigned>(
        on: &B,
        m: FastModulus<T>,
        side: Side,
        words: &(impl Buffer<B, Element = E> + ?Sized),
        size: [usize; 2],
    ) -> Result<Self> {
        Self::build_with_leading(on, m, side, words, size, 0)
    }

    /// The same, for rows that start `leading` words apart.
    pub fn build_with_leading<T: Unsigned>(
        on: &B,
        m: FastModulus<T>,
        side: Side,
        words: &(impl Buffer<B, Element = E> + ?Sized),
        [rows, columns]: [usize; 2],
        leading: usize,
    ) -> Result<Self> {
        let mut shape = MatmulShape::from(if side == Side::Left {
            [rows, columns, 0]
        } else {
            [0, rows, columns]
        });
        shape.leading[side as usize] = leading;
        let words = words.raw(on)?;
        let mut call = Call::preparing::<E>(m.modulus().into(), shape, side, &words)?;
        let mut memory = on.zeros::<u64>(call.bytes_on(on).div_ceil(8))?;
        let words_at = {
            let raw = memory.raw_mut(on)?;
            call.memory = raw.address;
            // SAFETY: both buffers are the back end's, and the memory has the size that the call needs.
            unsafe { on.run(&call) }?.wait()?;
            call.prepared.get().words.addr() - raw.address.addr()
        };
        let (words, planes) = Default::default();
        let plan = Plan(sys::warpmod_matrix { words, planes, ..call.prepared.get() });
        Ok(Self { arrays: Arrays::new(on, memory), plan, words_at, word: PhantomData })
    }
}

impl<E: MatrixWord, B: Backend> fmt::Debug for PreparedMatrix<E, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sys::warpmod_matrix { rows, columns, modulus, .. } = *self.plan;
        write!(f, "PreparedMatrix({rows} x {columns} modulo {modulus})")
    }
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([E: MatrixWord] PreparedMatrix<E, crate::gpu::Gpu>);
