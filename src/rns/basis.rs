use std::fmt;
use std::sync::Arc;

use super::table::{build, checked_basis, run};
use crate::batch::{Arrays, Backend, Buffer, BufferMut, Plan};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::modular::Unsigned;
use crate::sys;

/// Long numbers below `Q`, the product of pairwise coprime moduli, as their residues.
///
/// Residues are laid out `[polynomial][modulus][point]`. A long number is
/// [`limb_count`](Self::limb_count) limbs, least significant first, and several are
/// `[polynomial][point][limb]`. On a GPU, calls only enqueue. Clones share their memory.
///
/// ```
/// let basis = warpmod::RnsBasis::new(&[3u32, 5, 7])?;
/// let mut residues = [0; 6];
/// basis.decompose(&[23, 104], &mut residues, 2)?;
/// assert_eq!(residues, [2, 2, 3, 4, 2, 6]);
///
/// let mut numbers = [0; 2];
/// basis.compose(&residues, &mut numbers, 2)?;
/// assert_eq!(numbers, [23, 104]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone)]
pub struct RnsBasis<T: Unsigned, B: Backend = Cpu> {
    arrays: Arrays<u64, B>,
    plan: Plan<sys::warpmod_rns_table>,
    moduli: Arc<[T]>,
}

impl<T: Unsigned> RnsBasis<T> {
    /// For the CPU. See [`build`](Self::build).
    pub fn new(moduli: &[T]) -> Result<Self> {
        Self::build(&Cpu::new(), moduli)
    }
}

impl<T: Unsigned, B: Backend> RnsBasis<T, B> {
    /// For a back end. An error unless there are 1 to 1024 moduli, above 0 and pairwise coprime.
    pub fn build(on: &B, moduli: &[T]) -> Result<Self> {
        let q = checked_basis(moduli)?;
        // SAFETY: it reads the list, and writes a table, its size, and no more than that to `data`.
        let (arrays, plan) = build(on, |table, data, bytes| unsafe {
            sys::warpmod_rns_basis_init(table, T::TYPE, q.as_ptr(), q.len(), data, bytes)
        })?;
        Ok(Self { arrays, plan, moduli: moduli.into() })
    }

    /// The moduli, in their order.
    pub fn moduli(&self) -> &[T] {
        &self.moduli
    }

    /// The 64-bit limbs that `Q` has.
    pub fn limb_count(&self) -> usize {
        self.plan.limbs as usize
    }

    /// The residues of long numbers, which need not be below `Q`. An error unless both buffers hold
    /// the same whole number of polynomials.
    pub fn decompose(
        &self,
        limbs: &(impl Buffer<B, Element = u64> + ?Sized),
        residues: &mut (impl BufferMut<B, Element = T> + ?Sized),
        points: usize,
    ) -> Result<()> {
        self.decompose_with_length(limbs, self.limb_count(), residues, points)
    }

    /// The same, for numbers of `length` limbs each, such as another basis composes. An error if
    /// that is 0.
    ///
    /// ```
    /// let mut residue = [0];
    /// warpmod::RnsBasis::new(&[1000u32])?.decompose_with_length(&[5, 1], 2, &mut residue, 1)?;
    /// assert_eq!(residue, [621]); // 2^64 + 5
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn decompose_with_length(
        &self,
        limbs: &(impl Buffer<B, Element = u64> + ?Sized),
        length: usize,
        residues: &mut (impl BufferMut<B, Element = T> + ?Sized),
        points: usize,
    ) -> Result<()> {
        if length == 0 {
            return Err(Error::Invalid("a long number has at least one limb"));
        }
        let buffers = [limbs.raw(&self.arrays.on)?, residues.raw_mut(&self.arrays.on)?];
        run::<T, B>(
            (&self.arrays, &self.plan),
            sys::WARPMOD_RNS_DECOMPOSE,
            buffers,
            [length, points],
        )
    }

    /// The long numbers in `[0, Q)` that have these residues, which need not be reduced. An error
    /// unless both buffers hold the same whole number of polynomials.
    pub fn compose(
        &self,
        residues: &(impl Buffer<B, Element = T> + ?Sized),
        limbs: &mut (impl BufferMut<B, Element = u64> + ?Sized),
        points: usize,
    ) -> Result<()> {
        let buffers = [residues.raw(&self.arrays.on)?, limbs.raw_mut(&self.arrays.on)?];
        run::<T, B>(
            (&self.arrays, &self.plan),
            sys::WARPMOD_RNS_COMPOSE,
            buffers,
            [self.limb_count(), points],
        )
    }
}

impl<T: Unsigned, B: Backend> fmt::Debug for RnsBasis<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RnsBasis({:?})", self.moduli)
    }
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([T: Unsigned] RnsBasis<T, crate::gpu::Gpu>);
