//! Compiling with NVRTC. cudarc's safe layer has no in-memory headers, CUBINs or name expressions.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use cudarc::nvrtc::sys::{self, nvrtcProgram, nvrtcResult};

use super::library;
use crate::{Error, Method, Result};

/// The name and the text of everything in `include` and `csrc` that a kernel can include.
pub(super) const HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// Compiles CUDA C++ that includes warpmod's headers. It needs NVRTC, but no GPU.
///
/// The result is machine code, not PTX, which a driver older than NVRTC would refuse.
#[derive(Clone, Debug)]
pub struct Compiler {
    options: Vec<String>,
}

impl Compiler {
    /// For an architecture such as 90, meaning sm_90. Calls with no tag use `method`.
    pub fn new(architecture: u32, method: Method) -> Self {
        let uses_fp64 = u8::from(method == Method::Fp64);
        Self { options: Vec::new() }
            .option(format!("--gpu-architecture=sm_{architecture}"))
            .option(format!("-DWARPMOD_USE_FP64={uses_fp64}"))
    }

    /// Adds an NVRTC option, such as `-I/some/folder` or `--std=c++20`.
    #[must_use]
    pub fn option(mut self, option: impl Into<String>) -> Self {
        self.options.push(option.into());
        self
    }

    /// The CUBIN, which cudarc loads with `load_module(Ptx::from_binary(cubin))`.
    pub fn cubin(&self, source: &str) -> Result<Vec<u8>> {
        Ok(self.instantiate(source, &[])?.0)
    }

    /// The CUBIN, and the symbol of each kernel template that `kernels` names.
    pub(super) fn instantiate(
        &self,
        source: &str,
        kernels: &[String],
    ) -> Result<(Vec<u8>, Vec<String>)> {
        library::require_nvrtc()?;
        let (options, kernels) = (Strings::new(&self.options)?, Strings::new(kernels)?);
        let program = Program::new(source)?;
        for &kernel in &kernels.pointers {
            // SAFETY: the program is live and the name is a C string.
            check(unsafe { sys::nvrtcAddNameExpression(program.0, kernel) })?;
        }
        // SAFETY: the program is live, and `options` has this many C strings.
        let status =
            unsafe { sys::nvrtcCompileProgram(program.0, options.count(), options.first()) };
        if status != nvrtcResult::NVRTC_SUCCESS {
            let log = program.output(sys::nvrtcGetProgramLogSize, sys::nvrtcGetProgramLog)?;
            let log = String::from_utf8_lossy(&log);
            return Err(Error::Compile(format!("{}{status:?}", log.trim_end_matches('\0'))));
        }
        let symbols = kernels.pointers.iter().map(|&kernel| {
            let mut symbol = ptr::null();
            // SAFETY: the program is live and compiled, and the name is a C string.
            check(unsafe { sys::nvrtcGetLoweredName(program.0, kernel, &mut symbol) })?;
            // SAFETY: on success the symbol is a C string that lives as long as the program.
            Ok(unsafe { CStr::from_ptr(symbol) }.to_string_lossy().into_owned())
        });
        let cubin = program.output(sys::nvrtcGetCUBINSize, sys::nvrtcGetCUBIN)?;
        Ok((cubin, symbols.collect::<Result<_>>()?))
    }
}

fn check(status: nvrtcResult) -> Result<()> {
    status.result().map_err(|_| Error::Compile(format!("{status:?}")))
}

/// An array of C strings.
struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new(texts: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let owned = texts.into_iter().map(|text| CString::new(text.as_ref()));
        let owned: Vec<_> = owned
            .collect::<Result<_, _>>()
            .map_err(|_| Error::Invalid("the source or an option contains a NUL character"))?;
        Ok(Self { pointers: owned.iter().map(|text| text.as_ptr()).collect(), _owned: owned })
    }

    fn count(&self) -> i32 {
        self.pointers.len() as i32
    }

    fn first(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}

struct Program(nvrtcProgram);

impl Program {
    fn new(source: &str) -> Result<Self> {
        // A file saved on Windows may start with a byte order mark.
        let source = Strings::new([source.trim_start_matches('\u{feff}')])?;
        let names = Strings::new(HEADERS.iter().map(|header| header.0))?;
        let texts = Strings::new(HEADERS.iter().map(|header| header.1))?;
        let mut program = ptr::null_mut();
        // SAFETY: all are C strings, which NVRTC copies, and both arrays have this many.
        check(unsafe {
            sys::nvrtcCreateProgram(
                &mut program,
                source.pointers[0],
                c"kernel.cu".as_ptr(),
                names.count(),
                texts.first(),
                names.first(),
            )
        })?;
        Ok(Self(program))
    }

    /// Reads an output through NVRTC's pair of functions for its size and its bytes.
    fn output(
        &self,
        size: unsafe fn(nvrtcProgram, *mut usize) -> nvrtcResult,
        read: unsafe fn(nvrtcProgram, *mut c_char) -> nvrtcResult,
    ) -> Result<Vec<u8>> {
        let mut len = 0;
        // SAFETY: the program is live.
        check(unsafe { size(self.0, &mut len) })?;
        let mut bytes = vec![0u8; len];
        // SAFETY: `bytes` has the size that NVRTC asked for.
        check(unsafe { read(self.0, bytes.as_mut_ptr().cast()) })?;
        Ok(bytes)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the program is live, and is not used again.
        unsafe { sys::nvrtcDestroyProgram(&mut self.0) };
    }
}
