//! The C++ headers as their users meet them: the programs in `tests/cpp` and `tests/kernels`, and
//! what must not compile or run. `CXX` and `CXXFLAGS` choose the compiler and add flags, and
//! `WARPMOD_TEST_OPTION` adds one for NVRTC.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;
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

#[track_caller]
fn assert_ok(output: &Output) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Precompiles the library's headers, whose parsing is most of a small test's time. Returns the flag
/// that brings them in.
fn precompile(name: &str, flags: &[&str]) -> String {
    fs::write(scratch(name), "#include <warpmod/warpmod.hpp>\n").unwrap();
    assert_ok(&build(
        &scratch(name),
        &format!("{name}.gch"),
        &[flags, &["-x", "c++-header"]].concat(),
    ));
    format!("-include{}", scratch(name).display())
}

const STRICT: [&str; 6] = ["-Og", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"];

/// The flags for a test that sets no macro or option of its own.
fn usual(is_portable: bool) -> [&'static str; 2] {
    static INCLUDES: [OnceLock<String>; 2] = [const { OnceLock::new() }; 2];
    let (name, flag) = if is_portable {
        ("portable.hpp", "-DWARPMOD_PORTABLE")
    } else {
        ("native.hpp", "-UWARPMOD_PORTABLE")
    };
    let make = || precompile(name, &[&STRICT[..], &[flag]].concat());
    [flag, INCLUDES[usize::from(is_portable)].get_or_init(make)]
}

fn passes_on_host(name: &str, flags: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cpp/{name}.cpp"));
    let program = format!("{name}{}", flags.first().unwrap_or(&""));
    assert_ok(&build(&source, &program, &[&STRICT, flags].concat()));
    assert_ok(&Command::new(scratch(&program)).output().unwrap());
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
                super::passes_on_host(stringify!($both), &super::usual(false));
            }

            #[test]
            #[ignore = "a second build of each program, which .ci/run makes"]
            fn host_portable() {
                super::passes_on_host(stringify!($both), &super::usual(true));
            }

            device_tests!("../cpp/", $both, ".cpp", 1);
        })*

        $(#[test]
        fn $host() {
            passes_on_host(stringify!($host), &usual(false));
        })*

        $(mod $device {
            device_tests!("../kernels/", $device, ".cu", 1 << 20);
        })*
    };
}

programs! {
    anywhere: argument_types, butterflies, pinned_draws, normal_spares, division_types, wide_types, layouts, rings, folds, packed_tables,
        mod_ints, own_rings, batch_inverses, prime_fields, byte_planes;
    host: every_topic, host_memory, fast_fp64, standard_types, lucas, host_tables, transforms, stored_formats,
        host_rns, hand_over, matrices;
    device: block_inverses, byte_products, exhaustive_division, exhaustive_newton, exhaustive_primes, exhaustive_reciprocals;
}

#[test]
fn windows_macros() {
    passes_on_host("windows_macros", &[]);
}

#[test]
fn f64_model() {
    passes_on_host("f64_model", &["-frounding-math"]);
}

#[test]
fn stretching() {
    passes_on_host("stretching", &["-frounding-math"]);
}

/// GCC fuses products with sums from -O2.
#[test]
fn rounding_modes() {
    passes_on_host("rounding_modes", &["-frounding-math", "-O2"]);
}

#[test]
fn pair_iterators() {
    passes_on_host("pair_iterators", &usual(false));
    passes_on_host("pair_iterators", &["-std=c++20"]);
}

/// Each line of the table is a stage, the words of the message, and a statement.
#[test]
fn refusals_name_their_cause() {
    let lines = include_str!("../cpp/refusals.txt").lines().filter(|line| !line.starts_with('#'));
    let rows = lines.map(|line| {
        <[_; 3]>::try_from(Vec::from_iter(line.splitn(3, '|').map(str::trim))).unwrap()
    });
    let (at_run_time, at_compile_time): (Vec<_>, Vec<_>) = rows.partition(|row| row[0] == "run");
    let compile = |body: &str, flag| {
        fs::write(
            scratch("refusal.cpp"),
            format!("using namespace warpmod;\nint main(int, char** words) {{ {body} }}"),
        )
        .unwrap();
        build(&scratch("refusal.cpp"), "refusal", &[&usual(false)[..], &[STRICT[0], flag]].concat())
    };
    let assert_refused = |output: Output, [_, cause, code]: [&str; 3]| {
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{code}\n{message}");
    };

    for row in at_compile_time {
        assert_refused(compile(row[2], "-fsyntax-only"), row);
    }
    // One program has all the others, and its argument picks one.
    let case =
        |(i, row): (usize, &[&str; 3])| format!("if (atoi(words[1]) == {i}) {{ {} }}\n", row[2]);
    assert_ok(&compile(&String::from_iter(at_run_time.iter().enumerate().map(case)), "-w"));
    for (i, row) in at_run_time.into_iter().enumerate() {
        assert_refused(Command::new(scratch("refusal")).arg(i.to_string()).output().unwrap(), row);
    }
}
