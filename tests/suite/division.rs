//! `FastModDiv` against i128 arithmetic.

use num_integer::Integer;
use proptest::collection::vec;
use warpmod::{
    Backend, Dividend, Error, FastModDiv, Index23, Index52, PerRow, Scalar, Ties, Word, op,
};

use crate::common::{around_multiples, edgy, for_all, map, nonzero, widen, wrap};

/// The nearest integer to n / d, as the floor of n / d + 1/2 with its ties moved.
pub fn nearest<X: Integer + Clone>(n: X, d: X, ties: Ties) -> X {
    let twice = |x: X| x.clone() + x;
    let (up, rest) = (twice(n) + d.clone()).div_mod_floor(&twice(d));
    let goes_down = if ties == Ties::ToEven { up.is_odd() } else { up <= X::zero() };
    if rest.is_zero() && goes_down { up - X::one() } else { up }
}

/// Every operation on `dividends`, which `make` turns into N, wrapping.
pub fn check<N, T>(on: &impl Backend, dividends: &[i128], divisor: T, make: impl Fn(i128) -> N)
where
    N: Dividend<T> + PartialEq + std::fmt::Debug,
    T: Word,
{
    let (fast, d) = (FastModDiv::new(divisor).unwrap(), widen(divisor));
    let each = |f: fn(i128, i128) -> i128| Vec::from_iter(dividends.iter().map(|&n| make(f(n, d))));
    let n = &each(|n, _| n)[..];
    assert_eq!(map(on, op::Div(fast), [n]), each(|n, d| n / d));
    assert_eq!(map(on, op::Rem(fast), [n]), each(|n, d| n % d));
    assert_eq!(map(on, op::DivFloor(fast), [n]), each(|n, d| Integer::div_floor(&n, &d)));
    assert_eq!(map(on, op::ModFloor(fast), [n]), each(|n, d| n.mod_floor(&d)));
    assert_eq!(map(on, op::DivEuclid(fast), [n]), each(i128::div_euclid));
    assert_eq!(map(on, op::RemEuclid(fast), [n]), each(i128::rem_euclid));
    assert_eq!(map(on, op::DivCeil(fast), [n]), each(|n, d| Integer::div_ceil(&n, &d)));
    assert_eq!(
        map(on, op::DivRoundTiesToEven(fast), [n]),
        each(|n, d| nearest(n, d, Ties::ToEven))
    );
    assert_eq!(map(on, op::DivRoundTiesAway(fast), [n]), each(|n, d| nearest(n, d, Ties::Away)));
    let multiples = Vec::from_iter(dividends.iter().map(|n| n % d == 0));
    assert_eq!(map(on, op::IsMultipleOf(fast), [n]), multiples);

    let (mut q, mut r) = (on.zeros(n.len()).unwrap(), on.zeros(n.len()).unwrap());
    on.map(op::DivRem(fast), &on.upload(n).unwrap(), (&mut q, &mut r)).unwrap();
    assert_eq!(on.download(&q).unwrap(), each(|n, d| n / d));
    assert_eq!(on.download(&r).unwrap(), each(|n, d| n % d));
    on.map(op::DivModFloor(fast), &on.upload(n).unwrap(), (&mut q, &mut r)).unwrap();
    assert_eq!(on.download(&q).unwrap(), each(|n, d| Integer::div_floor(&n, &d)));
    assert_eq!(on.download(&r).unwrap(), each(|n, d| n.mod_floor(&d)));

    let scalars: (Vec<N>, Vec<N>) = n.iter().map(|&n| fast.div_rem_wide(n)).unzip();
    assert_eq!(scalars, (each(|n, d| n / d), each(|n, d| n % d)));
    assert!(n.iter().map(|&n| fast.rem_euclid_wide(n)).eq(each(i128::rem_euclid)));
}

fn words<N: Word + Dividend<T>, T: Word>(on: &impl Backend) {
    for_all((vec(edgy::<N>(), 0..40), nonzero::<T>()), |(values, d)| {
        let range = [N::min_value(), N::max_value()].map(widen);
        check(on, &around_multiples(values.into_iter().map(widen), widen(d), range), d, wrap::<N>);
    });
}

fn indices<T: Word>(on: &impl Backend)
where
    Index52: Dividend<T>,
{
    for_all((vec(edgy::<u64>(), 0..40), nonzero::<T>()), |(values, d)| {
        let range = [0, Index52::MAX.get().into()];
        let dividends =
            around_multiples(values.into_iter().map(|n| widen(n >> 12)), widen(d), range);
        check(on, &dividends, d, |n| Index52::new(n as u64).unwrap());
    });
}

fn all_8_bit_pairs(on: &impl Backend) {
    for d in 1..=u8::MAX {
        check(on, &Vec::from_iter(0..256), d, wrap::<u8>);
        check(on, &Vec::from_iter(-128..128), d as i8, wrap::<i8>);
    }
}

fn words_16(on: &impl Backend) {
    // 16-bit instructions go wrong at 0x8000.
    for d in [1, 2, 0x2000, 0x8000, 0xffffu16] {
        check(on, &Vec::from_iter(0..0x10000), d, wrap::<u16>);
        check(on, &Vec::from_iter(-0x8000..0x8000), d as i16, wrap::<i16>);
    }
    words::<u16, u16>(on);
    words::<i16, i16>(on);
}

fn words_32(on: &impl Backend) {
    words::<u32, u32>(on);
    words::<i32, i32>(on);
}

fn words_64(on: &impl Backend) {
    words::<u64, u64>(on);
    words::<i64, i64>(on);
    words::<usize, usize>(on);
    words::<isize, isize>(on);
}

/// A quotient estimated from the high word is furthest off when that word alone is just past a
/// multiple of d, and the low word is full. Below 2^33 it can then be two short.
fn high_words_just_past_a_multiple(on: &impl Backend) {
    for (power, s) in [32, 33].into_iter().flat_map(|power| (1..20).map(move |s| (power, s))) {
        let d = (1u64 << power) + s;
        let highs = (1..=2 * s).flat_map(|j| (0..8).map(move |back| j * d / s - back));
        let dividends = highs.map(|high| (high << 32 | 0xffff_ffff).into());
        check(on, &Vec::from_iter(dividends), d, wrap::<u64>);
    }
}

fn words_64_over_32(on: &impl Backend) {
    words::<u64, u32>(on);
    words::<i64, i32>(on);
}

fn signed_over_unsigned(on: &impl Backend) {
    words::<i64, u32>(on);
    for_all((vec(edgy::<i64>(), 12), vec(nonzero::<u32>(), 4)), |(keys, plain)| {
        let fast = Vec::from_iter(plain.iter().map(|&d| FastModDiv::new(d).unwrap()));
        let expected = |key: &dyn Fn(usize) -> i64, row: usize| {
            Vec::from_iter((0..12).map(|i| key(i).rem_euclid(plain[i / row].into()) as u32))
        };
        assert_eq!(map(on, op::RemEuclidU32(fast[0]), [&keys]), expected(&|i| keys[i], 12));

        let (rows, input) = (on.upload(&fast).unwrap(), on.upload(&keys).unwrap());
        let (mut wide, mut narrow) = (on.zeros(12).unwrap(), on.zeros(12).unwrap());
        on.map(op::RemEuclid(PerRow(&rows)), &input, &mut wide).unwrap();
        on.map(op::RemEuclidU32(PerRow(&rows)), &input, &mut narrow).unwrap();
        let by_row = expected(&|i| keys[i], 3);
        assert_eq!(on.download(&narrow).unwrap(), by_row);
        assert!(on.download(&wide).unwrap().into_iter().eq(by_row.into_iter().map(i64::from)));
        on.map(op::RemEuclidU32(PerRow(&rows)), Scalar(keys[0]), &mut narrow).unwrap();
        assert_eq!(on.download(&narrow).unwrap(), expected(&|_| keys[0], 3));
    });
}

fn index52(on: &impl Backend) {
    indices::<u32>(on);
    indices::<u64>(on);
}

pub fn check_index23(on: &impl Backend, values: impl IntoIterator<Item = u32>, d: u32) {
    let range = [0, Index23::MAX.get().into()];
    let dividends = around_multiples(values.into_iter().map(widen), widen(d), range);
    check(on, &dividends, d, |n| Index23::new(n as u32).unwrap());
}

fn index23(on: &impl Backend) {
    for_all((vec(edgy::<u32>(), 0..40), nonzero::<u32>()), |(values, d)| {
        check_index23(on, values.into_iter().map(|n| n >> 9), d);
    });
}

fn remainders_as_u32(on: &impl Backend) {
    for_all((vec(edgy::<i64>(), 0..40), nonzero::<i32>()), |(signed, d)| {
        let expected = Vec::from_iter(signed.iter().map(|&n| widen(n).rem_euclid(d.into()) as u32));
        assert_eq!(map(on, op::RemEuclidU32(FastModDiv::new(d).unwrap()), [&signed]), expected);

        let (d, op) = (d as u32, op::RemEuclidU32(FastModDiv::new(d as u32).unwrap()));
        let words = Vec::from_iter(signed.iter().map(|&n| n as u64));
        let expected =
            |shift: u32| Vec::from_iter(words.iter().map(|n| ((n >> shift) % u64::from(d)) as u32));
        assert_eq!(map(on, op, [&words]), expected(0));
        let indices = Vec::from_iter(words.iter().map(|n| Index52::new(n >> 12).unwrap()));
        assert_eq!(map(on, op, [&indices]), expected(12));
    });
}

on_every_backend!(
    all_8_bit_pairs,
    words_16,
    words_32,
    words_64,
    high_words_just_past_a_multiple,
    words_64_over_32,
    signed_over_unsigned,
    remainders_as_u32,
    index23,
    index52
);

/// The scalar methods, which Rust inlines, against the same i128 arithmetic as the C++ ones.
pub fn check_scalars<T: Word>(dividends: &[i128], divisor: T) {
    let (fast, d) = (FastModDiv::new(divisor).unwrap(), widen(divisor));
    assert_eq!(fast.get(), divisor);
    for &x in dividends {
        let n = wrap::<T>(x);
        assert_eq!((n / fast, n % fast), (wrap(x / d), wrap(x % d)));
        assert_eq!(
            fast.div_mod_floor(n),
            (wrap(Integer::div_floor(&x, &d)), wrap(x.mod_floor(&d)))
        );
        assert_eq!(fast.div_ceil(n), wrap(Integer::div_ceil(&x, &d)));
        assert_eq!(fast.div_euclid(n), wrap(x.div_euclid(d)));
        assert_eq!(fast.rem_euclid(n), wrap(x.rem_euclid(d)));
        for ties in [Ties::ToEven, Ties::Away] {
            assert_eq!(fast.div_round(n, ties), wrap(nearest(x, d, ties)));
        }
        assert_eq!(fast.divides(n), x % d == 0);
    }
}

/// An error would show first just before, or at, the largest multiple.
#[test]
fn every_8_and_16_bit_divisor_as_a_scalar_and_in_a_slice() {
    for d in 1..=u8::MAX {
        check_scalars(&Vec::from_iter(0..256), d);
        check_scalars(&Vec::from_iter(-128..128), d as i8);
    }
    for d in 1..=u16::MAX {
        let hardest = around_multiples([], d.into(), [0, 0xffff]);
        check_scalars(&hardest, d);
        check_scalars(&around_multiples([], (d as i16).into(), [-0x8000, 0x7fff]), d as i16);
        let n = Vec::from_iter(hardest.into_iter().map(wrap::<u16>));
        let quotients = map(&warpmod::Cpu::new(), op::Div(FastModDiv::new(d).unwrap()), [&n]);
        assert!(quotients.into_iter().eq(n.iter().map(|n| n / d)));
    }
}

fn scalars_of<T: Word>() {
    for_all((edgy::<T>(), nonzero::<T>()), |(n, d)| {
        let range = [T::min_value(), T::max_value()].map(widen);
        check_scalars(&around_multiples([widen(n)], widen(d), range), d);
    });
    assert_eq!(FastModDiv::new(T::zero()), Err(Error::ZeroDivisor));
    assert_eq!(FastModDiv::<T>::default().get(), T::one());
}

#[test]
fn scalars() {
    scalars_of::<u8>();
    scalars_of::<i8>();
    scalars_of::<u16>();
    scalars_of::<i16>();
    scalars_of::<u32>();
    scalars_of::<i32>();
    scalars_of::<u64>();
    scalars_of::<i64>();
    scalars_of::<usize>();
    scalars_of::<isize>();
}

#[test]
fn operators() {
    let d = FastModDiv::new(7u32).unwrap();
    assert_eq!((45 / d, 45 % d, d.div_rem(45)), (6, 3, (6, 3)));
    assert_eq!(d.div_rem_wide(u64::MAX), (u64::MAX / 7, u64::MAX % 7));
    let (mut q, mut r) = (45, Index52::MAX);
    q /= d;
    r %= d;
    assert_eq!((q, r.get()), (6, ((1 << 52) - 1) % 7));
}

#[test]
fn sizes_are_as_documented() {
    assert_eq!([size_of::<FastModDiv<i8>>(), size_of::<FastModDiv<u32>>()], [32, 32]);
    assert_eq!(size_of::<FastModDiv<u64>>(), 48);
}
