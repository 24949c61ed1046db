//! A precomputed divisor.

use std::fmt::{self, Debug, Display};

use super::quotient::Rounding;
use super::word::Word;
use crate::batch::precomputed;
use crate::element::plain;
use crate::error::{Result, check};

/// Where [`FastModDiv::div_round`] takes a quotient that is halfway between two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    /// 2.5 rounds to 2, and 3.5 to 4: banker's rounding.
    ToEven,
    /// 2.5 rounds to 3, and -2.5 to -3.
    Away,
}

/// A nonzero divisor, ready to divide by. The default is 1.
///
/// Each method takes the dividend: `d.div_floor(n)` is `n / d` rounded down. `MIN / -1` wraps to
/// `MIN`, with remainder 0. As a kernel argument this is a `warpmod::fast_mod_div<T>`.
///
/// ```
/// use warpmod::FastModDiv;
///
/// let d = FastModDiv::new(-5i32)?;
/// assert_eq!((17 / d, 17 % d), (-3, 2));
/// assert_eq!((d.div_floor(17), d.mod_floor(17)), (-4, -3));
/// assert_eq!(u128::MAX / FastModDiv::new(10u128.pow(30))?, 340_282_366);
/// assert!(FastModDiv::new(0u8).is_err());
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct FastModDiv<T: Word>(pub(super) T::Divisor);

plain!([T: Word] FastModDiv<T>);
precomputed!([T: Word] FastModDiv<T>);

impl<T: Word> FastModDiv<T> {
    /// An error if `divisor` is 0.
    #[inline]
    pub fn new(divisor: T) -> Result<Self> {
        let mut state = T::Divisor::default();
        check((T::DIVISOR_CALLS.init)(&mut state, T::TYPE, divisor.to_bits()))?;
        Ok(Self(state))
    }

    #[inline]
    pub(crate) fn from_state(state: T::Divisor) -> Self {
        Self(state)
    }

    /// The divisor.
    #[inline]
    pub fn get(&self) -> T {
        T::value_of(&self.0)
    }

    /// The quotient, rounded toward zero, and the remainder, which has the sign of `n`.
    #[inline]
    pub fn div_rem(&self, n: T) -> (T, T) {
        T::rounded(n, &self.0, Rounding::TowardZero)
    }

    /// `n / self`, rounded down.
    #[inline]
    pub fn div_floor(&self, n: T) -> T {
        self.div_mod_floor(n).0
    }

    /// The remainder that has the sign of the divisor.
    #[inline]
    pub fn mod_floor(&self, n: T) -> T {
        self.div_mod_floor(n).1
    }

    /// [`div_floor`](Self::div_floor) and [`mod_floor`](Self::mod_floor).
    #[inline]
    pub fn div_mod_floor(&self, n: T) -> (T, T) {
        T::rounded(n, &self.0, Rounding::Down)
    }

    /// `n / self`, rounded up.
    #[inline]
    pub fn div_ceil(&self, n: T) -> T {
        T::rounded(n, &self.0, Rounding::Up).0
    }

    /// `n / self`, rounded to the nearest integer.
    ///
    /// ```
    /// use warpmod::{FastModDiv, Ties};
    ///
    /// let ten = FastModDiv::new(10i32)?;
    /// assert_eq!([24, 25, -25, 35].map(|n| ten.div_round(n, Ties::ToEven)), [2, 2, -2, 4]);
    /// assert_eq!([24, 25, -25, 35].map(|n| ten.div_round(n, Ties::Away)), [2, 3, -3, 4]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    #[inline]
    pub fn div_round(&self, n: T, ties: Ties) -> T {
        let ((q, r), d, zero) = (self.div_rem(n), self.get(), T::zero());
        // The distances to the multiples on either side. Each fits, unless `r` is 0.
        let inward = if r < zero { zero - r } else { r };
        let outward = || if d < zero { zero - (d + inward) } else { d - inward };
        let tie_goes_out = ties == Ties::Away || q.is_odd();
        if r == zero || inward < outward() || (inward == outward() && !tie_goes_out) {
            q
        } else if (n < zero) == (d < zero) {
            q + T::one()
        } else {
            q - T::one()
        }
    }

    /// The quotient that goes with [`rem_euclid`](Self::rem_euclid).
    #[inline]
    pub fn div_euclid(&self, n: T) -> T {
        T::rounded(n, &self.0, Rounding::Euclid).0
    }

    /// The remainder that is never negative.
    #[inline]
    pub fn rem_euclid(&self, n: T) -> T {
        T::rounded(n, &self.0, Rounding::Euclid).1
    }

    /// Whether `n` is a multiple of the divisor.
    #[doc(alias = "is_multiple_of")]
    #[inline]
    pub fn divides(&self, n: T) -> bool {
        self.div_rem(n).1.is_zero()
    }
}

impl<T: Word> Default for FastModDiv<T> {
    fn default() -> Self {
        Self::new(T::one()).expect("1 is not 0")
    }
}

impl<T: Word> Debug for FastModDiv<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FastModDiv").field(&self.get()).finish()
    }
}

impl<T: Word> Display for FastModDiv<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.get(), f)
    }
}
