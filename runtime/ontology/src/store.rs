//! Triples as numbers, each with how it came to be known.

use std::collections::HashMap;

use oxrdf::{BlankNode, NamedNode, Term};

use crate::Error;
use crate::names::{FIRST, NIL, REST, STANDARD};

pub type Id = u32;
pub type Triple = [Id; 3];

/// A triple that was not stated: the rule that gave it, and the places of the triples that the rule used.
pub type Cause = (usize, Vec<usize>);

/// It is only ever added to, or cut back to an earlier length.
#[derive(Default)]
pub struct Store {
    terms: Vec<Term>,
    ids: HashMap<Term, Id>,
    pub triples: Vec<(Triple, Option<Cause>)>,
    /// The places of the triples that fit each pattern, in order.
    fitting: HashMap<[Option<Id>; 3], Vec<usize>>,
}

const MOST_TRIPLES: usize = 500_000;
const LONGEST_LIST: usize = 1000;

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
        STANDARD
            .iter()
            .for_each(|(space, local)| _ = store.named(space, local));
        store
    }

    pub fn len(&self) -> usize {
        self.triples.len()
    }

    pub fn id(&mut self, term: impl Into<Term>) -> Id {
        *self.ids.entry(term.into()).or_insert_with_key(|term| {
            self.terms.push(term.clone());
            self.terms.len() as Id - 1
        })
    }

    pub fn named(&mut self, space: &str, local: &str) -> Id {
        self.id(NamedNode::new_unchecked(format!("{space}{local}")))
    }

    /// The same, if the store has met it.
    pub fn known(&self, space: &str, local: &str) -> Option<Id> {
        self.ids
            .get(&NamedNode::new_unchecked(format!("{space}{local}")).into())
            .copied()
    }

    /// A new node with no name. The same files always give the same ones.
    pub fn blank(&mut self) -> Id {
        self.id(BlankNode::new_unchecked(format!("b{}", self.terms.len())))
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
    pub fn local(&self, id: Id) -> &str {
        if self.is_named(id) {
            local(self.text(id))
        } else {
            self.text(id)
        }
    }

    pub fn add(&mut self, triple: Triple, cause: Option<Cause>) -> Result<(), Error> {
        if self.has(triple) {
            return Ok(());
        } else if self.len() >= MOST_TRIPLES {
            return Err(Error(format!(
                "the ontology has, or leads to, more than {MOST_TRIPLES} facts; make it smaller, or look for a rule that feeds itself"
            )));
        }
        patterns(triple).into_iter().for_each(|pattern| {
            self.fitting
                .entry(pattern)
                .or_default()
                .push(self.triples.len())
        });
        self.triples.push((triple, cause));
        Ok(())
    }

    pub fn truncate(&mut self, length: usize) {
        for pattern in self
            .triples
            .drain(length..)
            .flat_map(|(triple, _)| patterns(triple))
        {
            self.fitting.get_mut(&pattern).and_then(Vec::pop);
        }
    }

    /// A pattern names the predicate, or else only the subject or only the object.
    pub fn places(&self, pattern: [Option<Id>; 3]) -> &[usize] {
        self.fitting.get(&pattern).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, triple: Triple) -> bool {
        !self.places(triple.map(Some)).is_empty()
    }

    pub fn objects(&self, subject: Id, predicate: Id) -> impl Iterator<Item = Id> {
        self.places([Some(subject), Some(predicate), None])
            .iter()
            .map(|&at| self.triples[at].0[2])
    }

    pub fn object(&self, subject: Id, predicate: Id) -> Option<Id> {
        self.objects(subject, predicate).next()
    }

    pub fn subjects(&self, predicate: Id, object: Id) -> impl Iterator<Item = Id> {
        self.places([None, Some(predicate), Some(object)])
            .iter()
            .map(|&at| self.triples[at].0[0])
    }

    /// The items of the RDF list that begins at `head`.
    pub fn list(&self, mut head: Id) -> Result<Vec<Id>, Error> {
        let mut items = Vec::new();
        while head != NIL {
            let link = self
                .object(head, FIRST)
                .zip(self.object(head, REST))
                .filter(|_| items.len() < LONGEST_LIST);
            let (item, rest) = link.ok_or_else(|| {
                Error(format!("a list is broken, goes round in a circle or has over {LONGEST_LIST} items; mend it, or save the file again from Protégé"))
            })?;
            items.push(item);
            head = rest;
        }
        Ok(items)
    }

    /// Adds an RDF list, and gives its head.
    pub fn add_list(&mut self, items: &[Id]) -> Result<Id, Error> {
        items
            .iter()
            .rev()
            .try_fold(NIL, |rest, &item| self.node(&[(FIRST, item), (REST, rest)]))
    }

    /// Adds a node with no name, of which these things are said.
    pub fn node(&mut self, facts: &[(Id, Id)]) -> Result<Id, Error> {
        let node = self.blank();
        facts
            .iter()
            .try_for_each(|&(predicate, object)| self.add([node, predicate, object], None))
            .map(|()| node)
    }
}

pub fn local(iri: &str) -> &str {
    iri.trim_end_matches(['/', '#'])
        .rsplit(['#', '/', ':'])
        .next()
        .unwrap_or(iri)
}
