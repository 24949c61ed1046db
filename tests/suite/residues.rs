//! `ModInt`, and the scalar inverses of every ring, against u128 arithmetic.

use num_integer::Integer;
use proptest::prelude::*;
use warpmod::form::Form;
use warpmod::{
    BabyBear, Backend, Cpu, FastModulus, Fold, Fp64Ring, GoldilocksInt, KoalaBear, ModInt,
    Montgomery, Residue, Ring, ShoupRing, Unsigned, form, op,
};

use crate::common::{edgy, for_all, map, nonzero, widen};
use crate::modular::pow;

fn wide<T: Unsigned>(x: T) -> u128 {
    widen(x) as u128
}

/// `is_montgomery` is the form that tests/cpp/mod_ints.cpp expects of C++.
fn check_mod_int<const M: u64, T: Unsigned>(is_montgomery: bool) {
    let m = u128::from(M);
    let radix = if is_montgomery { (1 << (8 * size_of::<T>())) % m } else { 1 };
    let is = |found: ModInt<M, T>, exact: u128| {
        assert_eq!([wide(found.value()), wide(found.raw())], [exact % m, exact % m * radix % m]);
    };
    for_all((edgy::<u64>(), edgy::<i64>(), any::<i128>()), |(unsigned, signed, long)| {
        let (x, y) = (ModInt::<M, T>::new(unsigned), ModInt::<M, T>::new(signed));
        let plain = |n: i128| n.rem_euclid(M.into()) as u128;
        let (a, b) = (plain(unsigned.into()), plain(signed.into()));
        is(long.into(), plain(long));
        is((long as u128).into(), long as u128);
        is(x + y, a + b);
        is(unsigned - y, a + m - b);
        is(-x, m - a);
        is(x * signed, a * b);
        is(-x * -y, a * b);
        is(y.pow(unsigned), pow(b, unsigned, m));
        is([x, y, x].into_iter().sum(), 2 * a + b);
        is([x, y].into_iter().product(), a * b);
        assert_eq!(y.inverse().is_some(), b.gcd(&m) == 1);
        if let Some(inverse) = y.inverse() {
            is(y * inverse, 1);
            is(x / y * y, a);
        }
    });
}

#[test]
fn mod_ints() {
    check_mod_int::<1, u32>(true);
    check_mod_int::<1_000_000_000, u32>(false);
    check_mod_int::<{ BabyBear::MODULUS }, u32>(true);
    check_mod_int::<0x7fff_fffd, u32>(true);
    check_mod_int::<0x7fff_ffff, u32>(false);
    check_mod_int::<0xffff_ffff, u32>(true);
    check_mod_int::<{ 1 << 32 }, u64>(false);
    check_mod_int::<1_000_000_000_000_037, u64>(false);
    check_mod_int::<{ (1 << 50) - 1 }, u64>(false);
    check_mod_int::<{ (1 << 50) + 1 }, u64>(true);
    check_mod_int::<{ (1 << 60) + 2 }, u64>(false);
    check_mod_int::<{ (1 << 61) - 2 }, u64>(false);
    check_mod_int::<{ (1 << 61) - 1 }, u64>(false);
    check_mod_int::<{ u64::MAX - 1 }, u64>(false);
    check_mod_int::<{ (1 << 63) + 1 }, u64>(true);
    check_mod_int::<{ GoldilocksInt::MODULUS }, u64>(false);
    check_mod_int::<{ u64::MAX }, u64>(true);
}

#[test]
fn mod_ints_halve() {
    fn check<const M: u64, T: Unsigned>() {
        for_all((edgy::<i64>(), prop_oneof![0..70u32, edgy()]), |(x, k)| {
            let x = ModInt::<M, T>::new(x);
            assert_eq!([x.halve(), x.div_2exp(k)], [x / 2, x / ModInt::new(2).pow(k.into())]);
        });
    }
    check::<1, u32>();
    check::<{ BabyBear::MODULUS }, u32>();
    check::<0x7fff_ffff, u32>();
    check::<0xffff_ffff, u32>();
    check::<{ GoldilocksInt::MODULUS }, u64>();
    check::<{ u64::MAX }, u64>();
}

#[test]
fn assignments_and_text() {
    let mut x = KoalaBear::new(5);
    x += 2;
    x -= 10;
    x *= x;
    x /= 3u8;
    assert_eq!(format!("{x} {x:?}"), "3 3 (mod 2130706433)");
}

#[test]
#[should_panic(expected = "4 has no inverse modulo 10")]
fn dividing_by_a_factor_panics() {
    _ = 1 / ModInt::<10>::new(4);
}

fn check_inverse<T: Unsigned, F: Form>(ring: Ring<T, F>, x: T) {
    let (a, m) = (ring.reduce(x), wide(ring.modulus()));
    let inverse = ring.inverse(a);
    assert_eq!(inverse.is_some(), wide(x).gcd(&m) == 1);
    if let Some(inverse) = inverse {
        assert_eq!(wide(ring.value(inverse)) * wide(x) % m, 1 % m);
        assert!(ring.equal(ring.mul(a, inverse), ring.reduce(T::one())));
    }
    assert_eq!(ring.equal(a, ring.neg(a)), (2 * wide(x)).is_multiple_of(m));
}

#[test]
fn every_ring_inverts() {
    fn of_width<T: Unsigned>() {
        for_all((nonzero::<T>(), edgy::<T>()), |(m, x)| {
            check_inverse(FastModulus::new(m).unwrap(), x);
            Montgomery::new(m).into_iter().for_each(|ring| check_inverse(ring, x));
            Fp64Ring::new(m).into_iter().for_each(|ring| check_inverse(ring, x));
            ShoupRing::new(m).into_iter().for_each(|ring| check_inverse(ring, x));
            Fold::with_constants(32, m).into_iter().for_each(|ring| check_inverse(ring, x));
        });
    }
    of_width::<u32>();
    of_width::<u64>();
}

/// The very doubles, and not only the residues, are those of the CPU.
fn doubles_are_the_same(on: &impl Backend) {
    for_all((nonzero::<u64>(), prop::collection::vec(edgy::<i64>(), 8)), |(m, words)| {
        let ring = Fp64Ring::new((m >> 14).max(1)).unwrap();
        let a = map(on, op::Reduce(ring), [&words]);
        let b = map(on, op::Neg(ring), [&Vec::from_iter(a.iter().rev().copied())]);
        let bits = |all: Vec<Residue<u64, form::Fp64>>| all.into_iter().map(|x| x.raw().to_bits());
        let expected = map(&Cpu::new(), op::MulAdd(ring), [&a, &b, &b]);
        assert!(bits(map(on, op::MulAdd(ring), [&a, &b, &b])).eq(bits(expected)));
    });
}

on_every_backend!(doubles_are_the_same);

#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a GPU"]
fn mod_ints_reach_a_kernel() {
    use warpmod::cudarc::driver::{LaunchConfig, PushKernelArg};

    fn check<const M: u64, T: Unsigned>() {
        let gpu = crate::gpu::gpu();
        let source = format!(
            "#include <warpmod/modular/mod_int.hpp>
            using f = warpmod::mod_int<{M}ULL>;
            extern \"C\" __global__ void mix(f* values, f factor) {{
              const f x = values[threadIdx.x];
              values[threadIdx.x] = factor * x.pow(2) - __shfl_xor_sync(~0U, x, 1) / 7;
            }}"
        );
        let kernel = gpu.compile(&source).unwrap().load_function("mix").unwrap();
        let x = Vec::from_iter(crate::common::noise(1).take(32).map(ModInt::<M, T>::new));
        let (mut values, factor) = (gpu.upload(&x).unwrap(), ModInt::<M, T>::new(-3));
        let warp = LaunchConfig { grid_dim: (1, 1, 1), block_dim: (32, 1, 1), shared_mem_bytes: 0 };
        let mut launch = gpu.stream().launch_builder(&kernel);
        // SAFETY: the arguments are the kernel's, and there is a value for each thread.
        unsafe { launch.arg(&mut values).arg(&factor).launch(warp) }.unwrap();
        let expected = Vec::from_iter((0..32).map(|i| factor * x[i].pow(2) - x[i ^ 1] / 7));
        assert_eq!(gpu.download(&values).unwrap(), expected);
    }
    check::<{ BabyBear::MODULUS }, u32>();
    check::<1_000_000_000_000_000_003, u64>();
    check::<{ GoldilocksInt::MODULUS }, u64>();
}
