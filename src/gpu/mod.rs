//! The GPU back end, over cudarc. It needs the NVIDIA driver and NVRTC at run time.

mod allocator;
mod buffer;
mod cache;
mod capture;
mod compiler;
mod context;
mod graph;
mod handle;
mod launch;
mod nvrtc;

pub(crate) use buffer::Lent;
pub use compiler::Compiler;
#[cfg(test)]
pub(crate) use compiler::HEADERS;
pub(crate) use graph::kept_arrays;
pub use graph::{Graph, Kept};
pub use handle::Gpu;
