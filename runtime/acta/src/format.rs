//! The standard layout of a script. It changes spaces, line ends, keywords' capitals and the shape of quotes.
//!
//! The author keeps their comments, their empty lines, their breaks inside a statement, and short blocks on one line.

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
    (0..pieces.len()).for_each(|at| layout.add(&pieces, at));
    let formatted = if pieces.is_empty() {
        String::new()
    } else {
        layout.text + "\n"
    };
    let is_same = |after: Vec<Piece>| {
        after
            .iter()
            .map(|it| &it.text)
            .eq(pieces.iter().map(|it| &it.text))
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

/// A token or a comment, with what stood before it.
struct Piece<'a> {
    kind: T,
    text: String,
    gap: &'a str,
    starts_item: bool,
    /// It follows the `}` of a state.
    follows_state: bool,
    /// A `-` with nothing to its left to take from.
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
    let (mut starts, mut state_ends) = (BTreeSet::new(), BTreeSet::new());
    syntax::walk(&parse.tree, &mut |item| {
        starts.insert(item.span.start);
        state_ends.extend(matches!(item.kind, ItemKind::State { .. }).then_some(item.span.end));
    });
    let (mut end, mut follows_value) = (0, false);
    let piece = |&Token { kind, span }: &Token| {
        let before = std::mem::replace(&mut end, span.end);
        let is_sign = kind == T::Operator(Operator::Subtract) && !follows_value;
        if kind != T::Comment {
            follows_value = matches!(
                kind,
                T::Name | T::Number | T::Text | T::True | T::False | T::Null | T::CloseBracket
            );
        }
        Piece {
            kind,
            text: standard_spelling(kind, span.of(source)),
            gap: &source[before..span.start],
            starts_item: starts.contains(&span.start),
            follows_state: state_ends.contains(&before),
            is_sign,
        }
    };
    Ok(parse
        .tokens
        .iter()
        .filter(|token| token.kind != T::Space)
        .map(piece)
        .collect())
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

    /// What stands between `before` and this on one line.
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
        match at.checked_sub(1).map(|before| &pieces[before]) {
            Some(before) if is_inline => self.write(piece.space_after(before)),
            Some(before) => self.write_gap(before, &pieces[at..]),
            None => {}
        }
        self.write(&piece.text);
        if piece.kind == T::OpenBrace {
            let is_state = self.open_blocks.is_empty()
                && pieces[..at]
                    .iter()
                    .rfind(|it| it.starts_item)
                    .is_some_and(|it| it.kind == T::State);
            self.open_blocks
                .push(is_inline || (!is_state && fits_on_line(&pieces[at..], self.column)));
        }
    }

    /// Writes what stands between `before` and the first of `rest`, outside any block on one line.
    fn write_gap(&mut self, before: &Piece, rest: &[Piece]) {
        let (piece, is_broken) = (&rest[0], rest[0].line_ends_before() > 0);
        if piece.kind == T::Comment && !is_broken {
            // The author may have lined such comments up.
            return self.write(&" ".repeat(piece.gap.chars().count().max(1)));
        }
        let next = rest.iter().take(WIDTH).find(|it| it.kind != T::Comment);
        let is_between_items = next.is_none_or(|it| it.starts_item || it.kind == T::CloseBrace);
        let joins = matches!(
            piece.kind,
            T::OpenBrace | T::Else | T::Semicolon | T::Comma | T::Colon
        ) || (piece.kind, before.kind) == (T::If, T::Else);
        if is_between_items {
            let may_be_apart = before.kind != T::OpenBrace && piece.kind != T::CloseBrace;
            let is_apart = piece.line_ends_before() > 1
                || piece.follows_state
                || (piece.kind == T::State && before.kind != T::Comment);
            self.new_line(may_be_apart && is_apart, 0);
        } else if is_broken && (!joins || before.kind == T::Comment) {
            self.new_line(
                false,
                usize::from(!matches!(piece.kind, T::OpenBrace | T::Else)),
            );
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
        let (start, line) = text
            .rsplit_once('\n')
            .map_or((self.column, text), |(_, line)| (0, line));
        self.column = start + line.chars().count();
    }
}

/// Whether the block that `pieces` opens was on one line, and has room to stay so.
fn fits_on_line(pieces: &[Piece], mut column: usize) -> bool {
    let mut depth = 1;
    for (before, piece) in pieces.iter().zip(&pieces[1..]) {
        column += piece.space_after(before).len() + piece.text.chars().count();
        depth += i32::from(piece.kind == T::OpenBrace) - i32::from(piece.kind == T::CloseBrace);
        if piece.line_ends_before() > 0 || piece.text.contains('\n') || column > WIDTH {
            return false;
        } else if depth == 0 {
            break;
        }
    }
    true
}
