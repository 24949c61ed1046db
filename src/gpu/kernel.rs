//! The crate's own kernels: their names, and those loaded in each context.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use cudarc::driver::sys::CUdevice_attribute::{
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
};
use cudarc::driver::{CudaContext, CudaFunction};
use cudarc::nvrtc::Ptx;

use super::Compiler;
use crate::batch::Functor;
use crate::{Method, Result, sys};

/// Names the kernel template `entry<functor, method>` in `csrc/header`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kernel {
    pub header: &'static str,
    pub entry: &'static str,
    pub functor: Functor,
}

impl Kernel {
    pub(super) fn map(functor: Functor, per_row: bool) -> Self {
        Self { header: "map.cuh", entry: if per_row { "map_rows" } else { "map" }, functor }
    }

    pub(super) fn source(&self) -> String {
        format!("#include \"{}\"\n#include \"{}\"\n", self.header, self.functor.header)
    }

    pub(super) fn expression(&self, method: Method) -> String {
        let Functor { name, op, arguments, .. } = self.functor;
        let arguments: String = arguments.iter().map(|value| format!(", {value}")).collect();
        let (entry, method) = (self.entry, method.code());
        format!("warpmod::batch::{entry}<warpmod::batch::{name}<{op}{arguments}>, {method}>")
    }
}

/// The kernels loaded in one context.
#[derive(Debug)]
pub(super) struct Kernels {
    context: Arc<CudaContext>,
    architecture: u32,
    pub resident_blocks: usize,
    loaded: RwLock<HashMap<(Kernel, Method), CudaFunction>>,
}

impl Kernels {
    pub(super) fn of(context: &Arc<CudaContext>) -> Result<Arc<Self>> {
        static ALL: Mutex<Vec<Weak<Kernels>>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|kernels| kernels.strong_count() > 0);
        if let Some(known) = all.iter().filter_map(Weak::upgrade).find(|k| k.context == *context) {
            return Ok(known);
        }
        let (major, minor) = context.compute_capability()?;
        let architecture = (major * 10 + minor) as u32;
        let threads = context.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?
            * context.attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)?;
        let resident_blocks = threads as usize / sys::WARPMOD_BLOCK_THREADS as usize;
        let (context, loaded) = (context.clone(), RwLock::default());
        let new = Arc::new(Self { context, architecture, resident_blocks, loaded });
        all.push(Arc::downgrade(&new));
        Ok(new)
    }

    pub(super) fn compiler(&self, method: Method) -> Compiler {
        Compiler::new(self.architecture, method)
    }

    pub(super) fn get(&self, kernel: Kernel, method: Method) -> Result<CudaFunction> {
        let key = (kernel, method);
        if let Some(function) = self.loaded.read().unwrap_or_else(PoisonError::into_inner).get(&key)
        {
            return Ok(function.clone());
        }
        // No lock is held here, so launches go on meanwhile. If two threads race, the first wins.
        let (cubin, symbols) =
            self.compiler(method).instantiate(&kernel.source(), &[kernel.expression(method)])?;
        let function =
            self.context.load_module(Ptx::from_binary(cubin))?.load_function(&symbols[0])?;
        let mut loaded = self.loaded.write().unwrap_or_else(PoisonError::into_inner);
        Ok(loaded.entry(key).or_insert(function).clone())
    }
}

#[cfg(test)]
mod tests;
