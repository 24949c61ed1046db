//! How a GPU's threads share a batch of long numbers.
//!
//! One launch takes the numbers that are short enough, each whole. Another cuts the rest into pieces.
//! Only the device can read offsets, so with them both are enqueued, and the second may find no work.

use std::marker::PhantomData;
use std::ptr;

use super::modulus::LongModulus;
use super::remainders::Remainders;
use crate::batch::{Device, Kernel, State, blocks_for};
use crate::error::Result;
use crate::modular::width::Unsigned;
use crate::sys;

const TILE: usize = sys::WARPMOD_MANY_MODULI as usize;
const BLOCK_WARPS: usize = sys::WARPMOD_BLOCK_THREADS as usize / 32;

/// The bytes that a thread loads at once.
const THREAD_BYTES: usize = 64;
/// The most that a thread takes of a whole number while its neighbours may have far less.
const PATIENCE_BYTES: usize = 8 * THREAD_BYTES;
/// The bytes times the moduli that cost as much as one step of the tensor cores.
const MOST_SCALAR_BYTES: usize = 1024;
/// A shorter piece would not repay its warp's set-up.
const LEAST_PIECE_BYTES: usize = 8 << 10;

/// The kernel in which `lanes` threads share a number. With 0 its limbs may be at any step.
const fn scalar_kernel<L: Unsigned, T: Unsigned>(lanes: u32, is_per_row: bool) -> Kernel {
    let entry = if is_per_row { "few_remainders" } else { "remainders" };
    Kernel::new("modular/long.cuh", entry, "long_numbers<#, #, #>", &[lanes, L::TYPE, T::TYPE])
}

const fn tensor_kernel<L: Unsigned, T: Unsigned>() -> Kernel {
    let values = &[L::TYPE, T::TYPE];
    Kernel::new("modular/many_moduli.cuh", "many_remainders", "long_numbers<1, #, #>", values)
}

const fn pieces_kernel<L: Unsigned, T: Unsigned>(is_interleaved: bool, is_tensor: bool) -> Kernel {
    let entry = if is_interleaved { "interleaved_pieces" } else { "contiguous_pieces" };
    let subject = if is_tensor {
        "tensor_warp, long_numbers<32, #, #>"
    } else {
        "scalar_warp, long_numbers<32, #, #>"
    };
    Kernel::new("modular/long_pieces.cuh", entry, subject, &[L::TYPE, T::TYPE])
}

#[cfg(all(test, feature = "gpu"))]
pub(crate) fn long_kernels<L: Unsigned, T: Unsigned>() -> Vec<Kernel> {
    let both = |is: bool| {
        let whole = [0, 1, 2, 4, 8, 16, 32].map(|lanes| scalar_kernel::<L, T>(lanes, is));
        [&whole[..], &[pieces_kernel::<L, T>(is, false), pieces_kernel::<L, T>(is, true)]].concat()
    };
    [both(false), both(true), vec![tensor_kernel::<L, T>()]].concat()
}

pub(super) struct Launches<'a, L, T: Unsigned> {
    job: &'a Remainders<'a, L, T>,
    device: &'a Device<'a>,
    count: usize,
    moduli: usize,
    /// Of all the limbs.
    bytes: usize,
}

impl<'a, L: Unsigned, T: Unsigned> Launches<'a, L, T> {
    /// # Safety
    /// The job must not be empty, and its buffers must be in the device's context.
    pub(super) unsafe fn new(job: &'a Remainders<'a, L, T>, device: &'a Device<'a>) -> Self {
        let (count, length) = (job.numbers.count as usize, job.numbers.length as usize);
        let limbs = if job.has_offsets() { length } else { count * length };
        let moduli = job.moduli.values().len();
        Self { job, device, count, moduli, bytes: limbs * size_of::<L>() }
    }

    pub(super) fn run(&self) -> Result<()> {
        let longest_whole = self.longest_whole_bytes() / size_of::<L>();
        let arguments = self.arguments(longest_whole)?;
        let may_cut = self.job.numbers.length as usize > longest_whole;
        if may_cut && !self.job.has_offsets() {
            let bytes = self.count * self.moduli * size_of::<T>();
            // SAFETY: these are the remainders.
            unsafe { self.device.fill(self.job.numbers.remainders, bytes, 0) }?;
        } else {
            let (kernel, blocks) = self.for_whole_numbers();
            // SAFETY: this is the kernel's argument and grid. Lanes share only contiguous numbers,
            // and a number can be too long only with offsets, which bring the flag.
            unsafe { self.device.launch(kernel, blocks, &arguments) }?;
        }
        if may_cut {
            let (kernel, blocks) = self.for_pieces();
            // SAFETY: this is the kernel's argument and grid, and its remainders are at 0.
            unsafe { self.device.launch(kernel, blocks, &arguments) }?;
        }
        Ok(())
    }

    fn arguments(&self, longest_whole: usize) -> Result<sys::warpmod_long_job<T::Long>> {
        let (moduli, [modulus, spaced]) = match self.job.moduli {
            State::Shared(q) => {
                (ptr::null(), [q.0, LongModulus::spaced(q.modulus(), self.lanes().max(1))?.0])
            }
            State::PerRow(ref values) => (values.address.cast_const().cast(), Default::default()),
        };
        let first_rejected = self.device.first_rejected;
        Ok(sys::warpmod_long_job {
            numbers: sys::warpmod_numbers { first_rejected, ..self.job.numbers },
            moduli,
            moduli_count: self.moduli as u64,
            longest_whole: longest_whole as u64,
            all_whole: self.device.flag,
            modulus,
            spaced,
            _phantom_0: PhantomData,
        })
    }

    fn average_bytes(&self) -> usize {
        self.bytes / self.count
    }

    fn resident_warps(&self) -> usize {
        self.device.resident_blocks * BLOCK_WARPS
    }

    /// Neighbouring limbs go to neighbouring threads, as long as each gets a full load.
    fn lanes(&self) -> u32 {
        let sharers = 1 << (self.average_bytes() / THREAD_BYTES).clamp(1, 32).ilog2();
        if self.job.is_interleaved() { 0 } else { sharers }
    }

    /// Whether the tensor cores are faster on numbers of this size. They take 256 bytes and many
    /// moduli at a time, however few there are.
    fn suits_tensor_cores(&self, number_bytes: usize) -> bool {
        self.moduli * number_bytes.clamp(32, 256) > MOST_SCALAR_BYTES
    }

    /// A longer number would keep its neighbours waiting, or leave much of the device idle.
    fn longest_whole_bytes(&self) -> usize {
        let (average, resident) = (self.average_bytes(), self.device.resident_blocks);
        let is_tensor = self.suits_tensor_cores(average);
        let blocks = self.for_whole_numbers().1;
        let is_busy = if is_tensor {
            blocks >= resident / 8 && self.count >= TILE / 2
        } else {
            blocks >= resident / 4
        };
        if self.job.is_interleaved() {
            if is_busy { usize::MAX } else { PATIENCE_BYTES }
        } else if is_tensor {
            // Tiles beat pieces on long numbers only if their blocks are full of moduli.
            let most =
                if is_busy && self.moduli > TILE / 2 { usize::MAX } else { LEAST_PIECE_BYTES / 2 };
            (2 * average).clamp(PATIENCE_BYTES, most)
        } else if self.lanes() < 32 {
            PATIENCE_BYTES * self.lanes() as usize
        } else {
            (self.bytes / (4 * self.resident_warps())).max(2 * LEAST_PIECE_BYTES)
        }
    }

    /// The kernel and its blocks.
    fn for_whole_numbers(&self) -> (Kernel, usize) {
        let resident = self.device.resident_blocks;
        if self.suits_tensor_cores(self.average_bytes()) {
            // A block prepares its moduli once, and the device holds a quarter of the usual number.
            let groups = self.moduli.div_ceil(TILE);
            let slices = (resident / 4 / groups).clamp(1, self.count.div_ceil(TILE));
            return (tensor_kernel::<L, T>(), groups * slices);
        }
        let blocks = blocks_for(self.count * self.lanes().max(1) as usize);
        let is_per_row = matches!(self.job.moduli, State::PerRow(_));
        let most = if is_per_row { (3 * resident / 2).div_ceil(self.moduli) } else { blocks };
        (scalar_kernel::<L, T>(self.lanes(), is_per_row), self.moduli * blocks.min(most))
    }

    /// The kernel and its blocks. Each group of moduli has a warp for each share of the limbs.
    fn for_pieces(&self) -> (Kernel, usize) {
        let is_tensor = self.suits_tensor_cores(usize::MAX);
        let (warp_moduli, warp_numbers) =
            if is_tensor { (sys::WARPMOD_WARP_MODULI as usize, 8) } else { (1, 32) };
        let groups = self.moduli.div_ceil(warp_moduli);
        // These kernels have many registers, so this fills the device. More warps even out the
        // stretches that have no long numbers, or an interleaved number's count of pieces.
        let filling = self.resident_warps() / if is_tensor { 8 } else { 4 };
        let is_even = !self.job.has_offsets() && !self.job.is_interleaved();
        let warps = if is_even { filling } else { 3 * filling };
        // Reading a number's offsets costs about as much as 32 bytes of limbs.
        let useful = (self.bytes + 32 * self.count) / LEAST_PIECE_BYTES;
        let least = if self.job.is_interleaved() { self.count.div_ceil(warp_numbers) } else { 1 };
        let shares = useful.min(warps / groups).max(least);
        let kernel = pieces_kernel::<L, T>(self.job.is_interleaved(), is_tensor);
        (kernel, (groups * shares).div_ceil(BLOCK_WARPS))
    }
}
