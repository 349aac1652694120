//! Answers an editor's questions about a script that is being written, and may have mistakes.

mod complete;
mod diagram;
mod offsets;
mod symbols;

use std::collections::BTreeSet;

pub use complete::{Completion, CompletionKind, Completions};
pub use diagram::{Diagram, Endpoint, Transition};
pub use offsets::Offsets;
use serde::Serialize;
pub use symbols::SymbolKind;

use crate::{
    Kind, Span, Vocabulary, Word, fold,
    syntax::{self, Item, Parse, Token, TokenKind as T},
};

/// One parse of a script, and the names in it.
pub struct Draft {
    source: String,
    vocabulary: Vocabulary,
    parse: Parse<Vec<Item>>,
    /// Each place where one of the script's own names stands, in the order of the file.
    symbols: Vec<symbols::Symbol>,
    /// The folded names of the script's variables.
    variable_names: BTreeSet<String>,
}

/// What a token is coloured as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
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
        "with: Name, Priority, Reevaluation, Active, EachPlayer",
        "A rule's properties. Each may be left out. With EachPlayer = true, the rule fires for each player apart, and its words mean that player.",
    ),
    (T::Null, "null", "Nothing, or not yet."),
];

/// How each of the language's keywords is written, and what it is for.
pub fn keywords() -> impl Iterator<Item = [&'static str; 2]> {
    KEYWORD_HELP.iter().map(|&(_, form, help)| [form, help])
}

impl Draft {
    /// Parses `source`, whose names are those of `vocabulary`.
    pub fn new(source: String, vocabulary: Vocabulary) -> Self {
        let parse = syntax::parse(&source);
        let symbols = symbols::gather(&parse.tree);
        let variable_names = symbols
            .iter()
            .filter(|symbol| symbol.declares && symbol.kind == SymbolKind::Variable)
            .map(|symbol| fold(&symbol.name))
            .collect();
        Self {
            source,
            vocabulary,
            parse,
            symbols,
            variable_names,
        }
    }

    /// Replaces the vocabulary, without parsing the script again.
    pub fn use_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.vocabulary = vocabulary;
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The colour of each token that has one and touches `range`.
    pub fn colours(&self, range: Span) -> Vec<(Span, Colour)> {
        self.tokens_touching(range)
            .iter()
            .filter_map(|token| Some((token.span, self.colour(token)?)))
            .collect()
    }

    /// The span of each pair of brackets or braces, in the order in which they close.
    pub fn pairs(&self) -> Vec<Span> {
        let mut brackets = Vec::new();
        let mut braces = Vec::new();
        let mut pairs = Vec::new();
        for &Token { kind, span } in &self.parse.tokens {
            let mut opening = None;
            match kind {
                T::OpenBracket => brackets.push(span),
                T::OpenBrace => braces.push(span),
                T::CloseBracket => opening = brackets.pop(),
                T::CloseBrace => opening = braces.pop(),
                _ => {}
            }
            if let Some(opening) = opening {
                pairs.push(opening.to(span));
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
            T::Name => {
                let word = self.word(span.of(&self.source))?;
                help(&word.signature(), &word.help)
            }
            T::Text => {
                let domain = self.domain_at(span.start)?;
                let text = fold(&syntax::unquote(span.of(&self.source)));
                let choices = self.vocabulary.choices(&domain);
                let (name, about) = choices.iter().find(|(name, _)| *name == text)?;
                help(name, about)
            }
            _ => {
                let (_, title, text) =
                    KEYWORD_HELP.iter().find(|(keyword, ..)| *keyword == kind)?;
                help(title, text)
            }
        }
    }

    fn colour(&self, &Token { kind, span }: &Token) -> Option<Colour> {
        let symbol = self
            .symbol_at(span.start)
            .filter(|symbol| symbol.span == span)
            .map(|symbol| symbol.kind);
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
        let is_word =
            |token: &&Token| matches!(token.kind, T::Name | T::Text) || token.kind.is_keyword();
        let touching = self.tokens_touching(Span::new(at, at));
        touching.iter().rfind(is_word).copied()
    }

    /// The tokens that overlap `range`, or that meet it at either end.
    fn tokens_touching(&self, range: Span) -> &[Token] {
        let tokens = &self.parse.tokens;
        let first = tokens.partition_point(|token| token.span.end < range.start);
        let count = tokens[first..].partition_point(|token| token.span.start <= range.end);
        &tokens[first..first + count]
    }

    /// The word of the language or of the host that has this name, unless a variable hides it.
    fn word(&self, name: &str) -> Option<Word> {
        let word = match self.vocabulary.builtin(name) {
            Some(builtin) => builtin.word(),
            None => self.vocabulary.words()[self.vocabulary.id(name)?].clone(),
        };
        if self.is_hidden(&word) {
            None
        } else {
            Some(word)
        }
    }

    /// Whether a variable of the script has taken the name of `word`. A command is never hidden,
    /// because a variable cannot be called.
    fn is_hidden(&self, word: &Word) -> bool {
        word.kind != Kind::Command && self.variable_names.contains(&fold(&word.name))
    }
}
