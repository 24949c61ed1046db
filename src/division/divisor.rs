//! Integers and their precomputed divisors, each of which names the other.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::num::NonZero;
use std::ops::{Div, DivAssign, Rem, RemAssign};

use num_traits::{AsPrimitive, PrimInt};

use super::quotient::{self, Rounding, divide_signed, divide_unsigned};
use crate::batch::precomputed;
use crate::element::{AsIsize, AsUsize, Element, plain};
use crate::error::{Error, Result, check};
use crate::sys;

/// An 8 to 64-bit integer, signed or not, `usize` and `isize` included. This trait is sealed.
///
/// ```
/// use warpmod::{FastModDiv, Word};
///
/// fn row_and_column<T: Word>(cell: T, width: FastModDiv<T>) -> (T, T) {
///     (cell / width, cell % width)
/// }
/// assert_eq!(row_and_column(45usize, FastModDiv::new(7)?), (6, 3));
/// # Ok::<(), warpmod::Error>(())
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not an 8 to 64-bit integer")]
pub trait Word:
    Element
    + PrimInt
    + num_integer::Integer
    + AsPrimitive<u64>
    + Debug
    + Display
    + Hash
    + Div<FastModDiv<Self>, Output = Self>
    + Rem<FastModDiv<Self>, Output = Self>
    + for<'a> Div<&'a FastModDiv<Self>, Output = Self>
    + for<'a> Rem<&'a FastModDiv<Self>, Output = Self>
    + DivAssign<FastModDiv<Self>>
    + RemAssign<FastModDiv<Self>>
{
    /// The C ABI's state.
    #[doc(hidden)]
    type Divisor: Copy + Default + Eq + Hash + Send + Sync + 'static;

    #[doc(hidden)]
    const DIVISOR_CALLS: DivisorCalls<Self::Divisor>;

    #[doc(hidden)]
    fn from_low_bits(bits: u64) -> Self;

    #[doc(hidden)]
    fn value_of(d: &Self::Divisor) -> Self;

    #[doc(hidden)]
    fn rounded(n: Self, d: &Self::Divisor, rounding: Rounding) -> (Self, Self);
}

/// A 32 or 64-bit integer, signed or not. This trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a 32 or 64-bit integer")]
pub trait Register: Word {}
impl Register for u32 {}
impl Register for i32 {}
impl Register for u64 {}
impl Register for i64 {}
impl Register for usize {}
impl Register for isize {}

/// Where [`FastModDiv::div_round`] takes a quotient that is halfway between two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    /// 2.5 rounds to 2, and 3.5 to 4: banker's rounding.
    ToEven,
    /// 2.5 rounds to 3, and -2.5 to -3.
    Away,
}

/// The C ABI for one width of divisor.
pub struct DivisorCalls<S> {
    init: fn(&mut S, sys::warpmod_type, u64) -> sys::warpmod_status,
    pub(super) apply: unsafe extern "C" fn(*const S, u32, *const sys::warpmod_batch) -> u32,
}

const NARROW: DivisorCalls<sys::warpmod_divisor32> = DivisorCalls {
    // SAFETY: it writes one state, and takes any type and value.
    init: |state, of, d| unsafe { sys::warpmod_divisor32_init(state, of, d as u32) },
    apply: sys::warpmod_divisor32_apply,
};

const WIDE: DivisorCalls<sys::warpmod_divisor64> = DivisorCalls {
    // SAFETY: as above.
    init: |state, of, d| unsafe { sys::warpmod_divisor64_init(state, of, d) },
    apply: sys::warpmod_divisor64_apply,
};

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
        check((T::DIVISOR_CALLS.init)(&mut state, T::TYPE, divisor.as_()))?;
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

/// `/`, `%`, `/=` and `%=`, with either side a value or a reference.
macro_rules! operators {
    ($dividend:ty, $divisor:ty, $div_rem:ident) => {
        operators!($dividend, $divisor, $div_rem.0, Div::div, DivAssign::div_assign);
        operators!($dividend, $divisor, $div_rem.1, Rem::rem, RemAssign::rem_assign);
    };
    ($n:ty, $d:ty, $div_rem:ident.$part:tt, $op:ident::$call:ident, $assign:ident::$update:ident) => {
        operators!($n, FastModDiv<$d>, $div_rem, $part, $op::$call, $assign::$update);
        operators!($n, &FastModDiv<$d>, $div_rem, $part, $op::$call, $assign::$update);
    };
    ($n:ty, $d:ty, $div_rem:ident, $part:tt, $op:ident::$call:ident, $assign:ident::$update:ident) => {
        impl std::ops::$op<$d> for $n {
            type Output = $n;

            #[inline]
            fn $call(self, d: $d) -> $n {
                d.$div_rem(self).$part
            }
        }

        impl std::ops::$op<$d> for &$n {
            type Output = $n;

            #[inline]
            fn $call(self, d: $d) -> $n {
                d.$div_rem(*self).$part
            }
        }

        impl std::ops::$assign<$d> for $n {
            #[inline]
            fn $update(&mut self, d: $d) {
                *self = d.$div_rem(*self).$part;
            }
        }
    };
}
pub(super) use operators;

/// What every integer has. Its operators take its own type of divisor only, so that `45 / d` needs no
/// suffix.
macro_rules! word {
    ($word:ty, $state:ty, $calls:expr, |$d:ident| $value:expr, |$n:ident, $rounding:ident| $rounded:expr) => {
        impl Word for $word {
            type Divisor = $state;
            const DIVISOR_CALLS: DivisorCalls<$state> = $calls;

            #[inline]
            fn from_low_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline]
            fn value_of($d: &$state) -> Self {
                $value as Self
            }

            #[inline(always)]
            fn rounded($n: Self, $d: &$state, $rounding: Rounding) -> (Self, Self) {
                $rounded
            }
        }

        operators!($word, $word, div_rem);

        impl TryFrom<$word> for FastModDiv<$word> {
            type Error = Error;

            fn try_from(divisor: $word) -> Result<Self> {
                Self::new(divisor)
            }
        }

        impl From<NonZero<$word>> for FastModDiv<$word> {
            fn from(divisor: NonZero<$word>) -> Self {
                Self::new(divisor.get()).expect("it is not 0")
            }
        }
    };
}

macro_rules! fixed_width {
    ($($unsigned:ty, $signed:ty: $state:ident, $calls:ident, $of_unsigned:ident, $of_signed:ident $(, $remainder:ident)?;)*) => {$(
        word!($unsigned, sys::$state, $calls, |d| d.negated.wrapping_neg(), |n, rounding| {
            divide_unsigned!(n, Self::value_of(d), rounding, $unsigned, |n| quotient::$of_unsigned(n, d)
                $(, |n| quotient::$remainder(n, d))?)
        });
        word!($signed, sys::$state, $calls, |d| d.negated.wrapping_mul(-d.sign as _), |n, rounding| {
            divide_signed!(n, Self::value_of(d), rounding, $signed, |n| quotient::$of_signed(n, d))
        });
    )*};
}

fixed_width! {
    u8, i8: warpmod_divisor32, NARROW, of_u8, of_u8, remainder_of_u8;
    u16, i16: warpmod_divisor32, NARROW, of_u16, of_u16;
    u32, i32: warpmod_divisor32, NARROW, of_u32, of_i32;
    u64, i64: warpmod_divisor64, WIDE, of_u64, of_i64;
}

macro_rules! pointer_sized {
    ($($word:ty as $same:ty),*) => {$(
        word!($word, <$same as Word>::Divisor, <$same>::DIVISOR_CALLS, |d| <$same>::value_of(d), |n, rounding| {
            let (q, r) = <$same>::rounded(n as $same, d, rounding);
            (q as Self, r as Self)
        });
    )*};
}

pointer_sized!(usize as AsUsize, isize as AsIsize);
