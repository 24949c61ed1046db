//! Compiles the C ABI, and lists the headers that the crate embeds for NVRTC.

use std::{env, error::Error, fs, path::PathBuf};

fn files(pattern: &str) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    Ok(glob::glob(pattern)?.collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-changed=include");
    println!("cargo::rerun-if-changed=csrc");
    println!("cargo::rustc-check-cfg=cfg(has_avx2, has_avx512, has_models)");
    println!("cargo::metadata=include={}", root.join("include").display());

    let mut build = cc::Build::new();
    // Our own fuzzer must see the branches of the C++ too, which takes clang. A dependent's need not.
    if ["CARGO_CFG_FUZZING", "CARGO_FEATURE_INTERNAL_MODELS"]
        .iter()
        .all(|name| env::var_os(name).is_some())
    {
        build
            .compiler(env::var("CXX").unwrap_or("clang++".into()))
            .flag("-fsanitize=fuzzer-no-link");
        if let Ok(sanitizers) = env::var("CARGO_CFG_SANITIZE") {
            build.flag(format!("-fsanitize={sanitizers}"));
        }
    }
    if env::var_os("CARGO_FEATURE_INTERNAL_MODELS").is_some() {
        // An example gets the tests' features too, and the models would double its C++ build.
        if env::var("PROFILE")? == "debug" || env::var_os("CARGO_CFG_FUZZING").is_some() {
            build.define("WARPMOD_MODELS", None);
            println!("cargo::rustc-cfg=has_models");
        }
        // Our tests run each width of vector, and show those that this CPU lacks as ignored.
        #[cfg(target_arch = "x86_64")]
        for (name, is_there) in [
            ("has_avx2", is_x86_feature_detected!("avx2")),
            ("has_avx512", is_x86_feature_detected!("avx512bw")),
        ] {
            is_there.then(|| println!("cargo::rustc-cfg={name}"));
        }
    }
    build
        .cpp(true)
        .std("c++17")
        .opt_level(3) // The loops are vectorised in every profile.
        .debug(false)
        .includes(["include", "csrc"])
        .files(files("csrc/**/*.cpp")?)
        .try_compile("warpmod")?;

    let mut headers = String::from("&[\n");
    for folder in ["include", "csrc"] {
        for path in files(&format!("{folder}/**/*.*h*"))? {
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            headers += &format!("({name:?}, include_str!({:?})),\n", root.join(&path));
        }
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("headers.rs"), headers + "]")?;
    Ok(())
}
