//! Axioms and conclusions in words.

use std::collections::BTreeSet;

use crate::names::*;
use crate::reason::Rule;
use crate::store::{Id, Store, Triple};

const MOST_REASONS: usize = 12;
const DEEPEST: usize = 4;

/// The stated facts and the axioms from which the triple at `place` follows. With `imagined` above 0, a triple
/// from there on that has no cause was only supposed.
pub fn reasons(place: usize, imagined: usize, store: &Store, rules: &[Rule]) -> String {
    let (mut waiting, mut seen, mut lines) = (vec![place], BTreeSet::new(), Vec::new());
    while let Some(place) = waiting.pop() {
        let (triple, cause) = &store.triples[place];
        let stated = match cause {
            _ if !seen.insert(place) => None,
            Some((rule, used)) => {
                waiting.extend(used);
                rules.get(*rule).and_then(|rule| rule.origin)
            }
            None => Some(*triple).filter(|_| imagined == 0 || place < imagined),
        };
        lines.extend(
            stated
                .and_then(|it| sentence(it, store))
                .filter(|line| !lines.contains(line)),
        );
    }
    lines.reverse();
    let more = lines.len().saturating_sub(MOST_REASONS);
    lines.truncate(MOST_REASONS);
    lines.join("; ")
        + &if more > 0 {
            format!("; and {more} more")
        } else {
            String::new()
        }
}

/// Nothing for a triple that only builds an expression.
fn sentence([s, p, o]: Triple, store: &Store) -> Option<String> {
    let [subject, object] = [s, o].map(|it| describe(it, store));
    let members = || {
        Some(joined(
            store
                .object(s, MEMBERS)
                .or(store.object(s, DISTINCT_MEMBERS))?,
            ", ",
            store,
            0,
        ))
    };
    Some(match (p, o) {
        (INTERSECTION | UNION | SOME | ALL | HAS_VALUE, _) if !store.is_named(s) => return None,
        (TYPE, IMP) => store
            .object(s, LABEL)
            .map_or("a SWRL rule says so".into(), |it| {
                format!("the rule \"{}\" says so", store.text(it))
            }),
        (TYPE, ALL_DISJOINT | ALL_DISJOINT_PROPERTIES) => {
            format!("{} are all disjoint", members()?)
        }
        (TYPE, ALL_DIFFERENT) => format!("{} are all different", members()?),
        (TYPE, _) => format!("{subject} is a {object}"),
        (SUB_CLASS, _) => format!("every {subject} is a {object}"),
        (DISJOINT_WITH, _) => format!("{subject} is disjoint with {object}"),
        (COMPLEMENT, _) => format!("nothing is both {object} and {subject}"),
        (DOMAIN | RANGE, _) => format!("the {} of {subject} is {object}", store.local(p)),
        _ => format!("{subject} {} {object}", store.local(p)),
    })
}

/// A name, a value, or an expression much as Protégé shows it.
pub fn describe(id: Id, store: &Store) -> String {
    nested(id, store, 0).chars().take(200).collect()
}

fn nested(id: Id, store: &Store, depth: usize) -> String {
    if !store.term(id).is_blank_node() {
        return store.local(id).chars().take(100).collect();
    }
    let property = store
        .object(id, ON_PROPERTY)
        .map_or("", |it| store.local(it));
    let part = |&at: &usize| {
        let [_, predicate, value] = store.triples[at].0;
        let inner = || nested(value, store, depth + 1);
        Some(match predicate {
            _ if depth > DEEPEST => "…".into(),
            SOME => format!("({property} some {})", inner()),
            ALL => format!("({property} only {})", inner()),
            HAS_VALUE => format!("({property} value {})", inner()),
            COMPLEMENT => format!("(not {})", inner()),
            INVERSE_OF => format!("(inverse {})", inner()),
            INTERSECTION => format!("({})", joined(value, " and ", store, depth)),
            UNION | ONE_OF => format!("({})", joined(value, " or ", store, depth)),
            _ => return None,
        })
    };
    store
        .places([Some(id), None, None])
        .iter()
        .find_map(part)
        .unwrap_or("something unnamed".into())
}

fn joined(list: Id, between: &str, store: &Store, depth: usize) -> String {
    let items = store.list(list).unwrap_or_default();
    let shown = items.iter().take(8).map(|&it| nested(it, store, depth + 1));
    shown
        .chain((items.len() > 8).then(|| "…".into()))
        .collect::<Vec<_>>()
        .join(between)
}
