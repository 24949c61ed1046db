//! The integers that have a precomputed divisor, and their operators.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZero;
use std::ops::{Div, DivAssign, Rem, RemAssign};

use num_traits::{AsPrimitive, PrimInt};

use super::divisor::FastModDiv;
use super::quotient::{self, Rounding, divide_signed, divide_unsigned};
use crate::element::{AsIsize, AsUsize, Element};
use crate::error::{Error, Result};
use crate::sys;

/// An 8 to 128-bit integer, signed or not, `usize` and `isize` included. This trait is sealed.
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
#[diagnostic::on_unimplemented(message = "`{Self}` is not an 8 to 128-bit integer")]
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

    /// Sign-extended.
    #[doc(hidden)]
    fn to_bits(self) -> u128;

    #[doc(hidden)]
    fn value_of(d: &Self::Divisor) -> Self;

    #[doc(hidden)]
    fn rounded(n: Self, d: &Self::Divisor, rounding: Rounding) -> (Self, Self);
}

/// A 32, 64 or 128-bit integer, signed or not. This trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a 32, 64 or 128-bit integer")]
pub trait FullWord: Word {}
impl<T: Register> FullWord for T {}
impl FullWord for u128 {}
impl FullWord for i128 {}

/// A 32 or 64-bit integer, signed or not. This trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a 32 or 64-bit integer")]
pub trait Register: Word {}
impl Register for u32 {}
impl Register for i32 {}
impl Register for u64 {}
impl Register for i64 {}
impl Register for usize {}
impl Register for isize {}

/// The C ABI for one width of divisor.
pub struct DivisorCalls<S> {
    pub(super) init: fn(&mut S, sys::warpmod_type, u128) -> sys::warpmod_status,
    pub(super) apply: unsafe extern "C" fn(*const S, u32, *const sys::warpmod_batch) -> u32,
    quotient: unsafe extern "C" fn(*const S, sys::warpmod_words) -> sys::warpmod_words,
}

impl<S> DivisorCalls<S> {
    /// `n` over the magnitude of the divisor. It is long enough that a call costs little beside it.
    #[inline]
    pub(super) fn wide_quotient(&self, n: u128, d: &S) -> u128 {
        let n = sys::warpmod_words { low: n as u64, high: (n >> 64) as u64 };
        // SAFETY: it only reads the state, and any bits in that give some quotient.
        let q = unsafe { (self.quotient)(d, n) };
        joined([q.low, q.high])
    }
}

#[inline]
fn joined([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

const NARROW: DivisorCalls<sys::warpmod_divisor32> = DivisorCalls {
    // SAFETY: it writes one state, and takes any type and value.
    init: |state, of, d| unsafe { sys::warpmod_divisor32_init(state, of, d as u32) },
    apply: sys::warpmod_divisor32_apply,
    quotient: sys::warpmod_divisor32_quotient,
};

const WIDE: DivisorCalls<sys::warpmod_divisor64> = DivisorCalls {
    // SAFETY: as above.
    init: |state, of, d| unsafe { sys::warpmod_divisor64_init(state, of, d as u64) },
    apply: sys::warpmod_divisor64_apply,
    quotient: sys::warpmod_divisor64_quotient,
};

const WIDEST: DivisorCalls<sys::warpmod_divisor128> = DivisorCalls {
    // SAFETY: as above.
    init: |state, of, d| unsafe {
        sys::warpmod_divisor128_init(state, of, d as u64, (d >> 64) as u64)
    },
    apply: sys::warpmod_divisor128_apply,
    quotient: sys::warpmod_divisor128_quotient,
};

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
            fn to_bits(self) -> u128 {
                self as u128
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

word!(
    u128,
    sys::warpmod_divisor128,
    WIDEST,
    |d| joined(d.negated).wrapping_neg(),
    |n, rounding| {
        divide_unsigned!(n, Self::value_of(d), rounding, u128, |n| WIDEST.wide_quotient(n, d))
    }
);
word!(
    i128,
    sys::warpmod_divisor128,
    WIDEST,
    |d| joined(d.negated).wrapping_mul(-d.sign as _),
    |n, rounding| {
        divide_signed!(n, Self::value_of(d), rounding, i128, |n| WIDEST.wide_quotient(n, d))
    }
);

macro_rules! pointer_sized {
    ($($word:ty as $same:ty),*) => {$(
        word!($word, <$same as Word>::Divisor, <$same>::DIVISOR_CALLS, |d| <$same>::value_of(d), |n, rounding| {
            let (q, r) = <$same>::rounded(n as $same, d, rounding);
            (q as Self, r as Self)
        });
    )*};
}

pointer_sized!(usize as AsUsize, isize as AsIsize);
