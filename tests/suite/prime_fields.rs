//! Factors, roots and lists of primes, against their definitions.

use num_integer::Integer;
use proptest::collection::vec;
use warpmod::{Error, PrimeField, factor, gcd, is_prime, ntt_primes};

use crate::common::{edgy, for_all};
use crate::modular::pow;

const GOLDILOCKS: u64 = 0xffff_ffff_0000_0001;

pub fn prime_at_or_below(n: u64) -> u64 {
    (2..=n).rev().find(|&p| is_prime(p)).unwrap_or(2)
}

pub fn check_factors(n: u64) {
    let found = factor(n);
    assert!(found.is_sorted_by(|a, b| a.0 < b.0), "{n}");
    assert!(found.iter().all(|&(p, exponent)| is_prime(p) && exponent > 0), "{n}");
    assert_eq!(found.iter().map(|&(p, exponent)| p.pow(exponent)).product::<u64>(), n.max(1));
}

/// Euler's criterion says whether there is a root.
pub fn check_sqrt(p: u64, a: u64) {
    let (root, m) = (PrimeField::new(p).unwrap().sqrt(a), u128::from(p));
    assert_eq!(root.is_some(), pow(u128::from(a) % m, (p - 1) / 2, m) <= 1, "{a} modulo {p}");
    assert!(root.is_none_or(|x| x <= p - x && u128::from(x).pow(2) % m == u128::from(a) % m));
}

fn has_order(x: u64, order: u64, p: u64) -> bool {
    let is_one = |exponent| pow(x.into(), exponent, p.into()) == 1;
    is_one(order) && !factor(order).iter().any(|(q, _)| is_one(order / q))
}

#[test]
fn gcd_agrees_with_num_integer() {
    for_all((edgy::<u64>(), edgy::<u64>(), edgy::<u16>()), |(a, b, shared)| {
        let [a, b] = [a, b].map(|x| x.checked_mul(shared.into()).unwrap_or(x));
        assert_eq!(gcd(a, b), a.gcd(&b));
        assert_eq!(gcd(a as u32, b as u32), (a as u32).gcd(&(b as u32)));
    });
}

#[test]
fn factors_multiply_back() {
    (0..40_000).for_each(check_factors);
    for_all(edgy::<u64>(), check_factors);
    // Products and powers of primes that trial division does not reach.
    for_all(vec(edgy::<u32>(), 1..5), |sizes| {
        let primes = sizes.iter().map(|&n| prime_at_or_below(u64::from(n).max(131)));
        let products = primes.cycle().scan(1u64, |n, p| n.checked_mul(p).inspect(|&x| *n = x));
        products.for_each(check_factors);
    });
    assert_eq!(factor(4_294_967_291 * 4_294_967_291), [(4_294_967_291, 2)]);
    assert_eq!(factor(2_642_239u64.pow(3)), [(2_642_239, 3)]);
    assert_eq!(factor(614_889_782_588_491_410).len(), 15);
}

#[test]
fn small_fields_agree_with_a_search() {
    for p in (2..1200).filter(|&p| is_prime(p)) {
        let field = PrimeField::new(p as u32).unwrap();
        let least = |order| (1..p).find(|&x| has_order(x, order, p)).unwrap() as u32;
        assert_eq!(field.primitive_root(), least(p - 1));
        for order in (1..p).filter(|order| (p - 1) % order == 0) {
            assert_eq!(field.least_root_of_unity(order), Ok(least(order)), "{order} modulo {p}");
            assert_eq!(field.root_of_unity(order), Ok(field.pow(least(p - 1), (p - 1) / order)));
        }
        (0..p.min(100) + 2).for_each(|a| check_sqrt(p, a));
    }
}

#[test]
fn large_fields() {
    for_all((edgy::<u64>(), edgy::<u64>(), 1..28u32), |(n, a, log_points)| {
        for p in [prime_at_or_below(n), ntt_primes(64, 1 << log_points, 1).unwrap()[0]] {
            check_sqrt(p, a);
            let field = PrimeField::new(p).unwrap();
            let g = field.primitive_root();
            assert_eq!((1..).find(|&x| has_order(x, p - 1, p)), Some(g));
            let order = gcd(p - 1, 64 * 9 * 5);
            let root = field.root_of_unity(order).unwrap();
            let powers = (1..=order).filter(|&k| gcd(k, order) == 1).map(|k| field.pow(root, k));
            assert_eq!(field.least_root_of_unity(order).ok(), powers.min());
        }
    });
}

#[test]
fn the_largest_orders() {
    let baby_bear = PrimeField::new(2_013_265_921u32).unwrap();
    assert_eq!(baby_bear.root_of_unity(1 << 27), Ok(440_564_289));
    let least = (1..).find(|&x| has_order(x, 1 << 27, 2_013_265_921)).unwrap();
    assert_eq!(baby_bear.least_root_of_unity(1 << 27), Ok(least as u32));
    let goldilocks = PrimeField::new(GOLDILOCKS).unwrap();
    assert!(has_order(goldilocks.least_root_of_unity(1 << 28).unwrap(), 1 << 28, GOLDILOCKS));
    assert_eq!(goldilocks.least_root_of_unity(GOLDILOCKS - 1), Ok(7));
}

#[test]
fn lists_of_primes_agree_with_a_search() {
    for (bits, points) in (0..15).flat_map(|bits| [2, 4, 64, 4096].map(|points| (bits, points))) {
        let suits = |&p: &u32| p % (2 * points) == 1 && is_prime(p);
        let all = Vec::from_iter((0..1 << bits).rev().filter(suits));
        assert_eq!(ntt_primes(bits, points as usize, all.len()).as_ref(), Ok(&all));
        let (count, points) = (all.len() + 1, points.into());
        let refusal = Error::TooFewPrimes { count, bits, points };
        assert_eq!(ntt_primes::<u32>(bits, points as usize, count), Err(refusal));
    }
    assert!(ntt_primes(64, 1 << 27, 2).unwrap().iter().all(|&p: &u64| p >= GOLDILOCKS));
}

#[test]
fn refusals_name_their_values() {
    for n in [0u64, 1, 561, u64::MAX] {
        assert_eq!(PrimeField::new(n), Err(Error::NotPrime(n)));
    }
    let field = PrimeField::new(17u32).unwrap();
    for order in [0, 3, 32, (1 << 32) + 16] {
        assert_eq!(field.root_of_unity(order), Err(Error::NoRootOfUnity { prime: 17, order }));
        assert_eq!(field.least_root_of_unity(order), field.root_of_unity(order));
    }
    for points in [0, 1, 24, 1 << 28] {
        assert_eq!(ntt_primes::<u64>(60, points, 1), Err(Error::BadPoints(points as u64)));
    }
    assert_eq!(ntt_primes::<u32>(33, 2, 1), Err(Error::TooManyBits { bits: 33, most: 32 }));
    assert!(matches!(ntt_primes::<u64>(60, 2, usize::MAX), Err(Error::OutOfMemory { .. })));
}
