//! The test suite's checks, for the fuzzer to call with its own inputs.
#![allow(dead_code, unused_imports, reason = "the suite's own tests are not built here")]

#[macro_use]
#[path = "../../tests/suite/common.rs"]
pub mod common;
#[path = "../../tests/suite/division.rs"]
pub mod division;
#[path = "../../tests/suite/layout.rs"]
pub mod layout;
#[path = "../../tests/suite/long.rs"]
pub mod long;
#[path = "../../tests/suite/matrices.rs"]
pub mod matrices;
#[path = "../../tests/suite/modular.rs"]
pub mod modular;
#[path = "../../tests/suite/newton.rs"]
pub mod newton;
#[path = "../../tests/suite/prime_fields.rs"]
pub mod prime_fields;
#[path = "../../tests/suite/rns.rs"]
pub mod rns;
#[path = "../../tests/suite/tables.rs"]
pub mod tables;
#[path = "../../tests/suite/transforms.rs"]
pub mod transforms;
#[path = "../../tests/suite/wide.rs"]
pub mod wide;

use warpmod::{Cpu, Method, Word};

/// The CPU's own code, and models of both of a GPU's methods.
pub fn backends(reciprocal_error: i8) -> [Cpu; 3] {
    let cpu = Cpu::new().single_threaded().with_reciprocal_error(reciprocal_error);
    [cpu, cpu.modelling(Method::Integer), cpu.modelling(Method::Fp64)]
}

/// Bits and a shift, so that a small mutation reaches every bit length.
pub type Bits = (u64, u8);

pub fn word<T: Word>((bits, shift): Bits) -> T {
    common::wrap((bits >> (shift % 64)).into())
}

pub fn nonzero<T: Word>(bits: Bits) -> T {
    Some(word::<T>(bits)).filter(|x| !x.is_zero()).unwrap_or(T::one())
}
