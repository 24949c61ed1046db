//! Long numbers against num-bigint.

use std::iter::repeat_n;

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{Backend, Error, LongModulus, Numbers, PerRow, Unsigned};

use crate::common::{edgy, for_all, for_some, noise, nonzero, wrap};

fn value<L: Unsigned>(limbs: &[L]) -> BigUint {
    let mut halves = Vec::with_capacity(2 * limbs.len());
    for &limb in limbs {
        halves.push(limb.into() as u32);
        if size_of::<L>() == 8 {
            halves.push((limb.into() >> 32) as u32);
        }
    }
    BigUint::new(halves)
}

fn modulo<T: Unsigned>(value: &BigUint, q: T) -> T {
    wrap(u64::try_from(value % Into::<u64>::into(q)).unwrap().into())
}

pub fn reference<L: Unsigned, T: Unsigned>(limbs: &[L], q: T) -> T {
    modulo(&value(limbs), q)
}

/// Noise, or for seed 0 all ones.
fn limbs<L: Unsigned>(seed: u64, len: usize) -> Vec<L> {
    noise(seed).take(len).map(|x| wrap(if seed == 0 { -1 } else { x.into() })).collect()
}

/// Checks a batch by each modulus alone, and by all at once.
fn check<'a, B: Backend + 'a, L: Unsigned, T: Unsigned>(
    on: &B,
    batch: impl Fn() -> Numbers<'a, B, L>,
    numbers: &[&[L]],
    moduli: &[T],
) {
    let values = Vec::from_iter(numbers.iter().map(|number| value(number)));
    let row = |&q: &T| values.iter().map(move |value| modulo(value, q));
    let fast = Vec::from_iter(moduli.iter().map(|&q| LongModulus::new(q).unwrap()));
    let mut one = on.upload(&vec![T::max_value(); numbers.len()]).unwrap();
    batch().remainders(fast[0], &mut one).unwrap();
    assert_eq!(on.download(&one).unwrap(), Vec::from_iter(row(&moduli[0])));
    let mut all = on.upload(&vec![T::max_value(); numbers.len() * moduli.len()]).unwrap();
    batch().remainders(PerRow(&on.upload(&fast).unwrap()), &mut all).unwrap();
    assert_eq!(on.download(&all).unwrap(), Vec::from_iter(moduli.iter().flat_map(row)));
}

/// 0, 1, and each side of every power of two that is a block or a number of lanes.
fn lengths() -> impl Strategy<Value = usize> + Clone {
    prop_oneof![0..40usize, (0..11u32, 0..3usize).prop_map(|(k, near)| (1 << k) + near - 1)]
}

/// `count` numbers of one length, by number and by limb.
fn check_equal<L: Unsigned, T: Unsigned>(
    on: &impl Backend,
    (count, length): (usize, usize),
    moduli: &[T],
    seed: u64,
) {
    let all = limbs::<L>(seed, count * length);
    let numbers = Vec::from_iter((0..count).map(|i| &all[i * length..][..length]));
    let stored = on.upload(&all).unwrap();
    check(on, || Numbers::by_number(on, &stored, count).unwrap(), &numbers, moduli);
    let by_limb = Vec::from_iter((0..all.len()).map(|i| numbers[i % count][i / count]));
    let stored = on.upload(&by_limb).unwrap();
    check(on, || Numbers::by_limb(on, &stored, count).unwrap(), &numbers, moduli);
}

/// Numbers with offsets, which start at an odd address.
fn check_ragged<L: Unsigned, T: Unsigned>(
    on: &impl Backend,
    lengths: &[usize],
    moduli: &[T],
    seed: u64,
) {
    let ends = lengths.iter().scan(3, |end, length| {
        *end += length;
        Some(*end)
    });
    let offsets = Vec::from_iter([3].into_iter().chain(ends));
    let all = limbs::<L>(seed, offsets[lengths.len()]);
    let numbers = Vec::from_iter(offsets.windows(2).map(|pair| &all[pair[0]..pair[1]]));
    let offsets = on.upload(&Vec::from_iter(offsets.iter().map(|&at| at as u64))).unwrap();
    let stored = on.upload(&all).unwrap();
    check(on, || Numbers::with_offsets(on, &stored, &offsets).unwrap(), &numbers, moduli);
}

/// One, a few, or enough for the tensor cores.
fn moduli<T: Unsigned>() -> impl Strategy<Value = Vec<T>> {
    prop_oneof![vec(nonzero::<T>(), 1..4), vec(nonzero::<T>(), 8..19)]
}

fn storages<L: Unsigned, T: Unsigned>(on: &impl Backend) {
    let case = (moduli::<T>(), vec(lengths(), 0..20), lengths(), 0..4u64);
    for_all(case, |(moduli, ragged, length, seed)| {
        check_equal::<L, T>(on, (ragged.len(), length), &moduli, seed);
        check_ragged::<L, T>(on, &ragged, &moduli, seed);
    });
}

/// Numbers that many threads share, among runs of short ones.
fn pieces<L: Unsigned, T: Unsigned>(on: &impl Backend) {
    let run = prop_oneof![
        (0..6usize, 0..700usize),
        (100..700usize, 1..40usize),
        (0..90_000usize, 1..2usize)
    ];
    let count = prop_oneof![1..5usize, 5..70usize];
    let case = (moduli::<T>(), vec(run, 1..8), count, 20_000..300_000usize, 0..4u64);
    for_some(8, case, |(moduli, runs, count, limbs, seed)| {
        check_equal::<L, T>(on, (count, limbs / count), &moduli, seed);
        let ragged = runs.iter().flat_map(|&(length, times)| repeat_n(length, times));
        check_ragged::<L, T>(on, &Vec::from_iter(ragged), &moduli, seed);
    });
}

fn numbers_in_pieces(on: &impl Backend) {
    pieces::<u32, u32>(on);
    pieces::<u64, u32>(on);
    pieces::<u32, u64>(on);
    pieces::<u64, u64>(on);
}

/// Thousands of pieces add to one word, and their sum wraps as often as it can.
fn a_huge_number(on: &impl Backend) {
    check_equal::<u64, u32>(on, (1, 1 << 22), &[u32::MAX - 4, (1 << 31) + 1, 1], 5);
    check_equal::<u64, u64>(on, (1, 1 << 22), &[(1 << 63) + 1, u64::MAX - 58, 3], 6);
}

fn far_more_moduli_than_numbers(on: &impl Backend) {
    check_ragged::<u32, u32>(on, &[9, 300, 0], &limbs(3, 20_001), 4);
}

/// A bad offset lets the valid numbers overlap.
fn long_numbers_beside_bad_offsets(on: &impl Backend) {
    let all = limbs::<u32>(2, 200_000);
    let offsets = [[5, 190_000, 7, 200_000, 200_001].as_slice(), &[9; 200]].concat();
    let (stored, at) = (on.upload(&all).unwrap(), on.upload(&offsets).unwrap());
    for moduli in [limbs::<u32>(1, 2), limbs(1, 9)] {
        let number = |pair: &[u64]| all.get(pair[0] as usize..pair[1] as usize);
        let row = |&q| offsets.windows(2).map(move |at| number(at).map_or(99, |n| reference(n, q)));
        let expected = Vec::from_iter(moduli.iter().flat_map(row));
        let fast = Vec::from_iter(moduli.iter().map(|&q| LongModulus::new(q).unwrap()));
        let (fast, mut found) =
            (on.upload(&fast).unwrap(), on.upload(&vec![99; expected.len()]).unwrap());
        let numbers = Numbers::with_offsets(on, &stored, &at).unwrap();
        assert_eq!(numbers.remainders(PerRow(&fast), &mut found), Err(Error::BadOffsetAt(1)));
        assert_eq!(on.download(&found).unwrap(), expected);
    }
}

fn modulus_32(on: &impl Backend) {
    storages::<u32, u32>(on);
    storages::<u64, u32>(on);
}

fn modulus_64(on: &impl Backend) {
    storages::<u32, u64>(on);
    storages::<u64, u64>(on);
}

fn a_large_batch(on: &impl Backend) {
    let (all, moduli) = (limbs::<u32>(7, 3001 * 68), limbs::<u32>(8, 70));
    let stored = on.upload(&all).unwrap();
    check(
        on,
        || Numbers::by_number(on, &stored, 3001).unwrap(),
        &Vec::from_iter(all.chunks(68)),
        &moduli,
    );
}

fn bad_batches_are_refused(on: &impl Backend) {
    let (q, stored) = (LongModulus::new(10u32).unwrap(), on.upload(&[11u32, 12, 13]).unwrap());
    let moduli = on.upload(&[q]).unwrap();
    for (offsets, bad, expected) in
        [([0, 1, 0, 1], 1, [1, 99, 1]), ([1, 2, 4, u64::MAX], 1, [2, 99, 99])]
    {
        let offsets = on.upload(&offsets).unwrap();
        let batch = || Numbers::with_offsets(on, &stored, &offsets).unwrap();
        let [mut one, mut many] = [(); 2].map(|()| on.upload(&[99; 3]).unwrap());
        assert_eq!(batch().remainders(q, &mut one), Err(Error::BadOffsetAt(bad)));
        assert_eq!(batch().remainders(PerRow(&moduli), &mut many), Err(Error::BadOffsetAt(bad)));
        assert_eq!([on.download(&one).unwrap(), on.download(&many).unwrap()], [expected; 2]);
    }
    assert!(
        Numbers::by_number(on, &stored, 2).is_err() && Numbers::by_limb(on, &stored, 0).is_err()
    );
    let short = Numbers::by_limb(on, &stored, 3).unwrap().remainders(q, &mut on.zeros(2).unwrap());
    assert_eq!(short, Err(Error::Length { expected: 3, found: 2 }));
}

on_every_backend!(
    modulus_32,
    modulus_64,
    far_more_moduli_than_numbers,
    a_large_batch,
    bad_batches_are_refused,
    long_numbers_beside_bad_offsets
);
on_every_backend!(large: a_huge_number, numbers_in_pieces);

/// Each launch finds the long numbers anew.
#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a GPU"]
fn a_graph_follows_its_offsets() {
    let (gpu, all, q) =
        (crate::gpu::gpu(), limbs::<u32>(3, 100_000), LongModulus::new(77u32).unwrap());
    let kept = (
        gpu.upload(&all).unwrap(),
        gpu.zeros(3).unwrap(),
        [2, 1].map(|len| gpu.zeros(len).unwrap()),
    );
    let graph = gpu.capture(kept, |gpu, (limbs, offsets, [parts, whole])| {
        Numbers::with_offsets(gpu, limbs, offsets)?.remainders(q, parts)?;
        Numbers::by_number(gpu, limbs, 1)?.remainders(q, whole)
    });
    let mut graph = graph.unwrap();
    for (middle, end) in [(10, 20), (10, 100_000), (90_000, 90_001), (0, 5)] {
        gpu.stream().memcpy_htod(&[0, middle as u64, end as u64], &mut graph.kept_mut().1).unwrap();
        graph.launch().unwrap();
        let found = graph.kept().2.each_ref().map(|output| gpu.download(output).unwrap()).concat();
        assert_eq!(found, [&all[..middle], &all[middle..end], &all].map(|n| reference(n, 77u32)));
    }
}

#[test]
fn pieces_can_be_streamed() {
    for_all((nonzero::<u32>(), lengths(), lengths(), any::<u32>()), |(plain, low, high, upper)| {
        let (q, mut all) = (LongModulus::new(plain).unwrap(), limbs::<u32>(9, low + high));
        assert_eq!(q.append(q.remainder(&all[low..]), &all[..low]), reference(&all, plain));
        let found = q.append(upper, &all);
        all.push(upper);
        assert_eq!(found, reference(&all, plain));
    });
    assert_eq!(LongModulus::new(0u64).unwrap_err().to_string(), "the modulus is 0");
    assert_eq!([size_of::<LongModulus<u32>>(), size_of::<LongModulus<u64>>()], [120, 280]);
}

/// `LongModulus::divide`, which runs on the CPU.
pub fn check_quotient<L: Unsigned, T: Unsigned>(limbs: &[L], q: T) {
    let mut quotient = limbs.to_vec();
    assert_eq!(LongModulus::new(q).unwrap().divide(&mut quotient), reference(limbs, q));
    assert_eq!(value(&quotient), value(limbs) / Into::<u64>::into(q));
}

#[test]
fn quotients() {
    fn of<L: Unsigned, T: Unsigned>() {
        for_all((vec(edgy::<L>(), 0..40), nonzero::<T>()), |(limbs, q)| check_quotient(&limbs, q));
    }
    of::<u32, u32>();
    of::<u64, u32>();
    of::<u32, u64>();
    of::<u64, u64>();
}
