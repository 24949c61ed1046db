//! The dot product, which reduces once at the end.

use std::ops::Range;
use std::ptr;

use crate::batch::Device;
use crate::error::{check, check_length};
use crate::{Backend, Buffer, BufferMut, Cpu, FastModulus, Result, Unsigned, sys};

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
        let (a, b, output) = (a.read(on)?, b.read(on)?, sum.write(on)?);
        check_length(a.len, b.len)?;
        check_length(1, output.len)?;
        match on.device() {
            Device::Cpu(cpu) => {
                // SAFETY: on the CPU, each is a borrowed slice of T, and `output` has one element.
                unsafe {
                    *output.address.cast() = self.dot_on_cpu(cpu, a.as_slice(), b.as_slice())?
                };
                Ok(())
            }
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => {
                use crate::gpu::{argument, blocks_for};

                let batch =
                    batch::<T>(a.address.cast(), b.address.cast(), a.len, output.address.cast());
                let blocks = blocks_for(a.len.div_ceil(4)).min(gpu.resident_blocks());
                // SAFETY: the output is one word of this context, and the kernel takes the state
                // and a batch of two equal inputs.
                unsafe {
                    gpu.set_bytes(&output, size_of::<T>(), 0)?;
                    gpu.launch(Self::DOT_KERNEL, blocks, &mut [argument(self), argument(&batch)])?;
                }
                drop(output);
                on.map_in_place(crate::op::Value(*self), sum)
            }
        }
    }

    #[cfg(feature = "gpu")]
    pub(crate) const DOT_KERNEL: crate::gpu::Kernel = crate::gpu::Kernel {
        header: "dot.cuh",
        entry: "dot",
        functor: <Self as crate::batch::Family<T>>::FUNCTOR,
    };

    fn dot_on_cpu(&self, cpu: &Cpu, a: &[T], b: &[T]) -> Result<T> {
        let part = |range: Range<usize>| {
            let mut sum = T::zero();
            let batch =
                batch(a[range.clone()].as_ptr(), b[range.clone()].as_ptr(), range.len(), &mut sum);
            // SAFETY: the batch has two inputs of its length, and a word for the result.
            check(unsafe {
                T::DOT(&self.0, &sys::warpmod_batch { method: cpu.method_code(), ..batch })
            })?;
            Ok(sum)
        };
        cpu.split(a.len(), 1, part, |x, y| self.add(x, y))
    }
}

fn batch<T: Unsigned>(a: *const T, b: *const T, len: usize, sum: *mut T) -> sys::warpmod_batch {
    sys::warpmod_batch {
        inputs: [a.cast(), b.cast(), ptr::null()],
        outputs: [sum.cast(), ptr::null_mut()],
        count: len as u64,
        type_: T::TYPE,
        ..Default::default()
    }
}
