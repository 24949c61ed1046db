//! Modular arithmetic for every word-size modulus.

mod dot;
pub mod form;
mod long;
pub mod ops;
mod residue;
mod ring;
mod width;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use long::kernel as long_kernel;
pub use long::{LongModulus, Moduli, Numbers};
pub use residue::{FixedMultiplier, Residue};
pub use ring::{FastModulus, Fold, Fp64Ring, Montgomery, Ring, ShoupRing};
pub use width::{Reducible, Unsigned};

use crate::Register;
use crate::batch::scalar;

/// Whether `n` is prime. The answer is certain for every value, and no negative number is prime.
///
/// ```
/// assert!(warpmod::is_prime(u64::MAX - 58));
/// assert!(!warpmod::is_prime(561));
/// ```
pub fn is_prime<T: Register>(n: T) -> bool {
    scalar(ops::IsPrime, [n])[0]
}
