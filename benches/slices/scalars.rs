//! Scalar methods in a caller's own loop, which the compiler may vectorize.

use std::hint::black_box;

use num_integer::Integer;
use num_modular::{
    FixedMersenne32, FixedMersenne64, FixedMontgomery32, FixedMontgomery64, FixedProth32,
    FixedTrinomialSolinas64, ModularCoreOps, ModularPow, ModularUnaryOps, PreMulInv2by1, Reducer,
};
use strength_reduce::{
    StrengthReducedU8, StrengthReducedU16, StrengthReducedU32, StrengthReducedU64,
};
use warpmod::{FastModDiv, FastModulus, ModInt, Montgomery, Residue};

use crate::cpu::{LEN, Timed, compare, looping, words};
use crate::table::{Table, repeat};

macro_rules! row {
    ($table:expr, $type:ty, $name:literal, $inputs:expr, $ours:expr, $($peer:literal: $f:expr),+) => {
        let name = format!("cpu, scalar {} {}", stringify!($type), $name);
        compare($table, &name, looping($inputs, $ours), &mut [$(($peer, looping($inputs, $f))),+])
    };
}

/// strength_reduce has no signed types, so the peer there divides magnitudes, and puts the sign back.
fn division(table: &mut Table) {
    macro_rules! of_width {
        ($($unsigned:ty, $signed:ty: $reduced:ty);*) => {$(
            let (n, plain) = ([words!($unsigned, 0)], black_box::<$unsigned>(7));
            let (d, peer) = (FastModDiv::new(plain).unwrap(), <$reduced>::new(plain));
            row!(table, $unsigned, "`/`", n, move |[n]| n / d,
                "strength_reduce": move |[n]| n / peer, "std": move |[n]| n / plain);
            row!(table, $unsigned, "`%`", n, move |[n]| n % d,
                "strength_reduce": move |[n]| n % peer, "std": move |[n]| n % plain);
            row!(table, $unsigned, "`div_ceil`", n, move |[n]| d.div_ceil(n),
                "strength_reduce": move |[n]| { let (q, r) = <$reduced>::div_rem(n, peer); q + <$unsigned>::from(r != 0) },
                "std": move |[n]| n.div_ceil(plain));

            let (n, plain) = ([words!($signed, 0)], black_box::<$signed>(-7));
            let d = FastModDiv::new(plain).unwrap();
            let truncated = move |n: $signed| {
                let sign = (n ^ plain) >> (<$signed>::BITS - 1);
                let q = ((n.unsigned_abs() / peer) as $signed ^ sign).wrapping_sub(sign);
                (q, n.wrapping_sub(q.wrapping_mul(plain)))
            };
            row!(table, $signed, "`/`", n, move |[n]| n / d,
                "strength_reduce": move |[n]| truncated(n).0, "std": move |[n]| n / plain);
            row!(table, $signed, "`%`", n, move |[n]| n % d,
                "strength_reduce": move |[n]| truncated(n).1, "std": move |[n]| n % plain);
            row!(table, $signed, "`div_floor`", n, move |[n]| d.div_floor(n),
                "strength_reduce": move |[n]| { let (q, r) = truncated(n); q - <$signed>::from((r != 0) & ((r ^ plain) < 0)) },
                "num-integer": move |[n]| Integer::div_floor(&n, &plain));
            row!(table, $signed, "`rem_euclid`", n, move |[n]| d.rem_euclid(n),
                "strength_reduce": move |[n]| { let r = truncated(n).1; r + (r >> (<$signed>::BITS - 1) & plain.abs()) },
                "std": move |[n]| n.rem_euclid(plain));
        )*};
    }
    of_width!(u8, i8: StrengthReducedU8; u16, i16: StrengthReducedU16; u32, i32: StrengthReducedU32; u64, i64: StrengthReducedU64);

    let plain = 1_000_003;
    let mut ours = repeat(|| _ = black_box(FastModDiv::new(black_box(plain))));
    let mut theirs = repeat(|| _ = black_box(StrengthReducedU64::new(black_box(plain))));
    table.row(
        "cpu, set-up of a u64 divisor",
        1,
        &mut [&mut ours],
        &mut [("strength_reduce", &mut theirs)],
    );
}

fn modular(table: &mut Table) {
    macro_rules! of_width {
        ($($word:ty: $modulus:expr),*) => {$(
            let plain = black_box::<$word>($modulus);
            let (m, ring) = (&FastModulus::new(plain).unwrap(), &Montgomery::new(plain).unwrap());
            let [a, b] = [words!($word, 0), words!($word, 1)].map(|x| Vec::from_iter(x.iter().map(|x| x % plain)));
            let (any, both) = (words!($word, 0), [&a[..], &b[..]]);
            let pre = <PreMulInv2by1<$word> as Reducer<$word>>::new(&plain);
            let peer = <num_modular::Montgomery<$word> as Reducer<$word>>::new(&plain);
            row!(table, $word, "`reduce`", [any], move |[x]| m.reduce(x),
                "num-modular": move |[x]| pre.residue(pre.transform(x)), "`%`": move |[x]| x % plain);
            row!(table, $word, "`add`", both, move |[a, b]| m.add(a, b), "num-modular": move |[a, b]| a.addm(b, &plain));
            row!(table, $word, "`sub`", both, move |[a, b]| m.sub(a, b), "num-modular": move |[a, b]| a.subm(b, &plain));
            row!(table, $word, "`mul`", both, move |[a, b]| m.mul(a, b), "num-modular": move |[a, b]| a.mulm(b, &plain),
                "num-modular, precomputed": move |[a, b]| pre.residue(pre.mul(&pre.transform(a), &pre.transform(b))));
            row!(table, $word, "`pow`", [both[0], any], move |[a, e]| m.pow(a, e.into()),
                "num-modular": move |[a, e]| a.powm(e, &plain),
                "num-modular, Montgomery": move |[a, e]| peer.residue(peer.pow(peer.transform(a), &e)));
            row!(table, $word, "`inverse`", [both[0]], move |[a]| m.inverse(a), "num-modular": move |[a]| a.invm(&plain));
            let stored = Residue::assume_reduced;
            row!(table, $word, "Montgomery `add`", both, move |[a, b]| ring.add(stored(a), stored(b)).raw(),
                "num-modular": move |[a, b]| peer.add(&a, &b));
            row!(table, $word, "Montgomery `sub`", both, move |[a, b]| ring.sub(stored(a), stored(b)).raw(),
                "num-modular": move |[a, b]| peer.sub(&a, &b));
            row!(table, $word, "Montgomery `mul`", both, move |[a, b]| ring.mul(stored(a), stored(b)).raw(),
                "num-modular": move |[a, b]| peer.mul(&a, &b));
            row!(table, $word, "Montgomery `pow`", [both[0], any], move |[a, e]| ring.pow(stored(a), e.into()).raw(),
                "num-modular": move |[a, e]| peer.pow(a, &e));
        )*};
    }
    of_width!(u32: 2_013_265_921, u64: 1_152_921_504_606_584_833);
}

/// A loop over numbers in a library's own form. Only `work` is timed.
fn in_form<'a, T: Copy, E: Copy + Default + 'static>(
    plain: [&[T]; 2],
    (enter, value): (impl Fn(T) -> E, impl Fn(E) -> T),
    work: impl Fn(E, E) -> E + Copy + 'a,
) -> Timed<'a, T> {
    let inputs = plain.map(|words| &*Vec::from_iter(words.iter().map(|&x| enter(x))).leak());
    let (work, results) = looping(inputs, move |[a, b]| work(a, b));
    (work, results.into_iter().map(value).collect())
}

/// `ModInt` beside each of num-modular's reducers that takes its modulus.
fn constants(table: &mut Table) {
    macro_rules! modulo {
        ($name:literal, $word:ty, $m:expr, $($peer:ty),+) => {{
            type F = ModInt<{ $m }, $word>;
            let (m, e) = ($m as $word, black_box(0x9e37_79b9_7f4a_7c15u64 as $word));
            let reduced = [words!($word, 0), words!($word, 1)].map(|x| Vec::from_iter(x.iter().map(|x| x % m)));
            let plain = [&reduced[0][..], &reduced[1][..]];
            macro_rules! each {
                ($operation:literal, $ours:expr, |$r:ident| $theirs:expr) => {
                    let ours = in_form(plain, (F::new, F::value), $ours);
                    compare(table, concat!("cpu, scalar ", $name, " ", $operation), ours, &mut [$({
                        let $r = <$peer as Reducer<$word>>::new(&m);
                        ("num-modular", in_form(plain, (|x| $r.transform(x), |x| $r.residue(x)), $theirs))
                    }),+]);
                };
            }
            each!("`+`", |a, b| a + b, |r| move |a, b| r.add(&a, &b));
            each!("`-`", |a, b| a - b, |r| move |a, b| r.sub(&a, &b));
            each!("`*`", |a, b| a * b, |r| move |a, b| r.mul(&a, &b));
            each!("`pow`", move |a, _| a.pow(e.into()), |r| move |a, _| r.pow(a, &e));
        }};
    }
    const GOLDILOCKS: u64 = warpmod::GoldilocksInt::MODULUS;
    modulo!("`BabyBear`", u32, 2_013_265_921, FixedMontgomery32<2_013_265_921>, FixedProth32<27, 15>);
    modulo!("`ModInt<2^31 - 1>`", u32, (1u64 << 31) - 1, FixedMontgomery32<0x7fff_ffff>, FixedMersenne32<31, 1>);
    modulo!("`ModInt<2^61 - 1>`", u64, (1u64 << 61) - 1, FixedMontgomery64<{ (1 << 61) - 1 }>, FixedMersenne64<61, 1>);
    modulo!("`ModInt<2^49 - 81>`", u64, (1u64 << 49) - 81, FixedMontgomery64<{ (1 << 49) - 81 }>);
    modulo!("`ModInt<2^64 - 59>`", u64, u64::MAX - 58, FixedMontgomery64<{ u64::MAX - 58 }>);
    modulo!("`GoldilocksInt`", u64, GOLDILOCKS, FixedMontgomery64<GOLDILOCKS>, FixedTrinomialSolinas64<64, 32, 1>);
}

fn plonky3(table: &mut Table) {
    use p3_field::{Field, PrimeCharacteristicRing, PrimeField32};

    let (plain, e) = ([words!(u32, 0), words!(u32, 1)], black_box(0x9e37_79b9));
    macro_rules! each {
        ($operation:literal, $ours:expr, $theirs:expr) => {
            let ours = in_form(plain, (warpmod::BabyBear::new, ModInt::value), $ours);
            let form = (p3_baby_bear::BabyBear::new, |x| PrimeField32::as_canonical_u32(&x));
            let name = concat!("cpu, scalar `BabyBear` ", $operation, ", beside Plonky3");
            compare(table, name, ours, &mut [("Plonky3", in_form(plain, form, $theirs))]);
        };
    }
    each!("`+`", |a, b| a + b, |a, b| a + b);
    each!("`-`", |a, b| a - b, |a, b| a - b);
    each!("`*`", |a, b| a * b, |a, b| a * b);
    each!("`halve`", |a, _| a.halve(), |a, _| a.halve());
    each!("`div_2exp`", |a, _| a.div_2exp(8), |a, _| a.div_2exp_u64(8));
    each!("`pow`", move |a, _| a.pow(e), move |a, _| a.exp_u64(e));
    each!("`inverse`", |a, _| a.inverse().unwrap(), |a, _| a.inverse());
}

pub fn rows(table: &mut Table) {
    table.heading("Scalars", &["Ours"]);
    division(table);
    modular(table);
    constants(table);
    plonky3(table);
}
