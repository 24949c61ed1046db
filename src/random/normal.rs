//! Normal draws.

use std::marker::PhantomData;

use super::fill::{FloatDraw, fill};
use super::generator::Mrg32k3a;
use crate::batch::{Backend, BufferMut};
use crate::element::plain;
use crate::error::{Result, check};
use crate::sys;

/// Normal draws with mean 0 and variance 1, as `f32` or `f64`, from an [`Mrg32k3a`]. As a kernel
/// argument this is a `warpmod::normal_draws<T>`.
///
/// Two of the generator's integers make a pair of draws. A single draw returns the first and keeps
/// the second, the spare, in this value. So to resume a stream, save this value's
/// [two words](Self::to_words) beside the generator's six.
///
/// On a GPU the draws are bit for bit those of cuRAND. On a CPU their last bits follow the system's
/// math library: an `f32` may differ from a GPU's by 0.000005, and an `f64` by 1e-14.
///
/// ```
/// use warpmod::{Mrg32k3a, NormalDraws};
///
/// let (mut generator, mut normal) = (Mrg32k3a::new(42, 0, 0), NormalDraws::<f64>::new());
/// let heights = [(); 1000].map(|()| 170.0 + 10.0 * normal.next(&mut generator));
/// assert!((heights.iter().sum::<f64>() / 1000.0 - 170.0).abs() < 1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub struct NormalDraws<T: FloatDraw>(sys::warpmod_normal_draws, PhantomData<T>);

impl<T: FloatDraw> NormalDraws<T> {
    /// With no spare.
    pub fn new() -> Self {
        Self::default()
    }

    /// From what [`to_words`](Self::to_words) gave, here or on any other machine. It is an error
    /// unless the words are both 0, or both from 1 to 4294967087.
    pub fn from_words(words: [u32; 2]) -> Result<Self> {
        let mut normal = Self::new();
        // SAFETY: it reads two words, and writes one state.
        check(unsafe { T::normal_calls().from_words.unwrap()(&mut normal.0, words.as_ptr()) })?;
        Ok(normal)
    }

    /// The two integers that the spare came from, or zeros if there is none.
    ///
    /// ```
    /// use warpmod::{Mrg32k3a, NormalDraws};
    ///
    /// let (mut generator, mut normal) = (Mrg32k3a::default(), NormalDraws::<f32>::new());
    /// normal.next(&mut generator);
    /// let saved = (generator.to_words(), normal.to_words());
    ///
    /// let mut resumed = (Mrg32k3a::from_words(saved.0)?, NormalDraws::<f32>::from_words(saved.1)?);
    /// assert_eq!(resumed.1.next(&mut resumed.0), normal.next(&mut generator));
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn to_words(&self) -> [u32; 2] {
        self.0.words
    }

    /// Whether the next single draw will leave the generator as it is.
    pub fn has_spare(&self) -> bool {
        self.0.is_held != 0
    }

    /// As `curand_normal()` or `curand_normal_double()`.
    #[inline]
    pub fn next(&mut self, generator: &mut Mrg32k3a) -> T {
        // SAFETY: it updates the two states.
        unsafe { T::normal_calls().single.unwrap()(&mut self.0, &mut generator.0) }
    }

    /// As `curand_normal2()` or `curand_normal2_double()`. Pairs leave nothing more to save.
    ///
    /// ```
    /// use warpmod::{Mrg32k3a, NormalDraws};
    ///
    /// let mut generator = Mrg32k3a::default();
    /// let [x, y] = NormalDraws::<f64>::pair(&mut generator);
    /// assert_eq!(format!("{x:.4} {y:.4}"), "1.8461 -0.8479");
    /// assert_eq!(generator, Mrg32k3a::new(0, 0, 2));
    /// ```
    #[inline]
    pub fn pair(generator: &mut Mrg32k3a) -> [T; 2] {
        let mut values = [T::default(); 2];
        // SAFETY: it updates one state, and writes two values.
        unsafe { T::normal_calls().pair.unwrap()(&mut generator.0, values.as_mut_ptr()) };
        values
    }

    /// Moves this value and the generator past `count` single draws.
    pub fn skip(&mut self, generator: &mut Mrg32k3a, count: u64) {
        // SAFETY: it updates the two states, and takes any count.
        unsafe { T::normal_calls().skip.unwrap()(&mut self.0, &mut generator.0, count) };
    }

    /// Fills `buffer` with the next single draws, in order: the spare comes first, and a draw that
    /// is left over becomes the spare. The back end works out every value, that spare too, so how a
    /// stream is split into calls changes none of them.
    ///
    /// ```
    /// use warpmod::{Cpu, Mrg32k3a, NormalDraws};
    ///
    /// let (mut generator, mut normal) = (Mrg32k3a::new(42, 0, 0), NormalDraws::new());
    /// let mut noise = [0.0f32; 999];
    /// normal.fill(&mut generator, &Cpu::new(), &mut noise)?;
    /// assert!(normal.has_spare());
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn fill<B: Backend>(
        &mut self,
        generator: &mut Mrg32k3a,
        on: &B,
        buffer: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        let start = (self.0, *generator);
        let after = |count| {
            let (mut normal, mut generator) = (Self(start.0, PhantomData), start.1);
            normal.skip(&mut generator, count);
            (generator.0, normal.to_words())
        };
        // SAFETY: the draw is T's.
        let count = unsafe { fill(T::NORMAL, after, on, buffer) }?;
        self.skip(generator, count);
        Ok(())
    }
}

plain!([T: FloatDraw] NormalDraws<T>);
