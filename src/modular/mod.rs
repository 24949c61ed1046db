//! Modular arithmetic for every word-size modulus.

mod dot;
pub mod form;
mod long;
mod mod_int;
pub mod ops;
mod primes;
mod ring;
mod scalars;
mod state;
mod width;
mod words;

#[cfg(all(test, feature = "gpu"))]
pub(crate) use dot::dot_kernel;
pub use form::Residue;
#[cfg(all(test, feature = "gpu"))]
pub(crate) use long::long_kernels;
pub use long::{LongModulus, Moduli, Numbers};
pub use mod_int::{BabyBear, GoldilocksInt, KoalaBear, ModInt};
pub use primes::{PrimeField, factor, gcd, ntt_primes};
pub use ring::{FastModulus, FixedMultiplier, Fold, Fp64Ring, Montgomery, Ring, ShoupRing};
pub use width::{Reducible, Unsigned};

use crate::division::Register;
use crate::sys;

/// Whether `n` is prime. The answer is certain for every value, and no negative number is prime.
///
/// ```
/// assert!(warpmod::is_prime(u64::MAX - 58));
/// assert!(!warpmod::is_prime(561));
/// ```
pub fn is_prime<T: Register>(n: T) -> bool {
    // SAFETY: it takes any number.
    n.to_u64().is_some_and(|n| unsafe { sys::warpmod_is_prime(n) })
}
