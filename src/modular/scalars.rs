//! A ring's arithmetic on single elements.
//!
//! Each method takes the element's *residue*, a word in `[0, m)`, works on that, and stores the
//! result. In Montgomery's form that residue is `x * 2^W`, and in every other it is `x`.

use std::any::TypeId;
use std::mem::transmute_copy;

use super::form::{self, Form};
use super::ring::Ring;
use super::state::RingState;
use super::width::{Reducible, Unsigned};
use super::words::{self, mul_wide, power};

#[inline(always)]
fn is_same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

impl<T: Unsigned, F: Form> Ring<T, F> {
    /// The element for an integer of one or two words, signed or not.
    #[inline]
    pub fn reduce<X: Reducible<T>>(&self, x: X) -> F::Element<T> {
        let is_negative = x < X::zero();
        let size = if is_negative { x.to_bits().wrapping_neg() } else { x.to_bits() };
        let (is_word, word) = (size_of::<X>() == size_of::<T>(), T::from_low_bits(size as u64));
        let residue = match (is_word, is_same::<F, form::Montgomery>()) {
            (true, true) => self.0.odd().times_radix(word),
            (true, false) => self.0.word_remainder(word),
            (false, true) => self.0.odd().times_radix(self.0.remainder(size)),
            (false, false) => self.0.remainder(size),
        };
        let negated = words::sub(T::zero(), residue, self.modulus());
        Self::stored(if is_negative { negated } else { residue })
    }

    /// The integer in `[0, m)` that an element stands for.
    #[inline]
    pub fn value(&self, a: F::Element<T>) -> T {
        let a = self.residue(a);
        if is_same::<F, form::Montgomery>() { self.0.odd().over_radix(a.to_bits()) } else { a }
    }

    /// `a + b`.
    #[inline]
    pub fn add(&self, a: F::Element<T>, b: F::Element<T>) -> F::Element<T> {
        Self::stored(words::add(self.residue(a), self.residue(b), self.modulus()))
    }

    /// `a - b`.
    #[inline]
    pub fn sub(&self, a: F::Element<T>, b: F::Element<T>) -> F::Element<T> {
        Self::stored(words::sub(self.residue(a), self.residue(b), self.modulus()))
    }

    /// `-a`.
    #[inline]
    pub fn neg(&self, a: F::Element<T>) -> F::Element<T> {
        self.sub(Default::default(), a)
    }

    /// `a * b`.
    #[inline]
    pub fn mul(&self, a: F::Element<T>, b: F::Element<T>) -> F::Element<T> {
        let product = mul_wide(self.word(a), self.word(b));
        let is_montgomery = is_same::<F, form::Montgomery>();
        Self::stored(if is_montgomery {
            self.0.odd().over_radix(product)
        } else {
            self.0.remainder(product)
        })
    }

    /// `a * b + c`.
    #[inline]
    pub fn mul_add(&self, a: F::Element<T>, b: F::Element<T>, c: F::Element<T>) -> F::Element<T> {
        if is_same::<F, form::Montgomery>() {
            return self.add(self.mul(a, b), c);
        }
        Self::stored(
            self.0.remainder(mul_wide(self.word(a), self.word(b)) + self.word(c).to_bits()),
        )
    }

    /// `a` to the power `exponent`. The power 0 is 1, modulo `m`.
    #[inline]
    pub fn pow(&self, a: F::Element<T>, exponent: u64) -> F::Element<T> {
        self.pow_wide(a, exponent.into())
    }

    /// As [`pow`](Self::pow), for an exponent of up to 128 bits.
    ///
    /// ```
    /// let m = warpmod::FastModulus::new(1_000_000_007u32)?;
    /// assert_eq!(m.pow_wide(3, 1 << 70), 892_517_638);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    #[inline]
    pub fn pow_wide(&self, a: F::Element<T>, exponent: u128) -> F::Element<T> {
        if is_same::<F, form::Montgomery>() {
            Self::stored(self.0.odd().power(self.word(a), exponent))
        } else if self.modulus().is_odd() {
            Self::stored(self.0.odd().plain_power(self.word(a), exponent))
        } else {
            let a = Self::stored(self.residue(a));
            power(self.reduce(T::one()), a, exponent, |a, b| self.mul(a, b))
        }
    }

    /// The `x` with `a * x = 1`, or `None` if `a` and the modulus share a factor.
    ///
    /// ```
    /// let ring = warpmod::Montgomery::new(15u32)?;
    /// assert_eq!(ring.inverse(ring.reduce(2)), Some(ring.reduce(8)));
    /// assert_eq!(ring.inverse(ring.reduce(6)), None);
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    #[inline]
    pub fn inverse(&self, a: F::Element<T>) -> Option<F::Element<T>> {
        words::inverse(self.value(a), self.modulus()).map(|x| self.reduce(x))
    }

    /// Whether `a` and `b` stand for the same residue. Unlike `==`, this is right in every form.
    ///
    /// ```
    /// assert!(warpmod::FastModulus::new(10u32)?.equal(3, 13));
    /// let ring = warpmod::Fp64Ring::new(7u64)?;
    /// assert!(ring.equal(ring.neg(ring.reduce(1u64)), ring.reduce(6u64)));
    /// # Ok::<(), warpmod::Error>(())
    /// ```
    #[inline]
    pub fn equal(&self, a: F::Element<T>, b: F::Element<T>) -> bool {
        self.residue(a) == self.residue(b)
    }

    /// A word that is congruent to the element's residue.
    #[inline(always)]
    fn word(&self, a: F::Element<T>) -> T {
        // SAFETY: an element is a T, or a float of its size.
        let word: T = unsafe { transmute_copy(&a) };
        if !is_same::<F::Raw<T>, f64>() {
            return word;
        }
        // From [-m, m] to [0, m].
        let (whole, m) = (f64::from_bits(word.into()) as i64, self.modulus().into());
        T::from_low_bits((whole as u64).wrapping_add(m & (whole >> 63) as u64))
    }

    #[inline(always)]
    fn residue(&self, a: F::Element<T>) -> T {
        let word = self.word(a);
        if is_same::<F::Element<T>, T>() {
            self.0.word_remainder(word)
        } else if is_same::<F::Raw<T>, f64>() {
            word.min(word.wrapping_sub(&self.modulus()))
        } else {
            word
        }
    }

    #[inline(always)]
    fn stored(residue: T) -> F::Element<T> {
        let double = T::from_low_bits((Into::<u64>::into(residue) as i64 as f64).to_bits());
        // SAFETY: an element is a T, or a float of its size, and any bits make one.
        unsafe { transmute_copy(&if is_same::<F::Raw<T>, f64>() { double } else { residue }) }
    }
}
