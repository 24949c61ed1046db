//! Back ends and edge-biased inputs for every test.

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use warpmod::{Backend, Op, Plain, Result, Word};

/// Makes each `fn name(&impl Backend)` a test on every back end and method.
macro_rules! on_every_backend {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            use warpmod::{Cpu, Method};

            #[test]
            fn cpu() {
                super::$name(&Cpu::new());
            }

            #[test]
            fn model_integer() {
                super::$name(&Cpu::new().modelling(Method::Integer));
            }

            #[test]
            fn model_fp64() {
                super::$name(&Cpu::new().modelling(Method::Fp64));
            }

            #[cfg(feature = "gpu")]
            #[test]
            #[ignore = "needs a GPU"]
            fn gpu_integer() {
                super::$name(&crate::gpu::gpu().with_method(Method::Integer));
            }

            #[cfg(feature = "gpu")]
            #[test]
            #[ignore = "needs a GPU"]
            fn gpu_fp64() {
                super::$name(&crate::gpu::gpu().with_method(Method::Fp64));
            }
        }
    )*};
}

/// Checks a property on 256 cases, or on PROPTEST_CASES.
pub fn for_all<S: Strategy>(strategy: S, property: impl Fn(S::Value)) {
    for_some(u32::MAX, strategy, property);
}

/// As `for_all`, on at most `most` cases.
pub fn for_some<S: Strategy>(most: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    let config = Config { cases: config.cases.min(most), ..config };
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        property(case);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn widen<T: Word>(x: T) -> i128 {
    x.to_i128().unwrap()
}

/// The low bits of `x`.
pub fn wrap<T: Word>(x: i128) -> T {
    let (least, span) = (widen(T::min_value()), 1i128 << (8 * size_of::<T>()));
    T::from((x - least).rem_euclid(span) + least).unwrap()
}

/// Values of every bit length and either sign, often next to a power of two or an end of the range.
pub fn edgy<T: Word>() -> impl Strategy<Value = T> + Clone {
    let bits = 8 * size_of::<T>() as u32;
    let magnitude = prop_oneof![
        3 => (any::<u64>(), 0..bits).prop_map(move |(x, n)| i128::from((x | 1 << 63) >> (63 - n))),
        2 => (0..=bits, -2..=2i128).prop_map(|(k, near)| (1 << k) + near),
    ];
    (magnitude, prop::bool::weighted(0.3)).prop_map(|(x, flip)| wrap(if flip { -x } else { x }))
}

pub fn nonzero<T: Word>() -> impl Strategy<Value = T> + Clone {
    edgy::<T>().prop_map(|x| if x.is_zero() { T::one() } else { x })
}

/// `values`, the ends of their range, the multiples of `d` next to each, the points halfway to the
/// next multiples, and all their neighbours.
pub fn around_multiples(
    values: impl IntoIterator<Item = i128>,
    d: i128,
    range: [i128; 2],
) -> Vec<i128> {
    let centres = values
        .into_iter()
        .chain(range)
        .chain([0, d])
        .flat_map(|n| [n, n / d * d, n / d * d + d / 2]);
    centres.flat_map(|n| [n - 1, n, n + 1]).filter(|n| (range[0]..=range[1]).contains(n)).collect()
}

/// Runs an operation with one output over host slices.
pub fn try_map<B: Backend, T: Plain, O: Op<B, T, N, 1>, const N: usize>(
    on: &B,
    op: O,
    inputs: [&[T]; N],
) -> Result<Vec<O::Output>> {
    let mut output = on.zeros(inputs[0].len())?;
    let inputs = inputs.map(|input| on.upload(input).unwrap());
    on.map(op, inputs.each_ref(), &mut output)?;
    on.download(&output)
}

#[track_caller]
pub fn map<B: Backend, T: Plain, O: Op<B, T, N, 1>, const N: usize>(
    on: &B,
    op: O,
    inputs: [&[T]; N],
) -> Vec<O::Output> {
    try_map(on, op, inputs).unwrap()
}

/// A repeatable stream of well-mixed words (SplitMix64).
pub fn noise(seed: u64) -> impl Iterator<Item = u64> {
    (1..).map(move |i: u64| {
        let x = seed.wrapping_add(i).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ x >> 31
    })
}
