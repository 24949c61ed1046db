//! One vocabulary for slices on the CPU and buffers on the GPU. It knows no topic.

mod arrays;
mod backend;
mod buffer;
mod check;
mod device;
mod example;
mod host;
mod job;
#[cfg(feature = "gpu")]
mod loan;
mod map;
mod operands;
mod source;
mod view;

pub(crate) use arrays::{Arrays, Plan};
pub use backend::Backend;
pub(crate) use buffer::Raw;
pub use buffer::{Buffer, BufferMut, Holds};
pub use check::Check;
pub(crate) use check::Rejection;
#[cfg(feature = "gpu")]
pub(crate) use device::Command;
pub use device::Method;
pub(crate) use device::{Device, Kernel};
pub(crate) use example::example;
pub(crate) use host::{Host, Shared};
pub(crate) use job::Job;
#[cfg(feature = "gpu")]
pub(crate) use loan::Loan;
pub use map::{Op, Operation};
pub(crate) use map::{Recipe, map_arguments};
pub use operands::{InPlace, Inputs, Outputs, Scalar};
pub use source::{PerRow, Source};
pub(crate) use source::{State, Stateless, precomputed};
pub use view::View;
