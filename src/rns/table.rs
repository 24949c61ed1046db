//! What a basis and a conversion share: their constants on a back end, and the checks of a call.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;
use std::sync::Arc;

use super::job::Run;
use crate::batch::{Backend, Buffer, Raw};
use crate::error::{Error, Result, check, check_length, out_of_memory};
use crate::modular::{Unsigned, gcd};
use crate::sys;

pub(super) struct Table<T, B: Backend> {
    data: Arc<B::Owned<u64>>,
    pub(super) plan: sys::warpmod_rns_table,
    pub(super) on: B,
    word: PhantomData<T>,
}

// A derived one would ask that the back end's buffers be `Clone`.
impl<T, B: Backend> Clone for Table<T, B> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), on: self.on.clone(), ..*self }
    }
}

// SAFETY: the plan's only pointer is null. Each call gets the address of `data`.
unsafe impl<T: Unsigned, B: Backend> Send for Table<T, B> {}
// SAFETY: likewise, and nothing changes after the build.
unsafe impl<T: Unsigned, B: Backend> Sync for Table<T, B> {}

/// The moduli as the C ABI takes them, if they are a basis.
pub(super) fn checked_basis<T: Unsigned>(moduli: &[T]) -> Result<Vec<u64>> {
    let (wide, mut sharing) = (Vec::from_iter(moduli.iter().map(|&q| q.into())), [0; 2]);
    // SAFETY: it reads the moduli, and writes two numbers.
    let status =
        unsafe { sys::warpmod_rns_check(T::TYPE, wide.as_ptr(), wide.len(), sharing.as_mut_ptr()) };
    match status {
        sys::WARPMOD_BAD_BASIS_SIZE => Err(Error::BadBasisSize(moduli.len())),
        sys::WARPMOD_SHARED_FACTOR => {
            Err(Error::SharedFactor { moduli: sharing, factor: gcd(sharing[0], sharing[1]) })
        }
        _ => check(status).map(|()| wide),
    }
}

impl<T: Unsigned, B: Backend> Table<T, B> {
    /// Builds on the host, and uploads. `init(table, data, bytes)` must be one of the C ABI's, for
    /// `T`. It gets a null `data`, or one with room for `bytes`.
    pub(super) fn build(
        on: &B,
        init: impl Fn(&mut sys::warpmod_rns_table, *mut c_void, &mut u64) -> sys::warpmod_status,
    ) -> Result<Self> {
        let (mut plan, mut bytes) = (Default::default(), 0);
        check(init(&mut plan, ptr::null_mut(), &mut bytes))?;
        let (mut words, len) = (Vec::new(), bytes.div_ceil(8) as usize);
        words.try_reserve_exact(len).map_err(|_| out_of_memory::<u64>(len))?;
        words.resize(len, 0u64);
        check(init(&mut Default::default(), words.as_mut_ptr().cast(), &mut bytes))?;
        Ok(Self { data: on.upload(&words)?.into(), plan, on: on.clone(), word: PhantomData })
    }

    /// The constants' memory, for work on `on`.
    pub(super) fn raw<'a>(&'a self, on: &'a B) -> Result<Raw<'a>> {
        self.data.raw(on)
    }

    /// Runs `op`, which must suit the table, on buffers of its types. `widths` are the elements that
    /// one point has in the input and in the output.
    pub(super) fn run(
        &self,
        op: sys::warpmod_rns_op,
        [input, output]: [Raw; 2],
        widths: [usize; 2],
        points: usize,
    ) -> Result<()> {
        let each = points.checked_mul(widths[0]);
        let polynomials = match each {
            _ if input.len == 0 => 0,
            Some(each) if input.len.is_multiple_of(each) => input.len / each,
            _ => return Err(Error::UnevenPoints { len: input.len, points, width: widths[0] }),
        };
        check_length((polynomials * points).saturating_mul(widths[1]), output.len)?;
        let data = self.raw(&self.on)?;
        let job = sys::warpmod_rns_job {
            table: sys::warpmod_rns_table { data: data.address, ..self.plan },
            input: input.address,
            output: output.address,
            points: points as u64,
            polynomials: polynomials as u64,
        };
        // SAFETY: the table and the buffers are the back end's, with the lengths checked above.
        unsafe { self.on.run(&Run { op, job, word: self.word }) }?.wait()
    }
}
