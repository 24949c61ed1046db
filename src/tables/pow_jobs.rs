//! Building a power table of `T`, and looking values up in one.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::batch::{Device, Host, Job, Kernel, Shared};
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

const fn hits_kernel<T: Unsigned>() -> Kernel {
    Kernel::new("tables/tables.cuh", "find_hits", "type_t<#>", &[T::TYPE]).without_method()
}

/// The kernel that reads the table where it is, or the one that stages it in shared memory.
const fn find_kernel<T: Unsigned>(is_staged: bool) -> Kernel {
    let entry = if is_staged { "find_staged" } else { "map" };
    Kernel::new("tables/tables.cuh", entry, "find_power<#>", &[T::TYPE])
}

#[cfg(all(test, feature = "gpu"))]
pub(crate) fn pow_table_kernels<T: Unsigned>() -> Vec<Kernel> {
    let others =
        [find_kernel::<T>(true), find_kernel::<T>(false), list_kernel::<T>(), hits_kernel::<T>()];
    (0..sys::WARPMOD_BUILD_KERNELS).map(build_kernel::<T>).chain(others).collect()
}

/// A table of `T` and its scratch memory, both with the sizes that its plan asks for.
pub(super) struct Build<T>(pub sys::warpmod_pow_table, pub *mut c_void, pub PhantomData<T>);

impl<T: Unsigned> Job for Build<T> {
    fn is_empty(&self) -> bool {
        false // An empty table has buckets too.
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        // SAFETY: both are on the host, with the sizes that the plan asks for.
        unsafe { sys::warpmod_build_on_threads(&self.0, self.1, host.threads()) };
        Ok(())
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        // SAFETY: C++ plans the launches of these kernels, for buffers of those sizes.
        unsafe {
            device.launch_all(
                |launch| build_kernel::<T>(launch.kernel),
                |sink| sys::warpmod_build_launches(&self.0, self.1, sink),
            )
        }
    }
}

/// The batch has values of `T`, and as many handles to write.
pub(super) struct Find<T>(pub sys::warpmod_map<sys::warpmod_pow_table>, pub PhantomData<T>);

impl<T: Unsigned> Job for Find<T> {
    fn is_empty(&self) -> bool {
        self.0.batch.count == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let job = Shared(&self.0);
        host.split(self.0.batch.count as usize, 1, &|range| {
            let part = host.part_of(&job.get().batch, range, [size_of::<T>(), size_of::<u32>()]);
            // SAFETY: the part is inside both buffers, and no other task has any of it.
            check(unsafe { sys::warpmod_pow_table_find(&job.get().state, &part) })
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        // SAFETY: C++ plans the launch of these kernels.
        unsafe {
            device.launch_all(
                |launch| find_kernel::<T>(launch.kernel != 0),
                |sink| sys::warpmod_find_launches(&self.0, device.resident_blocks, sink),
            )
        }
    }
}

/// The search's table and values are of `T`, and its answer has `room + 1` words.
pub(super) struct Hits<T>(pub sys::warpmod_hit_search, pub PhantomData<T>);

impl<T: Unsigned> Job for Hits<T> {
    fn is_empty(&self) -> bool {
        self.0.count == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        const CHUNK: usize = 1024;
        let (search, len, entries) = (Shared(&self.0), self.0.count as usize, AtomicU64::new(0));
        host.split(len.div_ceil(CHUNK), CHUNK, &|chunks| {
            let search = search.get();
            for start in chunks.map(|chunk| chunk * CHUNK) {
                let mut hits = [false; CHUNK];
                let batch = sys::warpmod_batch {
                    inputs: [search.values.wrapping_byte_add(start * size_of::<T>()); 3],
                    outputs: [hits.as_mut_ptr().cast(), ptr::null_mut()],
                    count: CHUNK.min(len - start) as u64,
                    type_: T::TYPE,
                    ..Default::default()
                };
                // SAFETY: the chunk is inside the values, and there is a `bool` for each.
                check(unsafe { sys::warpmod_pow_table_contains(&search.table, &batch) })?;
                let groups = (start as u64 / 32..).zip(hits.chunks(32));
                for (group, hits) in groups.filter(|(_, hits)| **hits != [false; 32]) {
                    let bits = hits.iter().rfold(0, |bits, &hit| 2 * bits + u64::from(hit));
                    let entry = entries.fetch_add(1, Ordering::Relaxed);
                    if entry < search.room {
                        // SAFETY: the answer has this entry, and no other task got its number.
                        unsafe { *search.answer.add(1 + entry as usize) = group << 32 | bits };
                    }
                }
            }
            Ok(())
        })?;
        // SAFETY: the answer is on the host.
        unsafe { *self.0.answer = entries.into_inner() };
        Ok(())
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        // SAFETY: C++ plans the launch of this kernel.
        unsafe {
            device
                .launch_all(|_| hits_kernel::<T>(), |sink| sys::warpmod_hit_launches(&self.0, sink))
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
        // SAFETY: C++ plans the launch of this kernel.
        unsafe {
            device.launch_all(
                |_| list_kernel::<T>(),
                |sink| sys::warpmod_list_launches(&self.0, sink),
            )
        }
    }
}
