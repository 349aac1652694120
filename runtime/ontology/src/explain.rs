//! Puts axioms and conclusions into words, for errors and warnings.

use std::collections::BTreeSet;

use crate::rule::Rule;
use crate::store::{Store, Triple};
use crate::terms::*;

const MAX_REASONS: usize = 12;
const MAX_DEPTH: usize = 4;
/// A list in an expression is cut short after so many items.
const MAX_ITEMS_SHOWN: usize = 8;

/// The stated facts and the axioms from which the triple at index `conclusion` follows.
///
/// If `first_supposed` is above 0, the triples from that index on that have no cause were only
/// supposed, and are left out.
pub fn reasons(conclusion: usize, first_supposed: usize, store: &Store, rules: &[Rule]) -> String {
    let mut waiting = vec![conclusion];
    let mut seen = BTreeSet::new();
    let mut lines = Vec::new();
    while let Some(index) = waiting.pop() {
        if !seen.insert(index) {
            continue;
        }
        let (triple, cause) = &store.triples[index];
        let stated = match cause {
            Some(cause) => {
                waiting.extend(&cause.premises);
                cause.rule.and_then(|rule| rules[rule].origin)
            }
            None if first_supposed > 0 && index >= first_supposed => None,
            None => Some(*triple),
        };
        let line = stated.and_then(|triple| sentence(triple, store));
        if let Some(line) = line
            && !lines.contains(&line)
        {
            lines.push(line);
        }
    }
    lines.reverse();
    let more = lines.len().saturating_sub(MAX_REASONS);
    lines.truncate(MAX_REASONS);
    let mut text = lines.join("; ");
    if more > 0 {
        text += &format!("; and {more} more");
    }
    text
}

/// A triple in words. A triple that only builds an unnamed expression has none.
fn sentence([s, p, o]: Triple, store: &Store) -> Option<String> {
    let subject = describe(s, store);
    let object = describe(o, store);
    let members = || Some(describe_list(store.members(s)?, ", ", store, 0));
    Some(match (p, o) {
        (INTERSECTION | UNION | SOME | ALL | HAS_VALUE, _) if !store.is_named(s) => return None,
        (TYPE, IMP) => match store.object(s, LABEL) {
            Some(label) => format!("the rule \"{}\" says so", store.text(label)),
            None => "a SWRL rule says so".into(),
        },
        (TYPE, ALL_DISJOINT | ALL_DISJOINT_PROPERTIES) => {
            format!("{} are all disjoint", members()?)
        }
        (TYPE, ALL_DIFFERENT) => format!("{} are all different", members()?),
        (TYPE, _) => format!("{subject} is a {object}"),
        (SUB_CLASS, _) => format!("every {subject} is a {object}"),
        (DISJOINT_WITH, _) => format!("{subject} is disjoint with {object}"),
        (COMPLEMENT, _) => format!("nothing is both {object} and {subject}"),
        (DOMAIN | RANGE, _) => format!("the {} of {subject} is {object}", store.local_name(p)),
        _ => format!("{subject} {} {object}", store.local_name(p)),
    })
}

/// A name, a value, or an expression much as Protégé shows it.
pub fn describe(id: Id, store: &Store) -> String {
    describe_nested(id, store, 0).chars().take(200).collect()
}

fn describe_nested(id: Id, store: &Store, depth: usize) -> String {
    if !store.term(id).is_blank_node() {
        return store.local_name(id).chars().take(100).collect();
    }
    let property = store
        .object(id, ON_PROPERTY)
        .map_or("", |property| store.local_name(property));
    let part = |&index: &usize| {
        let [_, predicate, value] = store.triple(index);
        let inner = || describe_nested(value, store, depth + 1);
        Some(match predicate {
            _ if depth > MAX_DEPTH => "…".into(),
            SOME => format!("({property} some {})", inner()),
            ALL => format!("({property} only {})", inner()),
            HAS_VALUE => format!("({property} value {})", inner()),
            COMPLEMENT => format!("(not {})", inner()),
            INVERSE_OF => format!("(inverse {})", inner()),
            INTERSECTION => format!("({})", describe_list(value, " and ", store, depth)),
            UNION | ONE_OF => format!("({})", describe_list(value, " or ", store, depth)),
            _ => return None,
        })
    };
    store
        .matching([Some(id), None, None])
        .iter()
        .find_map(part)
        .unwrap_or("something unnamed".into())
}

fn describe_list(list: Id, separator: &str, store: &Store, depth: usize) -> String {
    let items = store.list(list).unwrap_or_default();
    let mut shown: Vec<String> = items
        .iter()
        .take(MAX_ITEMS_SHOWN)
        .map(|&item| describe_nested(item, store, depth + 1))
        .collect();
    if items.len() > MAX_ITEMS_SHOWN {
        shown.push("…".into());
    }
    shown.join(separator)
}
