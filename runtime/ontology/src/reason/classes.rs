//! Works out the hierarchy of classes. Each class is given a supposed member for a moment, and
//! every other class that this member turns out to be in is a parent.

use std::collections::BTreeSet;

use super::Engine;
use crate::datatypes::DataRange;
use crate::store::Cause;
use crate::terms::*;
use crate::{Error, explain};

/// The values that a supposed member must have are supposed too, and theirs, to this depth.
const DEPTH: usize = 2;

impl Engine<'_> {
    /// Adds `subClassOf` and `equivalentClass` between named classes, and warns of those that can
    /// have no member.
    pub(super) fn classify(&mut self) -> Result<Vec<String>, Error> {
        let related = self
            .store
            .matching([None, Some(SUB_CLASS), None])
            .iter()
            .map(|&index| self.store.triple(index)[0]);
        let classes = self.store.subjects(TYPE, CLASS).chain(related);
        let classes: BTreeSet<Id> = classes
            .filter(|&class| self.store.is_named(class) && class != NOTHING && class != THING)
            .collect();
        let member = self.store.new_blank();
        let first_supposed = self.store.len();
        let mut found = Vec::new();
        let mut warnings = Vec::new();
        for &class in &classes {
            self.store.add([member, TYPE, class], None)?;
            self.follow_supposition(first_supposed)?;
            let parents = self
                .store
                .objects(member, TYPE)
                .filter(|&parent| self.store.is_named(parent) && parent != class);
            found.extend(parents.map(|parent| [class, SUB_CLASS, parent]));
            if let Some(contradiction) = self.contradiction() {
                let why = explain::reasons(contradiction, first_supposed, self.store, self.rules);
                warnings.push(format!(
                    "the class {} is unsatisfiable: it can have no member, because {why}",
                    self.store.local_name(class)
                ));
                found.push([class, SUB_CLASS, NOTHING]);
            }
            self.store.truncate(first_supposed);
            self.done = first_supposed;
        }
        for &triple in &found {
            self.store.add(triple, None)?;
        }
        for [class, _, parent] in found {
            if self.store.has([parent, SUB_CLASS, class]) {
                self.store.add([class, EQUIVALENT_CLASS, parent], None)?;
            }
        }
        Ok(warnings)
    }

    /// Concludes all that follows from the triples from index `first` on, and supposes the values
    /// that they call for.
    fn follow_supposition(&mut self, mut first: usize) -> Result<(), Error> {
        self.saturate()?;
        for _ in 0..DEPTH {
            let end = self.store.len();
            for index in first..end {
                self.suppose_value(index)?;
            }
            first = end;
            self.saturate()?;
        }
        Ok(())
    }

    /// If a triple says that something has some value of a class for a property, and no such value
    /// is known, this supposes one.
    fn suppose_value(&mut self, index: usize) -> Result<(), Error> {
        let [subject, predicate, restriction] = self.store.triple(index);
        if predicate != TYPE {
            return Ok(());
        }
        let property = self.store.object(restriction, ON_PROPERTY);
        let class = self.store.object(restriction, SOME);
        let (Some(property), Some(class)) = (property, class) else {
            return Ok(());
        };
        let has_one = self
            .store
            .objects(subject, property)
            .any(|value| self.store.has([value, TYPE, class]));
        if has_one || DataRange::of(class, self.store)?.is_some() {
            return Ok(());
        }
        let value = self.store.new_blank();
        let cause = Cause {
            rule: None,
            premises: vec![index],
        };
        self.store
            .add([subject, property, value], Some(cause.clone()))?;
        self.store.add([value, TYPE, class], Some(cause))?;
        self.spend(10)
    }
}
