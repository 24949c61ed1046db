//! Long numbers against num-bigint.

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{Backend, Error, LongModulus, Numbers, PerRow, Unsigned};

use crate::common::{edgy, for_all, noise, nonzero, wrap};

fn value<L: Unsigned>(limbs: &[L]) -> BigUint {
    let bytes =
        limbs.iter().flat_map(|&limb| limb.into().to_le_bytes().into_iter().take(size_of::<L>()));
    BigUint::from_bytes_le(&Vec::from_iter(bytes))
}

pub fn reference<L: Unsigned, T: Unsigned>(limbs: &[L], q: T) -> T {
    let remainder = value(limbs) % Into::<u64>::into(q);
    wrap(u64::try_from(remainder).unwrap().into())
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
    let row = |&q: &T| numbers.iter().map(move |number| reference(number, q));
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

fn storages<L: Unsigned, T: Unsigned>(on: &impl Backend) {
    let moduli = prop_oneof![vec(nonzero::<T>(), 1..4), vec(nonzero::<T>(), 8..19)];
    for_all(
        (moduli, vec(lengths(), 0..20), lengths(), 0..4u64),
        |(moduli, ragged, length, seed)| {
            let (count, all) = (ragged.len(), limbs::<L>(seed, ragged.len() * length));
            let numbers = Vec::from_iter((0..count).map(|i| &all[i * length..][..length]));
            let stored = on.upload(&all).unwrap();
            check(on, || Numbers::by_number(on, &stored, count).unwrap(), &numbers, &moduli);
            let stored = on
                .upload(&Vec::from_iter((0..all.len()).map(|i| numbers[i % count][i / count])))
                .unwrap();
            check(on, || Numbers::by_limb(on, &stored, count).unwrap(), &numbers, &moduli);

            let ends = ragged.iter().scan(3, |end, length| {
                *end += length;
                Some(*end)
            });
            let offsets = Vec::from_iter([3].into_iter().chain(ends));
            let all = limbs::<L>(seed, offsets[count]);
            let numbers = Vec::from_iter(offsets.windows(2).map(|pair| &all[pair[0]..pair[1]]));
            let offsets = on.upload(&Vec::from_iter(offsets.iter().map(|&at| at as u64))).unwrap();
            let stored = on.upload(&all).unwrap();
            check(on, || Numbers::with_offsets(on, &stored, &offsets).unwrap(), &numbers, &moduli);
        },
    );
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

on_every_backend!(modulus_32, modulus_64, a_large_batch, bad_batches_are_refused);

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
