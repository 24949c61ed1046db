//! The C++ headers as their users meet them: the programs in `tests/cpp` and `tests/kernels`, and
//! what must not compile or run. `CXX` and `CXXFLAGS` choose the compiler and add flags, and
//! `WARPMOD_TEST_OPTION` adds one for NVRTC.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn build(source: &Path, name: &str, flags: &[&str]) -> Output {
    Command::new(env::var("CXX").unwrap_or("c++".into()))
        .args(["-std=c++17", "-DNDEBUG", concat!("-I", env!("CARGO_MANIFEST_DIR"), "/include")])
        .args(flags)
        .args(env::var("CXXFLAGS").unwrap_or_default().split_whitespace())
        .args([source, Path::new("-o"), &scratch(name)])
        .output()
        .unwrap()
}

/// Compiles and runs a program. Gives the output of the step that failed, or of the run.
fn build_and_run(source: &Path, name: &str, flags: &[&str]) -> (bool, Output) {
    let built = build(source, name, flags);
    if built.status.success() {
        (true, Command::new(scratch(name)).output().unwrap())
    } else {
        (false, built)
    }
}

fn passes_on_host(name: &str, flags: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cpp/{name}.cpp"));
    let strict = ["-O1", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"];
    let (_, output) =
        build_and_run(&source, &format!("{name}{}", flags.len()), &[&strict, flags].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Compiles a test for a device, with its frame in place of the line that includes it.
#[cfg(feature = "gpu")]
fn cubin(compiler: warpmod::gpu::Compiler, source: &str) -> Vec<u8> {
    let include = source.lines().find(|line| line.ends_with("check.hpp\"")).unwrap();
    let (frame, test) = (include_str!("../cpp/check.hpp"), source.replace(include, ""));
    let compiler =
        env::var("WARPMOD_TEST_OPTION").into_iter().fold(compiler, |c, own| c.option(own));
    let cubin = compiler.cubin(&format!("{frame}\n#line 1\n{test}"));
    cubin.unwrap_or_else(|error| panic!("{error}"))
}

/// Runs a test's `run(checker&)` on `threads` threads, with each method as the default.
#[cfg(feature = "gpu")]
fn passes_on_device(source: &str, threads: u32) {
    use warpmod::cudarc::driver::{LaunchConfig, PushKernelArg};
    use warpmod::{Backend, Method, cudarc::nvrtc::Ptx};

    for method in [Method::Integer, Method::Fp64] {
        let gpu = crate::gpu::gpu().with_method(method);
        let cubin = cubin(gpu.compiler(), source);
        let module = gpu.stream().context().load_module(Ptx::from_binary(cubin)).unwrap();
        let kernel = module.load_function("run_checks").unwrap();
        let mut report = gpu.zeros::<u64>(2).unwrap();
        let (grid_dim, block_dim) = ((threads.div_ceil(128), 1, 1), (threads.min(128), 1, 1));
        let mut launch = gpu.stream().launch_builder(&kernel);
        // SAFETY: the kernel writes the two words of its one argument.
        unsafe {
            launch.arg(&mut report).launch(LaunchConfig {
                grid_dim,
                block_dim,
                shared_mem_bytes: 0,
            })
        }
        .unwrap();
        let report = gpu.download(&report).unwrap();
        assert_eq!(report[0], 0, "{method:?}: the check on this line failed");
        assert!(report[1] >= threads.into(), "{method:?}: too few checks ran");
        println!("{method:?}: {} checks", report[1]);
    }
}

macro_rules! device_tests {
    ($folder:literal, $name:ident, $extension:literal, $threads:expr) => {
        #[cfg(feature = "gpu")]
        const SOURCE: &str = include_str!(concat!($folder, stringify!($name), $extension));

        #[cfg(feature = "gpu")]
        #[test]
        #[ignore = "needs a GPU"]
        fn device() {
            super::passes_on_device(SOURCE, $threads);
        }

        #[cfg(feature = "gpu")]
        #[test]
        #[ignore = "needs NVRTC"]
        fn nvrtc_compiles() {
            let compiler = warpmod::gpu::Compiler::new(90, warpmod::Method::Fp64);
            assert!(super::cubin(compiler, SOURCE).starts_with(b"\x7fELF"));
        }
    };
}

macro_rules! programs {
    (anywhere: $($both:ident),*; host: $($host:ident),*; device: $($device:ident),*;) => {
        $(mod $both {
            #[test]
            fn host() {
                super::passes_on_host(stringify!($both), &[]);
            }

            #[test]
            fn host_portable() {
                super::passes_on_host(stringify!($both), &["-DWARPMOD_PORTABLE"]);
            }

            device_tests!("../cpp/", $both, ".cpp", 1);
        })*

        $(#[test]
        fn $host() {
            passes_on_host(stringify!($host), &["-frounding-math"]);
        })*

        $(mod $device {
            device_tests!("../kernels/", $device, ".cu", 1 << 20);
        })*
    };
}

programs! {
    anywhere: argument_types, butterflies, pinned_draws, normal_spares, division_types, wide_types, layouts, rings, folds, packed_tables,
        mod_ints, own_rings, batch_inverses, prime_fields, byte_planes;
    host: every_topic, host_memory, fast_fp64, windows_macros, f64_model, standard_types, lucas, host_tables, transforms, stretching,
        host_rns;
    device: block_inverses, byte_products, exhaustive_division, exhaustive_newton, exhaustive_primes, exhaustive_reciprocals;
}

/// GCC fuses products with sums from -O2.
#[test]
fn rounding_modes() {
    passes_on_host("rounding_modes", &["-frounding-math", "-O2"]);
}

#[test]
fn pair_iterators() {
    passes_on_host("pair_iterators", &[]);
    passes_on_host("pair_iterators", &["-std=c++20"]);
}

/// Each line of the table is a stage, the words of the message, and a statement.
#[test]
fn refusals_name_their_cause() {
    // Parsing the headers is most of each row's time, so they are precompiled.
    let header = scratch("refusals.hpp");
    fs::write(&header, "#include <warpmod/warpmod.hpp>\nusing namespace warpmod;\n").unwrap();
    assert!(build(&header, "refusals.hpp.gch", &["-x", "c++-header"]).status.success());
    let flags = ["-include", header.to_str().unwrap()];

    let rows = include_str!("../cpp/refusals.txt").lines().filter(|line| !line.starts_with('#'));
    for (i, row) in rows.enumerate() {
        let [stage, cause, code] = Vec::from_iter(row.splitn(3, '|').map(str::trim))[..] else {
            panic!("bad row: {row}");
        };
        let source = scratch(&format!("refusal{i}.cpp"));
        fs::write(&source, format!("int main() {{ {code} }}")).unwrap();
        let (compiled, output) = build_and_run(&source, &format!("refusal{i}"), &flags);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(compiled, stage == "run", "{row}\n{message}");
        assert!(!output.status.success() && message.contains(cause), "{row}\n{message}");
    }
}
