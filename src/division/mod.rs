//! Division with and without set-up, and tensor indexing built on it.

mod divisor;
mod index52;
mod layout;
pub mod ops;

pub(crate) use divisor::DivisorState;
pub use divisor::{Dividend, FastModDiv};
pub use index52::Index52;
pub use layout::{Order, StridedLayout};

use crate::batch::scalar;
use crate::{Error, Register, Result};

/// The quotient, rounded toward zero, and the remainder, with no set-up. `MIN / -1` wraps to `MIN`.
///
/// ```
/// assert_eq!(warpmod::newton_div(-45i64, 7), Ok((-6, -3)));
/// assert!(warpmod::newton_div(45u32, 0).is_err());
/// ```
pub fn newton_div<T: Register>(n: T, d: T) -> Result<(T, T)> {
    if d.is_zero() { Err(Error::ZeroDivisor) } else { Ok(scalar(ops::NewtonDivRem, [n, d]).into()) }
}
