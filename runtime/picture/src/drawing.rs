//! Turning a drawing in SVG into pixels.

use image::RgbaImage;
use resvg::{tiny_skia, usvg};

use crate::Error;

/// A drawing is made at the size that it states, but no larger than this many pixels a side.
const LONGEST_SIDE: f32 = 1920.0;
/// One that states a smaller size than this is an icon, and is made large enough to fill a bubble.
const ICON_BELOW: f32 = 100.0;
const ICON_SIDE: f32 = 512.0;

/// Whether a file is SVG. No other kind of picture begins as XML does.
pub(crate) fn is_drawing(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.trim_ascii_start().starts_with(b"<") && contains(text, b"<svg")
}

/// Reads an SVG file. No other file is read.
pub(crate) fn parse(bytes: &[u8]) -> Result<usvg::Tree, Error> {
    if contains(bytes, b"<text") || contains(bytes, b"<image") {
        let cause = "the drawing has lettering or a photo in it, which Playwall cannot draw";
        return Err(Error(cause.into()));
    }
    usvg::Tree::from_data_nested(bytes, &usvg::Options::default())
        .map_err(|damage| Error(format!("the drawing is damaged ({damage})")))
}

/// Draws an SVG file. Its colours come out multiplied by alpha.
pub(crate) fn rasterise(bytes: &[u8]) -> Result<RgbaImage, Error> {
    let tree = parse(bytes)?;
    let stated = tree.size();
    let longest = stated.width().max(stated.height());
    let side = if longest < ICON_BELOW {
        ICON_SIDE
    } else {
        longest.min(LONGEST_SIDE)
    };
    let scale = side / longest;
    let [width, height] = [stated.width(), stated.height()].map(|it| (it * scale).ceil() as u32);
    let mut picture = RgbaImage::new(width, height);
    let mut pixels = tiny_skia::PixmapMut::from_bytes(&mut picture, width, height)
        .ok_or_else(|| Error("the drawing has no size".into()))?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut pixels);
    Ok(picture)
}

pub(crate) fn contains(bytes: &[u8], tag: &[u8]) -> bool {
    bytes.windows(tag.len()).any(|part| part == tag)
}
