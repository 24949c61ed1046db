//! One buffer or a tuple of them, as the inputs or outputs of an operation.

use super::buffer::{Buffer, BufferMut, Raw};
use crate::element::Element;
use crate::error::Result;
use crate::sys;

/// One value in place of an input buffer, as if every element were that value.
///
/// ```
/// use warpmod::{Backend, Cpu, FastModulus, Scalar, op};
///
/// let m = FastModulus::new(1000u32)?;
/// let mut powers = [0; 3];
/// Cpu::new().map(op::Pow(m), (Scalar(2), &[3, 10, 20]), &mut powers)?;
/// assert_eq!(powers, [8, 24, 576]);
///
/// Cpu::new().map_in_place(op::Add(m), (&mut powers, Scalar(500)))?;
/// assert_eq!(powers, [508, 524, 76]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scalar<T>(pub T);

/// An input or an output, as C++ takes it.
pub enum Operand<'a> {
    Buffer(Raw<'a>),
    Scalar(sys::warpmod_scalar),
}

impl Operand<'_> {
    pub(super) fn buffer(&self) -> Option<&Raw<'_>> {
        if let Self::Buffer(raw) = self { Some(raw) } else { None }
    }
}

macro_rules! groups {
    ($($(#[$attribute:meta])* $name:ident;)*) => {$(
        $(#[$attribute])*
        pub trait $name<B, T, const N: usize> {
            #[doc(hidden)]
            fn operands<'a>(&'a mut self, on: &'a B) -> Result<[Operand<'a>; N]>;
        }
    )*};
}

groups! {
    /// `N` buffers of `T` to read: `&a`, or a tuple or an array of such references. A [`Scalar`] may
    /// stand for `&a`, alone or in a tuple. This trait is sealed.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not {N} buffer(s) of `{T}` for `{B}` to read",
        note = "pass `&a`, `(&a, &b)` or `(&a, &b, &c)`, with `Scalar(x)` for one value in place of a buffer"
    )]
    Inputs;

    /// `N` buffers of `T` to write: `&mut a` or `(&mut a, &mut b)`. This trait is sealed.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not {N} buffer(s) of `{T}` for `{B}` to write",
        note = "pass `&mut a` or `(&mut a, &mut b)`"
    )]
    Outputs;

    /// `N` buffers of `T`, of which the first is also written: `&mut a`, `(&mut a, &b)` or
    /// `(&mut a, &b, &c)`. A [`Scalar`] may stand for `&b` or `&c`. This trait is sealed.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not {N} buffer(s) of `{T}` on `{B}`, with the first to be replaced",
        note = "pass `&mut a`, `(&mut a, &b)` or `(&mut a, &b, &c)`"
    )]
    InPlace;
}

macro_rules! references {
    ($($group:ident for $reference:ty: $buffer:ident::$raw:ident;)*) => {$(
        impl<B, T, X: $buffer<B, Element = T> + ?Sized> $group<B, T, 1> for $reference {
            fn operands<'a>(&'a mut self, on: &'a B) -> Result<[Operand<'a>; 1]> {
                Ok([Operand::Buffer(X::$raw(self, on)?)])
            }
        }
    )*};
}

references! {
    Inputs for &X: Buffer::raw;
    Outputs for &mut X: BufferMut::raw_mut;
    InPlace for &mut X: BufferMut::raw_mut;
}

impl<B, T: Element> Inputs<B, T, 1> for Scalar<T> {
    fn operands<'a>(&'a mut self, _: &'a B) -> Result<[Operand<'a>; 1]> {
        const { assert!(size_of::<T>() <= size_of::<[u64; 2]>()) };
        let mut words = [0u64; 2];
        // SAFETY: the words have room for an element, and no element has padding.
        unsafe { words.as_mut_ptr().cast::<T>().write_unaligned(self.0) };
        let [low, high] = words;
        Ok([Operand::Scalar(sys::warpmod_scalar { low, high, is_set: 1 })])
    }
}

macro_rules! tuples {
    ($($group:ident, $len:literal: ($($field:tt $type:ident: $part:ident),*);)*) => {$(
        impl<B, T, $($type: $part<B, T, 1>),*> $group<B, T, $len> for ($($type),*) {
            fn operands<'a>(&'a mut self, on: &'a B) -> Result<[Operand<'a>; $len]> {
                Ok([$({ let [one] = self.$field.operands(on)?; one }),*])
            }
        }
    )*};
}

tuples! {
    Inputs, 2: (0 X: Inputs, 1 Y: Inputs);
    Inputs, 3: (0 X: Inputs, 1 Y: Inputs, 2 Z: Inputs);
    Outputs, 2: (0 X: Outputs, 1 Y: Outputs);
    InPlace, 2: (0 X: Outputs, 1 Y: Inputs);
    InPlace, 3: (0 X: Outputs, 1 Y: Inputs, 2 Z: Inputs);
}

impl<B, T, X: Buffer<B, Element = T> + ?Sized, const N: usize> Inputs<B, T, N> for [&X; N] {
    fn operands<'a>(&'a mut self, on: &'a B) -> Result<[Operand<'a>; N]> {
        let all = self.map(|buffer| buffer.raw(on));
        match all.iter().find_map(|raw| raw.as_ref().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(all.map(|raw| Operand::Buffer(raw.expect("none failed")))),
        }
    }
}
