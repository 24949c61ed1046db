//! One buffer or a tuple of them, as the inputs or outputs of an operation.

use super::{Buffer, BufferMut, Raw};
use crate::Result;

/// `N` buffers of `T` to read: `&a`, or a tuple or an array of such references. This trait is sealed.
pub trait Inputs<B, T, const N: usize>: Group<B, T, N, 0> {}
impl<B, T, G: Group<B, T, N, 0>, const N: usize> Inputs<B, T, N> for G {}

/// `N` buffers of `T` to write: `&mut a` or `(&mut a, &mut b)`. This trait is sealed.
pub trait Outputs<B, T, const N: usize>: Group<B, T, N, N> {}
impl<B, T, G: Group<B, T, N, N>, const N: usize> Outputs<B, T, N> for G {}

/// `N` buffers of `T`, of which the first is also written: `&mut a`, `(&mut a, &b)` or
/// `(&mut a, &b, &c)`. This trait is sealed.
pub trait InPlace<B, T, const N: usize>: Group<B, T, N, 1> {}
impl<B, T, G: Group<B, T, N, 1>, const N: usize> InPlace<B, T, N> for G {}

/// `N` buffers, of which the first `WRITABLE` are borrowed exclusively.
pub trait Group<B, T, const N: usize, const WRITABLE: usize> {
    fn raw<'a>(&'a mut self, backend: &'a B) -> Result<[Raw<'a>; N]>;
}

impl<B, T, X: Buffer<B, Element = T> + ?Sized> Group<B, T, 1, 0> for &X {
    fn raw<'a>(&'a mut self, backend: &'a B) -> Result<[Raw<'a>; 1]> {
        Ok([self.read(backend)?])
    }
}

impl<B, T, X: BufferMut<B, Element = T> + ?Sized> Group<B, T, 1, 1> for &mut X {
    fn raw<'a>(&'a mut self, backend: &'a B) -> Result<[Raw<'a>; 1]> {
        Ok([self.write(backend)?])
    }
}

impl<B, T, X: Buffer<B, Element = T> + ?Sized, const N: usize> Group<B, T, N, 0> for [&X; N] {
    fn raw<'a>(&'a mut self, backend: &'a B) -> Result<[Raw<'a>; N]> {
        let all = self.map(|buffer| buffer.read(backend));
        match all.iter().find_map(|raw| raw.as_ref().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(all.map(|raw| raw.expect("none failed"))),
        }
    }
}

macro_rules! tuples {
    ($($len:literal, $writable:literal: ($($field:tt $type:ident $is_writable:literal),*);)*) => {$(
        impl<B, T, $($type: Group<B, T, 1, $is_writable>),*> Group<B, T, $len, $writable>
            for ($($type),*)
        {
            fn raw<'a>(&'a mut self, backend: &'a B) -> Result<[Raw<'a>; $len]> {
                Ok([$({ let [raw] = self.$field.raw(backend)?; raw }),*])
            }
        }
    )*};
}

tuples! {
    2, 0: (0 X 0, 1 Y 0);
    2, 1: (0 X 1, 1 Y 0);
    2, 2: (0 X 1, 1 Y 1);
    3, 0: (0 X 0, 1 Y 0, 2 Z 0);
    3, 1: (0 X 1, 1 Y 0, 2 Z 0);
}
