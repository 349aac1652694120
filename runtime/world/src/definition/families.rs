//! Families, and what they inherit.

use acta::fold;

use super::checker::{Checker, is_one_word};
use super::vocabulary::FACTS;
use super::{Family, GIVEN};
use crate::file::{self, File};

const MOST_FAMILIES: usize = 1000;
const MOST_ATTRIBUTES: usize = 200;

/// Each family as it was written, with its file, in the order of their IDs.
pub(super) fn written(files: &[File]) -> Vec<(usize, &String, &file::Family)> {
    files
        .iter()
        .enumerate()
        .flat_map(|(at, file)| file.families.iter().map(move |(name, it)| (at, name, it)))
        .collect()
}

impl Checker<'_> {
    pub(super) fn families(&mut self, files: &[File]) {
        let written = written(files);
        self.world.attributes = GIVEN
            .iter()
            .zip(0..)
            .map(|((name, _), id)| ((*name).into(), id))
            .collect();
        for (id, &(file, name, family)) in written.iter().enumerate() {
            self.file = file;
            if self.world.family_ids.insert(fold(name), id).is_some() {
                self.error(
                    name,
                    format!("there are two families called \"{name}\""),
                    "rename one",
                );
            }
            for attribute in family.has.keys() {
                if !is_one_word(attribute) || FACTS.iter().any(|it| it.0 == fold(attribute)) {
                    self.error(
                        attribute,
                        format!("\"{attribute}\" cannot be an attribute"),
                        "use one word, other than x, y, age and family",
                    );
                }
                let next = self.world.attributes.len();
                self.world.attributes.entry(fold(attribute)).or_insert(next);
            }
            if id >= MOST_FAMILIES || self.world.attributes.len() > MOST_ATTRIBUTES {
                let message = format!(
                    "a world has at most {MOST_FAMILIES} families and {MOST_ATTRIBUTES} attributes"
                );
                return self.error(name, message, "make it smaller");
            }
            self.world.families.push(Family {
                name: name.as_str().into(),
                ..Family::default()
            });
        }
        let parents = |&(file, _, family): &(usize, _, &file::Family)| {
            self.file = file;
            family
                .is
                .iter()
                .filter_map(|parent| self.family(parent))
                .collect()
        };
        let parents: Vec<Vec<usize>> = written.iter().map(parents).collect();
        let mut lineages = vec![None; parents.len()];
        if let Err(id) = (0..parents.len()).try_for_each(|id| trace(id, &parents, &mut lineages, 0))
        {
            let (file, name, _) = written[id];
            self.file = file;
            return self.error(
                name,
                format!("the family \"{name}\" descends from itself"),
                "take one family out of an `is` on the way",
            );
        }
        for (family, lineage) in self
            .world
            .families
            .iter_mut()
            .zip(lineages.into_iter().flatten())
        {
            (family.slots, family.values) = (
                vec![None; self.world.attributes.len()],
                GIVEN.map(|it| it.1).into(),
            );
            (0..GIVEN.len()).for_each(|id| family.slots[id] = Some(id));
            for (name, value) in lineage.iter().rev().flat_map(|&id| &written[id].2.has) {
                let slot = *family.slots[self.world.attributes[&fold(name)]]
                    .get_or_insert(family.values.len());
                family
                    .values
                    .resize(family.values.len().max(slot + 1), acta::Value::Null);
                family.values[slot] = value.into();
            }
            let own = lineage.iter().map(|&id| written[id].2);
            family.places = own
                .clone()
                .map(|it| &it.places)
                .find(|it| !it.is_empty())
                .cloned()
                .unwrap_or_default();
            // A nearer family's action of the same verb and tool comes in place of an ancestor's.
            let mut met = std::collections::BTreeSet::new();
            family.actions = own
                .flat_map(|it| &it.actions)
                .filter(|it| met.insert((&it.verb, &it.with)))
                .cloned()
                .collect();
            family.lineage = lineage;
        }
        for (id, &(file, _, family)) in written.iter().enumerate() {
            self.file = file;
            family
                .actions
                .iter()
                .for_each(|action| self.action(id, action));
        }
    }

    /// Checks the families and attributes that an object's action names.
    fn action(&mut self, own: usize, action: &file::Action) {
        let [tool, holder] = [&action.with, &action.inside].map(|it| self.family(it.as_ref()?));
        let kinds = [action.picks, action.puts, action.after.is_some()]
            .into_iter()
            .filter(|&it| it)
            .count();
        let has_tool_rightly = if action.with.is_some() {
            !action.picks && action.after.is_none()
        } else {
            !action.puts && !action.puts_back
        };
        if action.verb.trim().is_empty()
            || kinds > 1
            || !has_tool_rightly
            || action.after.is_some_and(|it| !(0.0..=240.0).contains(&it))
        {
            let remedy = "give it a verb, and at most one of `picks`, `puts` and `after` (up to 240). `puts` and `puts_back` need a `with`; the others cannot have one";
            self.error(&action.verb, "this action contradicts itself", remedy);
        }
        for name in action.needs.keys().chain(action.sets.keys()) {
            let (family, attribute) = match name.split_once('.') {
                None => (Some(own), &**name),
                Some(("with", attribute)) if action.with.is_some() => (tool, attribute),
                Some(("inside", attribute)) if action.inside.is_some() => (holder, attribute),
                Some((family, attribute)) => (self.family(family), attribute),
            };
            let has = |family: &usize| {
                self.world
                    .attribute(attribute)
                    .is_ok_and(|id| self.world.families[*family].slots[id].is_some())
            };
            if let Some(family) = family.filter(|it| !has(it)) {
                self.lacks(family, attribute, name);
            }
        }
    }
}

/// Works out a family's lineage, in which each comes before its own parents. Gives one that is in a circle.
fn trace(
    id: usize,
    parents: &[Vec<usize>],
    lineages: &mut [Option<Vec<usize>>],
    depth: usize,
) -> Result<(), usize> {
    if depth > parents.len() {
        return Err(id);
    }
    if lineages[id].is_none() {
        parents[id]
            .iter()
            .try_for_each(|&parent| trace(parent, parents, lineages, depth + 1))?;
        let mut is_met = vec![false; parents.len()];
        let furthest_first = parents[id]
            .iter()
            .flat_map(|&parent| lineages[parent].iter().flatten())
            .rev();
        let mut lineage: Vec<usize> = furthest_first
            .copied()
            .filter(|&it| !std::mem::replace(&mut is_met[it], true))
            .collect();
        lineage.push(id);
        lineage.reverse();
        lineages[id] = Some(lineage);
    }
    Ok(())
}
