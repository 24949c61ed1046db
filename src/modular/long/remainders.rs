//! Running a batch of long numbers.

use std::marker::PhantomData;
use std::ops::Range;

use super::modulus::LongModulus;
use super::numbers::Numbers;
use crate::batch::{
    Backend, BufferMut, Check, Device, Host, Job, Kernel, Rejection, Shared, Source, State,
    blocks_for,
};
use crate::error::{Error, Result, check, check_length};
use crate::modular::width::Unsigned;
use crate::sys;

/// A [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `LongModulus<{T}>` nor a `PerRow` of them on `{B}`"
)]
pub trait Moduli<B, T: Unsigned>: Source<B, Element = LongModulus<T>> {}

#[diagnostic::do_not_recommend]
impl<B, T: Unsigned, S: Source<B, Element = LongModulus<T>>> Moduli<B, T> for S {}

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
        let (moduli, output) = (moduli.state(self.on)?, output.raw_mut(self.on)?);
        let needed = moduli.values().len().saturating_mul(self.description.count as usize);
        check_length(needed, output.len)?;
        let numbers = sys::warpmod_numbers { remainders: output.address, ..self.description };
        // SAFETY: the buffers are the back end's.
        unsafe { self.on.run(&Remainders { numbers, moduli, limb: PhantomData::<L> }) }
    }
}

/// `numbers` has a row of remainders for each modulus.
struct Remainders<'a, L, T: Unsigned> {
    numbers: sys::warpmod_numbers,
    moduli: State<'a, LongModulus<T>>,
    limb: PhantomData<L>,
}

/// The kernel in which `lanes` threads share a number. With 0 its limbs may be at any step.
pub(crate) const fn one_modulus_kernel<L: Unsigned, T: Unsigned>(lanes: u32) -> Kernel {
    Kernel::new(
        "modular/long.cuh",
        "remainders",
        "long_numbers<#, #, #>",
        &[lanes, L::TYPE, T::TYPE],
    )
}

pub(crate) const fn many_moduli_kernel<L: Unsigned, T: Unsigned>() -> Kernel {
    let values = &[L::TYPE, T::TYPE];
    Kernel::new("modular/many_moduli.cuh", "many_remainders", "long_numbers<1, #, #>", values)
}

impl<L: Unsigned, T: Unsigned> Remainders<'_, L, T> {
    fn average_length(&self) -> usize {
        let sys::warpmod_numbers { offsets, length, count, .. } = self.numbers;
        (if offsets.is_null() { length } else { length / count }) as usize
    }

    /// Some of the numbers, with their remainders in one row.
    fn part(&self, Range { start, end }: Range<usize>, row: usize) -> sys::warpmod_numbers {
        let all = &self.numbers;
        let (first_limb, first_remainder) =
            (start * all.number_step as usize, row * all.count as usize + start);
        sys::warpmod_numbers {
            limbs: all.limbs.wrapping_byte_add(first_limb * size_of::<L>()),
            offsets: if all.offsets.is_null() {
                all.offsets
            } else {
                all.offsets.wrapping_add(start)
            },
            remainders: all.remainders.wrapping_byte_add(first_remainder * size_of::<T>()),
            count: (end - start) as u64,
            ..*all
        }
    }
}

impl<L: Unsigned, T: Unsigned> Job for Remainders<'_, L, T> {
    fn rejection(&self) -> Option<Rejection> {
        (!self.numbers.offsets.is_null()).then_some(Error::BadOffsetAt)
    }

    fn is_empty(&self) -> bool {
        self.numbers.count == 0 || self.moduli.values().is_empty()
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        // SAFETY: the moduli are borrowed, and on the host.
        let moduli = unsafe { &*self.moduli.values() };
        let (length, job) = (self.average_length(), Shared(self));
        // Every modulus takes a run of numbers while it is in the cache.
        let run = (4096 / length.max(1)).max(16);
        host.split(self.numbers.count as usize, length.saturating_mul(moduli.len()), |range| {
            for start in range.clone().step_by(run) {
                let mut rejected = Check::NONE;
                for (row, modulus) in moduli.iter().enumerate() {
                    let mut part = job.get().part(start..range.end.min(start + run), row);
                    (part.first_rejected, part.method) = (&raw mut rejected, host.method);
                    // SAFETY: `part` is inside the batch, and no other task writes its remainders.
                    check(unsafe { (T::CALLS.long_apply)(&modulus.0, &part) })?;
                }
                host.reject(rejected.saturating_add(start as u64));
            }
            Ok(())
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let numbers =
            sys::warpmod_numbers { first_rejected: device.first_rejected, ..self.numbers };
        let count = numbers.count as usize;
        match self.moduli {
            State::Shared(&modulus) => {
                // Neighbouring limbs go to neighbouring threads, as long as each gets 64 bytes.
                let sharers =
                    1 << (self.average_length() * size_of::<L>() / 64).clamp(1, 32).ilog2();
                let lanes = if numbers.limb_step == 1 { sharers } else { 0 };
                let spaced = LongModulus::spaced(modulus.modulus(), lanes.max(1))?;
                let job =
                    sys::warpmod_one_modulus { numbers, modulus, spaced, _phantom_0: PhantomData };
                let blocks = blocks_for(count * lanes.max(1) as usize);
                // SAFETY: this is the kernel's argument, and lanes share only contiguous numbers.
                unsafe { device.launch(one_modulus_kernel::<L, T>(lanes), blocks, &job) }
            }
            State::PerRow(ref values) => {
                let tile = sys::WARPMOD_MANY_MODULI as usize;
                let groups = values.len.div_ceil(tile);
                // A block prepares its moduli once, and the device holds a quarter of the usual number.
                let slices = (device.resident_blocks / 4 / groups).clamp(1, count.div_ceil(tile));
                let job = sys::warpmod_many_moduli {
                    numbers,
                    moduli: values.address,
                    count: values.len as u64,
                };
                // SAFETY: this is the kernel's argument, and the grid is a multiple of the groups.
                unsafe { device.launch(many_moduli_kernel::<L, T>(), groups * slices, &job) }
            }
        }
    }
}
