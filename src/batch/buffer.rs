//! The buffers that a back end accepts. The traits are sealed, because memory safety rests on the
//! address and the length that they report.

use std::ffi::c_void;
use std::marker::PhantomData;

use crate::Result;

/// A buffer that back end `B` can read. This trait is sealed.
///
/// On the CPU: a slice, an array or a `Vec`. On the GPU: a `CudaSlice`, `CudaView` or `CudaViewMut`.
pub trait Buffer<B>: Read<B> {}
impl<B, T: Read<B> + ?Sized> Buffer<B> for T {}

/// A [`Buffer`] that can be written too. This trait is sealed.
pub trait BufferMut<B>: Buffer<B> + Write<B> {}
impl<B, T: Write<B> + ?Sized> BufferMut<B> for T {}

pub trait Elements {
    type Element;
}

pub trait Read<B>: Elements {
    fn read<'a>(&'a self, backend: &'a B) -> Result<Raw<'a>>;
}

pub trait Write<B>: Read<B> {
    fn write<'a>(&'a mut self, backend: &'a B) -> Result<Raw<'a>>;
}

/// A borrowed buffer's address on its back end. It must live until the work is enqueued.
pub struct Raw<'a> {
    pub(crate) address: *mut c_void,
    pub(crate) len: usize,
    /// Tells cudarc and the buffer's own stream, when dropped, that the stream used the buffer.
    #[cfg(feature = "gpu")]
    _guard: Option<(cudarc::driver::SyncOnDrop<'a>, Option<crate::gpu::Loan<'a>>)>,
    _borrow: PhantomData<&'a ()>,
}

impl<'a> Raw<'a> {
    pub(crate) fn host<T>(slice: *mut [T]) -> Self {
        Self {
            address: slice.cast(),
            len: slice.len(),
            #[cfg(feature = "gpu")]
            _guard: None,
            _borrow: PhantomData,
        }
    }

    /// # Safety
    /// This must be a CPU buffer of `T`.
    pub(crate) unsafe fn as_slice<T>(&self) -> &[T] {
        // SAFETY: such a buffer was made from a slice that is still borrowed.
        unsafe { std::slice::from_raw_parts(self.address.cast(), self.len) }
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn device(
        len: usize,
        (address, guard): (u64, cudarc::driver::SyncOnDrop<'a>),
        loan: Option<crate::gpu::Loan<'a>>,
    ) -> Self {
        Self {
            address: address as *mut c_void,
            len,
            _guard: Some((guard, loan)),
            _borrow: PhantomData,
        }
    }
}
