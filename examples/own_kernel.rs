//! Your own kernel, with a divisor and a power table from Rust as its arguments.

use std::process::ExitCode;

use warpmod::cudarc::driver::{LaunchConfig, PushKernelArg};
use warpmod::{Backend, FastModDiv, Gpu, PowTable, Result};

const SOURCE: &str = r#"
#include <warpmod/warpmod.hpp>
using namespace warpmod;

// Counts the pairs whose power is in each residue class modulo d.
extern "C" __global__ void by_class(pow_table_view<uint32_t> table, fast_mod_div<uint32_t> d,
                                    uint32_t* counts) {
  const uint32_t value = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&counts[value % d], table.pairs(value).size());
}"#;

fn run() -> Result<()> {
    let gpu = Gpu::open(0)?;
    let kernel = gpu.compile(SOURCE)?.load_function("by_class")?;
    let table = PowTable::build(&gpu, 65521u32, 1..=100, 1..=10)?;
    let (view, d, mut counts) = (table.view()?, FastModDiv::new(7u32)?, gpu.zeros::<u32>(7)?);

    let mut launch = gpu.stream().launch_builder(&kernel);
    launch.arg(&view).arg(&d).arg(&mut counts);
    // SAFETY: the arguments are the kernel's, and `counts` has an element for each remainder.
    unsafe { launch.launch(LaunchConfig::for_num_elems(65521)) }?;

    let mut expected = [0; 7];
    for (z, r) in (1..=100).flat_map(|z| (1..=10).map(move |r| (z, r))) {
        expected[table.value(z, r) as usize % 7] += 1;
    }
    assert_eq!(gpu.download(&counts)?, expected);
    println!("powers modulo 65521, by their class modulo 7: {expected:?}");
    Ok(())
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
