//! Launching the power table's own kernels.

use std::ptr;

use super::pow::PowState;
use crate::batch::{Family, Raw, Write};
use crate::error::check_length;
use crate::gpu::{Kernel, argument};
use crate::{Backend, Gpu, Result, Unsigned, sys};

impl<T: Unsigned> PowState<T> {
    pub(crate) fn kernel(entry: &'static str) -> Kernel {
        Kernel { header: "tables.cuh", entry, functor: Self::FUNCTOR }
    }
}

/// The arrays of a planned table of `T`, in `bytes`. `on` must be `gpu`.
pub(super) fn build<T: Unsigned, B: Backend>(
    on: &B,
    gpu: &Gpu,
    plan: sys::warpmod_pow_table,
    bytes: u64,
) -> Result<B::Owned<u64>> {
    let mut build = sys::warpmod_device_build::default();
    // SAFETY: it reads one plan, and writes another.
    unsafe { sys::warpmod_device_build_plan(&mut build, &plan) };
    let mut arrays = on.zeros::<u64>(bytes as usize / 8)?;
    // SAFETY: the build writes each part of it before reading that.
    let mut scratch = unsafe { gpu.allocate::<u8>(build.scratch_bytes as usize) }?;
    let (data, scratch) = (arrays.write(on)?, scratch.write(gpu)?);
    let table = sys::warpmod_pow_table { data: data.address, ..plan };
    for step in 0..build.steps {
        let arguments = &mut [argument(&table), argument(&scratch.address), argument(&step)];
        // SAFETY: these are the kernel's arguments, with the planned grid and sizes.
        unsafe {
            gpu.launch(PowState::<T>::kernel("build_step"), build.blocks as usize, arguments)
        }?;
    }
    drop(data);
    Ok(arrays)
}

/// # Safety
/// The table must have at most `WARPMOD_STAGED_BYTES`. It, `values` of `T` and writable `handles` must
/// be in `gpu`'s context.
pub(super) unsafe fn find_staged<T: Unsigned>(
    gpu: &Gpu,
    table: &PowState<T>,
    values: &Raw,
    handles: &Raw,
) -> Result<()> {
    check_length(values.len, handles.len)?;
    let batch = sys::warpmod_batch {
        inputs: [values.address, ptr::null(), ptr::null()],
        outputs: [handles.address, ptr::null_mut()],
        count: values.len as u64,
        ..Default::default()
    };
    // Each block copies the table, so it should take many tiles where there are many.
    let tiles = (values.len * size_of::<T>()).div_ceil(sys::WARPMOD_TILE_BYTES as usize);
    let blocks = tiles.min(gpu.resident_blocks()).max(tiles / 16);
    // SAFETY: these are the kernel's arguments, and it takes any grid.
    unsafe {
        gpu.launch(
            PowState::<T>::kernel("find_staged"),
            blocks,
            &mut [argument(table), argument(&batch)],
        )
    }
}
