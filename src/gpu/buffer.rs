//! cudarc's buffers, as ours. Its own `DevicePtr` is a safe, open trait, so it cannot be trusted
//! for outside types.

use cudarc::driver::{
    CudaSlice, CudaView, CudaViewMut, DevicePtr, DevicePtrMut, DeviceSlice, result,
};

use super::Gpu;
use crate::batch::{Elements, Raw, Read, Write};
use crate::{Element, Error, Result};

impl Gpu {
    fn check_context<T>(&self, buffer: &impl DeviceSlice<T>) -> Result<()> {
        let same = buffer.stream().context() == self.stream.context();
        if same { Ok(()) } else { Err(Error::ForeignContext) }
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
                gpu.check_context(self)?;
                Ok(Raw::device(self.len(), self.device_ptr(&gpu.stream)))
            }
        }
    )*};
}

macro_rules! writable {
    ($($buffer:ty),*) => {$(
        impl<T> Write<Gpu> for $buffer {
            fn write<'a>(&'a mut self, gpu: &'a Gpu) -> Result<Raw<'a>> {
                gpu.check_context(self)?;
                Ok(Raw::device(self.len(), self.device_ptr_mut(&gpu.stream)))
            }
        }
    )*};
}

readable!(CudaSlice<T>, CudaView<'_, T>, CudaViewMut<'_, T>);
writable!(CudaSlice<T>, CudaViewMut<'_, T>);
