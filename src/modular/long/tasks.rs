//! How a CPU's threads share a batch of long numbers: by numbers, by moduli, and by pieces of a number.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::{ptr, slice};

use super::modulus::LongModulus;
use crate::batch::{Check, Host, Shared};
use crate::error::{Result, check};
use crate::modular::ring::FastModulus;
use crate::modular::width::Unsigned;
use crate::sys;

/// The limbs in a piece, which stays in the cache for the next modulus.
const PIECE: usize = 1 << 15;
/// Interleaved numbers share cache lines, so this many are taken together.
const NEIGHBOURS: usize = 16;

pub(super) struct Tasks<'a, L, T: Unsigned> {
    numbers: Shared<&'a sys::warpmod_numbers>,
    limb: PhantomData<L>,
    host: &'a Host,
    moduli: &'a [LongModulus<T>],
    offsets: Option<&'a [u64]>,
}

impl<'a, L: Unsigned, T: Unsigned> Tasks<'a, L, T> {
    /// # Safety
    /// There must be a number and a modulus, and room for a row of remainders for each modulus. All
    /// arrays must be in host memory.
    pub(super) unsafe fn new(
        numbers: &'a sys::warpmod_numbers,
        moduli: &'a [LongModulus<T>],
        host: &'a Host,
    ) -> Self {
        // SAFETY: there is one more offset than there are numbers.
        let all = || unsafe { slice::from_raw_parts(numbers.offsets, numbers.count as usize + 1) };
        let offsets = (!numbers.offsets.is_null()).then(all);
        Self { numbers: Shared(numbers), limb: PhantomData, host, moduli, offsets }
    }

    pub(super) fn run(&self) -> Result<()> {
        self.share(0..self.all().count as usize)
    }

    fn all(&self) -> &sys::warpmod_numbers {
        self.numbers.get()
    }

    /// Whether the numbers are stored limb by limb.
    fn is_interleaved(&self) -> bool {
        self.all().limb_step != 1
    }

    /// The limbs of some numbers, or 0 if the offsets at their ends are bad.
    fn limbs_in(&self, numbers: &Range<usize>) -> usize {
        let length = self.all().length;
        let Some(offsets) = self.offsets else { return numbers.len() * length as usize };
        let (start, end) = (offsets[numbers.start], offsets[numbers.end]);
        if end <= length { end.saturating_sub(start) as usize } else { 0 }
    }

    /// Splits numbers among threads. A part is split again, since it may have the longest ones.
    fn share(&self, numbers: Range<usize>) -> Result<()> {
        let average = (self.limbs_in(&numbers) / numbers.len()).max(1);
        // Tasks keep enough numbers to repay a call for each modulus, and to use whole cache lines.
        let weight = average.saturating_mul(self.moduli.len()).min(1024);
        let weight = if self.is_interleaved() { weight } else { weight.max(average) };
        self.host.split(numbers.len(), weight, &|part| {
            if part.len() < numbers.len() {
                return self.share(numbers.start + part.start..numbers.start + part.end);
            }
            // Every modulus takes a run of numbers while it is in the cache.
            let run = (4096 / average).max(NEIGHBOURS);
            let mut starts = numbers.clone().step_by(run);
            starts.try_for_each(|start| self.take(start..numbers.end.min(start + run)))
        })
    }

    fn take(&self, numbers: Range<usize>) -> Result<()> {
        let limbs = self.limbs_in(&numbers);
        if limbs <= PIECE {
            self.whole(numbers, limbs)
        } else if numbers.len() == 1 || self.is_interleaved() {
            self.in_pieces(numbers, limbs)
        } else {
            let middle = numbers.start + numbers.len() / 2;
            self.take(numbers.start..middle)?;
            self.take(middle..numbers.end)
        }
    }

    fn remainder_at(&self, row: usize, number: usize) -> *mut T {
        self.all().remainders.cast::<T>().wrapping_add(row * self.all().count as usize + number)
    }

    fn whole(&self, numbers: Range<usize>, limbs: usize) -> Result<()> {
        self.host.split(self.moduli.len(), limbs + numbers.len(), &|rows| {
            let (all, mut rejected) = (self.all(), Check::NONE);
            let first_limb = numbers.start * all.number_step as usize;
            for row in rows {
                let part = sys::warpmod_numbers {
                    limbs: all.limbs.cast::<L>().wrapping_add(first_limb).cast(),
                    offsets: self.offsets.map_or(ptr::null(), |all| all[numbers.start..].as_ptr()),
                    count: numbers.len() as u64,
                    remainders: self.remainder_at(row, numbers.start).cast(),
                    first_rejected: &raw mut rejected,
                    method: self.host.method,
                    ..*all
                };
                // SAFETY: `part` is inside the batch, and no other task writes its remainders.
                check(unsafe { (T::CALLS.long_apply)(&self.moduli[row].0, &part) })?;
            }
            self.host.reject(rejected.saturating_add(numbers.start as u64));
            Ok(())
        })
    }

    /// For valid numbers of one length. Each piece adds its remainder times its place.
    fn in_pieces(&self, numbers: Range<usize>, limbs: usize) -> Result<()> {
        let (count, rows) = (numbers.len(), self.moduli.len());
        let (length, each) = (limbs / count, PIECE.div_ceil(count));
        let sums = Mutex::new(vec![T::zero(); rows * count]);
        self.host.split(length.div_ceil(each) * rows, PIECE, &|mut pieces| {
            pieces.try_for_each(|piece| {
                let (from, row) = (piece / rows * each, piece % rows);
                let found = self.piece(&numbers, from..length.min(from + each), row)?;
                let m = FastModulus::new(self.moduli[row].modulus())?;
                let place = m.pow(T::from_low_bits(256), (from * size_of::<L>()) as u64);
                let mut sums = sums.lock().unwrap_or_else(PoisonError::into_inner);
                for (sum, remainder) in sums[row * count..].iter_mut().zip(found) {
                    *sum = m.mul_add(remainder, place, *sum);
                }
                Ok(())
            })
        })?;
        let sums = sums.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (row, sums) in sums.chunks(count).enumerate() {
            // SAFETY: these are the numbers' own remainders, which no other task writes.
            unsafe { self.remainder_at(row, numbers.start).copy_from(sums.as_ptr(), count) };
        }
        Ok(())
    }

    /// The remainders of the same limbs of each number.
    fn piece(&self, numbers: &Range<usize>, limbs: Range<usize>, row: usize) -> Result<Vec<T>> {
        let (all, mut found) = (self.all(), vec![T::zero(); numbers.len()]);
        let start = numbers.start * all.number_step as usize;
        let start = self.offsets.map_or(start, |offsets| offsets[numbers.start] as usize);
        let first_limb = start + limbs.start * all.limb_step as usize;
        let part = sys::warpmod_numbers {
            limbs: all.limbs.cast::<L>().wrapping_add(first_limb).cast(),
            offsets: ptr::null(),
            count: numbers.len() as u64,
            length: limbs.len() as u64,
            remainders: found.as_mut_ptr().cast(),
            method: self.host.method,
            ..*all
        };
        // SAFETY: the numbers are valid and have these limbs, and `found` has a word for each.
        check(unsafe { (T::CALLS.long_apply)(&self.moduli[row].0, &part) }).map(|()| found)
    }
}
