//! Division with and without set-up, and tensor indexing built on it.

mod dividend;
mod divisor;
mod index;
mod layout;
pub mod ops;
mod quotient;
mod word;

pub use dividend::Dividend;
pub use divisor::{FastModDiv, Ties};
pub use index::{Index23, Index52};
pub use layout::{Order, StridedLayout};
pub use word::{FullWord, Register, Word};

use crate::error::{Error, Result};

/// The quotient, rounded toward zero, and the remainder, with no set-up. `MIN / -1` wraps to `MIN`.
///
/// For one division a CPU's own is the fastest, so this uses it.
///
/// ```
/// assert_eq!(warpmod::newton_div(-45i64, 7), Ok((-6, -3)));
/// assert!(warpmod::newton_div(45u32, 0).is_err());
/// ```
#[inline]
pub fn newton_div<T: FullWord>(n: T, d: T) -> Result<(T, T)> {
    if d.is_zero() {
        return Err(Error::ZeroDivisor);
    }
    Ok(n.checked_div(&d).map_or((n, T::zero()), |q| (q, n - q * d)))
}
