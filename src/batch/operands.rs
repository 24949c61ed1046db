//! One buffer or a tuple of them, as the inputs or outputs of an operation.

use super::buffer::{Buffer, BufferMut, Raw};
use crate::error::Result;

macro_rules! groups {
    ($($(#[$attribute:meta])* $name:ident;)*) => {$(
        $(#[$attribute])*
        pub trait $name<B, T, const N: usize> {
            #[doc(hidden)]
            fn raws<'a>(&'a mut self, on: &'a B) -> Result<[Raw<'a>; N]>;
        }
    )*};
}

groups! {
    /// `N` buffers of `T` to read: `&a`, or a tuple or an array of such references. This trait is sealed.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not {N} buffer(s) of `{T}` for `{B}` to read",
        note = "pass `&a`, `(&a, &b)` or `(&a, &b, &c)`"
    )]
    Inputs;

    /// `N` buffers of `T` to write: `&mut a` or `(&mut a, &mut b)`. This trait is sealed.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not {N} buffer(s) of `{T}` for `{B}` to write",
        note = "pass `&mut a` or `(&mut a, &mut b)`"
    )]
    Outputs;

    /// `N` buffers of `T`, of which the first is also written: `&mut a`, `(&mut a, &b)` or
    /// `(&mut a, &b, &c)`. This trait is sealed.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not {N} buffer(s) of `{T}` on `{B}`, with the first to be replaced",
        note = "pass `&mut a`, `(&mut a, &b)` or `(&mut a, &b, &c)`"
    )]
    InPlace;
}

macro_rules! references {
    ($($group:ident for $reference:ty: $buffer:ident::$raw:ident;)*) => {$(
        impl<B, T, X: $buffer<B, Element = T> + ?Sized> $group<B, T, 1> for $reference {
            fn raws<'a>(&'a mut self, on: &'a B) -> Result<[Raw<'a>; 1]> {
                Ok([X::$raw(self, on)?])
            }
        }
    )*};
}

references! {
    Inputs for &X: Buffer::raw;
    Outputs for &mut X: BufferMut::raw_mut;
    InPlace for &mut X: BufferMut::raw_mut;
}

macro_rules! tuples {
    ($($group:ident, $len:literal: ($($field:tt $type:ident: $part:ident),*);)*) => {$(
        impl<B, T, $($type: $part<B, T, 1>),*> $group<B, T, $len> for ($($type),*) {
            fn raws<'a>(&'a mut self, on: &'a B) -> Result<[Raw<'a>; $len]> {
                Ok([$({ let [raw] = self.$field.raws(on)?; raw }),*])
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
    fn raws<'a>(&'a mut self, on: &'a B) -> Result<[Raw<'a>; N]> {
        let all = self.map(|buffer| buffer.raw(on));
        match all.iter().find_map(|raw| raw.as_ref().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(all.map(|raw| raw.expect("none failed"))),
        }
    }
}
