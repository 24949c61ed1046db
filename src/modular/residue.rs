use std::marker::PhantomData;

use super::form::Form;
use crate::word::{Sealed, Typed};
use crate::{Element, Unsigned, sys};

/// An element of a [`Ring`](crate::Ring): one word in the form `F`. The default is 0.
///
/// Compare elements through [`Ring::value`](crate::Ring::value), since a form may have several words
/// for one residue.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Residue<T, F>(T, PhantomData<F>);

impl<T: Unsigned, F: Form> Residue<T, F> {
    /// Takes a word that is already in this form. If it is not, results are unspecified.
    pub fn assume_reduced(raw: T) -> Self {
        Self(raw, PhantomData)
    }

    /// The word as it is stored.
    pub fn raw(self) -> T {
        self.0
    }
}

impl<T, F> Sealed for Residue<T, F> {}
impl<T: Unsigned, F: Form> Element for Residue<T, F> {}
impl<T: Unsigned, F> Typed for Residue<T, F> {
    const TYPE: sys::warpmod_type = T::TYPE;
}

/// A factor prepared by [`ShoupRing::multiplier`](crate::Ring::multiplier), for a kernel's twiddle
/// table. There it is a `warpmod::fixed_multiplier<T>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct FixedMultiplier<T: Unsigned>(pub(super) T::Multiplier);

// SAFETY: it is one word, as `warpmod::residue` is.
#[cfg(feature = "gpu")]
unsafe impl<T: Unsigned, F> cudarc::driver::DeviceRepr for Residue<T, F> {}
// SAFETY: zero bits are 0 in every form.
#[cfg(feature = "gpu")]
unsafe impl<T: Unsigned, F> cudarc::driver::ValidAsZeroBits for Residue<T, F> {}
// SAFETY: it is the C state, from which `warpmod::fixed_multiplier<T>` derives.
#[cfg(feature = "gpu")]
unsafe impl<T: Unsigned> cudarc::driver::DeviceRepr for FixedMultiplier<T> {}
