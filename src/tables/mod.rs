//! Power tables with reverse look-up, and packed tables.

mod packed;
mod pow;
mod pow_jobs;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use packed::Gather;
pub use packed::{PackedTable, PackedView};
pub use pow::{Handle, PowTable, PowView};
#[cfg(all(test, feature = "gpu"))]
pub(crate) use pow_jobs::pow_table_kernels;
