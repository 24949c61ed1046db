//! What owns the memory of a table, a plan or a basis.

use std::ops::Deref;
use std::sync::Arc;

use super::backend::Backend;
use super::buffer::{Buffer, Raw};
use super::view::View;
use crate::element::Plain;
use crate::error::Result;

/// Memory on a back end, which no clone changes.
pub(crate) struct Arrays<E: Plain, B: Backend> {
    pub(crate) memory: Arc<B::Owned<E>>,
    pub(crate) on: B,
}

impl<E: Plain, B: Backend> Arrays<E, B> {
    pub(crate) fn new(on: &B, memory: B::Owned<E>) -> Self {
        Self { memory: memory.into(), on: on.clone() }
    }

    pub(crate) fn upload(on: &B, values: &[E]) -> Result<Self> {
        Ok(Self::new(on, on.upload(values)?))
    }

    /// Borrows the memory for work on its own back end. `state` makes a kernel's argument of it.
    pub(crate) fn view<S>(&self, state: impl FnOnce(&Raw) -> S) -> Result<View<'_, B, S>> {
        let arrays = self.memory.raw(&self.on)?;
        Ok(View { _on: &self.on, state: state(&arrays), _arrays: arrays })
    }
}

// A derived one would ask for buffers that are `Clone`.
impl<E: Plain, B: Backend> Clone for Arrays<E, B> {
    fn clone(&self) -> Self {
        Self { memory: self.memory.clone(), on: self.on.clone() }
    }
}

/// A C state whose pointer is null. Each view gets the address of the arrays.
#[derive(Clone, Copy)]
pub(crate) struct Plan<S>(pub(crate) S);

// SAFETY: it holds only numbers.
unsafe impl<S> Send for Plan<S> {}
// SAFETY: likewise.
unsafe impl<S> Sync for Plan<S> {}

impl<S> Deref for Plan<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}
