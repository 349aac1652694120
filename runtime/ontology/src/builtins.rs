//! What rules can ask about values: datatypes' ranges, and SWRL's built-ins.

use std::cmp::Ordering;

use oxrdf::{Literal, Term, vocab::xsd};

use crate::Error;
use crate::names::*;
use crate::reason::Slot;
use crate::store::{Id, Store};

#[derive(Clone, Debug)]
pub enum Test {
    /// Two different values, or two different names.
    Differ(Slot, Slot),
    /// The value is known to be in the range, or with `false`, known not to be.
    Within(Slot, Range, bool),
    Builtin(Builtin, Vec<Slot>),
}

type Order = fn(Ordering) -> bool;

/// A datatype, with bounds and the orders that each allows.
#[derive(Clone, Debug)]
pub struct Range {
    datatype: Id,
    bounds: Vec<(Id, Order)>,
    /// It has facets or parts that are not looked at.
    is_vague: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Builtin {
    Compare(Order),
    Texts(fn(&str, &str) -> bool),
    /// These give their first argument from the rest.
    Fold(fn(f64, f64) -> f64),
    Map(fn(f64) -> f64),
    Join,
}

const WHOLE: &str = "integer int long short byte nonNegativeInteger positiveInteger negativeInteger nonPositiveInteger \
    unsignedInt unsignedLong unsignedShort unsignedByte";
const LONGEST_TEXT: usize = 4096;

/// Datatypes whose values can be told from one another's.
#[derive(PartialEq)]
enum Kind {
    Whole,
    Number,
    Other(String),
}

fn kind(datatype: &str) -> Kind {
    match datatype.strip_prefix(XSD).unwrap_or(datatype) {
        "decimal" | "double" | "float" => Kind::Number,
        name if WHOLE.split_whitespace().any(|it| it == name) => Kind::Whole,
        name if name.ends_with("#langString") => Kind::Other("string".into()),
        name => Kind::Other(name.into()),
    }
}

pub fn number(term: &Term) -> Option<f64> {
    let Term::Literal(literal) = term else {
        return None;
    };
    let is_number = !matches!(kind(literal.datatype().as_str()), Kind::Other(_));
    literal
        .value()
        .trim()
        .parse()
        .ok()
        .filter(|it: &f64| is_number && it.is_finite())
}

/// Numbers by value, and two literals of one other type by their text, which suits dates too.
fn compare(a: Id, b: Id, store: &Store) -> Option<Ordering> {
    match (store.term(a), store.term(b)) {
        _ if a == b => Some(Ordering::Equal),
        (one, other) if number(one).is_some() => number(one)?.partial_cmp(&number(other)?),
        (Term::Literal(one), Term::Literal(other)) if one.datatype() == other.datatype() => {
            Some(one.value().cmp(other.value()))
        }
        _ => None,
    }
}

impl Range {
    /// `None` for a class.
    pub fn of(id: Id, store: &Store) -> Result<Option<Self>, Error> {
        let is_standard = store.is_named(id)
            && [XSD, RDF]
                .iter()
                .any(|space| store.text(id).starts_with(space));
        if !is_standard && id != LITERAL && !store.has([id, TYPE, DATATYPE]) {
            return Ok(None);
        }
        let datatype = store.object(id, ON_DATATYPE).unwrap_or(id);
        let mut range = Self {
            datatype,
            bounds: Vec::new(),
            is_vague: !store.text(datatype).starts_with(XSD) && id != LITERAL,
        };
        for facet in store.list(store.object(id, WITH_RESTRICTIONS).unwrap_or(NIL))? {
            for [_, name, bound] in store
                .places([Some(facet), None, None])
                .iter()
                .map(|&at| store.triples[at].0)
            {
                match store.local(name) {
                    "minInclusive" => range.bounds.push((bound, Ordering::is_ge)),
                    "minExclusive" => range.bounds.push((bound, Ordering::is_gt)),
                    "maxInclusive" => range.bounds.push((bound, Ordering::is_le)),
                    "maxExclusive" => range.bounds.push((bound, Ordering::is_lt)),
                    _ => range.is_vague = true,
                }
            }
        }
        Ok(Some(range))
    }

    /// `None` if it cannot be told.
    fn holds(&self, value: Id, store: &Store) -> Option<bool> {
        let term @ Term::Literal(literal) = store.term(value) else {
            return None;
        };
        let is_of_type = match (
            kind(store.text(self.datatype)),
            kind(literal.datatype().as_str()),
        ) {
            _ if self.datatype == LITERAL => true,
            (Kind::Number, _) => number(term).is_some(),
            (Kind::Whole, _) => number(term).is_some_and(|it| it.fract() == 0.0),
            (wanted, found) if wanted == found => true,
            (Kind::Other(wanted), _) if ["string", "boolean"].contains(&&*wanted) => false,
            _ => return None,
        };
        let is_within = is_of_type
            && self
                .bounds
                .iter()
                .all(|(bound, allows)| compare(value, *bound, store).is_some_and(allows));
        Some(is_within).filter(|&it| !it || !self.is_vague)
    }
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "equal" => Self::Compare(Ordering::is_eq),
            "notEqual" => Self::Compare(Ordering::is_ne),
            "lessThan" => Self::Compare(Ordering::is_lt),
            "lessThanOrEqual" => Self::Compare(Ordering::is_le),
            "greaterThan" => Self::Compare(Ordering::is_gt),
            "greaterThanOrEqual" => Self::Compare(Ordering::is_ge),
            "contains" => Self::Texts(|a, b| a.contains(b)),
            "startsWith" => Self::Texts(|a, b| a.starts_with(b)),
            "endsWith" => Self::Texts(|a, b| a.ends_with(b)),
            "add" => Self::Fold(|a, b| a + b),
            "subtract" => Self::Fold(|a, b| a - b),
            "multiply" => Self::Fold(|a, b| a * b),
            "divide" => Self::Fold(|a, b| a / b),
            "mod" => Self::Fold(|a, b| a % b),
            "abs" => Self::Map(f64::abs),
            "floor" => Self::Map(f64::floor),
            "ceiling" => Self::Map(f64::ceil),
            "round" => Self::Map(|it| (it + 0.5).floor()),
            "stringConcat" => Self::Join,
            _ => return None,
        })
    }

    fn result(self, given: &[Id], store: &Store) -> Option<Literal> {
        let numbers = || {
            given
                .iter()
                .map(|&it| number(store.term(it)))
                .collect::<Option<Vec<_>>>()
        };
        let result = match self {
            Self::Fold(step) => numbers()?.into_iter().reduce(step)?,
            Self::Map(change) => change(*numbers()?.first()?),
            _ => {
                return Some(given.iter().map(|&it| store.local(it)).collect::<String>())
                    .filter(|it| it.len() <= LONGEST_TEXT)
                    .map(Into::into);
            }
        };
        let datatype = if result.fract() == 0.0 {
            xsd::INTEGER
        } else {
            xsd::DECIMAL
        };
        result
            .is_finite()
            .then(|| Literal::new_typed_literal((result + 0.0).to_string(), datatype))
    }
}

impl Test {
    /// What it needs values for, and what it can give one to.
    pub fn slots(&self) -> (Vec<Slot>, Option<Slot>) {
        match self {
            Self::Differ(a, b) => (vec![*a, *b], None),
            Self::Within(it, ..) => (vec![*it], None),
            Self::Builtin(Builtin::Compare(_) | Builtin::Texts(_), all) => (all.clone(), None),
            Self::Builtin(_, all) => (all.iter().skip(1).copied().collect(), all.first().copied()),
        }
    }

    pub fn passes(&self, bound: &mut [Option<Id>], store: &mut Store) -> bool {
        let (needed, given) = self.slots();
        let values: Vec<Id> = needed.iter().filter_map(|slot| slot.value(bound)).collect();
        match (self, &values[..], given) {
            (Self::Differ(..), &[a, b], _) => compare(a, b, store) != Some(Ordering::Equal),
            (Self::Within(_, range, wanted), &[it], _) => range.holds(it, store) == Some(*wanted),
            (Self::Builtin(Builtin::Compare(allows), _), &[a, b], _) => compare(a, b, store)
                .map_or(allows(Ordering::Less) && allows(Ordering::Greater), allows),
            (Self::Builtin(Builtin::Texts(holds), _), &[a, b], _) => {
                holds(store.text(a), store.text(b))
            }
            (Self::Builtin(builtin, _), _, Some(slot)) => {
                builtin.result(&values, store).is_some_and(|result| {
                    let result = store.id(result);
                    slot.bind(result, bound)
                        || slot.value(bound).and_then(|it| compare(it, result, store))
                            == Some(Ordering::Equal)
                })
            }
            _ => false,
        }
    }
}
