//! Division's element-wise operations.

use super::dividend::Dividend;
use super::divisor::FastModDiv;
use super::index::Index52;
use super::layout::StridedLayout;
use super::word::{FullWord, Register, Word};
use crate::batch::{Holds, Kernel, Operation, Recipe, Stateless, example};
use crate::error::{Error, Result};
use crate::sys;

/// One operation of `divisions` in C++.
const fn recipe<N: Dividend<T>, T: Word, const OP: u32>() -> Recipe<FastModDiv<T>> {
    let kernel = Kernel::map("division/division.hpp", "division<#, #, #>", &[OP, N::TYPE, T::TYPE]);
    // SAFETY: the caller vouches for the batch.
    Recipe::new(N::TYPE, kernel, |d, batch| unsafe { N::on_host(d, OP, batch) })
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident: $code:ident -> [$output:ty; $outputs:literal],
        $($result:ident = $expected:literal),+;)*) => {$(
        $(#[$doc])*
        ///
        /// It takes a [`FastModDiv<T>`], or a [`PerRow`](crate::PerRow) of them, and one buffer of `T`
        /// or of another [`Dividend`] `N`.
        #[doc = concat!("It writes ", $outputs, " buffer(s) of `", stringify!($output), "`.\n")]
        #[doc = example!("let d = FastModDiv::new(-5i32)?;", concat!(stringify!($name), "(d)"),
            "&[17i32, -15]" => $($result = $expected),+)]
        #[derive(Clone, Copy, Debug)]
        pub struct $name<D>(pub D);

        // SAFETY: `divisions` in C++ has these arrays and this state.
        unsafe impl<T: Word, N: Dividend<T>, D: Holds<Element = FastModDiv<T>>>
            Operation<N, 1, $outputs> for $name<D>
        {
            type Output = $output;
            type By = D;
            const RECIPE: Recipe<FastModDiv<T>> = recipe::<N, T, { sys::$code }>();

            fn by(&self) -> &D {
                &self.0
            }
        }
    )*};
}

operations! {
    /// `n / d`, rounded toward zero.
    Div: WARPMOD_DIV -> [N; 1], q = "[-3, 3]";
    /// `n % d`, with the sign of `n`.
    Rem: WARPMOD_REM -> [N; 1], r = "[2, 0]";
    /// [`Div`] and [`Rem`], to two outputs.
    DivRem: WARPMOD_DIV_REM -> [N; 2], q = "[-3, 3]", r = "[2, 0]";
    /// `n / d`, rounded down.
    DivFloor: WARPMOD_DIV_FLOOR -> [N; 1], q = "[-4, 3]";
    /// The remainder with the sign of `d`.
    ModFloor: WARPMOD_MOD_FLOOR -> [N; 1], r = "[-3, 0]";
    /// The quotient that goes with [`RemEuclid`].
    DivEuclid: WARPMOD_DIV_EUCLID -> [N; 1], q = "[-3, 3]";
    /// The remainder that is never negative.
    RemEuclid: WARPMOD_REM_EUCLID -> [N; 1], r = "[2, 0]";
    /// `n / d`, rounded up.
    DivCeil: WARPMOD_DIV_CEIL -> [N; 1], q = "[-3, 3]";
    /// [`DivFloor`] and [`ModFloor`], to two outputs. It splits timestamps into days and times.
    DivModFloor: WARPMOD_DIV_MOD_FLOOR -> [N; 2], q = "[-4, 3]", r = "[-3, 0]";
    /// `n / d`, rounded to the nearest integer, and from halfway to the even one.
    DivRoundTiesToEven: WARPMOD_DIV_ROUND_TIES_TO_EVEN -> [N; 1], q = "[-3, 3]";
    /// `n / d`, rounded to the nearest integer, and from halfway away from zero.
    DivRoundTiesAway: WARPMOD_DIV_ROUND_TIES_AWAY -> [N; 1], q = "[-3, 3]";
    /// Whether `n` is a multiple of `d`.
    IsMultipleOf: WARPMOD_IS_MULTIPLE_OF -> [bool; 1], is_multiple = "[false, true]";
}

/// [`RemEuclid`], written as `u32`, which saves memory traffic.
///
/// It takes a `FastModDiv<u32>` or `FastModDiv<i32>`, or a [`PerRow`](crate::PerRow) of them, and one
/// buffer of a wider [`Dividend`]. It writes one of `u32`.
///
#[doc = example!("let buckets = FastModDiv::new(1000i32)?;", "RemEuclidU32(buckets)",
    "&[1i64 << 40, -1]" => r = "[776u32, 999]")]
#[derive(Clone, Copy, Debug)]
pub struct RemEuclidU32<D>(pub D);

/// A dividend of more than 32 bits, for a divisor of 32.
#[diagnostic::on_unimplemented(
    message = "`RemEuclidU32` takes a 32-bit divisor and a wider dividend, not `{T}` and `{Self}`"
)]
pub trait Narrows<T: Word>: Dividend<T> {}
impl Narrows<u32> for u64 {}
impl Narrows<u32> for i64 {}
impl Narrows<i32> for i64 {}
impl Narrows<u32> for u128 {}
impl Narrows<u32> for i128 {}
impl Narrows<i32> for i128 {}
impl Narrows<u32> for Index52 {}

// SAFETY: `divisions` in C++ has these arrays and this state, for these mixes of types.
unsafe impl<T: Word, N: Narrows<T>, D: Holds<Element = FastModDiv<T>>> Operation<N, 1, 1>
    for RemEuclidU32<D>
{
    type Output = u32;
    type By = D;
    const RECIPE: Recipe<FastModDiv<T>> = recipe::<N, T, { sys::WARPMOD_REM_EUCLID_U32 }>();

    fn by(&self) -> &D {
        &self.0
    }
}

/// `a * b / d`, rounded toward zero, from the whole product.
///
/// It takes a [`FastModDiv<T>`] of a [`Register`] type, or a [`PerRow`](crate::PerRow) of them, and two
/// buffers of `T`. It writes one of `T`, and rejects a quotient that does not fit.
///
#[doc = example!("let (d, a, b) = (FastModDiv::new(1u64 << 40)?, [1u64 << 60, 7], [3u64 << 40, 9]);",
    "MulDiv(d)", "(&a, &b)" => q = "[3 << 60, 0]")]
#[derive(Clone, Copy, Debug)]
pub struct MulDiv<D>(pub D);

// SAFETY: `scalings` in C++ has these arrays and this state.
unsafe impl<T: Register, D: Holds<Element = FastModDiv<T>>> Operation<T, 2, 1> for MulDiv<D> {
    type Output = T;
    type By = D;
    const RECIPE: Recipe<FastModDiv<T>> = Recipe {
        rejection: Some(Error::QuotientOverflowAt),
        kernel: Kernel::map("division/mul_div.hpp", "mul_div<#>", &[T::TYPE]),
        ..recipe::<T, T, { sys::WARPMOD_MUL_DIV }>()
    };

    fn by(&self) -> &D {
        &self.0
    }
}

macro_rules! without_set_up {
    ($($(#[$doc:meta])* $name:ident: $code:ident -> $outputs:literal, $($result:ident = $expected:literal),+;)*) => {$(
        $(#[$doc])*
        ///
        /// It takes dividends and divisors of one [`FullWord`] type `T`, and rejects a divisor of 0.
        #[doc = concat!("It writes ", $outputs, " buffer(s) of `T`.\n")]
        #[doc = example!("let (n, d) = ([45i64, -45], [7i64, 4]);", stringify!($name),
            "(&n, &d)" => $($result = $expected),+)]
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        // SAFETY: `newton_divisions` in C++ has these arrays.
        unsafe impl<T: FullWord> Operation<T, 2, $outputs> for $name {
            type Output = T;
            type By = Stateless;
            const RECIPE: Recipe<Stateless> = Recipe::new(
                T::TYPE,
                Kernel::map("division/newton.hpp", "newton<#, #>", &[sys::$code, T::TYPE]),
                // SAFETY: the caller vouches for the batch.
                |_, batch| unsafe { sys::warpmod_plain_apply(sys::$code, batch) },
            ).rejecting(Error::ZeroDivisorAt);

            fn by(&self) -> &Stateless {
                &Stateless::VALUE
            }
        }
    )*};
}

without_set_up! {
    /// `n / d`, rounded toward zero, where each element has its own divisor.
    NewtonDiv: WARPMOD_NEWTON_DIV -> 1, q = "[6, -11]";
    /// `n % d`, with the sign of `n`, where each element has its own divisor.
    NewtonRem: WARPMOD_NEWTON_REM -> 1, r = "[3, -1]";
    /// [`NewtonDiv`] and [`NewtonRem`], to two outputs.
    NewtonDivRem: WARPMOD_NEWTON_DIV_REM -> 2, q = "[6, -11]", r = "[3, -1]";
}

/// The offset of a linear index in one operand of a layout.
///
/// It takes a [`StridedLayout<I, RANK, O>`], the operand's number from 0, and one buffer of `I`. It
/// writes one of `O`, and rejects an index outside the layout.
///
#[doc = example!("let transposed = StridedLayout::<u32, 2>::new(&[2, 3], &[1, 2], Order::LastFastest)?;",
    "Offset(&transposed, 0)", "&[1, 4]" => offsets = "[2, 3]")]
#[derive(Clone, Copy, Debug)]
pub struct Offset<'a, L>(pub &'a L, pub usize);

// SAFETY: `offsets` in C++ maps an index to an offset, with a `strided_layout` of these arguments.
unsafe impl<I: Register, O: Register, const RANK: usize, const OPERANDS: usize> Operation<I, 1, 1>
    for Offset<'_, StridedLayout<I, RANK, O, OPERANDS>>
{
    type Output = O;
    type By = StridedLayout<I, RANK, O, OPERANDS>;
    const RECIPE: Recipe<Self::By> = Recipe::<Self::By>::new(
        I::TYPE,
        Kernel::map(
            "division/layout.hpp",
            "layout<#, #, #, #>",
            &[I::TYPE, O::TYPE, RANK as u32, OPERANDS as u32],
        ),
        // SAFETY: it only reads the layout, and the caller vouches for the batch.
        |layout, batch| unsafe { sys::warpmod_layout_apply(&(*layout).parts_to_read(), batch) },
    )
    .rejecting(Error::IndexOutOfRangeAt);

    fn by(&self) -> &Self::By {
        self.0
    }

    fn parameter(&self) -> Result<u128> {
        (self.1 < OPERANDS).then_some(self.1 as u128).ok_or(Error::NoSuchOperand(self.1))
    }
}
