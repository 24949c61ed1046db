//! How a [`Ring`](crate::Ring) stores its elements. Each form has an alias, such as
//! [`Montgomery`](crate::Montgomery), that tells which moduli it takes.

use std::fmt::Debug;
use std::hash::Hash;

use super::width::State;
use crate::error::check;
use crate::word::Typed;
use crate::{Element, Residue, Result, Unsigned, sys};

/// One of the types in this module. This trait is sealed.
pub trait Form: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static + Storage {
    /// What the ring computes with: a plain `T`, or a [`Residue`].
    type Element<T: Unsigned>: Element + Typed + Debug;
}

/// A form that is made from a modulus, as all but [`Folded`] are. This trait is sealed.
pub trait FromModulus: Form + sealed::Init {}

mod sealed {
    use super::{Result, State, Unsigned, sys};

    pub trait Init: Storage {
        fn init<T: Unsigned>(modulus: T) -> Result<Self::State<T>>;
    }

    pub trait Storage {
        type State<T: Unsigned>: State;
        const CODE: sys::warpmod_form;

        fn modulus<T: Unsigned>(state: &Self::State<T>) -> T;

        /// # Safety
        /// `batch` must describe host arrays of the types that `op` takes.
        unsafe fn apply<T: Unsigned>(
            state: &Self::State<T>,
            op: u32,
            batch: &sys::warpmod_batch,
        ) -> u32;
    }
}
use sealed::Storage;

macro_rules! forms {
    ($($(#[$doc:meta])* $name:ident: $code:ident, $element:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Form for $name {
            type Element<T: Unsigned> = $element;
        }

        impl FromModulus for $name {}

        impl sealed::Init for $name {
            fn init<T: Unsigned>(modulus: T) -> Result<T::Modulus> {
                let mut state = T::Modulus::default();
                // SAFETY: it writes one state, and takes any form and modulus.
                check(unsafe { T::INIT(&mut state, Self::CODE, modulus) }).map(|()| state)
            }
        }

        impl Storage for $name {
            type State<T: Unsigned> = T::Modulus;
            const CODE: sys::warpmod_form = sys::$code;

            fn modulus<T: Unsigned>(state: &T::Modulus) -> T {
                T::modulus(state)
            }

            #[inline]
            unsafe fn apply<T: Unsigned>(state: &T::Modulus, op: u32, batch: &sys::warpmod_batch) -> u32 {
                // SAFETY: the caller vouches for the batch.
                unsafe { T::APPLY(state, Self::CODE, op, batch) }
            }
        }
    )*};
}

forms! {
    /// Any words, reduced or not.
    Any: WARPMOD_FORM_ANY, T;
    /// `x * 2^W` modulo `m`, in `[0, m)`.
    Montgomery: WARPMOD_FORM_MONTGOMERY, Residue<T, Self>;
    /// For `u32`, the residue in `[0, m)`. For `u64`, the bits of a whole `f64` in `[-m, m]`.
    Fp64: WARPMOD_FORM_FP64, Residue<T, Self>;
    /// The residue in `[0, m)`.
    Shoup: WARPMOD_FORM_SHOUP, Residue<T, Self>;
}

/// Any words, reduced or not, modulo `2^k - c`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Folded;

impl Form for Folded {
    type Element<T: Unsigned> = T;
}

impl Storage for Folded {
    type State<T: Unsigned> = sys::warpmod_fold;
    const CODE: sys::warpmod_form = sys::WARPMOD_FORM_FOLD;

    fn modulus<T: Unsigned>(state: &sys::warpmod_fold) -> T {
        T::wrap((u64::MAX >> (64 - state.bits)) - state.excess + 1)
    }

    #[inline]
    unsafe fn apply<T: Unsigned>(
        state: &sys::warpmod_fold,
        op: u32,
        batch: &sys::warpmod_batch,
    ) -> u32 {
        // SAFETY: the caller vouches for the batch.
        unsafe { T::FOLD_APPLY(state, op, batch) }
    }
}
