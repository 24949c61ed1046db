//! What people type without reading the manual.

use std::num::NonZero;

use warpmod::rand_core::{Rng, SeedableRng};
use warpmod::{
    Backend, Buffer, Cpu, Error, FastModDiv, FastModulus, Fold, Fp64Ring, Index52, LongModulus,
    Montgomery, Mrg32k3a, Order, PackedTable, PowTable, ShoupRing, StridedLayout, Word,
};

#[test]
#[allow(clippy::op_ref, reason = "references are what it tests")]
fn operators_take_references_and_generic_words() {
    fn digit_sum<T: Word>(mut n: T, base: &FastModDiv<T>) -> T {
        let mut sum = T::zero();
        while !n.is_zero() {
            sum = sum + n % base;
            n /= *base;
        }
        sum.gcd(&sum)
    }
    let d = FastModDiv::new(10usize).unwrap();
    assert_eq!((45 / &d, &45 % d, &45 / &d, digit_sum(1234, &d)), (4, 5, 4, 10));
    assert!([45isize, -45].iter().map(|n| n / FastModDiv::new(7).unwrap()).eq([6, -6]));
    assert_eq!(FastModulus::new(7u64).unwrap().reduce(45usize), 3);
    assert_eq!(FastModulus::new(7u32).unwrap().reduce(-1isize), 6);
}

#[test]
fn values_convert_and_print() {
    let seven = NonZero::new(7u32).unwrap();
    assert_eq!(FastModDiv::try_from(7u32), Ok(FastModDiv::from(seven)));
    assert_eq!(FastModulus::try_from(7u32), Ok(FastModulus::from(seven)));
    assert_eq!(LongModulus::try_from(7u32), Ok(LongModulus::from(seven)));
    assert_eq!(Index52::try_from(7u64), Ok(Index52::from(7u32)));
    let (d, m) = (FastModDiv::new(-7i8).unwrap(), Montgomery::try_from(7u64).unwrap());
    assert_eq!(format!("{d:>3} {m} {}", LongModulus::from(seven)), " -7 7 7");
}

#[test]
fn refusals_can_be_matched() {
    assert_eq!(FastModDiv::try_from(0isize), Err(Error::ZeroDivisor));
    assert_eq!(FastModulus::new(0u32), Err(Error::ZeroModulus));
    assert_eq!(Montgomery::new(10u32), Err(Error::EvenModulus(10)));
    assert!(matches!(
        Fp64Ring::new(u32::MAX),
        Err(Error::ModulusTooLarge { modulus: 0xffff_ffff, .. })
    ));
    assert_eq!(Fold::with_constants(1, 1u32), Err(Error::BadFoldBits));
    assert_eq!(Index52::new(1 << 52), Err(Error::IndexTooLarge(1 << 52)));
    assert_eq!(Mrg32k3a::from_words([0; 6]), Err(Error::StateAllZero));
    let layout = StridedLayout::<u32, 1>::new;
    assert_eq!(
        layout(&[1, 1], &[0, 0], Order::LastFastest),
        Err(Error::BadRank { most: 1, found: 2 })
    );
    assert_eq!(layout(&[2], &[-1], Order::LastFastest), Err(Error::OffsetOverflow));
}

#[test]
fn residues_compare() {
    let (odd, small, fixed) = (
        Montgomery::new(7u64).unwrap(),
        Fp64Ring::new(7u32).unwrap(),
        ShoupRing::new(7u64).unwrap(),
    );
    assert!(odd.reduce(10u64) == odd.neg(odd.reduce(4u64)) && odd.reduce(1u64) != odd.reduce(2u64));
    assert_eq!(
        (small.reduce(10u32), fixed.reduce(10u64)),
        (small.reduce(3u32), fixed.reduce(3u64))
    );
}

#[test]
fn a_layout_tells_what_it_was_made_with() {
    let layout =
        StridedLayout::<i32, 4>::new(&[2, 1, 3], &[1, 99, -2], Order::LastFastest).unwrap();
    let shown = "StridedLayout { extents: [2, 1, 3], strides: [1, 99, -2], order: LastFastest }";
    assert_eq!(format!("{layout:?}"), shown);
    let empty =
        StridedLayout::<u32, 3>::new(&[1 << 40, 0, 3], &[0, 3, 1], Order::FirstFastest).unwrap();
    assert_eq!((empty.extents(), empty.strides()), (vec![1 << 40, 0, 3], vec![0, 3, 1]));
}

#[test]
fn a_clone_of_a_table_outlives_it() {
    let clones = {
        let tables = (
            PowTable::new(65521u32, 1..=100, 1..=10).unwrap(),
            PackedTable::<4>::new(&[9]).unwrap(),
        );
        tables.clone()
    };
    assert_eq!((clones.0.pairs(25).len(), clones.1.get(0)), (2, Some(9)));
}

#[test]
fn a_generic_buffer_has_a_length() {
    fn lengths(on: &impl Backend) -> (usize, bool) {
        (on.upload(&[1u8, 2, 3]).unwrap().len(), on.zeros::<u8>(0).unwrap().is_empty())
    }
    assert_eq!(lengths(&Cpu::new()), (3, true));
}

#[test]
fn the_generator_has_rands_traits() {
    let (mut ours, mut theirs) = (Mrg32k3a::new(42, 0, 0), Mrg32k3a::seed_from_u64(42));
    let [a, b, c, d] = [(); 4].map(|()| ours.next_u32());
    let mut bytes = [0; 3];
    assert_eq!(
        (Rng::next_u32(&mut theirs), theirs.next_u64()),
        (a, u64::from(c) << 32 | u64::from(b))
    );
    theirs.fill_bytes(&mut bytes);
    assert_eq!((&bytes[..], theirs), (&d.to_le_bytes()[..3], ours));
    let seed = [1u64, 2, 3].map(u64::to_le_bytes).concat().try_into().unwrap();
    assert_eq!(Mrg32k3a::from_seed(seed), Mrg32k3a::new(1, 2, 3));
}
