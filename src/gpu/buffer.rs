//! cudarc's buffers, as ours. Its own `DevicePtr` is a safe, open trait, so it cannot be trusted
//! for outside types.

use std::sync::Arc;

use cudarc::driver::{
    CudaSlice, CudaStream, CudaView, CudaViewMut, DevicePtr, DevicePtrMut, DeviceSlice, result,
};

use super::Gpu;
use crate::batch::{Elements, Raw, Read, Write};
use crate::{Element, Error, Result};

/// When dropped, orders a buffer's own stream, which will free it, after the stream that used it.
pub(crate) struct Loan<'a> {
    owner: Arc<CudaStream>,
    worker: &'a CudaStream,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.owner.context().record_err(self.owner.join(self.worker));
    }
}

impl Gpu {
    /// Orders this stream after the buffer's own, if that is another.
    ///
    /// cudarc's events are not enough: it keeps them only while one handle on the context has extra
    /// streams, and only for a buffer's last reader. Turning them off is `unsafe`, and turns this off.
    fn borrow<'a>(&'a self, owner: Arc<CudaStream>) -> Result<Option<Loan<'a>>> {
        self.check_thread()?;
        if owner.context() != self.stream.context() {
            return Err(Error::ForeignContext);
        }
        if owner == self.stream || !owner.context().is_event_tracking() {
            return Ok(None);
        }
        self.stream.join(&owner)?;
        Ok(Some(Loan { owner, worker: &self.stream }))
    }

    /// # Safety
    /// `buffer` must be writable, in this context, with elements of `size` bytes.
    pub(crate) unsafe fn set_bytes(&self, buffer: &Raw, size: usize, byte: u8) -> Result<()> {
        self.stream.context().bind_to_thread()?;
        let (address, bytes) = (buffer.address as u64, buffer.len * size);
        // SAFETY: the range is the buffer's.
        Ok(unsafe { result::memset_d8_async(address, byte, bytes, self.stream.cu_stream()) }?)
    }

    /// A new buffer with `byte` in every byte, which must make valid elements.
    pub(super) fn filled<T: Element>(&self, len: usize, byte: u8) -> Result<CudaSlice<T>> {
        // SAFETY: the memset below writes every element.
        let mut buffer = unsafe { self.allocate::<T>(len) }?;
        // SAFETY: the buffer is this context's, and the caller picks a valid byte.
        unsafe { self.set_bytes(&buffer.write(self)?, size_of::<T>(), byte) }?;
        Ok(buffer)
    }
}

macro_rules! readable {
    ($($buffer:ty),*) => {$(
        impl<T> Elements for $buffer {
            type Element = T;
        }

        impl<T> Read<Gpu> for $buffer {
            fn read<'a>(&'a self, gpu: &'a Gpu) -> Result<Raw<'a>> {
                let loan = gpu.borrow(DeviceSlice::stream(self).clone())?;
                Ok(Raw::device(self.len(), self.device_ptr(&gpu.stream), loan))
            }
        }
    )*};
}

macro_rules! writable {
    ($($buffer:ty),*) => {$(
        impl<T> Write<Gpu> for $buffer {
            fn write<'a>(&'a mut self, gpu: &'a Gpu) -> Result<Raw<'a>> {
                let loan = gpu.borrow(DeviceSlice::stream(self).clone())?;
                Ok(Raw::device(self.len(), self.device_ptr_mut(&gpu.stream), loan))
            }
        }
    )*};
}

readable!(CudaSlice<T>, CudaView<'_, T>, CudaViewMut<'_, T>);
writable!(CudaSlice<T>, CudaViewMut<'_, T>);
