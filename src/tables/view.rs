use crate::batch::{Family, Operation, Raw, Rejection};
use crate::{Element, Error};

/// A table on its back end, as an argument to your own kernel: `launch.arg(&view)`.
///
/// It borrows the table. Keep it until the kernel is enqueued, since dropping it is what tells cudarc
/// that the stream uses the table.
pub struct View<'a, S> {
    pub(super) state: S,
    pub(super) _arrays: Raw<'a>,
}

// SAFETY: the state is the kernel's view, and the arrays that it points to are borrowed.
#[cfg(feature = "gpu")]
unsafe impl<'a, 'b: 'a, S: cudarc::driver::DeviceRepr>
    cudarc::driver::PushKernelArg<&'b View<'_, S>> for cudarc::driver::LaunchArgs<'a>
{
    fn arg(&mut self, view: &'b View<'_, S>) -> &mut Self {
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
pub(super) struct LookUp<'a, S>(pub &'a View<'a, S>);

// SAFETY: the promise of `Table`.
unsafe impl<T, S: Table<T>> Operation<T, 1, 1> for LookUp<'_, S> {
    type Output = S::Entry;
    type By = S;
    const CODE: u32 = 0;
    const REJECTION: Option<Rejection> = S::REJECTION;

    fn by(&self) -> &S {
        &self.0.state
    }
}
