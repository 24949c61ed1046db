//! Exact word-size division and modular arithmetic, on CPUs and CUDA GPUs.
//!
//! A precomputed value such as [`FastModDiv`] works on scalars, on slices through a [`Backend`],
//! and as an argument to your own kernel. Scalars are a convenience, since each is a call into C++;
//! the speed is in slices and kernels.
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

mod batch;
mod cpu;
mod division;
mod error;
#[cfg(feature = "gpu")]
pub mod gpu;
mod modular;
mod random;
mod sys;
mod tables;
mod word;

/// The element-wise operations, for [`Backend::map`].
pub mod op {
    pub use crate::division::ops::*;
    pub use crate::modular::ops::*;
}

pub use batch::{Backend, Buffer, BufferMut, Check, InPlace, Inputs, Method, Op, Outputs, PerRow};
pub use cpu::Cpu;
#[cfg(feature = "gpu")]
pub use cudarc;
pub use division::{Dividend, FastModDiv, Index52, Order, StridedLayout, newton_div};
pub use error::{Error, Result};
#[cfg(feature = "gpu")]
pub use gpu::Gpu;
pub use modular::{
    FastModulus, FixedMultiplier, Fold, Fp64Ring, LongModulus, Moduli, Montgomery, Numbers,
    Reducible, Residue, Ring, ShoupRing, Unsigned, form, is_prime,
};
pub use random::{Draw, Mrg32k3a};
pub use tables::{Handle, PackedTable, PackedView, PowTable, PowView, View};
pub use word::{Element, Plain, Register, Word};

#[cfg(all(doctest, feature = "gpu"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
struct CodeInTheDocs;
