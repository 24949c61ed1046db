//! Compiling with NVRTC. cudarc's safe layer has no in-memory headers, CUBINs or name expressions.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use cudarc::nvrtc::sys::nvrtcProgram;

use super::nvrtc::{Nvrtc, Target};
use crate::batch::Method;
use crate::error::{Error, Result};

/// The name and the text of everything in `include` and `csrc` that a kernel can include.
pub(crate) const HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// Compiles CUDA C++ that includes warpmod's headers. It needs NVRTC, but no GPU.
///
/// The result is machine code, not PTX, which a driver older than NVRTC would refuse.
#[derive(Clone, Debug)]
pub struct Compiler {
    target: Target,
    method: Method,
    options: Vec<String>,
}

impl Compiler {
    /// For an architecture such as 90, meaning sm_90. Calls with no tag use `method`.
    pub fn new(architecture: u32, method: Method) -> Self {
        Self::for_target(Target { architecture, card: None }, method)
    }

    pub(super) fn for_target(target: Target, method: Method) -> Self {
        Self { target, method, options: Vec::new() }
    }

    /// Adds an NVRTC option, such as `-I/some/folder` or `--std=c++20`. Your own `-arch` or
    /// `-DWARPMOD_USE_FP64` replaces ours.
    #[must_use]
    pub fn option(mut self, option: impl Into<String>) -> Self {
        self.options.push(option.into());
        self
    }

    /// The CUBIN, which cudarc loads with `load_module(Ptx::from_binary(cubin))`.
    pub fn cubin(&self, source: &str) -> Result<Vec<u8>> {
        Ok(self.instantiate(source, &[])?.0)
    }

    fn names_architecture(&self) -> bool {
        let names = |option: &String| {
            ["-arch", "--gpu-architecture"].iter().any(|&name| option.trim().starts_with(name))
        };
        self.options.iter().any(names)
    }

    /// The caller's options, after those of ours that they leave open.
    pub(super) fn all_options(&self) -> Vec<String> {
        let mut options = Vec::new();
        if !self.names_architecture() {
            options.push(format!("--gpu-architecture=sm_{}", self.target.architecture));
        }
        // NVRTC has no `__int128` on Windows.
        if cfg!(not(windows)) && !self.options.iter().any(|option| option.contains("device-int128"))
        {
            options.push("--device-int128".into());
        }
        if !self.options.iter().any(|option| option.contains("WARPMOD_USE_FP64")) {
            options.push(format!("-DWARPMOD_USE_FP64={}", u8::from(self.method == Method::Fp64)));
        }
        [options, self.options.clone()].concat()
    }

    /// The CUBIN, and the symbol of each kernel template that `kernels` names.
    pub(crate) fn instantiate(
        &self,
        source: &str,
        kernels: &[String],
    ) -> Result<(Vec<u8>, Vec<String>)> {
        // A card's own compiler has been chosen, whatever architecture the caller then names.
        let is_open = self.names_architecture() && self.target.card.is_none();
        let nvrtc = Nvrtc::find((!is_open).then_some(&self.target))?;
        let (options, kernels) = (Strings::new(self.all_options())?, Strings::new(kernels)?);
        let program = Program::new(nvrtc, source)?;
        for &kernel in &kernels.pointers {
            // SAFETY: the program is live and the name is a C string.
            check(unsafe { nvrtc.add_name(program.handle, kernel) })?;
        }
        // SAFETY: the program is live, and `options` has this many C strings.
        if unsafe { nvrtc.compile(program.handle, options.count(), options.first()) } != 0 {
            let log = program.output(Nvrtc::log_size, Nvrtc::log)?;
            return Err(Error::Compile(
                String::from_utf8_lossy(&log).trim_end_matches('\0').into(),
            ));
        }
        let symbols = kernels.pointers.iter().map(|&kernel| {
            let mut symbol = ptr::null();
            // SAFETY: the program is live and compiled, and the name is a C string.
            check(unsafe { nvrtc.symbol(program.handle, kernel, &mut symbol) })?;
            // SAFETY: on success the symbol is a C string that lives as long as the program.
            Ok(unsafe { CStr::from_ptr(symbol) }.to_string_lossy().into_owned())
        });
        let cubin = program.output(Nvrtc::cubin_size, Nvrtc::cubin)?;
        if cubin.is_empty() {
            return Err(Error::Invalid(
                "the options give no machine code; name sm_XX, not compute_XX",
            ));
        }
        Ok((cubin, symbols.collect::<Result<_>>()?))
    }

    /// A text that differs between any two builds of NVRTC. Its API tells no patch level, but its
    /// preprocessor does.
    pub(super) fn version(&self) -> String {
        let source = r#"
            #define QUOTED(x) #x
            #define TEXT(x) QUOTED(x)
            static_assert(false, TEXT(__CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __CUDACC_VER_BUILD__));"#;
        format!("{:?}", self.cubin(source))
    }
}

fn check(status: u32) -> Result<()> {
    if status == 0 { Ok(()) } else { Err(Error::Compile(format!("NVRTC's status is {status}"))) }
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

struct Program {
    nvrtc: &'static Nvrtc,
    handle: nvrtcProgram,
}

impl Program {
    fn new(nvrtc: &'static Nvrtc, source: &str) -> Result<Self> {
        // A file saved on Windows may start with a byte order mark.
        let source = Strings::new([source.trim_start_matches('\u{feff}')])?;
        let names = Strings::new(HEADERS.iter().map(|header| header.0))?;
        let texts = Strings::new(HEADERS.iter().map(|header| header.1))?;
        let (mut handle, source, name) =
            (ptr::null_mut(), source.pointers[0], c"kernel.cu".as_ptr());
        // SAFETY: all are C strings, which NVRTC copies, and both arrays have this many.
        check(unsafe {
            nvrtc.create(&mut handle, source, name, names.count(), texts.first(), names.first())
        })?;
        Ok(Self { nvrtc, handle })
    }

    /// Reads an output through NVRTC's pair of functions for its size and its bytes.
    fn output(
        &self,
        size: unsafe fn(&Nvrtc, nvrtcProgram, *mut usize) -> u32,
        read: unsafe fn(&Nvrtc, nvrtcProgram, *mut c_char) -> u32,
    ) -> Result<Vec<u8>> {
        let mut len = 0;
        // SAFETY: the program is live.
        check(unsafe { size(self.nvrtc, self.handle, &mut len) })?;
        let mut bytes = vec![0u8; len];
        // SAFETY: `bytes` has the size that NVRTC asked for.
        check(unsafe { read(self.nvrtc, self.handle, bytes.as_mut_ptr().cast()) })?;
        Ok(bytes)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the program is live, and is not used again.
        unsafe { self.nvrtc.destroy(&mut self.handle) };
    }
}
