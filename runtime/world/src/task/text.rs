//! A task's text, and the tree that it is read into and written from. The studio's blocks are the
//! same tree.
//!
//! Every line has one shape: `Word "text"… with: Name = value, …` and then `;` or `{ more lines }`.

use acta::syntax::{self, Operator, Token, TokenKind};
use acta::{Diagnostic, Span, Value};
use serde::{Deserialize, Serialize};

use crate::file::Plain;

/// One line, with the lines inside it. A comment is a line whose word is [`COMMENT`].
#[derive(Clone, Debug, Default, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
#[ts(rename = "TaskNode")]
pub struct Node {
    pub word: String,
    pub texts: Vec<String>,
    pub settings: Vec<(String, Plain)>,
    pub inside: Option<Vec<Node>>,
    #[serde(skip)]
    pub place: Span,
}

/// The word of a comment.
pub const COMMENT: &str = "//";
const MAX_DEPTH: usize = 16;
/// A line that would be wider than this has each of its settings on a line of its own.
const MAX_LINE_WIDTH: usize = 120;

struct Reader<'a> {
    source: &'a str,
    tokens: std::iter::Peekable<std::vec::IntoIter<Token>>,
    /// The comments that have been passed, and not yet added to the tree.
    comments: Vec<Node>,
    /// The last token that was taken.
    last: Span,
}

/// Reads a task, as far as its first mistake.
pub fn read(source: &str) -> Result<Vec<Node>, Diagnostic> {
    let (mut tokens, problems) = syntax::tokens(source);
    if let Some(error) = problems.into_iter().find(Diagnostic::is_error) {
        return Err(error);
    }
    tokens.retain(|token| token.kind != TokenKind::Space);
    let mut reader = Reader {
        source,
        tokens: tokens.into_iter().peekable(),
        comments: Vec::new(),
        last: Span::default(),
    };
    let nodes = reader.lines(0)?;
    match reader.tokens.next() {
        Some(token) => Err(Diagnostic::error(
            token.span,
            "this `}` closes nothing",
            "take it out",
        )),
        None => Ok(nodes),
    }
}

/// The text of a task, in the standard layout.
pub fn write(nodes: &[Node]) -> String {
    let mut text = String::new();
    for (index, node) in nodes.iter().enumerate() {
        // A blank line separates the outermost lines, but a comment stays with what follows it.
        if index > 0 && nodes[index - 1].word != COMMENT {
            text += "\n";
        }
        write_line(node, "", &mut text);
    }
    text
}

fn write_line(node: &Node, indent: &str, out: &mut String) {
    if node.word == COMMENT {
        for line in node.texts.concat().split('\n') {
            *out += &format!("{indent}{}\n", format!("// {line}").trim_end());
        }
        return;
    }
    let mut head = format!("{indent}{}", node.word);
    for text in &node.texts {
        head += &format!(" {}", Value::from(text.as_str()).literal());
    }
    *out += &head;
    let settings: Vec<_> = node
        .settings
        .iter()
        .map(|(name, value)| format!("{name} = {}", Value::from(value).literal()))
        .collect();
    if !settings.is_empty() {
        let in_one_line = settings.join(", ");
        // The nine further bytes are " with: " and " {".
        if head.len() + in_one_line.len() + 9 <= MAX_LINE_WIDTH {
            *out += &format!(" with: {in_one_line}");
        } else {
            let new_line = format!("\n{indent}        ");
            *out += &format!(" with:{new_line}{}", settings.join(&format!(",{new_line}")));
        }
    }
    let Some(inside) = &node.inside else {
        *out += ";\n";
        return;
    };
    *out += " {\n";
    for inner in inside {
        write_line(inner, &format!("{indent}    "), out);
    }
    *out += &format!("{indent}}}\n");
}

impl Reader<'_> {
    fn lines(&mut self, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        let mut nodes = Vec::new();
        while self
            .peek()
            .is_some_and(|kind| kind != TokenKind::CloseBrace)
        {
            nodes.append(&mut self.comments);
            let mut node = self.head()?;
            nodes.append(&mut self.comments);
            if self.take(TokenKind::OpenBrace).is_some() {
                if depth >= MAX_DEPTH {
                    return Err(Diagnostic::error(
                        self.last,
                        format!("blocks stand more than {MAX_DEPTH} deep"),
                        "make it simpler",
                    ));
                }
                node.inside = Some(self.lines(depth + 1)?);
                if self.take(TokenKind::CloseBrace).is_none() {
                    return Err(Diagnostic::error(
                        node.place,
                        "this is never closed",
                        "put `}` after its last line",
                    ));
                }
            } else {
                self.expect(TokenKind::Semicolon, "`;`")?;
            }
            nodes.push(node);
        }
        nodes.append(&mut self.comments);
        Ok(nodes)
    }

    /// Reads a line up to its `;` or `{`.
    fn head(&mut self) -> Result<Node, Diagnostic> {
        let word = self.expect(TokenKind::Name, "a word such as Do")?;
        let mut node = Node {
            word: word.of(self.source).into(),
            place: word,
            ..Node::default()
        };
        while let Some(text) = self.take(TokenKind::Text) {
            node.texts.push(syntax::unquote(text.of(self.source)));
            node.place.end = text.end;
        }
        if self.take(TokenKind::With).is_none() {
            return Ok(node);
        }
        self.expect(TokenKind::Colon, "`:`")?;
        loop {
            // `State` is a keyword of ACTA, but here it can be the name of an attribute.
            let name = match self.take(TokenKind::State) {
                Some(name) => name,
                None => self.expect(TokenKind::Name, "a setting's name")?,
            };
            self.expect(TokenKind::Assign, "`=`")?;
            node.settings
                .push((name.of(self.source).into(), self.value()?));
            if self.take(TokenKind::Comma).is_none() {
                return Ok(node);
            }
        }
    }

    fn value(&mut self) -> Result<Plain, Diagnostic> {
        if let Some(text) = self.take(TokenKind::Text) {
            return Ok(Plain::Text(syntax::unquote(text.of(self.source))));
        }
        if self.take(TokenKind::True).is_some() {
            return Ok(Plain::Truth(true));
        }
        if self.take(TokenKind::False).is_some() {
            return Ok(Plain::Truth(false));
        }
        let is_negative = self.take(TokenKind::Operator(Operator::Subtract)).is_some();
        let sign = if is_negative { -1.0 } else { 1.0 };
        let digits = self.expect(
            TokenKind::Number,
            "a number, true, false, or a text in quotation marks",
        )?;
        match digits.of(self.source).parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Plain::Number(sign * number)),
            _ => Err(Diagnostic::error(
                digits,
                "this is not a number",
                "write one such as 2.5",
            )),
        }
    }

    /// The kind of the next token. Any comments before it are set aside in `comments`.
    fn peek(&mut self) -> Option<TokenKind> {
        while let Some(comment) = self
            .tokens
            .next_if(|token| token.kind == TokenKind::Comment)
        {
            let text = comment.span.of(self.source);
            let text = text
                .strip_prefix(COMMENT)
                .unwrap_or_else(|| text.trim_start_matches("/*").trim_end_matches("*/"));
            let line = |line: &str| Node {
                word: COMMENT.into(),
                texts: vec![line.trim().into()],
                ..Node::default()
            };
            self.comments.extend(text.trim().split('\n').map(line));
        }
        self.tokens.peek().map(|token| token.kind)
    }

    /// Takes the next token if it is of this kind.
    fn take(&mut self, kind: TokenKind) -> Option<Span> {
        if self.peek() != Some(kind) {
            return None;
        }
        self.last = self.tokens.next()?.span;
        Some(self.last)
    }

    fn expect(&mut self, kind: TokenKind, what: &str) -> Result<Span, Diagnostic> {
        if let Some(span) = self.take(kind) {
            return Ok(span);
        }
        // A missing semicolon belongs after the last token, and not on the next line.
        let place = match self.tokens.peek() {
            Some(next) if kind != TokenKind::Semicolon => next.span,
            _ => self.last,
        };
        let remedy = "a line looks like this: Do \"open\" \"fridge\" with: MaxTime = 20;";
        Err(Diagnostic::error(
            place,
            format!("{what} is missing here"),
            remedy,
        ))
    }
}
