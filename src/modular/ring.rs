use std::fmt;

use super::form::{self, Form, FromModulus};
use super::residue::FixedMultiplier;
use super::width::Width;
use crate::batch::{Family, Functor, Precomputed, scalar};
use crate::error::check;
use crate::word::Typed;
use crate::{Reducible, Result, Unsigned, op, sys};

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
        F::init(modulus).map(Self)
    }
}

impl<T: Unsigned> Fold<T> {
    /// Modulo `2^k - c`. An error unless `k` is from 2 to the width of `T`, and `c` from 1 to `2^k / 3`.
    pub fn with_constants(k: u32, c: T) -> Result<Self> {
        let mut state = sys::warpmod_fold::default();
        // SAFETY: it writes one state, and takes any constants.
        check(unsafe { T::FOLD_INIT(&mut state, k, c) })?;
        Ok(Self(state))
    }
}

impl<T: Unsigned, F: Form> Ring<T, F> {
    /// The modulus.
    pub fn modulus(&self) -> T {
        F::modulus(&self.0)
    }

    /// The element for an integer of one or two words, signed or not.
    pub fn reduce<X: Reducible<T>>(&self, x: X) -> F::Element<T> {
        scalar(op::Reduce(*self), [x])[0]
    }

    /// The integer in `[0, m)` that an element stands for.
    pub fn value(&self, a: F::Element<T>) -> T {
        scalar(op::Value(*self), [a])[0]
    }

    /// `a + b`.
    pub fn add(&self, a: F::Element<T>, b: F::Element<T>) -> F::Element<T> {
        scalar(op::Add(*self), [a, b])[0]
    }

    /// `a - b`.
    pub fn sub(&self, a: F::Element<T>, b: F::Element<T>) -> F::Element<T> {
        scalar(op::Sub(*self), [a, b])[0]
    }

    /// `-a`.
    pub fn neg(&self, a: F::Element<T>) -> F::Element<T> {
        scalar(op::Neg(*self), [a])[0]
    }

    /// `a * b`.
    pub fn mul(&self, a: F::Element<T>, b: F::Element<T>) -> F::Element<T> {
        scalar(op::Mul(*self), [a, b])[0]
    }

    /// `a * b + c`.
    pub fn mul_add(&self, a: F::Element<T>, b: F::Element<T>, c: F::Element<T>) -> F::Element<T> {
        scalar(op::MulAdd(*self), [a, b, c])[0]
    }

    /// `a` to the power `exponent`. The power 0 is 1, modulo `m`.
    pub fn pow(&self, a: F::Element<T>, exponent: u64) -> F::Element<T> {
        scalar(op::PowBy(*self, exponent), [a])[0]
    }
}

impl<T: Unsigned> FastModulus<T> {
    /// The `x` with `a * x = 1`, or `None` if `a` and the modulus share a factor.
    pub fn inverse(&self, a: T) -> Option<T> {
        let [inverse] = scalar(op::Inverse(*self), [a]);
        (!inverse.is_zero() || self.modulus().is_one()).then_some(inverse)
    }
}

impl<T: Unsigned> ShoupRing<T> {
    /// Prepares `factor` for a kernel.
    pub fn multiplier(&self, factor: T) -> FixedMultiplier<T> {
        let mut state = T::Multiplier::default();
        // SAFETY: it reads one state and writes another.
        check(unsafe { T::MULTIPLIER(&mut state, &self.0, factor) })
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

impl<T: Unsigned, F: Form> Precomputed for Ring<T, F> {}

// SAFETY: it is the C state, from which each C++ ring derives.
#[cfg(feature = "gpu")]
unsafe impl<T: Unsigned, F: Form> cudarc::driver::DeviceRepr for Ring<T, F> {}

// SAFETY: it is the state of `modular<op, X, bits + form>`, which the C function runs.
unsafe impl<T: Unsigned, F: Form, X: Typed> Family<X> for Ring<T, F> {
    const TYPE: sys::warpmod_type = X::TYPE;
    const FUNCTOR: Functor = Functor {
        header: "modular.hpp",
        name: "modular",
        op: 0,
        arguments: &[X::TYPE, <T as Width>::BITS + F::CODE],
    };

    #[inline]
    unsafe fn apply(&self, op: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status {
        // SAFETY: the caller vouches for the batch.
        unsafe { F::apply::<T>(&self.0, op, batch) }
    }
}
