//! Long numbers modulo a word.

mod modulus;
mod numbers;
mod remainders;

pub use modulus::LongModulus;
pub use numbers::Numbers;
pub use remainders::Moduli;
#[cfg(all(test, feature = "gpu"))]
pub(crate) use remainders::{many_moduli_kernel, one_modulus_kernel};
