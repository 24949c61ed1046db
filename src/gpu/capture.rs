//! The graphs that are being captured. A capturing thread's work on that context goes into its graph,
//! through whichever `Gpu` or table it comes. Other threads are kept off its stream and its buffers.

use std::any::TypeId;
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use cudarc::driver::{CudaContext, CudaSlice, CudaStream};

use super::allocator::twin_of;
use crate::batch::Rejection;
use crate::error::{Error, Result};

/// A buffer's addresses, what it holds, and whether its borrower can write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub addresses: Range<usize>,
    pub element: TypeId,
    pub is_exclusive: bool,
}

/// A stream to capture on, since the default one cannot be.
#[derive(Debug)]
pub(super) struct CaptureStream {
    pub own: Arc<CudaStream>,
    /// The same stream, for the user. A capture cannot wait for events from outside it, so this is on
    /// a handle with no streams of its own, for which cudarc uses none. Event tracking stays on there,
    /// since we take turning it off as the user's `unsafe` promise to order all work.
    pub public: Arc<CudaStream>,
}

impl CaptureStream {
    pub(super) fn new(context: &Arc<CudaContext>) -> Result<Self> {
        let [hidden, public] = [twin_of(context)?, twin_of(context)?];
        // SAFETY: this handle has no buffers, and no user can reach it. With tracking on, its first
        // stream would wait for the whole context, and so fail other threads' captures.
        hidden.iter().for_each(|hidden| unsafe { hidden.disable_event_tracking() });
        let own = hidden.as_ref().unwrap_or(context).new_stream()?;
        // SAFETY: the stream is of this context, and `drop` lets it outlive every user.
        let public =
            unsafe { public.as_ref().unwrap_or(context).wrap_borrowed_stream(own.cu_stream()) };
        Ok(Self { own, public })
    }
}

impl Drop for CaptureStream {
    fn drop(&mut self) {
        if Arc::get_mut(&mut self.public).is_none() {
            mem::forget(self.own.clone());
        }
    }
}

pub(super) struct Capture {
    thread: ThreadId,
    pub stream: Arc<CudaStream>,
    /// The buffers that the graph will keep alive.
    kept: Vec<Region>,
    /// A slot for each call that can reject an element.
    pub verdicts: Vec<(CudaSlice<u64>, Rejection)>,
    pub scratch: Vec<CudaSlice<u8>>,
    /// The nodes that we added and that are not kernels.
    pub fills: usize,
}

fn all() -> MutexGuard<'static, Vec<Capture>> {
    static ALL: Mutex<Vec<Capture>> = Mutex::new(Vec::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) const ENDED: Error = Error::Graph("the capture was ended from inside");
pub(super) const OTHER_THREAD: Error =
    Error::Graph("only the thread that called `capture` can use its `Gpu` and its buffers");

impl Capture {
    /// Calls `work` with this thread's capture on the list, and returns both. `work` must not unwind.
    pub(super) fn during<R>(
        stream: Arc<CudaStream>,
        kept: Vec<Region>,
        work: impl FnOnce() -> R,
    ) -> (Self, R) {
        let thread = thread::current().id();
        all().push(Self {
            thread,
            stream,
            kept,
            verdicts: Vec::new(),
            scratch: Vec::new(),
            fills: 0,
        });
        let outcome = work();
        (all().extract_if(.., |one| one.is_ours()).next().expect("it was added above"), outcome)
    }

    pub(super) fn is_ours(&self) -> bool {
        self.thread == thread::current().id()
    }

    /// Whether any thread's capture passes `test`.
    pub(super) fn any(test: impl FnMut(&Self) -> bool) -> bool {
        all().iter().any(test)
    }

    /// Calls `visit` if this thread is capturing on `context`.
    pub(super) fn with<R>(context: &CudaContext, visit: impl FnOnce(&mut Self) -> R) -> Option<R> {
        all().iter_mut().find(|one| one.is_ours() && **one.stream.context() == *context).map(visit)
    }

    /// Refuses a buffer that this thread's graph would not keep. Also refuses one that another thread's
    /// graph holds alone: work on it would run at once, and be missing from that graph.
    pub(super) fn check(context: &CudaContext, used: &Region) -> Result<()> {
        let Range { start, end } = used.addresses;
        let holds = |kept: &Region| {
            (kept.element == used.element && (kept.is_exclusive || !used.is_exclusive))
                && (kept.addresses.start <= start && end <= kept.addresses.end)
        };
        let bars = |kept: &Region| kept.is_exclusive && kept.addresses.contains(&start);
        for one in all().iter().filter(|one| start != end && **one.stream.context() == *context) {
            if one.is_ours() && !one.kept.iter().any(holds) {
                return Err(Error::Graph(
                    "a graph can use only the buffers and tables that were given to `capture`",
                ));
            } else if !one.is_ours() && one.kept.iter().any(bars) {
                return Err(OTHER_THREAD);
            }
        }
        Ok(())
    }
}
