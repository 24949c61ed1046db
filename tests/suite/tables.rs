//! Power tables against brute force, and packed tables against their values.

use std::collections::BTreeMap;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{Backend, Cpu, Error, Handle, PackedTable, PowTable, Unsigned};

use crate::common::{edgy, for_all, noise, nonzero, widen, wrap};
use crate::modular::pow;

/// Returns the number of distinct values.
pub fn check<T: Unsigned>(
    on: &impl Backend,
    modulus: T,
    bases: Range<u64>,
    exponents: Range<u64>,
) -> usize {
    let mut expected = BTreeMap::<T, Vec<_>>::new();
    for (z, r) in bases.clone().flat_map(|z| exponents.clone().map(move |r| (z, r))) {
        expected
            .entry(wrap(pow(z.into(), r, widen(modulus) as u128) as i128))
            .or_default()
            .push((z, r));
    }
    let near =
        expected.keys().chain([&modulus]).flat_map(|&v| [-1, 0, 1].map(|by| wrap(widen(v) + by)));
    let queries: Vec<T> =
        near.chain(noise(0).take(99).map(|x| wrap(x.into()))).chain([T::max_value()]).collect();

    let table = PowTable::build(on, modulus, bases.clone(), exponents.clone()).unwrap();
    assert_eq!(table.len(), expected.values().map(Vec::len).sum::<usize>());
    assert!(table.bytes() <= 20 * table.len() + 9 * 1024);
    let mut handles = on.zeros(queries.len()).unwrap();
    let values = on.upload(&queries).unwrap();
    table.find(&values, &mut handles).unwrap();
    let hits = (0..queries.len()).filter(|&i| expected.contains_key(&queries[i]));
    assert_eq!(table.hits(&values).unwrap(), Vec::from_iter(hits));

    // Handles also fit a table that was built on the CPU.
    let on_host =
        [table.copy_to(&Cpu::new()).unwrap(), PowTable::new(modulus, bases, exponents).unwrap()];
    for (value, handle) in queries.iter().zip(on.download(&handles).unwrap()) {
        let pairs = expected.get(value).cloned().unwrap_or_default();
        assert_eq!(handle == Handle::ABSENT, pairs.is_empty());
        assert!(
            on_host.iter().all(|host| host.pairs_at(handle).eq(pairs.iter().copied())),
            "{value}"
        );
        assert_eq!(on_host[0].contains(*value), !pairs.is_empty());
        assert_eq!(on_host[0].pairs(*value).len(), pairs.len());
        assert!(pairs.first().is_none_or(|&(z, r)| table.value(z, r) == *value));
    }

    let commonest = expected.iter().max_by_key(|(_, pairs)| pairs.len()).map(|(&value, _)| value);
    for value in commonest.into_iter().chain([queries[0], T::max_value()]) {
        let pairs = expected.get(&value).cloned().unwrap_or_default();
        assert_eq!(table.fetch_pairs(value).unwrap(), pairs);
    }
    for handle in [0, table.len() as u32 / 2, table.len() as u32, u32::MAX].map(Handle) {
        assert!(on_host[1].pairs_at(handle).eq(table.fetch_pairs_at(handle).unwrap()));
    }
    expected.len()
}

fn known_tables(on: &impl Backend) {
    assert_eq!(check(on, 65521u32, 1..101, 1..11), 909);
    assert_eq!(check(on, 65521u64, 1..101, 1..11), 909);
    assert!(check(on, 100u32, 1..11, 1..11) < 60);
    assert_eq!(check(on, 1u64, 0..5, 0..5), 1);
    assert_eq!(check(on, 7u32, 5..5, 0..9) + check(on, 7u64, 0..9, 3..3), 0);
}

fn any_tables<T: Unsigned>(on: &impl Backend) {
    let range =
        || (edgy::<u64>(), 0..14u64).prop_map(|(first, len)| first..first.saturating_add(len));
    for_all((nonzero::<T>(), range(), range()), |(n, bases, exponents)| {
        _ = check(on, n, bases, exponents)
    });
}

fn random_tables(on: &impl Backend) {
    any_tables::<u32>(on);
    any_tables::<u64>(on);
}

fn tables_of_many_tiles(on: &impl Backend) {
    check(on, 4_294_967_291u32, 0..301, 0..101);
    check(on, 1000u32, 0..301, 0..101);
    check(on, u64::MAX, 2..20_003, 1..3);
    check(on, 1u64 << 63, 0..3, 0..20_001);
}

/// A table is first sorted by the top digits of its keys, which are its values times 2^64 over the
/// golden ratio. So the key of 1 + 1/golden is next to that of 1, and only the last digit orders them.
const NEXT_TO_ONE: u64 = 0xf1de_83e1_9937_733e;

fn keys_that_share_their_top_digits(on: &impl Backend) {
    assert_eq!((NEXT_TO_ONE - 1).wrapping_mul(0x9e37_79b9_7f4a_7c15), 1);
    for ones in [2, 30, 31, 32, 33, 300] {
        check(on, u64::MAX, NEXT_TO_ONE..NEXT_TO_ONE + ones, 0..2);
    }
}

/// From 2^21 pairs a GPU too sorts by the top digits first.
fn large_tables(on: &impl Backend) {
    let count = 1 << 20;
    for (modulus, first) in [(u64::MAX, NEXT_TO_ONE), (u64::MAX - 58, 2), (1 << 63, 2)] {
        let table = PowTable::build(on, modulus, first..first + count, 0..3).unwrap();
        let square = |z: u64| pow(z.into(), 2, modulus.into()) as u64;
        let values = Vec::from_iter((first..first + count).flat_map(|z| [z, square(z)]));
        let mut handles = on.zeros(values.len()).unwrap();
        table.find(&on.upload(&values).unwrap(), &mut handles).unwrap();
        let (host, handles) = (table.copy_to(&Cpu::new()).unwrap(), on.download(&handles).unwrap());
        assert!(!handles.contains(&warpmod::Handle::ABSENT));
        let some = on.upload(&[&values[..300_001], &[(1 << 62) + 2]].concat()).unwrap();
        assert!(table.hits(&some).unwrap().into_iter().eq(0..300_001));
        for (i, handle) in (0..).zip(handles).step_by(7) {
            assert!(host.pairs_at(handle).any(|pair| pair == (first + i / 2, 1 + i % 2)));
        }
        assert!(
            table.fetch_pairs(1).unwrap().into_iter().eq((first..first + count).map(|z| (z, 0)))
        );
    }
}

fn answers_of_any_size(on: &impl Backend) {
    for count in [254, 255, 256, 5000] {
        assert_eq!(check(on, 1u32, 0..count, 0..1), 1);
    }
    assert_eq!(check(on, 2u64, 0..3000, 1..4), 2);
    assert_eq!(check(on, u32::MAX - 4, 0..2, 0..40_000), 2);
}

fn too_large_is_refused_at_once(on: &impl Backend) {
    let refusal = PowTable::build(on, 7u32, 1..=1 << 31, 1..=2).err();
    assert_eq!(refusal, Some(Error::TooManyPairs { pairs: 1 << 32, bytes: 1 << 35 }));
    assert!(matches!(PowTable::build(on, 7u64, .., ..).err(), Some(Error::TooManyPairs { .. })));
    assert!(PowTable::build(on, 7u64, .., 0..0).unwrap().is_empty());
    assert_eq!(PowTable::build(on, 0u32, 0..1, 0..1).err(), Some(Error::ZeroModulus));
}

fn packed<const BITS: u32>(on: &impl Backend) {
    for_all(vec(any::<u32>(), 0..70), |values| {
        let values = Vec::from_iter(values.iter().map(|x| x >> (32 - BITS)));
        let (host, len) = (PackedTable::<BITS>::new(&values).unwrap(), values.len() as u32);
        assert!((0..=len).map(|i| host.get(i)).eq(values.iter().copied().map(Some).chain([None])));
        let indices = on.upload(&Vec::from_iter((0..len).chain([len, u32::MAX]))).unwrap();
        let mut entries = on.zeros(values.len() + 2).unwrap();
        let outcome = host.copy_to(on).unwrap().gather(&indices, &mut entries);
        assert_eq!(outcome, Err(Error::IndexOutOfRangeAt(values.len())));
        assert_eq!(on.download(&entries).unwrap()[..values.len()], values);
    });
    let too_wide =
        1u32.checked_shl(BITS).map(|value| PackedTable::<BITS>::new(&[0, value]).err().unwrap());
    assert!(too_wide.is_none_or(|error| error == Error::ValueTooWide));
}

fn packed_tables(on: &impl Backend) {
    packed::<1>(on);
    packed::<2>(on);
    packed::<4>(on);
    packed::<8>(on);
    packed::<16>(on);
    packed::<32>(on);
}

on_every_backend!(
    known_tables,
    random_tables,
    tables_of_many_tiles,
    keys_that_share_their_top_digits,
    answers_of_any_size,
    too_large_is_refused_at_once,
    packed_tables
);
on_every_backend!(large: large_tables);

#[test]
fn any_handle_is_safe() {
    let table = PowTable::new(100u32, 1..=10, u64::MAX - 9..).unwrap();
    assert!(
        (0..200)
            .chain([u32::MAX - 1])
            .all(|raw| (table.pairs_at(Handle(raw)).len() > 0) == (raw < 100))
    );
    assert_eq!(table.pairs(1).last(), Some((9, u64::MAX - 5)));
}
