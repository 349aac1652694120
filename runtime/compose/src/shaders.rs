//! The shaders that paint a draw list, as WGSL. The studio's build translates them for WebGL.

/// Paints a `Canvas`.
pub const FLAT: &str = include_str!("shaders/flat.wgsl");

/// Bends and lights each `Part`, and paints the faces.
pub const SOLID: &str = concat!(
    include_str!("shaders/solid.wgsl"),
    include_str!("shaders/face.wgsl")
);
