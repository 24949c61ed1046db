//! Division by a precomputed divisor, and tensor indexing built on it.

mod divisor;
mod index52;
mod layout;
pub mod ops;

pub(crate) use divisor::DivisorState;
pub use divisor::{Dividend, FastModDiv};
pub use index52::Index52;
pub use layout::{Order, StridedLayout};
