use std::fmt;

use crate::element::element;
use crate::error::{Error, Result};
use crate::sys;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Index52(pub(super) u64);

impl Index52 {
    /// 2^52 - 1.
    pub const MAX: Self = Self((1 << 52) - 1);

    /// An error from 2^52 on.
    pub const fn new(value: u64) -> Result<Self> {
        if value <= Self::MAX.0 { Ok(Self(value)) } else { Err(Error::IndexTooLarge(value)) }
    }

    /// The value.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl From<Index52> for u64 {
    fn from(index: Index52) -> Self {
        index.0
    }
}

impl fmt::Display for Index52 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<u32> for Index52 {
    fn from(value: u32) -> Self {
        Self(value.into())
    }
}

impl TryFrom<u64> for Index52 {
    type Error = Error;

    fn try_from(value: u64) -> Result<Self> {
        Self::new(value)
    }
}

element!([] Index52: sys::WARPMOD_INDEX52);
