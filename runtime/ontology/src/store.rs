//! The store of triples, which holds each as three numbers, with how it came to be known.

use std::collections::HashMap;

use oxrdf::{BlankNode, NamedNode, Term};

use crate::Error;
use crate::terms::{DISTINCT_MEMBERS, FIRST, Id, MEMBERS, NIL, REST, STANDARD, local_name};

/// A subject, a predicate and an object.
pub type Triple = [Id; 3];

/// Why a triple that was not stated is in the store.
#[derive(Clone)]
pub struct Cause {
    /// The index of the rule that concluded the triple. A value that was only supposed has none.
    pub rule: Option<usize>,
    /// The indexes of the triples that it follows from.
    pub premises: Vec<usize>,
}

/// Terms and triples. Triples are only ever added, or cut back to an earlier length, so a triple's
/// index does not change.
#[derive(Default)]
pub struct Store {
    terms: Vec<Term>,
    ids: HashMap<Term, Id>,
    pub triples: Vec<(Triple, Option<Cause>)>,
    /// For each pattern, the indexes of the triples that fit it, in order.
    by_pattern: HashMap<[Option<Id>; 3], Vec<usize>>,
}

const MAX_TRIPLES: usize = 500_000;
const MAX_LIST_ITEMS: usize = 1000;

/// The patterns by which a triple is found.
fn patterns(triple: Triple) -> [[Option<Id>; 3]; 6] {
    let [s, p, o] = triple.map(Some);
    [
        [s, p, o],
        [s, p, None],
        [None, p, o],
        [None, p, None],
        [s, None, None],
        [None, None, o],
    ]
}

impl Store {
    pub fn new() -> Self {
        let mut store = Self::default();
        for (space, local) in STANDARD {
            store.intern_name(space, local);
        }
        store
    }

    pub fn len(&self) -> usize {
        self.triples.len()
    }

    pub fn triple(&self, index: usize) -> Triple {
        let (triple, _) = self.triples[index];
        triple
    }

    /// The number of a term, which is given one if it is new.
    pub fn intern(&mut self, term: impl Into<Term>) -> Id {
        *self.ids.entry(term.into()).or_insert_with_key(|term| {
            self.terms.push(term.clone());
            self.terms.len() as Id - 1
        })
    }

    /// The number of the IRI with this namespace and local name, which is given one if it is new.
    pub fn intern_name(&mut self, space: &str, local: &str) -> Id {
        self.intern(NamedNode::new_unchecked(format!("{space}{local}")))
    }

    /// The number of the IRI with this namespace and local name, if the store has met it.
    pub fn find_name(&self, space: &str, local: &str) -> Option<Id> {
        self.ids
            .get(&NamedNode::new_unchecked(format!("{space}{local}")).into())
            .copied()
    }

    /// A new node with no name. The same files always give the same nodes.
    pub fn new_blank(&mut self) -> Id {
        self.intern(BlankNode::new_unchecked(format!("b{}", self.terms.len())))
    }

    pub fn term(&self, id: Id) -> &Term {
        &self.terms[id as usize]
    }

    pub fn is_named(&self, id: Id) -> bool {
        self.term(id).is_named_node()
    }

    /// An IRI whole, or a literal's text.
    pub fn text(&self, id: Id) -> &str {
        match self.term(id) {
            Term::NamedNode(node) => node.as_str(),
            Term::BlankNode(node) => node.as_str(),
            Term::Literal(literal) => literal.value(),
        }
    }

    /// An IRI's last part, or a literal's text.
    pub fn local_name(&self, id: Id) -> &str {
        if self.is_named(id) {
            local_name(self.text(id))
        } else {
            self.text(id)
        }
    }

    /// Adds a triple, unless the store has it already.
    pub fn add(&mut self, triple: Triple, cause: Option<Cause>) -> Result<(), Error> {
        if self.has(triple) {
            return Ok(());
        }
        if self.len() >= MAX_TRIPLES {
            return Err(Error(format!(
                "the ontology has, or leads to, more than {MAX_TRIPLES} facts; \
                 make it smaller, or look for a rule that feeds itself"
            )));
        }
        let index = self.triples.len();
        for pattern in patterns(triple) {
            self.by_pattern.entry(pattern).or_default().push(index);
        }
        self.triples.push((triple, cause));
        Ok(())
    }

    /// Removes every triple but the first `length`.
    pub fn truncate(&mut self, length: usize) {
        for (triple, _) in self.triples.drain(length..) {
            for pattern in patterns(triple) {
                if let Some(indexes) = self.by_pattern.get_mut(&pattern) {
                    indexes.pop();
                }
            }
        }
    }

    /// The indexes of the triples that fit a pattern. The pattern must name the predicate, or else
    /// only the subject or only the object.
    pub fn matching(&self, pattern: [Option<Id>; 3]) -> &[usize] {
        self.by_pattern.get(&pattern).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, triple: Triple) -> bool {
        !self.matching(triple.map(Some)).is_empty()
    }

    pub fn objects(&self, subject: Id, predicate: Id) -> impl Iterator<Item = Id> {
        self.matching([Some(subject), Some(predicate), None])
            .iter()
            .map(|&index| self.triple(index)[2])
    }

    pub fn object(&self, subject: Id, predicate: Id) -> Option<Id> {
        self.objects(subject, predicate).next()
    }

    pub fn subjects(&self, predicate: Id, object: Id) -> impl Iterator<Item = Id> {
        self.matching([None, Some(predicate), Some(object)])
            .iter()
            .map(|&index| self.triple(index)[0])
    }

    /// The head of the list of members in an axiom about several things, such as that they are all
    /// different.
    pub fn members(&self, axiom: Id) -> Option<Id> {
        self.object(axiom, MEMBERS)
            .or(self.object(axiom, DISTINCT_MEMBERS))
    }

    /// The items of the RDF list that begins at `head`.
    pub fn list(&self, mut head: Id) -> Result<Vec<Id>, Error> {
        let mut items = Vec::new();
        while head != NIL {
            match (self.object(head, FIRST), self.object(head, REST)) {
                (Some(item), Some(rest)) if items.len() < MAX_LIST_ITEMS => {
                    items.push(item);
                    head = rest;
                }
                _ => {
                    return Err(Error(format!(
                        "a list is broken, goes round in a circle or has over {MAX_LIST_ITEMS} \
                         items; mend it, or save the file again from Protégé"
                    )));
                }
            }
        }
        Ok(items)
    }

    /// Adds an RDF list, and returns its head.
    pub fn add_list(&mut self, items: &[Id]) -> Result<Id, Error> {
        let mut head = NIL;
        for &item in items.iter().rev() {
            head = self.add_node(&[(FIRST, item), (REST, head)])?;
        }
        Ok(head)
    }

    /// Adds a node with no name, and a triple about it for each predicate and object.
    pub fn add_node(&mut self, facts: &[(Id, Id)]) -> Result<Id, Error> {
        let node = self.new_blank();
        for &(predicate, object) in facts {
            self.add([node, predicate, object], None)?;
        }
        Ok(node)
    }
}
