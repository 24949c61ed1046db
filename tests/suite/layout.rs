//! `StridedLayout` against plain remainders.

use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{Backend, Error, Order, Register, StridedLayout, op};

use crate::common::{edgy, for_all, map, widen, wrap};

const RANK: usize = 6;

fn coordinates(extents: &[u64], order: Order, mut linear: u64) -> Vec<u64> {
    let mut found = vec![0; extents.len()];
    let mut dimensions = Vec::from_iter(0..extents.len());
    if order == Order::LastFastest {
        dimensions.reverse();
    }
    for k in dimensions {
        (found[k], linear) = (linear % extents[k], linear / extents[k]);
    }
    found
}

/// Extents and two lists of strides that often come close to `index_bits` and `offset_bits`.
fn shapes(index_bits: u32, offset_bits: u32) -> impl Strategy<Value = (Vec<u64>, [Vec<i64>; 2])> {
    (0..=RANK, 0..=index_bits, any::<bool>()).prop_flat_map(move |(rank, bits, signed)| {
        let extent_bits = (bits / rank.max(1) as u32 + 1).min(index_bits);
        let extent = edgy::<u64>().prop_map(move |x| (x >> (64 - extent_bits)).max(x % 3 + 1));
        let stride = edgy::<i64>().prop_map(move |x| {
            let stride = x >> (64 - offset_bits + extent_bits).min(63);
            if signed { stride } else { stride.abs() }
        });
        let list = (vec(stride, rank), vec(prop::bool::weighted(0.4), rank), any::<bool>());
        (vec(extent, rank), [list.clone(), list]).prop_map(|(extents, lists)| {
            let strides =
                lists.map(|(list, joins, reversed)| joined(&extents, list, &joins, reversed));
            (extents, strides)
        })
    })
}

/// Makes the chosen axes continue the one before them, or the one after, so that they can merge.
pub fn joined(extents: &[u64], mut strides: Vec<i64>, joins: &[bool], reversed: bool) -> Vec<i64> {
    let at = |k: usize| if reversed { extents.len() - 1 - k } else { k };
    for k in (1..extents.len()).filter(|&k| joins[k]) {
        strides[at(k)] = strides[at(k - 1)].wrapping_mul(extents[at(k - 1)] as i64);
    }
    strides
}

/// A shape with no extent of 0 is refused or exact, at both ends and at `picks` modulo its size.
pub fn check_shape<I: Register, O: Register>(
    on: &impl Backend,
    (extents, strides): (Vec<u64>, [Vec<i64>; 2]),
    order: Order,
    picks: &[u64],
) {
    let size: i128 = extents.iter().map(|&e| widen(e)).product();
    let reaches = |list: &[i64], side: fn(i128, i128) -> i128| -> i128 {
        extents.iter().zip(list).map(|(&e, &s)| side(widen(e - 1) * widen(s), 0)).sum()
    };
    let fits = size < 1 << 52
        && extents.iter().map(|&e| widen(e)).chain([size - 1]).all(|x| I::from(x).is_some())
        && strides.iter().all(|s| O::from(reaches(s, i128::max)).is_some())
        && strides.iter().all(|s| O::from(reaches(s, i128::min)).is_some());
    let made =
        StridedLayout::<I, RANK, O, 2>::with_operands(&extents, [&strides[0], &strides[1]], order);
    assert_eq!(made.is_ok(), fits);
    let Ok(layout) = made else { return };
    assert_eq!((layout.extents(), &layout.operand_strides()), (extents.clone(), &strides));
    assert_eq!((widen(layout.size()), layout.rank()), (size, extents.len()));

    let linear = picks.iter().map(|x| x % size as u64).chain([0, size as u64 - 1]);
    let places = Vec::from_iter(linear.clone().map(|i| coordinates(&extents, order, i)));
    let linear = Vec::from_iter(linear.map(|i| wrap::<I>(i.into())));
    for (operand, list) in strides.iter().enumerate() {
        let offset = |at: &Vec<u64>| at.iter().zip(list).map(|(&c, &s)| widen(c) * widen(s)).sum();
        let expected = Vec::from_iter(places.iter().map(offset).map(wrap::<O>));
        assert_eq!(map(on, op::Offset(&layout, operand), [&linear]), expected);
        assert_eq!(layout.offsets(linear[0]).unwrap()[operand], expected[0]);
    }
    let found = layout.coordinates(linear[0]).unwrap().map(|c| widen(c) as u64);
    assert_eq!(found[..extents.len()], places[0]);
}

fn check<I: Register, O: Register>(on: &impl Backend) {
    let shapes = shapes((8 * size_of::<I>() as u32).min(52), 8 * size_of::<O>() as u32);
    let orders = prop_oneof![Just(Order::FirstFastest), Just(Order::LastFastest)];
    for_all((shapes, orders, vec(any::<u64>(), 20)), |(shape, order, picks)| {
        check_shape::<I, O>(on, shape, order, &picks);
    });
}

fn offsets(on: &impl Backend) {
    check::<u32, u32>(on);
    check::<i32, i32>(on);
    check::<u32, i64>(on);
    check::<u64, i32>(on);
    check::<u64, u64>(on);
    check::<i64, i64>(on);
    check::<usize, isize>(on);
}

/// Terms near 2^70 and past it, which cancel down to offsets that fit.
fn huge_terms(on: &impl Backend) {
    for_all((20..63u32, any::<u64>(), vec(any::<u64>(), 20)), |(bits, noise, picks)| {
        let (stride, rows) = ((noise >> (64 - bits)) as i64, (1 << 49) - 3);
        let layout = StridedLayout::<u64, 3, i64>::new(
            &[rows, 2, 2],
            &[3, -stride, stride],
            Order::LastFastest,
        );
        let linear = Vec::from_iter(picks.iter().map(|x| x % (4 * rows)));
        let offset = |&i: &u64| (i / 4 * 3) as i64 + ((i % 2) as i64 - (i / 2 % 2) as i64) * stride;
        let expected = Vec::from_iter(linear.iter().map(offset));
        assert_eq!(map(on, op::Offset(&layout.unwrap(), 0), [&linear]), expected);
    });
}

/// Merged, these are one axis, or an axis whose extent is just past a width of division.
fn contiguous_axes(on: &impl Backend) {
    for bits in [23, 24, 32, 33, 40] {
        for outer in [1, 3] {
            let extents = [1 << 11, 1, 1 << (bits - 11), outer];
            let strides = [1, -77, 1 << 11, -5];
            let layout = StridedLayout::<u64, 4, i64>::new(&extents, &strides, Order::FirstFastest);
            let (layout, inner) = (layout.unwrap(), 1u64 << bits);
            let linear = [0, inner - 1, (outer - 1) * inner, outer * inner - 1];
            let expected = linear.map(|i| (i % inner) as i64 - 5 * (i / inner) as i64);
            assert_eq!(map(on, op::Offset(&layout, 0), [&linear]), expected);
            assert_eq!(layout.coordinates(inner - 1), Some([2047, 0, extents[2] - 1, 0]));
            assert_eq!(layout.strides(), strides);
        }
    }
}

fn an_index_outside_is_named_and_kept(on: &impl Backend) {
    let layout = StridedLayout::<i32, 2>::new(&[2, 3], &[1, 2], Order::LastFastest).unwrap();
    let mut linear = on.upload(&[1, 5, 6, -1, 4]).unwrap();
    let outcome = on.map_in_place(op::Offset(&layout, 0), &mut linear);
    assert_eq!(outcome, Err(Error::IndexOutOfRangeAt(2)));
    assert_eq!(on.download(&linear).unwrap(), [2, 5, 6, -1, 3]);
    let error = on.map_in_place(op::Offset(&layout, 1), &mut linear).unwrap_err();
    assert!(error.to_string().contains("no such operand"));
}

on_every_backend!(offsets, huge_terms, contiguous_axes, an_index_outside_is_named_and_kept);

#[test]
fn refusals_name_their_cause() {
    fn cause<I: Register, O: Register>(extents: &[u64], strides: &[i64]) -> String {
        let layout = StridedLayout::<I, 2, O>::new(extents, strides, Order::LastFastest);
        layout.map_or_else(|error| error.to_string(), |layout| format!("size {}", layout.size()))
    }
    assert!(cause::<u32, u32>(&[1, 1, 1], &[0, 0, 0]).contains("rank"));
    assert!(cause::<u32, u32>(&[1; 100], &[0; 100]).contains("rank"));
    assert!(cause::<u32, u32>(&[1, 1], &[0]).contains("one stride per extent"));
    assert!(cause::<u64, u64>(&[1 << 26, 1 << 26], &[0, 0]).contains("2^52"));
    assert!(cause::<u64, u64>(&[u64::MAX, u64::MAX], &[0, 0]).contains("2^52"));
    assert_eq!(cause::<u64, u64>(&[(1 << 52) - 1], &[1]), "size 4503599627370495");
    assert_eq!(cause::<u32, u32>(&[1 << 16, 1 << 16], &[1, 1 << 16]), "size 4294967296");
    assert!(cause::<i32, i64>(&[1 << 16, 1 << 16], &[0, 0]).contains("index type"));
    assert!(cause::<u32, u32>(&[2], &[-1]).contains("offset type"));
    assert_eq!(cause::<u32, i32>(&[2], &[i32::MIN.into()]), "size 2");
    assert!(cause::<u32, i32>(&[2], &[1 << 31]).contains("offset type"));
    assert_eq!(cause::<u32, u32>(&[0, u64::MAX], &[-1, i64::MAX]), "size 0");
    assert_eq!(cause::<u32, u32>(&[1, 2], &[i64::MIN, 1]), "size 2");
}
