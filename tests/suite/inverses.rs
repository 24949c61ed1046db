//! Inverses that are found together, against u128 arithmetic.

use num_integer::Integer;
use proptest::prelude::*;
use warpmod::{Backend, FastModulus, PerRow, Scalar, Unsigned, op};

use crate::common::{for_some, map, noise, nonzero, widen, wrap};

#[track_caller]
fn check_inverse<T: Unsigned>(m: T, x: T, inverse: T) {
    let [m, x, inverse] = [m, x, inverse].map(|word| widen(word) as u128);
    let is_right = match inverse {
        0 => m == 1 || x.gcd(&m) != 1,
        _ => inverse < m && x * inverse % m == 1,
    };
    assert!(is_right, "the inverse of {x} modulo {m} is not {inverse}");
}

/// Any words, of which about one in `gap` is 0, m, or another multiple of m.
fn words<T: Unsigned>(m: T, len: usize, gap: u64) -> Vec<T> {
    let word = |x: u64| match x % gap {
        0 => wrap::<T>(widen(x >> 8)) / m * m,
        _ => wrap(widen(x >> 3) * 9),
    };
    noise(m.into()).take(len).map(word).collect()
}

fn check<T: Unsigned>(on: &impl Backend, m: T, values: &[T]) {
    let op = op::Inverse(FastModulus::new(m).unwrap());
    let inverses = map(on, op, [values]);
    values.iter().zip(&inverses).for_each(|(&x, &inverse)| check_inverse(m, x, inverse));
    let mut replaced = on.upload(values).unwrap();
    on.map_in_place(op, &mut replaced).unwrap();
    assert!(on.download(&replaced).unwrap() == inverses);
}

/// Primes, and moduli whose factors spoil no group of elements, a few groups, or all.
fn moduli<T: Unsigned>() -> Vec<T> {
    let narrow = [1, 2, 7, 9, 65_521 * 65_519, 4001 * 1_000_003, 4_294_967_291, 1 << 31, 2 * 4001];
    let wide = [(1 << 61) - 1, (1 << 64) - 59, 4001 * ((1 << 50) - 27), (1 << 64) - 1, 1 << 63];
    narrow.into_iter().chain(wide).filter_map(T::from::<u128>).collect()
}

fn every_length<T: Unsigned>(on: &impl Backend) {
    for m in moduli::<T>() {
        for len in [1, 2, 15, 17, 1024, 1025, 4095, 4097, 8192, 17_001] {
            check(on, m, &words(m, len, 50));
        }
        check(on, m, &words(m, 9000, 1));
    }
}

fn primes_and_composites(on: &impl Backend) {
    every_length::<u32>(on);
    every_length::<u64>(on);
}

fn any_modulus(on: &impl Backend) {
    let shapes = (0..600usize, 1..40u64);
    for_some(64, (nonzero::<u32>(), nonzero::<u64>(), shapes), |(narrow, wide, (len, gap))| {
        check(on, narrow, &words(narrow, len, gap));
        check(on, wide, &words(wide, len, gap));
    });
}

/// Neither factor is 0, but their product is.
fn two_factors_of_the_modulus(on: &impl Backend) {
    let (p, q) = (65_521u32, 65_519);
    for_some(32, (0..600usize, 0..600usize, any::<bool>()), |(i, j, is_square)| {
        let (q, mut values) = (if is_square { p } else { q }, Vec::from_iter(1..=600));
        (values[i], values[j]) = (p, q);
        check(on, p * q, &values);
    });
}

fn rows<T: Unsigned>(on: &impl Backend) {
    for (row, rows) in
        [(1, 9000), (3, 3000), (33, 300), (1023, 20), (1024, 14), (2048, 14), (9001, 9)]
    {
        let plain = Vec::from_iter(moduli::<T>().into_iter().cycle().take(rows));
        let moduli = Vec::from_iter(plain.iter().map(|&m| FastModulus::new(m).unwrap()));
        let (moduli, values) = (on.upload(&moduli).unwrap(), words(plain[4], row * rows, 50));
        for (i, inverse) in map(on, op::Inverse(PerRow(&moduli)), [&values]).into_iter().enumerate()
        {
            check_inverse(plain[i / row], values[i], inverse);
        }
        let mut inverses = on.zeros(values.len()).unwrap();
        on.map(op::Inverse(PerRow(&moduli)), Scalar(wrap::<T>(21)), &mut inverses).unwrap();
        for (i, inverse) in on.download(&inverses).unwrap().into_iter().enumerate() {
            check_inverse(plain[i / row], wrap(21), inverse);
        }
    }
}

fn a_modulus_for_each_row(on: &impl Backend) {
    rows::<u32>(on);
    rows::<u64>(on);
}

on_every_backend!(
    primes_and_composites,
    any_modulus,
    two_factors_of_the_modulus,
    a_modulus_for_each_row,
);
