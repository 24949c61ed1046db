//! Building a power table of `T`, and looking values up in one.

use std::marker::PhantomData;
use std::ptr;

use crate::batch::{Device, Host, Job, Kernel, Raw, Shared, map_arguments};
use crate::error::{Result, check};
use crate::modular::Unsigned;
use crate::sys;

pub(crate) const fn build_kernel<T: Unsigned>() -> Kernel {
    Kernel::new("tables/tables.cuh", "build_pow_table", "type_t<#>", &[T::TYPE])
}

/// The kernel that reads the table where it is, or the one that stages it in shared memory.
pub(crate) const fn find_kernel<T: Unsigned>(is_staged: bool) -> Kernel {
    let entry = if is_staged { "find_staged" } else { "map" };
    Kernel::new("tables/tables.cuh", entry, "find_power<#>", &[T::TYPE])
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

    unsafe fn on_host(&self, _: &Host) -> Result<()> {
        let (mut table, arrays, scratch) = (self.plan, self.arrays.address, self.scratch.address);
        // SAFETY: both are on the host, with the sizes that the plan asks for.
        check(unsafe { sys::warpmod_pow_table_build(&mut table, arrays, scratch) })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let table = sys::warpmod_pow_table { data: self.arrays.address, ..self.plan };
        // SAFETY: C++ plans the launches of this kernel, for buffers of those sizes.
        unsafe {
            device.launch_all(
                |_| build_kernel::<T>(),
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
