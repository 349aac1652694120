//! Writes `shaders.rs`, which lists the wall's shaders in WebGL's language by their entry points.
//!
//! The translator is slow to compile, so the list is empty without the `glsl` feature. Only the
//! page's own build turns that on.

#[cfg(feature = "glsl")]
mod glsl;

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "glsl")]
    let shaders = glsl::shaders()?;
    #[cfg(not(feature = "glsl"))]
    let shaders: Vec<(String, String)> = Vec::new();
    let path = Path::new(&env::var("OUT_DIR")?).join("shaders.rs");
    Ok(fs::write(path, format!("&{shaders:?}"))?)
}
