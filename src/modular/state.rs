//! What a ring's scalar methods read from each of the C ABI's states.

use std::hash::Hash;
use std::hint::select_unpredictable;

use super::width::Unsigned;
use super::words::{Odd, bits, halves, mul_wide};
use crate::division::FastModDiv;
use crate::sys;

pub trait RingState<T: Unsigned>: Copy + Default + Eq + Hash + Send + Sync + 'static {
    fn modulus(&self) -> T;

    /// Any number of up to two words, modulo `m`.
    fn remainder(&self, x: u128) -> T;

    /// The same for one word.
    fn word_remainder(&self, x: T) -> T;

    /// The constants of Montgomery's form, which mean nothing unless `m` is odd.
    fn odd(&self) -> Odd<T>;
}

impl RingState<u32> for sys::warpmod_modulus32 {
    #[inline]
    fn modulus(&self) -> u32 {
        self.modulus
    }

    #[inline]
    fn remainder(&self, x: u128) -> u32 {
        FastModDiv::<u32>::from_state(self.divisor).div_rem_wide(x as u64).1 as u32
    }

    #[inline]
    fn word_remainder(&self, x: u32) -> u32 {
        x % FastModDiv::<u32>::from_state(self.divisor)
    }

    #[inline]
    fn odd(&self) -> Odd<u32> {
        Odd { m: self.modulus, inverse: self.inverse, radix_squared: self.radix_squared }
    }
}

impl RingState<u64> for sys::warpmod_modulus64 {
    #[inline]
    fn modulus(&self) -> u64 {
        self.modulus
    }

    /// The division of `normalized_modulus.hpp`, by `m` shifted up to 64 bits.
    #[inline]
    fn remainder(&self, x: u128) -> u64 {
        let ((high, low), shift) = (halves::<u64>(x), !self.divisor.shift & 63);
        let x = (u128::from(self.word_remainder(high)) << 64 | u128::from(low)) << shift;
        let ((high, low), d) = (halves::<u64>(x), self.modulus << shift);
        // The estimate is within one of the quotient, and its fraction tells on which side.
        let (estimate, fraction) = halves::<u64>(mul_wide(high, self.reciprocal).wrapping_add(x));
        let first = low.wrapping_sub(estimate.wrapping_add(1).wrapping_mul(d));
        let second = select_unpredictable(first > fraction, first.wrapping_add(d), first);
        second.min(second.wrapping_sub(d)) >> shift
    }

    #[inline]
    fn word_remainder(&self, x: u64) -> u64 {
        if x < self.modulus { x } else { x % FastModDiv::<u64>::from_state(self.divisor) }
    }

    #[inline]
    fn odd(&self) -> Odd<u64> {
        Odd { m: self.modulus, inverse: self.inverse, radix_squared: self.radix_squared }
    }
}

impl<T: Unsigned> RingState<T> for sys::warpmod_fold {
    #[inline]
    fn modulus(&self) -> T {
        T::from_low_bits((u64::MAX >> (64 - self.bits)) - self.excess + 1)
    }

    /// The reduction of `fold_reciprocal.hpp`, for each word in turn.
    #[inline]
    fn remainder(&self, x: u128) -> T {
        let (shift, (high, low)) = (bits::<T>() - u32::from(self.bits), halves::<T>(x));
        let [ratio, excess] = [self.reciprocal, self.excess << shift].map(T::from_low_bits);
        let one_less_bias = ((1 << 32) - u128::from(self.bias)) << (bits::<T>() - 32);
        let step = |high: T, low: T| {
            let x = (high.to_bits() << bits::<T>() | low.to_bits()) << shift;
            let (high, low) = halves::<T>(x);
            let estimate = x.wrapping_add(mul_wide(high, ratio) + one_less_bias);
            let (next, fraction) = halves::<T>(estimate);
            let r = low.wrapping_add(&next.wrapping_mul(&excess));
            select_unpredictable(r >= fraction, r.wrapping_sub(&excess), r) >> shift as usize
        };
        let is_reduced = high < RingState::<T>::modulus(self);
        step(if is_reduced { high } else { step(T::zero(), high) }, low)
    }

    #[inline]
    fn word_remainder(&self, x: T) -> T {
        self.remainder(x.to_bits())
    }

    fn odd(&self) -> Odd<T> {
        Odd::new(RingState::<T>::modulus(self).into(), bits::<T>()).narrowed()
    }
}
