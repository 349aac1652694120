//! What could be written next. It goes by tokens, since the line being typed rarely parses.

use serde::Serialize;

use super::{Draft, SymbolKind, symbols::names_a_state};
use crate::{
    Arity, Kind, Span, Type, Value, Word, builtin_words,
    builtins::Builtin,
    syntax::{Token, TokenKind as T},
};

/// What could take the place of `span`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    pub span: Span,
    pub items: Vec<Completion>,
}

/// One thing that could be written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// What to write in place of the label, with `${1:…}` for each part to fill in.
    pub snippet: Option<String>,
    pub help: String,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CompletionKind {
    Keyword,
    Command,
    Value,
    Variable,
    Text,
}

/// Each keyword's snippet, help, and the depths of braces at which it can stand.
const KEYWORDS: [(&str, &str, &str, std::ops::Range<usize>); 4] = [
    (
        "State",
        "State \"${1:Name}\" {\n\t${2}\n}",
        "A new part of the game.",
        0..1,
    ),
    (
        "var",
        "var ${1:name} = ${2:0};",
        "Something to remember.",
        0..1,
    ),
    (
        "when",
        "when (${1}) { ${2} }",
        "A rule, which waits for something.",
        0..2,
    ),
    (
        "if",
        "if (${1}) { ${2} }",
        "A choice, made now.",
        1..usize::MAX,
    ),
];
/// The domains that every script has.
const STATES: &str = "\0states";
const RULES: &str = "\0rules";

impl Draft {
    /// What could stand at the byte `at`.
    pub fn complete(&self, at: usize) -> Completions {
        let here = self
            .parse
            .tokens
            .iter()
            .find(|it| it.span.start < at && at <= it.span.end);
        let span = match here {
            Some(&Token {
                kind: T::Comment | T::Number,
                ..
            }) => return Completions::default(),
            Some(&Token {
                kind: T::Text,
                span,
            }) => {
                let items = self
                    .domain_at(span.start)
                    .map(|domain| self.choices(&domain))
                    .unwrap_or_default();
                return Completions { span, items };
            }
            Some(&Token { kind, span }) if kind == T::Name || kind.is_keyword() => span,
            _ => Span::new(at, at),
        };
        let before: Vec<T> = self.before(span.start).map(|it| it.kind).collect();
        let count = |kind| before.iter().filter(|it| **it == kind).count();
        let has_brackets = self.source[span.end..].starts_with('(');
        let items = match before.first() {
            Some(T::Var | T::State) => Vec::new(),
            None | Some(T::Semicolon | T::OpenBrace | T::CloseBrace) => self.statements(
                count(T::OpenBrace).saturating_sub(count(T::CloseBrace)),
                has_brackets,
            ),
            _ => {
                let texts = self
                    .domain_at(span.start)
                    .map(|domain| self.choices(&domain));
                [texts.unwrap_or_default(), self.values(has_brackets)].concat()
            }
        };
        Completions { span, items }
    }

    /// The set that a text starting at the byte `at` should come from.
    pub(super) fn domain_at(&self, at: usize) -> Option<String> {
        let mut before = self.before(at).peekable();
        let name = |token: Option<&Token>| {
            token
                .filter(|it| it.kind == T::Name)
                .map(|it| it.span.of(&self.source))
        };
        let compares = |it: &&Token| {
            it.kind == T::Assign || matches!(it.kind, T::Operator(it) if it.is_equality())
        };
        if before.next_if(compares).is_some() {
            let name = name(before.next())?;
            return if names_a_state(name) {
                Some(STATES.into())
            } else {
                self.word(name)?.domain
            };
        }
        before
            .peek()
            .filter(|it| matches!(it.kind, T::Comma | T::OpenBracket))?;
        let (mut depth, mut index) = (0, 0);
        loop {
            match before.next()?.kind {
                T::OpenBracket if depth == 0 => break,
                T::OpenBracket => depth -= 1,
                T::CloseBracket => depth += 1,
                T::Comma if depth == 0 => index += 1,
                T::Semicolon | T::OpenBrace | T::CloseBrace => return None,
                _ => {}
            }
        }
        let name = name(before.next())?;
        match Builtin::named(name) {
            Some(Builtin::Setting(_)) if index > 0 => Some(RULES.into()),
            _ => self.word(name)?.param(index)?.domain.clone(),
        }
    }

    /// The tokens that matter before the byte `at`, the nearest first.
    fn before(&self, at: usize) -> impl Iterator<Item = &Token> {
        let tokens =
            &self.parse.tokens[..self.parse.tokens.partition_point(|it| it.span.end <= at)];
        tokens.iter().rev().filter(|it| !it.kind.is_trivia())
    }

    fn choices(&self, domain: &str) -> Vec<Completion> {
        let text = |name: &str, help: &str| {
            without_snippet(&Value::from(name).literal(), CompletionKind::Text, help)
        };
        match domain {
            STATES => self
                .declared(SymbolKind::State)
                .map(|name| text(name, ""))
                .collect(),
            RULES => self
                .declared(SymbolKind::Rule)
                .map(|name| text(name, ""))
                .collect(),
            _ => self
                .vocabulary
                .choices(domain)
                .iter()
                .map(|(name, help)| text(name, help))
                .collect(),
        }
    }

    fn statements(&self, depth: usize, has_brackets: bool) -> Vec<Completion> {
        let keywords =
            KEYWORDS
                .iter()
                .filter(|it| it.3.contains(&depth))
                .map(|(name, snippet, help, _)| Completion {
                    snippet: Some((*snippet).into()),
                    ..without_snippet(name, CompletionKind::Keyword, help)
                });
        let commands = self.words().filter_map(|word| match word.kind {
            Kind::Command => Some(call_completion(
                &word,
                CompletionKind::Command,
                ";",
                has_brackets,
            )),
            _ if word.name == "NextState" => Some(Completion {
                snippet: Some("NextState = \"${1}\";".into()),
                ..without_snippet(&word.name, CompletionKind::Command, &word.help)
            }),
            _ => word
                .can_be_set
                .then(|| without_snippet(&word.name, CompletionKind::Value, &word.help)),
        });
        keywords
            .chain(commands.chain(self.variables()).filter(|_| depth > 0))
            .collect()
    }

    fn values(&self, has_brackets: bool) -> Vec<Completion> {
        let words = self
            .words()
            .filter(|word| word.kind != Kind::Command && word.name != "NextState");
        let words = words.map(|word| {
            call_completion(
                &word,
                CompletionKind::Value,
                "",
                has_brackets || word.params.is_empty(),
            )
        });
        let literals = ["true", "false", "null"]
            .map(|word| without_snippet(word, CompletionKind::Keyword, ""));
        words.chain(self.variables()).chain(literals).collect()
    }

    fn variables(&self) -> impl Iterator<Item = Completion> {
        self.declared(SymbolKind::Variable)
            .map(|name| without_snippet(name, CompletionKind::Variable, "Your own variable."))
    }

    fn words(&self) -> impl Iterator<Item = Word> {
        self.vocabulary
            .words()
            .iter()
            .cloned()
            .chain(builtin_words())
    }
}

fn without_snippet(label: &str, kind: CompletionKind, help: &str) -> Completion {
    Completion {
        label: label.into(),
        kind,
        snippet: None,
        help: help.into(),
    }
}

/// `word` with its brackets and what they must hold, unless it `is_bare`.
fn call_completion(word: &Word, kind: CompletionKind, ending: &str, is_bare: bool) -> Completion {
    let needed = (1..)
        .zip(&word.params)
        .filter(|(_, param)| param.arity == Arity::One);
    let arguments = needed.map(|(number, param)| match param.ty {
        Type::Text | Type::Any => format!("\"${{{number}}}\""),
        _ => format!("${{{number}:{}}}", param.name),
    });
    let call = format!(
        "{}({}){ending}",
        word.name,
        arguments.collect::<Vec<_>>().join(", ")
    );
    Completion {
        snippet: (!is_bare).then_some(call),
        ..without_snippet(&word.name, kind, &word.help)
    }
}
