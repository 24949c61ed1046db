//! How a [`Ring`](crate::Ring) stores its elements. Each form has an alias, such as
//! [`Montgomery`](crate::Montgomery), that tells which moduli it takes.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use super::state::RingState;
use super::width::Unsigned;
use crate::element::{Element, Seal, element};
use crate::sys;

/// One of the types in this module. This trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not one of the types in `warpmod::form`")]
pub trait Form: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// What the ring computes with: a plain `T`, or a [`Residue`](crate::Residue).
    type Element<T: Unsigned>: Element + Debug;

    /// What an element is stored as: `T`, or an `f64` in an `Fp64Ring<u64>`.
    type Raw<T: Unsigned>: Element + Debug;

    #[doc(hidden)]
    type State<T: Unsigned>: RingState<T>;

    #[doc(hidden)]
    const CODE: (sys::warpmod_form, Seal);

    /// # Safety
    /// `batch` must describe host arrays of the types that `op` takes.
    #[doc(hidden)]
    unsafe fn apply<T: Unsigned>(
        state: *const Self::State<T>,
        op: u32,
        batch: &sys::warpmod_batch,
    ) -> u32;
}

/// A form that is made from a modulus, as all but [`Folded`] are. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a ring in the form `{Self}` is not made from a modulus",
    note = "use `Fold::with_constants(k, c)`"
)]
pub trait FromModulus: Form {
    #[doc(hidden)]
    fn state_from<T: Unsigned>(state: T::Modulus) -> Self::State<T>;
}

macro_rules! forms {
    ($($(#[$doc:meta])* $name:ident: $code:ident, $element:ty, $raw:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Form for $name {
            type Element<T: Unsigned> = $element;
            type Raw<T: Unsigned> = $raw;
            type State<T: Unsigned> = T::Modulus;
            const CODE: (sys::warpmod_form, Seal) = (sys::$code, Seal);

            unsafe fn apply<T: Unsigned>(state: *const T::Modulus, op: u32, batch: &sys::warpmod_batch) -> u32 {
                // SAFETY: the caller vouches for the batch.
                unsafe { (T::CALLS.apply)(state, sys::$code, op, batch) }
            }
        }

        impl FromModulus for $name {
            fn state_from<T: Unsigned>(state: T::Modulus) -> T::Modulus {
                state
            }
        }
    )*};
}

forms! {
    /// Any words, reduced or not.
    Any: WARPMOD_FORM_ANY, T, T;
    /// `x * 2^W` modulo `m`, in `[0, m)`.
    Montgomery: WARPMOD_FORM_MONTGOMERY, Residue<T, Self>, T;
    /// For `u32`, the residue in `[0, m)`. For `u64`, a whole `f64` in `[-m, m]`.
    Fp64: WARPMOD_FORM_FP64, Residue<T, Self>, T::InFp64;
    /// The residue in `[0, m)`.
    Shoup: WARPMOD_FORM_SHOUP, Residue<T, Self>, T;
}

/// Any words, reduced or not, modulo `2^k - c`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Folded;

impl Form for Folded {
    type Element<T: Unsigned> = T;
    type Raw<T: Unsigned> = T;
    type State<T: Unsigned> = sys::warpmod_fold;
    const CODE: (sys::warpmod_form, Seal) = (sys::WARPMOD_FORM_FOLD, Seal);

    unsafe fn apply<T: Unsigned>(
        state: *const sys::warpmod_fold,
        op: u32,
        batch: &sys::warpmod_batch,
    ) -> u32 {
        // SAFETY: the caller vouches for the batch.
        unsafe { (T::CALLS.fold_apply)(state, op, batch) }
    }
}

/// An element of a [`Ring`](crate::Ring): one word in the form `F`. The default is 0.
///
/// Elements of one ring compare with `==`, except in an `Fp64Ring<u64>`. That has several doubles for
/// one residue, and a scalar method may give another than a batch, so use
/// [`Ring::equal`](crate::Ring::equal).
///
/// ```
/// let ring = warpmod::Montgomery::new(7u32)?;
/// assert_eq!(ring.reduce(10u32), ring.reduce(-4i32));
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Residue<T: Unsigned, F: Form>(F::Raw<T>, PhantomData<T>);

impl<T: Unsigned, F: Form> Residue<T, F> {
    /// Takes a value that is already in this form. If it is not, results are unspecified.
    pub fn assume_reduced(raw: F::Raw<T>) -> Self {
        Self(raw, PhantomData)
    }

    /// The value as it is stored.
    pub fn raw(self) -> F::Raw<T> {
        self.0
    }
}

impl<T: Unsigned, F: Form<Raw<T> = T>> PartialEq for Residue<T, F> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Unsigned, F: Form<Raw<T> = T>> Eq for Residue<T, F> {}

impl<T: Unsigned, F: Form<Raw<T> = T>> Hash for Residue<T, F> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

element!([T: Unsigned, F: Form] Residue<T, F>: T::TYPE);
