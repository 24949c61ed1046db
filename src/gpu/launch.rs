//! One launch, through the driver. cudarc's own call has no attributes.

use std::ffi::c_void;
use std::{mem, ptr};

use cudarc::driver::sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
use cudarc::driver::sys::{CUlaunchAttribute, CUlaunchConfig, cuLaunchKernelEx};
use cudarc::driver::{CudaFunction, CudaStream};

use crate::error::{Error, Result};
use crate::sys::warpmod_launch;

/// # Safety
/// The function and the stream must be of the current context, and the grid and the argument must
/// meet the kernel's contract.
pub(super) unsafe fn enqueue(
    function: &CudaFunction,
    launch: &warpmod_launch<*const c_void>,
    stream: &CudaStream,
) -> Result<()> {
    let too_large = |_| Error::Invalid("the batch needs more than 2^31 - 1 blocks; split it");
    // SAFETY: zero bits are the attribute that the driver ignores.
    let mut early: CUlaunchAttribute = unsafe { mem::zeroed() };
    early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early.value.programmaticStreamSerializationAllowed = 1;
    let config = CUlaunchConfig {
        gridDimX: i32::try_from(launch.blocks).map_err(too_large)? as u32,
        gridDimY: 1,
        gridDimZ: 1,
        blockDimX: launch.threads,
        blockDimY: 1,
        blockDimZ: 1,
        sharedMemBytes: launch.shared_bytes,
        hStream: stream.cu_stream(),
        attrs: &mut early,
        numAttrs: launch.starts_early.into(),
    };
    let mut argument = launch.arguments.cast_mut();
    // SAFETY: the caller's promise. The driver copies all of these.
    Ok(unsafe { cuLaunchKernelEx(&config, function.cu_function(), &mut argument, ptr::null_mut()) }
        .result()?)
}
