//! The multiply, add and shift that apply a precomputed divisor to an unsigned dividend.
//!
//! This is the one algorithm that Rust repeats, so that it inlines into a caller's loop. The set-up
//! stays in C++, and `unsigned_division.hpp` says why each quotient is exact. Tests hold the two
//! together.

use crate::sys::{warpmod_divisor32, warpmod_divisor64};

/// The largest integer under 2^(32 + shift) / d.
#[inline(always)]
fn below(d: &warpmod_divisor32) -> u32 {
    d.multiplier.wrapping_sub((d.addend == 0).into())
}

/// 2^16 / d, rounded up, for d below 2^8. It wraps to 0 for 1.
#[inline(always)]
fn byte_multiplier(d: &warpmod_divisor32) -> u16 {
    ((below(d) >> 16) as u16).wrapping_shr(d.shift.into()).wrapping_add(1)
}

#[inline(always)]
pub(super) fn of_u8(n: u8, d: &warpmod_divisor32) -> u8 {
    match byte_multiplier(d) {
        0 => n,
        multiplier => ((u32::from(n) * u32::from(multiplier)) >> 16) as u8,
    }
}

/// From the product's fraction, since vectors cannot multiply bytes.
#[inline(always)]
pub(super) fn remainder_of_u8(n: u8, d: &warpmod_divisor32) -> u8 {
    let fraction = u16::from(n).wrapping_mul(byte_multiplier(d));
    ((u32::from(fraction) * u32::from(d.negated.wrapping_neg() as u16)) >> 16) as u8
}

#[inline(always)]
pub(super) fn of_u16(n: u16, d: &warpmod_divisor32) -> u16 {
    let multiplier = ((below(d) >> 15) + 1) as u16;
    let high = ((u32::from(n) * u32::from(multiplier)) >> 16) as u16;
    let halved = n.wrapping_sub(high) >> u16::from(multiplier != 0);
    high.wrapping_add(halved).wrapping_shr(d.shift.into())
}

#[inline(always)]
pub(super) fn of_u32(n: u32, d: &warpmod_divisor32) -> u32 {
    // The wide multiplier's top half is never the larger. From the u32 alone, LLVM would vectorize
    // this as a full 64-bit product, with twice the multiplications.
    let multiplier = u64::from(d.multiplier).max(d.wide_multiplier >> 32);
    let sum = u64::from(n) * multiplier + u64::from(d.addend);
    ((sum >> 32) as u32).wrapping_shr(d.shift.into())
}

#[inline(always)]
pub(super) fn of_u64(n: u64, d: &warpmod_divisor64) -> u64 {
    high_word(n, d.multiplier, d.addend).wrapping_shr(d.shift)
}

#[inline(always)]
pub(super) fn of_u64_by_u32(n: u64, d: &warpmod_divisor32) -> u64 {
    let addend = if d.wide_adds != 0 { d.wide_multiplier } else { 0 };
    high_word(n, d.wide_multiplier, addend).wrapping_shr(d.shift.into())
}

#[inline(always)]
fn high_word(n: u64, multiplier: u64, addend: u64) -> u64 {
    ((u128::from(n) * u128::from(multiplier) + u128::from(addend)) >> 64) as u64
}

// The magnitude of a signed dividend is at most half of the range. There the multiplier that is rounded
// up is always close enough, and needs no addend. It overflows only for a power of two.

#[inline(always)]
pub(super) fn of_i32(n: u32, d: &warpmod_divisor32) -> u32 {
    let high = |multiplier| ((u64::from(n) * u64::from(multiplier)) >> 32) as u32;
    below(d).checked_add(1).map_or(n, high).wrapping_shr(d.shift.into())
}

#[inline(always)]
pub(super) fn of_i64(n: u64, d: &warpmod_divisor64) -> u64 {
    let rounded_up = d.multiplier.checked_add((d.addend != 0).into());
    rounded_up.map_or(n, |multiplier| high_word(n, multiplier, 0)).wrapping_shr(d.shift)
}

/// Which way a quotient is rounded.
#[derive(Clone, Copy)]
pub enum Rounding {
    TowardZero,
    Down,
    Up,
    /// So that the remainder is not negative.
    Euclid,
}

/// The rounded quotient and its remainder, for unsigned `n` and `d` of one type.
macro_rules! divide_unsigned {
    ($n:expr, $d:expr, $rounding:expr, $type:ty, $quotient:expr $(, $remainder:expr)?) => {{
        let (n, d): ($type, $type) = ($n, $d);
        // For n > 0, rounding up gives (n - 1) / d + 1.
        let step = <$type>::from(matches!($rounding, Rounding::Up) & (n != 0));
        let q: $type = $quotient(n - step) + step;
        let r = n.wrapping_sub(q.wrapping_mul(d));
        $(let r = if step == 0 { $remainder(n) } else { r };)?
        (q, r)
    }};
}

/// The same for a signed type. `quotient` divides a magnitude by that of `d`.
macro_rules! divide_signed {
    ($n:expr, $d:expr, $rounding:expr, $type:ty, $quotient:expr) => {{
        let (n, d): ($type, $type) = ($n, $d);
        let quotient = |x: $type| $quotient(x.cast_unsigned()).cast_signed();
        // A sign is a mask: all ones for a negative number.
        let sign = |x: $type| x >> (<$type>::BITS - 1);
        let with_sign = |x: $type, sign: $type| (x ^ sign).wrapping_sub(sign);

        // n / |d| or -n / |d|, rounded down. For a negative x that is !(!x / |d|). The negation of MIN
        // is positive, though its bits are the same.
        let floor = |flip: $type| {
            let x = with_sign(n, flip);
            let is_negative = sign(x & (n ^ flip));
            quotient(x ^ is_negative) ^ is_negative
        };
        let with_remainder = |q: $type| (q, n.wrapping_sub(q.wrapping_mul(d)));
        match $rounding {
            Rounding::TowardZero => {
                let q = quotient(n.wrapping_abs());
                let r = n.wrapping_abs().wrapping_sub(q.wrapping_mul(d.wrapping_abs()));
                (with_sign(q, sign(n ^ d)), with_sign(r, sign(n)))
            }
            Rounding::Down => with_remainder(floor(sign(d))),
            Rounding::Up => with_remainder(floor(!sign(d)).wrapping_neg()),
            Rounding::Euclid => {
                let q = floor(0);
                (with_sign(q, sign(d)), n.wrapping_sub(q.wrapping_mul(d.wrapping_abs())))
            }
        }
    }};
}
pub(super) use {divide_signed, divide_unsigned};
