use crate::{Error, Result};

/// Makes the error for a rejected element from its index.
pub(crate) type Rejection = fn(usize) -> Error;

/// Whether enqueued work met bad data.
#[must_use = "a rejected element goes unnoticed unless you call `wait`"]
#[derive(Debug)]
pub struct Check(Verdict);

#[derive(Debug)]
enum Verdict {
    Known(Result<()>),
    #[cfg(feature = "gpu")]
    OnDevice(cudarc::driver::CudaSlice<u64>, Rejection),
}

impl Check {
    /// The start value of a slot that rejected elements lower to their index.
    pub(crate) const NONE: u64 = u64::MAX;

    pub(crate) fn known(first: u64, rejection: Option<Rejection>) -> Self {
        let error = rejection.filter(|_| first != Self::NONE).map(|make| make(first as usize));
        Self(Verdict::Known(error.map_or(Ok(()), Err)))
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn on_device(slot: cudarc::driver::CudaSlice<u64>, rejection: Rejection) -> Self {
        Self(Verdict::OnDevice(slot, rejection))
    }

    pub(crate) fn passed() -> Self {
        Self(Verdict::Known(Ok(())))
    }

    /// An error that names the first rejected element, if there is one. This waits for the stream
    /// only if the operation could reject any.
    pub fn wait(self) -> Result<()> {
        match self.0 {
            Verdict::Known(result) => result,
            #[cfg(feature = "gpu")]
            Verdict::OnDevice(slot, rejection) => {
                if crate::gpu::is_per_thread(slot.stream()) {
                    slot.context().synchronize()?; // This may be another thread.
                }
                let first = slot.stream().clone_dtoh(&slot)?;
                slot.stream().synchronize()?;
                Self::known(first[0], Some(rejection)).wait()
            }
        }
    }
}
