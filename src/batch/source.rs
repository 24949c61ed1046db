//! Where an operation finds its precomputed value.

use std::ptr;

use super::buffer::{Buffer, Holds, Raw};
use crate::error::Result;

/// A precomputed value for all elements, or a [`PerRow`] of them on back end `B`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a precomputed value nor a `PerRow` of them on `{B}`",
    note = "pass the value itself, not a reference, or `PerRow(&buffer)`"
)]
pub trait Source<B>: Holds {
    #[doc(hidden)]
    const PER_ROW: bool = false;

    #[doc(hidden)]
    fn state<'a>(&'a self, on: &'a B) -> Result<State<'a, Self::Element>>;
}

pub enum State<'a, V> {
    /// A value on the host.
    Shared(&'a V),
    /// A buffer of them on the back end.
    PerRow(Raw<'a>),
}

impl<V> State<'_, V> {
    /// All the values: on the host if shared, and otherwise on the back end.
    pub(crate) fn values(&self) -> *const [V] {
        match self {
            Self::Shared(value) => ptr::slice_from_raw_parts(*value, 1),
            Self::PerRow(values) => ptr::slice_from_raw_parts(values.address.cast(), values.len),
        }
    }
}

/// Makes a precomputed value its own [`Source`].
macro_rules! precomputed {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::batch::Holds for $type {
            type Element = Self;
        }

        impl<B, $($generics)*> $crate::batch::Source<B> for $type {
            fn state<'a>(&'a self, _: &'a B) -> $crate::error::Result<$crate::batch::State<'a, Self>> {
                Ok($crate::batch::State::Shared(self))
            }
        }
    };
}
pub(crate) use precomputed;

/// Stands in for the precomputed value of an operation that has none, as `no_state` does in C++.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Stateless(u8);

impl Stateless {
    pub(crate) const VALUE: Self = Self(0);
}

precomputed!([] Stateless);

/// A buffer with a divisor or a modulus for each row, in place of one for all elements.
///
/// The other buffers are taken as that many rows of equal length, one after another. On a GPU all
/// rows go in one launch. A row may be as short as one element.
///
/// ```
/// use warpmod::{Backend, Cpu, FastModDiv, PerRow, op};
///
/// let divisors = [FastModDiv::new(10u32)?, FastModDiv::new(7u32)?];
/// let mut rows = [15u32, 21, 15, 21];
/// Cpu::new().map_in_place(op::Rem(PerRow(&divisors)), &mut rows)?;
/// assert_eq!(rows, [5, 1, 1, 0]);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Debug)]
pub struct PerRow<'a, X: ?Sized>(pub &'a X);

impl<X: ?Sized> Copy for PerRow<'_, X> {}
impl<X: ?Sized> Clone for PerRow<'_, X> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X: Holds + ?Sized> Holds for PerRow<'_, X> {
    type Element = X::Element;
}

impl<B, X: Buffer<B> + ?Sized> Source<B> for PerRow<'_, X> {
    const PER_ROW: bool = true;

    fn state<'a>(&'a self, on: &'a B) -> Result<State<'a, X::Element>> {
        self.0.raw(on).map(State::PerRow)
    }
}
