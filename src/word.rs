//! The types that cross to C++ and to the device.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt};

use crate::division::DivisorState;
use crate::{Unsigned, sys};

/// What a [`Backend`](crate::Backend) can copy: an [`Element`], or a precomputed value that holds no
/// memory. This trait is sealed.
pub trait Plain: Copy + Send + Sync + OnDevice + Sealed + 'static {}
impl<T: Copy + Send + Sync + OnDevice + Sealed + 'static> Plain for T {}

#[cfg(feature = "gpu")]
use cudarc::driver::DeviceRepr as OnDevice;
#[cfg(not(feature = "gpu"))]
use std::marker::Sized as OnDevice;

/// What an operation reads or writes. Its default is all zero bits. This trait is sealed.
pub trait Element: Plain + Default {}

/// An 8 to 64-bit integer, signed or not. This trait is sealed.
pub trait Word: Element + PrimInt + AsPrimitive<u64> + Debug + Display + Hash + Integer {}

/// A 32 or 64-bit integer, signed or not. This trait is sealed.
pub trait Register: Word {}
impl Register for u32 {}
impl Register for i32 {}
impl Register for u64 {}
impl Register for i64 {}

/// Cannot be named outside the crate.
pub trait Sealed {}

impl<T: Word> Sealed for crate::FastModDiv<T> {}
impl<I: Register, const RANK: usize, O: Register, const N: usize> Sealed
    for crate::StridedLayout<I, RANK, O, N>
{
}
impl<T: Unsigned, F: crate::form::Form> Sealed for crate::Ring<T, F> {}
impl<T: Unsigned> Sealed for crate::FixedMultiplier<T> {}
impl<T: Unsigned> Sealed for crate::LongModulus<T> {}
impl Sealed for crate::Mrg32k3a {}

/// A type that the C ABI has a name for.
pub trait Typed {
    const TYPE: sys::warpmod_type;
}

pub trait Integer: Typed {
    type Divisor: DivisorState;

    /// The low bits of `bits`.
    fn wrap(bits: u64) -> Self;
}

macro_rules! words {
    ($($word:ty: $code:ident, $divisor:ident;)*) => {$(
        impl Sealed for $word {}
        impl Element for $word {}
        impl Word for $word {}
        impl Typed for $word {
            const TYPE: sys::warpmod_type = sys::$code;
        }
        impl Integer for $word {
            type Divisor = sys::$divisor;

            fn wrap(bits: u64) -> Self {
                bits.as_()
            }
        }
    )*};
}

words! {
    u8: WARPMOD_U8, warpmod_divisor32;
    i8: WARPMOD_I8, warpmod_divisor32;
    u16: WARPMOD_U16, warpmod_divisor32;
    i16: WARPMOD_I16, warpmod_divisor32;
    u32: WARPMOD_U32, warpmod_divisor32;
    i32: WARPMOD_I32, warpmod_divisor32;
    u64: WARPMOD_U64, warpmod_divisor64;
    i64: WARPMOD_I64, warpmod_divisor64;
}

impl Typed for u128 {
    const TYPE: sys::warpmod_type = sys::WARPMOD_U128;
}
impl Typed for i128 {
    const TYPE: sys::warpmod_type = sys::WARPMOD_I128;
}

macro_rules! elements {
    ($($element:ty),*) => {$(
        impl Sealed for $element {}
        impl Element for $element {}
    )*};
}

elements!(bool, u128, i128, f32, f64);
