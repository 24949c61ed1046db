//! One launch, through the driver. cudarc's own call has no attributes, and its bindings lack
//! `cuLaunchKernelEx` if an nvcc before 11.8 is on the path. So this declares that call itself.

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use cudarc::driver::sys::{CUfunction, CUresult, CUstream};
use cudarc::driver::{CudaFunction, CudaStream};
use libloading::Library;

use crate::error::{Error, Result};
use crate::sys::warpmod_launch;

/// `CUlaunchAttribute`: its id, padding, and its value in 64 bytes, which for ours is one `int`.
#[repr(C, align(8))]
struct Attribute(u32, u32, i32, [u8; 60]);

const PROGRAMMATIC_STREAM_SERIALIZATION: u32 = 6;

/// `CUlaunchConfig`: the grid, the block, shared bytes, the stream, and attributes with their number.
#[repr(C)]
struct Config([u32; 3], [u32; 3], u32, CUstream, *mut Attribute, u32);

type Launch = unsafe extern "C" fn(&Config, CUfunction, &*const c_void, *mut c_void) -> CUresult;

// SAFETY: cudarc has loaded this library already, and that is the function's signature.
static LAUNCH: LazyLock<Option<(Launch, Library)>> = LazyLock::new(|| unsafe {
    let driver = Library::new(if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" }).ok()?;
    Some((*driver.get("cuLaunchKernelEx").ok()?, driver))
});

/// # Safety
/// The function and the stream must be of the current context, and the grid and the argument must
/// meet the kernel's contract.
pub(super) unsafe fn enqueue(
    function: &CudaFunction,
    launch: &warpmod_launch<*const c_void>,
    stream: &CudaStream,
) -> Result<()> {
    let too_large = |_| Error::Invalid("the batch needs more than 2^31 - 1 blocks; split it");
    let grid = [i32::try_from(launch.blocks).map_err(too_large)? as u32, 1, 1];
    let (block, shared, early) = ([launch.threads, 1, 1], launch.shared_bytes, launch.starts_early);
    let mut attribute = Attribute(PROGRAMMATIC_STREAM_SERIALIZATION, 0, 1, [0; 60]);
    let config = Config(grid, block, shared, stream.cu_stream(), &mut attribute, early.into());
    let (call, _) = LAUNCH.as_ref().ok_or(Error::NoDriver)?;
    // SAFETY: the caller's promise. The driver copies all of these.
    Ok(unsafe { call(&config, function.cu_function(), &launch.arguments, ptr::null_mut()) }
        .result()?)
}
