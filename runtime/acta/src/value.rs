//! The values that a script computes with, and their types.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::same_text;

/// A number, a text, a truth value or `null`. Rust's `==` is exact; the script's is
/// [`Value::equals`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Null,
    Truth(bool),
    Number(f64),
    Text(Arc<str>),
}

impl Value {
    /// Whether a condition with this value holds: `null`, `false`, 0 and empty text do not.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Truth(truth) => *truth,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
        }
    }

    /// The text, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// The number, if this is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            None
        }
    }

    /// The script's `==`: texts are compared as [`fold`](crate::fold) leaves them. It does not
    /// allocate.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => same_text(a, b),
            _ => self == other,
        }
    }

    /// The value as a script would write it, with text in quotation marks.
    pub fn literal(&self) -> String {
        match self {
            Self::Text(text) => {
                let escaped = text
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"")
                    .replace('\n', "\\n");
                format!("\"{escaped}\"")
            }
            other => other.to_string(),
        }
    }

    /// The value's type. That of `null` is [`Type::Any`], because `null` is allowed everywhere.
    pub(crate) fn ty(&self) -> Type {
        match self {
            Self::Null => Type::Any,
            Self::Truth(_) => Type::Truth,
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
        }
    }

    /// The value as a message names it.
    pub(crate) fn described(&self) -> String {
        match self {
            Self::Null => "null (nothing)".into(),
            Self::Truth(truth) => truth.to_string(),
            Self::Number(_) => format!("the number {self}"),
            Self::Text(text) => format!("the text \"{}\"", crate::diagnostic::short(text)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Truth(truth) => write!(f, "{truth}"),
            // Adding zero takes the sign off -0.
            Self::Number(number) => write!(f, "{}", number + 0.0),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Arc<str>> for Value {
    fn from(text: Arc<str>) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Into::into)
    }
}

/// What a word gives or a parameter takes. `null` fits every type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Any,
    Truth,
    Number,
    Text,
}

impl Type {
    pub(crate) fn fits(self, other: Self) -> bool {
        self == other || self == Self::Any || other == Self::Any
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "any value",
            Self::Truth => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
        })
    }
}
