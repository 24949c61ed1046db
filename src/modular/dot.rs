//! The dot product, which reduces once at the end.

use std::ptr;
use std::sync::{Mutex, PoisonError};

use super::ring::FastModulus;
use super::width::Unsigned;
use crate::batch::{Backend, Buffer, BufferMut, Device, Host, Job, Kernel, Shared, map_arguments};
use crate::error::{Result, check, check_length};
use crate::sys;

impl<T: Unsigned> FastModulus<T> {
    /// The sum of `a[i] * b[i]`. On a GPU this allocates a word and waits.
    ///
    /// ```
    /// let m = warpmod::FastModulus::new(10u64)?;
    /// assert_eq!(m.dot(&warpmod::Cpu::new(), &[u64::MAX, 2], &[3, 4])?, 3);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn dot<B: Backend>(
        &self,
        on: &B,
        a: &(impl Buffer<B, Element = T> + ?Sized),
        b: &(impl Buffer<B, Element = T> + ?Sized),
    ) -> Result<T> {
        let mut sum = on.zeros(1)?;
        self.dot_into(on, a, b, &mut sum)?;
        Ok(on.download(&sum)?[0])
    }

    /// As [`dot`](Self::dot), to a buffer of one element. On a GPU this only enqueues the work.
    pub fn dot_into<B: Backend>(
        &self,
        on: &B,
        a: &(impl Buffer<B, Element = T> + ?Sized),
        b: &(impl Buffer<B, Element = T> + ?Sized),
        sum: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        let (a, b, sum) = (a.raw(on)?, b.raw(on)?, sum.raw_mut(on)?);
        check_length(a.len, b.len)?;
        check_length(1, sum.len)?;
        let batch = sys::warpmod_batch {
            inputs: [a.address, b.address, ptr::null()],
            outputs: [sum.address, ptr::null_mut()],
            count: a.len as u64,
            type_: T::TYPE,
            ..Default::default()
        };
        // SAFETY: the buffers are the back end's.
        unsafe { on.run(&Dot { modulus: *self, batch }) }?.wait()
    }
}

/// The batch has two inputs of `T`, and one word as its output.
struct Dot<T: Unsigned> {
    modulus: FastModulus<T>,
    batch: sys::warpmod_batch,
}

pub(crate) const fn dot_kernel<T: Unsigned>() -> Kernel {
    Kernel::new("modular/dot.cuh", "dot", "type_t<#>", &[T::TYPE])
}

impl<T: Unsigned> Job for Dot<T> {
    fn is_empty(&self) -> bool {
        false // An empty sum is still written.
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let (m, whole, total) = (self.modulus, Shared(self.batch), Mutex::new(T::zero()));
        host.split(self.batch.count as usize, 1, &|range| {
            let mut sum = T::zero();
            let mut part = host.part_of(&whole.get(), range, [size_of::<T>(), 0]);
            part.outputs[0] = (&raw mut sum).cast();
            // SAFETY: the part is inside both inputs, and has a word for the result.
            check(unsafe { (T::CALLS.dot)(&m.0, &part) })?;
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            *total = m.add(*total, sum);
            Ok(())
        })?;
        let total = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the output is one word on the host.
        unsafe { *self.batch.outputs[0].cast() = total };
        Ok(())
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let job = map_arguments(self.batch, self.modulus.0);
        // SAFETY: C++ plans the launch of this kernel.
        unsafe {
            device.launch_all(
                |_| dot_kernel::<T>(),
                |sink| (T::CALLS.dot_launches)(&job, device.resident_blocks, sink),
            )
        }
    }
}
