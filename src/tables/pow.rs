use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

use super::view::{LookUp, PowView, Table, View};
use crate::batch::{Device, Family, Functor, Precomputed, Read, Rejection, scalar};
use crate::error::check;
use crate::word::Sealed;
use crate::{Backend, Buffer, BufferMut, Cpu, Element, Error, FastModulus, Result, Unsigned, sys};

/// All pairs `(z, r)` from two ranges, by the value `z^r mod N`.
///
/// It holds at most 2^31 pairs, in at most 14 bytes each plus 17 KiB. Building takes 13 bytes a pair
/// more, for a while. In your kernel its [`view`](Self::view) is a `warpmod::pow_table_view<T>`.
///
/// ```
/// let table = warpmod::PowTable::new(65521u32, 1..=100, 1..=10)?;
/// assert_eq!(Vec::from_iter(table.pairs(25)), [(5, 2), (25, 1)]);
/// assert_eq!(table.value(5, 2), 25);
/// # Ok::<(), warpmod::Error>(())
/// ```
pub struct PowTable<T: Unsigned, B: Backend = Cpu> {
    on: B,
    plan: sys::warpmod_pow_table,
    modulus: FastModulus<T>,
    arrays: B::Owned<u64>,
}

// SAFETY: the plan's only pointer is null. Views get the address of `arrays`.
unsafe impl<T: Unsigned, B: Backend> Send for PowTable<T, B> {}
// SAFETY: likewise, and nothing changes after the build.
unsafe impl<T: Unsigned, B: Backend> Sync for PowTable<T, B> {}

/// Leads to the pairs of one value, in any copy of the table that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Handle(pub u32);

impl Handle {
    /// The handle of a value that has no pairs.
    pub const ABSENT: Self = Self(u32::MAX);
}

impl<T: Unsigned> PowTable<T> {
    /// Builds on the CPU. See [`build`](Self::build).
    pub fn new(
        modulus: T,
        bases: impl RangeBounds<u64>,
        exponents: impl RangeBounds<u64>,
    ) -> Result<Self> {
        Self::build(&Cpu::new(), modulus, bases, exponents)
    }

    /// The pairs `(base, exponent)` whose power is `value`, in ascending order.
    pub fn pairs(&self, value: T) -> impl ExactSizeIterator<Item = (u64, u64)> {
        self.pairs_at(scalar(LookUp(&self.view().expect("a CPU has no contexts")), [value])[0])
    }

    /// The pairs that a handle leads to: none for [`Handle::ABSENT`].
    pub fn pairs_at(&self, Handle(first): Handle) -> impl ExactSizeIterator<Item = (u64, u64)> {
        let state = || sys::warpmod_pow_table { data: self.arrays.as_ptr().cast(), ..self.plan };
        let mut end = first;
        // SAFETY: the state describes this table, and it takes any handle.
        unsafe { sys::warpmod_pow_table_end(&state(), first, &mut end) };
        (first..end).map(move |position| {
            let mut pair = (0, 0);
            // SAFETY: likewise.
            unsafe { sys::warpmod_pow_table_pair(&state(), position, &mut pair.0, &mut pair.1) };
            pair
        })
    }
}

impl<T: Unsigned, B: Backend> PowTable<T, B> {
    /// Builds on a back end. An empty range gives an empty table.
    ///
    /// A table past the limit or past free memory is refused at once, with the size that it would need.
    /// On a GPU this allocates, but does not wait.
    pub fn build(
        on: &B,
        modulus: T,
        bases: impl RangeBounds<u64>,
        exponents: impl RangeBounds<u64>,
    ) -> Result<Self> {
        let fast = FastModulus::new(modulus)?;
        let plan = plan(modulus, span(bases), span(exponents))?;
        let (mut bytes, mut scratch) = (0, 0);
        // SAFETY: it reads the plan, and writes two numbers.
        check(unsafe { sys::warpmod_pow_table_bytes(&plan, &mut bytes, &mut scratch) })?;
        let arrays = match on.device() {
            Device::Cpu(_) => build_on_cpu(on, plan, bytes, scratch),
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => super::pow_gpu::build::<T, B>(on, gpu, plan, bytes),
        };
        let whole_need = |error| match error {
            Error::OutOfMemory { .. } => Error::OutOfMemory { bytes: (bytes + scratch).into() },
            other => other,
        };
        Ok(Self { on: on.clone(), plan, modulus: fast, arrays: arrays.map_err(whole_need)? })
    }

    /// A copy on another back end.
    pub fn copy_to<C: Backend>(&self, to: &C) -> Result<PowTable<T, C>> {
        let arrays = to.upload(&self.on.download(&self.arrays)?)?;
        Ok(PowTable { on: to.clone(), plan: self.plan, modulus: self.modulus, arrays })
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.plan.size as usize
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it keeps, which a kernel needs to stage it.
    pub fn bytes(&self) -> usize {
        let (mut bytes, mut scratch) = (0, 0);
        // SAFETY: it reads the plan, and writes two numbers.
        unsafe { sys::warpmod_pow_table_bytes(&self.plan, &mut bytes, &mut scratch) };
        bytes as usize
    }

    /// The modulus, with which [`op::Pow`](crate::op::Pow) answers the forward question in batches.
    pub fn modulus(&self) -> FastModulus<T> {
        self.modulus
    }

    /// The forward question: `base^exponent` modulo `N`, for any pair.
    pub fn value(&self, base: u64, exponent: u64) -> T {
        self.modulus.pow(T::wrap(base % Into::<u64>::into(self.modulus.modulus())), exponent)
    }

    /// Looks up each value. Any value is safe, and one with no pairs gives [`Handle::ABSENT`].
    pub fn find(
        &self,
        values: &(impl Buffer<B, Element = T> + ?Sized),
        handles: &mut (impl BufferMut<B, Element = Handle> + ?Sized),
    ) -> Result<()> {
        let view = self.view()?;
        #[cfg(feature = "gpu")]
        if let Device::Gpu(gpu) = self.on.device()
            && self.bytes() <= sys::WARPMOD_STAGED_BYTES as usize
        {
            // SAFETY: the table is small, and all three are this context's, with the right types.
            return unsafe {
                super::pow_gpu::find_staged(
                    gpu,
                    &view.state,
                    &values.read(&self.on)?,
                    &handles.write(&self.on)?,
                )
            };
        }
        self.on.map(LookUp(&view), values, handles)
    }

    /// For a kernel on the table's own stream.
    pub fn view(&self) -> Result<PowView<'_, T, B>> {
        let arrays = self.arrays.read(&self.on)?;
        let state = sys::warpmod_pow_table { data: arrays.address, ..self.plan };
        Ok(View { _on: &self.on, state: PowState(state, PhantomData), _arrays: arrays })
    }
}

impl<T: Unsigned, B: Backend> fmt::Debug for PowTable<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PowTable({} pairs modulo {})", self.len(), self.modulus.modulus())
    }
}

/// A range's first value and its length.
fn span(range: impl RangeBounds<u64>) -> (u64, u128) {
    let first = match range.start_bound() {
        Bound::Included(&first) => first.into(),
        Bound::Excluded(&before) => u128::from(before) + 1,
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => u128::from(last) + 1,
        Bound::Excluded(&end) => end.into(),
        Bound::Unbounded => 1 << 64,
    };
    (first as u64, end.saturating_sub(first))
}

fn plan<T: Unsigned>(
    modulus: T,
    bases: (u64, u128),
    exponents: (u64, u128),
) -> Result<sys::warpmod_pow_table> {
    let (mut plan, [rows, columns]) =
        (Default::default(), [bases.1, exponents.1].map(|len| len.try_into().unwrap_or(u64::MAX)));
    // SAFETY: it writes one plan, and takes any values.
    let status = unsafe {
        sys::warpmod_pow_table_plan(
            &mut plan,
            T::TYPE,
            modulus.into(),
            bases.0,
            rows,
            exponents.0,
            columns,
        )
    };
    if status == sys::WARPMOD_TOO_MANY_PAIRS {
        let pairs = bases.1.saturating_mul(exponents.1);
        return Err(Error::TooManyPairs {
            pairs,
            bytes: pairs.saturating_mul(size_of::<T>() as u128 + 4),
        });
    }
    check(status).map(|()| plan)
}

/// `on` must be the CPU.
fn build_on_cpu<B: Backend>(
    on: &B,
    mut plan: sys::warpmod_pow_table,
    bytes: u64,
    scratch: u64,
) -> Result<B::Owned<u64>> {
    use crate::batch::Write;

    // An allocator may promise memory that the system does not have. Asking takes a while.
    if bytes + scratch > 1 << 28 {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        // A container's free memory would count its page cache as used.
        let allowed = system
            .cgroup_limits()
            .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        if (1..bytes + scratch).contains(&system.available_memory().min(allowed)) {
            return Err(Error::OutOfMemory { bytes: 0 });
        }
    }
    let (mut arrays, mut scratch) =
        (on.zeros::<u64>(bytes as usize / 8)?, on.zeros::<u64>(scratch as usize / 8)?);
    // SAFETY: both are on the host, with the sizes that the plan asks for.
    check(unsafe {
        sys::warpmod_pow_table_build(
            &mut plan,
            arrays.write(on)?.address,
            scratch.write(on)?.address,
        )
    })?;
    Ok(arrays)
}

#[repr(transparent)]
pub struct PowState<T>(pub(super) sys::warpmod_pow_table, PhantomData<T>);

impl<T> Precomputed for PowState<T> {}
impl Sealed for Handle {}
impl Element for Handle {}

// SAFETY: it is the C state, from which `warpmod::pow_table_view` derives.
#[cfg(feature = "gpu")]
unsafe impl<T> cudarc::driver::DeviceRepr for PowState<T> {}
// SAFETY: it is any u32.
#[cfg(feature = "gpu")]
unsafe impl cudarc::driver::DeviceRepr for Handle {}
// SAFETY: likewise.
#[cfg(feature = "gpu")]
unsafe impl cudarc::driver::ValidAsZeroBits for Handle {}

// SAFETY: it is the state of `find_power<0, T>`, which the C function runs.
unsafe impl<T: Unsigned> Family<T> for PowState<T> {
    const TYPE: sys::warpmod_type = T::TYPE;
    const FUNCTOR: Functor =
        Functor { header: "tables.hpp", name: "find_power", op: 0, arguments: &[T::TYPE] };

    unsafe fn apply(&self, _: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status {
        // SAFETY: the caller vouches for the batch, and only a table's own back end gets its state.
        unsafe { sys::warpmod_pow_table_find(&self.0, batch) }
    }
}

// SAFETY: the functor writes a u32.
unsafe impl<T: Unsigned> Table<T> for PowState<T> {
    type Entry = Handle;
    const REJECTION: Option<Rejection> = None;
}
