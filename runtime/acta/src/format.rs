//! Gives a script the standard layout. Only spaces, line ends, the capitals of keywords and the
//! shape of quotation marks change.
//!
//! The author keeps their comments, their empty lines, their breaks inside a statement, and short
//! blocks on one line.

use std::collections::BTreeSet;

use crate::{
    Diagnostic, Span, Value,
    syntax::{self, ItemKind, Operator, Token, TokenKind as T, unquote},
};

const INDENT: &str = "    ";
/// A block that was written on one line is opened out if it would end beyond this column.
const WIDTH: usize = 120;

/// The script in the standard layout, or the mistakes of syntax that leave its meaning in doubt.
pub fn format(source: &str) -> Result<String, Vec<Diagnostic>> {
    let pieces = pieces(source)?;
    let mut layout = Layout::default();
    for at in 0..pieces.len() {
        layout.add(&pieces, at);
    }
    let formatted = if pieces.is_empty() {
        String::new()
    } else {
        layout.text + "\n"
    };
    // Indentation can make a script too large, so the result must be shown to parse as before.
    let is_same = |after: Vec<Piece>| {
        let old_texts = pieces.iter().map(|piece| &piece.text);
        let new_texts = after.iter().map(|piece| &piece.text);
        new_texts.eq(old_texts)
    };
    if self::pieces(&formatted).is_ok_and(is_same) {
        return Ok(formatted);
    }
    let message = "this script cannot be laid out within its limits";
    Err(vec![Diagnostic::error(
        Span::default(),
        message,
        "split it into smaller games",
    )])
}

/// A token other than a space, with what the layout needs to know about it.
struct Piece<'a> {
    kind: T,
    text: String,
    /// The spaces and line ends that stood before the token.
    gap: &'a str,
    starts_item: bool,
    /// Whether the token comes straight after the `}` of a state.
    follows_state: bool,
    /// Whether the token is a `-` that negates, and does not subtract.
    is_sign: bool,
}

fn pieces(source: &str) -> Result<Vec<Piece<'_>>, Vec<Diagnostic>> {
    let parse = syntax::parse(source);
    let errors: Vec<_> = parse
        .diagnostics()
        .into_iter()
        .filter(Diagnostic::is_error)
        .collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut starts = BTreeSet::new();
    let mut state_ends = BTreeSet::new();
    syntax::walk(&parse.tree, &mut |item| {
        starts.insert(item.span.start);
        if matches!(item.kind, ItemKind::State { .. }) {
            state_ends.insert(item.span.end);
        }
    });
    let mut pieces = Vec::new();
    let mut previous_end = 0;
    let mut follows_value = false;
    for &Token { kind, span } in &parse.tokens {
        if kind == T::Space {
            continue;
        }
        let is_sign = kind == T::Operator(Operator::Subtract) && !follows_value;
        if kind != T::Comment {
            follows_value = matches!(
                kind,
                T::Name | T::Number | T::Text | T::True | T::False | T::Null | T::CloseBracket
            );
        }
        pieces.push(Piece {
            kind,
            text: standard_spelling(kind, span.of(source)),
            gap: &source[previous_end..span.start],
            starts_item: starts.contains(&span.start),
            follows_state: state_ends.contains(&previous_end),
            is_sign,
        });
        previous_end = span.end;
    }
    Ok(pieces)
}

fn standard_spelling(kind: T, text: &str) -> String {
    match kind {
        T::State => "State".into(),
        T::Semicolon => ";".into(),
        T::Comment => text.trim_end().into(),
        T::Text if !text.starts_with('"') => Value::from(unquote(text)).literal(),
        _ if kind.is_keyword() => crate::fold(text),
        _ => text.into(),
    }
}

impl Piece<'_> {
    fn line_ends_before(&self) -> usize {
        self.gap.matches('\n').count()
    }

    /// The space between `before` and this piece when both are on one line.
    fn space_after(&self, before: &Piece) -> &'static str {
        match (before.kind, self.kind) {
            (T::Comment, _) | (_, T::Comment) => " ",
            (_, T::Semicolon | T::Comma | T::Colon | T::CloseBracket)
            | (T::OpenBracket | T::Not, _)
            | (T::Name, T::OpenBracket)
            | (T::OpenBrace, T::CloseBrace) => "",
            _ if before.is_sign => "",
            _ => " ",
        }
    }
}

#[derive(Default)]
struct Layout {
    text: String,
    column: usize,
    /// For each open block, whether it stays on one line.
    open_blocks: Vec<bool>,
}

impl Layout {
    fn add(&mut self, pieces: &[Piece], at: usize) {
        let piece = &pieces[at];
        let is_inline = self.open_blocks.last() == Some(&true);
        if piece.kind == T::CloseBrace {
            self.open_blocks.pop();
        }
        if let Some(before) = pieces[..at].last() {
            if is_inline {
                self.write(piece.space_after(before));
            } else {
                self.write_gap(before, &pieces[at..]);
            }
        }
        self.write(&piece.text);
        if piece.kind == T::OpenBrace {
            let is_state = self.open_blocks.is_empty() && last_item_is_state(&pieces[..at]);
            let stays_inline = is_inline || (!is_state && fits_on_line(&pieces[at..], self.column));
            self.open_blocks.push(stays_inline);
        }
    }

    /// Writes the spaces or line ends between `before` and the first of `rest`. This is not used
    /// inside a block that stays on one line.
    fn write_gap(&mut self, before: &Piece, rest: &[Piece]) {
        let piece = &rest[0];
        let is_broken = piece.line_ends_before() > 0;
        if piece.kind == T::Comment && !is_broken {
            // The author may have lined such comments up.
            return self.write(&" ".repeat(piece.gap.chars().count().max(1)));
        }
        let next = rest.iter().take(WIDTH).find(|next| next.kind != T::Comment);
        let is_between_items =
            next.is_none_or(|next| next.starts_item || next.kind == T::CloseBrace);
        let joins = matches!(
            piece.kind,
            T::OpenBrace | T::Else | T::Semicolon | T::Comma | T::Colon
        ) || (before.kind == T::Else && piece.kind == T::If);
        if is_between_items {
            let may_be_apart = before.kind != T::OpenBrace && piece.kind != T::CloseBrace;
            let is_apart = piece.line_ends_before() > 1
                || piece.follows_state
                || (piece.kind == T::State && before.kind != T::Comment);
            self.new_line(may_be_apart && is_apart, 0);
        } else if is_broken && (!joins || before.kind == T::Comment) {
            let is_continuation = !matches!(piece.kind, T::OpenBrace | T::Else);
            self.new_line(false, usize::from(is_continuation));
        } else {
            self.write(piece.space_after(before));
        }
    }

    fn new_line(&mut self, is_apart: bool, deeper: usize) {
        self.write(if is_apart { "\n\n" } else { "\n" });
        self.write(&INDENT.repeat(self.open_blocks.len() + deeper));
    }

    fn write(&mut self, text: &str) {
        self.text += text;
        match text.rsplit_once('\n') {
            Some((_, last_line)) => self.column = last_line.chars().count(),
            None => self.column += text.chars().count(),
        }
    }
}

fn last_item_is_state(pieces: &[Piece]) -> bool {
    let item_start = pieces.iter().rfind(|piece| piece.starts_item);
    item_start.is_some_and(|piece| piece.kind == T::State)
}

/// Whether the block that `pieces` opens was on one line, and has room to stay so.
fn fits_on_line(pieces: &[Piece], mut column: usize) -> bool {
    let mut depth = 1;
    for (before, piece) in pieces.iter().zip(&pieces[1..]) {
        column += piece.space_after(before).len() + piece.text.chars().count();
        match piece.kind {
            T::OpenBrace => depth += 1,
            T::CloseBrace => depth -= 1,
            _ => {}
        }
        if piece.line_ends_before() > 0 || piece.text.contains('\n') || column > WIDTH {
            return false;
        } else if depth == 0 {
            break;
        }
    }
    true
}
