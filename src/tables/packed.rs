use std::fmt;

use crate::batch::{
    Arrays, Backend, Buffer, BufferMut, Check, Kernel, Operation, Recipe, View, precomputed,
};
use crate::cpu::Cpu;
use crate::error::{Error, Result, check};
use crate::sys;

/// Values of `BITS` = 1, 2, 4, 8, 16 or 32 bits, in the smallest layout.
///
/// In your kernel its [`view`](Self::view) is a `warpmod::packed_table<BITS>`, which can be staged in
/// shared memory in any layout. Clones share their memory.
///
/// ```
/// let table = warpmod::PackedTable::<4>::new(&[3, 15, 9])?;
/// assert_eq!((table.get(1), table.get(3), table.bytes()), (Some(15), None, 2));
/// assert!(warpmod::PackedTable::<4>::new(&[16]).is_err());
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone)]
pub struct PackedTable<const BITS: u32, B: Backend = Cpu> {
    arrays: Arrays<u32, B>,
    len: usize,
}

/// What [`PackedTable::view`] returns.
pub type PackedView<'a, const BITS: u32, B> = View<'a, B, PackedState<BITS>>;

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
        Ok(Self { arrays: Arrays::new(&on, words), len })
    }

    /// Entry `index`, or `None` past the end.
    pub fn get(&self, index: u32) -> Option<u32> {
        let state = self.view().ok()?.state;
        // SAFETY: the state describes this table, which has the entry.
        ((index as usize) < self.len)
            .then(|| unsafe { sys::warpmod_packed_table_entry(&state.0, index) })
    }

    /// A copy on another back end.
    pub fn copy_to<B: Backend>(&self, to: &B) -> Result<PackedTable<BITS, B>> {
        Ok(PackedTable { arrays: Arrays::upload(to, &self.arrays.memory)?, len: self.len })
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
        let view = self.view()?;
        self.arrays.on.enqueue(Gather(view.state), indices, entries)
    }

    /// For a kernel on the table's own stream.
    pub fn view(&self) -> Result<PackedView<'_, BITS, B>> {
        self.arrays.view(|words| {
            PackedState(sys::warpmod_packed_table {
                data: words.address,
                size_low: self.len as u32,
                size_high: (self.len as u64 >> 32) as u16,
                bits: BITS as u8,
                per_bank: 0,
            })
        })
    }
}

impl<const BITS: u32, B: Backend> fmt::Debug for PackedTable<BITS, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackedTable({} entries of {BITS} bits)", self.len)
    }
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([const BITS: u32] PackedTable<BITS, crate::gpu::Gpu>);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct PackedState<const BITS: u32>(sys::warpmod_packed_table);

precomputed!([const BITS: u32] PackedState<BITS>);

// SAFETY: it is the C state, from which `warpmod::packed_table` derives.
#[cfg(feature = "gpu")]
unsafe impl<const BITS: u32> cudarc::driver::DeviceRepr for PackedState<BITS> {}

/// It stays private, since the state points into one back end's memory.
pub(crate) struct Gather<const BITS: u32>(PackedState<BITS>);

// SAFETY: `reads` in C++ has these arrays and this state.
unsafe impl<const BITS: u32> Operation<u32, 1, 1> for Gather<BITS> {
    type Output = u32;
    type By = PackedState<BITS>;
    const RECIPE: Recipe<Self::By> = Recipe::<Self::By>::new(
        sys::WARPMOD_U32,
        Kernel::map("tables/tables.hpp", "read_packed<#>", &[BITS]),
        // SAFETY: the caller vouches for the batch, and only a table's own back end gets its state.
        |table, batch| unsafe { sys::warpmod_packed_table_apply(&(*table).0, BITS, batch) },
    )
    .rejecting(Error::IndexOutOfRangeAt);

    fn by(&self) -> &Self::By {
        &self.0
    }
}
