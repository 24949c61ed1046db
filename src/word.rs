//! The types that cross to C++ and to the device.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt};

use crate::division::DivisorState;
use crate::sys;

/// Plain data that a [`Backend`](crate::Backend) can copy: with the `gpu` feature, anything that
/// cudarc can.
#[cfg(feature = "gpu")]
pub trait Plain: Copy + Send + Sync + cudarc::driver::DeviceRepr + 'static {}
#[cfg(feature = "gpu")]
impl<T: Copy + Send + Sync + cudarc::driver::DeviceRepr + 'static> Plain for T {}

/// Plain data that a [`Backend`](crate::Backend) can copy.
#[cfg(not(feature = "gpu"))]
pub trait Plain: Copy + Send + Sync + 'static {}
#[cfg(not(feature = "gpu"))]
impl<T: Copy + Send + Sync + 'static> Plain for T {}

/// What an operation reads or writes. Its default is all zero bits. This trait is sealed.
pub trait Element: Plain + Default + Sealed {}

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
