//! L'Ecuyer's MRG32k3a generator.

use std::ops::Range;
use std::ptr;

use crate::batch::Device;
use crate::cpu::Shared;
use crate::error::check;
use crate::{Backend, BufferMut, Element, Result, sys};

/// The MRG32k3a generator, in 24 bytes. As a kernel argument this is a `warpmod::mrg32k3a`.
///
/// It matches cuRAND's device API bit for bit, except where cuRAND zeroes a component: for seven
/// seeds, and for subsequences from 2^51. The default is seed 0.
///
/// ```
/// use warpmod::{Cpu, Mrg32k3a};
///
/// let mut generator = Mrg32k3a::new(0, 0, 0);
/// assert_eq!(generator.next_u32(), 545508615);
///
/// let mut uniform = [0.0f64; 1000];
/// generator.fill(&Cpu::new(), &mut uniform)?;
/// assert_eq!(generator, Mrg32k3a::new(0, 0, 1001));
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Mrg32k3a(sys::warpmod_mrg32k3a);

/// What a generator can fill a buffer with: `u32`, `f32` or `f64`. This trait is sealed.
pub trait Draw: Element + Drawn {}

pub trait Drawn {
    const DRAW: sys::warpmod_draw;
}

macro_rules! draws {
    ($($type:ty: $code:ident),*) => {$(
        impl Draw for $type {}
        impl Drawn for $type {
            const DRAW: sys::warpmod_draw = sys::$code;
        }
    )*};
}

draws!(u32: WARPMOD_DRAW_U32, f32: WARPMOD_DRAW_FLOAT, f64: WARPMOD_DRAW_DOUBLE);

impl Mrg32k3a {
    /// As `curand_init(seed, subsequence, offset, &state)`.
    pub fn new(seed: u64, subsequence: u64, offset: u64) -> Self {
        let mut generator = Self(Default::default());
        // SAFETY: it writes one state, and takes any seed.
        unsafe { sys::warpmod_mrg32k3a_init(&mut generator.0, seed) };
        generator.jump(offset, subsequence, 0);
        generator
    }

    /// From each component's last three values, oldest first. It is an error unless the first three
    /// are below 4294967087, the others below 4294944443, and neither three are all 0.
    pub fn from_words(words: [u32; 6]) -> Result<Self> {
        let mut state = Default::default();
        // SAFETY: it reads six words, and writes one state.
        check(unsafe { sys::warpmod_mrg32k3a_from_words(&mut state, words.as_ptr()) })?;
        Ok(Self(state))
    }

    /// What [`from_words`](Self::from_words) takes to resume from here.
    pub fn to_words(&self) -> [u32; 6] {
        std::array::from_fn(|i| self.0.words[i / 3][i % 3])
    }

    /// L'Ecuyer's integer, from 1 to 4294967087.
    #[allow(clippy::should_implement_trait, reason = "the name is that of the C++ member")]
    pub fn next(&mut self) -> u32 {
        self.draw(sys::WARPMOD_DRAW_INTEGER)
    }

    /// As `curand()`.
    pub fn next_u32(&mut self) -> u32 {
        self.draw(u32::DRAW)
    }

    /// As `curand_uniform()`: in (0, 1].
    pub fn next_f32(&mut self) -> f32 {
        self.draw(f32::DRAW)
    }

    /// As `curand_uniform_double()`: in (0, 1].
    pub fn next_f64(&mut self) -> f64 {
        self.draw(f64::DRAW)
    }

    /// Skips `count` draws.
    pub fn skip(&mut self, count: u64) {
        self.jump(count, 0, 0);
    }

    /// Skips `count` times 2^76 draws.
    pub fn skip_subsequences(&mut self, count: u64) {
        self.jump(0, count, 0);
    }

    /// Skips `count` times 2^127 draws.
    pub fn skip_sequences(&mut self, count: u64) {
        self.jump(0, 0, count);
    }

    /// Fills `buffer` with the next draws, in order, and moves past them. The values depend on
    /// neither the back end nor the split into calls.
    pub fn fill<B: Backend, T: Draw>(
        &mut self,
        on: &B,
        buffer: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        let output = buffer.write(on)?;
        match on.device() {
            Device::Cpu(cpu) => {
                let (start, values) = (*self, Shared(output.address.cast::<T>()));
                let part = |range: Range<usize>| {
                    let (mut generator, values) = (start, values.get().wrapping_add(range.start));
                    generator.skip(range.start as u64);
                    // SAFETY: the range is inside the buffer, and no other task has any of it.
                    check(unsafe {
                        sys::warpmod_mrg32k3a_fill(
                            &mut generator.0,
                            T::DRAW,
                            values.cast(),
                            range.len() as u64,
                            cpu.method_code(),
                        )
                    })
                };
                cpu.split(output.len, 4, part, |(), ()| ())?;
            }
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => {
                use crate::gpu::{argument, blocks_for};

                let (len, runs) = (
                    output.len as u64,
                    output.len.div_ceil(sys::WARPMOD_DRAWS_PER_THREAD as usize),
                );
                let arguments = &mut [argument(self), argument(&output.address), argument(&len)];
                // SAFETY: these are the kernel's arguments, and it has a thread for each run.
                unsafe { gpu.launch(fill_kernel::<T>(), blocks_for(runs), arguments) }?;
            }
        }
        self.skip(output.len as u64);
        Ok(())
    }

    /// `draw` must be one that makes a `T`.
    fn draw<T: Draw>(&mut self, draw: sys::warpmod_draw) -> T {
        let mut value = T::default();
        // SAFETY: it updates one state, and writes one T.
        unsafe {
            sys::warpmod_mrg32k3a_fill(
                &mut self.0,
                draw,
                ptr::from_mut(&mut value).cast(),
                1,
                sys::WARPMOD_AUTOMATIC,
            )
        };
        value
    }

    fn jump(&mut self, steps: u64, subsequences: u64, sequences: u64) {
        // SAFETY: it updates one state, and takes any counts.
        unsafe { sys::warpmod_mrg32k3a_skip(&mut self.0, steps, subsequences, sequences) };
    }
}

impl Default for Mrg32k3a {
    fn default() -> Self {
        Self::new(0, 0, 0)
    }
}

#[cfg(feature = "gpu")]
pub(crate) fn fill_kernel<T: Draw>() -> crate::gpu::Kernel {
    let functor = crate::batch::Functor {
        header: "random.hpp",
        name: "drawing",
        op: T::DRAW,
        arguments: &[],
    };
    crate::gpu::Kernel { header: "random.cuh", entry: "fill", functor }
}

// SAFETY: it is the C state, from which `warpmod::mrg32k3a` derives.
#[cfg(feature = "gpu")]
unsafe impl cudarc::driver::DeviceRepr for Mrg32k3a {}
