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

/// A buffer that a graph has borrowed.
pub struct Lent<'a> {
    pub(super) region: Region,
    _raw: Raw<'a>,
}

impl<'a> Lent<'a> {
    pub(crate) fn new<T: 'static>(raw: Raw<'a>) -> Self {
        Self { region: region_of::<T>(&raw), _raw: raw }
    }
}

fn region_of<T: 'static>(raw: &Raw) -> Region {
    let start = raw.address as usize;
    Region { addresses: start..start + raw.len * size_of::<T>(), element: TypeId::of::<T>() }
}

/// Borrows a buffer of the stream `owner` for work on the GPU's own.
fn borrow<'a, T: 'static>(
    gpu: &'a Gpu,
    (owner, len): (Arc<CudaStream>, usize),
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
    let kept = Capture::with(worker.context(), |capture| capture.check_kept(&region_of::<T>(&raw)));
    kept.transpose().map(|_| raw)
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
                borrow::<T>(gpu, stream_and_len(self), |stream| self.device_ptr(stream))
            }
        }
    )*};
}

macro_rules! writable {
    ($($buffer:ty),*) => {$(
        impl<T: 'static> BufferMut<Gpu> for $buffer {
            fn raw_mut<'a>(&'a mut self, gpu: &'a Gpu) -> Result<Raw<'a>> {
                borrow::<T>(gpu, stream_and_len(self), |stream| self.device_ptr_mut(stream))
            }
        }
    )*};
}

readable!(CudaSlice<T>, CudaView<'_, T>, CudaViewMut<'_, T>);
writable!(CudaSlice<T>, CudaViewMut<'_, T>);
