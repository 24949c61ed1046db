//! A product of matrices, or the preparing of one factor, once it has passed its checks.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use super::factor::{LentFactor, MatrixWord, Side};
use super::product::MatmulShape;
use crate::batch::{Backend, Device, Host, Job, Kernel, Raw};
use crate::cpu::reserve;
use crate::error::{Error, Result, message};
use crate::sys;

/// The blocks that fill the device that a CPU models, and that a prepared matrix is sized for.
const SOME_BLOCKS: u64 = 64;

pub(crate) const fn matmul_kernel(word: sys::warpmod_type, which: u32) -> Kernel {
    let word = if which == sys::WARPMOD_MULTIPLY_BYTES { sys::WARPMOD_U8 } else { word };
    Kernel::new("matrices/matmul.cuh", "multiply_matrices", "type_t<#>, #", &[word, which])
        .without_method()
}

pub(super) struct Call {
    call: sys::warpmod_matmul_call,
    word: sys::warpmod_type,
    /// Where a factor is prepared, and then its description.
    pub(super) memory: *mut c_void,
    pub(super) prepared: Cell<sys::warpmod_matrix>,
}

impl Call {
    pub(super) fn product<E: MatrixWord>(
        modulus: u64,
        shape: MatmulShape,
        factors: [&LentFactor; 2],
        c: &Raw,
    ) -> Result<Self> {
        let mut own = Self::new::<E>(modulus, shape);
        let mut lengths = [u64::MAX, u64::MAX, c.len as u64];
        for (side, LentFactor(raw, prepared)) in factors.into_iter().enumerate() {
            let factor = &mut own.call.product.factors[side];
            match prepared {
                Some(prepared) => *factor = *prepared,
                None => (factor.words, lengths[side]) = (raw.address, raw.len as u64),
            }
        }
        own.call.product.c = c.address;
        own.checked(shape, lengths)
    }

    pub(super) fn preparing<E: MatrixWord>(
        modulus: u64,
        shape: MatmulShape,
        side: Side,
        words: &Raw,
    ) -> Result<Self> {
        let mut own = Self::new::<E>(modulus, shape);
        (own.call.prepares, own.call.side) = (true, side as u32);
        own.call.product.factors[side as usize].words = words.address;
        own.checked(shape, [words.len as u64; 3])
    }

    fn new<E: MatrixWord>(modulus: u64, shape: MatmulShape) -> Self {
        let [a, b, c_leading] = shape.leading.map(|words| words as u64);
        let product = sys::warpmod_matrix_product {
            factors: [a, b].map(|leading| sys::warpmod_matrix { leading, ..Default::default() }),
            c: ptr::null_mut(),
            c_leading,
            rows: shape.rows as u64,
            inner: shape.inner as u64,
            columns: shape.columns as u64,
            modulus,
            word_bytes: size_of::<E>() as u32,
        };
        let call = sys::warpmod_matmul_call { product, prepares: false, side: 0 };
        Self { call, word: E::TYPE, memory: ptr::null_mut(), prepared: Cell::default() }
    }

    fn checked(self, shape: MatmulShape, lengths: [u64; 3]) -> Result<Self> {
        let mut verdict = sys::warpmod_matmul_verdict::default();
        // SAFETY: it reads the call and three lengths, writes the verdict, and takes any values.
        unsafe { sys::warpmod_matmul_check(&self.call, lengths.as_ptr(), &mut verdict) };
        match verdict.status {
            sys::WARPMOD_OK => Ok(self),
            sys::WARPMOD_BAD_LENGTH => Err(Error::Length {
                expected: verdict.span as usize,
                found: lengths[verdict.matrix as usize] as usize,
            }),
            other => {
                let modulus = self.call.product.modulus;
                Err(Error::BadMatrices { reason: message(other), shape: shape.into(), modulus })
            }
        }
    }

    fn bytes(&self, resident_blocks: u64) -> usize {
        // SAFETY: the call has passed its checks.
        unsafe { sys::warpmod_matmul_bytes(&self.call, resident_blocks) }.try_into().unwrap_or(!0)
    }

    /// What a prepared factor needs, which is the same on every GPU.
    pub(super) fn bytes_on(&self, on: &impl Backend) -> usize {
        self.bytes(on.device_method().map_or(0, |_| SOME_BLOCKS))
    }
}

impl Job for Call {
    fn is_empty(&self) -> bool {
        false // The plan has no launches then.
    }

    fn scratch_bytes(&self, resident_blocks: u64) -> usize {
        if self.call.prepares { 0 } else { self.bytes(resident_blocks) }
    }

    unsafe fn on_host(&self, host: &Host) -> Result<()> {
        let blocks = if host.method == sys::WARPMOD_AUTOMATIC { 0 } else { SOME_BLOCKS };
        let mut scratch = reserve::<u64>(self.scratch_bytes(blocks).div_ceil(8))?;
        let memory = if self.call.prepares { self.memory } else { scratch.as_mut_ptr().cast() };
        // SAFETY: the matrices are on the host, and C++ writes that memory before it reads it.
        self.prepared.set(unsafe {
            sys::warpmod_matmul_on_threads(&self.call, blocks, memory, host.threads())
        });
        Ok(())
    }

    unsafe fn on_device(&self, device: &Device) -> Result<()> {
        let memory = if self.call.prepares { self.memory } else { device.scratch };
        // SAFETY: C++ plans the launches of these kernels, for memory of that size.
        unsafe {
            device.launch_all(
                |launch| matmul_kernel(self.word, launch.kernel),
                |sink| {
                    let blocks = device.resident_blocks;
                    self.prepared
                        .set(sys::warpmod_matmul_launches(&self.call, blocks, memory, sink));
                },
            )
        }
    }
}
