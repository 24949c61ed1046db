//! Building a power table of `T`, and looking values up in one.

use std::marker::PhantomData;
use std::ptr;

use crate::batch::{Device, Host, Job, Kernel, Raw, Shared, blocks_for, map_arguments};
use crate::error::{Result, check};
use crate::modular::Unsigned;
use crate::sys;

const fn build_kernel<T: Unsigned>(which: sys::warpmod_build_kernel) -> Kernel {
    let kernel =
        Kernel::new("tables/tables.cuh", "build_pow_table", "type_t<#>, #", &[T::TYPE, which]);
    if which == sys::WARPMOD_MAKING_KERNEL { kernel } else { kernel.without_method() }
}

const fn list_kernel<T: Unsigned>() -> Kernel {
    Kernel::new("tables/tables.cuh", "list_pairs", "type_t<#>", &[T::TYPE]).without_method()
}

/// The kernel that reads the table where it is, or the one that stages it in shared memory.
const fn find_kernel<T: Unsigned>(is_staged: bool) -> Kernel {
    let entry = if is_staged { "find_staged" } else { "map" };
    Kernel::new("tables/tables.cuh", entry, "find_power<#>", &[T::TYPE])
}

#[cfg(all(test, feature = "gpu"))]
pub(crate) fn pow_table_kernels<T: Unsigned>() -> Vec<Kernel> {
    let others = [find_kernel::<T>(true), find_kernel::<T>(false), list_kernel::<T>()];
    (0..sys::WARPMOD_BUILD_KERNELS).map(build_kernel::<T>).chain(others).collect()
}

pub(super) struct Build<'a, T> {
    plan: sys::warpmod_pow_table,
    arrays: Raw<'a>,
    scratch: Raw<'a>,
    word: PhantomData<T>,
}

impl<'a, T> Build<'a, T> {
    /// The buffers must have the sizes that the plan asks for.
    pub(super) fn new(plan: sys::warpmod_pow_table, arrays: Raw<'a>, scratch: Raw<'a>) -> Self {
        Self { plan, arrays, scratch, word: PhantomData }
    }
}

impl<T: Unsigned> Job for Build<'_, T> {
    fn is_empty(&self) -> bool {
        false // An empty table has a directory too.
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let table = sys::warpmod_pow_table { data: self.arrays.address, ..self.plan };
        // SAFETY: both are on the host, with the sizes that the plan asks for.
        unsafe { sys::warpmod_build_on_threads(&table, self.scratch.address, host.threads()) };
        Ok(())
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let table = sys::warpmod_pow_table { data: self.arrays.address, ..self.plan };
        // SAFETY: C++ plans the launches of these kernels, for buffers of those sizes.
        unsafe {
            device.launch_all(
                |launch| build_kernel::<T>(launch.kernel),
                |sink| sys::warpmod_build_launches(&table, self.scratch.address, sink),
            )
        }
    }
}

pub(super) struct Find<T> {
    table: sys::warpmod_pow_table,
    table_bytes: usize,
    batch: sys::warpmod_batch,
    word: PhantomData<T>,
}

impl<T: Unsigned> Find<T> {
    /// `values` of `T` and writable `handles` must have one length, and stay borrowed.
    pub(super) fn new(
        table: sys::warpmod_pow_table,
        table_bytes: usize,
        values: &Raw,
        handles: &Raw,
    ) -> Self {
        let batch = sys::warpmod_batch {
            inputs: [values.address, ptr::null(), ptr::null()],
            outputs: [handles.address, ptr::null_mut()],
            count: values.len as u64,
            type_: T::TYPE,
            ..Default::default()
        };
        Self { table, table_bytes, batch, word: PhantomData }
    }
}

impl<T: Unsigned> Job for Find<T> {
    fn is_empty(&self) -> bool {
        self.batch.count == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let job = Shared(self);
        host.split(self.batch.count as usize, 1, |range| {
            let part = host.part_of(&job.get().batch, range, [size_of::<T>(), size_of::<u32>()]);
            // SAFETY: the part is inside both buffers, and no other task has any of it.
            check(unsafe { sys::warpmod_pow_table_find(&job.get().table, &part) })
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let bytes = self.batch.count as usize * size_of::<T>();
        let tiles = bytes.div_ceil(sys::WARPMOD_TILE_BYTES as usize);
        let is_staged = self.table_bytes <= sys::WARPMOD_STAGED_BYTES as usize;
        // A block that copies the table should take many tiles, where there are many.
        let blocks =
            if is_staged { tiles.min(device.resident_blocks).max(tiles / 16) } else { tiles };
        // SAFETY: this is both kernels' argument. One takes any grid, and the other a block per tile.
        unsafe {
            device.launch(
                find_kernel::<T>(is_staged),
                blocks,
                &map_arguments(self.batch, self.table),
            )
        }
    }
}

/// The query's table is of `T`, and its answer has `2 * room + 1` words.
pub(super) struct List<T>(pub(super) sys::warpmod_pair_query, pub(super) PhantomData<T>);

impl<T: Unsigned> Job for List<T> {
    fn is_empty(&self) -> bool {
        false // The count is always written.
    }

    unsafe fn on_host(&self, _: &Host) -> Result<()> {
        // SAFETY: the table and the answer are on the host.
        unsafe { sys::warpmod_pow_table_answer(&self.0) };
        Ok(())
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let blocks = blocks_for(self.0.room as usize).clamp(1, device.resident_blocks);
        // SAFETY: this is the kernel's argument, and it takes any grid.
        unsafe { device.launch(list_kernel::<T>(), blocks, &self.0) }
    }
}
