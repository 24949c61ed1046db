//! Dividends that are wider than their divisor.

use super::divisor::{FastModDiv, Word, operators};
use super::index::{Index23, Index52};
use super::quotient::{Rounding, divide_signed, divide_unsigned, of_u64_by_u32};
use crate::element::Element;

/// What a `FastModDiv<D>` can divide: `D`, the 64-bit type of the same sign if `D` has 32 bits,
/// [`Index52`] if `D` is `u32` or `u64`, and [`Index23`] if it is `u32`. Results have the dividend's type. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a `FastModDiv<{D}>` cannot divide `{Self}`",
    note = "it divides its own type; a 32-bit one also divides the 64-bit type of the same sign"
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
    ($($dividend:ty: $divisor:ty, by $divide:ident),*) => {$(
        impl Dividend<$divisor> for $dividend {
            #[inline]
            fn truncated(n: Self, d: &FastModDiv<$divisor>) -> (Self, Self) {
                let quotient = |n| of_u64_by_u32(n, &d.0);
                $divide!(n, d.get().into(), Rounding::TowardZero, $dividend, quotient)
            }
        }
    )*};
}

wider!(u64: u32, by divide_unsigned, i64: i32, by divide_signed);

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
