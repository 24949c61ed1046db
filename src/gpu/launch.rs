//! Launching the crate's own kernels.

use std::ffi::c_void;
use std::ptr;

use cudarc::driver::result;

use super::{Gpu, Kernel};
use crate::batch::{Job, Rejection, State, Write};
use crate::{Check, Error, Result, sys};

/// The address of a kernel argument.
pub(crate) fn argument<T>(value: &T) -> *mut c_void {
    ptr::from_ref(value).cast_mut().cast()
}

/// The blocks that hold this many threads.
pub(crate) fn blocks_for(threads: usize) -> usize {
    threads.div_ceil(sys::WARPMOD_BLOCK_THREADS as usize)
}

impl Gpu {
    /// Enqueues `kernel` on `blocks` blocks, if there are any.
    ///
    /// # Safety
    /// `arguments` must be the addresses of the kernel's arguments, and must meet its contract.
    pub(crate) unsafe fn launch(
        &self,
        kernel: Kernel,
        blocks: usize,
        arguments: &mut [*mut c_void],
    ) -> Result<()> {
        let Ok(blocks) = i32::try_from(blocks) else {
            return Err(Error::Invalid("the batch needs more than 2^31 - 1 blocks; split it"));
        };
        let function = self.kernels.get(kernel, self.method)?;
        if blocks == 0 {
            return Ok(());
        }
        self.stream.context().bind_to_thread()?;
        let (grid, block) = ((blocks as u32, 1, 1), (sys::WARPMOD_BLOCK_THREADS, 1, 1));
        let (function, stream) = (function.cu_function(), self.stream.cu_stream());
        // SAFETY: the function and the stream are live in the current context, and the caller
        // vouches for the arguments.
        Ok(unsafe { result::launch_kernel(function, grid, block, 0, stream, arguments) }?)
    }

    /// Calls `launch` with the device address of a slot for the first rejected index, or with null
    /// if nothing can be rejected.
    pub(crate) fn checked(
        &self,
        rejection: Option<Rejection>,
        launch: impl FnOnce(*mut u64) -> Result<()>,
    ) -> Result<Check> {
        let Some(rejection) = rejection else {
            return launch(ptr::null_mut()).map(|()| Check::passed());
        };
        let mut slot = self.filled::<u64>(1, Check::NONE as u8)?;
        launch(slot.write(self)?.address.cast())?;
        Ok(Check::on_device(slot, rejection))
    }

    /// # Safety
    /// `job` must describe buffers of this context, as [`Job`]'s maker checks.
    pub(crate) unsafe fn run(&self, job: &Job) -> Result<Check> {
        let tile = sys::WARPMOD_TILE_BYTES as usize / job.input_size.max(job.output_size);
        let (row_len, tiles) = (job.row_len as u64, job.row_len.div_ceil(tile));
        self.checked(job.rejection, |first_rejected| {
            let batch = sys::warpmod_batch { first_rejected, ..job.batch };
            match &job.state {
                State::Shared(value) => {
                    let arguments = &mut [value.cast_mut(), argument(&batch)];
                    // SAFETY: `map` takes the functor's state and a batch, and a block per tile.
                    unsafe { self.launch(Kernel::map(job.functor, false), tiles, arguments) }
                }
                State::PerRow(values) => {
                    let arguments =
                        &mut [argument(&values.address), argument(&batch), argument(&row_len)];
                    // SAFETY: `map_rows` takes a state per row, a batch and the length of a row,
                    // and a block per tile of each row.
                    unsafe {
                        self.launch(Kernel::map(job.functor, true), tiles * values.len, arguments)
                    }
                }
            }
        })
    }
}
