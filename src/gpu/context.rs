//! What every `Gpu` on one CUDA context shares: facts about the card, and the loaded kernels.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};

use cudarc::driver::sys::CUdevice_attribute::{
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
    CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO,
};
use cudarc::driver::{CudaContext, CudaFunction, sys::cuDriverGetVersion};
use cudarc::nvrtc::Ptx;

use super::cache::{Cache, digest};
use super::compiler::{Compiler, HEADERS};
use super::nvrtc::{Nvrtc, Target};
use crate::batch::{Kernel, Method};
use crate::error::{Error, Result};
use crate::sys;

const OLDEST_ARCHITECTURE: u32 = 75;

#[derive(Debug)]
pub(super) struct Context {
    handle: Arc<CudaContext>,
    target: Target,
    pub best_method: Method,
    /// Enough blocks to fill the device once.
    pub resident_blocks: u64,
    /// A digest of the compiler's version and of every header.
    toolchain: OnceLock<[u8; 32]>,
    loaded: RwLock<HashMap<(Kernel, Method), CudaFunction>>,
}

impl Context {
    pub(super) fn of(handle: &Arc<CudaContext>) -> Result<Arc<Self>> {
        static ALL: Mutex<Vec<Weak<Context>>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|context| context.strong_count() > 0);
        if let Some(known) = all.iter().filter_map(Weak::upgrade).find(|c| c.handle == *handle) {
            return Ok(known);
        }
        let new = Arc::new(Self::new(handle)?);
        all.push(Arc::downgrade(&new));
        Ok(new)
    }

    fn new(handle: &Arc<CudaContext>) -> Result<Self> {
        let (card, (major, minor)) = (handle.name()?, handle.compute_capability()?);
        let architecture = (major * 10 + minor) as u32;
        if architecture < OLDEST_ARCHITECTURE {
            return Err(Error::CardTooOld { card, architecture });
        }
        let ratio = handle.attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)?;
        // SAFETY: the name ends with a NUL.
        let is_fast =
            unsafe { sys::warpmod_has_fast_fp64(format!("{card}\0").as_ptr().cast(), ratio) };

        let mut driver = 0;
        // SAFETY: it writes one number: 1000 times the major version, plus 10 times the minor.
        unsafe { cuDriverGetVersion(&mut driver) }.result()?;
        let target =
            Target { architecture, card: Some((card, (driver / 1000, driver % 1000 / 10))) };
        Nvrtc::find(Some(&target))?;

        let threads = handle.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?
            * handle.attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)?;
        Ok(Self {
            handle: handle.clone(),
            target,
            best_method: if is_fast { Method::Fp64 } else { Method::Integer },
            resident_blocks: threads as u64 / u64::from(sys::WARPMOD_BLOCK_THREADS),
            toolchain: OnceLock::new(),
            loaded: RwLock::default(),
        })
    }

    /// Whether a kernel can be started while the one before it ends.
    pub(super) fn can_start_early(&self) -> bool {
        self.target.architecture >= 90
    }

    pub(super) fn compiler(&self, method: Method) -> Compiler {
        Compiler::for_target(self.target.clone(), method)
    }

    pub(super) fn kernel(&self, kernel: Kernel, method: Method) -> Result<CudaFunction> {
        let key = (kernel, method);
        if let Some(function) = self.loaded.read().unwrap_or_else(PoisonError::into_inner).get(&key)
        {
            return Ok(function.clone());
        }
        // No lock is held here, so launches go on meanwhile. If two threads race, the first wins.
        let function = self.load(kernel, method)?;
        let mut loaded = self.loaded.write().unwrap_or_else(PoisonError::into_inner);
        Ok(loaded.entry(key).or_insert(function).clone())
    }

    fn load(&self, kernel: Kernel, method: Method) -> Result<CudaFunction> {
        let compiler = self.compiler(method);
        let toolchain = self.toolchain.get_or_init(|| {
            let version = compiler.version();
            let headers = HEADERS.iter().flat_map(|&(name, text)| [name, text]);
            digest(headers.chain([version.as_str()]).map(str::as_bytes))
        });
        let (source, name) = (kernel.source(), kernel.expression(method));
        let options = compiler.all_options().join("\n");
        let key = digest([toolchain, options.as_bytes(), source.as_bytes(), name.as_bytes()]);
        let (symbol, cubin) = Cache::of_user().get_or_compile(key, || {
            let (cubin, mut symbols) = compiler.instantiate(&source, &[name])?;
            Ok((symbols.remove(0), cubin))
        })?;
        Ok(self.handle.load_module(Ptx::from_binary(cubin))?.load_function(&symbol)?)
    }
}
