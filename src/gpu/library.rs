//! cudarc panics where a library is missing, so we look first, under the names that it tries.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::sync::OnceLock;

use crate::{Error, Result};

fn is_present(stem: &str, on_windows: &str) -> bool {
    let major = cudarc::driver::sys::CUDA_VERSION / 1000;
    let file = format!("{DLL_PREFIX}{stem}{DLL_SUFFIX}");
    let names = [format!("{file}.{major}"), format!("{file}.12"), format!("{file}.1"), file];
    names.iter().map(String::as_str).chain([on_windows]).any(|name| {
        // SAFETY: this runs the initialisers of NVIDIA's library, as cudarc is about to. It stays
        // loaded, so its finalisers do not run.
        unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_ok()
    })
}

pub(super) fn require_driver() -> Result<()> {
    static FOUND: OnceLock<bool> = OnceLock::new();
    FOUND.get_or_init(|| is_present("cuda", "nvcuda.dll")).then_some(()).ok_or(Error::NoDriver)
}

pub(super) fn require_nvrtc() -> Result<()> {
    static FOUND: OnceLock<bool> = OnceLock::new();
    let major = cudarc::driver::sys::CUDA_VERSION / 1000;
    let found = FOUND.get_or_init(|| is_present("nvrtc", &format!("nvrtc64_{major}0_0.dll")));
    found.then_some(()).ok_or(Error::NoNvrtc)
}
