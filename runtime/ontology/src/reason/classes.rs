//! The hierarchy of classes. Each is given a member for a moment, and whatever that turns out to be is a parent.

use std::collections::BTreeSet;

use super::Engine;
use crate::builtins::Range;
use crate::names::*;
use crate::store::Id;
use crate::{Error, explain};

/// What a member must have is imagined too, and so on, to this depth.
const DEPTH: usize = 2;

impl Engine<'_> {
    /// Adds `subClassOf` and `equivalentClass` between named classes, and warns of those that can have no member.
    pub(super) fn classify(&mut self) -> Result<Vec<String>, Error> {
        let related = self
            .store
            .places([None, Some(SUB_CLASS), None])
            .iter()
            .map(|&at| self.store.triples[at].0[0]);
        let classes = self.store.subjects(TYPE, CLASS).chain(related);
        let classes: BTreeSet<Id> = classes
            .filter(|&it| self.store.is_named(it) && it != NOTHING && it != THING)
            .collect();
        let (member, known) = (self.store.blank(), self.store.len());
        let (mut found, mut warnings) = (Vec::new(), Vec::new());
        for &class in &classes {
            self.store.add([member, TYPE, class], None)?;
            self.imagine(known)?;
            let parents = self
                .store
                .objects(member, TYPE)
                .filter(|&it| self.store.is_named(it) && it != class);
            found.extend(parents.map(|parent| [class, SUB_CLASS, parent]));
            if let Some(&at) = self.store.places([None, Some(TYPE), Some(NOTHING)]).first() {
                let why = explain::reasons(at, known, self.store, self.rules);
                warnings.push(format!(
                    "the class {} is unsatisfiable: it can have no member, because {why}",
                    self.store.local(class)
                ));
                found.push([class, SUB_CLASS, NOTHING]);
            }
            self.store.truncate(known);
            self.done = known;
        }
        found
            .iter()
            .try_for_each(|&triple| self.store.add(triple, None))?;
        for [class, _, parent] in found {
            if self.store.has([parent, SUB_CLASS, class]) {
                self.store.add([class, EQUIVALENT_CLASS, parent], None)?;
            }
        }
        Ok(warnings)
    }

    /// Concludes all that follows from the triples from `first` on, giving each "some" among them something to be.
    fn imagine(&mut self, mut first: usize) -> Result<(), Error> {
        self.saturate()?;
        for _ in 0..DEPTH {
            let new = std::mem::replace(&mut first, self.store.len())..self.store.len();
            for at in new {
                let [it, predicate, class] = self.store.triples[at].0;
                let some = self
                    .store
                    .object(class, ON_PROPERTY)
                    .zip(self.store.object(class, SOME));
                let Some((property, kind)) = some.filter(|_| predicate == TYPE) else {
                    continue;
                };
                let has_one = self
                    .store
                    .objects(it, property)
                    .any(|value| self.store.has([value, TYPE, kind]));
                if !has_one && Range::of(kind, self.store)?.is_none() {
                    let (value, cause) = (self.store.blank(), Some((usize::MAX, vec![at])));
                    self.store.add([it, property, value], cause.clone())?;
                    self.store.add([value, TYPE, kind], cause)?;
                    self.spend(10)?;
                }
            }
            self.saturate()?;
        }
        Ok(())
    }
}
