//! Splits text into tokens.

use unicode_normalization::char::is_combining_mark;

use super::{Operator, quotes};
use crate::{
    Diagnostic, Span,
    diagnostic::{Report, short},
    same_text,
    text::is_invisible,
};

/// A word, sign, text, comment or run of spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Space,
    Comment,
    Name,
    Number,
    Text,
    Var,
    State,
    When,
    With,
    If,
    Else,
    True,
    False,
    Null,
    Operator(Operator),
    Not,
    Assign,
    AddAssign,
    SubtractAssign,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Colon,
    Semicolon,
    /// Characters that mean nothing in ACTA.
    Unknown,
    /// The end of the source, which only the parser sees.
    End,
}

impl TokenKind {
    /// Whether the parser skips tokens of this kind.
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Space | Self::Comment)
    }

    /// Whether this is a reserved word, which cannot be a name.
    pub fn is_keyword(self) -> bool {
        KEYWORDS.iter().any(|(_, kind)| *kind == self)
    }
}

/// `#` starts a comment in a file of inputs, and is a mistake in a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HashComments {
    Allowed,
    Refused,
}

/// This list never grows, because a stored script may have a variable of any other name.
const KEYWORDS: [(&str, TokenKind); 9] = {
    use TokenKind::*;
    [
        ("var", Var),
        ("state", State),
        ("when", When),
        ("with", With),
        ("if", If),
        ("else", Else),
        ("true", True),
        ("false", False),
        ("null", Null),
    ]
};

/// The signs, each before any shorter one that it starts with. An operator that is spelt otherwise
/// than its own symbol is reported, and then read as what was meant.
const SIGNS: &[(&str, TokenKind)] = {
    use self::Operator::*;
    use TokenKind::{Operator as Op, *};
    &[
        ("===", Op(Equal)),
        ("!==", Op(NotEqual)),
        ("==", Op(Equal)),
        ("!=", Op(NotEqual)),
        ("<>", Op(NotEqual)),
        ("<=", Op(LessOrEqual)),
        ("=<", Op(LessOrEqual)),
        (">=", Op(GreaterOrEqual)),
        ("=>", Op(GreaterOrEqual)),
        ("&&", Op(And)),
        ("||", Op(Or)),
        ("+=", AddAssign),
        ("-=", SubtractAssign),
        ("(", OpenBracket),
        (")", CloseBracket),
        ("{", OpenBrace),
        ("}", CloseBrace),
        (";", Semicolon),
        // The Greek question mark, which nobody can tell from a semicolon.
        ("\u{37e}", Semicolon),
        (",", Comma),
        (":", Colon),
        ("=", Assign),
        ("!", Not),
        ("<", Op(Less)),
        (">", Op(Greater)),
        ("+", Op(Add)),
        ("-", Op(Subtract)),
        ("*", Op(Multiply)),
        ("/", Op(Divide)),
        ("%", Op(Remainder)),
        ("&", Op(And)),
        ("|", Op(Or)),
        ("≠", Op(NotEqual)),
        ("≤", Op(LessOrEqual)),
        ("≥", Op(GreaterOrEqual)),
        ("–", Op(Subtract)),
        ("—", Op(Subtract)),
        ("−", Op(Subtract)),
        ("×", Op(Multiply)),
        ("÷", Op(Divide)),
    ]
};

pub(crate) fn lex(source: &str, hash: HashComments, report: &mut Report) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut text_scanner = quotes::TextScanner::default();
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let (kind, length) = if quotes::opens_text(first) {
            (TokenKind::Text, text_scanner.scan(source, at, report))
        } else {
            scan(&source[at..], first)
        };
        let token = Token {
            kind,
            span: Span::new(at, at + length),
        };
        at += length;
        match tokens.last_mut() {
            Some(last) if last.kind == TokenKind::Unknown && kind == last.kind => {
                last.span.end = at
            }
            _ => tokens.push(token),
        }
        if let Some(problem) = problem_with(token, source, hash) {
            report.push(problem);
        }
    }
    tokens
}

/// Whether a comment token opens with `/*` and is never closed.
pub(super) fn is_unclosed_comment(comment: &str) -> bool {
    comment
        .strip_prefix("/*")
        .is_some_and(|inside| !inside.ends_with("*/"))
}

/// The kind and the length in bytes of the token at the start of `rest`.
fn scan(rest: &str, first: char) -> (TokenKind, usize) {
    let end_of_run = |from: usize, belongs: fn(char) -> bool| {
        rest[from..]
            .find(|c| !belongs(c))
            .map_or(rest.len(), |n| from + n)
    };
    let is_space = |c: char| c.is_whitespace() || is_invisible(c);
    if is_space(first) {
        return (TokenKind::Space, end_of_run(0, is_space));
    }
    if rest.starts_with("//") || first == '#' {
        let length = end_of_run(0, |c| !matches!(c, '\n' | '\r'));
        return (TokenKind::Comment, length);
    }
    if let Some(inside) = rest.strip_prefix("/*") {
        let length = inside.find("*/").map_or(rest.len(), |n| n + "/**/".len());
        return (TokenKind::Comment, length);
    }
    let fraction_starts_at = |at: usize| matches!(rest.as_bytes()[at..], [b'.', b'0'..=b'9', ..]);
    if first.is_ascii_digit() || fraction_starts_at(0) {
        let mut length = end_of_run(0, |c| c.is_ascii_digit());
        if fraction_starts_at(length) {
            length = end_of_run(length + 1, |c| c.is_ascii_digit());
        }
        return (TokenKind::Number, length);
    }
    if first.is_alphabetic() || first == '_' {
        let is_name_part =
            |c: char| c.is_alphanumeric() || c == '_' || is_combining_mark(c) || is_invisible(c);
        let mut length = end_of_run(0, is_name_part);
        // `thing.attribute` is one name.
        if let Some(after_dot) = rest[length..].strip_prefix('.')
            && after_dot.starts_with(char::is_alphabetic)
        {
            length = end_of_run(length + 1, is_name_part);
        }
        let keyword = KEYWORDS
            .iter()
            .find(|(word, _)| same_text(word, &rest[..length]));
        return (keyword.map_or(TokenKind::Name, |(_, kind)| *kind), length);
    }
    match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
        Some((sign, kind)) => (*kind, sign.len()),
        None => (TokenKind::Unknown, first.len_utf8()),
    }
}

fn problem_with(
    Token { kind, span }: Token,
    source: &str,
    hash: HashComments,
) -> Option<Diagnostic> {
    let text = span.of(source);
    let opening = |length| Span::new(span.start, span.start + length);
    match kind {
        TokenKind::Operator(operator) if text != operator.symbol() => {
            let message = format!("ACTA has no `{text}`");
            let symbol = operator.symbol();
            Some(Diagnostic::error(span, message, format!("write `{symbol}`")).replacing(symbol))
        }
        TokenKind::Comment if text.starts_with('#') && hash == HashComments::Refused => Some(
            Diagnostic::error(
                opening(1),
                "a comment starts with `//`, not `#`",
                "write `//`",
            )
            .replacing("//"),
        ),
        TokenKind::Comment if is_unclosed_comment(text) => Some(Diagnostic::error(
            opening(2),
            "this comment is never closed",
            "add `*/` where the comment ends",
        )),
        TokenKind::Number if !text.parse().is_ok_and(f64::is_finite) => Some(Diagnostic::error(
            span,
            format!("the number {} is too large", short(text)),
            "use a smaller one",
        )),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::KEYWORDS;

    #[test]
    fn no_keyword_has_been_added() {
        assert_eq!(
            KEYWORDS.map(|(name, _)| name).join(" "),
            "var state when with if else true false null",
            "a keyword breaks scripts with a variable of its name; have the parser look for a name"
        );
    }
}
