//! Long numbers modulo a word.

mod numbers;
mod remainders;

use std::fmt;

pub use numbers::Numbers;
pub use remainders::Moduli;
#[cfg(all(test, feature = "gpu"))]
pub(crate) use remainders::kernel;

use super::width::State;
use crate::batch::Precomputed;
use crate::error::check;
use crate::{Result, Unsigned, sys};

/// Any modulus from 1 up, for numbers of any length with `u32` or `u64` limbs. As a kernel argument
/// this is a `warpmod::long_modulus<T>`. For batches, see [`Numbers`].
///
/// ```
/// let q = warpmod::LongModulus::new(1000u32)?;
/// assert_eq!(q.remainder(&[5u64, 1]), 621); // 2^64 + 5
/// assert_eq!(q.append(q.remainder(&[1u64]), &[5u32, 0]), 621);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct LongModulus<T: Unsigned>(T::Long);

impl<T: Unsigned> LongModulus<T> {
    /// An error if `modulus` is 0.
    pub fn new(modulus: T) -> Result<Self> {
        Self::spaced(modulus, 1)
    }

    /// For a thread that takes every `spacing`-th limb.
    fn spaced(modulus: T, spacing: u32) -> Result<Self> {
        let mut state = T::Long::default();
        // SAFETY: it writes one state, and takes any values.
        check(unsafe { T::LONG_INIT(&mut state, modulus, spacing) })?;
        Ok(Self(state))
    }

    /// The modulus.
    pub fn modulus(&self) -> T {
        T::long_modulus(&self.0)
    }

    /// The remainder of a number whose limbs come least significant first.
    pub fn remainder<L: Unsigned>(&self, limbs: &[L]) -> T {
        self.append(T::zero(), limbs)
    }

    /// The streaming form: the remainder after `limbs` are put below a number whose remainder is
    /// `upper`. Start from 0, and give the most significant piece first.
    pub fn append<L: Unsigned>(&self, mut upper: T, limbs: &[L]) -> T {
        // SAFETY: it reads the state and `limbs`, and updates one word.
        let status = unsafe {
            T::LONG_APPEND(&self.0, L::TYPE, limbs.as_ptr().cast(), limbs.len() as u64, &mut upper)
        };
        check(status).expect("the C ABI takes both limb types");
        upper
    }
}

impl<T: Unsigned> fmt::Debug for LongModulus<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LongModulus").field(&self.modulus()).finish()
    }
}

impl<T: Unsigned> Precomputed for LongModulus<T> {}

// SAFETY: it is the C state, from which `warpmod::long_modulus<T>` derives.
#[cfg(feature = "gpu")]
unsafe impl<T: Unsigned> cudarc::driver::DeviceRepr for LongModulus<T> {}

type Append<S, T> =
    unsafe extern "C" fn(*const S, u32, *const std::ffi::c_void, u64, *mut T) -> u32;

/// The C ABI for one width of modulus.
pub trait LongWidth: Sized {
    type Long: State;

    const LONG_INIT: unsafe extern "C" fn(*mut Self::Long, Self, u32) -> u32;
    const LONG_APPLY: unsafe extern "C" fn(*const Self::Long, *const sys::warpmod_numbers) -> u32;
    const LONG_APPEND: Append<Self::Long, Self>;

    fn long_modulus(state: &Self::Long) -> Self;
}

macro_rules! widths {
    ($($word:ty: $state:ident, $init:ident, $apply:ident, $append:ident;)*) => {$(
        impl LongWidth for $word {
            type Long = sys::$state;

            const LONG_INIT: unsafe extern "C" fn(*mut Self::Long, Self, u32) -> u32 = sys::$init;
            const LONG_APPLY: unsafe extern "C" fn(
                *const Self::Long,
                *const sys::warpmod_numbers,
            ) -> u32 = sys::$apply;
            const LONG_APPEND: Append<Self::Long, Self> = sys::$append;

            fn long_modulus(state: &Self::Long) -> Self {
                state.base.modulus
            }
        }
    )*};
}

widths! {
    u32: warpmod_long_modulus32, warpmod_long32_init, warpmod_long32_apply, warpmod_long32_append;
    u64: warpmod_long_modulus64, warpmod_long64_init, warpmod_long64_apply, warpmod_long64_append;
}
