use std::fmt;
use std::num::NonZero;

use crate::batch::precomputed;
use crate::element::plain;
use crate::error::{Error, Result, check};
use crate::modular::ring::conversions;
use crate::modular::width::Unsigned;

/// Any modulus from 1 up, for numbers of any length with `u32` or `u64` limbs. As a kernel argument
/// this is a `warpmod::long_modulus<T>`. For batches, see [`Numbers`](crate::Numbers).
///
/// ```
/// let q = warpmod::LongModulus::new(1000u32)?;
/// assert_eq!(q.remainder(&[5u64, 1]), 621); // 2^64 + 5
/// assert_eq!(q.append(q.remainder(&[1u64]), &[5u32, 0]), 621);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct LongModulus<T: Unsigned>(pub(super) T::Long);

impl<T: Unsigned> LongModulus<T> {
    /// An error if `modulus` is 0.
    pub fn new(modulus: T) -> Result<Self> {
        let mut state = T::Long::default();
        // SAFETY: it writes one state, and takes any values.
        check(unsafe { (T::CALLS.long_init)(&mut state, modulus, 1) })?;
        Ok(Self(state))
    }

    /// The modulus.
    pub fn modulus(&self) -> T {
        (T::CALLS.long_modulus)(&self.0)
    }

    /// The remainder of a number whose limbs come least significant first.
    pub fn remainder<L: Unsigned>(&self, limbs: &[L]) -> T {
        self.append(T::zero(), limbs)
    }

    /// The streaming form: the remainder after `limbs` are put below a number whose remainder is
    /// `upper`. Start from 0, and give the most significant piece first.
    pub fn append<L: Unsigned>(&self, mut upper: T, limbs: &[L]) -> T {
        // SAFETY: it reads the state and `limbs`, and updates one word.
        let status = unsafe {
            (T::CALLS.long_append)(
                &self.0,
                L::TYPE,
                limbs.as_ptr().cast(),
                limbs.len() as u64,
                &mut upper,
            )
        };
        check(status).expect("the C ABI takes both limb types");
        upper
    }

    /// Replaces a number by its quotient, and returns the remainder. Its limbs come least significant
    /// first.
    ///
    /// ```
    /// let mut number = [5u64, 1]; // 2^64 + 5
    /// assert_eq!(warpmod::LongModulus::new(1000u32)?.divide(&mut number), 621);
    /// assert_eq!(number, [18_446_744_073_709_551, 0]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn divide<L: Unsigned>(&self, limbs: &mut [L]) -> T {
        let (count, limbs) = (limbs.len() as u64, limbs.as_mut_ptr().cast());
        let mut remainder = T::zero();
        // SAFETY: it reads the state, replaces `count` limbs, which it allows, and writes one word.
        let status = unsafe {
            (T::CALLS.long_divide)(&self.0, L::TYPE, limbs, count, limbs, &mut remainder)
        };
        check(status).expect("the C ABI takes both limb types");
        remainder
    }
}

impl<T: Unsigned> fmt::Debug for LongModulus<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LongModulus").field(&self.modulus()).finish()
    }
}

impl<T: Unsigned> fmt::Display for LongModulus<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.modulus(), f)
    }
}

conversions!(u32, [] LongModulus<u32>, LongModulus<u32>);
conversions!(u64, [] LongModulus<u64>, LongModulus<u64>);

plain!([T: Unsigned] LongModulus<T>);
precomputed!([T: Unsigned] LongModulus<T>);
