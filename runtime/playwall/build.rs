//! Asks the linker for a smaller binary, in each way that works on this machine.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The first merges identical functions, and needs lld or gold. The second packs relocations, and
/// needs glibc 2.36.
const SHRINKERS: [&str; 2] = ["-Wl,--icf=all", "-Wl,-z,pack-relative-relocs"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("HOST") == env::var_os("TARGET") {
        for flag in SHRINKERS {
            if works(flag).is_some() {
                println!("cargo::rustc-link-arg-bins={flag}");
            }
        }
    }
}

/// An empty program links with it, and then runs.
fn works(flag: &str) -> Option<()> {
    let probe = Path::new(&env::var_os("OUT_DIR")?).join("probe");
    fs::write(probe.with_extension("rs"), "fn main() {}").ok()?;
    let mut compile = Command::new(env::var_os("RUSTC")?);
    compile
        .arg(probe.with_extension("rs"))
        .arg("-o")
        .arg(&probe)
        .arg(format!("-Clink-arg={flag}"));
    compile.args(
        env::var("CARGO_ENCODED_RUSTFLAGS")
            .unwrap_or_default()
            .split_terminator('\x1f'),
    );
    let succeeds = |command: &mut Command| {
        command
            .stderr(Stdio::null())
            .status()
            .is_ok_and(|status| status.success())
    };
    (succeeds(&mut compile) && succeeds(&mut Command::new(probe))).then_some(())
}
