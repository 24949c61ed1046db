use std::fmt;

use crate::error::{Error, Result};

/// Makes the error for a rejected element from its index.
pub(crate) type Rejection = fn(usize) -> Error;

/// Whether enqueued work met bad data.
#[must_use = "a rejected element goes unnoticed unless you call `wait`"]
pub struct Check(Verdict);

enum Verdict {
    Known(Result<()>),
    Pending(Box<dyn FnOnce() -> Result<()> + Send + Sync>),
}

impl Check {
    /// The start value of a slot that rejected elements lower to their index.
    pub(crate) const NONE: u64 = u64::MAX;

    pub(crate) fn known(first: u64, rejection: Option<Rejection>) -> Self {
        let error = rejection.filter(|_| first != Self::NONE).map(|make| make(first as usize));
        Self(Verdict::Known(error.map_or(Ok(()), Err)))
    }

    pub(crate) fn passed() -> Self {
        Self(Verdict::Known(Ok(())))
    }

    pub(crate) fn pending(wait: impl FnOnce() -> Result<()> + Send + Sync + 'static) -> Self {
        Self(Verdict::Pending(Box::new(wait)))
    }

    /// An error that names the first rejected element, if there is one. This waits for the stream
    /// only if the operation could reject any.
    pub fn wait(self) -> Result<()> {
        match self.0 {
            Verdict::Known(result) => result,
            Verdict::Pending(wait) => wait(),
        }
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Verdict::Known(result) => write!(f, "Check({result:?})"),
            Verdict::Pending(_) => write!(f, "Check(pending)"),
        }
    }
}
