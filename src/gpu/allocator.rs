//! Device memory that is safe to drop on any thread.
//!
//! cudarc frees a buffer on the default stream in whichever context is current, and a fresh thread has
//! none. It does make the right one current if the buffer's handle on the context has a second stream.
//! So such buffers belong to a handle that has one. Each context has one such handle for all `Gpu`s.

use std::ptr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cudarc::driver::sys::{CUresult, cuDeviceGetMemPool, cuMemPoolTrimTo};
use cudarc::driver::{CudaContext, CudaSlice, CudaStream};

use crate::element::Plain;
use crate::error::{Result, out_of_memory};

/// A second handle on a context, with settings of its own. Only a primary context can have one.
pub(super) fn twin_of(context: &CudaContext) -> Result<Option<Arc<CudaContext>>> {
    Ok(context.is_primary().then(|| CudaContext::new(context.ordinal())).transpose()?)
}

/// The idle second stream of each context's twin. Buffers that outlive their `Gpu` still need it.
static SECOND_STREAMS: Mutex<Vec<Arc<CudaStream>>> = Mutex::new(Vec::new());

/// When dropped, lets go of this device's twin if nothing else uses it, so that its context can end.
/// Dropping another device's would make that one current.
#[derive(Debug)]
struct Sweep(usize);

impl Drop for Sweep {
    fn drop(&mut self) {
        let mut all = SECOND_STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|second| {
            second.context().ordinal() != self.0 || Arc::strong_count(second.context()) > 1
        });
    }
}

#[derive(Debug)]
pub(super) struct Allocator {
    stream: Arc<CudaStream>,
    /// The pool gives its memory back at each synchronisation, and mapping it again is slow.
    scratch: Mutex<Option<CudaSlice<u8>>>,
    /// The second stream of a context that can have no twin.
    _second: Option<Arc<CudaStream>>,
    _sweep: Sweep,
}

impl Allocator {
    /// Takes and frees memory in the order of `stream`.
    pub(super) fn new(stream: &Arc<CudaStream>) -> Result<Self> {
        let device = stream.context().ordinal();
        let on = |stream, _second| {
            Ok(Self { stream, scratch: Mutex::default(), _second, _sweep: Sweep(device) })
        };
        if !stream.cu_stream().is_null() || !stream.context().is_event_tracking() {
            return on(stream.clone(), None);
        }
        // On the caller's own handle, a second stream would make cudarc record events for each call.
        let mut all = SECOND_STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
        let mut twins = all.iter().map(|second| second.context());
        if let Some(twin) = twins.find(|&twin| twin == stream.context() && twin.is_event_tracking())
        {
            on(twin.default_stream(), None)
        } else if let Some(twin) = twin_of(stream.context())? {
            all.push(twin.default_stream().fork()?);
            on(twin.default_stream(), None)
        } else {
            on(stream.clone(), Some(stream.fork()?))
        }
    }

    /// A buffer whose contents are unspecified.
    ///
    /// # Safety
    /// Every element must be written before it is read.
    pub(super) unsafe fn allocate<T: Plain>(&self, len: usize) -> Result<CudaSlice<T>> {
        // cudarc does not check the size in bytes for overflow.
        len.checked_mul(size_of::<T>()).ok_or_else(|| out_of_memory::<T>(len))?;
        // SAFETY: the caller's promise. Without memory pools the driver refuses a size of 0.
        match unsafe { self.stream.alloc::<T>(len.max(1)) } {
            // SAFETY: the address is an allocation on this stream, which nothing else owns.
            Ok(one) if len == 0 => Ok(unsafe { self.stream.upgrade_device_ptr(one.leak(), 0) }),
            Ok(buffer) => Ok(buffer),
            Err(error) if error.0 == CUresult::CUDA_ERROR_OUT_OF_MEMORY => {
                self.give_back().and(Err(out_of_memory::<T>(len)))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Memory for the work that the stream gets while the lock is held. It is kept for later calls.
    pub(super) fn scratch(&self, bytes: usize) -> Result<MutexGuard<'_, Option<CudaSlice<u8>>>> {
        let mut kept = self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|memory| memory.len() < bytes);
        if kept.is_none() {
            // SAFETY: only jobs see it, and they write before they read.
            *kept = Some(unsafe { self.allocate(bytes) }?);
        }
        Ok(kept)
    }

    /// After a refusal, returns what was freed to the device. The pool would keep it.
    pub(super) fn give_back(&self) -> Result<()> {
        let (context, mut pool) = (self.stream.context(), ptr::null_mut());
        if context.has_async_alloc() {
            self.stream.synchronize()?;
            // SAFETY: the device has pools, and trimming one frees only what is not in use.
            unsafe {
                cuDeviceGetMemPool(&mut pool, context.cu_device()).result()?;
                cuMemPoolTrimTo(pool, 0).result()?;
            }
        }
        Ok(())
    }
}
