//! 128-bit division, and products as dividends, against num-bigint.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Euclid;
use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{
    Backend, Cpu, Dividend, Error, FastModDiv, FastModulus, FullWord, Method, Montgomery, Register,
    Ties, Word, op,
};

use crate::common::{edgy, for_all, map, nonzero, widen};
use crate::division::nearest;

/// An integer that num-bigint knows.
pub trait Big: Word + Into<BigInt> + for<'a> TryFrom<&'a BigInt> {
    /// The low bits of `x`.
    fn wrapped(x: BigInt) -> Self {
        let (least, span) = (Self::min_value().into(), BigInt::from(1) << (8 * size_of::<Self>()));
        Self::try_from(&((x - &least).mod_floor(&span) + least)).ok().unwrap()
    }
}
impl<T: Word + Into<BigInt> + for<'a> TryFrom<&'a BigInt>> Big for T {}

/// As `common::edgy`.
fn any_length<T: Big>() -> impl Strategy<Value = T> + Clone {
    let bits = 8 * size_of::<T>() as u32;
    let magnitude = prop_oneof![
        3 => (any::<u128>(), 0..bits).prop_map(|(x, n)| BigInt::from((x | 1 << 127) >> (127 - n))),
        2 => (0..=bits, -2..=2).prop_map(|(k, near)| (BigInt::from(1) << k) + near),
    ];
    (magnitude, prop::bool::weighted(0.3))
        .prop_map(|(x, flip)| T::wrapped(if flip { -x } else { x }))
}

fn divisors<T: Big>() -> impl Strategy<Value = T> + Clone {
    any_length::<T>().prop_map(|d| if d.is_zero() { T::one() } else { d })
}

/// As `common::around_multiples`.
fn around_multiples<N: Big>(values: &[N], d: &BigInt) -> Vec<N> {
    let ends = [N::min_value(), N::max_value()];
    let centres = values.iter().chain(&ends).map(|&n| n.into()).chain([BigInt::ZERO, d.clone()]);
    let centres = centres.flat_map(|n: BigInt| [&n / d * d, &n / d * d + d / 2, n]);
    centres.flat_map(|n| [&n - 1, &n + 1, n]).filter_map(|n| N::try_from(&n).ok()).collect()
}

/// Every operation on `values` and the dividends near them, and every scalar of `N`.
pub fn check<N: Big + Dividend<T>, T: Big>(on: &impl Backend, values: &[N], divisor: T) {
    let (fast, d) = (FastModDiv::new(divisor).unwrap(), divisor.into());
    let n = &around_multiples(values, &d)[..];
    let each = |f: fn(BigInt, &BigInt) -> BigInt| {
        Vec::from_iter(n.iter().map(|&n| N::wrapped(f(n.into(), &d))))
    };
    let (q, r) = (each(|n, d| n / d), each(|n, d| n % d));
    let (floor, rest) = (each(|n, d| n.div_floor(d)), each(|n, d| n.mod_floor(d)));
    let (euclid, least) = (each(|n, d| n.div_euclid(d)), each(|n, d| n.rem_euclid(d)));
    let ceiling = each(|n, d| Integer::div_ceil(&n, d));
    let even = each(|n, d| nearest(n, d.clone(), Ties::ToEven));
    let away = each(|n, d| nearest(n, d.clone(), Ties::Away));

    assert_eq!(map(on, op::Div(fast), [n]), q);
    assert_eq!(map(on, op::Rem(fast), [n]), r);
    // A CPU takes long batches in vectors, and what is left over one element at a time.
    assert_eq!(map(on, op::Div(fast), [&n.repeat(9)]), q.repeat(9));
    assert_eq!(map(on, op::Rem(fast), [&n.repeat(9)]), r.repeat(9));
    assert_eq!(map(on, op::DivFloor(fast), [n]), floor);
    assert_eq!(map(on, op::ModFloor(fast), [n]), rest);
    assert_eq!(map(on, op::DivEuclid(fast), [n]), euclid);
    assert_eq!(map(on, op::RemEuclid(fast), [n]), least);
    assert_eq!(map(on, op::DivCeil(fast), [n]), ceiling);
    assert_eq!(map(on, op::DivRoundTiesToEven(fast), [n]), even);
    assert_eq!(map(on, op::DivRoundTiesAway(fast), [n]), away);
    assert!(map(on, op::IsMultipleOf(fast), [n]).into_iter().eq(r.iter().map(N::is_zero)));

    let (mut first, mut second) = (on.zeros(n.len()).unwrap(), on.zeros(n.len()).unwrap());
    on.map(op::DivRem(fast), &on.upload(n).unwrap(), (&mut first, &mut second)).unwrap();
    assert_eq!([&on.download(&first).unwrap(), &on.download(&second).unwrap()], [&q, &r]);
    on.map(op::DivModFloor(fast), &on.upload(n).unwrap(), (&mut first, &mut second)).unwrap();
    assert_eq!([&on.download(&first).unwrap(), &on.download(&second).unwrap()], [&floor, &rest]);

    let wide = FastModDiv::new(N::wrapped(d)).unwrap();
    for (i, &n) in n.iter().enumerate() {
        assert_eq!([fast.div_rem_wide(n), (n / wide, n % wide)], [(q[i], r[i]); 2]);
        assert_eq!(fast.rem_euclid_wide(n), least[i]);
        assert_eq!((wide.div_mod_floor(n), wide.div_ceil(n)), ((floor[i], rest[i]), ceiling[i]));
        assert_eq!((wide.div_euclid(n), wide.rem_euclid(n)), (euclid[i], least[i]));
        assert_eq!(
            [Ties::ToEven, Ties::Away].map(|ties| wide.div_round(n, ties)),
            [even[i], away[i]]
        );
    }
}

fn pair<N: Big + Dividend<T>, T: Big>(on: &impl Backend) {
    for_all((vec(any_length::<N>(), 0..6), divisors::<T>()), |(values, d)| check(on, &values, d));
}

fn by_128_bits(on: &impl Backend) {
    pair::<u128, u128>(on);
    pair::<i128, i128>(on);
}

fn by_narrower_divisors(on: &impl Backend) {
    pair::<u128, u32>(on);
    pair::<i128, i32>(on);
    pair::<u128, u64>(on);
    pair::<i128, i64>(on);
    pair::<i128, u32>(on);
    pair::<i128, u64>(on);
}

/// Every rescaling of a decimal128, and each side of every size of divisor that has its own code.
fn powers_of_ten_and_of_two(on: &impl Backend) {
    let values = [10i128.pow(38) - 1, 1 - 10i128.pow(38), 289, -285];
    (0..=38).for_each(|k| check(on, &values, 10i128.pow(k)));
    for d in
        [32, 63, 64, 96, 127].into_iter().flat_map(|k| (0..3).map(move |i| (1u128 << k) + i - 1))
    {
        check(on, &[u128::MAX << 32, u128::MAX << 64, u128::MAX << 96], d);
    }
}

fn remainders_as_u32(on: &impl Backend) {
    for_all((vec(any_length::<i128>(), 0..20), nonzero::<i32>()), |(signed, d)| {
        let expected =
            Vec::from_iter(signed.iter().map(|&n| n.wrapping_rem_euclid(widen(d)) as u32));
        assert_eq!(map(on, op::RemEuclidU32(FastModDiv::new(d).unwrap()), [&signed]), expected);
        let (words, d) = (Vec::from_iter(signed.iter().map(|&n| n as u128)), d as u32);
        let expected = Vec::from_iter(signed.iter().map(|&n| n.rem_euclid(widen(d)) as u32));
        assert_eq!(map(on, op::RemEuclidU32(FastModDiv::new(d).unwrap()), [&signed]), expected);
        let expected = Vec::from_iter(words.iter().map(|n| (n % u128::from(d)) as u32));
        assert_eq!(map(on, op::RemEuclidU32(FastModDiv::new(d).unwrap()), [&words]), expected);
    });
}

pub fn check_newton<T: Big + FullWord>(on: &impl Backend, values: &[T], divisor: T) {
    let d = divisor.into();
    let n = around_multiples(values, &d);
    let divisors = vec![divisor; n.len()];
    let each = |f: fn(BigInt, &BigInt) -> BigInt| {
        Vec::from_iter(n.iter().map(|&n| T::wrapped(f(n.into(), &d))))
    };
    assert_eq!(map(on, op::NewtonDiv, [&n, &divisors]), each(|n, d| n / d));
    assert_eq!(map(on, op::NewtonRem, [&n, &divisors]), each(|n, d| n % d));
}

fn with_no_set_up(on: &impl Backend) {
    for_all((vec(any_length::<u128>(), 0..6), divisors()), |(n, d)| check_newton(on, &n, d));
    for_all((vec(any_length::<i128>(), 0..6), divisors()), |(n, d)| check_newton(on, &n, d));
    let (mut n, d) = (on.upload(&[-45i128, 9, 8]).unwrap(), on.upload(&[7i128, 0, -2]).unwrap());
    assert_eq!(on.map_in_place(op::NewtonDiv, (&mut n, &d)), Err(Error::ZeroDivisorAt(1)));
    assert_eq!(on.download(&n).unwrap(), [-6, 9, -4]);
}

/// Returns each quotient that fits.
pub fn check_products<T: Big + Register>(
    on: &impl Backend,
    pairs: &[(T, T)],
    d: T,
) -> Vec<Option<T>> {
    let exact = |&(a, b): &(T, T)| T::try_from(&(a.into() * b.into() / d.into())).ok();
    let quotients = Vec::from_iter(pairs.iter().map(exact));
    let (a, b): (Vec<T>, Vec<T>) = pairs.iter().copied().unzip();
    let (mut found, b) = (on.upload(&a).unwrap(), on.upload(&b).unwrap());
    let outcome = on.map_in_place(op::MulDiv(FastModDiv::new(d).unwrap()), (&mut found, &b));
    let first = quotients.iter().position(Option::is_none);
    assert_eq!(outcome.err(), first.map(Error::QuotientOverflowAt));
    let kept = quotients.iter().zip(a).map(|(q, a)| q.unwrap_or(a));
    assert_eq!(on.download(&found).unwrap(), Vec::from_iter(kept));
    quotients
}

fn products(on: &impl Backend) {
    macro_rules! of {
        ($($word:ty),*) => {$(
            for_all((vec((edgy::<$word>(), edgy()), 0..20), nonzero::<$word>()), |(mut pairs, d)| {
                pairs.extend([(<$word>::MAX, d), (<$word>::MIN, d), (<$word>::MAX, d.wrapping_add(1))]);
                let fast = FastModDiv::new(d).unwrap();
                let scalars = Vec::from_iter(pairs.iter().map(|&(a, b)| fast.mul_div(a, b)));
                assert_eq!(scalars, check_products(on, &pairs, d));
            });
        )*};
    }
    of!(u32, i32, u64, i64);
}

on_every_backend!(
    by_128_bits,
    by_narrower_divisors,
    powers_of_ten_and_of_two,
    remainders_as_u32,
    with_no_set_up,
    products
);

#[test]
#[cfg_attr(not(has_models), ignore = "needs a debug build")]
fn models_of_any_reciprocal_within_its_bound() {
    for error in [-127, -40, 90, 127] {
        with_no_set_up(&Cpu::new().modelling(Method::Fp64).with_reciprocal_error(error));
    }
}

#[test]
fn exponents() {
    for_all((edgy::<u64>(), any_length::<u128>(), nonzero::<u64>()), |(a, exponent, m)| {
        let exact = |m: u64| u64::wrapped(BigInt::from(a).modpow(&exponent.into(), &m.into()));
        assert_eq!(FastModulus::new(m).unwrap().pow_wide(a, exponent), exact(m));
        let ring = Montgomery::new(m | 1).unwrap();
        assert_eq!(ring.value(ring.pow_wide(ring.reduce(a), exponent)), exact(m | 1));
    });
}

#[test]
fn set_up() {
    assert_eq!(FastModDiv::new(0i128), Err(Error::ZeroDivisor));
    assert_eq!(FastModDiv::new(i128::MIN).unwrap().get(), i128::MIN);
    assert_eq!(size_of::<FastModDiv<u128>>(), 72);
    assert_eq!(warpmod::newton_div(i128::MIN, -1), Ok((i128::MIN, 0)));
}
