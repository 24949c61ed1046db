//! Number-theoretic transforms.

mod job;
mod plan;
mod tables;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use job::transform_kernel;
pub use plan::{Ntt, NttView};
pub use tables::Wrapping;
