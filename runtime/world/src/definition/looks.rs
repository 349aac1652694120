//! Toys: what families look like.

use acta::{Expression, compile_expression};
use glam::{Vec2, Vec3};

use super::checker::Checker;
use super::{Code, families};
use crate::file::{self, File};

/// A [`file::Part`], checked.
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Paint {
    Fixed([u8; 3]),
    Attribute(usize),
}

/// The colour that `"#rrggbb"` writes.
pub(crate) fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}

impl Checker<'_> {
    /// A family without a look of its own has that of its nearest ancestor.
    pub(super) fn looks(&mut self, files: &[File]) {
        let own = |(file, _, family): (usize, _, &file::Family)| {
            self.file = file;
            self.parts(&family.look)
        };
        let own: Vec<_> = families::written(files).into_iter().map(own).collect();
        for family in &mut self.world.families {
            family.look = family
                .lineage
                .iter()
                .map(|&id| &own[id])
                .find(|it| !it.is_empty())
                .cloned()
                .unwrap_or_default();
        }
    }

    pub(super) fn parts(&mut self, written: &[file::Part]) -> Vec<Part> {
        written.iter().filter_map(|part| self.part(part)).collect()
    }

    fn part(&mut self, written: &file::Part) -> Option<Part> {
        use file::Part as Written;
        Some(match written {
            Written::Ball(at, half, colour) | Written::Box(at, half, colour) => Part::Block {
                at: *at,
                half: half.abs(),
                is_round: matches!(written, Written::Ball(..)),
                paint: self.paint(colour)?,
            },
            Written::Tube(from, to, radii, colour) => {
                Part::Tube([*from, *to], radii.abs(), self.paint(colour)?)
            }
            Written::Pair(parts) => Part::Pair(self.parts(parts)),
            Written::When(condition, parts) => {
                Part::When(self.code(condition, compile_expression)?, self.parts(parts))
            }
            Written::Like(family, at, scale) => {
                Part::Like(self.code(family, compile_expression)?, *at, *scale)
            }
            Written::Sway(about, degrees, parts) => Part::Sway(*about, *degrees, self.parts(parts)),
            Written::Facing(at, parts) => Part::Facing(*at, self.parts(parts)),
        })
    }

    fn paint(&mut self, text: &str) -> Option<Paint> {
        let paint = colour(text).map(Paint::Fixed).or(self
            .world
            .attribute(text)
            .ok()
            .map(Paint::Attribute));
        if paint.is_none() {
            self.error(
                text,
                format!("\"{text}\" is not a colour"),
                "write one such as \"#ff8800\", or the name of an attribute that holds one",
            );
        }
        paint
    }
}
