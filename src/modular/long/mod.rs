//! Long numbers modulo a word.

mod modulus;
mod numbers;
mod remainders;
mod tasks;

pub use modulus::LongModulus;
pub use numbers::Numbers;
pub use remainders::Moduli;
#[cfg(all(test, feature = "gpu"))]
pub(crate) use remainders::long_kernels;
