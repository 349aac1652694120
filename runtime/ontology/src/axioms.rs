//! Translates OWL's axioms into rules, and notes the constructs that have no rule.

use crate::Error;
use crate::datatypes::DataRange;
use crate::explain::describe;
use crate::rule::{Atom, Rule, Slot, Test};
use crate::store::{Store, Triple};
use crate::terms::*;
use crate::unsupported::Unsupported;

const IGNORED: &str = " is not supported, so nothing is concluded from it";
/// These terms of OWL need no rule, so they are no cause for a warning.
const HARMLESS: &str = "AnnotationProperty Annotation Axiom annotatedSource annotatedProperty \
    annotatedTarget versionInfo priorVersion backwardCompatibleWith incompatibleWith deprecated \
    DeprecatedClass DeprecatedProperty onClass onDataRange sourceIndividual assertionProperty \
    targetIndividual targetValue";
const MAX_RULES: usize = 200_000;

const X: Slot = Slot::Variable(0);
const Y: Slot = Slot::Variable(1);
const Z: Slot = Slot::Variable(2);

fn is(member: Slot, class: Id) -> Atom {
    has(member, TYPE, Slot::Term(class))
}

fn has(subject: Slot, property: Id, object: Slot) -> Atom {
    [subject, Slot::Term(property), object]
}

/// The rules for equality, and for every axiom in the store.
pub fn rules(store: &mut Store, unsupported: &mut Unsupported) -> Result<Vec<Rule>, Error> {
    let mut rules = standing_rules();
    for index in 0..store.len() {
        let axiom = store.triple(index);
        let [subject, predicate, _] = axiom;
        let translated = translate(axiom, store)?;
        if translated.is_empty() {
            note_unsupported(axiom, store, unsupported);
        }
        if let Some(limit) = partial_support(predicate) {
            unsupported.add(limit.into(), "", || owner(subject, store));
        }
        for mut rule in translated {
            rule.origin = Some(axiom);
            rules.push(rule);
        }
        if rules.len() > MAX_RULES {
            return Err(Error(format!(
                "the ontology makes more than {MAX_RULES} rules; make it smaller"
            )));
        }
    }
    Ok(rules)
}

/// The warning for a construct from which only some of the conclusions are drawn.
fn partial_support(predicate: Id) -> Option<&'static str> {
    Some(match predicate {
        COMPLEMENT => "owl:complementOf is used only to find contradictions",
        UNION | DISJOINT_UNION => "owl:unionOf is used only from a member to the union",
        ALL => "owl:allValuesFrom is used only from the class to its values",
        ONE_OF => "owl:oneOf is used only from a member to the class",
        _ => return None,
    })
}

/// The rules that hold whatever the ontology says: those for equality, and for sub-properties.
fn standing_rules() -> Vec<Rule> {
    let p = Slot::Variable(3);
    let same = has(X, SAME_AS, Y);
    let chained = |property| {
        Rule::new(
            [has(X, property, Y), has(Y, property, Z)],
            has(X, property, Z),
        )
    };
    vec![
        Rule::new([same], has(Y, SAME_AS, X)),
        Rule::new([same, [X, p, Z]], [Y, p, Z]),
        Rule::new([same, [Z, p, X]], [Z, p, Y]),
        Rule::new([has(X, DIFFERENT_FROM, Y)], has(Y, DIFFERENT_FROM, X)),
        Rule::new([has(X, DIFFERENT_FROM, X)], is(X, NOTHING)),
        chained(SUB_PROPERTY),
    ]
}

/// The rules for one triple, of which there are none unless it is a supported axiom.
fn translate([s, p, o]: Triple, store: &Store) -> Result<Vec<Rule>, Error> {
    // A contradiction is recorded by making something a member of owl:Nothing.
    let never = |body: Vec<Atom>| Rule::new(body, is(X, NOTHING));
    let sub = |from, to| Rule::new([is(X, from)], is(X, to));
    let sub_property = |from, to| Rule::new([has(X, from, Y)], has(X, to, Y));
    let members = || match store.members(s) {
        Some(list) => store.list(list),
        None => Ok(Vec::new()),
    };
    let disjoint = |a, b| never(vec![is(X, a), is(X, b)]);
    let disjoint_properties = |a, b| never(vec![has(X, a, Y), has(X, b, Y)]);
    let on = store.object(s, ON_PROPERTY);
    let range = |id| DataRange::of(id, store);
    Ok(match (p, o, on) {
        (SUB_CLASS, ..) => vec![sub(s, o)],
        (EQUIVALENT_CLASS, ..) => vec![sub(s, o), sub(o, s)],
        (DISJOINT_WITH | COMPLEMENT, ..) => vec![disjoint(s, o)],
        (TYPE, ALL_DISJOINT, _) => pairs(&members()?, disjoint),
        (INTERSECTION, ..) => {
            let parts = store.list(o)?;
            let mut rules: Vec<Rule> = parts.iter().map(|&part| sub(s, part)).collect();
            rules.push(Rule::new(parts.iter().map(|&part| is(X, part)), is(X, s)));
            rules
        }
        (UNION, ..) => store
            .list(o)?
            .into_iter()
            .map(|part| sub(part, s))
            .collect(),
        (DISJOINT_UNION, ..) => {
            let parts = store.list(o)?;
            let mut rules: Vec<Rule> = parts.iter().map(|&part| sub(part, s)).collect();
            rules.extend(pairs(&parts, disjoint));
            rules
        }
        (ONE_OF, ..) => store
            .list(o)?
            .into_iter()
            .map(|member| Rule::new([], is(Slot::Term(member), s)))
            .collect(),
        (SOME, THING, Some(on)) => vec![Rule::new([has(X, on, Y)], is(X, s))],
        (SOME, _, Some(on)) => vec![match range(o)? {
            Some(range) => Rule::new([has(X, on, Y)], is(X, s)).with_test(Test::Within(Y, range)),
            None => Rule::new([has(X, on, Y), is(Y, o)], is(X, s)),
        }],
        (ALL, _, Some(on)) => vec![match range(o)? {
            Some(range) => never(vec![is(X, s), has(X, on, Y)]).with_test(Test::Outside(Y, range)),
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
            let last = Slot::Variable(links.len());
            vec![Rule::new(links, has(X, s, last))]
        }
        (PROPERTY_DISJOINT, ..) => vec![disjoint_properties(s, o)],
        (TYPE, ALL_DISJOINT_PROPERTIES, _) => pairs(&members()?, disjoint_properties),
        (DOMAIN, ..) => vec![Rule::new([has(X, s, Y)], is(X, o))],
        (RANGE, ..) => vec![match range(o)? {
            Some(range) => never(vec![has(X, s, Y)]).with_test(Test::Outside(Y, range)),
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
            vec![rule.with_test(Test::Differ(Y, Z))]
        }
        (TYPE, INVERSE_FUNCTIONAL, _) => {
            let rule = Rule::new([has(Y, s, X), has(Z, s, X)], has(Y, SAME_AS, Z));
            vec![rule.with_test(Test::Differ(Y, Z))]
        }
        (TYPE, ALL_DIFFERENT, _) => pairs(&members()?, |a, b| {
            Rule::new([], has(Slot::Term(a), DIFFERENT_FROM, Slot::Term(b)))
        }),
        _ => Vec::new(),
    })
}

/// A rule for each pair of terms. It stops just past the limit on rules, which the caller then
/// reports.
fn pairs(all: &[Id], rule: impl Fn(Id, Id) -> Rule) -> Vec<Rule> {
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| all[at + 1..].iter().map(move |&b| (a, b)));
    pairs.take(MAX_RULES + 1).map(|(a, b)| rule(a, b)).collect()
}

/// Notes a triple that uses a term of OWL's which is neither among the standard terms nor harmless.
fn note_unsupported([s, p, o]: Triple, store: &Store, unsupported: &mut Unsupported) {
    let term = if p == TYPE { o } else { p };
    if (term as usize) < STANDARD.len() {
        return;
    }
    let Some(name) = store.text(term).strip_prefix(OWL) else {
        return;
    };
    if !HARMLESS.split_whitespace().any(|harmless| harmless == name) {
        unsupported.add(format!("owl:{name}"), IGNORED, || owner(s, store));
    }
}

/// Describes the named thing in whose axioms `node` stands, so that a warning can say where to
/// look.
fn owner(node: Id, store: &Store) -> String {
    let holder = |&inner: &Id| {
        let [subject, ..] = store.triple(*store.matching([None, None, Some(inner)]).first()?);
        Some(subject)
    };
    // Blank nodes can refer to one another in a circle, so the walk is limited.
    let mut holders = std::iter::successors(Some(node), holder).take(200);
    let named = holders.find(|&id| store.is_named(id));
    describe(named.unwrap_or(node), store)
}
