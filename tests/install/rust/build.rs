//! A dependent's build script, which compiles CUDA with the headers that warpmod exports.

use std::{env, process::Command};

fn main() {
    let [include, out] = ["DEP_WARPMOD_INCLUDE", "OUT_DIR"].map(|name| env::var(name).unwrap());
    let nvcc = Command::new("nvcc")
        .args([
            "-cubin",
            "-arch=sm_90",
            "-I",
            &include,
            "kernel.cu",
            "-o",
            &format!("{out}/kernel.cubin"),
        ])
        .status();
    assert!(nvcc.unwrap().success());
}
