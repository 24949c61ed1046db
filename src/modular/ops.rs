//! Modular arithmetic's element-wise operations. `M` is a [`Ring`], or a [`PerRow`](crate::PerRow)
//! of them.

use super::form::{self, Form};
use crate::batch::{Holds, Operation, Stateless};
use crate::{Reducible, Register, Result, Ring, Unsigned, sys};

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident $(($parameter:ty))?: $code:ident,
        <$($generic:ident: $bound:path),*> in $form:ty, [$input:ty; $inputs:literal] -> $output:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<M>(pub M $(, pub $parameter)?);

        // SAFETY: `warpmod_modular_op` gives these arrays, and any word is a valid element.
        unsafe impl<T: Unsigned, $($generic: $bound,)* M: Holds<Value = Ring<T, $form>>>
            Operation<$input, $inputs, 1> for $name<M>
        {
            type Output = $output;
            type By = M;
            const CODE: u32 = sys::$code;

            fn by(&self) -> &M {
                &self.0
            }

            $(fn parameter(&self) -> Result<$parameter> {
                Ok(self.1)
            })?
        }
    )*};
}

operations! {
    /// An integer of one or two words, signed or not, to an element.
    Reduce: WARPMOD_REDUCE, <F: Form, X: Reducible<T>> in F, [X; 1] -> F::Element<T>;
    /// An element to its integer in `[0, m)`.
    Value: WARPMOD_VALUE, <F: Form> in F, [F::Element<T>; 1] -> T;
    /// `a + b`.
    Add: WARPMOD_ADD, <F: Form> in F, [F::Element<T>; 2] -> F::Element<T>;
    /// `a - b`.
    Sub: WARPMOD_SUB, <F: Form> in F, [F::Element<T>; 2] -> F::Element<T>;
    /// `-a`.
    Neg: WARPMOD_NEG, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>;
    /// `a * b`.
    Mul: WARPMOD_MUL, <F: Form> in F, [F::Element<T>; 2] -> F::Element<T>;
    /// `a * b + c`.
    MulAdd: WARPMOD_MUL_ADD, <F: Form> in F, [F::Element<T>; 3] -> F::Element<T>;
    /// `a` times one integer.
    MulBy(u64): WARPMOD_MUL_BY, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>;
    /// `a` to one power.
    PowBy(u64): WARPMOD_POW_BY, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>;
    /// Each base to its own exponent, for a [`FastModulus`](crate::FastModulus).
    Pow: WARPMOD_POW, <> in form::Any, [T; 2] -> T;
    /// The inverse, or 0 where there is none, for a [`FastModulus`](crate::FastModulus).
    Inverse: WARPMOD_INVERSE, <> in form::Any, [T; 1] -> T;
}

/// Whether a number is prime, as a `bool`.
#[derive(Clone, Copy, Debug)]
pub struct IsPrime;

// SAFETY: `warpmod_plain_op` gives these arrays.
unsafe impl<T: Register> Operation<T, 1, 1> for IsPrime {
    type Output = bool;
    type By = Stateless;
    const CODE: u32 = sys::WARPMOD_IS_PRIME;

    fn by(&self) -> &Stateless {
        &Stateless::VALUE
    }
}
