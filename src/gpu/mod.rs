//! The GPU back end, over cudarc. It needs the NVIDIA driver and NVRTC at run time.

mod buffer;
mod kernel;
mod launch;
mod library;
mod nvrtc;

use std::sync::Arc;
use std::thread::{self, ThreadId};

use cudarc::driver::sys::{CUdevice_attribute, CUresult};
use cudarc::driver::{CudaContext, CudaModule, CudaSlice, CudaStream, DriverError, result};
use cudarc::nvrtc::Ptx;

pub(crate) use buffer::Loan;
pub(crate) use kernel::Kernel;
use kernel::Kernels;
pub(crate) use launch::{argument, blocks_for};
pub use nvrtc::Compiler;

use crate::batch::{AsDevice, Device, Family, Functor, Holds, Read};
use crate::cpu::reserve;
use crate::error::out_of_memory;
use crate::{Backend, Element, Error, Method, Op, Plain, Result};

/// Runs operations on a CUDA stream.
///
/// Each kernel is compiled on first use, in some tens of milliseconds, and kept while any `Gpu` on
/// its context lives. After that a call neither allocates nor synchronises, unless its
/// documentation says so. Clones are cheap, and threads can share one, unless it is on
/// `per_thread_stream()`.
///
/// A buffer of another stream is fine, but its stream and this one then wait for each other.
///
/// ```no_run
/// use warpmod::{Backend, FastModDiv, Gpu, op};
///
/// let gpu = Gpu::open(0)?;
/// let mut values = gpu.upload(&[6u32, 7, 45])?;
/// gpu.map_in_place(op::Div(FastModDiv::new(7u32)?), &mut values)?;
/// assert_eq!(gpu.download(&values)?, [0, 1, 6]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gpu {
    stream: Arc<CudaStream>,
    method: Method,
    kernels: Arc<Kernels>,
    /// For a per-thread stream, whose handle means another stream on any other thread.
    thread: Option<ThreadId>,
}

impl Gpu {
    /// The default stream of a device's primary context. Unlike cudarc, this gives an error where
    /// there is no driver.
    pub fn open(ordinal: usize) -> Result<Self> {
        library::require_driver()?;
        match CudaContext::device_count() {
            Ok(count) if ordinal < count as usize => {}
            Ok(_) | Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE)) => {
                return Err(Error::NoDevice(ordinal));
            }
            Err(DriverError(CUresult::CUDA_ERROR_STUB_LIBRARY)) => return Err(Error::NoDriver),
            Err(error) => return Err(error.into()),
        }
        Self::new(CudaContext::new(ordinal)?.default_stream())
    }

    /// Your own stream, with the method that suits its device.
    pub fn new(stream: Arc<CudaStream>) -> Result<Self> {
        library::require_nvrtc()?;
        let context = stream.context();
        let ratio = context.attribute(
            CUdevice_attribute::CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO,
        )?;
        let method = if ratio <= 2 { Method::Fp64 } else { Method::Integer };
        let thread = is_per_thread(&stream).then(|| thread::current().id());
        Ok(Self { kernels: Kernels::of(context)?, stream, method, thread })
    }

    /// Overrides the method, for the crate's kernels and for yours.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The method in use.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The stream that work goes to.
    pub fn stream(&self) -> &Arc<CudaStream> {
        &self.stream
    }

    /// Compiles and loads the kernel that applies `op` to elements of `T`, so that a later call
    /// only launches it. Do this before capturing a CUDA graph, and keep a `Gpu` on the context
    /// alive for as long as the graph.
    ///
    /// ```no_run
    /// # use warpmod::{FastModDiv, Gpu, op};
    /// # let (gpu, d) = (Gpu::open(0)?, FastModDiv::new(7u32)?);
    /// gpu.load::<u32, _, _>(&op::Div(d))?;
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn load<T, const I: usize, const R: usize>(
        &self,
        op: &impl Op<Self, T, I, R>,
    ) -> Result<()> {
        fn kernel<T, O: Op<Gpu, T, I, R>, const I: usize, const R: usize>(_: &O) -> Kernel {
            let functor = Functor { op: O::CODE, ..<O::By as Holds>::Value::FUNCTOR };
            Kernel::map(functor, O::By::PER_ROW)
        }
        self.kernels.get(kernel(op), self.method).map(drop)
    }

    /// A compiler for this device and method, to which you can add options.
    pub fn compiler(&self) -> Compiler {
        self.kernels.compiler(self.method)
    }

    /// Compiles and loads your own CUDA C++, which can `#include <warpmod/warpmod.hpp>`.
    ///
    /// Declare its kernels `extern "C"`. If it does not compile, the error holds NVRTC's log.
    pub fn compile(&self, source: &str) -> Result<Arc<CudaModule>> {
        let cubin = self.compiler().cubin(source)?;
        Ok(self.stream.context().load_module(Ptx::from_binary(cubin))?)
    }

    fn check_thread(&self) -> Result<()> {
        match self.thread {
            Some(own) if own != thread::current().id() => Err(Error::Invalid(
                "a Gpu on a per-thread stream works only on the thread that made it",
            )),
            _ => Ok(()),
        }
    }

    /// Enough blocks to fill the device once.
    pub(crate) fn resident_blocks(&self) -> usize {
        self.kernels.resident_blocks
    }

    /// A buffer whose contents are unspecified.
    ///
    /// # Safety
    /// Every element must be written before it is read.
    pub(crate) unsafe fn allocate<T: Plain>(&self, len: usize) -> Result<CudaSlice<T>> {
        self.check_thread()?;
        // cudarc does not check the size in bytes for overflow.
        len.checked_mul(size_of::<T>()).ok_or_else(|| out_of_memory::<T>(len))?;
        // SAFETY: the caller's promise.
        unsafe { self.stream.alloc(len) }.map_err(|error| match error.0 {
            CUresult::CUDA_ERROR_OUT_OF_MEMORY => out_of_memory::<T>(len),
            _ => error.into(),
        })
    }
}

pub(crate) fn is_per_thread(stream: &CudaStream) -> bool {
    stream.cu_stream() == stream.context().per_thread_stream().cu_stream()
}

impl AsDevice for Gpu {
    fn device(&self) -> Device<'_> {
        Device::Gpu(self)
    }
}

impl Backend for Gpu {
    type Owned<T: Plain> = CudaSlice<T>;

    fn upload<T: Plain>(&self, values: &[T]) -> Result<CudaSlice<T>> {
        // SAFETY: the copy writes every element.
        let mut buffer = unsafe { self.allocate(values.len()) }?;
        self.stream.memcpy_htod(values, &mut buffer)?;
        Ok(buffer)
    }

    fn zeros<T: Element>(&self, len: usize) -> Result<CudaSlice<T>> {
        self.filled(len, 0)
    }

    fn download<T: Plain>(&self, buffer: &CudaSlice<T>) -> Result<Vec<T>> {
        let (source, mut values) = (buffer.read(self)?, reserve(buffer.len())?);
        self.stream.context().bind_to_thread()?;
        let (spare, stream) =
            (&mut values.spare_capacity_mut()[..source.len], self.stream.cu_stream());
        // SAFETY: both sides have this many elements, and outlive the wait below.
        unsafe { result::memcpy_dtoh_async(spare, source.address as u64, stream) }?;
        self.stream.synchronize()?;
        // SAFETY: the copy has written them all.
        unsafe { values.set_len(source.len) };
        Ok(values)
    }
}
