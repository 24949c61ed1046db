use std::ptr;
use std::sync::Arc;

use cudarc::driver::sys::{CUresult, CUstreamCaptureStatus};
use cudarc::driver::{
    CudaContext, CudaModule, CudaSlice, CudaStream, DevicePtrMut, DriverError, result,
};
use cudarc::nvrtc::Ptx;

use super::allocator::Allocator;
use super::capture::{Capture, CaptureStream, ENDED, OTHER_THREAD};
use super::compiler::Compiler;
use super::context::Context;
use super::launch::enqueue;
use super::nvrtc::has_driver;
use crate::batch::{
    Backend, Buffer, Check, Command, Device, Job, Kernel, Method, Op, Rejection, Source,
};
use crate::cpu::reserve;
use crate::element::{Element, Plain};
use crate::error::{Error, Result, out_of_memory};

/// Runs operations on a CUDA stream, on sm_75 or later.
///
/// Each kernel is compiled when it is first needed, in some tenths of a second, and kept in the user's
/// cache folder for later processes. After that a call neither allocates device memory nor
/// synchronises, unless its documentation says so. Clones are cheap, and threads can share one.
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
    /// What `stream()` gives instead, to the work of a capture.
    pub(super) capturing: Option<Arc<CaptureStream>>,
    method: Method,
    allocator: Arc<Allocator>,
    context: Arc<Context>,
}

/// Refuses a capture's stream, and the per-thread one. A buffer of that which went to another thread
/// would be read and freed there, while this thread's work still uses it.
pub(super) fn check_stream(stream: &CudaStream) -> Result<()> {
    const CU_STREAM_PER_THREAD: usize = 2;
    if stream.cu_stream() as usize == CU_STREAM_PER_THREAD {
        Err(Error::PerThreadStream)
    } else if Capture::any(|capture| *capture.stream == *stream) {
        Err(Error::Graph("a capture's stream is only for launching your own kernels"))
    } else {
        Ok(())
    }
}

/// The default stream cannot be captured.
fn is_captured(stream: &CudaStream) -> Result<bool> {
    let idle = CUstreamCaptureStatus::CU_STREAM_CAPTURE_STATUS_NONE;
    Ok(!stream.cu_stream().is_null() && stream.capture_status()? != idle)
}

impl Gpu {
    /// The default stream of a device's primary context. Unlike cudarc, this gives an error where
    /// there is no driver.
    pub fn open(ordinal: usize) -> Result<Self> {
        if !has_driver() {
            return Err(Error::NoDriver);
        }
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

    /// Your own stream, with the method that suits its device. `per_thread_stream()` is refused.
    pub fn new(stream: Arc<CudaStream>) -> Result<Self> {
        check_stream(&stream)?;
        let context = Context::of(stream.context())?;
        let allocator = Arc::new(Allocator::new(&stream)?);
        Ok(Self { stream, capturing: None, method: context.best_method, allocator, context })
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
        match &self.capturing {
            Some(stream) if Capture::any(|capture| capture.stream == stream.own) => &stream.public,
            _ => &self.stream,
        }
    }

    pub(super) fn own_stream(&self) -> &Arc<CudaStream> {
        &self.stream
    }

    /// Compiles and loads the kernels that apply `op` to elements of `T`, so that a later call
    /// only launches one.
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
        fn kernels<T, O: Op<Gpu, T, I, R>, const I: usize, const R: usize>(_: &O) -> Vec<Kernel> {
            let for_scalar = O::RECIPE.for_scalar.map(|both| both[usize::from(O::By::PER_ROW)]);
            let all = [O::RECIPE.kernel].into_iter().chain(for_scalar);
            all.map(|kernel| kernel.per_row(O::By::PER_ROW)).collect()
        }
        kernels(op).into_iter().try_for_each(|one| self.context.kernel(one, self.method).map(drop))
    }

    /// A compiler for this device and method, to which you can add options.
    pub fn compiler(&self) -> Compiler {
        self.context.compiler(self.method)
    }

    /// Compiles and loads your own CUDA C++, which can `#include <warpmod/warpmod.hpp>`.
    ///
    /// Declare its kernels `extern "C"`. If it does not compile, the error holds NVRTC's log.
    pub fn compile(&self, source: &str) -> Result<Arc<CudaModule>> {
        self.compile_with(source, &[])
    }

    /// The same, with options for NVRTC. It searches no folder by itself, so a header such as
    /// `<cuda_fp16.h>` needs one:
    ///
    /// ```no_run
    /// let source = r#"
    ///     #include <cuda_fp16.h>
    ///     extern "C" __global__ void halve(__half* x) { x[threadIdx.x] *= __half(0.5f); }"#;
    /// let module = warpmod::Gpu::open(0)?.compile_with(source, &["-I/usr/local/cuda/include"])?;
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn compile_with(&self, source: &str, options: &[&str]) -> Result<Arc<CudaModule>> {
        let compiler = options.iter().fold(self.compiler(), |compiler, &own| compiler.option(own));
        Ok(self.stream.context().load_module(Ptx::from_binary(compiler.cubin(source)?))?)
    }

    /// The stream of this thread's capture, if it has one. Refuses the `Gpu` of another thread's.
    fn capture_stream(&self) -> Result<Option<Arc<CudaStream>>> {
        if let Some(stream) = &self.capturing
            && Capture::any(|capture| capture.stream == stream.own && !capture.is_ours())
        {
            return Err(OTHER_THREAD);
        }
        match Capture::with(self.stream.context(), |capture| capture.stream.clone()) {
            Some(stream) if !is_captured(&stream)? => Err(ENDED),
            found => Ok(found),
        }
    }

    /// A replay would use host memory that is gone by then, or a buffer that has been freed.
    pub(super) fn check_not_capturing(&self) -> Result<()> {
        if self.capture_stream()?.is_some() || is_captured(&self.stream)? {
            return Err(Error::Graph(
                "a graph cannot allocate, upload, download or launch a graph",
            ));
        }
        Ok(())
    }

    /// # Safety
    /// As `Device`'s functions, for a stream of this context.
    unsafe fn perform(&self, command: Command, stream: &CudaStream) -> Result<()> {
        stream.context().bind_to_thread()?;
        match command {
            Command::Launch { kernel, launch } => {
                let function = self.context.kernel(kernel, self.method)?;
                // SAFETY: the context is current, and the caller vouches for the rest.
                unsafe { enqueue(&function, &launch, stream) }
            }
            Command::Fill { address, bytes, byte } => {
                Capture::with(stream.context(), |capture| capture.fills += 1);
                // SAFETY: the caller vouches for the range.
                Ok(unsafe {
                    result::memset_d8_async(address as u64, byte, bytes, stream.cu_stream())
                }?)
            }
        }
    }

    /// The first rejected element that a slot tells of, once the stream is done.
    pub(super) fn verdict(&self, slot: &CudaSlice<u64>, rejection: Rejection) -> Result<()> {
        Check::known(self.download(slot)?[0], Some(rejection)).wait()
    }
}

impl Backend for Gpu {
    type Owned<T: Plain> = CudaSlice<T>;

    fn upload<T: Plain>(&self, values: &[T]) -> Result<CudaSlice<T>> {
        self.check_not_capturing()?;
        // SAFETY: the copy writes every element.
        let mut buffer = unsafe { self.allocator.allocate(values.len()) }?;
        if !values.is_empty() {
            // From pinned memory the copy goes on after the call, so `values` must outlive the wait.
            self.stream.memcpy_htod(values, &mut buffer)?;
            self.stream.synchronize()?;
        }
        Ok(buffer)
    }

    fn zeros<T: Element>(&self, len: usize) -> Result<CudaSlice<T>> {
        self.check_not_capturing()?;
        // SAFETY: the fill writes every element.
        let mut buffer = unsafe { self.allocator.allocate::<T>(len) }?;
        if len != 0 {
            let (address, _guard) = buffer.device_ptr_mut(&self.stream);
            let fill =
                Command::Fill { address: address as _, bytes: len * size_of::<T>(), byte: 0 };
            // SAFETY: the range is the buffer's, and zero bits are an element.
            unsafe { self.perform(fill, &self.stream) }?;
        }
        Ok(buffer)
    }

    fn download<T: Plain>(&self, buffer: &CudaSlice<T>) -> Result<Vec<T>> {
        self.check_not_capturing()?;
        let (source, mut values) = (buffer.raw(self)?, reserve(buffer.len())?);
        self.stream.context().bind_to_thread()?;
        let (spare, stream) =
            (&mut values.spare_capacity_mut()[..source.len], self.stream.cu_stream());
        if source.len != 0 {
            // SAFETY: both sides have this many elements, and outlive the wait below.
            unsafe { result::memcpy_dtoh_async(spare, source.address as u64, stream) }?;
        }
        self.stream.synchronize()?;
        // SAFETY: the copy has written them all.
        unsafe { values.set_len(source.len) };
        Ok(values)
    }

    fn both_or_neither(&self, [first, second]: [usize; 2]) -> Result<[CudaSlice<u64>; 2]> {
        match self.zeros(first).and_then(|one| Ok([one, self.zeros(second)?])) {
            Err(Error::OutOfMemory { .. }) => {
                self.allocator.give_back().and(Err(out_of_memory::<u64>(first + second)))
            }
            other => other,
        }
    }

    fn device_method(&self) -> Option<Method> {
        Some(self.method)
    }

    unsafe fn run(&self, job: &dyn Job) -> Result<Check> {
        if job.is_empty() {
            return Ok(Check::passed());
        }
        let context = self.stream.context();
        let is_captured_by_hand = is_captured(&self.stream)?;
        if context.is_event_tracking() && is_captured_by_hand {
            return Err(Error::Graph("use `Gpu::capture`, whose graph keeps its buffers alive"));
        }
        let captured = self.capture_stream()?;
        let stream = captured.as_ref().unwrap_or(&self.stream);
        // SAFETY: `Device` passes on the promises of its callers.
        let enqueue = &|command| unsafe { self.perform(command, stream) };
        let resident_blocks = self.context.resident_blocks;
        let is_graph = is_captured_by_hand || captured.is_some();
        let can_start_early = self.context.can_start_early() && !is_graph;
        let mut device = Device {
            resident_blocks,
            is_graph,
            can_start_early,
            first_rejected: ptr::null_mut(),
            flag: ptr::null_mut(),
            scratch: ptr::null_mut(),
            enqueue,
        };

        let scratch_bytes = job.scratch_bytes(resident_blocks);
        if scratch_bytes != 0 {
            let mut with = |scratch: &mut CudaSlice<u8>| {
                let (address, _guard) = scratch.device_ptr_mut(&self.stream);
                device.scratch = address as _;
                // SAFETY: the caller's promise. No job has both scratch memory and rejections.
                unsafe { job.on_device(&device) }.map(|()| Check::passed())
            };
            if !is_graph {
                return with(self.allocator.scratch(scratch_bytes)?.as_mut().expect("it was made"));
            }
            // SAFETY: the job writes before it reads. A graph may run later, so it gets its own.
            let mut own = unsafe { self.allocator.allocate(scratch_bytes) }?;
            let outcome = with(&mut own);
            if captured.is_some() {
                Capture::with(context, |capture| capture.scratch.push(own));
            }
            return outcome;
        }

        let Some(rejection) = job.rejection() else {
            // SAFETY: the caller's promise.
            return unsafe { job.on_device(&device) }.map(|()| Check::passed());
        };
        // SAFETY: the slot is two words of this context, which are filled before the job reads them.
        let slot = unsafe {
            let mut slot = self.allocator.allocate::<u64>(2)?;
            let (address, guard) = slot.device_ptr_mut(&self.stream);
            device.first_rejected = address as *mut u64;
            device.flag = device.first_rejected.wrapping_add(1);
            device.fill(address as _, size_of::<[u64; 2]>(), Check::NONE as u8)?;
            job.on_device(&device)?;
            drop(guard);
            slot
        };
        if captured.is_some() {
            // Each launch of the graph gives the verdict.
            Capture::with(context, |capture| capture.verdicts.push((slot, rejection)));
            return Ok(Check::passed());
        }
        let gpu = self.clone();
        Ok(Check::pending(move || gpu.verdict(&slot, rejection)))
    }
}
