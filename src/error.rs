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
    /// The quotient at this position does not fit its type.
    #[error("the quotient at index {0} does not fit its type")]
    QuotientOverflowAt(usize),
    /// A modulus was 0.
    #[error("the modulus is 0")]
    ZeroModulus,
    /// A Montgomery modulus was even.
    #[error("a Montgomery modulus must be odd, and {0} is not")]
    EvenModulus(u64),
    /// A modulus was past the range of its ring.
    #[error("{reason}, and {modulus} is past that")]
    ModulusTooLarge {
        /// The modulus.
        modulus: u64,
        /// The ring's limit, in words.
        reason: &'static str,
    },
    /// A fold's `k` was out of range.
    #[error("{}", message(sys::WARPMOD_BAD_FOLD_BITS))]
    BadFoldBits,
    /// A fold's `c` was out of range.
    #[error("{}", message(sys::WARPMOD_BAD_FOLD_CONSTANT))]
    BadFoldConstant,
    /// A value for an [`Index52`](crate::Index52) was 2^52 or more.
    #[error("an Index52 must be below 2^52, and {0} is not")]
    IndexTooLarge(u64),
    /// A value for an [`Index23`](crate::Index23) was 2^23 or more.
    #[error("an Index23 must be below 2^23, and {0} is not")]
    Index23TooLarge(u32),
    /// A shape has more dimensions than its layout can hold.
    #[error("the shape has rank {found}, but the layout holds at most {most} dimensions")]
    BadRank {
        /// The layout's `RANK`.
        most: usize,
        /// The number of extents.
        found: usize,
    },
    /// An operand does not have one stride per extent.
    #[error("{}", message(sys::WARPMOD_BAD_STRIDE_COUNT))]
    BadStrideCount,
    /// A shape has 2^52 elements or more.
    #[error("{}", message(sys::WARPMOD_TOO_MANY_ELEMENTS))]
    TooManyElements,
    /// A shape needs a wider type of index.
    #[error("{}", message(sys::WARPMOD_INDEX_OVERFLOW))]
    IndexOverflow,
    /// A shape needs a wider or a signed type of offset.
    #[error("{}", message(sys::WARPMOD_OFFSET_OVERFLOW))]
    OffsetOverflow,
    /// A layout has no operand with this number.
    #[error("the layout has no such operand: {0}")]
    NoSuchOperand(usize),
    /// A value does not fit an entry of its packed table.
    #[error("{}", message(sys::WARPMOD_VALUE_TOO_WIDE))]
    ValueTooWide,
    /// One of a generator's saved words is not below its modulus.
    #[error("{}", message(sys::WARPMOD_STATE_WORD_TOO_LARGE))]
    StateWordTooLarge,
    /// Three of a generator's saved words, those of one component, are 0.
    #[error("{}", message(sys::WARPMOD_STATE_ALL_ZERO))]
    StateAllZero,
    /// The saved words of a `NormalDraws` are not ones that it could have given.
    #[error("{}", message(sys::WARPMOD_BAD_SPARE))]
    BadSpare,
    /// A modulus that must be prime is not.
    #[error("{0} is not prime")]
    NotPrime(u64),
    /// A prime has no root of unity of this order.
    #[error(
        "there is no root of unity of order {order} modulo {prime}: the order must divide p - 1"
    )]
    NoRootOfUnity {
        /// The prime.
        prime: u64,
        /// The order that was asked for, or that a transform needs.
        order: u64,
    },
    /// A transform's size is not a power of two from 2 to 2^27.
    #[error("a transform's size must be a power of two from 2 to 2^27, and {0} is not")]
    BadPoints(u64),
    /// A caller's own root does not have the order that the transform needs.
    #[error("{root} is not a root of unity of order {order} modulo {prime}")]
    BadRoot {
        /// The root.
        root: u64,
        /// The order that it needs.
        order: u64,
        /// Its prime.
        prime: u64,
    },
    /// Primes were asked for that do not fit their type.
    #[error("primes of {bits} bits do not fit a word of {most}")]
    TooManyBits {
        /// The size that was asked for.
        bits: u32,
        /// The width of the type.
        most: u32,
    },
    /// More primes were asked for than exist.
    #[error("there are not {count} primes below 2^{bits} that are 1 modulo 2 * {points}")]
    TooFewPrimes {
        /// How many were asked for.
        count: usize,
        /// Their size.
        bits: u32,
        /// The size of their transform.
        points: u64,
    },
    /// A basis had this many moduli.
    #[error("{}, not {}", message(sys::WARPMOD_BAD_BASIS_SIZE), .0)]
    BadBasisSize(usize),
    /// Two moduli of one basis are not coprime.
    #[error("the moduli {} and {} share the factor {factor}", moduli[0], moduli[1])]
    SharedFactor {
        /// The first such pair.
        moduli: [u64; 2],
        /// Their greatest common divisor.
        factor: u64,
    },
    /// A buffer of residues or of long numbers does not split into whole polynomials.
    #[error("a length of {len} is not a multiple of {points} points of {width} words each")]
    UnevenPoints {
        /// The length of the buffer.
        len: usize,
        /// The points in a polynomial.
        points: usize,
        /// The residues, or the limbs, of one point.
        width: usize,
    },
    /// A range of primes is empty, or is not all in its plan.
    #[error("the plan has {primes} primes, so it cannot give those from {} to {}", range.start, range.end)]
    BadPrimeRange {
        /// The positions that were asked for.
        range: std::ops::Range<usize>,
        /// How many the plan has.
        primes: usize,
    },
    /// A mistake in the calling code, for the reason given.
    #[error("{0}")]
    Invalid(&'static str),
    /// A buffer does not split into rows, or into long numbers, of equal length.
    #[error("a length of {len} is not a multiple of the number of rows, {rows}")]
    UnevenRows {
        /// The length of the buffer.
        len: usize,
        /// The number of rows, or of long numbers.
        rows: usize,
    },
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
        /// What they would take, without the buckets and the filter.
        bytes: u128,
    },
    /// A product of matrices was refused, for the reason given.
    #[error("{reason}: the product is {shape} modulo {modulus}")]
    BadMatrices {
        /// What is wrong.
        reason: &'static str,
        /// The product's lengths.
        shape: Box<crate::MatmulShape>,
        /// Its modulus.
        modulus: u64,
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
    /// A stream, or a buffer's, was `per_thread_stream()`.
    #[error(
        "a per-thread stream is another stream on each thread, so its buffers are not safe to send; \
         use `new_stream()`"
    )]
    PerThreadStream,
    /// A CUDA graph cannot hold this call, or cannot run, for the reason given.
    #[error("{0}")]
    Graph(&'static str),
    /// The device is older than sm_75.
    #[error("the {card} is sm_{architecture}, and the oldest supported card is sm_75 (Turing)")]
    CardTooOld {
        /// The device's name.
        card: String,
        /// Its compute capability, such as 70.
        architecture: u32,
    },
    /// The NVRTC that was found does not suit the card or the driver. This names all three, and what
    /// to install.
    #[error("{0}")]
    WrongNvrtc(String),
    /// The CUDA driver's library is missing.
    #[error("the CUDA driver (libcuda) was not found; install the NVIDIA driver")]
    NoDriver,
    /// The driver has no device with this ordinal.
    #[error("there is no CUDA device {0}; check nvidia-smi and CUDA_VISIBLE_DEVICES")]
    NoDevice(usize),
    /// The run-time compiler's library is missing.
    #[error(
        "NVRTC 12 or 13 (libnvrtc) was not found; install the CUDA toolkit or its cuda-nvrtc package, and \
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
    match status {
        sys::WARPMOD_ZERO_DIVISOR => Error::ZeroDivisor,
        sys::WARPMOD_ZERO_MODULUS => Error::ZeroModulus,
        sys::WARPMOD_BAD_FOLD_BITS => Error::BadFoldBits,
        sys::WARPMOD_BAD_FOLD_CONSTANT => Error::BadFoldConstant,
        sys::WARPMOD_TOO_MANY_ELEMENTS => Error::TooManyElements,
        sys::WARPMOD_INDEX_OVERFLOW => Error::IndexOverflow,
        sys::WARPMOD_OFFSET_OVERFLOW => Error::OffsetOverflow,
        sys::WARPMOD_VALUE_TOO_WIDE => Error::ValueTooWide,
        sys::WARPMOD_STATE_WORD_TOO_LARGE => Error::StateWordTooLarge,
        sys::WARPMOD_STATE_ALL_ZERO => Error::StateAllZero,
        sys::WARPMOD_BAD_SPARE => Error::BadSpare,
        _ => Error::Invalid(message(status)),
    }
}

/// The C ABI's words for a status.
pub(crate) fn message(status: sys::warpmod_status) -> &'static str {
    // SAFETY: every status, known or not, has a static, NUL-terminated message.
    let line = unsafe { CStr::from_ptr(sys::warpmod_status_message(status)) };
    line.to_str().unwrap_or_default().trim_start_matches("warpmod: ").trim_end()
}

/// The length of each of `rows` equal rows, which is 0 if there are none.
pub(crate) fn row_length(len: usize, rows: usize) -> Result<usize> {
    if len.is_multiple_of(rows) {
        Ok(len / rows.max(1))
    } else {
        Err(Error::UnevenRows { len, rows })
    }
}

/// How many polynomials a buffer holds, if each point has `width` elements.
pub(crate) fn polynomials_in(len: usize, points: usize, width: usize) -> Result<usize> {
    match points.checked_mul(width) {
        _ if len == 0 => Ok(0),
        Some(each) if len.is_multiple_of(each) => Ok(len / each),
        _ => Err(Error::UnevenPoints { len, points, width }),
    }
}

/// An error unless `found` is `expected`.
pub(crate) fn check_length(expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::Length { expected, found }) }
}

pub(crate) fn out_of_memory<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: len as u128 * size_of::<T>() as u128 }
}
