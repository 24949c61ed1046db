//! One thread, on slices that fit in the cache. Each row checks that the results agree.

use std::hint::black_box;

use num_bigint::BigUint;
use num_modular::{ModularCoreOps, ModularPow, ModularUnaryOps, PreMulInv2by1, Reducer};
use strength_reduce::{
    StrengthReducedU8, StrengthReducedU16, StrengthReducedU32, StrengthReducedU64,
};
use warpmod::{
    Backend, Cpu, FastModDiv, FastModulus, LongModulus, Montgomery, Op, Plain, Residue, op,
};

use crate::table::{Table, Work, agree, repeat};

pub const LEN: usize = 2048;

/// Work, and its results.
pub type Timed<'a, R> = (Box<dyn FnMut(u64) + 'a>, Vec<R>);

/// A loop that applies `f` to each element of the inputs.
pub fn looping<'a, T: Copy, R: Copy + Default + 'a, const N: usize>(
    inputs: [&'a [T]; N],
    f: impl Fn([T; N]) -> R + Copy + 'a,
) -> Timed<'a, R> {
    #[inline(never)]
    fn step<T: Copy, R, const N: usize>(
        inputs: [&[T]; N],
        output: &mut [R],
        f: impl Fn([T; N]) -> R,
    ) {
        let inputs = inputs.map(|input| &input[..LEN]);
        output[..LEN]
            .iter_mut()
            .enumerate()
            .for_each(|(i, y)| *y = f(inputs.map(|input| input[i])));
    }
    let mut output = vec![R::default(); LEN];
    step(inputs, &mut output, f);
    let results = output.clone();
    (Box::new(repeat(move || step(black_box(inputs), black_box(&mut output), f))), results)
}

/// Our operation on slices.
pub fn mapping<'a, T: Plain, O: Op<Cpu, T, N, 1> + Copy + 'a, const N: usize>(
    op: O,
    inputs: [&'a [T]; N],
) -> Timed<'a, O::Output> {
    let (cpu, mut output) = (Cpu::new().single_threaded(), vec![Default::default(); LEN]);
    cpu.map(op, inputs, &mut output).unwrap();
    let results = output.clone();
    (
        Box::new(repeat(move || cpu.map(op, black_box(inputs), black_box(&mut output)).unwrap())),
        results,
    )
}

pub fn compare<R: PartialEq>(
    table: &mut Table,
    name: &str,
    mut ours: Timed<R>,
    peers: &mut [(&str, Timed<R>)],
) {
    peers.iter().for_each(|(_, (_, results))| agree(name, &ours.1, results));
    let mut peers = Vec::from_iter(peers.iter_mut().map(|(peer, (work, _))| (*peer, work as Work)));
    table.row(name, LEN, &mut [&mut ours.0], &mut peers);
}

/// A row: our operation on the inputs, beside loops over the peers' closures.
macro_rules! row {
    ($table:expr, $name:expr, $op:expr, $inputs:expr, $($peer:literal: $f:expr),+) => {
        compare($table, &format!("cpu, {}", $name), mapping($op, $inputs), &mut [$(($peer, looping($inputs, $f))),+])
    };
}

macro_rules! words {
    ($word:ty, $seed:expr) => {
        &Vec::from_iter(
            crate::table::noise(2 * LEN).skip($seed * LEN).take(LEN).map(|x| x as $word),
        )[..]
    };
}

pub(crate) use words;

fn division(table: &mut Table) {
    macro_rules! unsigned {
        ($($word:ty: $reduced:ty),*) => {$(
            let (n, plain) = (words!($word, 0), black_box::<$word>(7));
            let (d, peer, name) = (FastModDiv::new(plain).unwrap(), <$reduced>::new(plain), stringify!($word));
            row!(table, format!("{name} `/`"), op::Div(d), [n], "strength_reduce": move |[n]| n / peer, "`/`": move |[n]| n / plain);
            row!(table, format!("{name} `%`"), op::Rem(d), [n], "strength_reduce": move |[n]| n % peer, "`%`": move |[n]| n % plain);
        )*};
    }
    unsigned!(u8: StrengthReducedU8, u16: StrengthReducedU16, u32: StrengthReducedU32, u64: StrengthReducedU64);
    macro_rules! signed {
        ($($word:ty),*) => {$(
            let (n, others, plain) = (words!($word, 0), words!($word, 1), black_box::<$word>(-7));
            let others = &Vec::from_iter(others.iter().map(|d| d >> (<$word>::BITS / 2) | 1))[..];
            let (d, name) = (FastModDiv::new(plain).unwrap(), stringify!($word));
            row!(table, format!("{name} `rem_euclid`"), op::RemEuclid(d), [n], "std": move |[n]| n.rem_euclid(plain));
            row!(table, format!("{name} `/`, no set-up"), op::NewtonDiv, [n, others], "`/`": move |[n, d]| n / d);
        )*};
    }
    signed!(i32, i64);
}

fn wide_division(table: &mut Table) {
    let (low, high) = (words!(u64, 0), words!(u64, 1));
    let n =
        Vec::from_iter(low.iter().zip(high).map(|(&x, &y)| u128::from(y) << 64 | u128::from(x)));
    let (n, signed) = (&n[..], &Vec::from_iter(n.iter().map(|&x| x as i128))[..]);
    for power in [4, 18, 30] {
        let plain = black_box(10u128.pow(power));
        let d = FastModDiv::new(plain).unwrap();
        row!(table, format!("u128 `/` 10^{power}"), op::Div(d), [n], "`/`": move |[n]| n / plain);
    }
    let plain = black_box(10i128.pow(18));
    let d = FastModDiv::new(plain).unwrap();
    row!(table, "i128 `/` 10^18", op::Div(d), [signed], "`/`": move |[n]| n / plain);

    let plain = black_box(u64::MAX - 58);
    row!(table, "u64 `a * b / d`", op::MulDiv(FastModDiv::new(plain).unwrap()), [low, high],
        "u128": move |[a, b]| (u128::from(a) * u128::from(b) / u128::from(plain)) as u64);
}

fn modular(table: &mut Table) {
    macro_rules! of_width {
        ($($word:ty: $modulus:expr),*) => {$(
            let (plain, name) = (black_box::<$word>($modulus), stringify!($word));
            let m = FastModulus::new(plain).unwrap();
            let [a, b] = [words!($word, 0), words!($word, 1)].map(|x| Vec::from_iter(x.iter().map(|x| x % plain)));
            let (any, a, b) = (words!($word, 0), &a[..], &b[..]);
            let pre = <PreMulInv2by1<$word> as Reducer<$word>>::new(&plain);
            let peer = <num_modular::Montgomery<$word> as Reducer<$word>>::new(&plain);
            row!(table, format!("{name} `reduce`"), op::Reduce(m), [any],
                "num-modular": move |[x]| pre.residue(pre.transform(x)), "`%`": move |[x]| x % plain);
            row!(table, format!("{name} `add`"), op::Add(m), [a, b], "num-modular": move |[a, b]| a.addm(b, &plain));
            row!(table, format!("{name} `mul`"), op::Mul(m), [a, b], "num-modular": move |[a, b]| a.mulm(b, &plain),
                "num-modular, precomputed": move |[a, b]| pre.residue(pre.mul(&pre.transform(a), &pre.transform(b))));
            row!(table, format!("{name} `pow`"), op::Pow(m), [a, any], "num-modular": move |[a, e]| a.powm(e, &plain),
                "num-modular, Montgomery": move |[a, e]| peer.residue(peer.pow(peer.transform(a), &e)));
            row!(table, format!("{name} `inverse`"), op::Inverse(m), [a], "num-modular": move |[a]| a.invm(&plain).unwrap_or(0));

            let [x, y] = [a, b].map(|raw| Vec::from_iter(raw.iter().map(|&x| Residue::assume_reduced(x))));
            let (ours, results) = mapping(op::Mul(Montgomery::new(plain).unwrap()), [&x[..], &y[..]]);
            let ours = (ours, Vec::from_iter(results.iter().map(|x| x.raw())));
            let theirs = looping([a, b], move |[a, b]| peer.mul(&a, &b));
            compare(table, &format!("cpu, {name} Montgomery `mul`"), ours, &mut [("num-modular", theirs)]);
        )*};
    }
    of_width!(u32: 2_013_265_921, u64: 1_152_921_504_606_584_833);

    let (limbs, plain) = (words!(u32, 0), black_box(4_294_967_291u32));
    let (q, big) = (LongModulus::new(plain).unwrap(), BigUint::from_slice(limbs));
    assert_eq!(BigUint::from(q.remainder(limbs)), &big % plain);
    let mut ours = repeat(|| _ = black_box(q.remainder(black_box(limbs))));
    let mut theirs = repeat(|| _ = black_box(black_box(&big) % plain));
    table.row(
        "cpu, limbs of a long number",
        LEN,
        &mut [&mut ours],
        &mut [("num-bigint", &mut theirs)],
    );
}

pub fn rows(table: &mut Table) {
    table.heading("Slices", &["Ours"]);
    division(table);
    wide_division(table);
    modular(table);
}
