//! Building a plan's tables, on the host.

use std::ptr;

use crate::batch::Method;
use crate::cpu::reserve;
use crate::element::plain;
use crate::error::{Error, Result, check, check_length};
use crate::modular::Unsigned;
use crate::sys;

/// What products of polynomials with `n` coefficients are taken modulo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrapping {
    /// `x^n - 1`. Each prime must be 1 modulo `n`.
    Cyclic,
    /// `x^n + 1`. Each prime must be 1 modulo `2n`.
    Negacyclic,
}

/// The unit of a table's memory, with the alignment that it needs.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Pack([u64; 2]);

plain!([] Pack);

pub(super) struct Tables {
    /// Its pointer is null.
    pub plan: sys::warpmod_ntt,
    /// A table for each prime, and for a device its counters.
    pub packs: Vec<Pack>,
    pub packs_per_prime: usize,
    pub roots: Vec<u64>,
}

impl Tables {
    pub(super) fn build<T: Unsigned>(
        primes: &[u64],
        points: usize,
        wrapping: Wrapping,
        roots: Option<&[u64]>,
        method: Option<Method>,
    ) -> Result<Self> {
        if primes.is_empty() {
            return Err(Error::Invalid("a plan needs at least one prime"));
        }
        check_length(primes.len(), roots.map_or(primes.len(), <[u64]>::len))?;
        let (mut plan, mut bytes, points) = (sys::warpmod_ntt::default(), 0, points as u64);
        let is_negacyclic = wrapping == Wrapping::Negacyclic;
        // SAFETY: it writes a plan and a number, and takes any values.
        match unsafe {
            sys::warpmod_ntt_plan(
                &mut plan,
                T::TYPE,
                points,
                primes.len(),
                is_negacyclic.into(),
                &mut bytes,
            )
        } {
            sys::WARPMOD_BAD_POINTS => return Err(Error::BadPoints(points)),
            status => check(status)?,
        }
        plan.shape.target = match method {
            None => sys::WARPMOD_FOR_HOST,
            Some(Method::Integer) => sys::WARPMOD_FOR_INTEGER,
            Some(Method::Fp64) => sys::WARPMOD_FOR_FP64,
        } as u8;

        let counters = method.map_or(0, |_| u64::from(sys::WARPMOD_NTT_COUNTERS));
        let [tables, counters] = [bytes, counters * size_of::<u32>() as u64]
            .map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX) / size_of::<Pack>());
        let mut packs = reserve(tables + counters)?;
        packs.resize(tables + counters, Pack::default());

        let (own_roots, mut i) = (roots.map_or(ptr::null(), <[u64]>::as_ptr), 0);
        // SAFETY: `packs` has the bytes that the plan asks for, and each list a number for each prime.
        let status = unsafe {
            sys::warpmod_ntt_build(
                &mut plan,
                packs.as_mut_ptr().cast(),
                primes.as_ptr(),
                own_roots,
                &mut i,
            )
        };
        let (prime, order) = (primes[i], points << u8::from(is_negacyclic));
        match (status, roots) {
            (sys::WARPMOD_NOT_PRIME, _) => return Err(Error::NotPrime(prime)),
            (sys::WARPMOD_NO_ROOT, _) => return Err(Error::NoRootOfUnity { prime, order }),
            (sys::WARPMOD_BAD_ROOT, Some(roots)) => {
                return Err(Error::BadRoot { root: roots[i], order, prime });
            }
            _ => check(status)?,
        }

        let mut roots = vec![0; primes.len()];
        for (i, root) in roots.iter_mut().enumerate() {
            // SAFETY: the plan is built, and it writes one number.
            check(unsafe { sys::warpmod_ntt_root(&plan, i, root) })?;
        }
        plan.tables = ptr::null();
        Ok(Self { plan, packs, packs_per_prime: tables / primes.len(), roots })
    }
}
