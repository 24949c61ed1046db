//! What a job gets from the CPU.

use std::error::Error;
use std::ffi::c_void;
use std::ops::Range;
use std::panic::catch_unwind;
use std::ptr;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::error::Result;
use crate::sys;

/// Elements in a task: some tens of microseconds, against a few to hand it over.
const TASK: usize = 1 << 16;

pub struct Host {
    pub(crate) method: sys::warpmod_method,
    /// The reciprocals' error and the widest vectors, for `warpmod_set_test_options`.
    #[cfg(feature = "internal-models")]
    pub(crate) test_options: (i8, i32),
    pub(crate) single_threaded: bool,
    pub(crate) first_rejected: AtomicU64,
}

impl Host {
    /// Notes that the element at `index` was rejected. `Check::NONE` changes nothing.
    pub(crate) fn reject(&self, index: u64) {
        if index < self.first_rejected.load(Ordering::Relaxed) {
            self.first_rejected.fetch_min(index, Ordering::Relaxed);
        }
    }

    /// Some elements of a batch whose inputs and outputs have elements of these sizes.
    pub(crate) fn part_of(
        &self,
        batch: &sys::warpmod_batch,
        range: Range<usize>,
        [input_size, output_size]: [usize; 2],
    ) -> sys::warpmod_batch {
        sys::warpmod_batch {
            inputs: batch.inputs.map(|at| at.wrapping_byte_add(range.start * input_size)),
            outputs: batch.outputs.map(|at| at.wrapping_byte_add(range.start * output_size)),
            count: range.len() as u64,
            method: self.method,
            ..*batch
        }
    }

    /// Calls `task` on disjoint ranges that cover `0..len`. An item costs as much as `weight` elements.
    pub(crate) fn split(
        &self,
        len: usize,
        weight: usize,
        task: &(dyn Fn(Range<usize>) -> Result<()> + Sync),
    ) -> Result<()> {
        #[cfg(feature = "internal-models")]
        let task = |range| {
            // SAFETY: it sets two numbers of this thread's.
            unsafe { sys::warpmod_set_test_options(self.test_options.0, self.test_options.1) };
            task(range)
        };
        let step = TASK.div_ceil(weight.max(1));
        if self.single_threaded || len < 4 * step || !has_threads() {
            return task(0..len);
        }
        (0..len.div_ceil(step))
            .into_par_iter()
            .try_for_each(|i| task(i * step..len.min((i + 1) * step)))
    }

    /// For C++ that has parts of a task's size or more. It is valid while `self` is borrowed.
    pub(crate) fn threads(&self) -> sys::warpmod_threads {
        type Task = Option<unsafe extern "C" fn(*const c_void, u32)>;
        unsafe extern "C" fn for_each(
            host: *const c_void,
            count: u32,
            task: Task,
            work: *const c_void,
        ) {
            // SAFETY: the context is the host below.
            let (host, work) = (unsafe { &*host.cast::<Host>() }, Shared(work));
            let task = task.expect("C++ gives a task");
            _ = host.split(count as usize, TASK, &|parts| {
                // SAFETY: C++ gives work whose parts may run at once.
                parts.for_each(|i| unsafe { task(work.get(), i as u32) });
                Ok(())
            });
        }
        sys::warpmod_threads { context: ptr::from_ref(self).cast(), for_each: Some(for_each) }
    }
}

/// Whether rayon has threads to give. Left to start them itself, it panics if the system has none.
fn has_threads() -> bool {
    static HAS_GLOBAL_POOL: LazyLock<bool> =
        LazyLock::new(|| match rayon::ThreadPoolBuilder::new().build_global() {
            Ok(()) => true,
            Err(error) if error.source().is_some() => false,
            // Someone tried before us, and only a panic tells that they failed.
            Err(_) => catch_unwind(rayon::current_num_threads).is_ok(),
        });
    rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL
}

/// Lets tasks share raw pointers.
pub(crate) struct Shared<T>(pub T);

// SAFETY: this gives out only copies of pointers, and each `unsafe` use of one says why tasks do not
// race through it.
unsafe impl<T> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub(crate) fn get(&self) -> T {
        self.0
    }
}
