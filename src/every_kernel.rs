//! Every kernel compiles, by the name that the crate gives it, for each supported generation.

use rayon::prelude::*;

use crate::batch::Kernel;
use crate::form::{self, Form};
use crate::gpu::{Compiler, HEADERS};
use crate::matrices::matmul_kernel;
use crate::modular::{dot_kernel, long_kernels};
use crate::op::*;
use crate::random::fill_kernels;
use crate::rns::rns_kernel;
use crate::sys;
use crate::tables::{Gather, pow_table_kernels};
use crate::transforms::transform_kernel;
use crate::{
    Dividend, FastModDiv, FastModulus, Index23, Index52, Method, Operation, Reducible, Register,
    Ring, StridedLayout, Unsigned, Word,
};

/// The kernels of some operations on one type of input.
macro_rules! on {
    ($input:ty: $($op:ty),*) => { vec![$(<$op as Operation<$input, _, _>>::RECIPE.kernel),*] };
}

fn divisions<N: Dividend<T>, T: Word>() -> Vec<Kernel> {
    type D<T> = FastModDiv<T>;
    on!(N: Div<D<T>>, Rem<D<T>>, DivRem<D<T>>, DivFloor<D<T>>, ModFloor<D<T>>, DivEuclid<D<T>>,
        RemEuclid<D<T>>, DivCeil<D<T>>, IsMultipleOf<D<T>>, DivModFloor<D<T>>,
        DivRoundTiesToEven<D<T>>, DivRoundTiesAway<D<T>>)
}

fn without_set_up<T: Register>() -> Vec<Kernel> {
    on!(T: NewtonDiv, NewtonRem, NewtonDivRem, IsPrime, MulDiv<FastModDiv<T>>)
}

fn ring<T: Unsigned, F: Form, X: Reducible<T>, Y: Reducible<T>, Z: Reducible<T>>() -> Vec<Kernel> {
    type M<T, F> = Ring<T, F>;
    let on_elements = on!(F::Element<T>: Value<M<T, F>>, Add<M<T, F>>, Sub<M<T, F>>, Neg<M<T, F>>,
        Mul<M<T, F>>, MulAdd<M<T, F>>, MulBy<M<T, F>>, PowBy<M<T, F>>);
    let reductions = [
        on!(T: Reduce<M<T, F>>),
        on!(X: Reduce<M<T, F>>),
        on!(Y: Reduce<M<T, F>>),
        on!(Z: Reduce<M<T, F>>),
    ];
    [on_elements, reductions.concat()].concat()
}

fn rns<T: Unsigned>() -> Vec<Kernel> {
    let products = (1..=sys::WARPMOD_RNS_CHUNK_STEPS).flat_map(|steps| {
        [sys::WARPMOD_RNS_DECOMPOSE, sys::WARPMOD_RNS_CONVERT].map(|op| rns_kernel::<T>(op, steps))
    });
    let by_threads = [sys::WARPMOD_RNS_COMPOSE, sys::WARPMOD_RNS_DECOMPOSE];
    products.chain(by_threads.map(|op| rns_kernel::<T>(op, 0))).collect()
}

fn matmul_kernels() -> Vec<Kernel> {
    let by_word = [sys::WARPMOD_MULTIPLY_WORDS, sys::WARPMOD_SPLIT_WORDS, sys::WARPMOD_JOIN_SUMS];
    let words = [sys::WARPMOD_U16, sys::WARPMOD_U32, sys::WARPMOD_U64].into_iter();
    let all = words.flat_map(|word| by_word.map(|which| matmul_kernel(word, which)));
    all.chain([matmul_kernel(sys::WARPMOD_U8, sys::WARPMOD_MULTIPLY_BYTES)]).collect()
}

fn one_base<T: Unsigned>() -> [Kernel; 2] {
    <Pow<FastModulus<T>> as Operation<T, _, _>>::RECIPE.for_scalar.unwrap()
}

fn modular<T: Unsigned, X: Reducible<T>, Y: Reducible<T>, Z: Reducible<T>>() -> Vec<Vec<Kernel>> {
    vec![
        ring::<T, form::Any, X, Y, Z>(),
        ring::<T, form::Montgomery, X, Y, Z>(),
        ring::<T, form::Fp64, X, Y, Z>(),
        ring::<T, form::Shoup, X, Y, Z>(),
        ring::<T, form::Folded, X, Y, Z>(),
        [on!(T: Pow<FastModulus<T>>), vec![dot_kernel::<T>(), one_base::<T>()[0]]].concat(),
        on!(u128: PowWide<FastModulus<T>>),
        long_kernels::<u32, T>(),
        long_kernels::<u64, T>(),
        pow_table_kernels::<T>(),
        rns::<T>(),
    ]
}

/// Groups of kernels, each of which is compiled as one program.
fn every_kernel() -> Vec<Vec<Kernel>> {
    let others = vec![
        [
            divisions::<u8, u8>(),
            divisions::<i8, i8>(),
            divisions::<u16, u16>(),
            divisions::<i16, i16>(),
        ]
        .concat(),
        [
            divisions::<u32, u32>(),
            divisions::<i32, i32>(),
            divisions::<u64, u32>(),
            divisions::<i64, i32>(),
        ]
        .concat(),
        [divisions::<u64, u64>(), divisions::<i64, i64>()].concat(),
        [divisions::<u128, u32>(), divisions::<u128, u64>(), divisions::<u128, u128>()].concat(),
        [divisions::<i128, i32>(), divisions::<i128, i64>(), divisions::<i128, i128>()].concat(),
        [divisions::<i64, u32>(), divisions::<i128, u32>(), divisions::<i128, u64>()].concat(),
        [divisions::<Index23, u32>(), divisions::<Index52, u32>(), divisions::<Index52, u64>()]
            .concat(),
        [
            without_set_up::<u32>(),
            without_set_up::<i32>(),
            without_set_up::<u64>(),
            without_set_up::<i64>(),
        ]
        .concat(),
        [
            on!(u64: RemEuclidU32<FastModDiv<u32>>),
            on!(i64: RemEuclidU32<FastModDiv<i32>>, RemEuclidU32<FastModDiv<u32>>),
            on!(u128: RemEuclidU32<FastModDiv<u32>>, NewtonDiv, NewtonRem, NewtonDivRem),
            on!(i128: RemEuclidU32<FastModDiv<i32>>, NewtonDiv, NewtonRem, NewtonDivRem),
            on!(i128: RemEuclidU32<FastModDiv<u32>>),
            on!(Index52: RemEuclidU32<FastModDiv<u32>>),
        ]
        .concat(),
        on!(u32: Offset<StridedLayout<u32, 6>>, Gather<1>, Gather<4>, Gather<32>),
        on!(i32: Offset<StridedLayout<i32, 25, i64, 3>>),
        on!(u64: Offset<StridedLayout<u64, 32>>),
        fill_kernels(),
        matmul_kernels(),
    ];
    [others, modular::<u32, i32, u64, i64>(), modular::<u64, i64, u128, i128>()].concat()
}

fn inverses_and_rows<T: Unsigned>() -> Vec<Kernel> {
    fn product<T: Unsigned, F: Form>() -> Kernel {
        on!(F::Element<T>: Mul<Ring<T, F>>)[0]
    }
    let inverse = on!(T: Inverse<FastModulus<T>>)[0];
    let by_row = [
        inverse,
        one_base::<T>()[1],
        on!(T: PowBy<FastModulus<T>>)[0],
        on!(u8: Div<FastModDiv<u8>>)[0],
        product::<T, form::Any>(),
        product::<T, form::Montgomery>(),
        product::<T, form::Fp64>(),
        product::<T, form::Shoup>(),
        product::<T, form::Folded>(),
    ];
    by_row.map(|kernel| kernel.per_row(true)).into_iter().chain([inverse]).collect()
}

/// There are hundreds, so these cover each arithmetic, work and kind of size once or twice.
fn some_transforms() -> Vec<Kernel> {
    let kernel = |(kernel, arithmetic, work, levels, word_bits)| {
        let mut step = sys::warpmod_ntt_step { arithmetic, ..Default::default() };
        (step.call.work, step.plan.shape.levels, step.plan.shape.word_bits) =
            (work, levels, word_bits);
        transform_kernel(kernel, &step)
    };
    use sys::{
        WARPMOD_NTT_FORWARD as FORWARD, WARPMOD_NTT_INVERSE as INVERSE,
        WARPMOD_NTT_PRODUCT as PRODUCT, WARPMOD_NTT_SPLIT as SPLIT, WARPMOD_NTT_WHOLE as WHOLE,
    };
    let cases = [
        (WHOLE, sys::WARPMOD_LAZY30, PRODUCT, 1, 32),
        (SPLIT, sys::WARPMOD_LAZY31, FORWARD, 24, 32),
        (SPLIT, sys::WARPMOD_MONTGOMERY32, INVERSE, 13, 32),
        (SPLIT, sys::WARPMOD_DOUBLES, INVERSE, 18, 64),
        (SPLIT, sys::WARPMOD_LAZY60, FORWARD, 16, 64),
        (WHOLE, sys::WARPMOD_LAZY62, INVERSE, 7, 64),
        (WHOLE, sys::WARPMOD_GOLDILOCKS, FORWARD, 12, 64),
        (WHOLE, sys::WARPMOD_MONTGOMERY64, INVERSE, 3, 64),
        (sys::WARPMOD_NTT_REVERSAL, sys::WARPMOD_DOUBLES, FORWARD, 12, 64),
    ];
    cases.map(kernel).into()
}

fn compile_for(architecture: u32, method: Method) {
    // These spill a few words, which is faster than having fewer blocks at a time.
    let lenient = [some_transforms(), inverses_and_rows::<u32>(), inverses_and_rows::<u64>()];
    let strict = every_kernel().into_iter().map(|group| (group, false));
    let groups = Vec::from_iter(lenient.map(|group| (group, true)).into_iter().chain(strict));
    groups.par_iter().for_each(|(group, may_spill)| {
        let source: String = group.iter().map(Kernel::source).collect();
        let names = Vec::from_iter(group.iter().map(|kernel| kernel.expression(method)));
        let mut compiler = Compiler::new(architecture, method).option("-Xptxas=--warning-as-error");
        if !may_spill {
            compiler = compiler.option("-Xptxas=--warn-on-spills");
        }
        let compiled = compiler.instantiate(&source, &names);
        let (_, symbols) = compiled.unwrap_or_else(|error| panic!("{}: {error}", names[0]));
        assert_eq!(symbols.len(), group.len());
    });
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_compiles_every_kernel_for_sm_90() {
    compile_for(90, Method::Fp64);
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_compiles_every_kernel_for_other_cards() {
    compile_for(75, Method::Integer);
    compile_for(80, Method::Fp64);
    compile_for(120, Method::Integer);
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_compiles_each_header_alone() {
    // The host's headers are those that need a system header, by themselves or through ours, and
    // private ones that have host functions.
    let names = HEADERS.iter().map(|header| header.0);
    let promised = ["/warpmod.hpp", "/ntt_view.hpp", "/pow_table_view.hpp", "/mrg32k3a.hpp"];
    names.filter(|name| name.starts_with("warpmod/")).for_each(|name| {
        // The promised headers include all that a kernel can.
        let is_promised = promised.iter().any(|end| name.ends_with(end));
        for standard in
            ["--std=c++17", "--std=c++20"].into_iter().take(1 + usize::from(is_promised))
        {
            let compiler = Compiler::new(90, Method::Fp64).option(standard);
            let Err(error) = compiler.cubin(&format!("#include <{name}>")) else { continue };
            let error = error.to_string();
            let is_for_host = error.contains("open source file")
                || name.contains("/detail/") && error.contains("considered a host function");
            assert!(is_for_host && !is_promised, "{name}: {error}");
        }
    });
}
