//! cudarc's buffers, as ours. Its own `DevicePtr` is a safe, open trait, so it cannot be trusted
//! for outside types.

use std::any::TypeId;
use std::sync::Arc;

use cudarc::driver::{
    CudaSlice, CudaStream, CudaView, CudaViewMut, DevicePtr, DevicePtrMut, DeviceSlice, SyncOnDrop,
};

use super::capture::{Capture, Region};
use super::handle::{Gpu, check_stream};
use crate::batch::{Buffer, BufferMut, Holds, Loan, Raw};
use crate::error::{Error, Result};

pub(super) fn region_of<T: 'static>(raw: &Raw, is_exclusive: bool) -> Region {
    let start = raw.address as usize;
    let addresses = start..start + raw.len * size_of::<T>();
    Region { addresses, element: TypeId::of::<T>(), is_exclusive }
}

/// Borrows a buffer of the stream `owner` for work on the GPU's own.
fn borrow<'a, T: 'static>(
    gpu: &'a Gpu,
    (owner, len): (Arc<CudaStream>, usize),
    is_exclusive: bool,
    address: impl FnOnce(&'a CudaStream) -> (u64, SyncOnDrop<'a>),
) -> Result<Raw<'a>> {
    let worker = gpu.own_stream();
    if owner.context() != worker.context() {
        return Err(Error::ForeignContext);
    }
    check_stream(&owner)?;
    // Turning cudarc's event tracking off is `unsafe`, and leaves all ordering to the caller.
    let needs_loan = owner != *worker && owner.context().is_event_tracking();
    let loan = needs_loan.then(|| Loan::new(&owner, worker)).transpose()?;
    let raw = Raw::device(len, address(worker), loan);
    Capture::check(worker.context(), &region_of::<T>(&raw, is_exclusive)).map(|()| raw)
}

fn stream_and_len<T>(buffer: &impl DeviceSlice<T>) -> (Arc<CudaStream>, usize) {
    (buffer.stream().clone(), buffer.len())
}

macro_rules! readable {
    ($($buffer:ty),*) => {$(
        impl<T> Holds for $buffer {
            type Element = T;
        }

        impl<T: 'static> Buffer<Gpu> for $buffer {
            fn len(&self) -> usize {
                DeviceSlice::len(self)
            }

            fn raw<'a>(&'a self, gpu: &'a Gpu) -> Result<Raw<'a>> {
                borrow::<T>(gpu, stream_and_len(self), false, |stream| self.device_ptr(stream))
            }
        }
    )*};
}

macro_rules! writable {
    ($($buffer:ty),*) => {$(
        impl<T: 'static> BufferMut<Gpu> for $buffer {
            fn raw_mut<'a>(&'a mut self, gpu: &'a Gpu) -> Result<Raw<'a>> {
                borrow::<T>(gpu, stream_and_len(self), true, |stream| self.device_ptr_mut(stream))
            }
        }
    )*};
}

readable!(CudaSlice<T>, CudaView<'_, T>, CudaViewMut<'_, T>);
writable!(CudaSlice<T>, CudaViewMut<'_, T>);
