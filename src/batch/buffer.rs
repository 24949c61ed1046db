//! The buffers that a back end accepts. The traits are sealed, because memory safety rests on the
//! address and the length that they report.

use std::ffi::c_void;
use std::marker::PhantomData;

#[cfg(feature = "gpu")]
use super::loan::Loan;
use crate::error::Result;

/// What a buffer holds, or an operation's [`Source`](crate::Source).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a buffer nor a precomputed value",
    note = "an operation takes a value such as `FastModDiv::new(7u32)?`, not a plain number"
)]
pub trait Holds {
    /// The type of its elements. A precomputed value holds itself.
    type Element;
}

/// A buffer that back end `B` can read. This trait is sealed.
///
/// On the CPU: a slice, an array or a `Vec`. On the GPU: a `CudaSlice`, `CudaView` or `CudaViewMut`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a buffer of `{B}`",
    note = "`Cpu` takes slices, arrays and vectors; `Gpu` takes what its `upload` and `zeros` return"
)]
pub trait Buffer<B>: Holds {
    /// The number of elements.
    fn len(&self) -> usize;

    /// Whether there are no elements.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[doc(hidden)]
    fn raw<'a>(&'a self, on: &'a B) -> Result<Raw<'a>>;
}

/// A [`Buffer`] that can be written too. This trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a buffer that `{B}` can write")]
pub trait BufferMut<B>: Buffer<B> {
    #[doc(hidden)]
    fn raw_mut<'a>(&'a mut self, on: &'a B) -> Result<Raw<'a>>;
}

/// A borrowed buffer's address on its back end. It must live until the work is enqueued.
pub struct Raw<'a> {
    pub(crate) address: *mut c_void,
    pub(crate) len: usize,
    /// Tells cudarc and the buffer's own stream, when dropped, that the stream used the buffer.
    #[cfg(feature = "gpu")]
    _guard: Option<(cudarc::driver::SyncOnDrop<'a>, Option<Loan<'a>>)>,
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

    #[cfg(feature = "gpu")]
    pub(crate) fn device(
        len: usize,
        (address, guard): (u64, cudarc::driver::SyncOnDrop<'a>),
        loan: Option<Loan<'a>>,
    ) -> Self {
        Self {
            address: address as *mut c_void,
            len,
            _guard: Some((guard, loan)),
            _borrow: PhantomData,
        }
    }
}
