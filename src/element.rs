//! The types that cross to C++ and to the device.

#[cfg(not(feature = "gpu"))]
use std::marker::Sized as OnDevice;

#[cfg(feature = "gpu")]
use cudarc::driver::DeviceRepr as OnDevice;

use crate::sys;

/// No other crate can name this, so none can implement a trait that has an item of this type.
pub struct Seal;

/// What a [`Backend`](crate::Backend) can copy: an [`Element`], or a precomputed value that holds no
/// memory. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a back end cannot hold `{Self}`",
    note = "buffers hold integers, `bool`, floats, residues, and values such as `FastModDiv`"
)]
pub trait Plain: Copy + Send + Sync + OnDevice + 'static {
    #[doc(hidden)]
    const SEAL: Seal;
}

/// What an operation reads or writes. Its default is all zero bits. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "no operation reads or writes `{Self}`",
    note = "elements are integers, `bool`, floats, `Index23`, `Index52`, `Residue` and `Handle`"
)]
pub trait Element: Plain + Default {
    /// The C ABI's name for it, or for the integer of its size.
    #[doc(hidden)]
    const TYPE: sys::warpmod_type;
}

/// Makes one of our types [`Plain`], and an argument to a kernel. It must have the layout of the C++
/// type that its documentation names.
macro_rules! plain {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::element::Plain for $type {
            const SEAL: $crate::element::Seal = $crate::element::Seal;
        }

        // SAFETY: the macro's condition.
        #[cfg(feature = "gpu")]
        unsafe impl<$($generics)*> cudarc::driver::DeviceRepr for $type {}
    };
}

/// As `plain`, for an [`Element`]. Zero bits must be a value of it.
macro_rules! element {
    ([$($generics:tt)*] $type:ty: $code:expr) => {
        $crate::element::plain!([$($generics)*] $type);

        impl<$($generics)*> $crate::element::Element for $type {
            const TYPE: $crate::sys::warpmod_type = $code;
        }

        // SAFETY: the macro's condition.
        #[cfg(feature = "gpu")]
        unsafe impl<$($generics)*> cudarc::driver::ValidAsZeroBits for $type {}
    };
}

pub(crate) use {element, plain};

#[cfg(target_pointer_width = "32")]
pub(crate) use {i32 as AsIsize, u32 as AsUsize};
/// The fixed-width integers that `usize` and `isize` are.
#[cfg(target_pointer_width = "64")]
pub(crate) use {i64 as AsIsize, u64 as AsUsize};

macro_rules! primitives {
    ($($type:ty: $code:expr),*) => {$(
        impl Plain for $type {
            const SEAL: Seal = Seal;
        }
        impl Element for $type {
            const TYPE: sys::warpmod_type = $code;
        }
    )*};
}

primitives!(
    u8: sys::WARPMOD_U8, u16: sys::WARPMOD_U16, u32: sys::WARPMOD_U32, u64: sys::WARPMOD_U64,
    i8: sys::WARPMOD_I8, i16: sys::WARPMOD_I16, i32: sys::WARPMOD_I32, i64: sys::WARPMOD_I64,
    u128: sys::WARPMOD_U128, i128: sys::WARPMOD_I128, usize: AsUsize::TYPE, isize: AsIsize::TYPE,
    bool: u8::TYPE, f32: u32::TYPE, f64: u64::TYPE
);
