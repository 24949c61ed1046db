//! Power tables with reverse look-up, and packed tables.

mod packed;
mod pow;
#[cfg(feature = "gpu")]
mod pow_gpu;
mod view;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use packed::PackedState;
pub use packed::PackedTable;
#[cfg(all(test, feature = "gpu"))]
pub(crate) use pow::PowState;
pub use pow::{Handle, PowTable};
pub use view::{PackedView, PowView, View};
