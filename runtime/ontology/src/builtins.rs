//! The built-ins that a SWRL rule can use.

use std::cmp::Ordering;

use oxrdf::{Literal, vocab::xsd};

use crate::datatypes::{Comparison, number};
use crate::store::Store;
use crate::terms::Id;

/// A built-in. The first two kinds test their arguments. The others work out their first argument
/// from the rest.
#[derive(Clone, Copy, Debug)]
pub enum Builtin {
    Compare(Comparison),
    CompareTexts(fn(&str, &str) -> bool),
    Fold(fn(f64, f64) -> f64),
    Map(fn(f64) -> f64),
    Join,
}

const MAX_TEXT_BYTES: usize = 4096;

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "equal" => Self::Compare(Ordering::is_eq),
            "notEqual" => Self::Compare(Ordering::is_ne),
            "lessThan" => Self::Compare(Ordering::is_lt),
            "lessThanOrEqual" => Self::Compare(Ordering::is_le),
            "greaterThan" => Self::Compare(Ordering::is_gt),
            "greaterThanOrEqual" => Self::Compare(Ordering::is_ge),
            "contains" => Self::CompareTexts(|a, b| a.contains(b)),
            "startsWith" => Self::CompareTexts(|a, b| a.starts_with(b)),
            "endsWith" => Self::CompareTexts(|a, b| a.ends_with(b)),
            "add" => Self::Fold(|a, b| a + b),
            "subtract" => Self::Fold(|a, b| a - b),
            "multiply" => Self::Fold(|a, b| a * b),
            "divide" => Self::Fold(|a, b| a / b),
            "mod" => Self::Fold(|a, b| a % b),
            "abs" => Self::Map(f64::abs),
            "floor" => Self::Map(f64::floor),
            "ceiling" => Self::Map(f64::ceil),
            "round" => Self::Map(|number| (number + 0.5).floor()),
            "stringConcat" => Self::Join,
            _ => return None,
        })
    }

    /// Works out the first argument from the `given` rest. There is no result if an argument has
    /// the wrong type, or the result is too large.
    pub fn result(self, given: &[Id], store: &Store) -> Option<Literal> {
        let numbers = || {
            given
                .iter()
                .map(|&id| number(store.term(id)))
                .collect::<Option<Vec<_>>>()
        };
        let result = match self {
            Self::Fold(step) => numbers()?.into_iter().reduce(step)?,
            Self::Map(change) => change(*numbers()?.first()?),
            Self::Join => {
                let text: String = given.iter().map(|&id| store.local_name(id)).collect();
                return (text.len() <= MAX_TEXT_BYTES).then(|| text.into());
            }
            Self::Compare(_) | Self::CompareTexts(_) => return None,
        };
        if !result.is_finite() {
            return None;
        }
        let datatype = if result.fract() == 0.0 {
            xsd::INTEGER
        } else {
            xsd::DECIMAL
        };
        // Adding zero turns -0 into 0, which would otherwise be written with its sign.
        Some(Literal::new_typed_literal(
            (result + 0.0).to_string(),
            datatype,
        ))
    }
}
