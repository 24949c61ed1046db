use std::ffi::CStr;

use crate::sys;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A divisor was 0.
    #[error("the divisor is 0")]
    ZeroDivisor,
    /// The divisor at this position was 0.
    #[error("the divisor at index {0} is 0")]
    ZeroDivisorAt(usize),
    /// A set-up value or an argument was refused, for the reason given.
    #[error("{0}")]
    Invalid(&'static str),
    /// Buffers that go together differ in length.
    #[error("a buffer has {found} elements where {expected} are needed")]
    Length {
        /// The length that the other arguments call for.
        expected: usize,
        /// The length of the buffer.
        found: usize,
    },
    /// The element at this position is an index outside its layout or table.
    #[error("the index at position {0} is out of range")]
    IndexOutOfRangeAt(usize),
    /// The offsets of the long number at this position decrease, or overrun the limbs.
    #[error("the offsets of number {0} decrease or overrun the limbs")]
    BadOffsetAt(usize),
    /// A power table would have more than 2^31 pairs.
    #[error(
        "a power table of {pairs} pairs would need over {bytes} bytes; the limit is 2^31 pairs"
    )]
    TooManyPairs {
        /// How many were asked for.
        pairs: u128,
        /// What they would take, without the directory.
        bytes: u128,
    },
    /// Host or device memory ran out.
    #[error("not enough memory for {bytes} bytes")]
    OutOfMemory {
        /// What the call needs.
        bytes: u128,
    },
    /// A device buffer belongs to another CUDA context than the stream.
    #[error("a buffer belongs to another CUDA context than the stream")]
    ForeignContext,
    /// The CUDA driver's library is missing.
    #[error("the CUDA driver (libcuda) was not found; install the NVIDIA driver")]
    NoDriver,
    /// The driver has no device with this ordinal.
    #[error("there is no CUDA device {0}; check nvidia-smi and CUDA_VISIBLE_DEVICES")]
    NoDevice(usize),
    /// The run-time compiler's library is missing.
    #[error(
        "NVRTC (libnvrtc) was not found; install the CUDA toolkit or its cuda-nvrtc package, and \
         put the folder with libnvrtc and libnvrtc-builtins on the library search path"
    )]
    NoNvrtc,
    /// NVRTC refused a program. This holds its log.
    #[error("NVRTC could not compile the program:\n{0}")]
    Compile(String),
    /// The driver reported an error.
    #[cfg(feature = "gpu")]
    #[error("CUDA driver error: {0}")]
    Driver(#[from] cudarc::driver::DriverError),
}

/// The C ABI's status, as a result.
#[inline]
pub(crate) fn check(status: sys::warpmod_status) -> Result<()> {
    if status == sys::WARPMOD_OK { Ok(()) } else { Err(describe(status)) }
}

#[cold]
fn describe(status: sys::warpmod_status) -> Error {
    if status == sys::WARPMOD_ZERO_DIVISOR {
        return Error::ZeroDivisor;
    }
    // SAFETY: every status, known or not, has a static, NUL-terminated message.
    let line = unsafe { CStr::from_ptr(sys::warpmod_status_message(status)) };
    Error::Invalid(line.to_str().unwrap_or_default().trim_start_matches("warpmod: ").trim_end())
}

/// An error unless `found` is `expected`.
pub(crate) fn check_length(expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::Length { expected, found }) }
}

pub(crate) fn out_of_memory<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: len as u128 * size_of::<T>() as u128 }
}
