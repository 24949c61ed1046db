//! What differs between 32 and 64-bit moduli.

use std::ffi::c_void;
use std::fmt::Debug;
use std::hash::Hash;

use crate::division::Register;
use crate::element::Element;
use crate::sys::{self, warpmod_batch, warpmod_fold, warpmod_numbers, warpmod_status as Status};

/// `u32` or `u64`: the type of a modulus or of a limb. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a modulus or a limb is a `u32` or a `u64`, not `{Self}`",
    note = "if its value fits, convert it with `u64::try_from`"
)]
pub trait Unsigned: Register + Into<u64> + Reducible<Self> {
    #[doc(hidden)]
    type Modulus: Copy + Default + Debug + Eq + Hash + Send + Sync + 'static;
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
pub trait Reducible<T: Register>: Element {
    /// # Safety
    /// `ring` must be the state that `calls` are for, with words of type `T`.
    #[doc(hidden)]
    unsafe fn reduced(x: Self, ring: *const c_void, calls: &sys::warpmod_ring_calls) -> u64;
}

/// Calls one of a ring's `warpmod_ring_calls`, which the ring must have.
macro_rules! call {
    ($function:expr, $($argument:expr),*) => {
        $function.unwrap_unchecked()($($argument),*)
    };
}
pub(super) use call;

macro_rules! reducible {
    ($($input:ty, by $word:ty: $function:ident(|$x:ident| $($part:expr),*);)*) => {$(
        impl Reducible<$word> for $input {
            #[inline]
            unsafe fn reduced($x: Self, ring: *const c_void, calls: &sys::warpmod_ring_calls) -> u64 {
                // SAFETY: every ring has this call, and the caller vouches for the state.
                unsafe { call!(calls.$function, ring, $($part as u64),*) }
            }
        }
    )*};
}

reducible! {
    u32, by u32: reduce_word(|x| x);
    i32, by u32: reduce_signed_word(|x| x);
    u64, by u32: reduce_double_word(|x| x, 0);
    i64, by u32: reduce_signed_double_word(|x| x, 0);
    usize, by u32: reduce_double_word(|x| x, 0);
    isize, by u32: reduce_signed_double_word(|x| x, 0);
    u64, by u64: reduce_word(|x| x);
    i64, by u64: reduce_signed_word(|x| x);
    u128, by u64: reduce_double_word(|x| x, x >> 64);
    i128, by u64: reduce_signed_double_word(|x| x, x >> 64);
}

#[cfg(target_pointer_width = "64")]
reducible! {
    usize, by u64: reduce_word(|x| x);
    isize, by u64: reduce_signed_word(|x| x);
}

/// The C ABI for one width.
pub struct Calls<T: Unsigned> {
    pub(super) scalars: fn() -> &'static sys::warpmod_calls_by_form,
    pub(super) modulus: fn(&T::Modulus) -> T,
    pub(super) init: unsafe extern "C" fn(*mut T::Modulus, sys::warpmod_form, T) -> Status,
    pub(super) apply:
        unsafe extern "C" fn(*const T::Modulus, u32, u32, *const warpmod_batch) -> Status,
    pub(super) dot: unsafe extern "C" fn(*const T::Modulus, *const warpmod_batch) -> Status,
    pub(super) multiplier: unsafe extern "C" fn(*mut T::Multiplier, *const T::Modulus, T) -> Status,
    pub(super) fold_init: unsafe extern "C" fn(*mut warpmod_fold, u32, T) -> Status,
    pub(super) fold_apply:
        unsafe extern "C" fn(*const warpmod_fold, u32, *const warpmod_batch) -> Status,
    pub(super) long_modulus: fn(&T::Long) -> T,
    pub(super) long_init: unsafe extern "C" fn(*mut T::Long, T, u32) -> Status,
    pub(super) long_apply: unsafe extern "C" fn(*const T::Long, *const warpmod_numbers) -> Status,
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
        // SAFETY: it is a constant.
        scalars: || unsafe { &sys::warpmod_ring_calls32 },
        modulus: |state| state.modulus,
        init: sys::warpmod_modulus32_init,
        apply: sys::warpmod_modulus32_apply,
        dot: sys::warpmod_modulus32_dot,
        multiplier: sys::warpmod_multiplier32_init,
        fold_init: sys::warpmod_fold32_init,
        fold_apply: sys::warpmod_fold32_apply,
        long_modulus: |state| state.base.modulus,
        long_init: sys::warpmod_long32_init,
        long_apply: sys::warpmod_long32_apply,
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
        // SAFETY: it is a constant.
        scalars: || unsafe { &sys::warpmod_ring_calls64 },
        modulus: |state| state.modulus,
        init: sys::warpmod_modulus64_init,
        apply: sys::warpmod_modulus64_apply,
        dot: sys::warpmod_modulus64_dot,
        multiplier: sys::warpmod_multiplier64_init,
        fold_init: sys::warpmod_fold64_init,
        fold_apply: sys::warpmod_fold64_apply,
        long_modulus: |state| state.base.modulus,
        long_init: sys::warpmod_long64_init,
        long_apply: sys::warpmod_long64_apply,
        long_append: sys::warpmod_long64_append,
        long_divide: sys::warpmod_long64_divide,
    };
}
