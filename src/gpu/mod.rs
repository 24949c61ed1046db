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

pub use compiler::Compiler;
#[cfg(test)]
pub(crate) use compiler::HEADERS;
pub use graph::{Graph, Kept};
pub(crate) use graph::{Lent, kept_arrays};
pub use handle::Gpu;
