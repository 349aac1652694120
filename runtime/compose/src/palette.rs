//! The colours of everything but the characters.

use glam::Vec4;

/// Red, green and blue as sRGB values from 0 to 1, and opacity.
pub type Colour = Vec4;

/// An opaque colour from `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec4::new(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
        1.0,
    )
}

/// A colour as `0xRRGGBB`, without its opacity.
pub fn hex(colour: Colour) -> u32 {
    let [red, green, blue, _] = (colour * 255.0)
        .round()
        .to_array()
        .map(|channel| channel as u8);
    u32::from_be_bytes([0, red, green, blue])
}

pub const WHITE: Colour = rgb(0xffffff);
pub const CREAM: Colour = rgb(0xfffbf0);
pub const INK: Colour = rgb(0x2b3160);
pub const MIST: Colour = rgb(0xd5e2f2);
pub const GOLD: Colour = rgb(0xffc931);
pub const AMBER: Colour = rgb(0xef9412);
pub const CORAL: Colour = rgb(0xff7059);
pub const PINK: Colour = rgb(0xff86b4);
pub const VIOLET: Colour = rgb(0x8f6ae8);
pub const BLUE: Colour = rgb(0x3a9bf0);
pub const TEAL: Colour = rgb(0x1db8ad);
pub const GREEN: Colour = rgb(0x3fbb5c);

/// For things that come in many colours.
pub const BRIGHT_COLOURS: [Colour; 6] = [GOLD, CORAL, BLUE, PINK, GREEN, VIOLET];
