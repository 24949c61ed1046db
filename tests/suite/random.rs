//! MRG32k3a against published values, and against its recurrence in i128.

use proptest::prelude::*;
use warpmod::{Backend, Cpu, Draw, Error, FloatDraw, Method, Mrg32k3a, NormalDraws};

use crate::common::{edgy, for_all};

const MODULI: [u32; 2] = [4_294_967_087, 4_294_944_443];

fn step(s: [u32; 6]) -> ([u32; 6], u32) {
    let ([m1, m2], w) = (MODULI.map(i128::from), s.map(i128::from));
    let x = (1_403_580 * w[1] - 810_728 * w[0]).rem_euclid(m1);
    let y = (527_612 * w[5] - 1_370_589 * w[3]).rem_euclid(m2);
    ([s[1], s[2], x as u32, s[4], s[5], y as u32], ((x - y - 1).rem_euclid(m1) + 1) as u32)
}

/// Valid states, whose words are often at the ends of their range.
fn states() -> impl Strategy<Value = [u32; 6]> {
    let words = [(); 6].map(|()| (edgy::<u32>(), any::<bool>()));
    words
        .prop_map(|words| {
            std::array::from_fn(|i| {
                let (word, m) = (words[i].0 % MODULI[i / 3], MODULI[i / 3]);
                if words[i].1 { m - 1 - word } else { word }
            })
        })
        .prop_filter("a component is 0", |&words| Mrg32k3a::from_words(words).is_ok())
}

#[test]
fn published_values() {
    let start = Mrg32k3a::from_words([12345; 6]).unwrap();
    let mut g = start;
    assert_eq!([g.next(), g.next(), g.next()], [545508589, 1368065410, 1327943761]);
    assert_eq!(Mrg32k3a::default().next_u32(), 545508615);
    assert_eq!(Mrg32k3a::new(0, 1, 0).next(), 341016048);
    g = start;
    g.skip_sequences(1);
    assert_eq!(g.next(), 3262379099);
}

#[test]
fn skips_agree_with_steps_and_with_each_other() {
    for_all((states(), 0..300u64, edgy::<u64>(), edgy::<u64>()), |(words, few, a, b)| {
        let after = |skip: &dyn Fn(&mut Mrg32k3a)| {
            let mut generator = Mrg32k3a::from_words(words).unwrap();
            skip(&mut generator);
            generator.to_words()
        };
        assert_eq!(after(&|g| g.skip(few)), (0..few).fold(words, |s, _| step(s).0));
        for skip in [Mrg32k3a::skip, Mrg32k3a::skip_subsequences, Mrg32k3a::skip_sequences] {
            assert_eq!(
                after(&|g| skip(g, a / 2 + b / 2)),
                after(&|g| [a, b].iter().for_each(|n| skip(g, n / 2)))
            );
        }
        assert_eq!(
            after(&|g| g.skip_subsequences((a >> 51) << 51)),
            after(&|g| g.skip_sequences(a >> 51))
        );
    });
    let mut far = Mrg32k3a::default();
    (0..1 << 13).for_each(|_| far.skip(1 << 63));
    assert_eq!(far, Mrg32k3a::new(0, 1, 0));
}

#[test]
fn no_seed_leaves_a_component_zero() {
    let halves = [0, MODULI[0], MODULI[1]].map(u64::from);
    let seeds =
        halves.iter().flat_map(|high| halves.map(|low| (high << 32 | low) ^ 0xaaaa_aaaa_5555_5555));
    let mut states =
        Vec::from_iter(seeds.chain([0]).map(|seed| Mrg32k3a::new(seed, 1 << 51, 0).to_words()));
    assert!(states.iter().all(|&words| Mrg32k3a::from_words(words).is_ok()));
    states.sort_unstable();
    states.dedup();
    assert_eq!(states.len(), 10);
}

#[test]
fn invalid_words_are_refused() {
    let cause = |words| Mrg32k3a::from_words(words).unwrap_err().to_string();
    assert!(
        cause([0, 0, 0, 1, 1, 1]).contains("all 0") && cause([1, 1, 1, 0, 0, 0]).contains("all 0")
    );
    assert!(
        cause([1, 1, MODULI[0], 1, 1, 1]).contains("below")
            && cause([1, 1, 1, MODULI[1], 1, 1]).contains("below")
    );
}

fn stream<B: Backend, T: Draw + PartialEq>(
    (on, words, lengths): (&B, [u32; 6], &[usize]),
    fill: impl Fn(&mut Mrg32k3a, &B, &mut B::Owned<T>) -> warpmod::Result<()>,
    scale: fn(f64) -> T,
) {
    let (mut generator, mut state) = (Mrg32k3a::from_words(words).unwrap(), words);
    for &len in lengths {
        let mut buffer = on.zeros::<T>(len).unwrap();
        fill(&mut generator, on, &mut buffer).unwrap();
        for found in on.download(&buffer).unwrap() {
            let z;
            (state, z) = step(state);
            assert!(found == scale(z.into()));
        }
        assert_eq!(generator.to_words(), state);
    }
}

fn streams(on: &impl Backend, words: [u32; 6], lengths: &[usize]) {
    let case = (on, words, lengths);
    stream(case, Mrg32k3a::fill, |z| (z * 1.000000048662) as u32);
    stream(case, Mrg32k3a::fill, |z| z * 2.328306549837829e-10);
    stream(case, Mrg32k3a::fill, |z| (z * 2.328306549837829e-10) as f32);
    stream(case, Mrg32k3a::fill_open, |z| z * 2.328306549295728e-10);
    stream(case, Mrg32k3a::fill_open, |z| {
        f64::from_bits((z * 2.328306549295728e-10).to_bits() >> 29 << 29) as f32
    });
}

fn fills_follow_the_recurrence(on: &impl Backend) {
    for_all((states(), 0..600usize), |(words, len)| streams(on, words, &[len, 3]));
    streams(on, [12345; 6], &[0, 1, 8191, 8192, 8193, 65_536, 200_001]);
}

/// However a stream is split, saved and resumed, it is Box and Muller's formula, within `error`.
fn normal_stream<T: FloatDraw + PartialEq + Into<f64>>(
    (on, words, lengths): (&impl Backend, [u32; 6], &[usize]),
    uniform: fn(&mut Mrg32k3a) -> T,
    error: f64,
) {
    let start = Mrg32k3a::from_words(words).unwrap();
    let filled = |lengths: &[usize]| {
        let (mut generator, mut normal, mut all) = (start, NormalDraws::<T>::new(), Vec::new());
        for &len in lengths {
            let mut buffer = on.zeros::<T>(len).unwrap();
            normal.fill(&mut generator, on, &mut buffer).unwrap();
            normal = NormalDraws::from_words(normal.to_words()).unwrap();
            all.extend(on.download(&buffer).unwrap());
        }
        (all, generator, normal.has_spare())
    };
    let (all, end, has_spare) = filled(lengths);
    assert!(all == filled(&[all.len()]).0);

    let mut generator = start;
    for pair in all.chunks(2) {
        let radius = (-2.0 * uniform(&mut generator).into().ln()).sqrt();
        let (sine, cosine) = (std::f64::consts::TAU * uniform(&mut generator).into()).sin_cos();
        for (&found, direction) in pair.iter().zip([sine, cosine]) {
            assert!((found.into() - radius * direction).abs() <= error * radius);
        }
    }
    assert_eq!((end, has_spare), (generator, all.len() % 2 == 1));
}

fn normal_fills_follow_the_formula(on: &impl Backend) {
    let both = |words, lengths: &[usize]| {
        normal_stream((on, words, lengths), Mrg32k3a::next_f32, 2e-6);
        normal_stream((on, words, lengths), Mrg32k3a::next_f64, 2e-15);
    };
    both([12345; 6], &[0, 1, 0, 8191, 8193, 8192, 200_001, 200_000]);
    for_all((states(), [0..70usize, 0..300, 0..4]), |(words, lengths)| both(words, &lengths));
}

on_every_backend!(fills_follow_the_recurrence, normal_fills_follow_the_formula);

/// A GPU gives each thread a longer run once there are enough draws.
#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a GPU"]
fn huge_fills_follow_the_recurrence() {
    let case = (&crate::gpu::gpu(), [12345; 6], &[1, 40_000_001][..]);
    stream(case, Mrg32k3a::fill, |z| (z * 1.000000048662) as u32);
    normal_stream(case, Mrg32k3a::next_f64, 2e-15);
}

#[test]
fn normal_scalars_are_the_fills_values() {
    fn check<T: FloatDraw + PartialEq + std::fmt::Debug>(start: Mrg32k3a, skipped: usize) {
        let (mut generator, mut normal) = (start, NormalDraws::<T>::new());
        let mut filled = [T::default(); 10];
        normal.fill(&mut { start }, &Cpu::new(), &mut filled).unwrap();
        assert_eq!(NormalDraws::<T>::pair(&mut { start }), filled[..2]);
        assert_eq!(normal.next(&mut generator), filled[0]);
        normal.skip(&mut generator, skipped as u64);
        for &expected in &filled[1 + skipped..] {
            assert_eq!(normal.next(&mut generator), expected);
        }
    }
    for_all((states(), 0..8usize), |(words, skipped)| {
        check::<f32>(Mrg32k3a::from_words(words).unwrap(), skipped);
        check::<f64>(Mrg32k3a::from_words(words).unwrap(), skipped);
    });
    for words in [[0, 1], [1, 0], [1, MODULI[0] + 1]] {
        assert_eq!(NormalDraws::<f32>::from_words(words), Err(Error::BadSpare));
    }
}

#[test]
fn open_draws_stop_short_of_one() {
    let before_the_largest = Mrg32k3a::from_words([0, 0, 1, 0, 1, 0]).unwrap();
    assert_eq!({ before_the_largest }.next_f64(), 1.0);
    assert_eq!({ before_the_largest }.next_open_f64(), 0.9999999997671695);
    assert_eq!({ before_the_largest }.next_open_f32(), 1.0 - f32::EPSILON / 2.0);
}

/// Sums that are a multiple of the modulus, or one short of it, are the quotient's hardest.
#[test]
#[cfg_attr(not(has_models), ignore = "needs a debug build")]
fn models_of_sums_next_to_a_multiple() {
    let solve = |m: u32, plus: u64, minus: u64, oldest: u32, result: u32| {
        let m = warpmod::FastModulus::new(u64::from(m)).unwrap();
        m.mul(m.mul_add(minus, oldest.into(), result.into()), m.inverse(plus).unwrap()) as u32
    };
    for oldest in 1..3000 {
        for results in [[0, 0], [MODULI[0] - 1, MODULI[1] - 1]] {
            let first = solve(MODULI[0], 1_403_580, 810_728, oldest, results[0]);
            let second = solve(MODULI[1], 527_612, 1_370_589, oldest, results[1]);
            for method in [Method::Integer, Method::Fp64] {
                streams(&Cpu::new().modelling(method), [oldest, first, 1, oldest, 1, second], &[4]);
            }
        }
    }
}
