//! What a job gets from a GPU.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

use crate::error::Result;
use crate::sys;

/// How results are computed. Both methods give the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// Avoids the FP64 pipe, for cards where it is slow.
    Integer,
    /// Uses the FP64 pipe, for cards where it runs at half the rate of FP32.
    Fp64,
}

impl Method {
    pub(crate) fn code(self) -> sys::warpmod_method {
        match self {
            Self::Integer => sys::WARPMOD_INTEGER,
            Self::Fp64 => sys::WARPMOD_FP64,
        }
    }
}

/// Names a kernel in `csrc/header`, as `entry<subject, method>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    header: &'static str,
    entry: &'static str,
    /// C++, in which each `#` stands for the next of `values`.
    subject: &'static str,
    values: [u32; 4],
    takes_method: bool,
}

impl Kernel {
    pub(crate) const fn new(
        header: &'static str,
        entry: &'static str,
        subject: &'static str,
        some: &[u32],
    ) -> Self {
        let mut values = [0; 4];
        values.split_at_mut(some.len()).0.copy_from_slice(some);
        Self { header, entry, subject, values, takes_method: true }
    }

    /// For a kernel that is `entry<subject>`.
    pub(crate) const fn without_method(self) -> Self {
        Self { takes_method: false, ..self }
    }

    /// The element-wise kernel for a functor.
    pub(crate) const fn map(header: &'static str, functor: &'static str, values: &[u32]) -> Self {
        Self::new(header, "map", functor, values)
    }

    /// The kernel for the same functor, with one state or with one for each row.
    pub(crate) const fn per_row(self, is_per_row: bool) -> Self {
        if is_per_row { Self { entry: "map_rows", ..self } } else { self }
    }

    pub(crate) fn source(&self) -> String {
        format!(
            "#include \"map.cuh\"\n#include \"{}\"\nusing namespace warpmod::batch;\n",
            self.header
        )
    }

    pub(crate) fn expression(&self, method: Method) -> String {
        let fill = |text: String, value: &u32| text.replacen('#', &value.to_string(), 1);
        let subject = self.values.iter().fold(self.subject.into(), fill);
        if self.takes_method {
            format!("{}<{subject}, method_t<{}>>", self.entry, method.code())
        } else {
            format!("{}<{subject}>", self.entry)
        }
    }
}

/// One step of a job, for a stream.
pub(crate) enum Command {
    /// `launch.arguments` is the address of the kernel's one argument.
    Launch {
        kernel: Kernel,
        launch: sys::warpmod_launch<*const c_void>,
    },
    Fill {
        address: *mut c_void,
        bytes: usize,
        byte: u8,
    },
}

pub struct Device<'a> {
    /// Enough blocks to fill the device once.
    pub(crate) resident_blocks: u64,
    /// Whether the work goes into a graph, which may run on another stream.
    pub(crate) is_graph: bool,
    pub(crate) can_start_early: bool,
    /// The slot that rejected elements lower to their index, or null if the job rejects none.
    pub(crate) first_rejected: *mut u64,
    /// A word for the job's own launches, which starts as all ones. Null if `first_rejected` is.
    pub(crate) flag: *mut u64,
    /// The job's `scratch_bytes`, with any contents.
    pub(crate) scratch: *mut c_void,
    /// Only this module's `unsafe` functions call it.
    pub(crate) enqueue: &'a dyn Fn(Command) -> Result<()>,
}

impl Device<'_> {
    /// Enqueues `kernel` on blocks of the usual size.
    ///
    /// # Safety
    /// `arguments` must point to the kernel's argument, and that and the grid must meet its contract.
    pub(crate) unsafe fn launch(
        &self,
        kernel: Kernel,
        blocks: u64,
        arguments: *const c_void,
    ) -> Result<()> {
        let launch = sys::warpmod_launch {
            kernel: 0,
            threads: sys::WARPMOD_BLOCK_THREADS,
            blocks,
            shared_bytes: 0,
            starts_early: false,
            arguments,
            _phantom_0: PhantomData,
        };
        (self.enqueue)(Command::Launch { kernel, launch })
    }

    /// Enqueues the launches that `plan` pushes. `name` tells the kernel for each.
    ///
    /// # Safety
    /// As `launch`, for each. `plan` must not keep the sink.
    pub(crate) unsafe fn launch_all<A: Copy>(
        &self,
        name: impl Fn(&sys::warpmod_launch<A>) -> Kernel,
        plan: impl FnOnce(sys::warpmod_sink<A>),
    ) -> Result<()> {
        /// The first failure ends the work.
        struct Context<'a, A>(
            &'a Device<'a>,
            &'a dyn Fn(&sys::warpmod_launch<A>) -> Kernel,
            Result<()>,
        );

        unsafe extern "C" fn push<A>(context: *mut c_void, planned: *const sys::warpmod_launch<A>) {
            // SAFETY: the context is the one below, and C++ passes a live launch.
            let (Context(device, name, outcome), planned) =
                unsafe { (&mut *context.cast::<Context<A>>(), &*planned) };
            let launch = sys::warpmod_launch {
                kernel: planned.kernel,
                threads: planned.threads,
                blocks: planned.blocks,
                shared_bytes: planned.shared_bytes,
                arguments: ptr::from_ref(&planned.arguments).cast(),
                starts_early: planned.starts_early && device.can_start_early,
                _phantom_0: PhantomData,
            };
            if outcome.is_ok() {
                *outcome = (device.enqueue)(Command::Launch { kernel: name(planned), launch });
            }
        }

        unsafe extern "C" fn clear<A>(context: *mut c_void, address: *mut c_void, bytes: u64) {
            // SAFETY: the context is the one below, and C++ clears only the job's outputs.
            unsafe {
                let Context(device, _, outcome) = &mut *context.cast::<Context<A>>();
                *outcome = outcome.clone().and_then(|()| device.fill(address, bytes as usize, 0));
            }
        }

        let mut state = Context(self, &name, Ok(()));
        let (context, push, clear) =
            ((&raw mut state).cast(), Some(push::<A> as _), Some(clear::<A> as _));
        plan(sys::warpmod_sink { context, push, clear, _phantom_0: PhantomData });
        state.2
    }

    /// Enqueues setting each byte of a range.
    ///
    /// # Safety
    /// The range must be writable, and `byte` must make valid elements.
    pub(crate) unsafe fn fill(&self, address: *mut c_void, bytes: usize, byte: u8) -> Result<()> {
        (self.enqueue)(Command::Fill { address, bytes, byte })
    }
}
