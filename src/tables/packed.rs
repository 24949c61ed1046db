use std::fmt;

use super::view::{LookUp, PackedView, Table, View};
use crate::batch::{Family, Functor, Precomputed, Read, Rejection, scalar};
use crate::error::check;
use crate::{Backend, Buffer, BufferMut, Check, Cpu, Error, Result, sys};

/// Values of `BITS` = 1, 2, 4, 8, 16 or 32 bits, in the smallest layout.
///
/// In your kernel its [`view`](Self::view) is a `warpmod::packed_table<BITS>`, which can be staged in
/// shared memory in any layout.
///
/// ```
/// let table = warpmod::PackedTable::<4>::new(&[3, 15, 9])?;
/// assert_eq!((table.get(1), table.get(3), table.bytes()), (Some(15), None, 2));
/// assert!(warpmod::PackedTable::<4>::new(&[16]).is_err());
/// # Ok::<(), warpmod::Error>(())
/// ```
pub struct PackedTable<const BITS: u32, B: Backend = Cpu> {
    on: B,
    words: B::Owned<u32>,
    len: usize,
}

impl<const BITS: u32> PackedTable<BITS> {
    /// An error if a value is too wide for its entry.
    pub fn new(values: &[u32]) -> Result<Self> {
        const { assert!(BITS.is_power_of_two() && BITS <= 32, "an entry has 1, 2, 4, 8, 16 or 32 bits") };
        let (on, len) = (Cpu::new(), values.len());
        let mut words: Vec<u32> = on.zeros(len.div_ceil(32 / BITS as usize))?;
        // SAFETY: `words` has room for every value.
        check(unsafe {
            sys::warpmod_packed_table_init(
                &mut Default::default(),
                BITS,
                words.as_mut_ptr().cast(),
                values.as_ptr(),
                len as u64,
            )
        })?;
        Ok(Self { on, words, len })
    }

    /// Entry `index`, or `None` past the end.
    pub fn get(&self, index: u32) -> Option<u32> {
        let view = self.view().ok()?;
        ((index as usize) < self.len).then(|| scalar(LookUp(&view), [index])[0])
    }

    /// A copy on another back end.
    pub fn copy_to<B: Backend>(&self, to: &B) -> Result<PackedTable<BITS, B>> {
        Ok(PackedTable { on: to.clone(), words: to.upload(&self.words)?, len: self.len })
    }
}

impl<const BITS: u32, B: Backend> PackedTable<BITS, B> {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The memory that a kernel needs to stage it in this layout.
    pub fn bytes(&self) -> usize {
        (self.len * BITS as usize).div_ceil(8)
    }

    /// Reads the entry at each index. An index past the end is an error that names the first such, so
    /// on a GPU this waits.
    pub fn gather(
        &self,
        indices: &(impl Buffer<B, Element = u32> + ?Sized),
        entries: &mut (impl BufferMut<B, Element = u32> + ?Sized),
    ) -> Result<()> {
        self.enqueue_gather(indices, entries)?.wait()
    }

    /// As [`gather`](Self::gather), but never waits.
    pub fn enqueue_gather(
        &self,
        indices: &(impl Buffer<B, Element = u32> + ?Sized),
        entries: &mut (impl BufferMut<B, Element = u32> + ?Sized),
    ) -> Result<Check> {
        self.on.enqueue(LookUp(&self.view()?), indices, entries)
    }

    /// For a kernel on the table's own stream.
    pub fn view(&self) -> Result<PackedView<'_, BITS, B>> {
        let words = self.words.read(&self.on)?;
        let state = sys::warpmod_packed_table { data: words.address, size: self.len as u64 };
        Ok(View { _on: &self.on, state: PackedState(state), _arrays: words })
    }
}

impl<const BITS: u32, B: Backend> fmt::Debug for PackedTable<BITS, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackedTable({} entries of {BITS} bits)", self.len)
    }
}

#[repr(transparent)]
pub struct PackedState<const BITS: u32>(sys::warpmod_packed_table);

impl<const BITS: u32> Precomputed for PackedState<BITS> {}

// SAFETY: it is the C state, from which `warpmod::packed_table` derives.
#[cfg(feature = "gpu")]
unsafe impl<const BITS: u32> cudarc::driver::DeviceRepr for PackedState<BITS> {}

// SAFETY: it is the state of `read_packed<0, BITS>`, which the C function runs.
unsafe impl<const BITS: u32> Family<u32> for PackedState<BITS> {
    const TYPE: sys::warpmod_type = sys::WARPMOD_U32;
    const FUNCTOR: Functor =
        Functor { header: "tables.hpp", name: "read_packed", op: 0, arguments: &[BITS] };

    unsafe fn apply(&self, _: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status {
        // SAFETY: the caller vouches for the batch, and only a table's own back end gets its state.
        unsafe { sys::warpmod_packed_table_apply(&self.0, BITS, batch) }
    }
}

// SAFETY: the functor writes a u32.
unsafe impl<const BITS: u32> Table<u32> for PackedState<BITS> {
    type Entry = u32;
    const REJECTION: Option<Rejection> = Some(Error::IndexOutOfRangeAt);
}
