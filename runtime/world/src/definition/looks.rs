//! The checked parts that a family's look is built from.

use acta::Expression;
use glam::{Vec2, Vec3};

use super::Code;

/// A checked [`file::Part`](crate::file::Part), which describes each variant.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    Block {
        at: Vec3,
        half: Vec3,
        is_round: bool,
        paint: Paint,
    },
    Tube([Vec3; 2], Vec2, Paint),
    Pair(Vec<Part>),
    When(Code<Expression>, Vec<Part>),
    Like(Code<Expression>, Vec3, f32),
    Sway(Vec3, Vec3, Vec<Part>),
    Facing(Vec3, Vec<Part>),
    Picture(Code<Expression>, Vec3, f32),
}

/// A part's colour: either a fixed one, or the one that an attribute of the thing holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Paint {
    Fixed([u8; 3]),
    Attribute(usize),
}

/// Reads a colour that is written as `"#rrggbb"`.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || digits.starts_with('+') {
        return None;
    }
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}
