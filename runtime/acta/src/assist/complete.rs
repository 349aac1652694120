//! Offers what could be written next. This works from the tokens, because the line that is being
//! typed rarely parses.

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// What to write in place of the label, with `${1:…}` for each part to fill in.
    pub snippet: Option<String>,
    pub help: String,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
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
/// The domains of the script's own states and rules. The `\0` keeps them apart from the host's
/// domains.
const STATES: &str = "\0states";
const RULES: &str = "\0rules";

impl Draft {
    /// What could stand at the byte `at`.
    pub fn complete(&self, at: usize) -> Completions {
        let here = self
            .parse
            .tokens
            .iter()
            .find(|token| token.span.start < at && at <= token.span.end);
        let span = match here {
            Some(&Token {
                kind: T::Comment | T::Number,
                ..
            }) => return Completions::default(),
            Some(&Token {
                kind: T::Text,
                span,
            }) => {
                let items = self.choices_at(span.start);
                return Completions { span, items };
            }
            Some(&Token { kind, span }) if kind == T::Name || kind.is_keyword() => span,
            _ => Span::new(at, at),
        };
        let before: Vec<T> = self.before(span.start).map(|token| token.kind).collect();
        let count = |wanted| before.iter().filter(|kind| **kind == wanted).count();
        let has_brackets = self.source[span.end..].starts_with('(');
        let items = match before.first() {
            Some(T::Var | T::State) => Vec::new(),
            None | Some(T::Semicolon | T::OpenBrace | T::CloseBrace) => {
                let depth = count(T::OpenBrace).saturating_sub(count(T::CloseBrace));
                self.statements(depth, has_brackets)
            }
            _ => [self.choices_at(span.start), self.values(has_brackets)].concat(),
        };
        Completions { span, items }
    }

    /// The domain that a text starting at the byte `at` should belong to, going by the name that it
    /// is compared with, assigned to or passed to.
    pub(super) fn domain_at(&self, at: usize) -> Option<String> {
        let mut before = self.before(at).peekable();
        let name = |token: Option<&Token>| match token {
            Some(Token {
                kind: T::Name,
                span,
            }) => Some(span.of(&self.source)),
            _ => None,
        };
        let compares_or_assigns = |token: &&Token| match token.kind {
            T::Assign => true,
            T::Operator(operator) => operator.is_equality(),
            _ => false,
        };
        if before.next_if(compares_or_assigns).is_some() {
            let name = name(before.next())?;
            if names_a_state(name) {
                return Some(STATES.into());
            }
            return self.word(name)?.domain;
        }
        if !matches!(before.peek()?.kind, T::Comma | T::OpenBracket) {
            return None;
        }
        // The text is an argument. Going back to the call's `(` shows which argument it is.
        let mut depth = 0;
        let mut index = 0;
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

    /// The tokens before the byte `at`, without spaces and comments, the nearest first.
    fn before(&self, at: usize) -> impl Iterator<Item = &Token> {
        let tokens = &self.parse.tokens;
        let end = tokens.partition_point(|token| token.span.end <= at);
        tokens[..end]
            .iter()
            .rev()
            .filter(|token| !token.kind.is_trivia())
    }

    /// The texts to offer at the byte `at`.
    fn choices_at(&self, at: usize) -> Vec<Completion> {
        match self.domain_at(at) {
            Some(domain) => self.choices(&domain),
            None => Vec::new(),
        }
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

    /// What could start a statement inside `depth` pairs of braces.
    fn statements(&self, depth: usize, has_brackets: bool) -> Vec<Completion> {
        let mut items = Vec::new();
        for (name, snippet, help, depths) in KEYWORDS {
            if depths.contains(&depth) {
                items.push(Completion {
                    snippet: Some(snippet.into()),
                    ..without_snippet(name, CompletionKind::Keyword, help)
                });
            }
        }
        if depth == 0 {
            return items;
        }
        for word in self.words() {
            if word.kind == Kind::Command {
                items.push(call_completion(
                    &word,
                    CompletionKind::Command,
                    ";",
                    has_brackets,
                ));
            } else if word.name == "NextState" {
                items.push(Completion {
                    snippet: Some("NextState = \"${1}\";".into()),
                    ..without_snippet(&word.name, CompletionKind::Command, &word.help)
                });
            } else if word.can_be_set {
                items.push(without_snippet(
                    &word.name,
                    CompletionKind::Value,
                    &word.help,
                ));
            }
        }
        items.extend(self.variables());
        items
    }

    fn values(&self, has_brackets: bool) -> Vec<Completion> {
        let words = self
            .words()
            .filter(|word| word.kind != Kind::Command && word.name != "NextState");
        let words = words.map(|word| {
            let is_bare = has_brackets || word.params.is_empty();
            call_completion(&word, CompletionKind::Value, "", is_bare)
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
            .filter(|word| !self.is_hidden(word))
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

/// Offers `word` with its brackets and its required arguments, or if `is_bare`, the name alone.
fn call_completion(word: &Word, kind: CompletionKind, ending: &str, is_bare: bool) -> Completion {
    let mut completion = without_snippet(&word.name, kind, &word.help);
    if is_bare {
        return completion;
    }
    let needed = (1..)
        .zip(&word.params)
        .filter(|(_, param)| param.arity == Arity::One);
    let arguments = needed.map(|(number, param)| match param.ty {
        Type::Text | Type::Any if word.among.is_none() => format!("\"${{{number}}}\""),
        _ => format!("${{{number}:{}}}", param.name),
    });
    let arguments = arguments.collect::<Vec<_>>().join(", ");
    completion.snippet = Some(format!("{}({arguments}){ending}", word.name));
    completion
}
