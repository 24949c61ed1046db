//! Inputs that other libraries got wrong. The table links each to its report.

use warpmod::{Backend, FastModDiv, Word, op};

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

fn every_row(on: &impl Backend) {
    for row in include_str!("../data/hard-cases.csv").lines().skip(1) {
        let fields = Vec::from_iter(row.split(','));
        let [a, b, m, expected] = [2, 3, 4, 5].map(|i| fields[i].parse::<i128>().ok());
        let found = match (fields[0], fields[1], b, m) {
            (name, "u32", Some(d), None) => divide::<u32>(on, name, a.unwrap(), d),
            (name, "i32", Some(d), None) => divide::<i32>(on, name, a.unwrap(), d),
            (name, "u64", Some(d), None) => divide::<u64>(on, name, a.unwrap(), d),
            (name, "i64", Some(d), None) => divide::<i64>(on, name, a.unwrap(), d),
            _ => continue,
        };
        assert_eq!(Some(found), expected, "{row}");
    }
}

on_every_backend!(every_row);
