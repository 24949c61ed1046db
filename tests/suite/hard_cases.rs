//! Inputs that other libraries got wrong. The table links each to its report.

use num_bigint::BigUint;
use warpmod::{Backend, FastModDiv, FastModulus, LongModulus, Register, Unsigned, Word, op};

use crate::common::{map, widen, wrap};

fn divide<T: Word>(on: &impl Backend, name: &str, n: i128, d: i128) -> i128 {
    let (n, d) = (&[wrap::<T>(n)][..], FastModDiv::new(wrap::<T>(d)).unwrap());
    let result = match name {
        "div" => map(on, op::Div(d), [n]),
        "rem" => map(on, op::Rem(d), [n]),
        "div_ceil" => map(on, op::DivCeil(d), [n]),
        "div_floor" => map(on, op::DivFloor(d), [n]),
        "rem_euclid" => map(on, op::RemEuclid(d), [n]),
        _ => panic!("unknown operation {name}"),
    };
    widen(result[0])
}

fn divide_both_ways<T: Register>(on: &impl Backend, name: &str, n: i128, d: i128) -> i128 {
    let found = divide::<T>(on, name, n, d);
    let operands = [&[wrap::<T>(n)][..], &[wrap::<T>(d)][..]];
    match name {
        "div" => assert_eq!(widen(map(on, op::NewtonDiv, operands)[0]), found),
        "rem" => assert_eq!(widen(map(on, op::NewtonRem, operands)[0]), found),
        _ => {}
    }
    found
}

fn modular<T: Unsigned>(on: &impl Backend, name: &str, a: i128, b: Option<i128>, m: i128) -> i128 {
    let (a, b) = (&[wrap::<T>(a)][..], &[wrap::<T>(b.unwrap_or(0))][..]);
    let m = FastModulus::new(wrap::<T>(m)).unwrap();
    let result = match name {
        "reduce" => map(on, op::Reduce(m), [a]),
        "mulmod" => map(on, op::Mul(m), [a, b]),
        "powmod" => map(on, op::Pow(m), [a, b]),
        "invmod" => map(on, op::Inverse(m), [a]),
        _ => panic!("unknown operation {name}"),
    };
    widen(result[0])
}

/// The result of a row whose operands or product pass 64 bits, or `None` for any other.
fn wide(on: &impl Backend, fields: &[&str]) -> Option<String> {
    fn field<T: std::str::FromStr>(fields: &[&str], i: usize) -> T {
        fields[i].parse().ok().unwrap()
    }
    Some(match fields[..2] {
        ["div", "u128"] => {
            let (n, d) = ([field::<u128>(fields, 2)], field::<u128>(fields, 3));
            let q = map(on, op::Div(FastModDiv::new(d).unwrap()), [&n]);
            assert_eq!(map(on, op::NewtonDiv, [&n, &[d]]), q);
            q[0].to_string()
        }
        ["div_round_ties_to_even", "i128"] => {
            let d = FastModDiv::new(field::<i128>(fields, 3)).unwrap();
            map(on, op::DivRoundTiesToEven(d), [&[field::<i128>(fields, 2)]])[0].to_string()
        }
        ["mul_div", "u64"] => {
            let [a, b, d] = [2, 3, 4].map(|i| field::<u64>(fields, i));
            map(on, op::MulDiv(FastModDiv::new(d).unwrap()), [&[a], &[b]])[0].to_string()
        }
        ["powmod", "u128"] => {
            let m = FastModulus::<u64>::new(field(fields, 4)).unwrap();
            m.pow_wide(field(fields, 2), field(fields, 3)).to_string()
        }
        ["long_div", _] => {
            let mut limbs = field::<BigUint>(fields, 2).to_u32_digits();
            LongModulus::<u32>::new(field(fields, 3)).unwrap().divide(&mut limbs);
            BigUint::new(limbs).to_string()
        }
        _ => return None,
    })
}

fn every_row(on: &impl Backend) {
    for row in include_str!("../data/hard-cases.csv").lines().skip(1) {
        let fields = Vec::from_iter(row.split(','));
        if let Some(found) = wide(on, &fields) {
            assert_eq!(found, fields[5], "{row}");
            continue;
        }
        let [a, b, m, expected] = [2, 3, 4, 5].map(|i| fields[i].parse::<i128>().ok());
        let a = a.unwrap();
        let found = match (fields[0], fields[1], b, m) {
            ("is_prime", "u32", ..) => map(on, op::IsPrime, [&[a as u32]])[0].into(),
            ("is_prime", "u64", ..) => map(on, op::IsPrime, [&[a as u64]])[0].into(),
            (name, "u32" | "i32", _, Some(m)) => modular::<u32>(on, name, a, b, m),
            (name, "u64", _, Some(m)) => modular::<u64>(on, name, a, b, m),
            (name, "u32", Some(d), _) => divide_both_ways::<u32>(on, name, a, d),
            (name, "i32", Some(d), _) => divide_both_ways::<i32>(on, name, a, d),
            (name, "u64", Some(d), _) => divide_both_ways::<u64>(on, name, a, d),
            (name, "i64", Some(d), _) => divide_both_ways::<i64>(on, name, a, d),
            _ => panic!("unknown row {row}"),
        };
        assert_eq!(Some(found), expected, "{row}");
    }
}

on_every_backend!(every_row);
