//! Checks what each family looks like.

use acta::compile_expression;

use super::Checker;
use super::families::written_families;
use crate::definition::{Paint, Part, parse_colour};
use crate::file::{self, File};

impl Checker<'_> {
    /// A family without a look of its own has that of its nearest ancestor.
    pub(super) fn check_looks(&mut self, files: &[File]) {
        let mut own_looks = Vec::new();
        for written in written_families(files) {
            self.file = written.file;
            own_looks.push(self.check_parts(&written.family.look));
        }
        for family in &mut self.world.families {
            let nearest = family.lineage.iter().find(|&&id| !own_looks[id].is_empty());
            if let Some(&id) = nearest {
                family.look = own_looks[id].clone();
            }
        }
    }

    pub(super) fn check_parts(&mut self, written: &[file::Part]) -> Vec<Part> {
        written
            .iter()
            .filter_map(|part| self.check_part(part))
            .collect()
    }

    fn check_part(&mut self, written: &file::Part) -> Option<Part> {
        use file::Part as Written;
        Some(match written {
            Written::Ball(at, half, colour) | Written::Box(at, half, colour) => Part::Block {
                at: *at,
                half: half.abs(),
                is_round: matches!(written, Written::Ball(..)),
                paint: self.check_paint(colour)?,
            },
            Written::Tube(from, to, radii, colour) => {
                Part::Tube([*from, *to], radii.abs(), self.check_paint(colour)?)
            }
            Written::Pair(parts) => Part::Pair(self.check_parts(parts)),
            Written::When(condition, parts) => {
                let condition = self.compile(condition, compile_expression)?;
                Part::When(condition, self.check_parts(parts))
            }
            Written::Like(family, at, scale) => {
                Part::Like(self.compile(family, compile_expression)?, *at, *scale)
            }
            Written::Sway(about, degrees, parts) => {
                Part::Sway(*about, *degrees, self.check_parts(parts))
            }
            Written::Facing(at, parts) => Part::Facing(*at, self.check_parts(parts)),
            Written::Picture(name, at, half) => {
                Part::Picture(self.compile(name, compile_expression)?, *at, half.abs())
            }
        })
    }

    fn check_paint(&mut self, text: &str) -> Option<Paint> {
        if let Some(colour) = parse_colour(text) {
            return Some(Paint::Fixed(colour));
        }
        if let Ok(attribute) = self.world.attribute(text) {
            return Some(Paint::Attribute(attribute));
        }
        self.error(
            text,
            format!("\"{text}\" is not a colour"),
            "write one such as \"#ff8800\", or the name of an attribute that holds one",
        );
        None
    }
}
