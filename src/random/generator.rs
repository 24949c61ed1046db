//! L'Ecuyer's MRG32k3a generator.

use std::convert::Infallible;

use rand_core::{SeedableRng, TryRng, utils};

use super::fill::{Draw, FloatDraw, fill};
use crate::batch::{Backend, BufferMut};
use crate::element::plain;
use crate::error::{Result, check};
use crate::sys;

/// The MRG32k3a generator, in 24 bytes. As a kernel argument this is a `warpmod::mrg32k3a`.
///
/// It matches cuRAND's device API bit for bit, except where cuRAND zeroes a component: for seven
/// seeds, and for subsequences from 2^51. The default is seed 0. Through [`rand_core`]'s traits it works
/// with `rand`'s distributions. For cuRAND's normal draws, see
/// [`NormalDraws`](crate::NormalDraws). It is not for cryptography.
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
pub struct Mrg32k3a(pub(super) sys::warpmod_mrg32k3a);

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
    #[inline]
    pub fn next(&mut self) -> u32 {
        // SAFETY: it updates one state.
        unsafe { sys::warpmod_mrg32k3a_next(&mut self.0) }
    }

    /// As `curand()`.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        // SAFETY: it updates one state.
        unsafe { sys::warpmod_mrg32k3a_next_u32(&mut self.0) }
    }

    /// As `curand_uniform()`: in (0, 1].
    #[inline]
    pub fn next_f32(&mut self) -> f32 {
        // SAFETY: it updates one state.
        unsafe { sys::warpmod_mrg32k3a_next_float(&mut self.0) }
    }

    /// As `curand_uniform_double()`: in (0, 1].
    #[inline]
    pub fn next_f64(&mut self) -> f64 {
        // SAFETY: it updates one state.
        unsafe { sys::warpmod_mrg32k3a_next_double(&mut self.0) }
    }

    /// In (0, 1), for a logarithm or an inverse CDF: [`next`](Self::next) times the `f64` nearest
    /// 1 / 4294967088, as in L'Ecuyer's own code.
    ///
    /// ```
    /// assert_eq!(warpmod::Mrg32k3a::default().next_open_f64(), 0.12701112204657714);
    /// ```
    #[inline]
    pub fn next_open_f64(&mut self) -> f64 {
        // SAFETY: it updates one state.
        unsafe { sys::warpmod_mrg32k3a_next_open_double(&mut self.0) }
    }

    /// In (0, 1): [`next_open_f64`](Self::next_open_f64) rounded toward 0.
    ///
    /// ```
    /// let mut generator = warpmod::Mrg32k3a::from_words([0, 0, 1, 0, 1, 0])?;
    /// assert_eq!(generator.clone().next_f32(), 1.0);
    /// assert_eq!(generator.next_open_f32(), 0.99999994);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    #[inline]
    pub fn next_open_f32(&mut self) -> f32 {
        // SAFETY: it updates one state.
        unsafe { sys::warpmod_mrg32k3a_next_open_float(&mut self.0) }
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
        // SAFETY: the draw is T's.
        unsafe { self.fill_with(T::DRAW.0, on, buffer) }
    }

    /// As [`fill`](Self::fill), with draws in (0, 1).
    ///
    /// ```
    /// use warpmod::{Cpu, Mrg32k3a};
    ///
    /// let mut open = [0.0f32; 1000];
    /// Mrg32k3a::new(7, 0, 0).fill_open(&Cpu::new(), &mut open)?;
    /// assert!(open.iter().all(|p| (p / (1.0 - p)).ln().is_finite()));
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn fill_open<B: Backend, T: FloatDraw>(
        &mut self,
        on: &B,
        buffer: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        // SAFETY: the draw is T's.
        unsafe { self.fill_with(T::OPEN, on, buffer) }
    }

    /// # Safety
    /// `draw` must be one that gives a `T`.
    unsafe fn fill_with<B: Backend, T: Draw>(
        &mut self,
        draw: sys::warpmod_draw,
        on: &B,
        buffer: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        let after = |count| {
            let mut generator = *self;
            generator.skip(count);
            (generator.0, [0; 2])
        };
        // SAFETY: the caller's condition.
        let count = unsafe { fill(draw, after, on, buffer) }?;
        self.skip(count);
        Ok(())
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

/// Words are [`next_u32`](Mrg32k3a::next_u32)'s, the low one first.
impl TryRng for Mrg32k3a {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_u32())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Mrg32k3a {
    /// The seed, the subsequence and the offset of [`new`](Mrg32k3a::new), each little-endian.
    type Seed = [u8; 24];

    fn from_seed(bytes: [u8; 24]) -> Self {
        let [seed, subsequence, offset] = utils::read_words(&bytes);
        Self::new(seed, subsequence, offset)
    }

    /// As `new(seed, 0, 0)`, and so as cuRAND.
    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed, 0, 0)
    }
}

plain!([] Mrg32k3a);
