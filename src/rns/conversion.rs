use std::fmt;
use std::marker::PhantomData;

use super::table::{build, checked_basis, run};
use crate::batch::{Arrays, Backend, Buffer, BufferMut, Plan};
use crate::cpu::Cpu;
use crate::error::Result;
use crate::modular::Unsigned;
use crate::sys;

/// Fast base conversion, from residues `x[i]` modulo `q[i]` to residues `y[j]` modulo `p[j]`:
///
/// ```text
/// y[j] = sum over i of (x[i] / (Q / q[i]) mod q[i]) * (Q / q[i])  mod p[j]
/// ```
///
/// These are the residues of `x + v Q`, for one `v` that is below the number of `q[i]`. Both sides
/// are laid out `[polynomial][modulus][point]`. Clones share their memory.
///
/// ```
/// let conversion = warpmod::RnsConversion::new(&[3u32, 5, 7], &[11, 1000])?;
/// let mut output = [0; 2];
/// conversion.convert(&[2, 3, 2], &mut output, 1)?; // 23
/// assert_eq!(output, [(23 + 105) % 11, 23 + 105]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone)]
pub struct RnsConversion<T: Unsigned, B: Backend = Cpu> {
    arrays: Arrays<u64, B>,
    plan: Plan<sys::warpmod_rns_table>,
    word: PhantomData<T>,
}

impl<T: Unsigned> RnsConversion<T> {
    /// For the CPU. See [`build`](Self::build).
    pub fn new(from: &[T], to: &[T]) -> Result<Self> {
        Self::build(&Cpu::new(), from, to)
    }
}

impl<T: Unsigned, B: Backend> RnsConversion<T, B> {
    /// For a back end. An error unless each list could be an [`RnsBasis`](crate::RnsBasis). The two
    /// may share moduli.
    pub fn build(on: &B, from: &[T], to: &[T]) -> Result<Self> {
        let (q, p) = (checked_basis(from)?, checked_basis(to)?);
        let init = sys::warpmod_rns_conversion_init;
        // SAFETY: it reads the lists, and writes a table, its size, and no more than that to `data`.
        let (arrays, plan) = build(on, |table, data, bytes| unsafe {
            init(table, T::TYPE, q.as_ptr(), q.len(), p.as_ptr(), p.len(), data, bytes)
        })?;
        Ok(Self { arrays, plan, word: PhantomData })
    }

    /// Converts residues, which need not be reduced. An error unless both buffers hold the same whole
    /// number of polynomials. On a GPU this only enqueues.
    pub fn convert(
        &self,
        input: &(impl Buffer<B, Element = T> + ?Sized),
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
        points: usize,
    ) -> Result<()> {
        let buffers = [input.raw(&self.arrays.on)?, output.raw_mut(&self.arrays.on)?];
        run::<T, B>((&self.arrays, &self.plan), sys::WARPMOD_RNS_CONVERT, buffers, [0, points])
    }
}

impl<T: Unsigned, B: Backend> fmt::Debug for RnsConversion<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sys::warpmod_rns_table { sources, targets, .. } = *self.plan;
        write!(f, "RnsConversion({sources} moduli to {targets})")
    }
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([T: Unsigned] RnsConversion<T, crate::gpu::Gpu>);
