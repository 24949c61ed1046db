//! What differs between 32 and 64-bit moduli.

use std::ffi::c_void;
use std::fmt::Debug;
use std::hash::Hash;

use num_traits::{WrappingAdd, WrappingMul, WrappingSub};

use super::state::RingState;
use crate::division::{Register, Word};
use crate::element::Element;
use crate::sys::{self, warpmod_batch, warpmod_fold, warpmod_numbers, warpmod_status as Status};

/// `u32` or `u64`: the type of a modulus or of a limb. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a modulus or a limb is a `u32` or a `u64`, not `{Self}`",
    note = "if its value fits, convert it with `u64::try_from`"
)]
pub trait Unsigned:
    Register + Into<u64> + Reducible<Self> + WrappingAdd + WrappingSub + WrappingMul
{
    #[doc(hidden)]
    type Modulus: RingState<Self>;
    #[doc(hidden)]
    type Multiplier: Copy + Default + Debug + Eq + Hash + Send + Sync + 'static;
    #[doc(hidden)]
    type Long: Copy + Default + Debug + Eq + Hash + Send + Sync + 'static;
    /// What an element of an `Fp64Ring` is stored as.
    #[doc(hidden)]
    type InFp64: Element + Debug;

    #[doc(hidden)]
    const CALLS: Calls<Self>;
}

/// What a modulus of type `T` can reduce: integers of one or two words, signed or not. This trait is
/// sealed.
#[diagnostic::on_unimplemented(
    message = "a modulus of type `{T}` cannot reduce `{Self}`",
    note = "it takes integers of its own width or of twice that, signed or not"
)]
pub trait Reducible<T: Register>: Word {}

macro_rules! reducible {
    ($word:ty: $($input:ty),*) => {$(impl Reducible<$word> for $input {})*};
}

reducible!(u32: u32, i32, u64, i64, usize, isize);
reducible!(u64: u64, i64, u128, i128);
#[cfg(target_pointer_width = "64")]
reducible!(u64: usize, isize);

/// Plans a job for a device that this many blocks fill.
type Launches<Job> = unsafe extern "C" fn(*const Job, u64, sys::warpmod_sink<Job>);

/// The C ABI for one width.
pub struct Calls<T: Unsigned> {
    pub(super) init: unsafe extern "C" fn(*mut T::Modulus, sys::warpmod_form, T) -> Status,
    pub(super) apply:
        unsafe extern "C" fn(*const T::Modulus, u32, u32, *const warpmod_batch) -> Status,
    pub(super) dot: unsafe extern "C" fn(*const T::Modulus, *const warpmod_batch) -> Status,
    pub(super) dot_launches: Launches<sys::warpmod_map<T::Modulus>>,
    pub(super) multiplier: unsafe extern "C" fn(*mut T::Multiplier, *const T::Modulus, T) -> Status,
    pub(super) fold_init: unsafe extern "C" fn(*mut warpmod_fold, u32, T) -> Status,
    pub(super) fold_apply:
        unsafe extern "C" fn(*const warpmod_fold, u32, *const warpmod_batch) -> Status,
    pub(super) long_modulus: fn(&T::Long) -> T,
    pub(super) long_init: unsafe extern "C" fn(*mut T::Long, T, u32) -> Status,
    pub(super) long_apply: unsafe extern "C" fn(*const T::Long, *const warpmod_numbers) -> Status,
    pub(super) long_launches: Launches<sys::warpmod_long_job<T::Long>>,
    pub(super) long_append:
        unsafe extern "C" fn(*const T::Long, u32, *const c_void, u64, *mut T) -> Status,
    pub(super) long_divide: unsafe extern "C" fn(
        *const T::Long,
        u32,
        *const c_void,
        u64,
        *mut c_void,
        *mut T,
    ) -> Status,
}

impl Unsigned for u32 {
    type Modulus = sys::warpmod_modulus32;
    type Multiplier = sys::warpmod_multiplier32;
    type Long = sys::warpmod_long_modulus32;
    type InFp64 = u32;

    const CALLS: Calls<Self> = Calls {
        init: sys::warpmod_modulus32_init,
        apply: sys::warpmod_modulus32_apply,
        dot: sys::warpmod_modulus32_dot,
        dot_launches: sys::warpmod_dot32_launches,
        multiplier: sys::warpmod_multiplier32_init,
        fold_init: sys::warpmod_fold32_init,
        fold_apply: sys::warpmod_fold32_apply,
        long_modulus: |state| state.base.modulus,
        long_init: sys::warpmod_long32_init,
        long_apply: sys::warpmod_long32_apply,
        long_launches: sys::warpmod_long32_launches,
        long_append: sys::warpmod_long32_append,
        long_divide: sys::warpmod_long32_divide,
    };
}

impl Unsigned for u64 {
    type Modulus = sys::warpmod_modulus64;
    type Multiplier = sys::warpmod_multiplier64;
    type Long = sys::warpmod_long_modulus64;
    type InFp64 = f64;

    const CALLS: Calls<Self> = Calls {
        init: sys::warpmod_modulus64_init,
        apply: sys::warpmod_modulus64_apply,
        dot: sys::warpmod_modulus64_dot,
        dot_launches: sys::warpmod_dot64_launches,
        multiplier: sys::warpmod_multiplier64_init,
        fold_init: sys::warpmod_fold64_init,
        fold_apply: sys::warpmod_fold64_apply,
        long_modulus: |state| state.base.modulus,
        long_init: sys::warpmod_long64_init,
        long_apply: sys::warpmod_long64_apply,
        long_launches: sys::warpmod_long64_launches,
        long_append: sys::warpmod_long64_append,
        long_divide: sys::warpmod_long64_divide,
    };
}
