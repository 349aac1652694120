//! Translates the SWRL rules in a store into rules for the engine.

use crate::Error;
use crate::builtins::Builtin;
use crate::datatypes::DataRange;
use crate::rule::{Atom, Rule, Slot, Test};
use crate::store::Store;
use crate::terms::*;
use crate::unsupported::Unsupported;

/// The store's SWRL rules. A rule that uses something unsupported is left out, with a warning.
pub fn rules(store: &mut Store, unsupported: &mut Unsupported) -> Result<Vec<Rule>, Error> {
    let mut rules = Vec::new();
    for (number, id) in (1..).zip(store.subjects(TYPE, IMP)) {
        let name = match store.object(id, LABEL) {
            Some(label) => format!("the rule \"{}\"", store.text(label)),
            None => format!("SWRL rule {number}"),
        };
        let mut reader = Reader {
            store,
            variables: Vec::new(),
            unsupported: None,
        };
        let (body, tests) = reader.atoms(store.object(id, BODY).unwrap_or(NIL))?;
        let (head, tests_in_head) = reader.atoms(store.object(id, HEAD).unwrap_or(NIL))?;
        if reader.unsupported.is_none() && !tests_in_head.is_empty() {
            reader.unsupported = Some("a built-in in a rule's head".into());
        }
        if let Some(construct) = reader.unsupported {
            let consequence = " is not supported, so rules that use it are left out";
            unsupported.add(construct, consequence, || name);
            continue;
        }
        let rule = Rule {
            body,
            tests,
            head,
            origin: Some([id, TYPE, IMP]),
        };
        let Some(rule) = rule.ordered() else {
            return Err(Error(format!(
                "{name} uses a variable to which its body gives no value; add an atom that does"
            )));
        };
        rules.push(rule);
    }
    Ok(rules)
}

/// Reads the atoms of one rule.
struct Reader<'a> {
    store: &'a Store,
    /// The rule's variables, in the order in which they were met.
    variables: Vec<Id>,
    /// The last unsupported construct that was met.
    unsupported: Option<String>,
}

impl Reader<'_> {
    /// Reads a rule's body or head, and separates the atoms that match triples from the tests.
    fn atoms(&mut self, list: Id) -> Result<(Vec<Atom>, Vec<Test>), Error> {
        let store = self.store;
        let mut atoms = Vec::new();
        let mut tests = Vec::new();
        for atom in store.list(list)? {
            let part = |predicate| store.object(atom, predicate);
            let first = part(ARGUMENT_1).map(|term| self.slot(term));
            let second = part(ARGUMENT_2).map(|term| self.slot(term));
            let range = match part(DATA_RANGE) {
                Some(range) => DataRange::of(range, store)?,
                None => None,
            };
            if let (Some(member), Some(class)) = (first, part(CLASS_PREDICATE)) {
                atoms.push([member, Slot::Term(TYPE), Slot::Term(class)]);
            } else if let (Some(from), Some(to), Some(property)) =
                (first, second, self.property(atom))
            {
                atoms.push([from, Slot::Term(property), to]);
            } else if let (Some(value), Some(range)) = (first, range) {
                tests.push(Test::Within(value, range));
            } else if let Some(builtin) = part(BUILTIN) {
                let arguments = store.list(part(ARGUMENTS).unwrap_or(NIL))?;
                let arguments = arguments.into_iter().map(|term| self.slot(term)).collect();
                match store
                    .text(builtin)
                    .strip_prefix(SWRLB)
                    .and_then(Builtin::named)
                {
                    Some(builtin) => tests.push(Test::Builtin(builtin, arguments)),
                    None => self.unsupported = Some(format!("swrlb:{}", store.local_name(builtin))),
                }
            } else {
                self.unsupported = Some("an atom of an unknown kind".into());
            }
        }
        Ok((atoms, tests))
    }

    /// The property that an atom is about. Sameness and difference count as properties.
    fn property(&self, atom: Id) -> Option<Id> {
        if let Some(property) = self.store.object(atom, PROPERTY_PREDICATE) {
            Some(property)
        } else if self.store.has([atom, TYPE, SAME_ATOM]) {
            Some(SAME_AS)
        } else if self.store.has([atom, TYPE, DIFFERENT_ATOM]) {
            Some(DIFFERENT_FROM)
        } else {
            None
        }
    }

    fn slot(&mut self, term: Id) -> Slot {
        if !self.store.has([term, TYPE, VARIABLE]) {
            return Slot::Term(term);
        }
        if let Some(index) = self.variables.iter().position(|&known| known == term) {
            return Slot::Variable(index);
        }
        self.variables.push(term);
        Slot::Variable(self.variables.len() - 1)
    }
}
