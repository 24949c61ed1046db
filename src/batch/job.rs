use super::check::Rejection;
use super::device::Device;
use super::host::Host;
use crate::error::Result;

/// One call's work, over buffers that are borrowed and whose lengths agree. A topic says how it is
/// done in either place, and the back end picks.
pub trait Job {
    /// The error for a rejected element, if any can be.
    fn rejection(&self) -> Option<Rejection> {
        None
    }

    /// Whether there is nothing to do, so that no kernel need be compiled.
    fn is_empty(&self) -> bool;

    /// The memory that it needs as `Device::scratch`, on a device that this many blocks fill.
    fn scratch_bytes(&self, _resident_blocks: u64) -> usize {
        0
    }

    /// # Safety
    /// The buffers must be in host memory.
    unsafe fn on_host(&self, host: &Host) -> Result<()>;

    /// # Safety
    /// The buffers must be in the device's context.
    unsafe fn on_device(&self, device: &Device) -> Result<()>;
}
