use std::array;
use std::marker::PhantomData;
use std::ptr;

use crate::batch::{Family, Functor, Precomputed, scalar};
use crate::error::check;
use crate::{Register, Result, op, sys};

/// Which dimension changes with every step of the linear index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Column-major, as in Fortran.
    FirstFastest,
    /// Row-major, as in C, NumPy and PyTorch.
    LastFastest,
}

/// Maps a tensor's linear index to its coordinates, or to its offsets in one or more operands.
///
/// `I` and `O` are the types of indices and offsets, and `RANK` is the most
/// dimensions, from 1 to 32. As a kernel argument this is a
/// `warpmod::strided_layout<I, up_to(RANK), O, OPERANDS>`, or the same with a plain `RANK`, whose
/// `coordinates` need a shape of exactly that rank.
///
/// ```
/// use warpmod::{Order, StridedLayout};
///
/// // A 2 x 3 matrix that is stored transposed.
/// let layout = StridedLayout::<u32, 2>::new(&[2, 3], &[1, 2], Order::LastFastest)?;
/// assert_eq!(layout.coordinates(4), Some([1, 1]));
/// assert_eq!(layout.offset(4), Some(3));
/// assert_eq!(layout.offset(6), None);
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct StridedLayout<I: Register, const RANK: usize, O: Register = I, const OPERANDS: usize = 1>
{
    shape: sys::warpmod_shape,
    axes: [I::Divisor; RANK],
    weights: [[sys::warpmod_weight; RANK]; OPERANDS],
    offset: PhantomData<O>,
}

impl<I: Register, const RANK: usize, O: Register> StridedLayout<I, RANK, O> {
    /// A layout with one operand. See [`with_operands`](Self::with_operands).
    pub fn new(extents: &[u64], strides: &[i64], order: Order) -> Result<Self> {
        Self::with_operands(extents, [strides], order)
    }

    /// The offset of a linear index, or `None` outside the layout.
    pub fn offset(&self, linear: I) -> Option<O> {
        self.offsets(linear).map(|[offset]| offset)
    }
}

impl<I: Register, const RANK: usize, O: Register, const OPERANDS: usize>
    StridedLayout<I, RANK, O, OPERANDS>
{
    /// Strides may be zero or negative, and extents 0 or 1.
    ///
    /// It is an error if there are 2^52 elements or more, if `I` cannot hold an extent or a linear
    /// index, or if `O` cannot hold an offset.
    pub fn with_operands(
        extents: &[u64],
        strides: [&[i64]; OPERANDS],
        order: Order,
    ) -> Result<Self> {
        const {
            assert!(RANK >= 1 && RANK <= 32, "RANK must be from 1 to 32");
            assert!(OPERANDS >= 1, "a layout needs an operand");
        }
        if strides.iter().any(|list| list.len() != extents.len()) {
            check(sys::WARPMOD_BAD_STRIDE_COUNT)?;
        }
        let mut layout = Self {
            shape: Default::default(),
            axes: [Default::default(); RANK],
            weights: [[Default::default(); RANK]; OPERANDS],
            offset: PhantomData,
        };
        let (parts, strides) = (Self::parts(&raw mut layout), strides.concat());
        let last_fastest = (order == Order::LastFastest).into();
        // SAFETY: `parts` describes `layout`, and each operand has a stride per extent.
        check(unsafe {
            sys::warpmod_layout_init(
                &parts,
                extents.as_ptr(),
                strides.as_ptr(),
                extents.len(),
                last_fastest,
            )
        })?;
        Ok(layout)
    }

    /// The number of elements.
    pub fn size(&self) -> u64 {
        self.shape.size
    }

    /// The number of dimensions.
    pub fn rank(&self) -> usize {
        self.shape.rank as usize
    }

    /// The offset of a linear index in every operand, or `None` outside the layout.
    pub fn offsets(&self, linear: I) -> Option<[O; OPERANDS]> {
        let offset = |operand| scalar(op::Offset(self, operand), [linear])[0];
        (linear.to_u64()? < self.size()).then(|| array::from_fn(offset))
    }

    /// The coordinates of a linear index, with zeros past the rank, or `None` outside the layout.
    pub fn coordinates(&self, linear: I) -> Option<[I; RANK]> {
        let (parts, mut found) = (Self::parts(ptr::from_ref(self).cast_mut()), [0; RANK]);
        // SAFETY: it only reads the layout, and writes at most RANK coordinates.
        let status = unsafe {
            sys::warpmod_layout_coordinates(&parts, linear.to_u64()?, found.as_mut_ptr())
        };
        check(status).ok().map(|()| found.map(I::wrap))
    }

    fn parts(layout: *mut Self) -> sys::warpmod_layout {
        sys::warpmod_layout {
            shape: layout.cast(),
            axes: layout.wrapping_byte_add(std::mem::offset_of!(Self, axes)).cast(),
            weights: layout.wrapping_byte_add(std::mem::offset_of!(Self, weights)).cast(),
            capacity: RANK as u32,
            operands: OPERANDS as u32,
            index: I::TYPE,
            offset: O::TYPE,
        }
    }
}

impl<I: Register, const RANK: usize, O: Register, const OPERANDS: usize> Precomputed
    for StridedLayout<I, RANK, O, OPERANDS>
{
}

// SAFETY: it has the fields of `warpmod::strided_layout`, in order.
#[cfg(feature = "gpu")]
unsafe impl<I: Register, const RANK: usize, O: Register, const OPERANDS: usize>
    cudarc::driver::DeviceRepr for StridedLayout<I, RANK, O, OPERANDS>
{
}

// SAFETY: it is the state of the `layout` functor with these arguments, whose work the C function does.
unsafe impl<I: Register, const RANK: usize, O: Register, const OPERANDS: usize> Family<I>
    for StridedLayout<I, RANK, O, OPERANDS>
{
    const TYPE: sys::warpmod_type = I::TYPE;
    const FUNCTOR: Functor = Functor {
        header: "division.hpp",
        name: "layout",
        op: 0,
        arguments: &[I::TYPE, O::TYPE, RANK as u32, OPERANDS as u32],
    };

    unsafe fn apply(&self, _: u32, batch: &sys::warpmod_batch) -> sys::warpmod_status {
        // SAFETY: it only reads the layout, and the caller vouches for the batch.
        unsafe { sys::warpmod_layout_apply(&Self::parts(ptr::from_ref(self).cast_mut()), batch) }
    }
}
