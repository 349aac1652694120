//! Checks the interactions, and the matrices that give them to families.

use std::collections::{BTreeMap, BTreeSet};

use acta::{compile_block, compile_expression, fold};

use super::Checker;
use crate::definition::{Builtin, Interaction, Meaning, Row, look_up};
use crate::file::{self, File};

const MAX_CELLS: usize = 5000;

/// The behaviour that the files give to one family directly, before inheritance.
#[derive(Clone, Default)]
struct Behaviour {
    rows: Vec<Row>,
    updates: Vec<usize>,
    reactions: BTreeMap<String, Vec<usize>>,
}

/// Whom an interaction is done to.
#[derive(Clone, Copy)]
enum Target {
    Nobody,
    Anybody,
    Family(usize),
}

impl Checker<'_> {
    pub(super) fn check_behaviour(&mut self, files: &[File]) {
        let cells = |file: &File| {
            file.interactions.len() + file.matrix.len() + file.updates.len() + file.reactions.len()
        };
        if files.iter().map(cells).sum::<usize>() > MAX_CELLS {
            self.error(
                "matrix",
                format!("a world has at most {MAX_CELLS} interactions and rows"),
                "make it smaller",
            );
            return;
        }
        let ids = self.check_interactions(files);
        if self.has_errors() {
            return;
        }
        let mut behaviours = vec![Behaviour::default(); self.world.families.len()];
        for (index, file) in files.iter().enumerate() {
            self.file = index;
            for row in &file.matrix {
                if let Some((source, row)) = self.check_row(&ids, row) {
                    behaviours[source].rows.push(row);
                }
            }
            for update in &file.updates {
                let cell = self.check_cell(&ids, &update.family, &update.does, Target::Nobody);
                if let Some((family, does)) = cell {
                    behaviours[family].updates.push(does);
                }
            }
            for reaction in &file.reactions {
                let cell = self.check_cell(&ids, &reaction.family, &reaction.does, Target::Anybody);
                if let Some((family, does)) = cell {
                    let reactions = &mut behaviours[family].reactions;
                    reactions.entry(fold(&reaction.on)).or_default().push(does);
                }
            }
        }
        self.inherit(&behaviours);
        if !self.has_errors() {
            self.warn_of_unused(files, &ids, &behaviours);
        }
    }

    /// Compiles every interaction, and returns their IDs by their folded names.
    fn check_interactions(&mut self, files: &[File]) -> BTreeMap<String, usize> {
        let mut ids = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            self.file = index;
            for (name, interaction) in &file.interactions {
                if ids.insert(fold(name), ids.len()).is_some() {
                    self.error(
                        name,
                        format!("there are two interactions called \"{name}\""),
                        "rename one",
                    );
                }
                self.add_interaction(name, interaction);
            }
        }
        ids
    }

    fn add_interaction(&mut self, name: &str, written: &file::Interaction) {
        let [trigger, condition] = [&written.trigger, &written.condition]
            .map(|text| self.compile(text.as_ref()?, compile_expression));
        let Some(actions) = self.compile(&written.actions, compile_block) else {
            return;
        };
        if let Some(trigger) = &trigger {
            let words = trigger.compiled.words();
            if words.into_iter().any(|word| self.refers_to_target(word)) {
                self.error(
                    name,
                    format!("the trigger of \"{name}\" names `it`"),
                    "a trigger is about `me` alone; move that part to the condition",
                );
            }
        }
        let reported = actions.compiled.first_texts_of(Builtin::Report as usize);
        self.world
            .reports
            .extend(reported.iter().map(|event| fold(event)));
        self.world.interactions.push(Interaction {
            name: name.to_owned(),
            trigger,
            condition,
            actions,
        });
    }

    /// Checks one row of the interaction matrix, and returns it with its source family.
    fn check_row(
        &mut self,
        ids: &BTreeMap<String, usize>,
        row: &file::Row,
    ) -> Option<(usize, Row)> {
        let target_family = row.target.as_ref().and_then(|name| self.find_family(name));
        let target = match target_family {
            Some(family) => Target::Family(family),
            // The unknown family has been reported, and should not cause further errors.
            None if row.target.is_some() => Target::Anybody,
            None => Target::Nobody,
        };
        let (source, does) = self.check_cell(ids, &row.source, &row.does, target)?;
        let distance = row.distance.unwrap_or(f32::INFINITY);
        if distance.is_nan() || distance < 0.0 {
            self.error(
                &row.does,
                "a distance cannot be below 0",
                "give it in metres",
            );
        }
        let checked = Row {
            does,
            target: target_family,
            priority: row.priority,
            distance,
            in_passing: row.in_passing,
        };
        Some((source, checked))
    }

    /// Checks that a family and an interaction exist and fit one another, and returns their IDs.
    fn check_cell(
        &mut self,
        ids: &BTreeMap<String, usize>,
        family: &str,
        interaction: &str,
        target: Target,
    ) -> Option<(usize, usize)> {
        let family = self.find_family(family);
        let Some(does) = look_up(ids, interaction) else {
            let known = self.world.interaction_names().map(String::from).collect();
            self.report_unknown("interaction", interaction, known);
            return None;
        };
        let family = family?;
        self.check_fit(family, does, target);
        Some((family, does))
    }

    /// Checks that the source and the target have the attributes that the interaction names.
    fn check_fit(&mut self, source: usize, does: usize, target: Target) {
        let Interaction {
            name,
            trigger,
            condition,
            actions,
        } = &self.world.interactions[does];
        let tests = trigger
            .iter()
            .chain(condition)
            .flat_map(|test| test.compiled.words());
        let words: BTreeSet<_> = tests.chain(actions.compiled.words()).collect();
        let name = name.clone();
        if matches!(target, Target::Nobody) && words.iter().any(|&word| self.refers_to_target(word))
        {
            self.error(
                &name,
                format!("\"{name}\" names `it`, and is given no target"),
                "give its row of the matrix a `target`",
            );
        }
        for word in words {
            let Meaning::Attribute { of_me, id } = self.world.meanings[word] else {
                continue;
            };
            let families = &self.world.families;
            let family = match target {
                _ if of_me => source,
                Target::Family(target) => target,
                Target::Nobody | Target::Anybody => continue,
            };
            let has_attribute = if of_me {
                families[family].slots[id].is_some()
            } else {
                // It is enough that one kind of target has the attribute, which is null in the
                // rest.
                families
                    .iter()
                    .any(|kind| kind.slots[id].is_some() && kind.is_a(family))
            };
            if !has_attribute {
                let written = self.vocabulary.words()[word].name.clone();
                // Both "me." and "it." are three bytes long.
                self.report_missing_attribute(family, &written[3..], &written);
            }
        }
    }

    fn refers_to_target(&self, word: usize) -> bool {
        matches!(
            self.world.meanings[word],
            Meaning::Builtin(Builtin::It)
                | Meaning::Attribute { of_me: false, .. }
                | Meaning::Fact { of_me: false, .. }
        )
    }

    /// Gives each family its own behaviour and its ancestors'. A nearer family's row replaces an
    /// ancestor's row for the same interaction and target. Its reactions likewise replace an
    /// ancestor's reactions to the same message.
    fn inherit(&mut self, behaviours: &[Behaviour]) {
        for family in &mut self.world.families {
            let mut seen_cells = BTreeSet::new();
            let mut seen_updates = BTreeSet::new();
            for &ancestor in &family.lineage {
                let inherited = &behaviours[ancestor];
                for row in &inherited.rows {
                    if seen_cells.insert((row.does, row.target)) {
                        family.rows.push(*row);
                    }
                }
                for &does in &inherited.updates {
                    if seen_updates.insert(does) {
                        family.updates.push(does);
                    }
                }
                for (message, does) in &inherited.reactions {
                    family
                        .reactions
                        .entry(message.clone())
                        .or_insert_with(|| does.clone());
                }
            }
            family
                .rows
                .sort_by_key(|row| (!row.in_passing, std::cmp::Reverse(row.priority)));
        }
    }

    fn warn_of_unused(
        &mut self,
        files: &[File],
        ids: &BTreeMap<String, usize>,
        behaviours: &[Behaviour],
    ) {
        let mut used = BTreeSet::new();
        for behaviour in behaviours {
            used.extend(behaviour.rows.iter().map(|row| row.does));
            used.extend(behaviour.updates.iter().copied());
            used.extend(behaviour.reactions.values().flatten().copied());
        }
        for (index, file) in files.iter().enumerate() {
            for name in file.interactions.keys() {
                if !used.contains(&ids[&fold(name)]) {
                    self.file = index;
                    self.warn(
                        name,
                        format!("no family does \"{name}\""),
                        "give it to one in `matrix`, `updates` or `reactions`",
                    );
                }
            }
        }
    }
}
