//! Running one operation over a batch of points.

use std::marker::PhantomData;

use crate::batch::{Device, Host, Job, Kernel, Shared};
use crate::error::{Result, check};
use crate::modular::Unsigned;
use crate::sys;

/// The kernel of an operation, for a table whose chunks have this many steps.
pub(crate) const fn rns_kernel<T: Unsigned>(op: sys::warpmod_rns_op, steps: u32) -> Kernel {
    let subject = match op {
        sys::WARPMOD_RNS_COMPOSE => {
            return Kernel::new("rns/rns.cuh", "rns_compose", "type_t<#>", &[T::TYPE]);
        }
        sys::WARPMOD_RNS_DECOMPOSE => "type_t<#>, #, true",
        _ => "type_t<#>, #, false",
    };
    Kernel::new("rns/rns.cuh", "rns_multiply", subject, &[T::TYPE, steps])
}

/// The table must have words of `T` and suit `op`, and the arrays the lengths that follow from it.
pub(super) struct Run<T> {
    pub(super) op: sys::warpmod_rns_op,
    pub(super) job: sys::warpmod_rns_job,
    pub(super) word: PhantomData<T>,
}

impl<T: Unsigned> Job for Run<T> {
    fn is_empty(&self) -> bool {
        self.job.polynomials == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let sys::warpmod_rns_job { table, points, polynomials, .. } = self.job;
        let (products, run) = (table.sources * table.targets, Shared(self));
        host.split((points * polynomials) as usize, products as usize, |range| {
            let (Run { op, job, .. }, [first, end]) = (run.get(), [range.start, range.end]);
            // SAFETY: the points are inside the arrays, and no other task writes their outputs.
            check(unsafe { sys::warpmod_rns_run(*op, job, first as u64, end as u64, host.method) })
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        // SAFETY: C++ plans the launch of these kernels, and the arrays have the job's lengths.
        unsafe {
            device.launch_all(
                |launch| rns_kernel::<T>(self.op, launch.kernel),
                |sink| sys::warpmod_rns_launches(&self.job, sink),
            )
        }
    }
}
