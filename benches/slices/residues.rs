//! `Fp64Ring<u64>`, whose elements are doubles, beside Montgomery's form on the CPU.

use std::hint::black_box;

use warpmod::form::Form;
use warpmod::{Fp64Ring, Montgomery, Ring, op};

use crate::cpu::{LEN, Timed, compare, looping, mapping, words};
use crate::table::Table;

/// Each operation of a ring, with the values of its results.
fn operations<'a, F: Form>(
    ring: &'a Ring<u64, F>,
    plain: &'a [u64],
    [a, b]: [&'a [F::Element<u64>]; 2],
) -> Vec<(&'static str, Timed<'a, u64>)> {
    let values = |(work, results): Timed<'a, F::Element<u64>>| -> Timed<'a, u64> {
        (work, results.into_iter().map(|x| ring.value(x)).collect())
    };
    let exponent = black_box(0x9e37_79b9_7f4a_7c15);
    vec![
        ("`reduce`", values(mapping(op::Reduce(*ring), [plain]))),
        ("`value`", mapping(op::Value(*ring), [a])),
        ("`add`", values(mapping(op::Add(*ring), [a, b]))),
        ("`mul`", values(mapping(op::Mul(*ring), [a, b]))),
        ("`mul_add`", values(mapping(op::MulAdd(*ring), [a, b, a]))),
        ("`pow`", values(mapping(op::PowBy(*ring, exponent), [a]))),
        ("scalar `reduce`", values(looping([plain], move |[x]| ring.reduce(x)))),
        ("scalar `value`", looping([a], move |[a]| ring.value(a))),
        ("scalar `add`", values(looping([a, b], move |[a, b]| ring.add(a, b)))),
        ("scalar `mul`", values(looping([a, b], move |[a, b]| ring.mul(a, b)))),
        ("scalar `pow`", values(looping([a], move |[a]| ring.pow(a, exponent)))),
    ]
}

fn doubles(table: &mut Table) {
    let m = black_box((1 << 50) - 27);
    let (doubles, montgomery) = (Fp64Ring::new(m).unwrap(), Montgomery::new(m).unwrap());
    let plain = [words!(u64, 0), words!(u64, 1)];
    let [a, b] = plain.map(|x| Vec::from_iter(x.iter().map(|&x| doubles.reduce(x))));
    let [c, d] = plain.map(|x| Vec::from_iter(x.iter().map(|&x| montgomery.reduce(x))));
    let ours = operations(&doubles, plain[0], [&a, &b]);
    let theirs = operations(&montgomery, plain[0], [&c, &d]);
    for ((name, ours), (_, theirs)) in ours.into_iter().zip(theirs) {
        let name = format!("cpu, `Fp64Ring<u64>` {name}");
        compare(table, &name, ours, &mut [("`Montgomery<u64>`", theirs)]);
    }
}

pub fn rows(table: &mut Table) {
    table.heading("Residues", &["Ours"]);
    doubles(table);
}
