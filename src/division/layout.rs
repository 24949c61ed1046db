use std::marker::PhantomData;
use std::{array, fmt, ptr};

use super::word::Register;
use crate::batch::precomputed;
use crate::element::plain;
use crate::error::{Error, Result, check};
use crate::sys;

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
/// assert_eq!((layout.extents(), layout.strides()), (vec![2, 3], vec![1, 2]));
/// # Ok::<(), warpmod::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct StridedLayout<I: Register, const RANK: usize, O: Register = I, const OPERANDS: usize = 1>
{
    shape: sys::warpmod_shape,
    /// An axis is as large as a divisor, and only C++ reads it.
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

    /// The strides that it was made with.
    pub fn strides(&self) -> Vec<i64> {
        self.describe(0).1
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
            return Err(Error::BadStrideCount);
        }
        if extents.len() > RANK {
            return Err(Error::BadRank { most: RANK, found: extents.len() });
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
        self.shape.ranks[0].into()
    }

    /// The extents that it was made with.
    pub fn extents(&self) -> Vec<u64> {
        self.describe(0).0
    }

    /// The strides that it was made with, for each operand.
    pub fn operand_strides(&self) -> [Vec<i64>; OPERANDS] {
        array::from_fn(|operand| self.describe(operand).1)
    }

    /// Which dimension changes fastest.
    pub fn order(&self) -> Order {
        if self.shape.last_fastest != 0 { Order::LastFastest } else { Order::FirstFastest }
    }

    /// The offset of a linear index in every operand, or `None` outside the layout.
    pub fn offsets(&self, linear: I) -> Option<[O; OPERANDS]> {
        let (parts, linear) = (self.parts_to_read(), linear.to_u64().filter(|&i| i < self.size())?);
        // SAFETY: it only reads the layout, which has this index and this operand.
        let offset =
            |operand| unsafe { sys::warpmod_layout_offset(&parts, linear, operand as u32) };
        Some(array::from_fn(offset).map(O::from_low_bits))
    }

    /// The coordinates of a linear index, with zeros past the rank, or `None` outside the layout.
    pub fn coordinates(&self, linear: I) -> Option<[I; RANK]> {
        let (parts, mut found) = (self.parts_to_read(), [0; RANK]);
        // SAFETY: it only reads the layout, and writes at most RANK coordinates.
        let status = unsafe {
            sys::warpmod_layout_coordinates(&parts, linear.to_u64()?, found.as_mut_ptr())
        };
        check(status).ok().map(|()| found.map(I::from_low_bits))
    }

    fn describe(&self, operand: usize) -> (Vec<u64>, Vec<i64>) {
        let (mut extents, mut strides) = (vec![0; self.rank()], vec![0; self.rank()]);
        let (extent, stride) = (extents.as_mut_ptr(), strides.as_mut_ptr());
        // SAFETY: it only reads the layout, and writes a rank's worth of each.
        unsafe {
            sys::warpmod_layout_describe(&self.parts_to_read(), operand as u32, extent, stride)
        };
        (extents, strides)
    }

    /// For a C function that does not write.
    pub(super) fn parts_to_read(&self) -> sys::warpmod_layout {
        Self::parts(ptr::from_ref(self).cast_mut())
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

impl<I: Register, const RANK: usize, O: Register, const OPERANDS: usize> fmt::Debug
    for StridedLayout<I, RANK, O, OPERANDS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let strides = self.operand_strides();
        f.debug_struct("StridedLayout")
            .field("extents", &self.extents())
            .field("strides", if OPERANDS == 1 { &strides[0] } else { &strides })
            .field("order", &self.order())
            .finish()
    }
}

plain!([I: Register, const RANK: usize, O: Register, const N: usize] StridedLayout<I, RANK, O, N>);
precomputed!([I: Register, const RANK: usize, O: Register, const N: usize] StridedLayout<I, RANK, O, N>);
