//! Draws conclusions by forward chaining: each new triple is tried against the rules that it could
//! complete.

mod classes;

use std::collections::HashMap;

use crate::rule::{Rule, bind_atom};
use crate::store::{Cause, Store};
use crate::terms::{Id, NOTHING, SAME_AS, TYPE};
use crate::{Error, explain};

/// The predicate and the object of an atom, each unless it is a variable.
type Trigger = (Option<Id>, Option<Id>);

struct Engine<'a> {
    store: &'a mut Store,
    rules: &'a [Rule],
    /// For each trigger, the atoms that have it, by the index of their rule and their index in its
    /// body.
    triggers: HashMap<Trigger, Vec<(usize, usize)>>,
    /// The triples before this index have been tried.
    done: usize,
    work: usize,
}

/// This much work takes a few seconds.
const MAX_WORK: usize = 20_000_000;
const MAX_BODY_ATOMS: usize = 200;

/// Adds every conclusion to the store, and returns a warning for each class that can have no
/// member. A contradiction is an error.
pub fn conclude(store: &mut Store, rules: &[Rule]) -> Result<Vec<String>, Error> {
    if rules.iter().any(|rule| rule.body.len() > MAX_BODY_ATOMS) {
        return Err(Error(format!(
            "an intersection, a chain or a rule has over {MAX_BODY_ATOMS} parts; split it"
        )));
    }
    let mut triggers: HashMap<_, Vec<_>> = HashMap::new();
    for (rule_id, rule) in rules.iter().enumerate() {
        for (atom, [_, predicate, object]) in rule.body.iter().enumerate() {
            let trigger = (predicate.value(&[]), object.value(&[]));
            triggers.entry(trigger).or_default().push((rule_id, atom));
        }
    }
    let mut engine = Engine {
        store,
        rules,
        triggers,
        done: 0,
        work: 0,
    };
    // No triple can set off a rule with an empty body, so each of those is fired once here.
    for (rule_id, rule) in rules.iter().enumerate() {
        if rule.body.is_empty() {
            engine.fire(rule_id, &mut vec![None; rule.variable_count()], &[])?;
        }
    }
    engine.saturate()?;
    if let Some(contradiction) = engine.contradiction() {
        let [subject, ..] = engine.store.triple(contradiction);
        let who = explain::describe(subject, engine.store);
        let why = explain::reasons(contradiction, 0, engine.store, rules);
        return Err(Error(format!(
            "the ontology contradicts itself about {who}, because {why}. Take back one of these"
        )));
    }
    engine.classify()
}

impl Engine<'_> {
    /// The index of the first triple that makes something a member of owl:Nothing.
    fn contradiction(&self) -> Option<usize> {
        self.store
            .matching([None, Some(TYPE), Some(NOTHING)])
            .first()
            .copied()
    }

    /// Tries each triple that has not been tried, including those that are concluded on the way.
    fn saturate(&mut self) -> Result<(), Error> {
        while self.done < self.store.len() {
            let triple = self.store.triple(self.done);
            for (rule_id, atom) in self.atoms_triggered_by(triple) {
                let rule = &self.rules[rule_id];
                let mut bound = vec![None; rule.variable_count()];
                self.spend(rule.body.len())?;
                if bind_atom(rule.body[atom], triple, &mut bound) {
                    let mut rest = (0..rule.body.len())
                        .filter(|&other| other != atom)
                        .collect();
                    self.join(rule_id, &mut rest, &mut bound, &mut vec![self.done])?;
                }
            }
            self.done += 1;
        }
        Ok(())
    }

    /// The rules and atoms that a triple could match.
    fn atoms_triggered_by(&self, [subject, predicate, object]: [Id; 3]) -> Vec<(usize, usize)> {
        let atoms_for =
            |trigger: Trigger| self.triggers.get(&trigger).into_iter().flatten().copied();
        let mut atoms = Vec::new();
        atoms.extend(atoms_for((Some(predicate), Some(object))));
        atoms.extend(atoms_for((Some(predicate), None)));
        // Only the rules for equality match any predicate, and they need the subject or the object
        // to have another name.
        let has_other_name = |id: Id| self.store.object(id, SAME_AS).is_some();
        if has_other_name(subject) || has_other_name(object) {
            atoms.extend(atoms_for((None, None)));
        }
        atoms
    }

    /// Matches the `rest` of a rule's atoms, the rarest first, and fires the rule for each way in
    /// which they fit. `premises` has the indexes of the triples that are matched so far.
    fn join(
        &mut self,
        rule_id: usize,
        rest: &mut Vec<usize>,
        bound: &mut [Option<Id>],
        premises: &mut Vec<usize>,
    ) -> Result<(), Error> {
        let rule = &self.rules[rule_id];
        let pattern = |atom: usize| rule.body[atom].map(|slot| slot.value(bound));
        let rarest =
            (0..rest.len()).min_by_key(|&index| self.store.matching(pattern(rest[index])).len());
        let Some(rarest) = rarest else {
            return self.fire(rule_id, bound, premises);
        };
        let atom = rest.swap_remove(rarest);
        // Triples that have not been tried yet are left out, since each will have its own turn.
        let candidates: Vec<usize> = self
            .store
            .matching(pattern(atom))
            .iter()
            .copied()
            .take_while(|&index| index <= self.done)
            .collect();
        self.spend(rest.len() + candidates.len())?;
        for candidate in candidates {
            let mut bound = bound.to_vec();
            if bind_atom(rule.body[atom], self.store.triple(candidate), &mut bound) {
                premises.push(candidate);
                self.join(rule_id, rest, &mut bound, premises)?;
                premises.pop();
            }
        }
        // The caller gets `rest` back in its old order.
        rest.push(atom);
        let last = rest.len() - 1;
        rest.swap(rarest, last);
        Ok(())
    }

    /// Adds the head of a rule whose body has been matched, if its tests pass.
    fn fire(
        &mut self,
        rule_id: usize,
        bound: &mut [Option<Id>],
        premises: &[usize],
    ) -> Result<(), Error> {
        let rule = &self.rules[rule_id];
        if !rule.tests.iter().all(|test| test.passes(bound, self.store)) {
            return Ok(());
        }
        for atom in &rule.head {
            let triple = atom.map(|slot| slot.value(bound).unwrap_or_default());
            if !self.store.has(triple) && !self.store.term(triple[0]).is_literal() {
                let cause = Cause {
                    rule: Some(rule_id),
                    premises: premises.to_vec(),
                };
                self.store.add(triple, Some(cause))?;
            }
        }
        Ok(())
    }

    /// Counts some work, and fails once there has been too much.
    fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work += work;
        if self.work > MAX_WORK {
            let problem = "the ontology takes too long to reason over; \
                make it smaller, or look for a rule that feeds itself";
            return Err(Error(problem.into()));
        }
        Ok(())
    }
}
