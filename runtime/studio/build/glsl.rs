//! Translates the wall's shaders from WGSL, so that Max's face and the lighting are written once.

use std::error::Error;

use naga::{
    Module,
    back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags},
    compact::{KeepUnused, compact},
    valid::{Capabilities, ValidationFlags, Validator},
};

#[path = "../../compose/src/shaders.rs"]
mod wgsl;

/// WebGL cannot read single samples, so the page resolves the figures in its own way.
const LEFT_OUT: &str = "resolved";

/// The GLSL of each entry point, under a name such as `solid/head`.
pub fn shaders() -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let mut shaders = Vec::new();
    for (file, source) in [("flat", wgsl::FLAT), ("solid", wgsl::SOLID)] {
        // WebGL lacks these two ways of interpolating. The stage has no perspective, and a flat
        // value is the same at every corner, so the usual way gives the same picture.
        let source = source
            .replace("@interpolate(linear)", "")
            .replace("@interpolate(flat)", "");
        let module = naga::front::wgsl::parse_str(&source)?;
        for entry in &module.entry_points {
            if entry.name != LEFT_OUT {
                let glsl = translate(module.clone(), &entry.name)?;
                shaders.push((format!("{file}/{}", entry.name), glsl));
            }
        }
    }
    Ok(shaders)
}

fn translate(mut module: Module, entry_point: &str) -> Result<String, Box<dyn Error>> {
    module
        .entry_points
        .retain(|entry| entry.name == entry_point);
    compact(&mut module, KeepUnused::No);
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    let options = Options {
        version: Version::Embedded {
            version: 300,
            is_webgl: true,
        },
        // By default Y is turned over, which suits a texture but not a canvas.
        writer_flags: WriterFlags::empty(),
        ..Default::default()
    };
    let pipeline = PipelineOptions {
        shader_stage: module.entry_points[0].stage,
        entry_point: entry_point.to_owned(),
        multiview: None,
    };
    let mut glsl = String::new();
    Writer::new(
        &mut glsl,
        &module,
        &info,
        &options,
        &pipeline,
        Default::default(),
    )?
    .write()?;
    Ok(glsl)
}
