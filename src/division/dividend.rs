//! Dividends that are wider than their divisor.

use super::divisor::FastModDiv;
use super::index::{Index23, Index52};
use super::quotient::{Rounding, divide_signed, divide_unsigned, of_u64_by_u32};
use super::word::{Word, operators};
use crate::element::Element;

/// What a `FastModDiv<D>` can divide: `D`, a wider type of the same sign if `D` has 32 or 64 bits,
/// [`Index52`] if `D` is `u32` or `u64`, and [`Index23`] if it is `u32`. Results have the dividend's type. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a `FastModDiv<{D}>` cannot divide `{Self}`",
    note = "it divides its own type; a 32 or 64-bit one also divides wider types of the same sign"
)]
pub trait Dividend<D: Word>: Element {
    #[doc(hidden)]
    fn truncated(n: Self, d: &FastModDiv<D>) -> (Self, Self);
}

impl<T: Word> Dividend<T> for T {
    #[inline]
    fn truncated(n: T, d: &FastModDiv<T>) -> (T, T) {
        d.div_rem(n)
    }
}

macro_rules! wider {
    ($($dividend:ty: $divisor:ty, by $divide:ident, $quotient:expr;)*) => {$(
        impl Dividend<$divisor> for $dividend {
            #[inline]
            fn truncated(n: Self, d: &FastModDiv<$divisor>) -> (Self, Self) {
                let quotient = |n| $quotient(n, &d.0);
                $divide!(n, d.get().into(), Rounding::TowardZero, $dividend, quotient)
            }
        }
    )*};
}

wider! {
    u64: u32, by divide_unsigned, of_u64_by_u32;
    i64: i32, by divide_signed, of_u64_by_u32;
    u128: u32, by divide_unsigned, of_u128::<u32>;
    i128: i32, by divide_signed, of_u128::<i32>;
    u128: u64, by divide_unsigned, of_u128::<u64>;
    i128: i64, by divide_signed, of_u128::<i64>;
}

#[inline]
fn of_u128<T: Word>(n: u128, d: &T::Divisor) -> u128 {
    T::DIVISOR_CALLS.wide_quotient(n, d)
}

macro_rules! indices {
    ($($index:ty: $divisor:ty),*) => {$(
        impl Dividend<$divisor> for $index {
            #[inline]
            fn truncated(n: Self, d: &FastModDiv<$divisor>) -> (Self, Self) {
                let (q, r) = d.div_rem_wide(n.0);
                (Self(q), Self(r))
            }
        }

        operators!($index, $divisor, div_rem_wide);
    )*};
}

indices!(Index23: u32, Index52: u32, Index52: u64);

impl<T: Word> FastModDiv<T> {
    /// [`div_rem`](Self::div_rem) for any [`Dividend`], such as a `u64` over a `u32`.
    #[inline]
    pub fn div_rem_wide<N: Dividend<T>>(&self, n: N) -> (N, N) {
        N::truncated(n, self)
    }
}

macro_rules! products {
    ($($word:ty: $product:ty),*) => {$(
        impl FastModDiv<$word> {
            /// `a * b / self`, rounded toward zero, from the whole product. `None` if it does not fit.
            ///
            /// ```
            #[doc = concat!("let (d, most) = (warpmod::FastModDiv::<", stringify!($word), ">::new(8)?, ", stringify!($word), "::MAX);")]
            /// assert_eq!(d.mul_div(most, 4), Some(most / 2));
            /// assert_eq!(d.mul_div(most, 9), None);
            /// # Ok::<(), warpmod::Error>(())
            /// ```
            #[inline]
            pub fn mul_div(&self, a: $word, b: $word) -> Option<$word> {
                self.div_rem_wide(<$product>::from(a) * <$product>::from(b)).0.try_into().ok()
            }
        }
    )*};
}

products!(u32: u64, i32: i64, u64: u128, i64: i128);
