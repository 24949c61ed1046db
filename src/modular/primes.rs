//! Prime fields, factors, and the primes that transforms need.

use std::fmt;
use std::ops::Deref;

use super::{FastModulus, Unsigned, is_prime};
use crate::element::plain;
use crate::error::{Error, Result, check, out_of_memory};
use crate::sys;

/// A [`FastModulus`] that has checked that its modulus `p` is prime, and has all of its methods. As
/// a kernel argument this is a `warpmod::prime_field<T>`.
///
/// Roots are searched for on each call, so keep those that you need again.
///
/// ```
/// let field = warpmod::PrimeField::new(17u32)?;
/// assert_eq!((field.sqrt(2), field.sqrt(3)), (Some(6), None));
/// assert_eq!(field.primitive_root(), 3);
/// assert_eq!((field.root_of_unity(8)?, field.least_root_of_unity(8)?), (9, 2));
/// assert_eq!(field.mul(6, 6), 2);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct PrimeField<T: Unsigned>(FastModulus<T>);

impl<T: Unsigned> PrimeField<T> {
    /// An error unless `p` is prime.
    pub fn new(p: T) -> Result<Self> {
        if is_prime(p) { FastModulus::new(p).map(Self) } else { Err(Error::NotPrime(p.into())) }
    }

    /// The smaller square root of `a`, which need not be reduced, if it has one.
    pub fn sqrt(&self, a: T) -> Option<T> {
        let (mut root, mut exists) = (0, 0);
        // SAFETY: it takes any numbers, and writes one to each address.
        unsafe { sys::warpmod_prime_sqrt(self.modulus().into(), a.into(), &mut root, &mut exists) };
        (exists != 0).then(|| T::from_low_bits(root))
    }

    /// The least `g` whose powers are all of 1 to `p - 1`.
    pub fn primitive_root(&self) -> T {
        let mut root = 0;
        // SAFETY: it takes any number, and writes one.
        unsafe { sys::warpmod_primitive_root(self.modulus().into(), &mut root) };
        T::from_low_bits(root)
    }

    /// `g^((p - 1) / order)`, for the [`primitive_root`](Self::primitive_root) `g`. An error unless
    /// `order` divides `p - 1`.
    pub fn root_of_unity(&self, order: u64) -> Result<T> {
        self.root_by(sys::warpmod_root_of_unity, order)
    }

    /// The least element of exactly this order. An error unless `order` divides `p - 1`.
    ///
    /// It takes about `order / 4` products for a power of two, or `p / order` powers if those cost
    /// less.
    pub fn least_root_of_unity(&self, order: u64) -> Result<T> {
        self.root_by(sys::warpmod_least_root_of_unity, order)
    }

    fn root_by(
        &self,
        find: unsafe extern "C" fn(u64, u64, *mut u64) -> sys::warpmod_status,
        order: u64,
    ) -> Result<T> {
        let (prime, mut root) = (self.modulus().into(), 0);
        // SAFETY: both searches take any numbers, and write one.
        match unsafe { find(prime, order, &mut root) } {
            sys::WARPMOD_NO_ROOT => Err(Error::NoRootOfUnity { prime, order }),
            status => check(status).map(|()| T::from_low_bits(root)),
        }
    }
}

impl<T: Unsigned> Deref for PrimeField<T> {
    type Target = FastModulus<T>;

    fn deref(&self) -> &FastModulus<T> {
        &self.0
    }
}

impl<T: Unsigned> fmt::Debug for PrimeField<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PrimeField({})", self.modulus())
    }
}

plain!([T: Unsigned] PrimeField<T>);

/// The greatest common divisor, which is 0 for 0 and 0.
///
/// ```
/// assert_eq!(warpmod::gcd(12u32, 18), 6);
/// ```
pub fn gcd<T: Unsigned>(a: T, b: T) -> T {
    // SAFETY: it takes any numbers.
    T::from_low_bits(unsafe { sys::warpmod_gcd(a.into(), b.into()) })
}

/// The primes of `n` in ascending order, each with its exponent. There are none for 0 and 1.
///
/// ```
/// assert_eq!(warpmod::factor(360), [(2, 3), (3, 2), (5, 1)]);
/// ```
pub fn factor(n: u64) -> Vec<(u64, u32)> {
    let mut found = sys::warpmod_factorization::default();
    // SAFETY: it takes any number, and writes one factorization.
    unsafe { sys::warpmod_factor(n, &mut found) };
    found.primes.into_iter().zip(found.exponents).take(found.size as usize).collect()
}

/// The `count` largest primes below `2^bits` that are 1 modulo `2 * points`, from the largest down.
/// Each has the roots for a cyclic or a negacyclic transform of `points` points.
///
/// An error unless `T` has that many bits, `points` is a power of two from 2 to 2^27, and there are
/// that many such primes.
///
/// ```
/// assert_eq!(warpmod::ntt_primes::<u32>(14, 256, 2)?, [15361, 13313]);
/// # Ok::<(), warpmod::Error>(())
/// ```
pub fn ntt_primes<T: Unsigned>(bits: u32, points: usize, count: usize) -> Result<Vec<T>> {
    let (most, points) = (8 * size_of::<T>() as u32, points as u64);
    if bits > most {
        return Err(Error::TooManyBits { bits, most });
    }
    let mut primes = Vec::new();
    primes.try_reserve_exact(count).map_err(|_| out_of_memory::<u64>(count))?;
    // SAFETY: there is room for `count` primes.
    match unsafe { sys::warpmod_ntt_primes(bits, points, primes.as_mut_ptr(), count) } {
        sys::WARPMOD_BAD_POINTS => return Err(Error::BadPoints(points)),
        sys::WARPMOD_TOO_FEW_PRIMES => return Err(Error::TooFewPrimes { count, bits, points }),
        status => check(status)?,
    }
    // SAFETY: on success it has written them all.
    unsafe { primes.set_len(count) };
    Ok(primes.into_iter().map(T::from_low_bits).collect())
}
