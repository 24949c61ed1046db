//! Division's element-wise operations. `D` is a [`FastModDiv`], or a [`PerRow`](crate::PerRow) of
//! them.

use crate::batch::{Holds, Operation, Rejection, Stateless};
use crate::{Dividend, Error, FastModDiv, Register, Result, StridedLayout, Word, sys};

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident: $code:ident -> [$output:ty; $outputs:literal];)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<D>(pub D);

        // SAFETY: `warpmod_division_op` gives these arrays.
        unsafe impl<T: Word, N: Dividend<T>, D: Holds<Value = FastModDiv<T>>>
            Operation<N, 1, $outputs> for $name<D>
        {
            type Output = $output;
            type By = D;
            const CODE: u32 = sys::$code;

            fn by(&self) -> &D {
                &self.0
            }
        }
    )*};
}

operations! {
    /// `n / d`, rounded toward zero.
    Div: WARPMOD_DIV -> [N; 1];
    /// `n % d`, with the sign of `n`.
    Rem: WARPMOD_REM -> [N; 1];
    /// [`Div`] and [`Rem`], to two outputs.
    DivRem: WARPMOD_DIV_REM -> [N; 2];
    /// `n / d`, rounded down.
    DivFloor: WARPMOD_DIV_FLOOR -> [N; 1];
    /// The remainder with the sign of `d`.
    ModFloor: WARPMOD_MOD_FLOOR -> [N; 1];
    /// The quotient that goes with [`RemEuclid`].
    DivEuclid: WARPMOD_DIV_EUCLID -> [N; 1];
    /// The remainder that is never negative.
    RemEuclid: WARPMOD_REM_EUCLID -> [N; 1];
    /// `n / d`, rounded up.
    DivCeil: WARPMOD_DIV_CEIL -> [N; 1];
    /// Whether `n` is a multiple of `d`, as a `bool`.
    IsMultipleOf: WARPMOD_IS_MULTIPLE_OF -> [bool; 1];
}

macro_rules! without_set_up {
    ($($(#[$doc:meta])* $name:ident: $code:ident -> $outputs:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// The inputs are dividends and divisors. It rejects a divisor of 0.
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        // SAFETY: `warpmod_plain_op` gives these arrays.
        unsafe impl<T: Register> Operation<T, 2, $outputs> for $name {
            type Output = T;
            type By = Stateless;
            const CODE: u32 = sys::$code;
            const REJECTION: Option<Rejection> = Some(Error::ZeroDivisorAt);

            fn by(&self) -> &Stateless {
                &Stateless::VALUE
            }
        }
    )*};
}

without_set_up! {
    /// `n / d`, rounded toward zero, where each element has its own divisor.
    NewtonDiv: WARPMOD_NEWTON_DIV -> 1;
    /// `n % d`, with the sign of `n`, where each element has its own divisor.
    NewtonRem: WARPMOD_NEWTON_REM -> 1;
    /// [`NewtonDiv`] and [`NewtonRem`], to two outputs.
    NewtonDivRem: WARPMOD_NEWTON_DIV_REM -> 2;
}

/// The offset of a linear index in a [`StridedLayout`]'s operand, counted from 0. It rejects an
/// index outside the layout.
#[derive(Clone, Copy, Debug)]
pub struct Offset<'a, L>(pub &'a L, pub usize);

// SAFETY: the layout's only functor maps an index to an offset.
unsafe impl<I: Register, O: Register, const RANK: usize, const OPERANDS: usize> Operation<I, 1, 1>
    for Offset<'_, StridedLayout<I, RANK, O, OPERANDS>>
{
    type Output = O;
    type By = StridedLayout<I, RANK, O, OPERANDS>;
    const CODE: u32 = 0;
    const REJECTION: Option<Rejection> = Some(Error::IndexOutOfRangeAt);

    fn by(&self) -> &Self::By {
        self.0
    }

    fn parameter(&self) -> Result<u64> {
        let operand = (self.1 < OPERANDS).then_some(self.1 as u64);
        operand.ok_or(Error::Invalid("the layout has no such operand"))
    }
}
