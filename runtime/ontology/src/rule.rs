//! Rules, into which both OWL's axioms and SWRL are translated.
//!
//! While a rule is being matched, `bound` holds the term that each of its variables stands for so
//! far.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use crate::builtins::Builtin;
use crate::datatypes::{DataRange, compare};
use crate::store::{Store, Triple};
use crate::terms::Id;

/// If triples match every atom of the body, and every test passes, then the head is concluded.
#[derive(Clone, Debug)]
pub struct Rule {
    pub body: Vec<Atom>,
    pub tests: Vec<Test>,
    pub head: Vec<Atom>,
    /// The axiom that the rule stands for.
    pub origin: Option<Triple>,
}

/// A pattern for a triple: its subject, predicate and object.
pub type Atom = [Slot; 3];

/// One position in an atom or a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Term(Id),
    Variable(usize),
}

/// A condition on the values that a rule's variables have been given.
#[derive(Clone, Debug)]
pub enum Test {
    /// The two are different values, or different names.
    Differ(Slot, Slot),
    /// The value is known to be in the range.
    Within(Slot, DataRange),
    /// The value is known not to be in the range.
    Outside(Slot, DataRange),
    Builtin(Builtin, Vec<Slot>),
}

impl Rule {
    pub fn new(body: impl IntoIterator<Item = Atom>, head: Atom) -> Self {
        Self {
            body: body.into_iter().collect(),
            tests: Vec::new(),
            head: vec![head],
            origin: None,
        }
    }

    pub fn with_test(mut self, test: Test) -> Self {
        self.tests.push(test);
        self
    }

    /// The same rule with each test after those that give it its values, or `None` if some variable
    /// never gets a value.
    pub fn ordered(mut self) -> Option<Self> {
        let mut bound: BTreeSet<Slot> = self.body.iter().flatten().copied().collect();
        let has_value = |slot: &Slot, bound: &BTreeSet<Slot>| {
            matches!(slot, Slot::Term(_)) || bound.contains(slot)
        };
        for next in 0..self.tests.len() {
            let is_ready = |test: &Test| test.inputs().iter().all(|slot| has_value(slot, &bound));
            let ready = (next..self.tests.len()).find(|&index| is_ready(&self.tests[index]))?;
            self.tests.swap(next, ready);
            bound.extend(self.tests[next].output());
        }
        let is_head_bound = self
            .head
            .iter()
            .flatten()
            .all(|slot| has_value(slot, &bound));
        is_head_bound.then_some(self)
    }

    pub fn variable_count(&self) -> usize {
        let in_body = self.body.iter().flatten().copied();
        let from_tests = self.tests.iter().filter_map(Test::output);
        let mut count = 0;
        for slot in in_body.chain(from_tests) {
            if let Slot::Variable(index) = slot {
                count = count.max(index + 1);
            }
        }
        count
    }
}

/// Binds an atom's variables to a triple's terms. Returns false if the triple does not fit.
pub fn bind_atom(atom: Atom, triple: Triple, bound: &mut [Option<Id>]) -> bool {
    atom.into_iter()
        .zip(triple)
        .all(|(slot, id)| slot.bind(id, bound))
}

impl Slot {
    /// The term that the slot stands for, unless it is a variable with no value yet.
    pub fn value(self, bound: &[Option<Id>]) -> Option<Id> {
        match self {
            Self::Term(id) => Some(id),
            Self::Variable(index) => bound.get(index).copied().flatten(),
        }
    }

    /// Makes the slot stand for `id`. Returns false if it stands for something else already.
    fn bind(self, id: Id, bound: &mut [Option<Id>]) -> bool {
        match self {
            Self::Term(own) => own == id,
            Self::Variable(index) => *bound[index].get_or_insert(id) == id,
        }
    }
}

impl Test {
    /// The slots that must have values before the test can be made.
    fn inputs(&self) -> Vec<Slot> {
        match self {
            Self::Differ(a, b) => vec![*a, *b],
            Self::Within(slot, _) | Self::Outside(slot, _) => vec![*slot],
            Self::Builtin(Builtin::Compare(_) | Builtin::CompareTexts(_), all) => all.clone(),
            Self::Builtin(_, all) => all.iter().skip(1).copied().collect(),
        }
    }

    /// The slot that the test can give a value to.
    fn output(&self) -> Option<Slot> {
        match self {
            Self::Builtin(Builtin::Fold(_) | Builtin::Map(_) | Builtin::Join, all) => {
                all.first().copied()
            }
            _ => None,
        }
    }

    pub fn passes(&self, bound: &mut [Option<Id>], store: &mut Store) -> bool {
        let inputs = self.inputs();
        let values: Vec<Id> = inputs.iter().filter_map(|slot| slot.value(bound)).collect();
        match (self, &values[..]) {
            (Self::Differ(..), &[a, b]) => compare(a, b, store) != Some(Ordering::Equal),
            (Self::Within(_, range), &[value]) => range.contains(value, store) == Some(true),
            (Self::Outside(_, range), &[value]) => range.contains(value, store) == Some(false),
            (Self::Builtin(Builtin::Compare(allows), _), &[a, b]) => match compare(a, b, store) {
                Some(ordering) => allows(ordering),
                // Of values that cannot be compared, only "not equal" is true.
                None => allows(Ordering::Less) && allows(Ordering::Greater),
            },
            (Self::Builtin(Builtin::CompareTexts(holds), _), &[a, b]) => {
                holds(store.text(a), store.text(b))
            }
            (Self::Builtin(builtin, _), _) => {
                let Some(output) = self.output() else {
                    return false;
                };
                let Some(result) = builtin.result(&values, store) else {
                    return false;
                };
                let result = store.intern(result);
                if output.bind(result, bound) {
                    return true;
                }
                // The output already has a value, which may be the same number written otherwise.
                output
                    .value(bound)
                    .is_some_and(|value| compare(value, result, store) == Some(Ordering::Equal))
            }
            _ => false,
        }
    }
}
