//! Integers that are small enough to divide in one floating-point instruction.

use std::fmt;

use crate::element::element;
use crate::error::{Error, Result};
use crate::sys;

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident($word:ty), $bits:literal bits, from $narrower:ty: $code:ident, $error:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(pub(super) $word);

        impl $name {
            #[doc = concat!("2^", $bits, " - 1.")]
            pub const MAX: Self = Self((1 << $bits) - 1);

            #[doc = concat!("An error from 2^", $bits, " on.")]
            pub const fn new(value: $word) -> Result<Self> {
                if value <= Self::MAX.0 { Ok(Self(value)) } else { Err(Error::$error(value)) }
            }

            /// The value.
            pub const fn get(self) -> $word {
                self.0
            }
        }

        impl From<$name> for $word {
            fn from(index: $name) -> Self {
                index.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl From<$narrower> for $name {
            fn from(value: $narrower) -> Self {
                Self(value.into())
            }
        }

        impl TryFrom<$word> for $name {
            type Error = Error;

            fn try_from(value: $word) -> Result<Self> {
                Self::new(value)
            }
        }

        element!([] $name: sys::$code);
    )*};
}

indices! {
    /// An integer below 2^23. Every GPU divides it in one FP32 instruction.
    ///
    /// ```
    /// use warpmod::{FastModDiv, Index23};
    ///
    /// let index = Index23::new(1 << 20)?;
    /// assert_eq!((index % FastModDiv::new(1000u32)?).get(), 576);
    /// assert!(Index23::new(1 << 23).is_err());
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    Index23(u32), 23 bits, from u16: WARPMOD_INDEX23, Index23TooLarge;

    /// An integer below 2^52, as every real tensor index is. A GPU divides it in one instruction.
    ///
    /// ```
    /// use warpmod::{FastModDiv, Index52};
    ///
    /// let index = Index52::new(1 << 40)?;
    /// assert_eq!((index % FastModDiv::new(1000u32)?).get(), 776);
    /// assert!(Index52::new(1 << 52).is_err());
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    Index52(u64), 52 bits, from u32: WARPMOD_INDEX52, IndexTooLarge;
}
