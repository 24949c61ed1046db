//! Finding NVRTC. cudarc looks only for the version that it was built for, and panics without it.

use std::ffi::{c_char, c_int};
use std::sync::OnceLock;

use cudarc::nvrtc::sys::{self, nvrtcProgram};
use libloading::Library;

use crate::error::{Error, Result};

/// An installed NVRTC. It has no library if it is cudarc's, which may be linked into the program.
#[derive(Debug)]
pub(super) struct Nvrtc(Option<Library>);

macro_rules! functions {
    ($($method:ident = $name:ident($($argument:ident: $type:ty),*);)*) => {
        impl Nvrtc {$(
            /// Returns NVRTC's status, which is 0 for success.
            ///
            /// # Safety
            /// As NVRTC's function.
            pub(super) unsafe fn $method(&self, $($argument: $type),*) -> u32 {
                type Function = unsafe extern "C" fn($($type),*) -> u32;
                // SAFETY: that is the function's signature, and the caller vouches for the call.
                unsafe {
                    match &self.0 {
                        Some(library) => library
                            .get::<Function>(stringify!($name))
                            .map_or(u32::MAX, |function| function($($argument),*)),
                        None => sys::$name($($argument),*) as u32,
                    }
                }
            }
        )*}
    };
}

type Text = *const c_char;

functions! {
    get_version = nvrtcVersion(major: *mut c_int, minor: *mut c_int);
    count_architectures = nvrtcGetNumSupportedArchs(count: *mut c_int);
    get_architectures = nvrtcGetSupportedArchs(list: *mut c_int);
    create = nvrtcCreateProgram(program: *mut nvrtcProgram, source: Text, name: Text, count: c_int,
        headers: *const Text, names: *const Text);
    add_name = nvrtcAddNameExpression(program: nvrtcProgram, name: Text);
    compile = nvrtcCompileProgram(program: nvrtcProgram, count: c_int, options: *const Text);
    log_size = nvrtcGetProgramLogSize(program: nvrtcProgram, size: *mut usize);
    log = nvrtcGetProgramLog(program: nvrtcProgram, log: *mut c_char);
    symbol = nvrtcGetLoweredName(program: nvrtcProgram, name: Text, symbol: *mut Text);
    cubin_size = nvrtcGetCUBINSize(program: nvrtcProgram, size: *mut usize);
    cubin = nvrtcGetCUBIN(program: nvrtcProgram, cubin: *mut c_char);
    destroy = nvrtcDestroyProgram(program: *mut nvrtcProgram);
}

/// cudarc has this function only if it loads CUDA at run time. Importing all of its module hides ours
/// then, and leaves ours where the program is linked with CUDA.
#[allow(dead_code, reason = "it is hidden in the usual build")]
unsafe fn is_culib_present() -> bool {
    true
}

/// Whether cudarc can call the driver.
pub(super) fn has_driver() -> bool {
    #[allow(unused_imports, reason = "see is_culib_present")]
    use cudarc::driver::sys::*;
    static FOUND: OnceLock<bool> = OnceLock::new();
    // SAFETY: this runs the initialisers of NVIDIA's library, as cudarc is about to.
    *FOUND.get_or_init(|| unsafe { is_culib_present() })
}

/// The default one first, and then the newest.
const FILES: [&str; 3] = if cfg!(windows) {
    ["nvrtc.dll", "nvrtc64_130_0.dll", "nvrtc64_120_0.dll"]
} else {
    ["libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"]
};

/// Each NVRTC that there is, loaded when the iterator gets to it. The last is whichever cudarc has.
fn installed() -> impl Iterator<Item = &'static Nvrtc> {
    #[allow(unused_imports, reason = "see is_culib_present")]
    use cudarc::nvrtc::sys::*;
    static LOADED: [OnceLock<Option<Nvrtc>>; FILES.len() + 1] =
        [const { OnceLock::new() }; FILES.len() + 1];
    // SAFETY: these run the initialisers of NVIDIA's library, which then stays loaded.
    let load = |i| unsafe {
        match FILES.get(i) {
            Some(&file) => Library::new(file).ok().map(Some),
            None => is_culib_present().then_some(None),
        }
    };
    LOADED
        .iter()
        .enumerate()
        .filter_map(move |(i, slot)| slot.get_or_init(|| load(i).map(Nvrtc)).as_ref())
}

/// A version of CUDA, as major and minor.
pub(super) type Version = (i32, i32);

/// What an NVRTC has to suit.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub architecture: u32,
    /// The card's name and its driver's version, if the code is for a card at hand.
    pub card: Option<(String, Version)>,
}

impl Nvrtc {
    /// The first one that suits `target`. With none, any will do.
    pub(super) fn find(target: Option<&Target>) -> Result<&'static Self> {
        let mut first_mismatch = None;
        for nvrtc in installed() {
            let (version, architectures) = nvrtc.abilities();
            match target.and_then(|target| target.mismatch(version, &architectures)) {
                None => return Ok(nvrtc),
                Some(text) => first_mismatch.get_or_insert(text),
            };
        }
        Err(first_mismatch.map_or(Error::NoNvrtc, Error::WrongNvrtc))
    }

    /// Its version, and the architectures that it compiles for.
    fn abilities(&self) -> (Version, Vec<i32>) {
        let (mut version, mut count) = ((0, 0), 0);
        // SAFETY: they write three numbers, and then as many as they have counted.
        unsafe {
            self.get_version(&mut version.0, &mut version.1);
            self.count_architectures(&mut count);
            let mut architectures = vec![0; count as usize];
            self.get_architectures(architectures.as_mut_ptr());
            (version, architectures)
        }
    }
}

impl Target {
    /// What is wrong with an NVRTC, and what to do about it.
    fn mismatch(&self, (major, minor): Version, architectures: &[i32]) -> Option<String> {
        let (wanted, driver) = (self.architecture as i32, self.card.as_ref().map(|card| card.1));
        let advice = if major < 12 {
            "is too old; install the NVRTC of CUDA 12 or later".into()
        } else if let Some((known, _)) = driver.filter(|driver| driver.0 < major) {
            format!(
                "is too new for the driver; install the NVRTC of CUDA {known}, or a newer driver"
            )
        } else if architectures.contains(&wanted) {
            return None;
        } else if architectures.iter().all(|&known| known > wanted) {
            format!("is too new for sm_{wanted}; install the NVRTC of an older CUDA")
        } else {
            let newer = driver.map_or("a newer CUDA".into(), |(x, y)| format!("CUDA {x}.{y}"));
            format!("is too old for sm_{wanted}; install the NVRTC of {newer}")
        };
        let context = self.card.as_ref().map_or(String::new(), |(name, (x, y))| {
            format!("the card is the {name} (sm_{wanted}) with a driver for CUDA {x}.{y}, and ")
        });
        Some(format!("{context}NVRTC {major}.{minor} {advice}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Target;

    #[test]
    fn a_mismatch_names_the_card_both_versions_and_the_cure() {
        let on = |architecture, driver| Target { architecture, card: Some(("X1".into(), driver)) };
        assert_eq!(on(90, (13, 0)).mismatch((12, 0), &[75, 90]), None);
        assert_eq!(on(90, (13, 0)).mismatch((13, 3), &[75, 90]), None);
        assert_eq!(
            on(120, (12, 8)).mismatch((12, 4), &[75, 90]).unwrap(),
            "the card is the X1 (sm_120) with a driver for CUDA 12.8, and NVRTC 12.4 is too old for \
             sm_120; install the NVRTC of CUDA 12.8"
        );
        let ends = |found: Option<String>, end| assert!(found.unwrap().ends_with(end));
        ends(on(90, (12, 2)).mismatch((13, 0), &[90]), "NVRTC of CUDA 12, or a newer driver");
        ends(on(75, (14, 0)).mismatch((14, 0), &[80, 90]), "NVRTC of an older CUDA");
        ends(on(90, (12, 2)).mismatch((11, 8), &[90]), "CUDA 12 or later");
    }
}
