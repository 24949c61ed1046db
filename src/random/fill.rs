//! Filling a buffer with draws.

use std::marker::PhantomData;

use crate::batch::{Backend, BufferMut, Device, Host, Job, Kernel, Raw, Shared};
use crate::element::{Element, Seal};
use crate::error::{Result, check};
use crate::sys;

/// What a generator can fill a buffer with: `u32`, `f32` or `f64`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a generator fills buffers of `u32`, `f32` or `f64`, not `{Self}`"
)]
pub trait Draw: Element {
    #[doc(hidden)]
    const DRAW: (sys::warpmod_draw, Seal);
}

impl Draw for u32 {
    const DRAW: (sys::warpmod_draw, Seal) = (sys::WARPMOD_DRAW_U32, Seal);
}

/// The type of a normal draw, or of one in (0, 1): `f32` or `f64`. This trait is sealed.
#[diagnostic::on_unimplemented(message = "these draws are `f32` or `f64`, not `{Self}`")]
pub trait FloatDraw: Draw {
    #[doc(hidden)]
    const OPEN: sys::warpmod_draw;
    #[doc(hidden)]
    const NORMAL: sys::warpmod_draw;
    #[doc(hidden)]
    fn normal_calls() -> &'static sys::warpmod_normal_calls<Self>;
}

macro_rules! float_draws {
    ($type:ty: $uniform:ident, $open:ident, $normal:ident, $calls:ident) => {
        impl Draw for $type {
            const DRAW: (sys::warpmod_draw, Seal) = (sys::$uniform, Seal);
        }

        impl FloatDraw for $type {
            const OPEN: sys::warpmod_draw = sys::$open;
            const NORMAL: sys::warpmod_draw = sys::$normal;

            #[inline]
            fn normal_calls() -> &'static sys::warpmod_normal_calls<Self> {
                // SAFETY: it is a constant.
                unsafe { &sys::$calls }
            }
        }
    };
}

float_draws!(f32: WARPMOD_DRAW_FLOAT, WARPMOD_DRAW_OPEN_FLOAT, WARPMOD_DRAW_NORMAL_FLOAT, warpmod_normal_calls32);
float_draws!(f64: WARPMOD_DRAW_DOUBLE, WARPMOD_DRAW_OPEN_DOUBLE, WARPMOD_DRAW_NORMAL_DOUBLE, warpmod_normal_calls64);

/// A place in a stream: a generator, and the words of a spare normal draw.
type Place = (sys::warpmod_mrg32k3a, [u32; 2]);

/// Fills `buffer`, and returns its length. `after(n)` tells where the stream is after n draws.
///
/// # Safety
/// `draw` must be one that gives a `T`.
pub(super) unsafe fn fill<B: Backend, T: Draw>(
    draw: sys::warpmod_draw,
    after: impl Fn(u64) -> Place + Sync,
    on: &B,
    buffer: &mut (impl BufferMut<B, Element = T> + ?Sized),
) -> Result<u64> {
    let job = Fill { draw, after: &after, output: buffer.raw_mut(on)?, drawn: PhantomData::<T> };
    // SAFETY: the buffer is the back end's.
    unsafe { on.run(&job) }?.wait()?;
    Ok(job.output.len as u64)
}

struct Fill<'a, T> {
    draw: sys::warpmod_draw,
    after: &'a (dyn Fn(u64) -> Place + Sync),
    output: Raw<'a>,
    drawn: PhantomData<T>,
}

const fn kernel(draw: sys::warpmod_draw, run: sys::warpmod_run_length) -> Kernel {
    Kernel::new("random/random.cuh", "fill", "draw_runs<#, #>", &[draw, run])
}

#[cfg(all(test, feature = "gpu"))]
pub(crate) fn fill_kernels() -> Vec<Kernel> {
    let runs = [sys::WARPMOD_SHORT_RUN, sys::WARPMOD_LONG_RUN];
    (0..sys::WARPMOD_DRAWS).flat_map(|draw| runs.map(|run| kernel(draw, run))).collect()
}

impl<T: Draw> Job for Fill<'_, T> {
    fn is_empty(&self) -> bool {
        self.output.len == 0
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let (draw, after) = (self.draw, self.after);
        let values = Shared(self.output.address.cast::<T>());
        host.split(self.output.len, 4, &|range| {
            let (mut generator, mut spare) = after(range.start as u64);
            let (output, count) = (values.get().wrapping_add(range.start), range.len() as u64);
            // SAFETY: the range is inside the buffer, and no other task has any of it.
            check(unsafe {
                sys::warpmod_mrg32k3a_fill_with_spare(
                    &mut generator,
                    spare.as_mut_ptr(),
                    draw,
                    output.cast(),
                    count,
                    host.method,
                )
            })
        })
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let (generator, spare) = (self.after)(0);
        let (output, count) = (self.output.address, self.output.len as u64);
        let job = sys::warpmod_fill { generator, spare, output, count };
        // SAFETY: the plan gives each kernel its grid and a part of this job, and does not keep the sink.
        unsafe {
            device.launch_all(
                |launch| kernel(self.draw, launch.kernel),
                |sink| sys::warpmod_fill_launches(self.draw, &job, device.resident_blocks, sink),
            )
        }
    }
}
