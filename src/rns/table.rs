//! What a basis and a conversion share: building their constants, and running a call.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

use crate::batch::{Arrays, Backend, Device, Host, Job, Kernel, Plan, Raw, Shared};
use crate::cpu::Cpu;
use crate::error::{Error, Result, check, check_length, polynomials_in};
use crate::modular::{Unsigned, gcd};
use crate::sys;

/// The moduli as the C ABI takes them, if they are a basis.
pub(super) fn checked_basis<T: Unsigned>(moduli: &[T]) -> Result<Vec<u64>> {
    let (wide, mut sharing) = (Vec::from_iter(moduli.iter().map(|&q| q.into())), [0; 2]);
    // SAFETY: it reads the moduli, and writes two numbers.
    let status =
        unsafe { sys::warpmod_rns_check(T::TYPE, wide.as_ptr(), wide.len(), sharing.as_mut_ptr()) };
    match status {
        sys::WARPMOD_BAD_BASIS_SIZE => Err(Error::BadBasisSize(moduli.len())),
        sys::WARPMOD_SHARED_FACTOR => {
            Err(Error::SharedFactor { moduli: sharing, factor: gcd(sharing[0], sharing[1]) })
        }
        _ => check(status).map(|()| wide),
    }
}

/// Builds on the host, and uploads. `init(table, data, bytes)` must be one of the C ABI's. It gets a
/// null `data`, or one with room for `bytes`.
pub(super) fn build<B: Backend>(
    on: &B,
    init: impl Fn(&mut sys::warpmod_rns_table, *mut c_void, &mut u64) -> sys::warpmod_status,
) -> Result<(Arrays<u64, B>, Plan<sys::warpmod_rns_table>)> {
    let (mut plan, mut bytes) = (Default::default(), 0);
    check(init(&mut plan, ptr::null_mut(), &mut bytes))?;
    let mut words = Cpu::new().zeros::<u64>(bytes.div_ceil(8) as usize)?;
    check(init(&mut Default::default(), words.as_mut_ptr().cast(), &mut bytes))?;
    Ok((Arrays::upload(on, &words)?, Plan(plan)))
}

/// Runs `op`, which must suit a table with words of `T`, on buffers of its types. `limbs` is the
/// length of a long number, or 0 for a conversion.
pub(super) fn run<T: Unsigned, B: Backend>(
    (arrays, plan): (&Arrays<u64, B>, &sys::warpmod_rns_table),
    op: sys::warpmod_rns_op,
    [input, output]: [Raw; 2],
    [limbs, points]: [usize; 2],
) -> Result<()> {
    let [from, to] = match op {
        sys::WARPMOD_RNS_DECOMPOSE => [limbs, plan.targets as usize],
        sys::WARPMOD_RNS_COMPOSE => [plan.targets as usize, limbs],
        _ => [plan.sources as usize, plan.targets as usize],
    };
    let polynomials = polynomials_in(input.len, points, from)?;
    check_length((polynomials * points).saturating_mul(to), output.len)?;
    let table = arrays.view(|raw| sys::warpmod_rns_table { data: raw.address, ..*plan })?;
    let [limbs, points, polynomials] = [limbs, points, polynomials].map(|count| count as u64);
    let (input, output) = (input.address, output.address);
    let job =
        sys::warpmod_rns_job { table: table.state, input, output, points, polynomials, limbs };
    // SAFETY: the table and the buffers are the back end's, with the lengths checked above.
    unsafe { arrays.on.run(&Run::<T>(op, job, PhantomData)) }?.wait()
}

/// The kernel for chunks of this many steps, or for 0, the one with a thread for each number.
pub(crate) const fn rns_kernel<T: Unsigned>(op: sys::warpmod_rns_op, steps: u32) -> Kernel {
    let (entry, subject, number) = match (op, steps) {
        (_, 0) => ("rns_by_threads", "type_t<#>, #", op),
        (sys::WARPMOD_RNS_DECOMPOSE, _) => ("rns_multiply", "type_t<#>, #, true", steps),
        _ => ("rns_multiply", "type_t<#>, #, false", steps),
    };
    Kernel::new("rns/rns.cuh", entry, subject, &[T::TYPE, number]).without_method()
}

struct Run<T>(sys::warpmod_rns_op, sys::warpmod_rns_job, PhantomData<T>);

impl<T: Unsigned> Job for Run<T> {
    fn is_empty(&self) -> bool {
        self.1.polynomials == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let sys::warpmod_rns_job { table, points, polynomials, .. } = self.1;
        let (products, run) = (table.sources * table.targets, Shared(self));
        host.split((points * polynomials) as usize, products as usize, &|range| {
            let (Run(op, job, _), [first, end]) = (run.get(), [range.start, range.end]);
            // SAFETY: the points are inside the arrays, and no other task writes their outputs.
            check(unsafe { sys::warpmod_rns_run(*op, job, first as u64, end as u64, host.method) })
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        // SAFETY: C++ plans the launch of these kernels, and the arrays have the job's lengths.
        unsafe {
            device.launch_all(
                |launch| rns_kernel::<T>(self.0, launch.kernel),
                |sink| sys::warpmod_rns_launches(self.0, &self.1, sink),
            )
        }
    }
}
