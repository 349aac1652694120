//! Builds the tree from the tokens. After a mistake the parser reports nothing more until the next
//! statement, so that one mistake makes one message.

mod blocks;
mod expressions;
mod properties;
mod statements;

use super::{
    Expr, HashComments, Item, Name, Parse, Token, TokenKind as T, lex, lexer::is_unclosed_comment,
    unquote,
};
use crate::{
    Diagnostic, Edit, MAX_NESTING, MAX_SCRIPT_BYTES, Span,
    diagnostic::{Report, short},
    same_text,
};

pub(crate) fn parse_script(source: &str) -> Parse<Vec<Item>> {
    parse_with(source, |parser| parser.items_to_end(Context::Script))
}

/// Parses statements that have no braces round them.
pub(crate) fn parse_block(source: &str) -> Parse<Vec<Item>> {
    parse_with(source, |parser| parser.items_to_end(Context::Block))
}

pub(crate) fn parse_expression(source: &str) -> Parse<Expr> {
    parse_with(source, |parser| {
        let expr = parser.expression();
        if !parser.at(T::End) {
            parser.unexpected(
                "nothing more",
                "remove it, or join it to the rest with a sign such as `&&`",
            );
        }
        expr
    })
}

fn parse_with<Tree>(source: &str, read: impl FnOnce(&mut Parser) -> Tree) -> Parse<Tree> {
    let mut report = Report::default();
    let too_large = source.len() > MAX_SCRIPT_BYTES;
    let tokens = if too_large {
        let message = "this script is too large: the limit is 1 MiB";
        report.push(Diagnostic::error(
            Span::default(),
            message,
            "split it into smaller games",
        ));
        vec![Token {
            kind: T::Unknown,
            span: Span::new(0, source.len()),
        }]
    } else {
        lex(source, HashComments::Refused, &mut report)
    };
    // An unclosed comment hides the rest of the file, and with it whatever would seem to be
    // missing.
    let ends_inside_comment = tokens
        .last()
        .is_some_and(|last| last.kind == T::Comment && is_unclosed_comment(last.span.of(source)));
    let mut parser = Parser::new(source, if too_large { &[] } else { &tokens }, report);
    parser.abandoned = too_large;
    parser.ends_inside_comment = ends_inside_comment;
    let tree = read(&mut parser);
    let abandoned = parser.abandoned || ends_inside_comment;
    Parse {
        tokens,
        tree,
        complete: parser.complete && !abandoned,
        abandoned,
        report: parser.report,
    }
}

/// What surrounds an item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Script,
    State,
    Block,
}

/// A token other than a space or a comment, with its layout. The layout hints at what a broken
/// script meant.
#[derive(Clone, Copy)]
struct ParserToken {
    kind: T,
    span: Span,
    starts_line: bool,
    /// The column of its line's first token.
    indent: usize,
}

struct Parser<'a> {
    source: &'a str,
    /// The last token is always [`T::End`].
    tokens: Vec<ParserToken>,
    next: usize,
    report: Report,
    depth: usize,
    /// How many more `{` than `}` the file has, leaving out those that have been reported.
    unclosed_braces: isize,
    /// Whether the present statement has had an error, which silences any further ones in it.
    failed: bool,
    /// Whether every statement so far could be understood.
    complete: bool,
    /// Whether a limit was passed, after which nothing more is read or reported.
    abandoned: bool,
    ends_inside_comment: bool,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, all: &[Token], report: Report) -> Self {
        let mut tokens = Vec::new();
        let mut starts_line = true;
        let mut indent = 0;
        let mut unclosed_braces = 0;
        for &Token { kind, span } in all {
            if !kind.is_trivia() {
                match kind {
                    T::OpenBrace => unclosed_braces += 1,
                    T::CloseBrace => unclosed_braces -= 1,
                    _ => {}
                }
                tokens.push(ParserToken {
                    kind,
                    span,
                    starts_line,
                    indent,
                });
                starts_line = false;
            } else if let Some((_, margin)) = span.of(source).rsplit_once(['\n', '\r']) {
                starts_line = true;
                indent = margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
            }
        }
        let span = tokens
            .last()
            .map_or(Span::default(), |last| last.span.after());
        tokens.push(ParserToken {
            kind: T::End,
            span,
            starts_line: true,
            indent: 0,
        });
        Self {
            source,
            tokens,
            next: 0,
            report,
            depth: 0,
            unclosed_braces,
            failed: false,
            complete: true,
            abandoned: false,
            ends_inside_comment: false,
        }
    }

    fn ahead(&self, by: usize) -> ParserToken {
        self.tokens[(self.next + by).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> ParserToken {
        self.ahead(0)
    }

    fn last_span(&self) -> Span {
        self.tokens[self.next.saturating_sub(1)].span
    }

    fn at(&self, kind: T) -> bool {
        self.peek().kind == kind
    }

    fn at_word(&self, word: &str) -> bool {
        self.at(T::Name) && same_text(self.text(), word)
    }

    fn text(&self) -> &'a str {
        self.peek().span.of(self.source)
    }

    /// Moves past the next token, and returns its span.
    fn bump(&mut self) -> Span {
        let span = self.peek().span;
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    /// Moves past the next token if it is of this kind, and says whether it was.
    fn eat(&mut self, kind: T) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    fn name(&mut self) -> Name {
        let text = if self.at(T::Text) {
            unquote(self.text())
        } else {
            self.text().into()
        };
        Name {
            text,
            span: self.bump(),
        }
    }

    /// Reports a mistake whose meaning is plain, so that parsing goes on as if it were mended.
    fn recoverable_error(&mut self, problem: Diagnostic) {
        let is_hidden_by_comment = self.ends_inside_comment && self.at(T::End);
        if !(self.failed || self.abandoned || is_hidden_by_comment) {
            self.report.push(problem);
        }
    }

    /// Reports a mistake that spoils the present statement.
    fn fail(&mut self, problem: Diagnostic) {
        self.recoverable_error(problem);
        self.failed = true;
        self.complete = false;
    }

    fn unexpected(&mut self, wanted: &str, remedy: &str) {
        let ParserToken {
            kind,
            span,
            starts_line,
            ..
        } = self.peek();
        let text = short(self.text());
        let problem = if kind == T::Unknown {
            let code = self.text().chars().next().map_or(0, u32::from);
            let message = format!("`{text}` (character U+{code:04X}) has no meaning here");
            Diagnostic::error(
                span,
                message,
                "remove it, or put it inside quotation marks if it is text",
            )
        } else if kind == T::End || starts_line && self.next > 0 && self.at_boundary() {
            Diagnostic::error(
                self.last_span().after(),
                format!("{wanted} is missing here"),
                remedy,
            )
        } else {
            Diagnostic::error(
                span,
                format!("{wanted} should stand here, not `{text}`"),
                remedy,
            )
        };
        self.fail(problem);
    }

    /// The problem of a `sign` that is missing after the last token.
    fn missing(&self, sign: &str, purpose: &str) -> Diagnostic {
        let span = self.last_span().after();
        Diagnostic::error(
            span,
            format!("a `{sign}` is missing here"),
            format!("add `{sign}` {purpose}"),
        )
        .fixed_by(Edit {
            span,
            text: sign.into(),
        })
    }

    /// Whether the next token surely belongs to something after the present statement.
    fn at_boundary(&self) -> bool {
        let ParserToken {
            kind, starts_line, ..
        } = self.peek();
        let looks_like_statement = matches!(
            self.ahead(1).kind,
            T::OpenBracket | T::Assign | T::AddAssign | T::SubtractAssign
        );
        match kind {
            T::End | T::CloseBrace | T::OpenBrace => true,
            T::When | T::If => starts_line || looks_like_statement,
            T::Var | T::State | T::Else => starts_line,
            T::Name => starts_line && looks_like_statement,
            _ => false,
        }
    }

    /// Reads something one level deeper. Past the limit, the rest of the file is given up.
    fn nested<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        if self.depth >= MAX_NESTING && !self.abandoned {
            let message =
                format!("this is nested too deeply: the limit on nesting is {MAX_NESTING} deep");
            let remedy = "use fewer brackets and `if`s inside one another";
            self.report
                .push(Diagnostic::error(self.last_span(), message, remedy));
            self.abandoned = true;
            self.next = self.tokens.len() - 1;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}
