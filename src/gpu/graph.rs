//! CUDA graphs that own what they use.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::{fmt, ptr};

use cudarc::driver::sys::{self, CUgraphInstantiate_flags, CUgraphNodeType, CUstreamCaptureMode};
use cudarc::driver::{
    CudaFunction, CudaGraph, CudaModule, CudaSlice, CudaStream, CudaView, CudaViewMut, result,
};

use super::buffer::region_of;
use super::capture::{Capture, CaptureStream, ENDED, Region};
use super::handle::Gpu;
use crate::batch::{Arrays, Buffer, BufferMut, Raw, Rejection};
use crate::element::Plain;
use crate::error::{Error, Result};

/// What a [`Graph`] can keep alive: device buffers, tables, plans and your own kernels, owned or
/// borrowed, alone or in tuples, arrays and vectors. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a graph cannot keep `{Self}`",
    note = "give `capture` device buffers and tables; divisors and rings go into its closure"
)]
pub trait Kept {
    #[doc(hidden)]
    fn lend<'a>(&'a mut self, gpu: &'a Gpu, all: &mut Vec<Lent<'a>>) -> Result<()>;
}

/// One thing that a graph keeps, borrowed until the work is enqueued.
pub struct Lent<'a> {
    identity: Identity,
    /// A share in a table's memory or in a module. While the graph has it, no other takes its address.
    share: Option<Box<dyn Any + Send + Sync>>,
    _raw: Option<Raw<'a>>,
}

/// Its memory if it has any, and numbers that tell it from others with that memory.
type Identity = (Option<Region>, [usize; 3]);

impl<'a> Lent<'a> {
    fn buffer<T: 'static>(raw: Raw<'a>, is_exclusive: bool) -> Self {
        let identity = (Some(region_of::<T>(&raw, is_exclusive)), [0; 3]);
        Self { identity, share: None, _raw: Some(raw) }
    }

    pub(crate) fn arrays<E: Plain>(
        arrays: &'a Arrays<E, Gpu>,
        gpu: &'a Gpu,
        numbers: [usize; 3],
    ) -> Result<Self> {
        let Self { identity, _raw, .. } = Self::buffer::<E>(arrays.memory.raw(gpu)?, false);
        Ok(Self {
            identity: (identity.0, numbers),
            share: Some(Box::new(arrays.memory.clone())),
            _raw,
        })
    }

    fn code(share: impl Any + Send + Sync, address: usize) -> Self {
        Self { identity: (None, [address, 0, 0]), share: Some(Box::new(share)), _raw: None }
    }
}

/// Work that was captured once, and can be launched many times at the cost of one launch.
///
/// ```no_run
/// use warpmod::{Backend, FastModDiv, Gpu, op};
///
/// let (gpu, ten) = (Gpu::open(0)?, FastModDiv::new(10u32)?);
/// let buffers = (gpu.upload(&[1234u32])?, gpu.zeros::<u32>(1)?);
/// let mut graph = gpu.capture(buffers, |gpu, (numbers, digits)| {
///     gpu.map(op::Rem(ten), &*numbers, digits)?;
///     gpu.map_in_place(op::Div(ten), numbers)
/// })?;
/// for digit in [4, 3, 2, 1] {
///     graph.launch()?;
///     assert_eq!(gpu.download(&graph.kept().1)?, [digit]);
/// }
/// # Ok::<(), warpmod::Error>(())
/// ```
pub struct Graph<K> {
    graph: Handle,
    kept: K,
    identities: Vec<Identity>,
    _shares: Vec<Option<Box<dyn Any + Send + Sync>>>,
    verdicts: Vec<(CudaSlice<u64>, Rejection)>,
    _scratch: Vec<CudaSlice<u8>>,
    /// Keeps the crate's kernels loaded.
    gpu: Gpu,
}

/// cudarc's graph, and the stream that it was captured on.
struct Handle(CudaGraph, Arc<CudaStream>);

// SAFETY: the driver lets any thread use a graph, one at a time, and each use takes `&mut Graph`.
unsafe impl Send for Handle {}
// SAFETY: likewise.
unsafe impl Sync for Handle {}

impl Drop for Handle {
    fn drop(&mut self) {
        self.1.context().record_err(self.1.context().bind_to_thread());
    }
}

impl Gpu {
    /// Captures the calls that `work` makes on this thread as a [`Graph`], without running them.
    ///
    /// The graph takes `kept`, which holds every buffer and table that `work` uses; any other is
    /// refused. So are calls that allocate, upload or download, and calls from other threads. A rejected
    /// element is reported by each launch. Values are fixed at capture, so a random fill repeats its draws.
    ///
    /// You can launch your own kernels on the `stream()` of the `Gpu` that `work` gets. Such a launch
    /// is sound only if its module and its buffers are in `kept` too.
    ///
    /// CUDA fails a capture if any thread waits for the whole context meanwhile, as cudarc's
    /// `CudaContext::synchronize` and its first `new_stream` do.
    pub fn capture<K: Kept>(
        &self,
        mut kept: K,
        work: impl FnOnce(&Gpu, &mut K) -> Result<()>,
    ) -> Result<Graph<K>> {
        if Capture::any(Capture::is_ours) {
            return Err(Error::Graph("this thread is already capturing a graph"));
        }
        let (identities, _shares): (Vec<_>, _) =
            self.lend(&mut kept)?.into_iter().map(|lent| (lent.identity, lent.share)).unzip();
        let regions = identities.iter().filter_map(|identity| identity.0.clone()).collect();
        let stream = Arc::new(CaptureStream::new(self.own_stream().context())?);
        let mut gpu = self.clone();
        gpu.capturing = Some(stream.clone());

        stream.own.begin_capture(CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED)?;
        let work = || catch_unwind(AssertUnwindSafe(|| work(&gpu, &mut kept)));
        let (Capture { stream, verdicts, scratch, fills, .. }, outcome) =
            Capture::during(stream.own.clone(), regions, work);
        let graph = stream.end_capture(CUgraphInstantiate_flags(0));

        outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
        let graph = graph?.ok_or(ENDED)?;
        if other_than_kernels(&graph)? != fills {
            // cudarc's copies are safe to call, but a replay would use memory that nothing keeps.
            return Err(Error::Graph(
                "a graph can hold kernels, but not cudarc's copies or allocations",
            ));
        }
        let graph = Handle(graph, stream);
        Ok(Graph {
            graph,
            kept,
            identities,
            _shares,
            verdicts,
            _scratch: scratch,
            gpu: self.clone(),
        })
    }

    fn lend<'a>(&'a self, kept: &'a mut impl Kept) -> Result<Vec<Lent<'a>>> {
        let mut all = Vec::new();
        kept.lend(self, &mut all).map(|()| all)
    }
}

fn other_than_kernels(graph: &CudaGraph) -> Result<usize> {
    let (mut count, mut others) = (0, 0);
    // SAFETY: the graph is live, and the second call writes as many nodes as the first has counted.
    unsafe {
        sys::cuGraphGetNodes(graph.cu_graph(), ptr::null_mut(), &mut count).result()?;
        let mut nodes = vec![ptr::null_mut(); count];
        if count != 0 {
            sys::cuGraphGetNodes(graph.cu_graph(), nodes.as_mut_ptr(), &mut count).result()?;
        }
        for node in nodes {
            let mut kind = 0u32; // A newer driver may have kinds that cudarc's enum lacks.
            sys::cuGraphNodeGetType(node, (&raw mut kind).cast()).result()?;
            others += usize::from(kind != CUgraphNodeType::CU_GRAPH_NODE_TYPE_KERNEL as u32);
        }
    }
    Ok(others)
}

impl<K: Kept> Graph<K> {
    /// Enqueues the work on the stream of the `Gpu` that captured it. If any of it can reject an
    /// element, this waits, and the error names the first such element.
    pub fn launch(&mut self) -> Result<()> {
        self.gpu.check_not_capturing()?;
        let (stream, lent) = (self.gpu.own_stream(), self.gpu.lend(&mut self.kept)?);
        if !lent.iter().map(|lent| &lent.identity).eq(&self.identities) {
            return Err(Error::Graph(
                "a buffer, table, plan or module of the graph was replaced; write into buffers instead",
            ));
        }
        stream.context().bind_to_thread()?;
        // SAFETY: the graph's kernels are loaded, and all the memory that they use is borrowed.
        unsafe { result::graph::launch(self.graph.0.cu_graph_exec(), stream.cu_stream()) }?;
        drop(lent);
        self.verdicts.iter().try_for_each(|(slot, rejection)| self.gpu.verdict(slot, *rejection))
    }

    /// What it keeps, to read results from.
    pub fn kept(&self) -> &K {
        &self.kept
    }

    /// What it keeps, to write the next inputs into. After any of it is replaced, it refuses to launch.
    pub fn kept_mut(&mut self) -> &mut K {
        &mut self.kept
    }

    /// Drops the graph, and gives back what it kept.
    pub fn into_kept(self) -> K {
        self.kept
    }
}

impl<K> fmt::Debug for Graph<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({} kept)", self.identities.len())
    }
}

macro_rules! kept {
    ($([$($generics:tt)*] $type:ty: |$this:ident, $gpu:ident, $all:ident| $body:expr;)*) => {$(
        impl<$($generics)*> Kept for $type {
            fn lend<'a>(&'a mut self, $gpu: &'a Gpu, $all: &mut Vec<Lent<'a>>) -> Result<()> {
                let $this = self;
                $body;
                Ok(())
            }
        }
    )*};
}

kept! {
    [T: 'static] CudaSlice<T>: |this, gpu, all| all.push(Lent::buffer::<T>(this.raw_mut(gpu)?, true));
    [T: 'static] CudaViewMut<'_, T>: |this, gpu, all| all.push(Lent::buffer::<T>(this.raw_mut(gpu)?, true));
    [T: 'static] &CudaSlice<T>: |this, gpu, all| all.push(Lent::buffer::<T>(this.raw(gpu)?, false));
    [T: 'static] CudaView<'_, T>: |this, gpu, all| all.push(Lent::buffer::<T>(this.raw(gpu)?, false));
    [] Arc<CudaModule>: |this, _gpu, all| all.push(Lent::code(this.clone(), Arc::as_ptr(this).addr()));
    [] CudaFunction: |this, _gpu, all| all.push(Lent::code(this.clone(), this.cu_function().addr()));
    [K: Kept] &mut K: |this, gpu, all| K::lend(this, gpu, all)?;
    [K: Kept] Vec<K>: |this, gpu, all| this.iter_mut().try_for_each(|one| one.lend(gpu, all))?;
    [K: Kept, const N: usize] [K; N]: |this, gpu, all| this.iter_mut().try_for_each(|one| one.lend(gpu, all))?;
}

/// Lets a graph keep a value, or a reference to one, whose kernels only read its field `arrays`.
/// If values that share those arrays can differ, `numbers` is a function that tells them apart.
macro_rules! kept_arrays {
    ([$($generics:tt)*] $type:ty $(, $numbers:expr)?) => {
        $crate::gpu::kept_arrays!(one [$($generics)*] $type $(, $numbers)?);
        $crate::gpu::kept_arrays!(one [$($generics)*] &$type $(, $numbers)?);
    };
    (one [$($generics:tt)*] $type:ty $(, $numbers:expr)?) => {
        impl<$($generics)*> $crate::gpu::Kept for $type {
            fn lend<'a>(&'a mut self, gpu: &'a $crate::gpu::Gpu, all: &mut Vec<$crate::gpu::Lent<'a>>) -> Result<()> {
                let numbers: &[fn(&Self) -> _] = &[$($numbers)?];
                let numbers = numbers.first().map_or([0; 3], |numbers| numbers(self));
                $crate::gpu::Lent::arrays(&self.arrays, gpu, numbers).map(|lent| all.push(lent))
            }
        }
    };
}
pub(crate) use kept_arrays;

macro_rules! tuples {
    ($(($($field:tt $type:ident),*))*) => {
        kept! {$(
            [$($type: Kept),*] ($($type,)*): |this, gpu, all| { $(this.$field.lend(gpu, all)?;)* };
        )*}
    };
}

tuples! {
    (0 A) (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D) (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
}
