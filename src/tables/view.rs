use std::fmt;

use crate::batch::{Family, Operation, Raw, Rejection};
use crate::{Element, Error};

/// A table on its back end. On a GPU it is an argument to your own kernel: `launch.arg(&view)`.
///
/// It borrows the table. Keep it until the kernel is enqueued, since dropping it is what tells cudarc
/// that the stream uses the table.
pub struct View<'a, B, S> {
    pub(super) _on: &'a B,
    pub(super) state: S,
    pub(super) _arrays: Raw<'a>,
}

// SAFETY: the state is the kernel's view, and the arrays that it points to are borrowed.
#[cfg(feature = "gpu")]
unsafe impl<'a, 'b: 'a, S: cudarc::driver::DeviceRepr>
    cudarc::driver::PushKernelArg<&'b View<'_, crate::Gpu, S>> for cudarc::driver::LaunchArgs<'a>
{
    fn arg(&mut self, view: &'b View<'_, crate::Gpu, S>) -> &mut Self {
        self.arg(&view.state)
    }
}

/// A table's state, whose one functor maps a `T` to an `Entry`.
///
/// # Safety
/// As [`Operation`].
pub unsafe trait Table<T>: Family<T> {
    type Entry: Element;
    const REJECTION: Option<fn(usize) -> Error>;
}

/// The look-up in a table. It stays private, since the state points into one back end's memory.
pub(super) struct LookUp<'a, B, S>(pub &'a View<'a, B, S>);

// SAFETY: the promise of `Table`.
unsafe impl<T, B, S: Table<T>> Operation<T, 1, 1> for LookUp<'_, B, S> {
    type Output = S::Entry;
    type By = S;
    const CODE: u32 = 0;
    const REJECTION: Option<Rejection> = S::REJECTION;

    fn by(&self) -> &S {
        &self.0.state
    }
}

/// What [`PowTable::view`](crate::PowTable::view) returns.
pub type PowView<'a, T, B> = View<'a, B, super::pow::PowState<T>>;

/// What [`PackedTable::view`](crate::PackedTable::view) returns.
pub type PackedView<'a, const BITS: u32, B> = View<'a, B, super::packed::PackedState<BITS>>;

impl<B, S> fmt::Debug for View<'_, B, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").finish_non_exhaustive()
    }
}
