//! What an editor asks about a script as it is being written, mistakes and all.

mod complete;
mod diagram;
mod offsets;
mod symbols;

pub use complete::{Completion, CompletionKind, Completions};
pub use diagram::{Diagram, Endpoint, Transition};
pub use offsets::Offsets;
use serde::Serialize;
pub use symbols::SymbolKind;

use crate::{
    Kind, Span, Vocabulary, Word,
    builtins::Builtin,
    syntax::{self, Item, Parse, Token, TokenKind as T},
};

/// One parse of a script, and the names in it.
pub struct Draft {
    source: String,
    vocabulary: Vocabulary,
    parse: Parse<Vec<Item>>,
    /// In the order of the file.
    symbols: Vec<symbols::Symbol>,
}

/// What a token is coloured as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    Comment,
    Keyword,
    Text,
    Number,
    State,
    Variable,
    Command,
    Value,
}

/// What to show for the name under the pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Help {
    pub span: Span,
    pub title: String,
    pub text: String,
}

const KEYWORD_HELP: [(T, &str, &str); 6] = [
    (
        T::State,
        "State \"Name\" { … }",
        "One part of the game. Its statements run as play enters it, and its rules then wait.",
    ),
    (
        T::When,
        "when (condition) { … }",
        "A rule. It fires each time that its condition becomes true.",
    ),
    (
        T::Var,
        "var name = value;",
        "A variable: something for the game to remember, such as a count.",
    ),
    (
        T::If,
        "if (condition) { … } else { … }",
        "Chooses now, without waiting.",
    ),
    (
        T::With,
        "with: Name, Priority, Reevaluation, Active",
        "A rule's properties. Each may be left out.",
    ),
    (T::Null, "null", "Nothing, or not yet."),
];

impl Draft {
    /// Parses `source`, whose names are those of `vocabulary`.
    pub fn new(source: String, vocabulary: Vocabulary) -> Self {
        let parse = syntax::parse(&source);
        let symbols = symbols::gather(&parse.tree);
        Self {
            source,
            vocabulary,
            parse,
            symbols,
        }
    }

    /// From here on, its names are those of `vocabulary`.
    pub fn use_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.vocabulary = vocabulary;
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The colour of each token that has one and touches `range`.
    pub fn colours(&self, range: Span) -> Vec<(Span, Colour)> {
        let tokens = &self.parse.tokens[self
            .parse
            .tokens
            .partition_point(|it| it.span.end < range.start)..];
        let coloured = |token: &Token| Some((token.span, self.colour(token)?));
        tokens
            .iter()
            .take_while(|it| it.span.start <= range.end)
            .filter_map(coloured)
            .collect()
    }

    /// Each pair of brackets or braces, from the one to the other, in the order of their closing.
    pub fn pairs(&self) -> Vec<Span> {
        let (mut brackets, mut braces, mut pairs) = (Vec::new(), Vec::<Span>::new(), Vec::new());
        for &Token { kind, span } in &self.parse.tokens {
            match kind {
                T::OpenBracket => brackets.push(span),
                T::OpenBrace => braces.push(span),
                T::CloseBracket => pairs.extend(brackets.pop().map(|open| open.to(span))),
                T::CloseBrace => pairs.extend(braces.pop().map(|open| open.to(span))),
                _ => {}
            }
        }
        pairs
    }

    /// Help for whatever is at the byte `at`.
    pub fn help(&self, at: usize) -> Option<Help> {
        let Token { kind, span } = self.token_at(at)?;
        let help = |title: &str, text: &str| {
            Some(Help {
                span,
                title: title.into(),
                text: text.into(),
            })
        };
        if let Some((title, text)) = self.describe_symbol(at) {
            return help(&title, &text);
        }
        match kind {
            T::Name => self
                .word(span.of(&self.source))
                .and_then(|word| help(&word.signature(), &word.help)),
            T::Text => {
                let (domain, text) = (
                    self.domain_at(span.start)?,
                    syntax::unquote(span.of(&self.source)),
                );
                let (name, about) = self
                    .vocabulary
                    .choices(&domain)
                    .iter()
                    .find(|it| it.0 == crate::fold(&text))?;
                help(name, about)
            }
            _ => KEYWORD_HELP
                .iter()
                .find(|it| it.0 == kind)
                .and_then(|(_, title, text)| help(title, text)),
        }
    }

    fn colour(&self, &Token { kind, span }: &Token) -> Option<Colour> {
        let symbol = self
            .symbol_at(span.start)
            .filter(|it| it.span == span)
            .map(|it| it.kind);
        Some(match (kind, symbol) {
            (_, Some(SymbolKind::State)) => Colour::State,
            (_, Some(SymbolKind::Variable)) => Colour::Variable,
            (T::Comment, _) => Colour::Comment,
            (T::Text, _) => Colour::Text,
            (T::Number | T::True | T::False | T::Null, _) => Colour::Number,
            (T::Name, _) if self.word(span.of(&self.source))?.kind == Kind::Command => {
                Colour::Command
            }
            (T::Name, _) => Colour::Value,
            _ if kind.is_keyword() => Colour::Keyword,
            _ => return None,
        })
    }

    /// The word or text that holds `at`, or that ends there.
    fn token_at(&self, at: usize) -> Option<Token> {
        let touching =
            &self.parse.tokens[self.parse.tokens.partition_point(|it| it.span.end < at)..];
        let is_word = |it: &&Token| matches!(it.kind, T::Name | T::Text) || it.kind.is_keyword();
        touching
            .iter()
            .take_while(|it| it.span.start <= at)
            .filter(is_word)
            .last()
            .copied()
    }

    fn word(&self, name: &str) -> Option<Word> {
        let hosts = || Some(self.vocabulary.words()[self.vocabulary.id(name)?].clone());
        Builtin::named(name).map(Builtin::word).or_else(hosts)
    }
}
