//! Checks the things that a world begins with, and finds the player among them.

use acta::{Value, fold};

use super::{Checker, is_one_word};
use crate::MAX_THINGS;
use crate::definition::Placement;
use crate::file::{File, Values};

impl Checker<'_> {
    pub(super) fn check_things(&mut self, files: &[File]) {
        let mut total = 0usize;
        for (index, file) in files.iter().enumerate() {
            self.file = index;
            for thing in &file.things {
                let Some(family) = self.find_family(&thing.is) else {
                    continue;
                };
                let count = thing.count.unwrap_or(1);
                total = total.saturating_add(count);
                if total > MAX_THINGS {
                    self.error(
                        "count",
                        format!("a world has at most {MAX_THINGS} things"),
                        "make it smaller",
                    );
                    return;
                }
                let name = thing.name.as_deref().map(fold);
                if let Some(name) = &name {
                    self.check_thing_name(name, count);
                }
                let values = self.check_values(family, &thing.has);
                self.world.placements.push(Placement {
                    family,
                    name,
                    at: thing.at,
                    count,
                    values,
                });
            }
        }
        for (index, file) in files.iter().enumerate() {
            if let Some(name) = &file.player {
                self.file = index;
                self.check_player(name);
            }
        }
    }

    fn check_thing_name(&mut self, name: &str, count: usize) {
        let is_taken = ["me", "it"].contains(&name) || self.placement_named(name).is_some();
        if is_taken || count != 1 || !is_one_word(name) {
            self.error(
                name,
                format!("\"{name}\" cannot name this"),
                "give one thing one word that no other has",
            );
        }
    }

    /// The values with which a thing begins: its family's, except for those that are `written`.
    fn check_values(&mut self, family: usize, written: &Values) -> Vec<Value> {
        let mut values = self.world.families[family].values.clone();
        for (attribute, value) in written {
            match self.world.families[family].slot(&self.world, attribute) {
                Some(slot) => values[slot] = value.into(),
                None => self.report_missing_attribute(family, attribute, attribute),
            }
        }
        values
    }

    fn check_player(&mut self, name: &str) {
        self.world.player = self.placement_named(&fold(name));
        if self.world.player.is_none() {
            let placements = self.world.placements.iter();
            let known = placements
                .filter_map(|placement| placement.name.clone())
                .collect();
            self.report_unknown("thing", name, known);
        }
    }

    fn placement_named(&self, folded_name: &str) -> Option<usize> {
        self.world
            .placements
            .iter()
            .position(|placement| placement.name.as_deref() == Some(folded_name))
    }
}
