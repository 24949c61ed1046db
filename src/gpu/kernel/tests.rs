//! Every kernel compiles, by the name that the crate gives it, for each supported generation.

use std::ops::Range;

use rayon::prelude::*;

use super::Kernel;
use crate::batch::{Family, Functor, Stateless};
use crate::form::{self, Form};
use crate::gpu::nvrtc::{Compiler, HEADERS};
use crate::modular::long_kernel;
use crate::random::fill_kernel;
use crate::tables::{PackedState, PowState};
use crate::word::Typed;
use crate::{FastModDiv, FastModulus, Index52, Method, Ring, StridedLayout, Unsigned, sys};

fn maps<V: Family<T>, T>(ops: Range<u32>) -> Vec<Kernel> {
    ops.map(|op| Kernel::map(Functor { op, ..V::FUNCTOR }, false)).collect()
}

fn ring<T: Unsigned, F: Form, X: Typed, Y: Typed, Z: Typed>(end: u32) -> Vec<Kernel> {
    let reduce = || sys::WARPMOD_REDUCE..sys::WARPMOD_REDUCE + 1;
    let rows =
        Kernel::map(Functor { op: sys::WARPMOD_MUL, ..<Ring<T, F> as Family<T>>::FUNCTOR }, true);
    let others = [
        maps::<Ring<T, F>, X>(reduce()),
        maps::<Ring<T, F>, Y>(reduce()),
        maps::<Ring<T, F>, Z>(reduce()),
    ];
    [maps::<Ring<T, F>, T>(0..end), others.concat(), vec![rows]].concat()
}

fn long<L: Unsigned, T: Unsigned>() -> Vec<Kernel> {
    [0, 1, 2, 4, 8, 16, 32].map(Some).into_iter().chain([None]).map(long_kernel::<L, T>).collect()
}

fn modular<T: Unsigned, X: Typed, Y: Typed, Z: Typed>() -> Vec<Vec<Kernel>> {
    vec![
        ring::<T, form::Any, X, Y, Z>(sys::WARPMOD_MODULAR_OPS),
        ring::<T, form::Montgomery, X, Y, Z>(sys::WARPMOD_POW),
        ring::<T, form::Fp64, X, Y, Z>(sys::WARPMOD_POW),
        ring::<T, form::Shoup, X, Y, Z>(sys::WARPMOD_POW),
        ring::<T, form::Folded, X, Y, Z>(sys::WARPMOD_POW),
        vec![FastModulus::<T>::DOT_KERNEL],
        long::<u32, T>(),
        long::<u64, T>(),
    ]
}

/// Groups of kernels, each of which is compiled as one program.
fn every_kernel() -> Vec<Vec<Kernel>> {
    macro_rules! each {
        ($ops:expr; $($value:ty: $input:ty),*) => { vec![$(maps::<$value, $input>(0..$ops)),*] };
    }
    type D<T> = FastModDiv<T>;
    [
        each!(sys::WARPMOD_DIVISION_OPS; D<u8>: u8, D<i8>: i8, D<u16>: u16, D<i16>: i16, D<u32>: u32,
            D<i32>: i32, D<u64>: u64, D<i64>: i64, D<u32>: u64, D<i32>: i64, D<u32>: Index52, D<u64>: Index52),
        each!(sys::WARPMOD_PLAIN_OPS; Stateless: u32, Stateless: i32, Stateless: u64, Stateless: i64),
        each!(1; StridedLayout<u32, 6>: u32, StridedLayout<i32, 25, i64, 3>: i32, StridedLayout<u64, 32>: u64),
        each!(1; PowState<u32>: u32, PowState<u64>: u64, PackedState<1>: u32, PackedState<4>: u32, PackedState<32>: u32),
        vec![
            ["find_staged", "build_step"].map(PowState::<u32>::kernel).to_vec(),
            ["find_staged", "build_step"].map(PowState::<u64>::kernel).to_vec(),
            vec![fill_kernel::<u32>(), fill_kernel::<f32>(), fill_kernel::<f64>()],
        ],
        modular::<u32, i32, u64, i64>(),
        modular::<u64, i64, u128, i128>(),
    ]
    .concat()
}

fn compile_for(architecture: u32, method: Method) {
    every_kernel().par_iter().for_each(|group| {
        let source: String = group.iter().map(Kernel::source).collect();
        let names = Vec::from_iter(group.iter().map(|kernel| kernel.expression(method)));
        let compiler = Compiler::new(architecture, method)
            .option("-Xptxas=--warn-on-spills")
            .option("-Xptxas=--warning-as-error");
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
    let for_the_host = ["warpmod.h", "/pow_table.hpp", "device_pow_table.cuh", "device_method.cuh"];
    let names = HEADERS.iter().map(|header| header.0).filter(|name| name.starts_with("warpmod/"));
    for name in names.filter(|name| !for_the_host.iter().any(|end| name.ends_with(end))) {
        for standard in ["--std=c++17", "--std=c++20"] {
            let compiler = Compiler::new(90, Method::Fp64).option(standard);
            compiler
                .cubin(&format!("#include <{name}>"))
                .unwrap_or_else(|error| panic!("{name}: {error}"));
        }
    }
}
