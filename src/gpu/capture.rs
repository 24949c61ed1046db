//! The graph that this thread is capturing. While there is one, the thread's work on that context
//! goes into it, through whichever `Gpu` or table it comes.

use std::any::TypeId;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use cudarc::driver::{CudaContext, CudaSlice, CudaStream};

use crate::batch::Rejection;
use crate::error::{Error, Result};

/// A buffer's addresses, and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub addresses: Range<usize>,
    pub element: TypeId,
}

pub(super) struct Capture {
    pub stream: Arc<CudaStream>,
    /// The buffers that the graph will keep alive.
    pub kept: Vec<Region>,
    /// A slot for each call that can reject an element.
    pub verdicts: Vec<(CudaSlice<u64>, Rejection)>,
    /// The nodes that we added and that are not kernels.
    pub fills: usize,
}

thread_local! {
    pub(super) static CAPTURE: RefCell<Option<Capture>> = const { RefCell::new(None) };
}

impl Capture {
    /// Calls `visit` if this thread is capturing on `context`.
    pub(super) fn with<R>(context: &CudaContext, visit: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let found = CAPTURE.try_with(|capture| {
            let mut capture = capture.borrow_mut();
            capture.as_mut().filter(|capture| **capture.stream.context() == *context).map(visit)
        });
        found.ok().flatten()
    }

    pub(super) fn check_kept(&self, used: &Region) -> Result<()> {
        let Range { start, end } = used.addresses;
        let holds = |kept: &Region| {
            kept.element == used.element
                && kept.addresses.start <= start
                && end <= kept.addresses.end
        };
        if start == end || self.kept.iter().any(holds) {
            return Ok(());
        }
        Err(Error::Graph(
            "a graph can use only the buffers and tables that were given to `capture`",
        ))
    }
}
