//! Running a batch of long numbers.

use std::marker::PhantomData;
use std::ptr;

use super::modulus::LongModulus;
use super::numbers::Numbers;
use super::tasks::Tasks;
use crate::batch::{
    Backend, BufferMut, Check, Device, Host, Job, Kernel, Rejection, Source, State,
};
use crate::error::{Error, Result, check_length};
use crate::modular::width::Unsigned;
use crate::sys;

/// A [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `LongModulus<{T}>` nor a `PerRow` of them on `{B}`"
)]
pub trait Moduli<B, T: Unsigned>: Source<B, Element = LongModulus<T>> {}

#[diagnostic::do_not_recommend]
impl<B, T: Unsigned, S: Source<B, Element = LongModulus<T>>> Moduli<B, T> for S {}

impl<B: Backend, L: Unsigned> Numbers<'_, B, L> {
    /// Writes the remainder of each number.
    ///
    /// `moduli` is a [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. Then `output` has a row
    /// for each modulus, with a remainder for each number. On a GPU this waits only if the numbers
    /// have offsets.
    pub fn remainders<T: Unsigned>(
        self,
        moduli: impl Moduli<B, T>,
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        self.enqueue_remainders(moduli, output)?.wait()
    }

    /// As [`remainders`](Self::remainders), but never waits: the [`Check`] tells of bad offsets.
    pub fn enqueue_remainders<T: Unsigned>(
        self,
        moduli: impl Moduli<B, T>,
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<Check> {
        let (moduli, output) = (moduli.state(self.on)?, output.raw_mut(self.on)?);
        let needed = moduli.values().len().saturating_mul(self.description.count as usize);
        check_length(needed, output.len)?;
        let numbers = sys::warpmod_numbers { remainders: output.address, ..self.description };
        // SAFETY: the buffers are the back end's.
        unsafe { self.on.run(&Remainders { numbers, moduli, limb: PhantomData::<L> }) }
    }
}

/// `numbers` has a row of remainders for each modulus.
struct Remainders<'a, L, T: Unsigned> {
    numbers: sys::warpmod_numbers,
    moduli: State<'a, LongModulus<T>>,
    limb: PhantomData<L>,
}

/// `lanes` is as in `long_numbers`, for the kernels that take any.
const fn kernel<L: Unsigned, T: Unsigned>(which: sys::warpmod_long_kernel, lanes: u32) -> Kernel {
    let (whole, scalar, tensor) = (
        "long_numbers<#, #, #>",
        "scalar_warp, long_numbers<#, #, #>",
        "tensor_warp, long_numbers<#, #, #>",
    );
    let (entry, subject, lanes) = match which {
        sys::WARPMOD_BY_ONE_MODULUS => ("remainders", whole, lanes),
        sys::WARPMOD_BY_FEW_MODULI => ("few_remainders", whole, lanes),
        sys::WARPMOD_BY_MANY_MODULI => ("many_remainders", whole, 1),
        sys::WARPMOD_CONTIGUOUS_SCALAR => ("contiguous_pieces", scalar, 32),
        sys::WARPMOD_CONTIGUOUS_TENSOR => ("contiguous_pieces", tensor, 32),
        sys::WARPMOD_INTERLEAVED_SCALAR => ("interleaved_pieces", scalar, 32),
        _ => ("interleaved_pieces", tensor, 32),
    };
    Kernel::new("modular/long_pieces.cuh", entry, subject, &[lanes, L::TYPE, T::TYPE])
}

#[cfg(all(test, feature = "gpu"))]
pub(crate) fn long_kernels<L: Unsigned, T: Unsigned>() -> Vec<Kernel> {
    let of = |which| [0, 1, 2, 4, 8, 16, 32].map(|lanes| kernel::<L, T>(which, lanes));
    let mut all = Vec::from_iter((0..sys::WARPMOD_LONG_KERNELS).flat_map(of));
    all.dedup();
    all
}

impl<L: Unsigned, T: Unsigned> Job for Remainders<'_, L, T> {
    fn rejection(&self) -> Option<Rejection> {
        (!self.numbers.offsets.is_null()).then_some(Error::BadOffsetAt)
    }

    fn is_empty(&self) -> bool {
        self.numbers.count == 0 || self.moduli.values().is_empty()
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { Tasks::<L, T>::new(&self.numbers, &*self.moduli.values(), host) }.run()
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let (moduli, modulus) = match self.moduli {
            State::Shared(q) => (ptr::null(), q.0),
            State::PerRow(ref values) => (values.address.cast_const().cast(), Default::default()),
        };
        let job = sys::warpmod_long_job {
            numbers: sys::warpmod_numbers { first_rejected: device.first_rejected, ..self.numbers },
            moduli,
            moduli_count: self.moduli.values().len() as u64,
            all_whole: device.flag,
            modulus,
            ..Default::default()
        };
        // SAFETY: C++ plans the launches of these kernels. Offsets bring the flag that they need.
        unsafe {
            device.launch_all(
                |launch: &sys::warpmod_launch<sys::warpmod_long_job<_>>| {
                    kernel::<L, T>(launch.kernel, launch.arguments.lanes)
                },
                |sink| (T::CALLS.long_launches)(&job, device.resident_blocks, sink),
            )
        }
    }
}
