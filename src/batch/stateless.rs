use super::{Family, Functor, Precomputed};
use crate::{Register, sys};

/// Stands in for the precomputed value of an operation that has none.
#[repr(transparent)]
pub struct Stateless(u8);

impl Stateless {
    pub(crate) const VALUE: Self = Self(0);
}

impl Precomputed for Stateless {}

// SAFETY: the state of `plain<op, T, 0>`, which the C function runs, is one unused byte.
unsafe impl<T: Register> Family<T> for Stateless {
    const TYPE: sys::warpmod_type = T::TYPE;
    const FUNCTOR: Functor =
        Functor { header: "plain.hpp", name: "plain", op: 0, arguments: &[T::TYPE, 0] };

    #[inline]
    unsafe fn apply(&self, op: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status {
        // SAFETY: the caller vouches for the batch.
        unsafe { sys::warpmod_plain_apply(op, batch) }
    }
}
