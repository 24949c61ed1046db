//! What differs between 32 and 64-bit moduli.

use std::fmt::Debug;
use std::hash::Hash;

use super::long::LongWidth;
use crate::word::Typed;
use crate::{Element, Register, sys};

/// `u32` or `u64`: the type of a modulus or of a limb. This trait is sealed.
pub trait Unsigned: Register + Into<u64> + Reducible<Self> + Width + LongWidth {}
impl Unsigned for u32 {}
impl Unsigned for u64 {}

/// What a modulus of type `T` can reduce: integers of one or two words, signed or not. This trait is
/// sealed.
pub trait Reducible<T: Register>: Element + Typed {}

/// One of the C ABI's plain structs.
pub trait State: Copy + Default + Debug + Eq + Hash + Send + Sync + 'static {}
impl<S: Copy + Default + Debug + Eq + Hash + Send + Sync + 'static> State for S {}

type Status = sys::warpmod_status;
type Batch = *const sys::warpmod_batch;

/// The C ABI for one width.
pub trait Width: Sized {
    type Modulus: State;
    type Multiplier: State;

    const BITS: u32 = 8 * size_of::<Self>() as u32;
    const INIT: unsafe extern "C" fn(*mut Self::Modulus, sys::warpmod_form, Self) -> Status;
    const APPLY: unsafe extern "C" fn(
        *const Self::Modulus,
        sys::warpmod_form,
        u32,
        Batch,
    ) -> Status;
    const DOT: unsafe extern "C" fn(*const Self::Modulus, Batch) -> Status;
    const MULTIPLIER: unsafe extern "C" fn(
        *mut Self::Multiplier,
        *const Self::Modulus,
        Self,
    ) -> Status;
    const FOLD_INIT: unsafe extern "C" fn(*mut sys::warpmod_fold, u32, Self) -> Status;
    const FOLD_APPLY: unsafe extern "C" fn(*const sys::warpmod_fold, u32, Batch) -> Status;

    fn modulus(state: &Self::Modulus) -> Self;
}

macro_rules! widths {
    ($($word:ty, reducing $($input:ty),*: $modulus:ident, $multiplier:ident,
        $init:ident, $apply:ident, $dot:ident, $prepare:ident, $fold_init:ident, $fold_apply:ident;)*) => {$(
        $(impl Reducible<$word> for $input {})*

        impl Width for $word {
            type Modulus = sys::$modulus;
            type Multiplier = sys::$multiplier;

            const INIT: unsafe extern "C" fn(*mut Self::Modulus, u32, Self) -> Status = sys::$init;
            const APPLY: unsafe extern "C" fn(*const Self::Modulus, u32, u32, Batch) -> Status =
                sys::$apply;
            const DOT: unsafe extern "C" fn(*const Self::Modulus, Batch) -> Status = sys::$dot;
            const MULTIPLIER: unsafe extern "C" fn(
                *mut Self::Multiplier,
                *const Self::Modulus,
                Self,
            ) -> Status = sys::$prepare;
            const FOLD_INIT: unsafe extern "C" fn(*mut sys::warpmod_fold, u32, Self) -> Status =
                sys::$fold_init;
            const FOLD_APPLY: unsafe extern "C" fn(*const sys::warpmod_fold, u32, Batch) -> Status =
                sys::$fold_apply;

            fn modulus(state: &Self::Modulus) -> Self {
                state.modulus
            }
        }
    )*};
}

widths! {
    u32, reducing u32, i32, u64, i64: warpmod_modulus32, warpmod_multiplier32,
        warpmod_modulus32_init, warpmod_modulus32_apply, warpmod_modulus32_dot,
        warpmod_multiplier32_init, warpmod_fold32_init, warpmod_fold32_apply;
    u64, reducing u64, i64, u128, i128: warpmod_modulus64, warpmod_multiplier64,
        warpmod_modulus64_init, warpmod_modulus64_apply, warpmod_modulus64_dot,
        warpmod_multiplier64_init, warpmod_fold64_init, warpmod_fold64_apply;
}
