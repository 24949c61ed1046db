//! Residue number systems, against `num-bigint`.

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{Backend, Cpu, Error, RnsBasis, RnsConversion, Unsigned, gcd, ntt_primes};

use crate::common::{edgy, for_all, noise, nonzero, wrap};

fn big<T: Unsigned>(x: T) -> BigUint {
    Into::<u64>::into(x).into()
}

fn modulo<T: Unsigned>(x: &BigUint, q: T) -> T {
    wrap(i128::try_from(x % big(q)).unwrap())
}

/// Each candidate that is coprime to those kept before it.
pub fn coprime<T: Unsigned>(candidates: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for q in candidates {
        if kept.iter().all(|&other| gcd(q, other).is_one()) {
            kept.push(q);
        }
    }
    kept
}

/// Residues as `[polynomial][modulus][point]`, for numbers as `[polynomial][point]`.
fn residues_of<T: Unsigned>(numbers: &[BigUint], moduli: &[T], points: usize) -> Vec<T> {
    let rows = numbers.chunks(points).flat_map(|some| moduli.iter().map(move |&q| (some, q)));
    rows.flat_map(|(some, q)| some.iter().map(move |x| modulo(x, q))).collect()
}

/// For each point, the sum of `(x[i] / (Q / q[i]) mod q[i]) * Q / q[i]`.
fn sums_of<T: Unsigned>(residues: &[T], moduli: &[T], points: usize) -> Vec<BigUint> {
    let product: BigUint = moduli.iter().map(|&q| big(q)).product();
    let mut sums = vec![BigUint::ZERO; residues.len() / moduli.len()];
    for (row, words) in residues.chunks(points).enumerate() {
        let q = big(moduli[row % moduli.len()]);
        let cofactor = &product / &q;
        let inverse = cofactor.modinv(&q).unwrap();
        for (sum, &x) in sums[row / moduli.len() * points..].iter_mut().zip(words) {
            *sum += big(x) * &inverse % &q * &cofactor;
        }
    }
    sums
}

fn numbers_in(limbs: &[u64], length: usize) -> Vec<BigUint> {
    let number = |own: &[u64]| own.iter().rfold(BigUint::ZERO, |x, &limb| (x << 64) + limb);
    limbs.chunks(length).map(number).collect()
}

/// Checks all three operations. Half of the residues are at the ends of their ranges, and the other
/// inputs are `words`, over and over.
pub fn check<T: Unsigned>(
    on: &impl Backend,
    [q, p]: [&[T]; 2],
    [points, polynomials]: [usize; 2],
    words: &[u64],
) {
    let (count, product) = (points * polynomials, q.iter().map(|&q| big(q)).product::<BigUint>());
    let word = |i: usize| words[i % words.len()];
    let residues = Vec::from_iter((0..count * q.len()).map(|i| {
        let (modulus, row) = (q[i / points % q.len()], i / points / q.len());
        match (row * points + i % points + words.len()) % 8 {
            0 => modulus - T::one(),
            1 => T::max_value(),
            2 => wrap(i128::from(words[0] % 3)),
            // It scales to q[i] - 1, which gives the largest sum.
            3 => modulus - modulo(&(&product / big(modulus)), modulus),
            _ => wrap(word(i).into()),
        }
    }));
    let (input, sums) = (on.upload(&residues).unwrap(), sums_of(&residues, q, points));

    let mut converted = on.upload(&vec![T::max_value(); count * p.len()]).unwrap();
    RnsConversion::build(on, q, p).unwrap().convert(&input, &mut converted, points).unwrap();
    assert_eq!(on.download(&converted).unwrap(), residues_of(&sums, p, points));

    let basis = RnsBasis::build(on, q).unwrap();
    let length = basis.limb_count();
    assert_eq!((basis.moduli(), length), (q, product.to_u64_digits().len()));
    let mut composed = on.upload(&vec![u64::MAX; count * length]).unwrap();
    basis.compose(&input, &mut composed, points).unwrap();
    let expected = Vec::from_iter(sums.iter().map(|sum| sum % &product));
    assert_eq!(numbers_in(&on.download(&composed).unwrap(), length), expected);

    // The basis's own length, and another from 1 to twice that and more.
    let mut output = input;
    for own in [length, 1 + word(1) as usize % (2 * length + 3)] {
        let limbs = Vec::from_iter((0..count * own).map(|i| if i < own { !0 } else { word(i) }));
        let numbers = on.upload(&limbs).unwrap();
        if own == length {
            basis.decompose(&numbers, &mut output, points).unwrap();
        } else {
            basis.decompose_with_length(&numbers, own, &mut output, points).unwrap();
        }
        assert_eq!(on.download(&output).unwrap(), residues_of(&numbers_in(&limbs, own), q, points));
    }
}

fn any_moduli_of<T: Unsigned>(on: &impl Backend) {
    let basis = || vec(nonzero::<T>(), 1..24).prop_map(coprime);
    let case = (basis(), basis(), 1..40usize, 1..3usize, vec(edgy::<u64>(), 1..60));
    for_all(case, |(q, p, points, polynomials, words)| {
        check(on, [&q, &p], [points, polynomials], &words);
    });
}

fn any_moduli(on: &impl Backend) {
    any_moduli_of::<u32>(on);
    any_moduli_of::<u64>(on);
}

/// Every length of a chunk, and either side of a new chunk, with moduli that fill their words.
fn every_size_of<T: Unsigned>(on: &impl Backend) {
    let primes = ntt_primes::<T>(8 * size_of::<T>() as u32, 2, 1040).unwrap();
    let words = Vec::from_iter(noise(1).take(1001));
    for size in (1..=66).chain([129, 200]) {
        check(on, [&primes[..size], &primes[1030..][..size % 9 + 1]], [33, 2], &words);
    }
    check(on, [&primes[..1024], &primes[1030..]], [8, 1], &words);
    check(on, [&primes[..3], &primes[..1024]], [8, 1], &words);
}

fn every_size(on: &impl Backend) {
    every_size_of::<u32>(on);
    every_size_of::<u64>(on);
}

/// Enough for the CPU's threads to split a polynomial.
fn many_points(on: &impl Backend) {
    let primes = ntt_primes::<u64>(60, 65536, 48).unwrap();
    check(on, [&primes[..24], &primes[24..]], [1000, 3], &Vec::from_iter(noise(2).take(9973)));
}

fn lengths_must_agree(on: &impl Backend) {
    let basis = RnsBasis::build(on, &[3u32, 5, 7]).unwrap();
    let conversion = RnsConversion::build(on, &[3u32, 5, 7], &[11, 13]).unwrap();
    let words = |len| on.zeros::<u32>(len).unwrap();
    let limbs = |len| on.zeros::<u64>(len).unwrap();
    for points in [0, 3, usize::MAX] {
        let refusal = Err(Error::UnevenPoints { len: 12, points, width: 3 });
        assert_eq!(conversion.convert(&words(12), &mut words(8), points), refusal);
        assert_eq!(basis.compose(&words(12), &mut limbs(4), points), refusal);
        assert_eq!(conversion.convert(&words(0), &mut words(0), points), Ok(()));
    }
    let length = |expected, found| Err(Error::Length { expected, found });
    assert_eq!(conversion.convert(&words(12), &mut words(12), 2), length(8, 12));
    assert_eq!(basis.compose(&words(12), &mut limbs(3), 2), length(4, 3));
    assert_eq!(basis.decompose(&limbs(4), &mut words(0), 2), length(12, 0));
    assert_eq!(basis.decompose_with_length(&limbs(8), 2, &mut words(6), 2), length(12, 6));
    let empty = basis.decompose_with_length(&limbs(0), 0, &mut words(0), 2).unwrap_err();
    assert!(empty.to_string().contains("at least one limb"));
}

on_every_backend!(any_moduli, lengths_must_agree);
on_every_backend!(large: every_size, many_points);

#[test]
fn bad_bases_are_named() {
    let shared = RnsBasis::new(&[7u64, 15, 11, 35]).unwrap_err();
    assert_eq!(shared.to_string(), "the moduli 7 and 35 share the factor 7");
    assert_eq!(RnsConversion::new(&[2u64], &[7, 35]).unwrap_err(), shared);
    assert_eq!(RnsBasis::new(&[3u32, 0]).unwrap_err(), Error::ZeroModulus);
    assert_eq!(RnsBasis::new(&[1u32; 1025]).unwrap_err(), Error::BadBasisSize(1025));
    let empty = RnsConversion::build(&Cpu::new(), &[], &[3u32]).unwrap_err();
    assert_eq!(empty.to_string(), "a basis has from 1 to 1024 moduli, not 0");
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a GPU"]
fn a_graph_keeps_its_tables() {
    let gpu = crate::gpu::gpu();
    let basis = RnsBasis::build(&gpu, &[3u32, 5, 7]).unwrap();
    let conversion = RnsConversion::build(&gpu, &[3u32, 5, 7], &[1000]).unwrap();
    let (number, zeros) = (gpu.upload(&[23u64]).unwrap(), |len| gpu.zeros::<u32>(len).unwrap());
    let kept = (basis, &conversion, number, zeros(3), zeros(1));
    let graph = gpu.capture(kept, |_, (basis, conversion, number, residues, output)| {
        basis.decompose(number, residues, 1)?;
        conversion.convert(residues, output, 1)
    });
    let mut graph = graph.unwrap();
    graph.launch().unwrap();
    assert_eq!(gpu.download(&graph.kept().4).unwrap(), [23 + 105]);
}
