//! Back ends and edge-biased inputs for every test.

use std::any::Any;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm::XorShift, TestRunner};
use warpmod::{Backend, Element, Op, Plain, Result, Word};

/// Makes each `fn name(&impl Backend)` a test on every back end and method, and on a CPU with each
/// width of vector. Those marked `large` test how work is shared out, so they take only the widest.
macro_rules! on_every_backend {
    (large: $($name:ident),*) => {$(
        on_every_backend!($name: #[test] fn cpu() { super::$name(&Cpu::new()); });
    )*};
    ($($name:ident),* $(,)?) => {$(
        on_every_backend!($name:
            #[test]
            fn cpu_baseline() {
                super::$name(&Cpu::new().with_vector_bits(128));
            }

            #[test]
            #[cfg_attr(not(has_avx2), ignore = "needs AVX2")]
            fn cpu_avx2() {
                super::$name(&crate::common::cpu_with(256));
            }

            #[test]
            #[cfg_attr(not(has_avx512), ignore = "needs AVX-512")]
            fn cpu_avx512() {
                super::$name(&crate::common::cpu_with(512));
            }
        );
    )*};
    ($name:ident: $($on_cpu:item)+) => {
        mod $name {
            use warpmod::{Cpu, Method};

            $($on_cpu)+

            #[test]
            #[cfg_attr(not(has_models), ignore = "needs a debug build")]
            fn model_integer() {
                super::$name(&Cpu::new().modelling(Method::Integer));
            }

            #[test]
            #[cfg_attr(not(has_models), ignore = "needs a debug build")]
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
    };
}

/// The CPU with vectors of 256 or 512 bits. It fails if this one has none.
pub fn cpu_with(bits: i32) -> warpmod::Cpu {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") || (bits == 256 && is_x86_feature_detected!("avx2")) {
        return warpmod::Cpu::new().with_vector_bits(bits);
    }
    panic!("this CPU has no vectors of {bits} bits")
}

/// Checks a property on 256 cases, or on PROPTEST_CASES.
pub fn for_all<S: Strategy + 'static>(strategy: S, property: impl Fn(S::Value)) {
    for_some(u32::MAX, strategy, property);
}

trait Case: Any + Debug {}
impl<T: Any + Debug> Case for T {}

/// As `for_all`, on at most `most` cases.
pub fn for_some<S: Strategy + 'static>(most: u32, strategy: S, property: impl Fn(S::Value)) {
    let cases = strategy.prop_map(|case| Box::new(case) as Box<dyn Case>).boxed();
    run_cases(most, cases, &|case| property(*case.downcast().unwrap()));
}

/// proptest's runner is large, so it is compiled for one type of case.
fn run_cases(most: u32, cases: BoxedStrategy<Box<dyn Case>>, property: &dyn Fn(Box<dyn Any>)) {
    let config = Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    let config = Config { cases: config.cases.min(most), rng_algorithm: XorShift, ..config };
    let outcome = TestRunner::new(config).run(&cases, |case| {
        property(case);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn widen<T: Word>(x: T) -> i128 {
    x.to_bits() as i128
}

/// The low bits of `x`, for a type of up to 64.
pub fn wrap<T: Word>(x: i128) -> T {
    T::from_low_bits(x as u64)
}

/// Values of every bit length and either sign, often next to a power of two or an end of the range.
pub fn edgy<T: Word>() -> BoxedStrategy<T> {
    of_bits(8 * size_of::<T>() as u32).prop_map(wrap).boxed()
}

fn of_bits(bits: u32) -> BoxedStrategy<i128> {
    let magnitude = prop_oneof![
        3 => (any::<u64>(), 0..bits).prop_map(move |(x, n)| i128::from((x | 1 << 63) >> (63 - n))),
        2 => (0..=bits, -2..=2i128).prop_map(|(k, near)| (1 << k) + near),
    ];
    (magnitude, prop::bool::weighted(0.3)).prop_map(|(x, flip)| if flip { -x } else { x }).boxed()
}

pub fn nonzero<T: Word>() -> BoxedStrategy<T> {
    edgy::<T>().prop_map(|x| if x.is_zero() { T::one() } else { x }).boxed()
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
    let mut op = Some(op);
    on_copies::<B, T, O::Output, N>(on, inputs, &mut |inputs, output| {
        on.map(op.take().unwrap(), inputs, output)
    })
}

type Work<'a, B, T, R, const N: usize> =
    &'a mut dyn FnMut([&<B as Backend>::Owned<T>; N], &mut <B as Backend>::Owned<R>) -> Result<()>;

/// The part of `try_map` that is the same for every operation.
fn on_copies<B: Backend, T: Plain, R: Element, const N: usize>(
    on: &B,
    inputs: [&[T]; N],
    work: Work<B, T, R, N>,
) -> Result<Vec<R>> {
    let mut output = on.zeros(inputs[0].len())?;
    work(inputs.map(|input| on.upload(input).unwrap()).each_ref(), &mut output)?;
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
