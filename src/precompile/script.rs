//! The build script. It compiles the registered solvers with full optimisation, whatever the profile.
//!
//! Cargo has one level of optimisation for a whole package, and optimising the harness would
//! triple the first build. A second package would do, but could not be installed from one archive.

use std::env::{var, var_os};
use std::path::PathBuf;
use std::process::{Command, Stdio};

fn main() {
    if var_os("CARGO_CFG_UNIX").is_none() {
        println!("cargo::error=rj does not run on this system: it needs Linux or macOS, so on Windows use WSL.");
        return;
    }
    println!("cargo::rustc-check-cfg=cfg(precompiled)");
    let out = PathBuf::from(var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let compiled = Command::new(var_os("RUSTC").expect("Cargo sets RUSTC"))
        .args(["src/precompile/solvers.rs", "--crate-name=ricochet_solvers", "--crate-type=rlib", "--edition=2024"])
        .args(flags.split('\x1f').filter(|flag| !flag.is_empty()))
        .args(["-Copt-level=3", "-Ccodegen-units=1", "--cap-lints=allow", "--emit=link,dep-info"])
        .args(["--target", &var("TARGET").expect("Cargo sets TARGET"), "--out-dir"])
        .arg(&out)
        .stderr(Stdio::null())
        .status();
    if !compiled.is_ok_and(|status| status.success()) {
        // `main.rs` then takes them as plain modules, and Cargo shows any error in its usual way.
        println!("cargo::rerun-if-changed=solutions");
        if var("OPT_LEVEL").is_ok_and(|level| level != "3") {
            println!("cargo::warning=a registered solver does not build with std alone, so time them with --release");
        }
        return;
    }
    let read = std::fs::read_to_string(out.join("ricochet_solvers.d")).expect("rustc lists what it read");
    for file in read.lines().filter_map(|line| line.strip_suffix(':')) {
        println!("cargo::rerun-if-changed={}", file.replace("\\ ", " "));
    }
    println!("cargo::rustc-link-search=crate={}", out.display());
    println!("cargo::rustc-cfg=precompiled");
}
