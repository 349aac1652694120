//! A task's text, and the tree that it is read into and written from. The studio's blocks are the same tree.
//!
//! Every line has one shape: `Word "text"… with: Name = value, …` and then `;` or `{ more lines }`.

use acta::syntax::{self, Operator, Token, TokenKind};
use acta::{Diagnostic, Span, Value};
use serde::{Deserialize, Serialize};

use crate::file::Plain;

/// One line, with those inside it. A comment's word is [`COMMENT`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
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
const DEEPEST: usize = 16;
const WIDEST: usize = 120;

struct Reader<'a> {
    source: &'a str,
    tokens: std::iter::Peekable<std::vec::IntoIter<Token>>,
    /// Those met inside the line that is being read.
    comments: Vec<Node>,
    /// The last token that was taken.
    last: Span,
}

/// Reads a task, as far as its first mistake.
pub fn read(source: &str) -> Result<Vec<Node>, Diagnostic> {
    let (mut tokens, problems) = syntax::tokens(source);
    problems
        .into_iter()
        .find(Diagnostic::is_error)
        .map_or(Ok(()), Err)?;
    tokens.retain(|it| it.kind != TokenKind::Space);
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
    for (at, node) in nodes.iter().enumerate() {
        let follows_comment = at == 0 || nodes[at - 1].word == COMMENT;
        text += if follows_comment { "" } else { "\n" };
        write_line(node, "", &mut text);
    }
    text
}

fn write_line(node: &Node, indent: &str, out: &mut String) {
    if node.word == COMMENT {
        return node
            .texts
            .concat()
            .split('\n')
            .for_each(|line| *out += &format!("{indent}{}\n", format!("// {line}").trim_end()));
    }
    let texts: String = node
        .texts
        .iter()
        .map(|it| format!(" {}", Value::from(&**it).literal()))
        .collect();
    let settings: Vec<_> = node
        .settings
        .iter()
        .map(|(name, it)| format!("{name} = {}", Value::from(it).literal()))
        .collect();
    let (head, with) = (format!("{indent}{}{texts}", node.word), settings.join(", "));
    *out += &match () {
        () if with.is_empty() => head,
        () if head.len() + with.len() + 9 <= WIDEST => format!("{head} with: {with}"),
        () => format!(
            "{head} with:\n{indent}        {}",
            settings.join(&format!(",\n{indent}        "))
        ),
    };
    let Some(inside) = &node.inside else {
        return *out += ";\n";
    };
    *out += " {\n";
    inside
        .iter()
        .for_each(|it| write_line(it, &format!("{indent}    "), out));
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
                if depth >= DEEPEST {
                    return Err(Diagnostic::error(
                        self.last,
                        format!("blocks stand more than {DEEPEST} deep"),
                        "make it simpler",
                    ));
                }
                node.inside = Some(self.lines(depth + 1)?);
                self.take(TokenKind::CloseBrace).ok_or(Diagnostic::error(
                    node.place,
                    "this is never closed",
                    "put `}` after its last line",
                ))?;
            } else {
                self.expect(TokenKind::Semicolon, "`;`")?;
            }
            nodes.push(node);
        }
        nodes.append(&mut self.comments);
        Ok(nodes)
    }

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
        let mut has_more = self.take(TokenKind::With).is_some()
            && self.expect(TokenKind::Colon, "`:`").map(|_| true)?;
        while has_more {
            let name = self
                .take(TokenKind::State)
                .map_or_else(|| self.expect(TokenKind::Name, "a setting's name"), Ok)?;
            self.expect(TokenKind::Assign, "`=`")?;
            node.settings
                .push((name.of(self.source).into(), self.value()?));
            has_more = self.take(TokenKind::Comma).is_some();
        }
        Ok(node)
    }

    fn value(&mut self) -> Result<Plain, Diagnostic> {
        if let Some(text) = self.take(TokenKind::Text) {
            return Ok(Plain::Text(syntax::unquote(text.of(self.source))));
        } else if let Some(truth) = self
            .take(TokenKind::True)
            .map(|_| true)
            .or_else(|| self.take(TokenKind::False).map(|_| false))
        {
            return Ok(Plain::Truth(truth));
        }
        let sign = self
            .take(TokenKind::Operator(Operator::Subtract))
            .map_or(1.0, |_| -1.0);
        let digits = self.expect(
            TokenKind::Number,
            "a number, true, false, or a text in quotation marks",
        )?;
        let number = digits
            .of(self.source)
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite());
        number
            .map(|it| Plain::Number(sign * it))
            .ok_or(Diagnostic::error(
                digits,
                "this is not a number",
                "write one such as 2.5",
            ))
    }

    fn peek(&mut self) -> Option<TokenKind> {
        while let Some(comment) = self.tokens.next_if(|it| it.kind == TokenKind::Comment) {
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
        self.tokens.peek().map(|it| it.kind)
    }

    fn take(&mut self, kind: TokenKind) -> Option<Span> {
        self.peek().filter(|&it| it == kind)?;
        self.last = self.tokens.next()?.span;
        Some(self.last)
    }

    fn expect(&mut self, kind: TokenKind, what: &str) -> Result<Span, Diagnostic> {
        self.take(kind).ok_or_else(|| {
            let place = self
                .tokens
                .peek()
                .filter(|_| kind != TokenKind::Semicolon)
                .map_or(self.last, |it| it.span);
            let remedy = "a line looks like this: Do \"open\" \"fridge\" with: MaxTime = 20;";
            Diagnostic::error(place, format!("{what} is missing here"), remedy)
        })
    }
}
