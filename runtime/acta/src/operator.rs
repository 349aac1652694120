//! The binary operators and their results. The machine and the checker both use this.

use crate::{Diagnostic, MAX_TEXT_BYTES, Span, Value};

/// An operator between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// How the operator is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    /// The operator's precedence. Level 0 binds most loosely.
    pub fn level(self) -> u8 {
        match self {
            Self::Or => 0,
            Self::And => 1,
            Self::Equal | Self::NotEqual => 2,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 3,
            Self::Add | Self::Subtract => 4,
            Self::Multiply | Self::Divide | Self::Remainder => 5,
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        self.level() == Self::Equal.level()
    }

    pub(crate) fn is_ordering(self) -> bool {
        self.level() == Self::Less.level()
    }

    pub(crate) fn is_arithmetic(self) -> bool {
        self.level() >= Self::Add.level()
    }

    /// The result of `&&` or `||`, if the left side alone decides it.
    pub(crate) fn settled_by(self, left: &Value) -> Option<bool> {
        match self {
            Self::Or if left.is_true() => Some(true),
            Self::And if !left.is_true() => Some(false),
            _ => None,
        }
    }

    pub(crate) fn apply(
        self,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Result<Value, Diagnostic> {
        use Value::{Null, Number, Text};
        match (self, left, right) {
            (Self::Or, ..) => Ok((left.is_true() || right.is_true()).into()),
            (Self::And, ..) => Ok((left.is_true() && right.is_true()).into()),
            (Self::Equal, ..) => Ok(left.equals(right).into()),
            (Self::NotEqual, ..) => Ok((!left.equals(right)).into()),
            (_, Number(a), Number(b)) => self.on_numbers(*a, *b, span),
            (_, Null, _) | (_, _, Null) if self.is_ordering() => Ok(false.into()),
            (Self::Add, Text(_), _) | (Self::Add, _, Text(_)) => join(left, right, span),
            (_, Number(_), other) | (_, other, _) => Err(not_a_number(self.symbol(), other, span)),
        }
    }

    fn on_numbers(self, a: f64, b: f64, span: Span) -> Result<Value, Diagnostic> {
        let number = match self {
            Self::Less => return Ok((a < b).into()),
            Self::LessOrEqual => return Ok((a <= b).into()),
            Self::Greater => return Ok((a > b).into()),
            Self::GreaterOrEqual => return Ok((a >= b).into()),
            Self::Divide | Self::Remainder if b == 0.0 => {
                let remedy = "use `if` to make sure first that the right side is not 0";
                return Err(Diagnostic::error(span, "this divides by zero", remedy));
            }
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            _ => a + b,
        };
        if !number.is_finite() {
            return Err(Diagnostic::error(
                span,
                "this number has grown too large",
                "stop it growing sooner",
            ));
        }
        Ok(number.into())
    }
}

pub(crate) fn not_a_number(symbol: &str, found: &Value, span: Span) -> Diagnostic {
    let message = format!(
        "`{symbol}` works on numbers, but here it met {}",
        found.described()
    );
    Diagnostic::error(
        span,
        message,
        "make sure that a number stands here by the time this runs",
    )
}

fn join(left: &Value, right: &Value, span: Span) -> Result<Value, Diagnostic> {
    let joined = format!("{left}{right}");
    if joined.len() > MAX_TEXT_BYTES {
        let message = "this text has grown too long: the limit is 64 KiB in one text";
        return Err(Diagnostic::error(
            span,
            message,
            "start the text afresh instead of adding to it",
        ));
    }
    Ok(joined.into())
}
