//! Residue number systems: long numbers to residues and back, and conversion between two bases.

mod basis;
mod conversion;
mod table;

pub use basis::RnsBasis;
pub use conversion::RnsConversion;
#[cfg(all(test, feature = "gpu"))]
pub(crate) use table::rns_kernel;
