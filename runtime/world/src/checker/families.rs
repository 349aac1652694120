//! Checks the families, and works out the attributes, places and actions that each inherits.

use std::collections::BTreeSet;

use acta::fold;

use super::vocabulary::RESERVED_FACTS;
use super::{Checker, is_one_word};
use crate::definition::{BUILTIN_ATTRIBUTES, Family};
use crate::file::{self, File};

const MAX_FAMILIES: usize = 1000;
const MAX_ATTRIBUTES: usize = 200;

/// A family as it was written.
pub(super) struct WrittenFamily<'a> {
    /// The index of the file that it was written in.
    pub file: usize,
    pub name: &'a str,
    pub family: &'a file::Family,
}

/// The families of all the files, in the order of their IDs.
pub(super) fn written_families(files: &[File]) -> Vec<WrittenFamily<'_>> {
    let mut written = Vec::new();
    for (index, file) in files.iter().enumerate() {
        for (name, family) in &file.families {
            written.push(WrittenFamily {
                file: index,
                name,
                family,
            });
        }
    }
    written
}

impl Checker<'_> {
    pub(super) fn check_families(&mut self, files: &[File]) {
        let written = written_families(files);
        if !self.declare_families(&written) {
            return;
        }
        let Some(lineages) = self.trace_lineages(&written) else {
            return;
        };
        for (id, lineage) in lineages.into_iter().enumerate() {
            self.inherit_from(id, lineage, &written);
        }
        for (id, entry) in written.iter().enumerate() {
            self.file = entry.file;
            for action in &entry.family.actions {
                self.check_action(id, action);
            }
        }
    }

    /// Gives every family and attribute its ID. Returns false if there are too many to go on.
    fn declare_families(&mut self, written: &[WrittenFamily]) -> bool {
        for (id, (name, _)) in BUILTIN_ATTRIBUTES.into_iter().enumerate() {
            self.world.attributes.insert(name.into(), id);
        }
        for (id, &WrittenFamily { file, name, family }) in written.iter().enumerate() {
            self.file = file;
            if self.world.family_ids.insert(fold(name), id).is_some() {
                self.error(
                    name,
                    format!("there are two families called \"{name}\""),
                    "rename one",
                );
            }
            for attribute in family.has.keys() {
                let is_fact = RESERVED_FACTS.contains(&fold(attribute).as_str());
                if !is_one_word(attribute) || is_fact {
                    self.error(
                        attribute,
                        format!("\"{attribute}\" cannot be an attribute"),
                        "use one word, other than x, y, age and family",
                    );
                }
                let next = self.world.attributes.len();
                self.world.attributes.entry(fold(attribute)).or_insert(next);
            }
            if id >= MAX_FAMILIES || self.world.attributes.len() > MAX_ATTRIBUTES {
                let message = format!(
                    "a world has at most {MAX_FAMILIES} families and {MAX_ATTRIBUTES} attributes"
                );
                self.error(name, message, "make it smaller");
                return false;
            }
            self.world.families.push(Family {
                name: name.into(),
                ..Family::default()
            });
        }
        true
    }

    /// Each family's lineage, or `None` if some family descends from itself.
    fn trace_lineages(&mut self, written: &[WrittenFamily]) -> Option<Vec<Vec<usize>>> {
        let mut parents: Vec<Vec<usize>> = Vec::new();
        for entry in written {
            self.file = entry.file;
            let names = entry.family.is.iter();
            parents.push(names.filter_map(|name| self.find_family(name)).collect());
        }
        let mut lineages = vec![None; parents.len()];
        for id in 0..parents.len() {
            if let Err(in_circle) = trace_lineage(id, &parents, &mut lineages, 0) {
                let WrittenFamily { file, name, .. } = written[in_circle];
                self.file = file;
                self.error(
                    name,
                    format!("the family \"{name}\" descends from itself"),
                    "take one family out of an `is` on the way",
                );
                return None;
            }
        }
        Some(lineages.into_iter().flatten().collect())
    }

    /// Gives the family `id` the attributes, places and actions of all the families in its lineage.
    fn inherit_from(&mut self, id: usize, lineage: Vec<usize>, written: &[WrittenFamily]) {
        let ancestors: Vec<&file::Family> = lineage.iter().map(|&id| written[id].family).collect();
        let family = &mut self.world.families[id];
        family.lineage = lineage;

        family.slots = vec![None; self.world.attributes.len()];
        for (attribute, (_, value)) in BUILTIN_ATTRIBUTES.into_iter().enumerate() {
            family.slots[attribute] = Some(attribute);
            family.values.push(value);
        }
        // The furthest ancestor comes first, so that a nearer family's value replaces its value.
        for (name, value) in ancestors.iter().rev().flat_map(|ancestor| &ancestor.has) {
            let attribute = self.world.attributes[&fold(name)];
            match family.slots[attribute] {
                Some(slot) => family.values[slot] = value.into(),
                None => {
                    family.slots[attribute] = Some(family.values.len());
                    family.values.push(value.into());
                }
            }
        }

        if let Some(nearest) = ancestors
            .iter()
            .find(|ancestor| !ancestor.places.is_empty())
        {
            family.places = nearest.places.clone();
        }

        // A nearer family's action replaces an ancestor's action of the same verb and tool.
        let mut seen = BTreeSet::new();
        for action in ancestors.iter().flat_map(|ancestor| &ancestor.actions) {
            if seen.insert((&action.verb, &action.with)) {
                family.actions.push(action.clone());
            }
        }
    }

    /// Checks an action of the family `owner`, and the families and attributes that the action
    /// names.
    fn check_action(&mut self, owner: usize, action: &file::Action) {
        let [tool, holder] =
            [&action.with, &action.inside].map(|name| self.find_family(name.as_ref()?));
        if contradicts_itself(action) {
            let remedy = "give it a verb, and at most one of `picks`, `puts` and `after` \
                (up to 240). `puts` and `puts_back` need a `with`; the others cannot have one";
            self.error(&action.verb, "this action contradicts itself", remedy);
        }
        for name in action.needs.keys().chain(action.sets.keys()) {
            let (family, attribute) = match name.split_once('.') {
                None => (Some(owner), &**name),
                Some(("with", attribute)) if action.with.is_some() => (tool, attribute),
                Some(("inside", attribute)) if action.inside.is_some() => (holder, attribute),
                Some((family, attribute)) => (self.find_family(family), attribute),
            };
            if let Some(family) = family
                && self.world.families[family]
                    .slot(&self.world, attribute)
                    .is_none()
            {
                self.report_missing_attribute(family, attribute, name);
            }
        }
    }
}

fn contradicts_itself(action: &file::Action) -> bool {
    let kinds = u8::from(action.picks) + u8::from(action.puts) + u8::from(action.after.is_some());
    let is_tool_right = if action.with.is_some() {
        !action.picks && action.after.is_none()
    } else {
        !action.puts && !action.puts_back
    };
    let is_delay_right = action
        .after
        .is_none_or(|seconds| (0.0..=240.0).contains(&seconds));
    action.verb.trim().is_empty() || kinds > 1 || !is_tool_right || !is_delay_right
}

/// Works out a family's lineage, in which every family comes before its own parents. The error is a
/// family that descends from itself.
fn trace_lineage(
    id: usize,
    parents: &[Vec<usize>],
    lineages: &mut [Option<Vec<usize>>],
    depth: usize,
) -> Result<(), usize> {
    if depth > parents.len() {
        return Err(id);
    }
    if lineages[id].is_some() {
        return Ok(());
    }
    for &parent in &parents[id] {
        trace_lineage(parent, parents, lineages, depth + 1)?;
    }
    // An ancestor that is reached through several parents keeps its furthest position, so the
    // lineage is built from the far end.
    let mut is_seen = vec![false; parents.len()];
    let mut lineage = Vec::new();
    for &parent in parents[id].iter().rev() {
        for &ancestor in lineages[parent].iter().flatten().rev() {
            if !is_seen[ancestor] {
                is_seen[ancestor] = true;
                lineage.push(ancestor);
            }
        }
    }
    lineage.push(id);
    lineage.reverse();
    lineages[id] = Some(lineage);
    Ok(())
}
