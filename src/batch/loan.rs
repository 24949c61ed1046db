use std::sync::Arc;

use cudarc::driver::CudaStream;

use crate::error::Result;

/// A buffer's use on another stream than its own, which will free it.
///
/// cudarc's events are not enough: it keeps them only while one handle on the context has extra
/// streams, and only for a buffer's last reader.
pub(crate) struct Loan<'a> {
    owner: Arc<CudaStream>,
    worker: &'a CudaStream,
}

impl<'a> Loan<'a> {
    /// Orders the worker after the owner, and when dropped the owner after the worker.
    pub(crate) fn new(owner: &Arc<CudaStream>, worker: &'a CudaStream) -> Result<Self> {
        worker.join(owner)?;
        Ok(Self { owner: owner.clone(), worker })
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.owner.context().record_err(self.owner.join(self.worker));
    }
}
