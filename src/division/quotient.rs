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

#[inline(always)]
pub(super) fn of_u8(n: u8, d: &warpmod_divisor32) -> u8 {
    let multiplier = ((below(d) >> 16) as u16).wrapping_shr(d.shift.into());
    ((u32::from(u16::from(n) + 1) * u32::from(multiplier)) >> 16) as u8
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
    let sum = u64::from(n) * u64::from(d.multiplier) + u64::from(d.addend);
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

/// Which way a quotient is rounded.
#[derive(Clone, Copy)]
pub enum Rounding {
    TowardZero,
    Down,
    Up,
    /// So that the remainder is not negative.
    Euclid,
}

/// The rounded quotient and its remainder, for `n` and `d` of one type. `quotient` divides a magnitude
/// by that of `d`.
macro_rules! divide {
    ($n:expr, $d:expr, $rounding:expr, $signed:ty as $unsigned:ty, $quotient:expr) => {{
        let (n, d): ($signed, $signed) = ($n, $d);
        // All ones for a negative number, with which `(x ^ mask) - mask` negates x.
        let sign = |x: $signed| if <$signed>::MIN == 0 { 0 } else { x >> (<$signed>::BITS - 1) };
        let with_sign = |x: $signed, mask: $signed| (x ^ mask).wrapping_sub(mask);
        let below_zero = sign(n ^ d);
        let q = with_sign($quotient(with_sign(n, sign(n)) as $unsigned) as $signed, below_zero);
        let r = n.wrapping_sub(q.wrapping_mul(d));

        // Truncation went toward zero, so rounding either stays or takes one step away from it.
        let steps = match $rounding {
            Rounding::TowardZero => false,
            Rounding::Down => (r != 0) & (below_zero != 0),
            Rounding::Up => (r != 0) & (below_zero == 0),
            Rounding::Euclid => sign(r) != 0,
        };
        let mask = <$signed>::from(steps).wrapping_neg();
        (q.wrapping_add(mask & (below_zero | 1)), r.wrapping_sub(mask & with_sign(d, below_zero)))
    }};
}
pub(super) use divide;
