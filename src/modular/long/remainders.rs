//! Running a batch of long numbers.

use std::ops::Range;

use super::{LongModulus, Numbers};
use crate::batch::{Device, Rejection, Source};
use crate::cpu::Shared;
use crate::error::{check, check_length};
use crate::{Backend, BufferMut, Check, Cpu, Error, Result, Unsigned, sys};

/// A [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. This trait is sealed.
pub trait Moduli<B, T: Unsigned>: Source<B, Value = LongModulus<T>> {}
impl<B, T: Unsigned, S: Source<B, Value = LongModulus<T>>> Moduli<B, T> for S {}

impl<B: Backend, L: Unsigned> Numbers<'_, B, L> {
    /// Writes the remainder of each number.
    ///
    /// `moduli` is a [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. Then `output` has a row
    /// for each modulus, with a remainder for each number. On a GPU this waits only if the numbers
    /// have offsets.
    pub fn remainders<T: Unsigned>(
        self,
        moduli: impl Moduli<B, T>,
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        self.enqueue_remainders(moduli, output)?.wait()
    }

    /// As [`remainders`](Self::remainders), but never waits: the [`Check`] tells of bad offsets.
    pub fn enqueue_remainders<T: Unsigned>(
        self,
        moduli: impl Moduli<B, T>,
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<Check> {
        let (moduli, output) = (moduli.state(self.on)?, output.write(self.on)?);
        check_length(moduli.count().saturating_mul(self.description.count as usize), output.len)?;
        if output.len == 0 {
            return Ok(Check::passed());
        }
        let numbers = sys::warpmod_numbers { remainders: output.address, ..self.description };
        let rejection = (!numbers.offsets.is_null()).then_some(Error::BadOffsetAt as Rejection);
        match self.on.device() {
            Device::Cpu(cpu) => {
                // SAFETY: the buffers are borrowed slices, and the output has a row per modulus.
                let first = unsafe { on_cpu::<L, T>(cpu, moduli.as_slice(), &numbers) }?;
                Ok(Check::known(first, rejection))
            }
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => gpu.checked(rejection, |first_rejected| {
                // SAFETY: likewise, in this context.
                unsafe {
                    on_gpu::<L, T>(
                        gpu,
                        &moduli,
                        &sys::warpmod_numbers { first_rejected, ..numbers },
                    )
                }
            }),
        }
    }
}

fn average_length(numbers: &sys::warpmod_numbers) -> usize {
    (if numbers.offsets.is_null() { numbers.length } else { numbers.length / numbers.count })
        as usize
}

/// Returns the first number with bad offsets.
///
/// # Safety
/// `numbers` must describe host memory, with a row of remainders for each modulus.
unsafe fn on_cpu<L, T: Unsigned>(
    cpu: &Cpu,
    moduli: &[LongModulus<T>],
    numbers: &sys::warpmod_numbers,
) -> Result<u64> {
    let (count, length, shared) =
        (numbers.count as usize, average_length(numbers), Shared(numbers));
    // Every modulus takes a run of numbers while it is in the cache.
    let run = (4096 / length.max(1)).max(16);
    let task = |range: Range<usize>| {
        let (numbers, mut first) = (shared.get(), Check::NONE);
        for start in range.clone().step_by(run) {
            let mut rejected = Check::NONE;
            for (row, modulus) in moduli.iter().enumerate() {
                let part = sys::warpmod_numbers {
                    limbs: numbers
                        .limbs
                        .cast::<L>()
                        .wrapping_add(start * numbers.number_step as usize)
                        .cast(),
                    offsets: numbers.offsets.wrapping_add(if numbers.offsets.is_null() {
                        0
                    } else {
                        start
                    }),
                    remainders: numbers
                        .remainders
                        .cast::<T>()
                        .wrapping_add(row * count + start)
                        .cast(),
                    count: run.min(range.end - start) as u64,
                    first_rejected: &raw mut rejected,
                    method: cpu.method_code(),
                    ..*numbers
                };
                // SAFETY: `part` is inside the batch, and no other task writes its remainders.
                check(unsafe { T::LONG_APPLY(&modulus.0, &part) })?;
            }
            first = first.min(rejected.saturating_add(start as u64));
        }
        Ok(first)
    };
    cpu.split(count, length.saturating_mul(moduli.len()), task, u64::min)
}

/// The kernel in which `lanes` threads share a number, or with `None` the one for many moduli.
#[cfg(feature = "gpu")]
pub(crate) fn kernel<L: Unsigned, T: Unsigned>(lanes: Option<u32>) -> crate::gpu::Kernel {
    let (op, arguments) = (lanes.unwrap_or(1), const { &[L::TYPE, T::TYPE] });
    let functor = crate::batch::Functor { header: "long.hpp", name: "long_numbers", op, arguments };
    let (header, entry) = match lanes {
        Some(_) => ("long.cuh", "remainders"),
        None => ("many_moduli.cuh", "many_remainders"),
    };
    crate::gpu::Kernel { header, entry, functor }
}

/// # Safety
/// `moduli` must hold `LongModulus<T>`, and `numbers` must describe device memory with a row of
/// remainders for each.
#[cfg(feature = "gpu")]
unsafe fn on_gpu<L: Unsigned, T: Unsigned>(
    gpu: &crate::Gpu,
    moduli: &crate::batch::State,
    numbers: &sys::warpmod_numbers,
) -> Result<()> {
    use crate::batch::State;
    use crate::gpu::{argument, blocks_for};

    let count = numbers.count as usize;
    match moduli {
        State::Shared(_) => {
            // SAFETY: a shared value is on the host.
            let q = unsafe { &moduli.as_slice::<LongModulus<T>>()[0] };
            // Neighbouring limbs go to neighbouring threads, as long as each gets a block.
            let sharers = 1 << (average_length(numbers) * size_of::<L>() / 64).clamp(1, 32).ilog2();
            let lanes = if numbers.limb_step == 1 { sharers } else { 0 };
            let spaced = LongModulus::spaced(q.modulus(), lanes.max(1))?;
            let arguments = &mut [argument(&spaced), argument(numbers), argument(q)];
            // SAFETY: these are the kernel's arguments, and lanes share only contiguous numbers.
            unsafe {
                gpu.launch(
                    kernel::<L, T>(Some(lanes)),
                    blocks_for(count * lanes.max(1) as usize),
                    arguments,
                )
            }
        }
        State::PerRow(values) => {
            let tile = sys::WARPMOD_MANY_MODULI as usize;
            let (rows, groups) = (values.len as u64, values.len.div_ceil(tile));
            // A block prepares its moduli once, and the device holds a quarter of the usual number.
            let slices = (gpu.resident_blocks() / 4 / groups).clamp(1, count.div_ceil(tile));
            let arguments = &mut [argument(&values.address), argument(numbers), argument(&rows)];
            // SAFETY: these are the kernel's arguments, and the grid is a multiple of the groups.
            unsafe { gpu.launch(kernel::<L, T>(None), groups * slices, arguments) }
        }
    }
}
