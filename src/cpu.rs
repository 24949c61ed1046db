//! The CPU back end.

use std::ops::Range;
use std::ptr;

use rayon::prelude::*;

use crate::batch::{AsDevice, Device, Elements, Job, Raw, Read, State, Write};
use crate::error::{check, out_of_memory};
use crate::{Backend, Check, Element, Method, Plain, Result, sys};

/// Runs operations on slices, with the widest vectors that this CPU has, and on rayon's threads
/// when a slice is large.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cpu {
    single_threaded: bool,
    method: Option<Method>,
    reciprocal_error: i8,
}

/// Elements in a task: some tens of microseconds, against a few to hand it over.
const TASK: usize = 1 << 16;

impl Cpu {
    /// The CPU at its fastest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps all work on the calling thread.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { single_threaded: true, ..self }
    }

    /// Runs the very algorithms that a GPU would, on an exact model of its floating point. This is
    /// slow, and meant for tests.
    #[must_use]
    pub fn modelling(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Sets the error of the modelled approximate reciprocals, from -127 to 127, in 127ths of the
    /// bound that the proofs allow. No result depends on it.
    #[must_use]
    pub fn with_reciprocal_error(self, reciprocal_error: i8) -> Self {
        Self { reciprocal_error, ..self }
    }

    pub(crate) fn method_code(&self) -> sys::warpmod_method {
        self.method.map_or(sys::WARPMOD_AUTOMATIC, Method::code)
    }

    /// Calls `task` on disjoint ranges that cover `0..len`, where an item costs as much as `weight`
    /// elements, and combines the results.
    pub(crate) fn split<T: Send>(
        &self,
        len: usize,
        weight: usize,
        task: impl Fn(Range<usize>) -> Result<T> + Sync,
        combine: impl Fn(T, T) -> T + Sync,
    ) -> Result<T> {
        let step = TASK.div_ceil(weight.max(1));
        if self.single_threaded || len < 4 * step {
            return task(0..len);
        }
        (0..len.div_ceil(step))
            .into_par_iter()
            .map(|i| task(i * step..len.min((i + 1) * step)))
            .try_reduce_with(|a, b| Ok(combine(a, b)))
            .expect("there are at least four tasks")
    }

    /// # Safety
    /// `job` must describe host buffers, as [`Job`]'s maker checks.
    pub(crate) unsafe fn run(&self, job: &Job) -> Result<Check> {
        let shared = Shared(job);
        let task = |range: Range<usize>| {
            let (mut start, mut first) = (range.start, Check::NONE);
            while start < range.end {
                let end = range.end.min((start / shared.get().row_len + 1) * shared.get().row_len);
                // SAFETY: the range is inside one row, and no other task has any of it.
                first = first.min(unsafe { self.run_part(shared.get(), start..end) }?);
                start = end;
            }
            Ok(first)
        };
        Ok(Check::known(self.split(job.batch.count as usize, 1, task, u64::min)?, job.rejection))
    }

    /// Returns the index of the first rejected element.
    ///
    /// # Safety
    /// As `run`. `part` must be inside one row, and not in use by another thread.
    unsafe fn run_part(&self, job: &Job, part: Range<usize>) -> Result<u64> {
        let mut first = Check::NONE;
        let batch = sys::warpmod_batch {
            inputs: job.batch.inputs.map(|at| at.wrapping_byte_add(part.start * job.input_size)),
            outputs: job.batch.outputs.map(|at| at.wrapping_byte_add(part.start * job.output_size)),
            count: part.len() as u64,
            first_rejected: &raw mut first,
            method: self.method_code(),
            reciprocal_error: self.reciprocal_error,
            ..job.batch
        };
        let value = match &job.state {
            State::Shared(value) => *value,
            State::PerRow(values) => {
                values.address.wrapping_byte_add(part.start / job.row_len * job.state_size)
            }
        };
        // SAFETY: the arrays that the operation uses hold all of `part`.
        check(unsafe { (job.apply)(value, job.functor.op, &batch) })?;
        Ok(first.saturating_add(part.start as u64))
    }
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

/// An empty `Vec` with room for `len` elements, or an error in place of an abort.
pub(crate) fn reserve<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| out_of_memory::<T>(len))?;
    Ok(values)
}

impl AsDevice for Cpu {
    fn device(&self) -> Device<'_> {
        Device::Cpu(self)
    }
}

impl Backend for Cpu {
    type Owned<T: Plain> = Vec<T>;

    fn upload<T: Plain>(&self, values: &[T]) -> Result<Vec<T>> {
        let mut copy = reserve(values.len())?;
        copy.extend_from_slice(values);
        Ok(copy)
    }

    fn zeros<T: Element>(&self, len: usize) -> Result<Vec<T>> {
        let mut zeros = reserve(len)?;
        zeros.resize(len, T::default());
        Ok(zeros)
    }

    fn download<T: Plain>(&self, buffer: &Vec<T>) -> Result<Vec<T>> {
        self.upload(buffer)
    }
}

macro_rules! host_buffers {
    ($($buffer:ty $(where const $len:ident)?),*) => {$(
        impl<T $(, const $len: usize)?> Elements for $buffer {
            type Element = T;
        }

        impl<T $(, const $len: usize)?> Read<Cpu> for $buffer {
            fn read<'a>(&'a self, _: &'a Cpu) -> Result<Raw<'a>> {
                Ok(Raw::host(ptr::from_ref(&self[..]).cast_mut()))
            }
        }

        impl<T $(, const $len: usize)?> Write<Cpu> for $buffer {
            fn write<'a>(&'a mut self, _: &'a Cpu) -> Result<Raw<'a>> {
                Ok(Raw::host(ptr::from_mut(&mut self[..])))
            }
        }
    )*};
}

host_buffers!([T], Vec<T>, Box<[T]>, [T; N] where const N);
