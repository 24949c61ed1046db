//! Prints each pair with z in 1..=Z and r in 1..=R for which z^r mod N = VALUE.

use std::io::{Write, stdout};
use std::process::ExitCode;

use warpmod::PowTable;

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let parse = |text: String| {
        text.parse().map_err(|_| format!("'{text}' is not a whole number from 0 to 2^64 - 1"))
    };
    let numbers = std::env::args().skip(1).map(parse).collect::<Result<Vec<u64>, _>>()?;
    let [n, z, r, value] = numbers[..] else {
        return Err("usage: pow_table N Z R VALUE".into());
    };
    let table = PowTable::new(n, 1..=z, 1..=r)?;
    if table.pairs(value).len() == 0 {
        eprintln!("no pair gives {value}");
    }
    Ok(table.pairs(value).try_for_each(|(z, r)| writeln!(stdout(), "{z}^{r}"))?)
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
