use std::fmt;
use std::sync::Arc;

use super::table::{Table, checked_basis};
use crate::batch::{Backend, Buffer, BufferMut};
use crate::cpu::Cpu;
use crate::error::Result;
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
    table: Table<T, B>,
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
        let table = Table::build(on, |table, data, bytes| unsafe {
            sys::warpmod_rns_basis_init(table, T::TYPE, q.as_ptr(), q.len(), data, bytes)
        })?;
        Ok(Self { table, moduli: moduli.into() })
    }

    /// The moduli, in their order.
    pub fn moduli(&self) -> &[T] {
        &self.moduli
    }

    /// The 64-bit limbs that `Q` has.
    pub fn limb_count(&self) -> usize {
        self.table.plan.limbs as usize
    }

    /// The residues of long numbers, which need not be below `Q`. An error unless both buffers hold
    /// the same whole number of polynomials.
    pub fn decompose(
        &self,
        limbs: &(impl Buffer<B, Element = u64> + ?Sized),
        residues: &mut (impl BufferMut<B, Element = T> + ?Sized),
        points: usize,
    ) -> Result<()> {
        let buffers = [limbs.raw(&self.table.on)?, residues.raw_mut(&self.table.on)?];
        let widths = [self.limb_count(), self.moduli.len()];
        self.table.run(sys::WARPMOD_RNS_DECOMPOSE, buffers, widths, points)
    }

    /// The long numbers in `[0, Q)` that have these residues, which need not be reduced. An error
    /// unless both buffers hold the same whole number of polynomials.
    pub fn compose(
        &self,
        residues: &(impl Buffer<B, Element = T> + ?Sized),
        limbs: &mut (impl BufferMut<B, Element = u64> + ?Sized),
        points: usize,
    ) -> Result<()> {
        let buffers = [residues.raw(&self.table.on)?, limbs.raw_mut(&self.table.on)?];
        let widths = [self.moduli.len(), self.limb_count()];
        self.table.run(sys::WARPMOD_RNS_COMPOSE, buffers, widths, points)
    }
}

impl<T: Unsigned, B: Backend> fmt::Debug for RnsBasis<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RnsBasis({:?})", self.moduli)
    }
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([T: Unsigned] RnsBasis<T, crate::gpu::Gpu>, table: u64);
