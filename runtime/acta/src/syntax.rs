//! Parses text into tokens and a tree, without losing a byte.
//!
//! The tokens, spaces and comments included, cover the source exactly, and each node holds its
//! span. So one parse can serve the checker, a formatter, highlighting and a diagram.

mod lexer;
mod parser;
mod quotes;
mod tree;

pub(crate) use lexer::{HashComments, lex};
pub use lexer::{Token, TokenKind};
pub(crate) use parser::{parse_block, parse_expression};
pub use quotes::unquote;
pub use tree::*;

pub use crate::operator::Operator;
use crate::{Diagnostic, diagnostic::Report};

/// Parses a script. It always gives a tree, holding whatever could be understood.
pub fn parse(source: &str) -> Parse<Vec<Item>> {
    parser::parse_script(source)
}

/// Splits text into tokens without parsing them, for other notations that share ACTA's tokens.
pub fn tokens(source: &str) -> (Vec<Token>, Vec<Diagnostic>) {
    let mut report = Report::default();
    let tokens = lex(source, HashComments::Refused, &mut report);
    (tokens, report.finish())
}

/// A tree, the tokens under it and the mistakes of syntax.
#[derive(Clone, Debug)]
pub struct Parse<T> {
    /// Every byte of the source, in order.
    pub tokens: Vec<Token>,
    pub tree: T,
    /// Whether the tree holds all that the author meant. This can be true despite an error whose
    /// remedy is obvious, such as a missing `;`.
    pub complete: bool,
    /// Whether a limit or an unclosed comment kept the parser from reading the whole source.
    pub(crate) abandoned: bool,
    pub(crate) report: Report,
}

impl<T> Parse<T> {
    /// The mistakes of syntax, in the order of the file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.report.clone().finish()
    }
}
