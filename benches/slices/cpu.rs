//! One thread, on slices that fit in the cache. Each row checks that the results agree.

use std::fmt::Debug;
use std::hint::black_box;

use num_bigint::BigUint;
use num_modular::{ModularCoreOps, ModularPow, ModularUnaryOps, PreMulInv2by1, Reducer};
use strength_reduce::{
    StrengthReducedU8, StrengthReducedU16, StrengthReducedU32, StrengthReducedU64,
};
use warpmod::{
    Backend, Cpu, FastModDiv, FastModulus, LongModulus, Montgomery, Op, Plain, Residue, op,
};

use crate::table::{Table, noise, repeat};

const LEN: usize = 2048;

/// A loop that applies `f` to each element of the inputs.
fn looping<'a, T: Copy, R: Copy + Default + PartialEq + Debug + 'a, const N: usize>(
    inputs: [&'a [T]; N],
    expected: &[R],
    f: impl Fn([T; N]) -> R + 'a,
) -> Box<dyn FnMut(u64) + 'a> {
    let mut output = vec![R::default(); LEN];
    let step = move |output: &mut [R]| {
        let inputs = black_box(inputs).map(|input| &input[..LEN]);
        output[..LEN]
            .iter_mut()
            .enumerate()
            .for_each(|(i, y)| *y = f(inputs.map(|input| input[i])));
    };
    step(&mut output);
    assert_eq!(output, expected);
    Box::new(repeat(move || step(black_box(&mut output))))
}

/// Our operation as work, and its results.
fn mapping<'a, T: Plain, O: Op<Cpu, T, N, 1> + Copy + 'a, const N: usize>(
    op: O,
    inputs: [&'a [T]; N],
) -> (impl FnMut(u64) + 'a, Vec<O::Output>) {
    let (cpu, mut output) = (Cpu::new().single_threaded(), vec![Default::default(); LEN]);
    cpu.map(op, inputs, &mut output).unwrap();
    let results = output.clone();
    (repeat(move || cpu.map(op, black_box(inputs), black_box(&mut output)).unwrap()), results)
}

/// A row: our operation on the inputs, beside loops over the peers' closures.
macro_rules! row {
    ($table:expr, $name:expr, $op:expr, $inputs:expr, $($peer:literal: $f:expr),+) => {{
        let (mut ours, results) = mapping($op, $inputs);
        let peers: &mut [(&str, crate::table::Work)] = &mut [$(($peer, &mut looping($inputs, &results, $f))),+];
        $table.row(&format!("cpu, {}", $name), LEN, &mut ours, peers);
    }};
}

macro_rules! words {
    ($word:ty, $seed:expr) => {
        &Vec::from_iter(noise(2 * LEN).skip($seed * LEN).take(LEN).map(|x| x as $word))[..]
    };
}

fn division(table: &mut Table) {
    macro_rules! unsigned {
        ($($word:ty: $reduced:ty),*) => {$(
            let (n, plain) = (words!($word, 0), black_box::<$word>(7));
            let (d, peer, name) = (FastModDiv::new(plain).unwrap(), <$reduced>::new(plain), stringify!($word));
            row!(table, format!("{name} `/`"), op::Div(d), [n], "strength_reduce": |[n]| n / peer, "`/`": |[n]| n / plain);
            row!(table, format!("{name} `%`"), op::Rem(d), [n], "strength_reduce": |[n]| n % peer, "`%`": |[n]| n % plain);
        )*};
    }
    unsigned!(u8: StrengthReducedU8, u16: StrengthReducedU16, u32: StrengthReducedU32, u64: StrengthReducedU64);
    macro_rules! signed {
        ($($word:ty),*) => {$(
            let (n, others, plain) = (words!($word, 0), words!($word, 1), black_box::<$word>(-7));
            let (d, name) = (FastModDiv::new(plain).unwrap(), stringify!($word));
            row!(table, format!("{name} `rem_euclid`"), op::RemEuclid(d), [n], "std": |[n]| n.rem_euclid(plain));
            row!(table, format!("{name} `/`, no set-up"), op::NewtonDiv, [n, others], "`/`": |[n, d]| n / d);
        )*};
    }
    signed!(i32, i64);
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
                "num-modular": |[x]| pre.residue(pre.transform(x)), "`%`": |[x]| x % plain);
            row!(table, format!("{name} `add`"), op::Add(m), [a, b], "num-modular": |[a, b]| a.addm(b, &plain));
            row!(table, format!("{name} `mul`"), op::Mul(m), [a, b], "num-modular": |[a, b]| a.mulm(b, &plain),
                "num-modular, precomputed": |[a, b]| pre.residue(pre.mul(&pre.transform(a), &pre.transform(b))));
            row!(table, format!("{name} `pow`"), op::Pow(m), [a, any], "num-modular": |[a, e]| a.powm(e, &plain),
                "num-modular, Montgomery": |[a, e]| peer.residue(peer.pow(peer.transform(a), &e)));
            row!(table, format!("{name} `inverse`"), op::Inverse(m), [a], "num-modular": |[a]| a.invm(&plain).unwrap_or(0));

            let [x, y] = [a, b].map(|raw| Vec::from_iter(raw.iter().map(|&x| Residue::assume_reduced(x))));
            let (mut ours, results) = mapping(op::Mul(Montgomery::new(plain).unwrap()), [&x[..], &y[..]]);
            let mut theirs = looping([a, b], &Vec::from_iter(results.iter().map(|x| x.raw())), |[a, b]| peer.mul(&a, &b));
            table.row(&format!("cpu, {name} Montgomery `mul`"), LEN, &mut ours, &mut [("num-modular", &mut theirs)]);
        )*};
    }
    of_width!(u32: 2_013_265_921, u64: 1_152_921_504_606_584_833);

    let (limbs, plain) = (words!(u32, 0), black_box(4_294_967_291u32));
    let (q, big) = (LongModulus::new(plain).unwrap(), BigUint::from_slice(limbs));
    assert_eq!(BigUint::from(q.remainder(limbs)), &big % plain);
    let mut ours = repeat(|| _ = black_box(q.remainder(black_box(limbs))));
    let mut theirs = repeat(|| _ = black_box(black_box(&big) % plain));
    table.row("cpu, limbs of a long number", LEN, &mut ours, &mut [("num-bigint", &mut theirs)]);
}

/// Each is a call through the C ABI.
fn scalars(table: &mut Table) {
    let (n, plain) = (words!(u64, 0), black_box(1_000_003));
    let (d, m) = (FastModDiv::new(plain).unwrap(), FastModulus::new(plain).unwrap());
    let quotients = Vec::from_iter(n.iter().map(|n| n / plain));
    let mut theirs = looping([n], &quotients, |[n]| n / plain);
    table.row(
        "cpu, scalar u64 `/`",
        LEN,
        &mut looping([n], &quotients, |[n]| n / d),
        &mut [("`/`", &mut theirs)],
    );
    let squares = Vec::from_iter(n.iter().map(|n| n.mulm(n, &plain)));
    let mut theirs = looping([n], &squares, |[n]| n.mulm(n, &plain));
    table.row(
        "cpu, scalar u64 `mul`",
        LEN,
        &mut looping([n], &squares, |[n]| m.mul(n, n)),
        &mut [("num-modular", &mut theirs)],
    );
    let mut ours = repeat(|| _ = black_box(FastModDiv::new(black_box(plain))));
    let mut theirs = repeat(|| _ = black_box(StrengthReducedU64::new(black_box(plain))));
    table.row(
        "cpu, set-up of a u64 divisor",
        1,
        &mut ours,
        &mut [("strength_reduce", &mut theirs)],
    );
}

pub fn rows(table: &mut Table) {
    division(table);
    modular(table);
    scalars(table);
}
