//! Literal values: how they compare, and whether they are in a datatype's range.

use std::cmp::Ordering;

use oxrdf::{Literal, Term, vocab::xsd};

use crate::Error;
use crate::store::Store;
use crate::terms::*;

/// Says whether the result of a comparison is acceptable, as `Ordering::is_le` does.
pub type Comparison = fn(Ordering) -> bool;

/// A datatype, perhaps restricted by bounds.
#[derive(Clone, Debug)]
pub struct DataRange {
    datatype: Id,
    /// Each bound, with how a value must compare to it.
    bounds: Vec<(Id, Comparison)>,
    /// The range has facets or parts that are not looked at, so no value is known to be in it.
    is_vague: bool,
}

const WHOLE_NUMBER_TYPES: &str = "integer int long short byte nonNegativeInteger positiveInteger \
    negativeInteger nonPositiveInteger unsignedInt unsignedLong unsignedShort unsignedByte";

/// A group of datatypes whose values are treated alike.
#[derive(PartialEq)]
enum Kind {
    Whole,
    Number,
    Other(String),
}

fn kind(datatype: &str) -> Kind {
    match datatype.strip_prefix(XSD).unwrap_or(datatype) {
        "decimal" | "double" | "float" => Kind::Number,
        name if WHOLE_NUMBER_TYPES
            .split_whitespace()
            .any(|whole| whole == name) =>
        {
            Kind::Whole
        }
        name if name.ends_with("#langString") => Kind::Other("string".into()),
        name => Kind::Other(name.into()),
    }
}

/// Older versions of Protégé write plain text with a type of its own. This gives such text the
/// usual type, and leaves any other term as it is.
pub fn normalise_plain_text(term: Term) -> Term {
    match term {
        Term::Literal(text) if text.datatype().as_str().ends_with("#PlainLiteral") => {
            Literal::new_typed_literal(text.value(), xsd::STRING).into()
        }
        other => other,
    }
}

/// The value of a literal that is a finite number.
pub fn number(term: &Term) -> Option<f64> {
    let Term::Literal(literal) = term else {
        return None;
    };
    if matches!(kind(literal.datatype().as_str()), Kind::Other(_)) {
        return None;
    }
    let number: f64 = literal.value().trim().parse().ok()?;
    number.is_finite().then_some(number)
}

/// Compares numbers by value, and two literals of one other type by their text, which suits dates
/// too. Other terms cannot be compared, unless they are the same term.
pub fn compare(a: Id, b: Id, store: &Store) -> Option<Ordering> {
    if a == b {
        return Some(Ordering::Equal);
    }
    if let Some(first) = number(store.term(a)) {
        return first.partial_cmp(&number(store.term(b))?);
    }
    match (store.term(a), store.term(b)) {
        (Term::Literal(one), Term::Literal(other)) if one.datatype() == other.datatype() => {
            Some(one.value().cmp(other.value()))
        }
        _ => None,
    }
}

impl DataRange {
    /// The range that a term stands for, or `None` if the term is a class.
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
            for &index in store.matching([Some(facet), None, None]) {
                let [_, name, bound] = store.triple(index);
                match store.local_name(name) {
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

    /// Whether a value is in the range, or `None` if that cannot be told.
    pub fn contains(&self, value: Id, store: &Store) -> Option<bool> {
        let term @ Term::Literal(literal) = store.term(value) else {
            return None;
        };
        let is_of_type = match (
            kind(store.text(self.datatype)),
            kind(literal.datatype().as_str()),
        ) {
            _ if self.datatype == LITERAL => true,
            (Kind::Number, _) => number(term).is_some(),
            (Kind::Whole, _) => number(term).is_some_and(|number| number.fract() == 0.0),
            (wanted, found) if wanted == found => true,
            (Kind::Other(wanted), _) if ["string", "boolean"].contains(&&*wanted) => false,
            _ => return None,
        };
        let is_within = is_of_type
            && self
                .bounds
                .iter()
                .all(|(bound, allows)| compare(value, *bound, store).is_some_and(allows));
        if is_within && self.is_vague {
            return None;
        }
        Some(is_within)
    }
}
