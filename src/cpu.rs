//! The CPU back end.

use std::ptr;
use std::sync::atomic::AtomicU64;

use crate::batch::{Backend, Buffer, BufferMut, Check, Holds, Host, Job, Method, Raw};
use crate::element::{Element, Plain};
use crate::error::{Result, out_of_memory};
use crate::sys;

/// Runs operations on slices, with the widest vectors that this CPU has, and on rayon's threads
/// when a slice is large and there are any to be had.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "internal-models"), allow(dead_code, reason = "only tests set these"))]
pub struct Cpu {
    single_threaded: bool,
    method: Option<Method>,
    reciprocal_error: i8,
    vector_bits: Option<i32>,
}

impl Cpu {
    /// The CPU at its fastest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps all work on the calling thread.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { single_threaded: true, ..self }
    }
}

/// For warpmod's own tests and fuzzing.
#[cfg(feature = "internal-models")]
#[doc(hidden)]
impl Cpu {
    /// Runs the very algorithms that a GPU would, on an exact model of its floating point.
    #[must_use]
    pub fn modelling(self, method: Method) -> Self {
        if !cfg!(has_models) {
            panic!("only a debug build has the models");
        }
        Self { method: Some(method), ..self }
    }

    /// Sets the error of the modelled approximate reciprocals, from -127 to 127, in 127ths of the
    /// bound that the proofs allow. No result depends on it.
    #[must_use]
    pub fn with_reciprocal_error(self, reciprocal_error: i8) -> Self {
        Self { reciprocal_error, ..self }
    }

    /// Uses no vectors that are wider than this: 128, 256 or 512 bits.
    #[must_use]
    pub fn with_vector_bits(self, bits: i32) -> Self {
        Self { vector_bits: Some(bits), ..self }
    }
}

/// An error unless the system has room for `len` elements. An allocator may promise more.
fn check_room<T>(len: usize) -> Result<()> {
    let bytes = len.checked_mul(size_of::<T>());
    // SAFETY: it takes any number.
    let has_room = bytes.is_some_and(|bytes| unsafe { sys::warpmod_host_has_room(bytes as u64) });
    has_room.then_some(()).ok_or_else(|| out_of_memory::<T>(len))
}

/// An empty `Vec` with room for `len` elements, or an error in place of an abort.
pub(crate) fn reserve<T>(len: usize) -> Result<Vec<T>> {
    check_room::<T>(len)?;
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| out_of_memory::<T>(len))?;
    Ok(values)
}

impl Backend for Cpu {
    type Owned<T: Plain> = Vec<T>;

    fn upload<T: Plain>(&self, values: &[T]) -> Result<Vec<T>> {
        let mut copy = reserve(values.len())?;
        copy.extend_from_slice(values);
        Ok(copy)
    }

    fn zeros<T: Element>(&self, len: usize) -> Result<Vec<T>> {
        let mut zeros = reserve(len)?;
        zeros.resize(len, T::default());
        Ok(zeros)
    }

    fn download<T: Plain>(&self, buffer: &Vec<T>) -> Result<Vec<T>> {
        self.upload(buffer)
    }

    fn both_or_neither(&self, [first, second]: [usize; 2]) -> Result<[Vec<u64>; 2]> {
        check_room::<u64>(first + second)?;
        let zeros = |len| self.zeros(len).map_err(|_| out_of_memory::<u64>(first + second));
        Ok([zeros(first)?, zeros(second)?])
    }

    fn device_method(&self) -> Option<Method> {
        self.method
    }

    unsafe fn run(&self, job: &dyn Job) -> Result<Check> {
        let host = Host {
            method: self.method.map_or(sys::WARPMOD_AUTOMATIC, Method::code),
            #[cfg(feature = "internal-models")]
            test_options: (self.reciprocal_error, self.vector_bits.unwrap_or(512)),
            single_threaded: self.single_threaded,
            first_rejected: AtomicU64::new(Check::NONE),
        };
        if !job.is_empty() {
            // SAFETY: this back end's buffers are slices.
            unsafe { job.on_host(&host) }?;
        }
        Ok(Check::known(host.first_rejected.into_inner(), job.rejection()))
    }
}

macro_rules! host_buffers {
    ($($buffer:ty $(where const $len:ident)?),*) => {$(
        impl<T $(, const $len: usize)?> Holds for $buffer {
            type Element = T;
        }

        impl<T $(, const $len: usize)?> Buffer<Cpu> for $buffer {
            fn len(&self) -> usize {
                <[T]>::len(self)
            }

            fn raw<'a>(&'a self, _: &'a Cpu) -> Result<Raw<'a>> {
                Ok(Raw::host(ptr::from_ref(&self[..]).cast_mut()))
            }
        }

        impl<T $(, const $len: usize)?> BufferMut<Cpu> for $buffer {
            fn raw_mut<'a>(&'a mut self, _: &'a Cpu) -> Result<Raw<'a>> {
                Ok(Raw::host(ptr::from_mut(&mut self[..])))
            }
        }
    )*};
}

host_buffers!([T], Vec<T>, Box<[T]>, [T; N] where const N);
