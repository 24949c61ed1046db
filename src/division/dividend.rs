//! Dividends that are wider than their divisor.

use std::{ptr, slice};

use super::divisor::FastModDiv;
use super::index::{Index23, Index52};
use super::quotient::{Rounding, divide_signed, divide_unsigned, of_u64_by_u32};
use super::word::{Word, operators};
use crate::element::Element;
use crate::sys::{self, warpmod_batch, warpmod_division_op, warpmod_status};

/// What a `FastModDiv<D>` can divide. Results have the dividend's type. This trait is sealed.
///
/// - `D` itself.
/// - If `D` has 32 or 64 bits, a wider type. That must be signed if `D` is.
/// - [`Index52`] if `D` is `u32` or `u64`, and [`Index23`] if it is `u32`.
#[diagnostic::on_unimplemented(
    message = "a `FastModDiv<{D}>` cannot divide `{Self}`",
    note = "it divides its own type; a 32 or 64-bit one also divides wider types, which must be signed if it is"
)]
pub trait Dividend<D: Word>: Element {
    #[doc(hidden)]
    fn divided(n: Self, d: &FastModDiv<D>, rounding: Rounding) -> (Self, Self);

    /// # Safety
    /// As a recipe's `on_host`.
    #[doc(hidden)]
    unsafe fn on_host(
        d: *const FastModDiv<D>,
        op: warpmod_division_op,
        batch: &warpmod_batch,
    ) -> warpmod_status {
        // SAFETY: the caller's promise.
        unsafe { (D::DIVISOR_CALLS.apply)(&raw const (*d).0, op, batch) }
    }
}

impl<T: Word> Dividend<T> for T {
    #[inline(always)]
    fn divided(n: T, d: &FastModDiv<T>, rounding: Rounding) -> (T, T) {
        T::rounded(n, &d.0, rounding)
    }
}

macro_rules! wider {
    ($($dividend:ty: $divisor:ty $(as $signed:ty)?, by $divide:ident, $quotient:expr;)*) => {$(
        impl Dividend<$divisor> for $dividend {
            #[inline(always)]
            fn divided(n: Self, d: &FastModDiv<$divisor>, rounding: Rounding) -> (Self, Self) {
                let quotient = |n| $quotient(n, &d.0);
                $divide!(n, d.get().into(), rounding, $dividend, quotient)
            }

            $(unsafe fn on_host(d: *const FastModDiv<$divisor>, op: warpmod_division_op, batch: &warpmod_batch) -> warpmod_status {
                // SAFETY: the caller's promise.
                unsafe { over_unsigned::<Self, $divisor, $signed>(d, op, batch) }
            })?
        }
    )*};
}

wider! {
    u64: u32, by divide_unsigned, of_u64_by_u32;
    i64: i32, by divide_signed, of_u64_by_u32;
    i64: u32 as i64, by divide_signed, of_u64_by_u32;
    u128: u32, by divide_unsigned, of_u128::<u32>;
    i128: i32, by divide_signed, of_u128::<i32>;
    i128: u32 as i64, by divide_signed, of_u128::<u32>;
    u128: u64, by divide_unsigned, of_u128::<u64>;
    i128: i64, by divide_signed, of_u128::<i64>;
    i128: u64 as i128, by divide_signed, of_u128::<u64>;
}

/// A batch of signed dividends over unsigned divisors. The C ABI has no loops for that mix, so this
/// gives it the same divisors in the wider, signed type `S`.
///
/// # Safety
/// As a recipe's `on_host`.
unsafe fn over_unsigned<N, D, S>(
    d: *const FastModDiv<D>,
    op: warpmod_division_op,
    batch: &warpmod_batch,
) -> warpmod_status
where
    N: Word + Dividend<D> + Dividend<S>,
    D: Word + Into<S>,
    S: Word,
{
    let row_len = if batch.row_length == 0 { batch.count.max(1) } else { batch.row_length };
    // SAFETY: there is a divisor for each row.
    let divisors = unsafe { slice::from_raw_parts(d, (batch.count / row_len).max(1) as usize) };
    if op != sys::WARPMOD_REM_EUCLID_U32 {
        let widened =
            |d: &FastModDiv<D>| FastModDiv::<S>::new(d.get().into()).expect("it is not 0");
        // SAFETY: the caller's promise, with as many divisors.
        return unsafe {
            N::on_host(Vec::from_iter(divisors.iter().map(widened)).as_ptr(), op, batch)
        };
    }

    // The C ABI has this operation only for 32-bit divisors.
    let (scalar, output) = (&batch.scalars[0], batch.outputs[0].cast::<u32>());
    let (input, step) = match scalar.is_set {
        0 => (batch.inputs[0].cast::<N>(), 1),
        _ => (ptr::from_ref(scalar).cast(), 0),
    };
    for (first, &d) in (0..batch.count as usize).step_by(row_len as usize).zip(divisors) {
        for i in first..first + row_len as usize {
            // SAFETY: the arrays have `count` elements, and a scalar starts with its value.
            unsafe {
                *output.add(i) =
                    d.rem_euclid_wide(input.add(i * step).read_unaligned()).to_bits() as u32
            };
        }
    }
    sys::WARPMOD_OK
}

#[inline]
fn of_u128<T: Word>(n: u128, d: &T::Divisor) -> u128 {
    T::DIVISOR_CALLS.wide_quotient(n, d)
}

macro_rules! indices {
    ($($index:ty: $divisor:ty),*) => {$(
        impl Dividend<$divisor> for $index {
            #[inline(always)]
            fn divided(n: Self, d: &FastModDiv<$divisor>, rounding: Rounding) -> (Self, Self) {
                let (q, r) = Dividend::divided(n.0, d, rounding);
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
        N::divided(n, self, Rounding::TowardZero)
    }

    /// [`rem_euclid`](Self::rem_euclid) for any [`Dividend`], such as a signed key over a number of buckets.
    ///
    /// ```
    /// assert_eq!(warpmod::FastModDiv::new(1000u32)?.rem_euclid_wide(-1i64), 999);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    #[inline]
    pub fn rem_euclid_wide<N: Dividend<T>>(&self, n: N) -> N {
        N::divided(n, self, Rounding::Euclid).1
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
