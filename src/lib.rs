//! Exact word-size division and modular arithmetic, on CPUs and CUDA GPUs.
//!
//! A precomputed value such as [`FastModDiv`] works on scalars, on slices through a [`Backend`],
//! and as an argument to your own kernel.
//!
//! ```
//! use warpmod::{Backend, Cpu, FastModDiv, op};
//!
//! let d = FastModDiv::new(7u32)?;
//! assert_eq!((45 / d, 45 % d), (6, 3));
//!
//! let mut values = [6u32, 7, 45, u32::MAX];
//! Cpu::new().map_in_place(op::Rem(d), &mut values)?;
//! assert_eq!(values, [6, 0, 3, 3]);
//! # Ok::<(), warpmod::Error>(())
//! ```
//!
//! The default feature `gpu` adds the module `gpu`. It needs CUDA only at run time.

#![cfg_attr(not(feature = "gpu"), allow(dead_code, reason = "nothing reads a job's launches"))]

mod batch;
mod cpu;
mod division;
mod element;
mod error;
#[cfg(all(test, feature = "gpu"))]
mod every_kernel;
#[cfg(feature = "gpu")]
pub mod gpu;
mod matrices;
mod modular;
mod random;
mod rns;
mod sys;
mod tables;
mod transforms;

/// The element-wise operations, for [`Backend::map`].
pub mod op {
    pub use crate::division::ops::*;
    pub use crate::modular::ops::*;
}

pub use batch::{
    Backend, Buffer, BufferMut, Check, Holds, InPlace, Inputs, Method, Op, Operation, Outputs,
    PerRow, Scalar, Source, View,
};
pub use cpu::Cpu;
#[cfg(feature = "gpu")]
pub use cudarc;
pub use division::{
    Dividend, FastModDiv, FullWord, Index23, Index52, Order, Register, StridedLayout, Ties, Word,
    newton_div,
};
pub use element::{Element, Plain};
pub use error::{Error, Result};
#[cfg(feature = "gpu")]
pub use gpu::Gpu;
pub use matrices::{Factor, MatmulShape, MatrixWord, PreparedMatrix, Side};
pub use modular::{BabyBear, GoldilocksInt, KoalaBear, ModInt};
pub use modular::{
    FastModulus, FixedMultiplier, Fold, Fp64Ring, LongModulus, Moduli, Montgomery, Numbers,
    PrimeField, Reducible, Residue, Ring, ShoupRing, Unsigned, factor, form, gcd, is_prime,
    ntt_primes,
};
pub use rand_core;
pub use random::{Draw, FloatDraw, Mrg32k3a, NormalDraws};
pub use rns::{RnsBasis, RnsConversion};
pub use tables::{Handle, PackedTable, PackedView, PowTable, PowView};
pub use transforms::{Ntt, NttView, Wrapping};

#[cfg(all(doctest, feature = "gpu"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
#[doc = include_str!("../docs/guide/matrices.md")]
#[doc = include_str!("../docs/guide/primes.md")]
#[doc = include_str!("../docs/guide/polynomials.md")]
struct CodeInTheDocs;
