//! Residues as values, for a modulus that is a constant.

use std::fmt;
use std::hint::select_unpredictable;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::width::Unsigned;
use super::words::{self, Odd, bits, halves, mul_wide};
use crate::element::element;

/// An integer modulo `M`, for any `M` from 1 up. In a kernel's arguments and buffers this is a
/// `warpmod::mod_int<M>`, with the same stored word. The default is 0.
///
/// Any integer converts to it exactly, and may be either operand of an operator.
///
/// ```
/// type F = warpmod::ModInt<998_244_353>;
/// let x = F::new(-5);
/// assert_eq!((x * x - 3 * x + 1).value(), 41);
/// assert_eq!(x / 7 * 7, x);
/// ```
///
/// `T` is the word, and must be `u64` just if `M` needs more than 32 bits.
///
/// ```
/// type F = warpmod::ModInt<{ (1 << 61) - 1 }, u64>;
/// assert_eq!(F::new(u64::MAX).value(), 7);
/// ```
///
/// ```compile_fail,E0080
/// let x = warpmod::ModInt::<{ 1 << 40 }>::new(5);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct ModInt<const M: u64, T: Unsigned = u32>(T);

/// Modulo `2^31 - 2^27 + 1`: `warpmod::baby_bear`. It is stored as `x * 2^32`, as in sppark and Plonky3.
///
/// ```
/// assert_eq!(warpmod::BabyBear::new(1).raw(), 0x0fff_fffe);
/// ```
pub type BabyBear = ModInt<2_013_265_921>;

/// Modulo `2^31 - 2^24 + 1`: `warpmod::koala_bear`. It is stored as [`BabyBear`] is.
///
/// ```
/// assert_eq!(warpmod::KoalaBear::new(1).raw(), 0x01ff_fffe);
/// ```
pub type KoalaBear = ModInt<2_130_706_433>;

/// Modulo `2^64 - 2^32 + 1`: `warpmod::goldilocks_int`. It is stored as `x` itself.
///
/// ```
/// assert_eq!(warpmod::GoldilocksInt::new(2).pow(96), (-1).into());
/// ```
pub type GoldilocksInt = ModInt<GOLDILOCKS, u64>;

const GOLDILOCKS: u64 = 0xffff_ffff_0000_0001;

impl<const M: u64, T: Unsigned> ModInt<M, T> {
    /// The modulus. Naming it checks `M` and `T`, when the program is compiled.
    pub const MODULUS: u64 = {
        assert!(M != 0, "the modulus is 0");
        assert!(size_of::<T>() == 8 || M >> 32 == 0, "this modulus needs `ModInt<M, u64>`");
        assert!(size_of::<T>() == 4 || M >> 32 != 0, "this modulus needs `ModInt<M, u32>`");
        M
    };

    const IS_MERSENNE: bool = M == (1 << 31) - 1 || M == (1 << 61) - 1;
    /// C++'s `stores_montgomery`. Users' data depends on this, so it must not change.
    const IS_MONTGOMERY: bool =
        M % 2 == 1 && (M >> 32 == 0 || M >> 50 != 0) && !Self::IS_MERSENNE && M != GOLDILOCKS;
    const ODD: Odd<u64> = Odd::new(Self::MODULUS, bits::<T>());
    /// The bits in `M`.
    const WIDTH: u32 = Self::MODULUS.ilog2() + 1;
    const RECIPROCAL: u64 = ((1 << (62 + Self::WIDTH)) / M as u128) as u64;

    /// `x` modulo `M`, for any integer.
    ///
    /// ```
    /// assert_eq!(warpmod::ModInt::<10>::new(i128::MIN).value(), 2);
    /// ```
    pub fn new(x: impl Into<Self>) -> Self {
        x.into()
    }

    /// The integer in `[0, M)` that this stands for.
    ///
    /// ```
    /// assert_eq!(warpmod::BabyBear::new(-1).value(), 2_013_265_920);
    /// ```
    pub fn value(self) -> T {
        if Self::IS_MONTGOMERY { Self::odd().over_radix(self.0.to_bits()) } else { self.0 }
    }

    /// The word as it is stored: the value itself or its Montgomery form, as C++ chooses for `M`.
    ///
    /// ```
    /// let x = warpmod::BabyBear::new(5);
    /// assert_eq!(warpmod::BabyBear::assume_reduced(x.raw()), x);
    /// ```
    pub const fn raw(self) -> T {
        self.0
    }

    /// The reverse of [`raw`](Self::raw). Results are unspecified unless the word is below `M`.
    ///
    /// ```
    /// assert_eq!(warpmod::BabyBear::assume_reduced(0x0fff_fffe).value(), 1);
    /// ```
    pub const fn assume_reduced(raw: T) -> Self {
        _ = Self::MODULUS;
        Self(raw)
    }

    /// This to the power `exponent`. The power 0 is 1, modulo `M`.
    ///
    /// ```
    /// assert_eq!(warpmod::ModInt::<1000>::new(2).pow(64).value(), 616);
    /// ```
    pub fn pow(self, exponent: u64) -> Self {
        self.pow_wide(exponent.into())
    }

    /// As [`pow`](Self::pow), for an exponent of up to 128 bits.
    ///
    /// ```
    /// assert_eq!(warpmod::ModInt::<1_000_000_007>::new(3).pow_wide(1 << 70).value(), 892_517_638);
    /// ```
    pub fn pow_wide(self, exponent: u128) -> Self {
        if Self::IS_MONTGOMERY {
            Self(Self::odd().power(self.0, exponent))
        } else if M % 2 == 1 && !Self::IS_MERSENNE {
            Self(Self::odd().plain_power(self.0, exponent))
        } else {
            words::power(Self::new(1), self, exponent, Mul::mul)
        }
    }

    /// The `x` with `self * x = 1`, or `None` if this and `M` share a factor.
    ///
    /// ```
    /// type F = warpmod::ModInt<10>;
    /// assert_eq!((F::new(3).inverse(), F::new(4).inverse()), (Some(F::new(7)), None));
    /// ```
    pub fn inverse(self) -> Option<Self> {
        words::inverse(self.value(), Self::odd().m).map(Self::from_value)
    }

    /// Half of this. It does not compile unless `M` is odd.
    ///
    /// ```
    /// assert_eq!(warpmod::ModInt::<7>::new(3).halve().value(), 5);
    /// ```
    ///
    /// ```compile_fail,E0080
    /// warpmod::ModInt::<10>::new(4).halve();
    /// ```
    #[must_use]
    pub fn halve(self) -> Self {
        const { assert!(M % 2 == 1, "2 has no inverse modulo an even number") };
        let half = T::from_low_bits(M / 2 + 1);
        Self((self.0 >> 1) + select_unpredictable(self.0.is_odd(), half, T::zero()))
    }

    /// This over `2^k`, with no inversion. It costs less than a product for a `k` up to the width of
    /// the word. It does not compile unless `M` is odd.
    ///
    /// ```
    /// let x = warpmod::BabyBear::new(5);
    /// assert_eq!(x.div_2exp(8), x / 256);
    /// ```
    #[must_use]
    pub fn div_2exp(self, k: u32) -> Self {
        match bits::<T>().checked_sub(k) {
            Some(rest) => Self(Self::odd().over_radix(self.0.to_bits() << rest)),
            None => self * Self::new(1).halve().pow(k.into()),
        }
    }

    fn odd() -> Odd<T> {
        Self::ODD.narrowed()
    }

    /// For an `x` below `M`.
    fn from_value(x: T) -> Self {
        Self(if Self::IS_MONTGOMERY { Self::odd().times_radix(x) } else { x })
    }

    /// The product of two stored words, modulo `m`, which is `M`.
    #[inline]
    fn stored_product(a: T, b: T, m: T) -> T {
        let (x, word) = (mul_wide(a, b), T::from_low_bits);
        let spare = (bits::<T>() - Self::WIDTH) as usize;
        if Self::IS_MONTGOMERY && M >> 31 == 0 {
            // `over_radix`, in the form that SSE2 takes fastest: the result's negative has a sign.
            let negated = (Self::odd().matching_multiple(x).wrapping_sub(x) >> 32) as i32;
            word(select_unpredictable(negated > 0, M as i32, 0).wrapping_sub(negated) as u64)
        } else if Self::IS_MONTGOMERY {
            Self::odd().over_radix(x)
        } else if Self::IS_MERSENNE {
            // 2^WIDTH is 1. The shift puts the bits from there up in the high word.
            let (high, low) = halves::<T>(mul_wide(a << spare, b));
            words::add(high, low >> spare, m)
        } else if M == GOLDILOCKS {
            // 2^64 is 2^32 - 1, and 2^96 is -1. The difference need not be below M, but the sum is.
            let (high, low) = halves::<u64>(x);
            let middle = (high & 0xffff_ffff) * 0xffff_ffff;
            word(words::add(words::sub(low, high >> 32, M), middle, M))
        } else if (33..=61).contains(&Self::WIDTH) {
            // Barrett's product, as in `barrett.hpp`. `top` is x / 2^(WIDTH - 2), and each
            // of the two roundings takes at most 1/2 from the quotient.
            let top = halves(mul_wide(a << spare, b << 2)).0;
            let q: u64 = halves(mul_wide(top, Self::RECIPROCAL)).0;
            let r = a.wrapping_mul(&b).wrapping_sub(&word(q.wrapping_mul(M)));
            r.min(r.wrapping_sub(&m))
        } else {
            word(if M >> 32 == 0 { x as u64 % M } else { (x % u128::from(M)) as u64 })
        }
    }
}

impl<const M: u64, T: Unsigned> Default for ModInt<M, T> {
    fn default() -> Self {
        Self::assume_reduced(T::zero())
    }
}

impl<const M: u64, T: Unsigned> From<u128> for ModInt<M, T> {
    #[inline]
    fn from(x: u128) -> Self {
        // Only a 64-bit `%` by a constant compiles to a product.
        let value = u64::try_from(x).map_or_else(|_| (x % u128::from(M)) as u64, |x| x % M);
        Self::from_value(T::from_low_bits(value))
    }
}

impl<const M: u64, T: Unsigned> From<i128> for ModInt<M, T> {
    fn from(x: i128) -> Self {
        let size = Self::from(x.unsigned_abs());
        if x < 0 { -size } else { size }
    }
}

macro_rules! from_narrower {
    ($($narrow:ty),*) => {$(
        impl<const M: u64, T: Unsigned> From<$narrow> for ModInt<M, T> {
            fn from(x: $narrow) -> Self {
                Self::from(x as i128)
            }
        }
    )*};
}

from_narrower!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

macro_rules! operators {
    ($($trait:ident::$method:ident = $function:path),*) => {$(
        impl<const M: u64, T: Unsigned, X: Into<Self>> $trait<X> for ModInt<M, T> {
            type Output = Self;

            #[inline]
            fn $method(self, other: X) -> Self {
                Self($function(self.0, Self::new(other).0, Self::odd().m))
            }
        }
    )*};
}

operators!(Add::add = words::add, Sub::sub = words::sub, Mul::mul = Self::stored_product);

impl<const M: u64, T: Unsigned, X: Into<Self>> Div<X> for ModInt<M, T> {
    type Output = Self;

    /// # Panics
    /// If the divisor has no [`inverse`](ModInt::inverse).
    #[track_caller]
    fn div(self, divisor: X) -> Self {
        let divisor: Self = divisor.into();
        match divisor.inverse() {
            Some(inverse) => self.mul(inverse),
            None => panic!("{divisor} has no inverse modulo {M}"),
        }
    }
}

impl<const M: u64, T: Unsigned> Neg for ModInt<M, T> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::default() - self
    }
}

/// For each operator, its assignment and its form with an integer on the left.
macro_rules! derived_operators {
    ($($trait:ident::$method:ident, $assign:ident::$assign_method:ident;)*) => {$(
        impl<const M: u64, T: Unsigned, X: Into<Self>> $assign<X> for ModInt<M, T> {
            fn $assign_method(&mut self, other: X) {
                *self = self.$method(other);
            }
        }

        derived_operators!($trait::$method: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    )*};
    ($trait:ident::$method:ident: $($left:ty),*) => {$(
        impl<const M: u64, T: Unsigned> $trait<ModInt<M, T>> for $left {
            type Output = ModInt<M, T>;

            fn $method(self, right: ModInt<M, T>) -> ModInt<M, T> {
                ModInt::new(self).$method(right)
            }
        }
    )*};
}

derived_operators! {
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
    Div::div, DivAssign::div_assign;
}

impl<const M: u64, T: Unsigned> Sum for ModInt<M, T> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

impl<const M: u64, T: Unsigned> Product for ModInt<M, T> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::new(1), Mul::mul)
    }
}

/// Shows the value.
impl<const M: u64, T: Unsigned> fmt::Display for ModInt<M, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.value(), f)
    }
}

impl<const M: u64, T: Unsigned> fmt::Debug for ModInt<M, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} (mod {M})")
    }
}

element!([const M: u64, T: Unsigned] ModInt<M, T>: T::TYPE);
