use std::fmt;
use std::num::NonZero;

use super::form::{self, Form, FromModulus};
use super::state::RingState;
use super::width::Unsigned;
use crate::batch::precomputed;
use crate::element::plain;
use crate::error::{Error, Result, check, message};
use crate::sys;

/// Arithmetic modulo a `u32` or a `u64`, on elements in the form `F`. Start from [`FastModulus`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Ring<T: Unsigned, F: Form>(pub(super) F::State<T>);

/// Any modulus from 1 up. Operands are plain words, reduced or not, and results are in `[0, m)`. As a
/// kernel argument this is a `warpmod::fast_modulus<T>`.
///
/// ```
/// let m = warpmod::FastModulus::new(65521u32)?;
/// assert_eq!(m.mul(u32::MAX, 2), 448);
/// assert_eq!(m.pow(3, 65520), 1);
/// assert_eq!(m.inverse(2), Some(32761));
/// assert_eq!(m.reduce(-1i64), 65520);
/// # Ok::<(), warpmod::Error>(())
/// ```
pub type FastModulus<T> = Ring<T, form::Any>;

/// Any odd modulus. As a kernel argument this is a `warpmod::montgomery_ring<T>`.
///
/// ```
/// let ring = warpmod::Montgomery::new(u64::MAX)?;
/// let x = ring.reduce(1u64 << 32);
/// assert_eq!(ring.value(ring.mul(x, x)), 1);
/// # Ok::<(), warpmod::Error>(())
/// ```
pub type Montgomery<T> = Ring<T, form::Montgomery>;

/// A modulus below 2^31 in a `u32`, or below 2^50 in a `u64`. It is meant for GPUs with fast FP64. As
/// a kernel argument this is a `warpmod::fp64_ring<T>`.
pub type Fp64Ring<T> = Ring<T, form::Fp64>;

/// A modulus up to 2^31 in a `u32`, or up to 2^61 in a `u64`, for products by fixed factors. As a
/// kernel argument this is a `warpmod::shoup_ring<T, Slack>`, for any slack that the modulus leaves.
pub type ShoupRing<T> = Ring<T, form::Shoup>;

/// The modulus `2^k - c`, reduced by folding. Operands are plain words, reduced or not. As a kernel
/// argument this is a `warpmod::dynamic_fold<T>`.
///
/// Where folds would be slow it takes a reciprocal. Long chains of products are faster in [`Montgomery`].
///
/// ```
/// let goldilocks = warpmod::Fold::with_constants(64, (1u64 << 32) - 1)?;
/// assert_eq!(goldilocks.modulus(), 0xffff_ffff_0000_0001);
/// assert_eq!(goldilocks.reduce(1u128 << 96), goldilocks.neg(1));
/// # Ok::<(), warpmod::Error>(())
/// ```
pub type Fold<T> = Ring<T, form::Folded>;

impl<T: Unsigned, F: FromModulus> Ring<T, F> {
    /// An error if `modulus` is 0, or one that this form does not take.
    pub fn new(modulus: T) -> Result<Self> {
        let mut state = T::Modulus::default();
        // SAFETY: it writes one state, and takes any form and modulus.
        match unsafe { (T::CALLS.init)(&mut state, F::CODE.0, modulus) } {
            sys::WARPMOD_EVEN_MODULUS => Err(Error::EvenModulus(modulus.into())),
            status @ (sys::WARPMOD_MODULUS_TOO_LARGE_FOR_FP64
            | sys::WARPMOD_MODULUS_TOO_LARGE_FOR_SHOUP) => {
                Err(Error::ModulusTooLarge { modulus: modulus.into(), reason: message(status) })
            }
            status => check(status).map(|()| Self(F::state_from::<T>(state))),
        }
    }
}

impl<T: Unsigned> Fold<T> {
    /// Modulo `2^k - c`. An error unless `k` is from 2 to the width of `T`, and `c` from 1 to `2^k / 3`.
    pub fn with_constants(k: u32, c: T) -> Result<Self> {
        let mut state = sys::warpmod_fold::default();
        // SAFETY: it writes one state, and takes any constants.
        check(unsafe { (T::CALLS.fold_init)(&mut state, k, c) })?;
        Ok(Self(state))
    }
}

impl<T: Unsigned, F: Form> Ring<T, F> {
    /// The modulus.
    #[inline]
    pub fn modulus(&self) -> T {
        self.0.modulus()
    }
}

/// A factor prepared by [`ShoupRing::multiplier`](Ring::multiplier), for a kernel's twiddle table.
/// There it is a `warpmod::fixed_multiplier<T>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct FixedMultiplier<T: Unsigned>(T::Multiplier);

impl<T: Unsigned> ShoupRing<T> {
    /// Prepares `factor` for a kernel.
    pub fn multiplier(&self, factor: T) -> FixedMultiplier<T> {
        let mut state = T::Multiplier::default();
        // SAFETY: it reads one state and writes another.
        check(unsafe { (T::CALLS.multiplier)(&mut state, &self.0, factor) })
            .expect("the modulus suits the form");
        FixedMultiplier(state)
    }
}

impl<T: Unsigned, F: FromModulus> Default for Ring<T, F> {
    /// Modulo 1.
    fn default() -> Self {
        Self::new(T::one()).expect("every form takes 1")
    }
}

impl<T: Unsigned, F: Form> fmt::Debug for Ring<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ring").field(&F::default()).field(&self.modulus()).finish()
    }
}

/// Shows the modulus.
impl<T: Unsigned, F: Form> fmt::Display for Ring<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.modulus(), f)
    }
}

/// `TryFrom` a word for one type, and `From` a nonzero word for another, through their `new`.
macro_rules! conversions {
    ($word:ty, [$($generics:tt)*] $fallible:ty, $total:ty) => {
        impl<$($generics)*> TryFrom<$word> for $fallible {
            type Error = Error;

            fn try_from(modulus: $word) -> Result<Self> {
                Self::new(modulus)
            }
        }

        impl From<NonZero<$word>> for $total {
            fn from(modulus: NonZero<$word>) -> Self {
                Self::new(modulus.get()).expect("it is not 0")
            }
        }
    };
}
pub(super) use conversions;

conversions!(u32, [F: FromModulus] Ring<u32, F>, FastModulus<u32>);
conversions!(u64, [F: FromModulus] Ring<u64, F>, FastModulus<u64>);

plain!([T: Unsigned, F: Form] Ring<T, F>);
plain!([T: Unsigned] FixedMultiplier<T>);
precomputed!([T: Unsigned, F: Form] Ring<T, F>);
