//! Parses expressions.

use super::{Parser, T};
use crate::{
    Diagnostic, Span, Value,
    syntax::{Call, Expr, ExprKind, Name, Operator, unquote},
};

/// Between a call's brackets `2,5` is two arguments; anywhere else it is a decimal comma.
type InArguments = bool;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.chain(0, false)
    }

    /// Parses an expression whose operators are all of level `loosest` or tighter.
    fn chain(&mut self, loosest: u8, in_arguments: InArguments) -> Expr {
        let mut left = self.operand(in_arguments);
        while let Some(first) = self.operator()
            && first.level() >= loosest
        {
            let level = first.level();
            let mut links = Vec::new();
            while let Some(operator) = self.operator()
                && operator.level() == level
            {
                self.report_spelling(operator);
                let operator_span = self.bump();
                let right = self.chain(level + 1, in_arguments);
                links.push((operator, operator_span, right));
            }
            left = Expr {
                span: left.span.to(self.last_span()),
                kind: ExprKind::Chain(Box::new(left), links),
            };
        }
        left
    }

    /// The operator that the next token stands for. `=`, `and` and `or` count, so that their
    /// mistake can be reported and the rest still read.
    fn operator(&self) -> Option<Operator> {
        match self.peek().kind {
            _ if self.failed => None,
            T::Operator(operator) => Some(operator),
            T::Assign => Some(Operator::Equal),
            _ if self.at_word("and") => Some(Operator::And),
            _ if self.at_word("or") => Some(Operator::Or),
            _ => None,
        }
    }

    fn report_spelling(&mut self, operator: Operator) {
        let symbol = operator.symbol();
        let (message, remedy) = match self.peek().kind {
            T::Assign => (
                "a single `=` gives a value; it does not compare".into(),
                "write `==` to compare".into(),
            ),
            T::Name => (
                format!("ACTA has no word `{}`", self.text()),
                format!("write `{symbol}`"),
            ),
            _ => return,
        };
        self.recoverable_error(
            Diagnostic::error(self.peek().span, message, remedy).replacing(symbol),
        );
    }

    fn operand(&mut self, in_arguments: InArguments) -> Expr {
        let start = self.peek().span;
        let inner = |parser: &mut Self| {
            parser.bump();
            Box::new(parser.nested(|parser| parser.operand(in_arguments)))
        };
        let kind = match self.peek().kind {
            T::Number => ExprKind::Literal(self.number(in_arguments).into()),
            T::Text => self.literal(unquote(self.text()).into()),
            T::True => self.literal(true.into()),
            T::False => self.literal(false.into()),
            T::Null => self.literal(Value::Null),
            T::Not => ExprKind::Not(inner(self)),
            T::Operator(Operator::Subtract) => ExprKind::Negate(inner(self)),
            T::Name if self.at_word("not") && self.ahead(1).kind == T::Name => {
                self.recoverable_error(
                    Diagnostic::error(start, "ACTA has no word `not`", "write `!`").replacing("!"),
                );
                ExprKind::Not(inner(self))
            }
            T::Name => {
                let name = self.name();
                if self.at(T::OpenBracket) {
                    ExprKind::Call(self.nested(|parser| parser.call(name)))
                } else {
                    ExprKind::Name(name)
                }
            }
            T::OpenBracket => {
                self.bump();
                let inside = self.nested(Self::expression);
                self.close_bracket();
                ExprKind::Brackets(Box::new(inside))
            }
            _ => {
                self.unexpected(
                    "a value",
                    "write a number, a text in quotation marks, or a name",
                );
                return Expr {
                    kind: ExprKind::Missing,
                    span: start,
                };
            }
        };
        Expr {
            kind,
            span: start.to(self.last_span()),
        }
    }

    fn literal(&mut self, value: Value) -> ExprKind {
        self.bump();
        ExprKind::Literal(value)
    }

    pub(super) fn number(&mut self, in_arguments: InArguments) -> f64 {
        let mut digits = self.text().to_owned();
        let whole = self.bump();
        let fraction = self.ahead(1);
        if !in_arguments
            && self.at(T::Comma)
            && fraction.kind == T::Number
            && fraction.span.start == whole.end + 1
        {
            self.bump();
            let span = whole.to(self.bump());
            digits = span.of(self.source).replace(',', ".");
            self.recoverable_error(Diagnostic::decimal_comma(span, self.source));
        }
        digits.parse().unwrap_or_default()
    }

    /// Parses the brackets and arguments after a name.
    pub(super) fn call(&mut self, name: Name) -> Call {
        self.bump();
        let mut arguments = Vec::new();
        let mut more = !self.at(T::CloseBracket) && !self.at(T::Semicolon);
        while more {
            arguments.push(self.chain(0, true));
            more = !self.failed && self.eat(T::Comma);
        }
        if matches!(self.peek().kind, T::Name | T::Text | T::Number) && !self.at_boundary() {
            let remedy = "put text in quotation marks, `,` between two values, or `+` to join them";
            self.unexpected("`,` or `)`", remedy);
        }
        self.close_bracket();
        if self.failed {
            arguments.clear();
        }
        Call {
            name,
            arguments,
            intact: !self.failed,
        }
    }

    pub(super) fn close_bracket(&mut self) -> bool {
        if self.eat(T::CloseBracket) {
            return true;
        }
        if self.at_boundary() || self.at(T::Semicolon) {
            self.fail(self.missing(")", "to close the bracket"));
        } else {
            self.unexpected(
                "`)`",
                "remove it, or put a sign such as `==` or `&&` before it",
            );
        }
        false
    }
}

impl Diagnostic {
    /// The problem of a number with a decimal comma, such as `2,5`, which `span` covers.
    pub(crate) fn decimal_comma(span: Span, source: &str) -> Self {
        let mended = span.of(source).replace(',', ".");
        let remedy = format!("write {}", crate::diagnostic::short(&mended));
        Self::error(span, "a decimal number takes a point, not a comma", remedy).replacing(mended)
    }
}
