//! Every ring against u128 arithmetic.

use std::any::TypeId;

use num_integer::Integer;
use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::form::Form;
use warpmod::{
    Backend, Error, FastModulus, Fold, Fp64Ring, Montgomery, PerRow, Reducible, Residue, Ring,
    Scalar, ShoupRing, Unsigned, op,
};

use crate::common::{edgy, for_all, for_some, map, noise, nonzero, widen, wrap};

fn wide<T: Unsigned>(x: T) -> u128 {
    widen(x) as u128
}

pub fn pow(base: u128, exponent: u64, m: u128) -> u128 {
    let (mut result, mut square, mut bits) = (1 % m, base % m, exponent);
    while bits != 0 {
        if bits % 2 == 1 {
            result = result * square % m;
        }
        (square, bits) = (square * square % m, bits / 2);
    }
    result
}

fn pow_wide(base: u128, exponent: u128, m: u128) -> u128 {
    let base_of_high = pow(pow(base, 1 << 32, m), 1 << 32, m);
    pow(base_of_high, (exponent >> 64) as u64, m) * pow(base, exponent as u64, m) % m
}

/// Three lists that hold all pairs of 0, 1, m - 1, m, m + 1 and MAX, and then `more`.
fn operands<T: Unsigned>(m: T, more: &[[T; 3]]) -> [Vec<T>; 3] {
    let edges = [0, 1, widen(m) - 1, widen(m), widen(m) + 1, -1].map(wrap::<T>);
    let pairs = edges.iter().flat_map(|&a| edges.map(|b| [a, b, a]));
    let all = Vec::from_iter(pairs.chain(more.iter().copied()));
    [0, 1, 2].map(|k| all.iter().map(|triple| triple[k]).collect())
}

/// Every operation that all rings have. `enter` makes elements of words.
pub fn check_ring<T: Unsigned, F: Form>(
    on: &impl Backend,
    ring: Ring<T, F>,
    (more, scalar): &(Vec<[T; 3]>, u64),
    enter: impl Fn(&[T]) -> Vec<F::Element<T>>,
) {
    let (m, words) = (wide(ring.modulus()), operands(ring.modulus(), more));
    let [a, b, c] = words.each_ref().map(|list| enter(list));
    let is = |found: Vec<F::Element<T>>, exact: &dyn Fn([u128; 3]) -> u128| {
        let exact =
            (0..found.len()).map(|i| exact(words.each_ref().map(|list| wide(list[i]) % m)) % m);
        let values = map(on, op::Value(ring), [&found]);
        assert_eq!(Vec::from_iter(values.into_iter().map(wide)), Vec::from_iter(exact));
        found
    };
    let reduced = is(map(on, op::Reduce(ring), [&words[0]]), &|[a, ..]| a);
    let negated = is(map(on, op::Neg(ring), [&a]), &|[a, ..]| m - a);
    let product = is(map(on, op::Mul(ring), [&a, &b]), &|[a, b, _]| a * b);
    let with_addend = is(map(on, op::MulAdd(ring), [&a, &b, &c]), &|[a, b, c]| a * b + c);
    is(map(on, op::MulBy(ring, *scalar), [&a]), &|[a, ..]| a * u128::from(*scalar));
    let power = is(map(on, op::PowBy(ring, *scalar), [&a]), &|[a, ..]| pow(a, *scalar, m));
    let (high, low) = (*scalar, scalar.rotate_left(17));
    let exponent = u128::from(high) << 64 | u128::from(low);
    let wide_power =
        is(map(on, op::PowByWide(ring, exponent), [&a]), &|[a, ..]| pow_wide(a, exponent, m));
    let sum = is(map(on, op::Add(ring), [&a, &b]), &|[a, b, _]| a + b);
    let difference = is(map(on, op::Sub(ring), [&a, &b]), &|[a, b, _]| a + m - b);
    let of_results =
        is(map(on, op::Mul(ring), [&sum, &difference]), &|[a, b, _]| a * a % m + m - b * b % m);

    // The scalar methods are Rust's own. A double may be another one for the same residue.
    let same = |found: &dyn Fn(usize) -> F::Element<T>, batch: Vec<F::Element<T>>| {
        let found = Vec::from_iter((0..a.len()).map(found));
        let values = map(on, op::Value(ring), [&batch]);
        assert_eq!(map(on, op::Value(ring), [&found]), values);
        assert!(batch.iter().map(|&x| ring.value(x)).eq(values));
        let is_double = TypeId::of::<F::Raw<T>>() == TypeId::of::<f64>();
        assert!(is_double || format!("{found:?}") == format!("{batch:?}"));
    };
    same(&|i| ring.reduce(words[0][i]), reduced);
    same(&|i| ring.neg(a[i]), negated);
    same(&|i| ring.add(a[i], b[i]), sum.clone());
    same(&|i| ring.sub(a[i], b[i]), difference.clone());
    same(&|i| ring.mul(a[i], b[i]), product);
    same(&|i| ring.mul(sum[i], difference[i]), of_results);
    same(&|i| ring.mul_add(a[i], b[i], c[i]), with_addend);
    same(&|i| ring.pow(a[i], *scalar), power);
    same(&|i| ring.pow_wide(a[i], exponent), wide_power);
}

fn cases<T: Unsigned>() -> impl Strategy<Value = (Vec<[T; 3]>, u64)> {
    (vec([edgy(), edgy(), edgy()], 0..20), edgy::<u64>())
}

/// Every ring that takes `m`. Returns which of the fast ones do.
pub fn check_rings<T: Unsigned>(on: &impl Backend, m: T, case: &(Vec<[T; 3]>, u64)) -> [bool; 3] {
    fn residues<T: Unsigned, F: Form>(
        on: &impl Backend,
        ring: Ring<T, F>,
        case: &(Vec<[T; 3]>, u64),
    ) {
        check_ring(on, ring, case, |words| map(on, op::Reduce(ring), [words]));
    }
    check_ring(on, FastModulus::new(m).unwrap(), case, <[T]>::to_vec);
    [
        Montgomery::new(m).map(|ring| residues(on, ring, case)).is_ok(),
        Fp64Ring::new(m).map(|ring| residues(on, ring, case)).is_ok(),
        ShoupRing::new(m).map(|ring| residues(on, ring, case)).is_ok(),
    ]
}

fn rings<T: Unsigned>(on: &impl Backend, fp64_bits: u32, shoup_bits: u32) {
    let thresholds = (prop::sample::select(vec![fp64_bits, shoup_bits]), -3..=1i128);
    let moduli = prop_oneof![4 => nonzero::<T>(), 1 => thresholds.prop_map(|(k, near)| wrap((1 << k) + near))];
    for_all((moduli, cases::<T>()), |(m, case)| {
        let takers = [wide(m) % 2 == 1, wide(m) < 1 << fp64_bits, wide(m) <= 1 << shoup_bits];
        assert_eq!(check_rings(on, m, &case), takers);
    });
}

fn rings_32(on: &impl Backend) {
    rings::<u32>(on, 31, 31);
}

fn rings_64(on: &impl Backend) {
    rings::<u64>(on, 50, 61);
}

/// Multiples of m whose two-word quotient estimate is one short, so that it leaves exactly m.
fn products_that_are_multiples(on: &impl Backend) {
    for [m, a, b] in [
        [0x818c_a1e3_cf5e_7360, 0xfe76_1fed_489d_1ee0, 0x802d_0a31_8df2_65b7u64],
        [0x81b6_1f09_8a0b_6487, 0xfe1b_374c_8f70_f80c, 0x803a_ca18_c023_d2ab],
    ] {
        assert_eq!(map(on, op::Mul(FastModulus::new(m).unwrap()), [&[a], &[b]]), [0]);
    }
}

fn any_fold<T: Unsigned>() -> impl Strategy<Value = Fold<T>> {
    (2..=8 * size_of::<T>() as u32, any::<bool>(), edgy::<u64>()).prop_map(|(k, full, c)| {
        let k = if full { 8 * size_of::<T>() as u32 } else { k };
        let (most, c) = ((1i128 << k) / 3, widen(c));
        let fold = Fold::with_constants(k, wrap(c.clamp(1, most))).unwrap();
        assert_eq!(widen(fold.modulus()), (1 << k) - c.clamp(1, most));
        fold
    })
}

fn folds(on: &impl Backend) {
    for_all((any_fold::<u32>(), cases()), |(fold, case)| {
        check_ring(on, fold, &case, <[u32]>::to_vec)
    });
    for_all((any_fold::<u64>(), cases()), |(fold, case)| {
        check_ring(on, fold, &case, <[u64]>::to_vec)
    });
}

fn signed_and_double_words(on: &impl Backend) {
    fn check<T: Unsigned, X: Reducible<T>>(
        on: &impl Backend,
        fold: Fold<T>,
        m: T,
        x: X,
        rem: impl Fn(T) -> u128,
    ) {
        assert_eq!(wide(map(on, op::Reduce(FastModulus::new(m).unwrap()), [&[x]])[0]), rem(m));
        assert_eq!(wide(map(on, op::Reduce(fold), [&[x]])[0]), rem(fold.modulus()));
        assert_eq!(wide(FastModulus::new(m).unwrap().reduce(x)), rem(m));
        assert_eq!(wide(fold.reduce(x)), rem(fold.modulus()));
    }
    for_all((any_fold::<u32>(), nonzero::<u32>(), edgy::<u64>()), |(fold, m, x)| {
        check(on, fold, m, x, |m| wide(x) % wide(m));
        check(on, fold, m, x as i64, |m| widen(x as i64).rem_euclid(widen(m)) as u128);
        check(on, fold, m, x as i32, |m| widen(x as i32).rem_euclid(widen(m)) as u128);
    });
    for_all(
        (any_fold::<u64>(), nonzero::<u64>(), edgy::<u64>(), edgy::<u64>()),
        |(fold, m, high, low)| {
            let x = wide(high) << 64 | wide(low);
            check(on, fold, m, x, |m| x % wide(m));
            check(on, fold, m, x as i128, |m| (x as i128).rem_euclid(widen(m)) as u128);
            check(on, fold, m, low as i64, |m| widen(low as i64).rem_euclid(widen(m)) as u128);
        },
    );
}

/// The operations that only `FastModulus` has.
pub fn check_plain_words<T: Unsigned>(on: &impl Backend, plain: T, more: &[[T; 3]]) {
    let (fast, m, [a, b, _]) =
        (FastModulus::new(plain).unwrap(), wide(plain), operands(plain, more));
    let (powers, inverses) = (map(on, op::Pow(fast), [&a, &b]), map(on, op::Inverse(fast), [&a]));
    let mut dot = 0;
    for i in 0..a.len() {
        let (x, inverse) = (wide(a[i]), wide(inverses[i]));
        assert_eq!(wide(powers[i]), pow(x, b[i].into(), m));
        assert!(if x.gcd(&m) == 1 {
            inverse < m && x * inverse % m == 1 % m
        } else {
            inverse == 0
        });
        assert_eq!(fast.inverse(a[i]), (x.gcd(&m) == 1).then_some(inverses[i]));
        dot = (dot + x * wide(b[i])) % m;
    }
    let [bases, exponents] = [(&a, &b), (&b, &a)].map(|(high, low)| {
        Vec::from_iter(high.iter().zip(low).map(|(&high, &low)| wide(high) << 64 | wide(low)))
    });
    let powers = map(on, op::PowWide(fast), [&bases, &exponents]);
    for (i, power) in powers.into_iter().enumerate() {
        assert_eq!(wide(power), pow_wide(bases[i], exponents[i], m));
    }
    assert_eq!(wide(fast.dot(on, &on.upload(&a).unwrap(), &on.upload(&b).unwrap()).unwrap()), dot);
}

fn powers_inverses_and_dots(on: &impl Backend) {
    for_all((nonzero::<u32>(), cases()), |(m, (more, _))| check_plain_words(on, m, &more));
    for_all((nonzero::<u64>(), cases()), |(m, (more, _))| check_plain_words(on, m, &more));
}

fn powers_of_one_base<T: Unsigned>(on: &impl Backend) {
    let base = prop_oneof![edgy::<T>(), Just(wrap(2))];
    let len = prop_oneof![0..40usize, 1000..5000usize];
    let case = (vec(nonzero::<T>(), 1..4), base, vec(edgy::<T>(), 1..9), len);
    for_some(48, case, |(moduli, base, some, len)| {
        let exponent = |i: usize| some[i % some.len()];
        let exponents = on.upload(&Vec::from_iter((0..len * moduli.len()).map(exponent))).unwrap();
        let exact = |m: T| Vec::from_iter(some.iter().map(|&e| pow(wide(base), e.into(), wide(m))));
        let exact = Vec::from_iter(moduli.iter().map(|&m| exact(m)));
        let is = |found: Vec<T>, row_len: usize| {
            let mut found = found.into_iter().enumerate();
            assert!(found.all(|(i, x)| wide(x) == exact[i / row_len][i % some.len()]));
        };
        let fast = Vec::from_iter(moduli.iter().map(|&m| FastModulus::new(m).unwrap()));
        let mut powers = on.zeros(len * moduli.len()).unwrap();
        on.map(op::Pow(fast[0]), (Scalar(base), &exponents), &mut powers).unwrap();
        is(on.download(&powers).unwrap(), usize::MAX);
        let rows = on.upload(&fast).unwrap();
        on.map(op::Pow(PerRow(&rows)), (Scalar(base), &exponents), &mut powers).unwrap();
        is(on.download(&powers).unwrap(), len);
    });
}

fn one_base(on: &impl Backend) {
    powers_of_one_base::<u32>(on);
    powers_of_one_base::<u64>(on);
    // More tiles than a GPU has blocks.
    let exponents = on.upload(&Vec::from_iter((0..3_000_001u64).map(|i| i % 7))).unwrap();
    let (m, mut powers) = (FastModulus::new(1000u64).unwrap(), on.zeros(3_000_001).unwrap());
    on.map(op::Pow(m), (Scalar(3u64), &exponents), &mut powers).unwrap();
    let mut exact = [1, 3, 9, 27, 81, 243, 729].into_iter().cycle();
    assert!(on.download(&powers).unwrap().into_iter().all(|x| Some(x) == exact.next()));
}

fn long_dot<T: Unsigned>(on: &impl Backend, len: usize) {
    let values =
        Vec::from_iter(noise(4).take(len).map(|x| wrap::<T>(widen(x) | 0xff << 24 | 0xff << 56)));
    let buffer = on.upload(&values).unwrap();
    for m in [1, 1000, -5, (widen(T::max_value()) >> 1) + 2].map(wrap::<T>) {
        let exact = values.iter().fold(0, |sum, &x| (sum + wide(x) * wide(x)) % wide(m));
        assert_eq!(wide(FastModulus::new(m).unwrap().dot(on, &buffer, &buffer).unwrap()), exact);
    }
}

fn dots_that_carry(on: &impl Backend) {
    for len in [0, 1, 1025, 700_001] {
        long_dot::<u32>(on, len);
        long_dot::<u64>(on, len);
    }
    let (m, two, three) =
        (FastModulus::new(7u32).unwrap(), on.zeros(2).unwrap(), on.zeros(3).unwrap());
    assert_eq!(m.dot(on, &two, &three), Err(Error::Length { expected: 2, found: 3 }));
}

fn a_modulus_for_each_row(on: &impl Backend) {
    let plain = Vec::from_iter(noise(5).take(40).map(|x| x >> 4));
    let moduli =
        on.upload(&Vec::from_iter(plain.iter().map(|&m| FastModulus::new(m).unwrap()))).unwrap();
    let [a, b] = [6, 1 << 40].map(|seed| Vec::from_iter(noise(seed).take(40 * 4096)));
    let mut product = on.upload(&a).unwrap();
    on.map_in_place(op::Mul(PerRow(&moduli)), (&mut product, &on.upload(&b).unwrap())).unwrap();
    let exact = (0..a.len()).map(|i| (wide(a[i]) * wide(b[i]) % wide(plain[i / 4096])) as u64);
    assert!(on.download(&product).unwrap().into_iter().eq(exact));
    for length in [1, 5, 1031] {
        let powers = map(on, op::PowBy(PerRow(&moduli), 65537), [&a[..40 * length]]);
        let exact = |i: usize| pow(wide(a[i]), 65537, wide(plain[i / length])) as u64;
        assert!(powers.into_iter().eq((0..40 * length).map(exact)));
    }
}

on_every_backend!(
    rings_32,
    rings_64,
    products_that_are_multiples,
    folds,
    signed_and_double_words,
    powers_inverses_and_dots,
    one_base,
    dots_that_carry,
    a_modulus_for_each_row,
);

#[test]
fn scalars() {
    let m = FastModulus::new(10u64).unwrap();
    assert_eq!(
        [m.add(7, 8), m.sub(7, 8), m.neg(7), m.mul(7, 8), m.mul_add(7, 8, 9)],
        [5, 9, 3, 6, 5]
    );
    assert_eq!([m.pow(7, 3), m.reduce(-1i128), m.value(17), m.modulus()], [3, 9, 7, 10]);
    assert_eq!((m.inverse(7), m.inverse(4)), (Some(3), None));
    let ring = Montgomery::new(7u32).unwrap();
    assert_eq!(ring.reduce(1u32).raw(), ((1u64 << 32) % 7) as u32);
    assert_eq!(ring.value(Residue::assume_reduced(4)), 1);
    let doubles = Fp64Ring::new(101u64).unwrap();
    let [six, seven] = [6.0, 7.0].map(Residue::assume_reduced);
    assert_eq!((doubles.value(doubles.mul(six, seven)), doubles.sub(six, six).raw()), (42, 0.0));
}

#[test]
fn refusals_name_their_cause() {
    fn cause<T: std::fmt::Debug>(made: Result<T, Error>) -> String {
        made.unwrap_err().to_string()
    }
    assert_eq!(cause(FastModulus::new(0u32)), "the modulus is 0");
    assert_eq!(cause(ShoupRing::new(0u64)), "the modulus is 0");
    assert!(cause(Montgomery::new(10u64)).contains("odd"));
    assert!(cause(Fp64Ring::new(1u64 << 50)).contains("2^50"));
    assert!(cause(ShoupRing::new(u32::MAX)).contains("slack"));
    assert!(cause(Fold::with_constants(33, 1u32)).contains("K must"));
    assert!(cause(Fold::with_constants(8, 86u32)).contains("C must"));
    assert!(cause(Fold::with_constants(64, 0u64)).contains("C must"));
}

#[test]
fn sizes_are_as_documented() {
    assert_eq!(
        [size_of::<FastModulus<u32>>(), size_of::<Montgomery<u64>>(), size_of::<Fold<u64>>()],
        [48, 144, 24]
    );
    assert_eq!(size_of_val(&ShoupRing::new(7u32).unwrap().multiplier(3)), 8);
    assert_eq!(size_of_val(&ShoupRing::new(7u64).unwrap().multiplier(3)), 32);
}
