use std::fmt;
use std::hash::Hash;
use std::ops::{Div, DivAssign, Rem, RemAssign};

use crate::batch::{Family, Functor, Precomputed, scalar};
use crate::error::check;
use crate::word::Typed;
use crate::{Element, Index52, Result, Word, op, sys};

/// A nonzero divisor, ready to divide by. The default is 1.
///
/// Each method takes the dividend: `d.div_floor(n)` is `n / d` rounded down. `MIN / -1` wraps to
/// `MIN`, with remainder 0. As a kernel argument this is a `warpmod::fast_mod_div<T>`.
///
/// ```
/// use warpmod::FastModDiv;
///
/// let d = FastModDiv::new(-5i32)?;
/// assert_eq!((17 / d, 17 % d), (-3, 2));
/// assert_eq!((d.div_floor(17), d.mod_floor(17)), (-4, -3));
/// assert!(FastModDiv::new(0u8).is_err());
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct FastModDiv<T: Word>(T::Divisor);

/// What a `FastModDiv<D>` can divide: `D`, the 64-bit type of the same sign if `D` has 32 bits, and
/// [`Index52`] if `D` is `u32` or `u64`. Results have the dividend's type. This trait is sealed.
pub trait Dividend<D: Word>: Element + Typed {}

impl<T: Word> Dividend<T> for T {}
impl Dividend<u32> for u64 {}
impl Dividend<i32> for i64 {}
impl Dividend<u32> for Index52 {}
impl Dividend<u64> for Index52 {}

impl<T: Word> FastModDiv<T> {
    /// An error if `divisor` is 0.
    pub fn new(divisor: T) -> Result<Self> {
        let mut state = T::Divisor::default();
        check(state.init(T::TYPE, divisor.as_()))?;
        Ok(Self(state))
    }

    /// The divisor.
    pub fn get(&self) -> T {
        T::wrap(self.0.value())
    }

    /// The quotient, rounded toward zero, and the remainder, which has the sign of `n`.
    pub fn div_rem(&self, n: T) -> (T, T) {
        self.div_rem_wide(n)
    }

    /// [`div_rem`](Self::div_rem) for any [`Dividend`], such as a `u64` over a `u32`.
    pub fn div_rem_wide<N: Dividend<T>>(&self, n: N) -> (N, N) {
        scalar(op::DivRem(*self), [n]).into()
    }

    /// `n / self`, rounded down.
    pub fn div_floor(&self, n: T) -> T {
        scalar(op::DivFloor(*self), [n])[0]
    }

    /// The remainder that has the sign of the divisor.
    pub fn mod_floor(&self, n: T) -> T {
        scalar(op::ModFloor(*self), [n])[0]
    }

    /// [`div_floor`](Self::div_floor) and [`mod_floor`](Self::mod_floor).
    pub fn div_mod_floor(&self, n: T) -> (T, T) {
        (self.div_floor(n), self.mod_floor(n))
    }

    /// `n / self`, rounded up.
    pub fn div_ceil(&self, n: T) -> T {
        scalar(op::DivCeil(*self), [n])[0]
    }

    /// The quotient that goes with [`rem_euclid`](Self::rem_euclid).
    pub fn div_euclid(&self, n: T) -> T {
        scalar(op::DivEuclid(*self), [n])[0]
    }

    /// The remainder that is never negative.
    pub fn rem_euclid(&self, n: T) -> T {
        scalar(op::RemEuclid(*self), [n])[0]
    }

    /// Whether `n` is a multiple of the divisor.
    #[doc(alias = "divides")]
    pub fn is_multiple_of(&self, n: T) -> bool {
        scalar(op::IsMultipleOf(*self), [n])[0]
    }
}

impl<T: Word> Default for FastModDiv<T> {
    fn default() -> Self {
        Self::new(T::one()).expect("1 is not 0")
    }
}

impl<T: Word> fmt::Debug for FastModDiv<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FastModDiv").field(&self.get()).finish()
    }
}

// An integer has operators for its own type of divisor only, so that `45 / d` needs no suffix.
macro_rules! operators {
    ($($dividend:ty: $divisor:ty),*) => {$(
        impl Div<FastModDiv<$divisor>> for $dividend {
            type Output = Self;

            #[inline]
            fn div(self, d: FastModDiv<$divisor>) -> Self {
                scalar(op::Div(d), [self])[0]
            }
        }

        impl Rem<FastModDiv<$divisor>> for $dividend {
            type Output = Self;

            #[inline]
            fn rem(self, d: FastModDiv<$divisor>) -> Self {
                scalar(op::Rem(d), [self])[0]
            }
        }

        impl DivAssign<FastModDiv<$divisor>> for $dividend {
            fn div_assign(&mut self, d: FastModDiv<$divisor>) {
                *self = *self / d;
            }
        }

        impl RemAssign<FastModDiv<$divisor>> for $dividend {
            fn rem_assign(&mut self, d: FastModDiv<$divisor>) {
                *self = *self % d;
            }
        }
    )*};
}

operators!(u8: u8, i8: i8, u16: u16, i16: i16, u32: u32, i32: i32, u64: u64, i64: i64);
operators!(Index52: u32, Index52: u64);

impl<T: Word> Precomputed for FastModDiv<T> {}

// SAFETY: it is the C state, from which `warpmod::fast_mod_div<T>` derives.
#[cfg(feature = "gpu")]
unsafe impl<T: Word> cudarc::driver::DeviceRepr for FastModDiv<T> {}

// SAFETY: it is the state of `division<op, N, bits>`, which the C function runs.
unsafe impl<T: Word, N: Dividend<T>> Family<N> for FastModDiv<T> {
    const TYPE: sys::warpmod_type = N::TYPE;
    const FUNCTOR: Functor = Functor {
        header: "division.hpp",
        name: "division",
        op: 0,
        arguments: &[N::TYPE, T::Divisor::BITS],
    };

    #[inline]
    unsafe fn apply(&self, op: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status {
        // SAFETY: the caller vouches for the batch.
        unsafe { T::Divisor::APPLY(&self.0, op, batch) }
    }
}

/// The C ABI's state and functions for one width of divisor.
pub trait DivisorState: Copy + Default + Eq + Hash + fmt::Debug + Send + Sync + 'static {
    const BITS: u32;
    const APPLY: unsafe extern "C" fn(*const Self, u32, *const sys::warpmod_batch) -> u32;

    fn init(&mut self, of: sys::warpmod_type, bits: u64) -> sys::warpmod_status;

    /// The divisor's low bits.
    fn value(&self) -> u64;
}

macro_rules! states {
    ($($state:ident: $word:ty, $init:ident, $apply:ident;)*) => {$(
        impl DivisorState for sys::$state {
            const BITS: u32 = <$word>::BITS;
            const APPLY: unsafe extern "C" fn(*const Self, u32, *const sys::warpmod_batch) -> u32 =
                sys::$apply;

            fn init(&mut self, of: sys::warpmod_type, bits: u64) -> sys::warpmod_status {
                // SAFETY: it writes one state, and takes any type and value.
                unsafe { sys::$init(self, of, bits as $word) }
            }

            fn value(&self) -> u64 {
                self.negated.wrapping_mul(-self.sign as $word).into()
            }
        }
    )*};
}

states! {
    warpmod_divisor32: u32, warpmod_divisor32_init, warpmod_divisor32_apply;
    warpmod_divisor64: u64, warpmod_divisor64_init, warpmod_divisor64_apply;
}
