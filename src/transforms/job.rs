//! One call on a plan.

use std::ptr;

use crate::batch::{Device, Host, Job, Kernel, Shared};
use crate::error::Result;
use crate::sys;

const HEADER: &str = "transforms/ntt.cuh";

/// Each size has kernels of its own, in which all that follows from it is a constant.
pub(crate) fn transform_kernel(
    kernel: sys::warpmod_ntt_kernel,
    step: &sys::warpmod_ntt_step,
) -> Kernel {
    let values = [step.arithmetic, step.call.work, step.plan.shape.levels.into()];
    let with = |entry| Kernel::new(HEADER, entry, "butterflies<#>, #, #", &values);
    match kernel {
        sys::WARPMOD_NTT_WHOLE => with("whole_transforms"),
        sys::WARPMOD_NTT_SPLIT => with("split_transforms"),
        _ => Kernel::new(
            HEADER,
            "reverse_order",
            "warpmod::uint#_t",
            &[step.plan.shape.word_bits.into()],
        ),
    }
    .without_method()
}

/// All pointers are into borrowed buffers of one back end, and the call's arrays have its polynomials.
pub(super) struct Transform<'a> {
    pub plan: sys::warpmod_ntt,
    pub primes: &'a [u64],
    /// On a device. Only the plan's own stream uses them, so no two launches do at once.
    pub counters: *mut u32,
    pub call: sys::warpmod_ntt_call,
}

impl Job for Transform<'_> {
    fn is_empty(&self) -> bool {
        self.call.polynomials == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        #[cfg(has_models)]
        if host.method != sys::WARPMOD_AUTOMATIC {
            // SAFETY: the struct's promise.
            unsafe { sys::warpmod_ntt_model(&self.plan, self.primes.as_ptr(), &self.call) };
            return Ok(());
        }
        let (job, levels) = (Shared(self), usize::from(self.plan.shape.levels));
        let transforms = self.call.polynomials as usize * self.primes.len();
        host.split(transforms, levels << levels, &|range| {
            let Self { plan, call, .. } = job.get();
            // SAFETY: the struct's promise, and no other task has any of these transforms.
            unsafe { sys::warpmod_ntt_run(plan, call, range.start as u64, range.end as u64) };
            Ok(())
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let counters = if device.is_graph { ptr::null_mut() } else { self.counters };
        let (primes, resident) = (self.primes.as_ptr(), device.resident_blocks);
        // SAFETY: the struct's promise. C++ plans the launches of these kernels.
        unsafe {
            device.launch_all(
                |launch| transform_kernel(launch.kernel, &launch.arguments),
                |sink| {
                    sys::warpmod_ntt_launches(
                        &self.plan, primes, &self.call, resident, counters, sink,
                    )
                },
            )
        }
    }
}
