//! Random numbers.

mod fill;
mod generator;
mod normal;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use fill::fill_kernels;
pub use fill::{Draw, FloatDraw};
pub use generator::Mrg32k3a;
pub use normal::NormalDraws;
