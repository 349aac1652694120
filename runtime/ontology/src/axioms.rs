//! OWL's axioms as rules, and a list of those that are not.

use std::collections::BTreeMap;

use crate::Error;
use crate::builtins::{Range, Test};
use crate::explain::describe;
use crate::names::*;
use crate::reason::{Atom, Rule, Slot};
use crate::store::{Id, Store, Triple};

/// For each construct, what becomes of it, how often it is used, and one place.
#[derive(Default)]
pub struct Unsupported(BTreeMap<String, (&'static str, usize, String)>);

pub const IGNORED: &str = " is not supported, so nothing is concluded from it";
/// These need no rule.
const HARMLESS: &str = "AnnotationProperty Annotation Axiom annotatedSource annotatedProperty annotatedTarget versionInfo \
    priorVersion backwardCompatibleWith incompatibleWith deprecated DeprecatedClass DeprecatedProperty onClass onDataRange \
    sourceIndividual assertionProperty targetIndividual targetValue";
const MOST_RULES: usize = 200_000;

const X: Slot = Slot::Variable(0);
const Y: Slot = Slot::Variable(1);
const Z: Slot = Slot::Variable(2);

impl Unsupported {
    pub fn add(&mut self, construct: String, fate: &'static str, place: impl FnOnce() -> String) {
        self.0
            .entry(construct)
            .or_insert_with(|| (fate, 0, place()))
            .1 += 1;
    }

    pub fn warnings(self) -> Vec<String> {
        let line = |(construct, (fate, count, place)): (String, (&str, usize, String))| {
            format!(
                "{construct}{fate} (in {place}{})",
                if count > 1 {
                    format!(", and {} more", count - 1)
                } else {
                    String::new()
                }
            )
        };
        self.0.into_iter().map(line).collect()
    }
}

fn is(it: Slot, class: Id) -> Atom {
    has(it, TYPE, Slot::Term(class))
}

fn has(subject: Slot, property: Id, object: Slot) -> Atom {
    [subject, Slot::Term(property), object]
}

pub fn rules(store: &mut Store, unsupported: &mut Unsupported) -> Result<Vec<Rule>, Error> {
    let mut rules = equality();
    for at in 0..store.len() {
        let axiom = store.triples[at].0;
        let made = translate(axiom, store)?;
        if made.is_empty() {
            note_unsupported(axiom, store, unsupported);
        }
        let partly = match axiom[1] {
            COMPLEMENT => "owl:complementOf is used only to find contradictions",
            UNION | DISJOINT_UNION => "owl:unionOf is used only from a member to the union",
            ALL => "owl:allValuesFrom is used only from the class to its values",
            ONE_OF => "owl:oneOf is used only from a member to the class",
            _ => "",
        };
        if !partly.is_empty() {
            unsupported.add(partly.into(), "", || owner(axiom[0], store));
        }
        rules.extend(made.into_iter().map(|rule| Rule {
            origin: Some(axiom),
            ..rule
        }));
        if rules.len() > MOST_RULES {
            return Err(Error(format!(
                "the ontology makes more than {MOST_RULES} rules; make it smaller"
            )));
        }
    }
    Ok(rules)
}

/// What holds whatever the ontology says.
fn equality() -> Vec<Rule> {
    let (p, other) = (Slot::Variable(3), has(X, SAME_AS, Y));
    let chained = |property| {
        Rule::new(
            [has(X, property, Y), has(Y, property, Z)],
            has(X, property, Z),
        )
    };
    vec![
        Rule::new([other], has(Y, SAME_AS, X)),
        Rule::new([other, [X, p, Z]], [Y, p, Z]),
        Rule::new([other, [Z, p, X]], [Z, p, Y]),
        Rule::new([has(X, DIFFERENT_FROM, Y)], has(Y, DIFFERENT_FROM, X)),
        Rule::new([has(X, DIFFERENT_FROM, X)], is(X, NOTHING)),
        chained(SUB_PROPERTY),
    ]
}

fn translate([s, p, o]: Triple, store: &Store) -> Result<Vec<Rule>, Error> {
    let never = |body: Vec<Atom>| Rule::new(body, is(X, NOTHING));
    let sub = |from, to| Rule::new([is(X, from)], is(X, to));
    let sub_property = |from, to| Rule::new([has(X, from, Y)], has(X, to, Y));
    let members = || {
        store
            .object(s, MEMBERS)
            .or(store.object(s, DISTINCT_MEMBERS))
            .map_or(Ok(Vec::new()), |it| store.list(it))
    };
    let disjoint = |a, b| never(vec![is(X, a), is(X, b)]);
    let disjoint_properties = |a, b| never(vec![has(X, a, Y), has(X, b, Y)]);
    let on = store.object(s, ON_PROPERTY);
    let range = |id| Range::of(id, store);
    Ok(match (p, o, on) {
        (SUB_CLASS, ..) => vec![sub(s, o)],
        (EQUIVALENT_CLASS, ..) => vec![sub(s, o), sub(o, s)],
        (DISJOINT_WITH | COMPLEMENT, ..) => vec![disjoint(s, o)],
        (TYPE, ALL_DISJOINT, _) => pairs(&members()?, disjoint),
        (INTERSECTION, ..) => {
            let parts = store.list(o)?;
            parts
                .iter()
                .map(|&part| sub(s, part))
                .chain([Rule::new(parts.iter().map(|&part| is(X, part)), is(X, s))])
                .collect()
        }
        (UNION, ..) => store
            .list(o)?
            .into_iter()
            .map(|part| sub(part, s))
            .collect(),
        (DISJOINT_UNION, ..) => {
            let parts = store.list(o)?;
            parts
                .iter()
                .map(|&part| sub(part, s))
                .chain(pairs(&parts, disjoint))
                .collect()
        }
        (ONE_OF, ..) => store
            .list(o)?
            .into_iter()
            .map(|member| Rule::new([], is(Slot::Term(member), s)))
            .collect(),
        (SOME, THING, Some(on)) => vec![Rule::new([has(X, on, Y)], is(X, s))],
        (SOME, _, Some(on)) => vec![match range(o)? {
            Some(range) => Rule {
                tests: vec![Test::Within(Y, range, true)],
                ..Rule::new([has(X, on, Y)], is(X, s))
            },
            None => Rule::new([has(X, on, Y), is(Y, o)], is(X, s)),
        }],
        (ALL, _, Some(on)) => vec![match range(o)? {
            Some(range) => Rule {
                tests: vec![Test::Within(Y, range, false)],
                ..never(vec![is(X, s), has(X, on, Y)])
            },
            None => Rule::new([is(X, s), has(X, on, Y)], is(Y, o)),
        }],
        (HAS_VALUE, _, Some(on)) => {
            let value = has(X, on, Slot::Term(o));
            vec![Rule::new([is(X, s)], value), Rule::new([value], is(X, s))]
        }
        (SUB_PROPERTY, ..) => vec![sub_property(s, o)],
        (EQUIVALENT_PROPERTY, ..) => vec![sub_property(s, o), sub_property(o, s)],
        (INVERSE_OF, ..) => [(s, o), (o, s)]
            .map(|(a, b)| Rule::new([has(X, a, Y)], has(Y, b, X)))
            .into(),
        (CHAIN, ..) => {
            let links: Vec<_> = (0..)
                .zip(store.list(o)?)
                .map(|(at, link)| has(Slot::Variable(at), link, Slot::Variable(at + 1)))
                .collect();
            vec![Rule::new(
                links.clone(),
                has(X, s, Slot::Variable(links.len())),
            )]
        }
        (PROPERTY_DISJOINT, ..) => vec![disjoint_properties(s, o)],
        (TYPE, ALL_DISJOINT_PROPERTIES, _) => pairs(&members()?, disjoint_properties),
        (DOMAIN, ..) => vec![Rule::new([has(X, s, Y)], is(X, o))],
        (RANGE, ..) => vec![match range(o)? {
            Some(range) => Rule {
                tests: vec![Test::Within(Y, range, false)],
                ..never(vec![has(X, s, Y)])
            },
            None => Rule::new([has(X, s, Y)], is(Y, o)),
        }],
        (TYPE, SYMMETRIC, _) => vec![Rule::new([has(X, s, Y)], has(Y, s, X))],
        (TYPE, TRANSITIVE, _) => vec![Rule::new([has(X, s, Y), has(Y, s, Z)], has(X, s, Z))],
        (TYPE, IRREFLEXIVE, _) => vec![never(vec![has(X, s, X)])],
        (TYPE, ASYMMETRIC, _) => vec![never(vec![has(X, s, Y), has(Y, s, X)])],
        (TYPE, FUNCTIONAL, _) => {
            let both = vec![has(X, s, Y), has(X, s, Z)];
            let rule = if store.has([s, TYPE, DATATYPE_PROPERTY]) {
                never(both)
            } else {
                Rule::new(both, has(Y, SAME_AS, Z))
            };
            vec![Rule {
                tests: vec![Test::Differ(Y, Z)],
                ..rule
            }]
        }
        (TYPE, INVERSE_FUNCTIONAL, _) => {
            vec![Rule {
                tests: vec![Test::Differ(Y, Z)],
                ..Rule::new([has(Y, s, X), has(Z, s, X)], has(Y, SAME_AS, Z))
            }]
        }
        (TYPE, ALL_DIFFERENT, _) => pairs(&members()?, |a, b| {
            Rule::new([], has(Slot::Term(a), DIFFERENT_FROM, Slot::Term(b)))
        }),
        _ => Vec::new(),
    })
}

fn pairs(all: &[Id], rule: impl Fn(Id, Id) -> Rule) -> Vec<Rule> {
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| all[at + 1..].iter().map(move |&b| (a, b)));
    pairs
        .take(MOST_RULES + 1)
        .map(|(a, b)| rule(a, b))
        .collect()
}

/// Any term of OWL's that is neither among the standard names nor harmless.
fn note_unsupported([s, p, o]: Triple, store: &Store, unsupported: &mut Unsupported) {
    let term = if p == TYPE { o } else { p };
    let Some(name) = store
        .text(term)
        .strip_prefix(OWL)
        .filter(|_| term as usize >= STANDARD.len())
    else {
        return;
    };
    if !HARMLESS.split_whitespace().any(|it| it == name) {
        unsupported.add(format!("owl:{name}"), IGNORED, || owner(s, store));
    }
}

/// The named thing whose axioms hold `node`.
pub fn owner(node: Id, store: &Store) -> String {
    let holders = std::iter::successors(Some(node), |&it| {
        store
            .places([None, None, Some(it)])
            .first()
            .map(|&at| store.triples[at].0[0])
    });
    describe(
        holders
            .take(200)
            .find(|&it| store.is_named(it))
            .unwrap_or(node),
        store,
    )
}
