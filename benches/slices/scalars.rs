//! Scalar methods in a caller's own loop, which the compiler may vectorize.

use std::hint::black_box;

use num_integer::Integer;
use num_modular::{ModularCoreOps, ModularPow, ModularUnaryOps, PreMulInv2by1, Reducer};
use strength_reduce::{
    StrengthReducedU8, StrengthReducedU16, StrengthReducedU32, StrengthReducedU64,
};
use warpmod::{FastModDiv, FastModulus, Montgomery, Residue};

use crate::cpu::{LEN, compare, looping, words};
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
            row!(table, $word, "`mul`", both, move |[a, b]| m.mul(a, b), "num-modular": move |[a, b]| a.mulm(b, &plain),
                "num-modular, precomputed": move |[a, b]| pre.residue(pre.mul(&pre.transform(a), &pre.transform(b))));
            row!(table, $word, "`pow`", [both[0], any], move |[a, e]| m.pow(a, e.into()),
                "num-modular": move |[a, e]| a.powm(e, &plain),
                "num-modular, Montgomery": move |[a, e]| peer.residue(peer.pow(peer.transform(a), &e)));
            row!(table, $word, "`inverse`", [both[0]], move |[a]| m.inverse(a), "num-modular": move |[a]| a.invm(&plain));
            row!(table, $word, "Montgomery `mul`", both,
                move |[a, b]| ring.mul(Residue::assume_reduced(a), Residue::assume_reduced(b)).raw(),
                "num-modular": move |[a, b]| peer.mul(&a, &b));
        )*};
    }
    of_width!(u32: 2_013_265_921, u64: 1_152_921_504_606_584_833);
}

pub fn rows(table: &mut Table) {
    table.heading("Scalars", &["Ours"]);
    division(table);
    modular(table);
}
