//! Modular arithmetic's element-wise operations.

use super::form::{self, Form};
use super::ring::Ring;
use super::width::{Reducible, Unsigned};
use crate::batch::{Holds, Kernel, Operation, Recipe, Stateless, example};
use crate::division::Register;
use crate::element::Element;
use crate::error::Result;
use crate::sys;

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident $(($parameter:ty = $sample:literal))?: $code:ident,
        <$($generic:ident: $bound:path),*> in $form:ty, [$input:ty; $inputs:literal] -> $output:ty,
        $samples:literal => $expected:literal;)*) => {$(
        $(#[$doc])*
        ///
        #[doc = concat!(
            "It takes a [`Ring`]`<T, ", stringify!($form), ">`, or a [`PerRow`](crate::PerRow) of them, and ",
            $inputs, " buffer(s) of `", stringify!($input), "`. It writes one of `", stringify!($output),
            "`. An element is a plain `T` in a `FastModulus` or a `Fold`, and otherwise a `Residue`.\n"
        )]
        #[doc = example!("let m = FastModulus::new(10u32)?;",
            concat!(stringify!($name), "(m", $(", ", $sample,)? ")"), $samples => results = $expected)]
        #[derive(Clone, Copy, Debug)]
        pub struct $name<M>(pub M $(, pub $parameter)?);

        // SAFETY: `ring_operations` in C++ has these arrays and this state, and any word is a valid
        // element.
        unsafe impl<T: Unsigned, $($generic: $bound,)* M: Holds<Element = Ring<T, $form>>>
            Operation<$input, $inputs, 1> for $name<M>
        {
            type Output = $output;
            type By = M;
            const RECIPE: Recipe<Ring<T, $form>> = recipe::<_, _, { sys::$code }>(<$input>::TYPE);

            fn by(&self) -> &M {
                &self.0
            }

            $(fn parameter(&self) -> Result<u128> {
                Ok(<u128 as From<$parameter>>::from(self.1))
            })?
        }
    )*};
}

const fn recipe<T: Unsigned, F: Form, const OP: u32>(
    input: sys::warpmod_type,
) -> Recipe<Ring<T, F>> {
    let kernel =
        Kernel::map("modular/rings.hpp", "modular<#, #, #, #>", &[OP, input, T::TYPE, F::CODE.0]);
    // SAFETY: it takes any code.
    let cost = || unsafe { sys::warpmod_modular_cost(OP) };
    let for_scalar = [
        Kernel::new("modular/one_base.cuh", "powers_of_one_base", "type_t<#>", &[input]),
        Kernel::map("modular/one_base.cuh", "power_by_doubling<type_t<#>>", &[input]),
    ];
    // SAFETY: the caller vouches for the batch.
    Recipe {
        cost,
        for_scalar: if OP == sys::WARPMOD_POW && input == T::TYPE {
            Some(for_scalar)
        } else {
            None
        },
        ..Recipe::<Ring<T, F>>::new(input, kernel, |ring, batch| unsafe {
            F::apply::<T>(&raw const (*ring).0, OP, batch)
        })
    }
}

operations! {
    /// An integer of one or two words, signed or not, to an element. `X` is any [`Reducible`].
    Reduce: WARPMOD_REDUCE, <F: Form, X: Reducible<T>> in F, [X; 1] -> F::Element<T>,
        "&[-1i64, 25]" => "[9, 5]";
    /// An element to its integer in `[0, m)`.
    Value: WARPMOD_VALUE, <F: Form> in F, [F::Element<T>; 1] -> T,
        "&[7, 25]" => "[7, 5]";
    /// `a + b`.
    Add: WARPMOD_ADD, <F: Form> in F, [F::Element<T>; 2] -> F::Element<T>,
        "(&[7, 2], &[8, 3])" => "[5, 5]";
    /// `a - b`.
    Sub: WARPMOD_SUB, <F: Form> in F, [F::Element<T>; 2] -> F::Element<T>,
        "(&[7, 5], &[8, 3])" => "[9, 2]";
    /// `-a`.
    Neg: WARPMOD_NEG, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>,
        "&[7, 0]" => "[3, 0]";
    /// `a * b`.
    Mul: WARPMOD_MUL, <F: Form> in F, [F::Element<T>; 2] -> F::Element<T>,
        "(&[7, 3], &[8, 3])" => "[6, 9]";
    /// `a * b + c`.
    MulAdd: WARPMOD_MUL_ADD, <F: Form> in F, [F::Element<T>; 3] -> F::Element<T>,
        "(&[7, 3], &[8, 3], &[1, 1])" => "[7, 0]";
    /// `a` times one integer.
    MulBy(u64 = "3"): WARPMOD_MUL_BY, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>,
        "&[7, 2]" => "[1, 6]";
    /// `a` to one power.
    PowBy(u64 = "3"): WARPMOD_POW_BY, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>,
        "&[7, 2]" => "[3, 8]";
    /// As [`PowBy`], for an exponent of 128 bits.
    PowByWide(u128 = "1 << 100"): WARPMOD_POW_BY, <F: Form> in F, [F::Element<T>; 1] -> F::Element<T>,
        "&[7, 2]" => "[1, 6]";
    /// Each base to its own exponent, for a [`FastModulus`](crate::FastModulus).
    ///
    /// A base that is a [`Scalar`](crate::Scalar) gets a table of its powers, which is many times faster.
    Pow: WARPMOD_POW, <> in form::Any, [T; 2] -> T,
        "(&[7, 2], &[2, 5])" => "[9, 2]";
    /// As [`Pow`], for bases and exponents of 128 bits.
    PowWide: WARPMOD_POW, <> in form::Any, [u128; 2] -> T,
        "(&[7, 2], &[2, 1 << 100])" => "[9, 6]";
    /// The inverse, or 0 where there is none, for a [`FastModulus`](crate::FastModulus).
    ///
    /// Many elements share one inversion, so each costs about three products. An element that is not
    /// 0 and has no inverse may have its neighbours inverted one by one, which is slower.
    Inverse: WARPMOD_INVERSE, <> in form::Any, [T; 1] -> T,
        "&[7, 2]" => "[3, 0]";
}

/// Whether a number is prime.
///
/// It takes one buffer of any [`Register`] type, and writes one of `bool`.
///
#[doc = example!("let numbers = [561u64, u64::MAX - 58];", "IsPrime", "&numbers" => is_prime = "[false, true]")]
#[derive(Clone, Copy, Debug)]
pub struct IsPrime;

// SAFETY: `prime_tests` in C++ has these arrays.
unsafe impl<T: Register> Operation<T, 1, 1> for IsPrime {
    type Output = bool;
    type By = Stateless;
    const RECIPE: Recipe<Stateless> = Recipe {
        input: T::TYPE,
        rejection: None,
        for_scalar: None,
        kernel: Kernel::new("modular/primes.cuh", "test_primes", "type_t<#>", &[T::TYPE]),
        // SAFETY: it returns a constant.
        cost: || unsafe { sys::warpmod_primality_cost() },
        // SAFETY: the caller vouches for the batch.
        on_host: |_, batch| unsafe { sys::warpmod_plain_apply(sys::WARPMOD_IS_PRIME, batch) },
    };

    fn by(&self) -> &Stateless {
        &Stateless::VALUE
    }
}
