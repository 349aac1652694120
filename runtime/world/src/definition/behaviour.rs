//! Interactions, and the matrices that give them to families.

use std::collections::{BTreeMap, BTreeSet};

use acta::{compile_block, compile_expression, fold};

use super::checker::Checker;
use super::{Interaction, Meaning, Own, Row, look_up};
use crate::file::File;

const MOST_CELLS: usize = 5000;

/// What has been given to one family itself.
#[derive(Clone, Default)]
struct Given {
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
    pub(super) fn behaviour(&mut self, files: &[File]) {
        let cells = |it: &File| {
            it.interactions.len() + it.matrix.len() + it.updates.len() + it.reactions.len()
        };
        if files.iter().map(cells).sum::<usize>() > MOST_CELLS {
            return self.error(
                "matrix",
                format!("a world has at most {MOST_CELLS} interactions and rows"),
                "make it smaller",
            );
        }
        let ids = self.interactions(files);
        if self.has_errors() {
            return;
        }
        let (mut given, mut used) = (
            vec![Given::default(); self.world.families.len()],
            BTreeSet::new(),
        );
        for (at, file) in files.iter().enumerate() {
            self.file = at;
            let mut assign = |checker: &mut Self, family: &str, name: &str, target: Target| {
                let (family, does) = (checker.family(family), look_up(&ids, name));
                if does.is_none() {
                    checker.unknown(
                        "interaction",
                        name,
                        checker
                            .world
                            .interaction_names()
                            .map(String::from)
                            .collect(),
                    );
                }
                used.extend(does);
                family
                    .zip(does)
                    .inspect(|&(family, does)| checker.check_fit(family, does, target))
            };
            for row in &file.matrix {
                let target = row.target.as_ref().map(|name| self.family(name));
                let whom = target.map_or(Target::Nobody, |it| {
                    it.map_or(Target::Anybody, Target::Family)
                });
                let Some((source, does)) = assign(self, &row.source, &row.does, whom) else {
                    continue;
                };
                let distance = row.distance.unwrap_or(f32::INFINITY);
                if distance.is_nan() || distance < 0.0 {
                    self.error(
                        &row.does,
                        "a distance cannot be below 0",
                        "give it in metres",
                    );
                }
                given[source].rows.push(Row {
                    does,
                    target: target.flatten(),
                    priority: row.priority,
                    distance,
                    in_passing: row.in_passing,
                });
            }
            for update in &file.updates {
                assign(self, &update.family, &update.does, Target::Nobody)
                    .inspect(|&(family, does)| given[family].updates.push(does));
            }
            for reaction in &file.reactions {
                let Some((family, does)) =
                    assign(self, &reaction.family, &reaction.does, Target::Anybody)
                else {
                    continue;
                };
                given[family]
                    .reactions
                    .entry(fold(&reaction.on))
                    .or_default()
                    .push(does);
            }
        }
        self.inherit(&given);
        for (at, name) in files
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.interactions.keys().map(move |name| (at, name)))
        {
            if !used.contains(&ids[&fold(name)]) && !self.has_errors() {
                self.file = at;
                self.warn(
                    name,
                    format!("no family does \"{name}\""),
                    "give it to one in `matrix`, `updates` or `reactions`",
                );
            }
        }
    }

    /// Gives each one's ID by its folded name.
    fn interactions(&mut self, files: &[File]) -> BTreeMap<String, usize> {
        let mut ids = BTreeMap::new();
        for (at, (name, it)) in files
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.interactions.iter().map(move |it| (at, it)))
        {
            self.file = at;
            if ids.insert(fold(name), ids.len()).is_some() {
                self.error(
                    name,
                    format!("there are two interactions called \"{name}\""),
                    "rename one",
                );
            }
            let [trigger, condition] = [&it.trigger, &it.condition]
                .map(|text| self.code(text.as_ref()?, compile_expression));
            let Some(actions) = self.code(&it.actions, compile_block) else {
                continue;
            };
            if trigger.as_ref().is_some_and(|it| {
                it.compiled
                    .words()
                    .into_iter()
                    .any(|word| self.is_about_it(word))
            }) {
                self.error(
                    name,
                    format!("the trigger of \"{name}\" names `it`"),
                    "a trigger is about `me` alone; move that part to the condition",
                );
            }
            self.world.reports.extend(
                actions
                    .compiled
                    .first_texts_of(Own::Report as usize)
                    .iter()
                    .map(|it| fold(it)),
            );
            self.world.interactions.push(Interaction {
                name: name.clone(),
                trigger,
                condition,
                actions,
            });
        }
        ids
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
            .flat_map(|it| it.compiled.words());
        let (name, words): (_, BTreeSet<_>) = (
            name.clone(),
            tests.chain(actions.compiled.words()).collect(),
        );
        if matches!(target, Target::Nobody) && words.iter().any(|&word| self.is_about_it(word)) {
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
            let lacking = match target {
                _ if of_me => families[source].slots[id].is_none().then_some(source),
                // Some of its kinds may have it, and it is null in the rest.
                Target::Family(target) => families
                    .iter()
                    .all(|it| it.slots[id].is_none() || !it.lineage.contains(&target))
                    .then_some(target),
                _ => None,
            };
            if let Some(family) = lacking {
                let written = self.vocabulary.words()[word].name.clone();
                self.lacks(family, &written[3..], &written);
            }
        }
    }

    fn is_about_it(&self, word: usize) -> bool {
        matches!(
            self.world.meanings[word],
            Meaning::Own(Own::It)
                | Meaning::Attribute { of_me: false, .. }
                | Meaning::Fact { of_me: false, .. }
        )
    }

    /// A nearer family's row for the same interaction and target, or its reactions to the same message, come in place of an ancestor's.
    fn inherit(&mut self, given: &[Given]) {
        for family in &mut self.world.families {
            let (mut cells, mut updates) = (BTreeSet::new(), BTreeSet::new());
            for from in family.lineage.iter().map(|&id| &given[id]) {
                family.rows.extend(
                    from.rows
                        .iter()
                        .filter(|row| cells.insert((row.does, row.target))),
                );
                family
                    .updates
                    .extend(from.updates.iter().filter(|&&does| updates.insert(does)));
                for (message, does) in &from.reactions {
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
}
