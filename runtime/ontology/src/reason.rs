//! Forward chaining: each new triple is tried against the rules that it could complete.

mod classes;

use std::collections::{BTreeSet, HashMap};

use crate::builtins::Test;
use crate::names::{NOTHING, SAME_AS, TYPE};
use crate::store::{Id, Store, Triple};
use crate::{Error, explain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Term(Id),
    Variable(usize),
}

pub type Atom = [Slot; 3];

#[derive(Clone, Debug)]
pub struct Rule {
    pub body: Vec<Atom>,
    pub tests: Vec<Test>,
    pub head: Vec<Atom>,
    /// The axiom that it stands for.
    pub origin: Option<Triple>,
}

type Trigger = (Option<Id>, Option<Id>);

struct Engine<'a> {
    store: &'a mut Store,
    rules: &'a [Rule],
    /// For a predicate and perhaps an object, the rules and atoms that a triple with those could match.
    triggers: HashMap<Trigger, Vec<(usize, usize)>>,
    /// The triples before this place have been tried.
    done: usize,
    work: usize,
}

/// A few seconds of it.
const MOST_WORK: usize = 20_000_000;
const LONGEST_BODY: usize = 200;

/// Adds every conclusion, and gives a warning for each class that can have no member. A contradiction is an error.
pub fn conclude(store: &mut Store, rules: &[Rule]) -> Result<Vec<String>, Error> {
    if rules.iter().any(|rule| rule.body.len() > LONGEST_BODY) {
        return Err(Error(format!(
            "an intersection, a chain or a rule has over {LONGEST_BODY} parts; split it"
        )));
    }
    let mut triggers: HashMap<_, Vec<_>> = HashMap::new();
    for (rule, at, [_, p, o]) in rules.iter().enumerate().flat_map(|(id, it)| {
        it.body
            .iter()
            .enumerate()
            .map(move |(at, atom)| (id, at, atom))
    }) {
        triggers
            .entry((p.value(&[]), o.value(&[])))
            .or_default()
            .push((rule, at));
    }
    let mut engine = Engine {
        store,
        rules,
        triggers,
        done: 0,
        work: 0,
    };
    for id in (0..rules.len()).filter(|&id| rules[id].body.is_empty()) {
        engine.join(
            id,
            &mut Vec::new(),
            &mut vec![None; rules[id].width()],
            &mut Vec::new(),
        )?;
    }
    engine.saturate()?;
    if let Some(&at) = engine
        .store
        .places([None, Some(TYPE), Some(NOTHING)])
        .first()
    {
        let (who, why) = (
            explain::describe(engine.store.triples[at].0[0], engine.store),
            explain::reasons(at, 0, engine.store, rules),
        );
        return Err(Error(format!(
            "the ontology contradicts itself about {who}, because {why}. Take back one of these"
        )));
    }
    engine.classify()
}

impl Slot {
    pub fn value(self, bound: &[Option<Id>]) -> Option<Id> {
        match self {
            Self::Term(id) => Some(id),
            Self::Variable(at) => bound.get(at).copied().flatten(),
        }
    }

    /// False if it stands for something else already.
    pub fn bind(self, id: Id, bound: &mut [Option<Id>]) -> bool {
        match self {
            Self::Term(own) => own == id,
            Self::Variable(at) => *bound[at].get_or_insert(id) == id,
        }
    }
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

    /// The same with each test after those that give it its values; `None` if some variable never gets one.
    pub fn ordered(mut self) -> Option<Self> {
        let mut bound: BTreeSet<Slot> = self.body.iter().flatten().copied().collect();
        let has_value = |slot: &Slot, bound: &BTreeSet<Slot>| {
            matches!(slot, Slot::Term(_)) || bound.contains(slot)
        };
        for next in 0..self.tests.len() {
            let ready = (next..self.tests.len()).find(|&at| {
                self.tests[at]
                    .slots()
                    .0
                    .iter()
                    .all(|it| has_value(it, &bound))
            })?;
            self.tests.swap(next, ready);
            bound.extend(self.tests[next].slots().1);
        }
        self.head
            .iter()
            .flatten()
            .all(|it| has_value(it, &bound))
            .then_some(self)
    }

    /// How many variables it has.
    fn width(&self) -> usize {
        let slots = self
            .body
            .iter()
            .flatten()
            .copied()
            .chain(self.tests.iter().filter_map(|test| test.slots().1));
        slots
            .map(|slot| {
                if let Slot::Variable(at) = slot {
                    at + 1
                } else {
                    0
                }
            })
            .max()
            .unwrap_or(0)
    }
}

impl Engine<'_> {
    fn saturate(&mut self) -> Result<(), Error> {
        while let Some(&(triple @ [s, p, o], _)) = self.store.triples.get(self.done) {
            // Only the rules for equality fit any triple, and they need one of its ends to have another name.
            let has_twin = [s, o]
                .iter()
                .any(|&it| self.store.object(it, SAME_AS).is_some());
            let keys = [(Some(p), Some(o)), (Some(p), None)]
                .into_iter()
                .chain(has_twin.then_some((None, None)));
            for (id, at) in keys
                .filter_map(|key| self.triggers.get(&key))
                .flatten()
                .copied()
                .collect::<Vec<_>>()
            {
                let (rule, mut bound) = (&self.rules[id], vec![None; self.rules[id].width()]);
                self.spend(rule.body.len())?;
                if rule.body[at]
                    .iter()
                    .zip(triple)
                    .all(|(slot, id)| slot.bind(id, &mut bound))
                {
                    let mut rest = (0..rule.body.len()).filter(|&other| other != at).collect();
                    self.join(id, &mut rest, &mut bound, &mut vec![self.done])?;
                }
            }
            self.done += 1;
        }
        Ok(())
    }

    /// Matches the `rest` of a rule's atoms, the rarest first, and adds its head for each way in which they fit.
    fn join(
        &mut self,
        id: usize,
        rest: &mut Vec<usize>,
        bound: &mut [Option<Id>],
        used: &mut Vec<usize>,
    ) -> Result<(), Error> {
        let rule = &self.rules[id];
        let pattern = |at: usize| rule.body[at].map(|slot| slot.value(bound));
        let Some(next) =
            (0..rest.len()).min_by_key(|&at| self.store.places(pattern(rest[at])).len())
        else {
            if rule.tests.iter().all(|test| test.passes(bound, self.store)) {
                for triple in rule
                    .head
                    .iter()
                    .map(|atom| atom.map(|slot| slot.value(bound).unwrap_or_default()))
                {
                    if !self.store.has(triple) && !self.store.term(triple[0]).is_literal() {
                        self.store.add(triple, Some((id, used.clone())))?;
                    }
                }
            }
            return Ok(());
        };
        let atom = rest.swap_remove(next);
        // A later triple will have its own turn.
        let places: Vec<usize> = self
            .store
            .places(pattern(atom))
            .iter()
            .copied()
            .take_while(|&at| at <= self.done)
            .collect();
        self.spend(rest.len() + places.len())?;
        for place in places {
            let mut bound = bound.to_vec();
            if rule.body[atom]
                .iter()
                .zip(self.store.triples[place].0)
                .all(|(slot, id)| slot.bind(id, &mut bound))
            {
                used.push(place);
                self.join(id, rest, &mut bound, used)?;
                used.pop();
            }
        }
        rest.push(atom);
        let last = rest.len() - 1;
        rest.swap(next, last);
        Ok(())
    }

    fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work += work;
        match self.work > MOST_WORK {
            true => Err(Error("the ontology takes too long to reason over; make it smaller, or look for a rule that feeds itself".into())),
            false => Ok(()),
        }
    }
}
