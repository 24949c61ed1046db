//! Long numbers modulo a word.

mod launches;
mod modulus;
mod numbers;
mod remainders;
mod tasks;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use launches::long_kernels;
pub use modulus::LongModulus;
pub use numbers::Numbers;
pub use remainders::Moduli;
