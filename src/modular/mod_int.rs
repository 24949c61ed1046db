//! Residues as values, for a modulus that is a constant.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::width::Unsigned;
use crate::element::element;
use crate::sys;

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
///
/// Each operation is a call into C++. That suits preparing a kernel's data and checking its results.
/// For long loops on the CPU, map over slices with a [`Ring`](crate::Ring).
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
pub type GoldilocksInt = ModInt<0xffff_ffff_0000_0001, u64>;

fn words(x: u128) -> sys::warpmod_words {
    sys::warpmod_words { low: x as u64, high: (x >> 64) as u64 }
}

impl<const M: u64, T: Unsigned> ModInt<M, T> {
    /// The modulus. Naming it checks `M` and `T`, when the program is compiled.
    pub const MODULUS: u64 = {
        assert!(M != 0, "the modulus is 0");
        assert!(size_of::<T>() == 8 || M >> 32 == 0, "this modulus needs `ModInt<M, u64>`");
        assert!(size_of::<T>() == 4 || M >> 32 != 0, "this modulus needs `ModInt<M, u32>`");
        M
    };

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
        // SAFETY: it takes any word, and any modulus but 0.
        T::from_low_bits(unsafe { sys::warpmod_mod_int_value(Self::MODULUS, self.0.into()) })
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
        // SAFETY: it takes any words, and any modulus but 0.
        Self::stored(unsafe {
            sys::warpmod_mod_int_pow(Self::MODULUS, self.0.into(), words(exponent))
        })
    }

    /// The `x` with `self * x = 1`, or `None` if this and `M` share a factor.
    ///
    /// ```
    /// type F = warpmod::ModInt<10>;
    /// assert_eq!((F::new(3).inverse(), F::new(4).inverse()), (Some(F::new(7)), None));
    /// ```
    pub fn inverse(self) -> Option<Self> {
        // SAFETY: it takes any word, and any modulus but 0.
        let inverse = unsafe { sys::warpmod_mod_int_inverse(Self::MODULUS, self.0.into()) };
        (inverse != 0 || M == 1).then(|| Self::stored(inverse))
    }

    fn stored(word: u64) -> Self {
        Self::assume_reduced(T::from_low_bits(word))
    }
}

impl<const M: u64, T: Unsigned> Default for ModInt<M, T> {
    fn default() -> Self {
        Self::stored(0)
    }
}

impl<const M: u64, T: Unsigned> From<u128> for ModInt<M, T> {
    fn from(x: u128) -> Self {
        // SAFETY: it takes any number, and any modulus but 0.
        Self::stored(unsafe { sys::warpmod_mod_int_from(Self::MODULUS, words(x)) })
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

macro_rules! called_operators {
    ($($trait:ident::$method:ident = $function:ident),*) => {$(
        impl<const M: u64, T: Unsigned, X: Into<Self>> $trait<X> for ModInt<M, T> {
            type Output = Self;

            fn $method(self, other: X) -> Self {
                let other: Self = other.into();
                // SAFETY: it takes any words, and any modulus but 0.
                Self::stored(unsafe { sys::$function(Self::MODULUS, self.0.into(), other.0.into()) })
            }
        }
    )*};
}

called_operators!(
    Add::add = warpmod_mod_int_add,
    Sub::sub = warpmod_mod_int_sub,
    Mul::mul = warpmod_mod_int_mul
);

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
