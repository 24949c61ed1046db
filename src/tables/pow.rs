use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};
use std::ptr;

use super::pow_jobs::{Build, Find, Hits, List};
use crate::batch::{Arrays, Backend, Buffer, BufferMut, Job, Plan, View, map_arguments};
use crate::cpu::{Cpu, reserve};
use crate::element::element;
use crate::error::{Error, Result, check, check_length};
use crate::modular::{FastModulus, Unsigned};
use crate::sys;

/// All pairs `(z, r)` from two ranges, by the value `z^r mod N`.
///
/// It holds at most 2^31 pairs, in at most 20 bytes each plus 9 KiB. Building takes 13 bytes a pair
/// more, for a while. In your kernel its [`view`](Self::view) is a `warpmod::pow_table_view<T>`.
/// Clones share their memory.
///
/// ```
/// let table = warpmod::PowTable::new(65521u32, 1..=100, 1..=10)?;
/// assert_eq!(Vec::from_iter(table.pairs(25)), [(5, 2), (25, 1)]);
/// assert_eq!(table.value(5, 2), 25);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone)]
pub struct PowTable<T: Unsigned, B: Backend = Cpu> {
    arrays: Arrays<u64, B>,
    plan: Plan<sys::warpmod_pow_table>,
    modulus: FastModulus<T>,
}

/// What [`PowTable::view`] returns.
pub type PowView<'a, T, B> = View<'a, B, PowState<T>>;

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
        // SAFETY: the state describes this table, and it takes any value.
        self.pairs_at(Handle(unsafe { sys::warpmod_pow_table_handle(&self.state(), value.into()) }))
    }

    /// Whether any pair has this power.
    pub fn contains(&self, value: T) -> bool {
        // SAFETY: the state describes this table, and it takes any value.
        unsafe { sys::warpmod_pow_table_has(&self.state(), value.into()) }
    }

    fn state(&self) -> sys::warpmod_pow_table {
        sys::warpmod_pow_table { data: self.arrays.memory.as_ptr().cast(), ..*self.plan }
    }

    /// The pairs that a handle leads to: none for [`Handle::ABSENT`].
    pub fn pairs_at(&self, Handle(first): Handle) -> impl ExactSizeIterator<Item = (u64, u64)> {
        let mut end = first;
        // SAFETY: the state describes this table, and it takes any handle.
        unsafe { sys::warpmod_pow_table_end(&self.state(), first, &mut end) };
        (first..end).map(move |position| {
            let mut pair = (0, 0);
            // SAFETY: likewise.
            unsafe {
                sys::warpmod_pow_table_pair(&self.state(), position, &mut pair.0, &mut pair.1)
            };
            pair
        })
    }
}

#[cfg(feature = "gpu")]
impl<T: Unsigned> PowTable<T, crate::gpu::Gpu> {
    /// The pairs `(base, exponent)` whose power is `value`, in ascending order. This is
    /// [`fetch_pairs`](Self::fetch_pairs): it waits, and copies only the answer.
    ///
    /// ```no_run
    /// let table = warpmod::PowTable::build(&warpmod::Gpu::open(0)?, 65521u32, 1..=100, 1..=10)?;
    /// assert_eq!(table.pairs(25)?, [(5, 2), (25, 1)]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn pairs(&self, value: T) -> Result<Vec<(u64, u64)>> {
        self.fetch_pairs(value)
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
        // SAFETY: it reads the plan.
        let scratch_bytes = unsafe { sys::warpmod_build_scratch_bytes(&plan) };
        let lens = [bytes_of(&plan), scratch_bytes].map(|bytes| bytes.div_ceil(8) as usize);
        let [mut arrays, mut scratch] = on.both_or_neither(lens)?;
        {
            let (to, scratch) = (arrays.raw_mut(on)?, scratch.raw_mut(on)?);
            let table = sys::warpmod_pow_table { data: to.address, ..plan };
            // SAFETY: the buffers are the back end's, with the sizes that the plan asks for.
            unsafe { on.run(&Build::<T>(table, scratch.address, PhantomData)) }?.wait()?;
        }
        Ok(Self { arrays: Arrays::new(on, arrays), plan: Plan(plan), modulus: fast })
    }

    /// A copy on another back end.
    pub fn copy_to<C: Backend>(&self, to: &C) -> Result<PowTable<T, C>> {
        let arrays = Arrays::upload(to, &self.arrays.on.download(&self.arrays.memory)?)?;
        Ok(PowTable { arrays, plan: self.plan, modulus: self.modulus })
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
        bytes_of(&self.plan) as usize
    }

    /// The modulus, with which [`op::Pow`](crate::op::Pow) answers the forward question in batches.
    pub fn modulus(&self) -> FastModulus<T> {
        self.modulus
    }

    /// The forward question: `base^exponent` modulo `N`, for any pair.
    pub fn value(&self, base: u64, exponent: u64) -> T {
        let base = base % Into::<u64>::into(self.modulus.modulus());
        self.modulus.pow(T::from_low_bits(base), exponent)
    }

    /// Looks up each value. Any value is safe, and one with no pairs gives [`Handle::ABSENT`].
    pub fn find(
        &self,
        values: &(impl Buffer<B, Element = T> + ?Sized),
        handles: &mut (impl BufferMut<B, Element = Handle> + ?Sized),
    ) -> Result<()> {
        let on = &self.arrays.on;
        let (view, values, handles) = (self.view()?, values.raw(on)?, handles.raw_mut(on)?);
        check_length(values.len, handles.len)?;
        let batch = sys::warpmod_batch {
            inputs: [values.address, ptr::null(), ptr::null()],
            outputs: [handles.address, ptr::null_mut()],
            count: values.len as u64,
            type_: T::TYPE,
            ..Default::default()
        };
        // SAFETY: the buffers and the table are the back end's.
        unsafe { on.run(&Find::<T>(map_arguments(batch, view.state.0), PhantomData)) }?.wait()
    }

    /// The positions of the values that have pairs, in ascending order. It is fastest where few do.
    ///
    /// On a GPU this allocates and waits, and copies only the answer.
    ///
    /// ```
    /// let table = warpmod::PowTable::new(65521u32, 2..=100, 2..=3)?;
    /// assert_eq!(table.hits(&[24, 25, 26, 27])?, [1, 3]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn hits(&self, values: &(impl Buffer<B, Element = T> + ?Sized)) -> Result<Vec<usize>> {
        let (view, values) = (self.view()?, values.raw(&self.arrays.on)?);
        let (table, count) = (view.state.0, values.len as u64);
        if count > 1 << 37 {
            return Err(Error::Invalid("one call takes at most 2^37 values; split them"));
        }
        let mut groups = self.collect(values.len / 2048 + 64, 1, |room, answer| {
            let search =
                sys::warpmod_hit_search { table, values: values.address, count, room, answer };
            Hits::<T>(search, PhantomData)
        })?;
        groups.sort_unstable();
        let hits_in = |group: u64| (group as u32).count_ones() as usize;
        let mut positions = reserve(groups.iter().copied().map(hits_in).sum())?;
        for group in groups {
            let (first, mut bits) = ((group >> 32) as usize * 32, group as u32);
            while bits != 0 {
                positions.push(first + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        Ok(positions)
    }

    /// The pairs `(base, exponent)` whose power is `value`, in ascending order, from any back end.
    ///
    /// On a GPU this allocates and waits. The table stays where it is, and only the answer is copied.
    ///
    /// ```
    /// # let on = warpmod::Cpu::new();
    /// let table = warpmod::PowTable::build(&on, 65521u32, 1..=100, 1..=10)?;
    /// assert_eq!(table.fetch_pairs(25)?, [(5, 2), (25, 1)]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn fetch_pairs(&self, value: T) -> Result<Vec<(u64, u64)>> {
        self.fetch(value.into(), false)
    }

    /// As [`fetch_pairs`](Self::fetch_pairs), for a handle from [`find`](Self::find).
    ///
    /// ```
    /// # use warpmod::{Handle, PowTable};
    /// let (table, mut handles) = (PowTable::new(65521u32, 1..=100, 1..=10)?, [Handle::ABSENT]);
    /// table.find(&[25], &mut handles)?;
    /// assert_eq!(table.fetch_pairs_at(handles[0])?, [(5, 2), (25, 1)]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn fetch_pairs_at(&self, handle: Handle) -> Result<Vec<(u64, u64)>> {
        self.fetch(handle.0.into(), true)
    }

    fn fetch(&self, key: u64, is_handle: bool) -> Result<Vec<(u64, u64)>> {
        let view = self.view()?;
        let words = self.collect(sys::WARPMOD_FIRST_QUERY_ROOM as usize, 2, |room, answer| {
            let query =
                sys::warpmod_pair_query { table: view.state.0, key, is_handle, room, answer };
            List::<T>(query, PhantomData)
        })?;
        let mut pairs = reserve(words.len() / 2)?;
        pairs.extend(words.chunks_exact(2).map(|pair| (pair[0], pair[1])));
        Ok(pairs)
    }

    /// Runs a job on this table that writes a count, and then as many entries of `width` words as it has
    /// room for. If that is too little, it runs it again.
    fn collect<J: Job>(
        &self,
        mut room: usize,
        width: usize,
        job: impl Fn(u64, *mut u64) -> J,
    ) -> Result<Vec<u64>> {
        let on = &self.arrays.on;
        loop {
            let mut answer = on.zeros::<u64>(1 + width * room)?;
            {
                let raw = answer.raw_mut(on)?;
                // SAFETY: the answer is the back end's, as are the buffers of this type's own jobs.
                unsafe { on.run(&job(room as u64, raw.address.cast())) }?.wait()?;
            }
            let mut words = on.download(&answer)?;
            let count = words.remove(0) as usize;
            if count <= room {
                words.truncate(width * count);
                return Ok(words);
            }
            room = count;
        }
    }

    /// For a kernel on the table's own stream.
    pub fn view(&self) -> Result<PowView<'_, T, B>> {
        self.arrays.view(|raw| {
            PowState(sys::warpmod_pow_table { data: raw.address, ..*self.plan }, PhantomData)
        })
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

fn bytes_of(plan: &sys::warpmod_pow_table) -> u64 {
    let mut bytes = 0;
    // SAFETY: it reads the plan, and writes two numbers.
    unsafe { sys::warpmod_pow_table_bytes(plan, &mut bytes, &mut 0) };
    bytes
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([T: Unsigned] PowTable<T, crate::gpu::Gpu>);

element!([] Handle: sys::WARPMOD_U32);

#[repr(transparent)]
pub struct PowState<T>(sys::warpmod_pow_table, PhantomData<T>);

// SAFETY: it is the C state, from which `warpmod::pow_table_view` derives.
#[cfg(feature = "gpu")]
unsafe impl<T> cudarc::driver::DeviceRepr for PowState<T> {}
