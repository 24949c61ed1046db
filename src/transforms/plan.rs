use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, ptr};

use super::job::Transform;
use super::tables::{Pack, Tables, Wrapping};
use crate::batch::{Arrays, Backend, Buffer, BufferMut, Raw, View};
use crate::cpu::Cpu;
use crate::error::{Error, Result, check_length, polynomials_in};
use crate::modular::Unsigned;
use crate::sys;

/// A plan for number-theoretic transforms of `n` points modulo each of some primes.
///
/// Data is laid out `[polynomial][prime][point]`, and a buffer holds any number of polynomials. A word
/// that is not below its prime is reduced, and results are in `0..p`. With `r(i)` for `i` with its
/// bits reversed, output `i` is the polynomial at `root^r(i)` if the plan is cyclic, and at
/// `root^(2 r(i) + 1)` if it is negacyclic.
///
/// On a GPU a call only enqueues, on the plan's stream, and allocates nothing. Clones share their
/// tables, and threads can share a plan.
///
/// ```
/// use warpmod::{Ntt, Wrapping};
///
/// let plan = Ntt::new(&[17u32], 4, Wrapping::Negacyclic)?;
/// let (mut a, mut x) = ([1, 2, 0, 3], [0, 1, 0, 0]);
/// plan.multiply(&mut a, &mut x)?;
/// assert_eq!(a, [17 - 3, 1, 2, 0]); // x^4 is -1.
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone)]
pub struct Ntt<T: Unsigned, B: Backend = Cpu> {
    arrays: Arrays<Pack, B>,
    packs_per_prime: usize,
    /// Every prime that has a table, and its root.
    primes: Arc<[u64]>,
    roots: Arc<[u64]>,
    /// Those that this plan uses.
    used: Range<usize>,
    shape: sys::warpmod_ntt_shape,
    word: PhantomData<T>,
}

/// What [`Ntt::view`] returns.
pub type NttView<'a, T, B> = View<'a, B, NttState<T>>;

impl<T: Unsigned> Ntt<T> {
    /// For the CPU. See [`build`](Self::build).
    pub fn new(primes: &[T], points: usize, wrapping: Wrapping) -> Result<Self> {
        Self::build(&Cpu::new(), primes, points, wrapping)
    }
}

impl<T: Unsigned, B: Backend> Ntt<T, B> {
    /// For a back end, and a power of two from 2 to 2^27 points.
    ///
    /// Each root is [`root_of_unity(n)`](crate::PrimeField::root_of_unity) if the plan is cyclic, and
    /// [`least_root_of_unity(2n)`](crate::PrimeField::least_root_of_unity) if it is negacyclic.
    pub fn build(on: &B, primes: &[T], points: usize, wrapping: Wrapping) -> Result<Self> {
        Self::from_words(on, widened(primes), points, wrapping, None)
    }

    /// As [`build`](Self::build), with your own root of that order for each prime.
    pub fn with_roots(
        on: &B,
        primes: &[T],
        points: usize,
        wrapping: Wrapping,
        roots: &[T],
    ) -> Result<Self> {
        Self::from_words(on, widened(primes), points, wrapping, Some(&widened(roots)))
    }

    fn from_words(
        on: &B,
        primes: Arc<[u64]>,
        points: usize,
        wrapping: Wrapping,
        roots: Option<&[u64]>,
    ) -> Result<Self> {
        let Tables { plan, packs, packs_per_prime, roots } =
            Tables::build::<T>(&primes, points, wrapping, roots, on.device_method())?;
        Ok(Self {
            arrays: Arrays::upload(on, &packs)?,
            packs_per_prime,
            used: 0..primes.len(),
            primes,
            roots: roots.into(),
            shape: plan.shape,
            word: PhantomData,
        })
    }

    /// The same plan on another back end, or on another stream, with tables of its own.
    pub fn copy_to<C: Backend>(&self, to: &C) -> Result<Ntt<T, C>> {
        let (primes, roots) = (&self.primes[self.used.clone()], &self.roots[self.used.clone()]);
        let mut copy =
            Ntt::from_words(to, primes.into(), self.points(), self.wrapping(), Some(roots))?;
        copy.shape.is_natural = self.shape.is_natural;
        Ok(copy)
    }

    /// A plan with the same tables, whose transformed values are in natural order.
    #[must_use]
    pub fn in_natural_order(&self) -> Self {
        Self { shape: sys::warpmod_ntt_shape { is_natural: 1, ..self.shape }, ..self.clone() }
    }

    /// A plan with the same tables, for polynomials that have only these of its primes.
    ///
    /// ```
    /// # use warpmod::{Ntt, Wrapping};
    /// let plan = Ntt::new(&[17u32, 41, 73], 4, Wrapping::Negacyclic)?;
    /// assert_eq!(plan.with_primes(0..2)?.primes(), [17, 41]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn with_primes(&self, range: Range<usize>) -> Result<Self> {
        if range.is_empty() || range.end > self.used.len() {
            return Err(Error::BadPrimeRange { range, primes: self.used.len() });
        }
        Ok(Self {
            used: self.used.start + range.start..self.used.start + range.end,
            ..self.clone()
        })
    }

    /// The number of points, `n`.
    pub fn points(&self) -> usize {
        1 << self.shape.levels
    }

    /// Whether it is cyclic or negacyclic.
    pub fn wrapping(&self) -> Wrapping {
        if self.shape.is_negacyclic != 0 { Wrapping::Negacyclic } else { Wrapping::Cyclic }
    }

    /// Its primes.
    pub fn primes(&self) -> Vec<T> {
        self.primes[self.used.clone()].iter().map(|&p| T::from_low_bits(p)).collect()
    }

    /// For each prime, the root of unity of order `n`, or of order `2n` if the plan is negacyclic.
    pub fn roots(&self) -> Vec<T> {
        self.roots[self.used.clone()].iter().map(|&root| T::from_low_bits(root)).collect()
    }

    /// From coefficients to values.
    ///
    /// ```
    /// # use warpmod::{Ntt, Wrapping};
    /// let plan = Ntt::new(&[17u32], 4, Wrapping::Cyclic)?.in_natural_order();
    /// let mut x = [0, 1, 0, 0];
    /// plan.forward(&mut x)?;
    /// assert_eq!(x, [1, 13, 16, 4]); // The powers of the root, 13.
    /// plan.inverse(&mut x)?;
    /// assert_eq!(x, [0, 1, 0, 0]);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    pub fn forward(&self, data: &mut (impl BufferMut<B, Element = T> + ?Sized)) -> Result<()> {
        let data = data.raw_mut(self.on())?;
        self.run(sys::WARPMOD_NTT_FORWARD, &data, &data, None)
    }

    /// As [`forward`](Self::forward), into a buffer of the same length.
    pub fn forward_into(
        &self,
        input: &(impl Buffer<B, Element = T> + ?Sized),
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        self.run(
            sys::WARPMOD_NTT_FORWARD,
            &input.raw(self.on())?,
            &output.raw_mut(self.on())?,
            None,
        )
    }

    /// From values to coefficients. It includes the division by `n`.
    pub fn inverse(&self, data: &mut (impl BufferMut<B, Element = T> + ?Sized)) -> Result<()> {
        let data = data.raw_mut(self.on())?;
        self.run(sys::WARPMOD_NTT_INVERSE, &data, &data, None)
    }

    /// As [`inverse`](Self::inverse), into a buffer of the same length.
    pub fn inverse_into(
        &self,
        input: &(impl Buffer<B, Element = T> + ?Sized),
        output: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        self.run(
            sys::WARPMOD_NTT_INVERSE,
            &input.raw(self.on())?,
            &output.raw_mut(self.on())?,
            None,
        )
    }

    /// Multiplies each polynomial of `a` by that of `b`. It leaves `b` as [`forward`](Self::forward)
    /// would.
    pub fn multiply(
        &self,
        a: &mut (impl BufferMut<B, Element = T> + ?Sized),
        b: &mut (impl BufferMut<B, Element = T> + ?Sized),
    ) -> Result<()> {
        let (a, b) = (a.raw_mut(self.on())?, b.raw_mut(self.on())?);
        check_length(a.len, b.len)?;
        self.run(sys::WARPMOD_NTT_FORWARD, &b, &b, None)?;
        self.run(sys::WARPMOD_NTT_PRODUCT, &a, &a, Some(&b))
    }

    /// As [`multiply`](Self::multiply), for a `b` that has been through [`forward`](Self::forward).
    pub fn multiply_transformed(
        &self,
        a: &mut (impl BufferMut<B, Element = T> + ?Sized),
        b: &(impl Buffer<B, Element = T> + ?Sized),
    ) -> Result<()> {
        let a = a.raw_mut(self.on())?;
        self.run(sys::WARPMOD_NTT_PRODUCT, &a, &a, Some(&b.raw(self.on())?))
    }

    /// Multiplies each polynomial by itself.
    pub fn square(&self, data: &mut (impl BufferMut<B, Element = T> + ?Sized)) -> Result<()> {
        let data = data.raw_mut(self.on())?;
        self.run(sys::WARPMOD_NTT_PRODUCT, &data, &data, None)
    }

    /// For a kernel on the plan's own stream, which takes it as a `warpmod::ntt_view<T>`.
    pub fn view(&self) -> Result<NttView<'_, T, B>> {
        self.arrays.view(|packs| {
            let tables = self.table(packs, self.used.start);
            NttState(
                sys::warpmod_ntt { tables, primes: self.used.len() as u64, shape: self.shape },
                PhantomData,
            )
        })
    }

    fn on(&self) -> &B {
        &self.arrays.on
    }

    /// Where the table of a prime starts. After the last come the counters.
    fn table(&self, packs: &Raw, prime: usize) -> *mut c_void {
        packs.address.cast::<Pack>().wrapping_add(prime * self.packs_per_prime).cast()
    }

    /// The buffers are this back end's, and hold `T`. `output` comes from an exclusive borrow.
    fn run(
        &self,
        work: sys::warpmod_ntt_work,
        input: &Raw,
        output: &Raw,
        factor: Option<&Raw>,
    ) -> Result<()> {
        check_length(input.len, output.len)?;
        check_length(input.len, factor.map_or(input.len, |factor| factor.len))?;
        let polynomials = polynomials_in(input.len, self.points(), self.used.len())?;
        let call = sys::warpmod_ntt_call {
            input: input.address,
            output: output.address,
            factor: factor.map_or(ptr::null(), |factor| factor.address),
            polynomials: polynomials as u64,
            work,
        };
        let view = self.view()?;
        let counters = self.table(&view._arrays, self.primes.len()).cast();
        let job = Transform {
            plan: view.state.0,
            primes: &self.primes[self.used.clone()],
            counters,
            call,
        };
        // SAFETY: the buffers and the tables are the back end's, and the lengths agree.
        unsafe { self.on().run(&job) }?.wait()
    }
}

fn widened<T: Unsigned>(words: &[T]) -> Arc<[u64]> {
    words.iter().map(|&word| word.into()).collect()
}

impl<T: Unsigned, B: Backend> fmt::Debug for Ntt<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Ntt({} points, {:?}, modulo {:?})",
            self.points(),
            self.wrapping(),
            self.primes()
        )
    }
}

#[cfg(feature = "gpu")]
crate::gpu::kept_arrays!([T: Unsigned] Ntt<T, crate::gpu::Gpu>, |plan| {
    [plan.used.start, plan.used.end, plan.shape.is_natural.into()]
});

#[repr(transparent)]
pub struct NttState<T>(sys::warpmod_ntt, PhantomData<T>);

// SAFETY: it is the C state, from which `warpmod::ntt_view` derives.
#[cfg(feature = "gpu")]
unsafe impl<T> cudarc::driver::DeviceRepr for NttState<T> {}
