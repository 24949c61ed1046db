//! The tests. Those that need a GPU are ignored unless you pass `--ignored`.

#[macro_use]
mod common;

mod batches;
mod conveniences;
mod division;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "gpu")]
mod graphs;
mod hard_cases;
mod headers;
mod inverses;
mod layout;
mod long;
mod matrices;
mod modular;
mod newton;
mod prime_fields;
mod primes;
mod random;
mod residues;
mod rns;
mod tables;
mod transforms;
mod wide;
