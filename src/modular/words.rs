//! A word's modular sum and product, for the scalars of [`Ring`](crate::Ring) and [`ModInt`](crate::ModInt).
//!
//! Rust repeats these so that they inline into a caller's loop. The C++ headers say why each is
//! exact, and tests hold the two together. Operands out of range give some word, and never a panic.

use std::hint::select_unpredictable;

use super::width::Unsigned;

/// The width `W` of a word.
#[inline(always)]
pub(super) const fn bits<T>() -> u32 {
    8 * size_of::<T>() as u32
}

/// `a - b` modulo `m`, for `a < m` and `b <= m`.
#[inline(always)]
pub(super) fn sub<T: Unsigned>(a: T, b: T, m: T) -> T {
    a.wrapping_sub(&b).wrapping_add(&select_unpredictable(a < b, m, T::zero()))
}

/// `a + b` modulo `m`, for `a < m` and `b <= m`. The sum itself could overflow.
#[inline(always)]
pub(super) fn add<T: Unsigned>(a: T, b: T, m: T) -> T {
    sub(a, m.wrapping_sub(&b), m)
}

/// The whole product.
#[inline(always)]
pub(super) fn mul_wide<T: Unsigned>(a: T, b: T) -> u128 {
    let (a, b): (u64, u64) = (a.into(), b.into());
    if bits::<T>() == 32 { (a * b).into() } else { u128::from(a) * u128::from(b) }
}

/// The high and the low word of two.
#[inline(always)]
pub(super) fn halves<T: Unsigned>(x: u128) -> (T, T) {
    (T::from_low_bits((x >> bits::<T>()) as u64), T::from_low_bits(x as u64))
}

/// `x` to the power `exponent`, given the ring's 1 and its product. A CPU waits on the chain of
/// squares, and overlaps the other products with it.
#[inline(always)]
pub(super) fn power<E: Copy>(one: E, mut x: E, mut exponent: u128, mul: impl Fn(E, E) -> E) -> E {
    let mut result = one;
    while exponent != 0 {
        let factor = select_unpredictable(exponent & 1 == 1, x, one);
        (x, result, exponent) = (mul(x, x), mul(result, factor), exponent >> 1);
    }
    result
}

/// The `x` with `a * x = 1` modulo `m`, if there is one.
#[inline]
pub(super) fn inverse<T: Unsigned>(a: T, m: T) -> Option<T> {
    // SAFETY: it takes any number, and any modulus but 0, which no ring has.
    let inverse = unsafe { crate::sys::warpmod_inverse(a.into(), m.into()) };
    (inverse != 0 || m.is_one()).then(|| T::from_low_bits(inverse))
}

/// An odd modulus, for residues in Montgomery's form `x * 2^W`. See `montgomery_form.hpp`.
#[derive(Clone, Copy)]
pub struct Odd<T> {
    pub(super) m: T,
    /// `1 / m` modulo `2^W`.
    pub(super) inverse: T,
    /// `2^2W` modulo `m`.
    pub(super) radix_squared: T,
}

impl Odd<u64> {
    /// The set-up for a constant, with words of `width` bits.
    pub(super) const fn new(m: u64, width: u32) -> Self {
        let mut inverse = 1u64; // Each of Newton's steps doubles the bits that are right.
        while m % 2 == 1 && m.wrapping_mul(inverse) != 1 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(m.wrapping_mul(inverse)));
        }
        let radix = (1 << width) % m as u128;
        Self { m, inverse, radix_squared: (radix * radix % m as u128) as u64 }
    }

    /// In words of that width, which a generic constant cannot compute with.
    #[inline(always)]
    pub(super) fn narrowed<T: Unsigned>(self) -> Odd<T> {
        let word = T::from_low_bits;
        Odd {
            m: word(self.m),
            inverse: word(self.inverse),
            radix_squared: word(self.radix_squared),
        }
    }
}

impl<T: Unsigned> Odd<T> {
    /// `x / 2^W` modulo `m`, for an `x` whose high word is below `m`.
    #[inline(always)]
    pub(super) fn over_radix(self, x: u128) -> T {
        sub(halves(x).0, halves(self.matching_multiple(x)).0, self.m)
    }

    /// The multiple of `m` that has the low word of `x`. Its high word is below `m`.
    #[inline(always)]
    pub(super) fn matching_multiple(self, x: u128) -> u128 {
        mul_wide(halves::<T>(x).1.wrapping_mul(&self.inverse), self.m)
    }

    /// `x * 2^W` modulo `m`, for any word.
    #[inline(always)]
    pub(super) fn times_radix(self, x: T) -> T {
        self.over_radix(mul_wide(x, self.radix_squared))
    }

    /// `x` to a power, where both it and the result are in Montgomery's form.
    #[inline(always)]
    pub(super) fn power(self, x: T, exponent: u128) -> T {
        let (one, m): (T, u64) = (self.times_radix(T::one()), self.m.into());
        if bits::<T>() == 64 || m >> 31 != 0 {
            return power(one, x, exponent, |a, b| self.over_radix(mul_wide(a, b)));
        }
        // With a sign, values stay in (-m, m) and need no correction. See `signed_over_radix`.
        let signed = |x: T| i64::from(x.as_() as i32);
        let result = power(signed(one), signed(x), exponent, |a, b| {
            let x = a.wrapping_mul(b);
            x.wrapping_sub(i64::from(x.wrapping_mul(signed(self.inverse)) as i32) * m as i64) >> 32
        });
        T::from_low_bits((result + (result >> 63 & m as i64)) as u64)
    }

    /// The same for plain words. The faster products repay the way into the form and back.
    #[inline(always)]
    pub(super) fn plain_power(self, x: T, exponent: u128) -> T {
        self.over_radix(self.power(self.times_radix(x), exponent).to_bits())
    }
}
