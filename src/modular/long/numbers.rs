//! The ways to store a batch of long numbers.

use std::fmt;
use std::marker::PhantomData;

use crate::batch::{Backend, Buffer, Raw};
use crate::error::{Result, row_length};
use crate::modular::width::Unsigned;
use crate::sys;

/// A batch of long numbers on a back end, with limbs of type `L`, least significant first.
///
/// ```
/// use warpmod::{Cpu, LongModulus, Numbers, PerRow};
///
/// let cpu = Cpu::new();
/// let limbs = [0u32, 1, 7, 0]; // 2^32 and 7
/// let moduli = [LongModulus::new(10u32)?, LongModulus::new(3u32)?];
///
/// let mut one = [0; 2];
/// Numbers::by_number(&cpu, &limbs, 2)?.remainders(moduli[0], &mut one)?;
/// assert_eq!(one, [6, 7]);
///
/// let mut both = [0; 4];
/// Numbers::with_offsets(&cpu, &limbs, &[0, 2, 3])?.remainders(PerRow(&moduli), &mut both)?;
/// assert_eq!(both, [6, 7, 1, 1]);
/// # Ok::<(), warpmod::Error>(())
/// ```
pub struct Numbers<'a, B, L> {
    pub(super) on: &'a B,
    pub(super) description: sys::warpmod_numbers,
    _borrows: (Raw<'a>, Option<Raw<'a>>, PhantomData<L>),
}

impl<'a, B: Backend, L: Unsigned> Numbers<'a, B, L> {
    /// `count` numbers of equal length, one after another.
    pub fn by_number(
        on: &'a B,
        limbs: &'a (impl Buffer<B, Element = L> + ?Sized),
        count: usize,
    ) -> Result<Self> {
        Self::of_equal_length(on, limbs.raw(on)?, count, |length| (length, 1))
    }

    /// `count` numbers of equal length: limb 0 of each, then limb 1 of each, and so on.
    pub fn by_limb(
        on: &'a B,
        limbs: &'a (impl Buffer<B, Element = L> + ?Sized),
        count: usize,
    ) -> Result<Self> {
        Self::of_equal_length(on, limbs.raw(on)?, count, |_| (1, count as u64))
    }

    /// Number `i` is `limbs[offsets[i]..offsets[i + 1]]`.
    ///
    /// Offsets are checked as they are used. If a number's offsets decrease or overrun `limbs`, its
    /// remainders are not written, and the error names the first such number.
    pub fn with_offsets(
        on: &'a B,
        limbs: &'a (impl Buffer<B, Element = L> + ?Sized),
        offsets: &'a (impl Buffer<B, Element = u64> + ?Sized),
    ) -> Result<Self> {
        let (limbs, offsets) = (limbs.raw(on)?, offsets.raw(on)?);
        let description = sys::warpmod_numbers {
            offsets: offsets.address.cast(),
            count: offsets.len.saturating_sub(1) as u64,
            length: limbs.len as u64,
            limb_step: 1,
            ..Default::default()
        };
        Ok(Self::new(on, description, limbs, Some(offsets)))
    }

    /// `steps` gives the distances between numbers and between limbs, from the length of a number.
    fn of_equal_length(
        on: &'a B,
        limbs: Raw<'a>,
        count: usize,
        steps: impl Fn(u64) -> (u64, u64),
    ) -> Result<Self> {
        let (count, length) = (count as u64, row_length(limbs.len, count)? as u64);
        let (number_step, limb_step) = if length == 0 { (0, 1) } else { steps(length) };
        let description =
            sys::warpmod_numbers { count, length, number_step, limb_step, ..Default::default() };
        Ok(Self::new(on, description, limbs, None))
    }

    fn new(
        on: &'a B,
        rest: sys::warpmod_numbers,
        limbs: Raw<'a>,
        offsets: Option<Raw<'a>>,
    ) -> Self {
        let description = sys::warpmod_numbers { limbs: limbs.address, limb: L::TYPE, ..rest };
        Self { on, description, _borrows: (limbs, offsets, PhantomData) }
    }
}

impl<B, L> fmt::Debug for Numbers<'_, B, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Numbers({})", self.description.count)
    }
}
