use std::fmt;

use super::buffer::Raw;

/// A table or a plan on its back end. On a GPU it is an argument to your own kernel: `launch.arg(&view)`.
///
/// It borrows the table. Keep it until the kernel is enqueued, since dropping it is what tells cudarc
/// that the stream uses the table.
pub struct View<'a, B, S> {
    pub(crate) _on: &'a B,
    pub(crate) state: S,
    pub(crate) _arrays: Raw<'a>,
}

// SAFETY: the state is the kernel's view, and the arrays that it points to are borrowed.
#[cfg(feature = "gpu")]
unsafe impl<'a, 'b: 'a, S: cudarc::driver::DeviceRepr>
    cudarc::driver::PushKernelArg<&'b View<'_, crate::gpu::Gpu, S>>
    for cudarc::driver::LaunchArgs<'a>
{
    fn arg(&mut self, view: &'b View<'_, crate::gpu::Gpu, S>) -> &mut Self {
        self.arg(&view.state)
    }
}

impl<B, S> fmt::Debug for View<'_, B, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").finish_non_exhaustive()
    }
}
