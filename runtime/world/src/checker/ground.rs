//! Checks the ground: its size, its sky, its look, and that every thing is placed on it.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::Checker;
use crate::definition::parse_colour;
use crate::file::File;

/// The lengths that a side of the ground may have, in metres.
const SIDES_M: RangeInclusive<f32> = 1.0..=200.0;

impl Checker<'_> {
    pub(super) fn check_ground(&mut self, files: &[File]) {
        let grounds: Vec<_> = files
            .iter()
            .enumerate()
            .filter_map(|(index, file)| Some((index, file.ground.as_ref()?)))
            .collect();
        let [(file, ground)] = grounds[..] else {
            let remedy = "give one of its files, and only one, a \
                `ground: (size: (10, 6), sky: (\"#bfe6ff\", \"#ffffff\"))`";
            self.error("ground", "a world has one ground", remedy);
            return;
        };
        self.file = file;
        if !SIDES_M.contains(&ground.size.x) || !SIDES_M.contains(&ground.size.y) {
            self.error(
                "size",
                "the ground cannot be this size",
                "give each side from 1 to 200 metres",
            );
        }
        self.world.size = ground.size;
        self.world.is_upright = ground.upright;
        self.world.sky = [&ground.sky.0, &ground.sky.1].map(|text| self.check_sky_colour(text));
        self.world.ground = self.check_parts(&ground.look);
        for (index, file) in files.iter().enumerate() {
            for thing in &file.things {
                let Some(at) = thing.at else {
                    continue;
                };
                if at.clamp(Vec2::ZERO, ground.size.abs()) != at {
                    self.file = index;
                    self.error(
                        &thing.is,
                        format!("a \"{}\" is placed off the ground", thing.is),
                        "keep `at` within the ground's size",
                    );
                }
            }
        }
    }

    fn check_sky_colour(&mut self, text: &str) -> [u8; 3] {
        if let Some(colour) = parse_colour(text) {
            return colour;
        }
        self.error(
            text,
            format!("\"{text}\" is not a colour"),
            "write one such as \"#bfe6ff\"",
        );
        [0; 3]
    }
}
