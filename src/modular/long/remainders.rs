//! Running a batch of long numbers.

use std::marker::PhantomData;

use super::launches::Launches;
use super::modulus::LongModulus;
use super::numbers::Numbers;
use super::tasks::Tasks;
use crate::batch::{Backend, BufferMut, Check, Device, Host, Job, Rejection, Source, State};
use crate::error::{Error, Result, check_length};
use crate::modular::width::Unsigned;
use crate::sys;

/// A [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `LongModulus<{T}>` nor a `PerRow` of them on `{B}`"
)]
pub trait Moduli<B, T: Unsigned>: Source<B, Element = LongModulus<T>> {}

#[diagnostic::do_not_recommend]
impl<B, T: Unsigned, S: Source<B, Element = LongModulus<T>>> Moduli<B, T> for S {}

impl<B: Backend, L: Unsigned> Numbers<'_, B, L> {
    /// Writes the remainder of each number.
    ///
    /// `moduli` is a [`LongModulus`], or a [`PerRow`](crate::PerRow) of them. Then `output` has a row
    /// for each modulus, with a remainder for each number. On a GPU this waits only if the numbers
    /// have offsets.
    pub fn remainders<T: Unsigned>(
        self,
        moduli: impl Moduli<B, T>,
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        self.enqueue_remainders(moduli, output)?.wait()
    }

    /// As [`remainders`](Self::remainders), but never waits: the [`Check`] tells of bad offsets.
    pub fn enqueue_remainders<T: Unsigned>(
        self,
        moduli: impl Moduli<B, T>,
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<Check> {
        let (moduli, output) = (moduli.state(self.on)?, output.raw_mut(self.on)?);
        let needed = moduli.values().len().saturating_mul(self.description.count as usize);
        check_length(needed, output.len)?;
        let numbers = sys::warpmod_numbers { remainders: output.address, ..self.description };
        // SAFETY: the buffers are the back end's.
        unsafe { self.on.run(&Remainders { numbers, moduli, limb: PhantomData::<L> }) }
    }
}

/// `numbers` has a row of remainders for each modulus.
pub(super) struct Remainders<'a, L, T: Unsigned> {
    pub(super) numbers: sys::warpmod_numbers,
    pub(super) moduli: State<'a, LongModulus<T>>,
    limb: PhantomData<L>,
}

impl<L: Unsigned, T: Unsigned> Remainders<'_, L, T> {
    pub(super) fn has_offsets(&self) -> bool {
        !self.numbers.offsets.is_null()
    }

    /// Whether the numbers are stored limb by limb.
    pub(super) fn is_interleaved(&self) -> bool {
        self.numbers.limb_step != 1
    }
}

impl<L: Unsigned, T: Unsigned> Job for Remainders<'_, L, T> {
    fn rejection(&self) -> Option<Rejection> {
        self.has_offsets().then_some(Error::BadOffsetAt)
    }

    fn is_empty(&self) -> bool {
        self.numbers.count == 0 || self.moduli.values().is_empty()
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { Tasks::new(self, host) }.run()
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { Launches::new(self, device) }.run()
    }
}
