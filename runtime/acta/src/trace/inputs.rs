//! Reads the file of inputs, which tells a trace what happens when.

use std::collections::BTreeMap;

use super::{MAX_SECONDS, STEPS_PER_SECOND};
use crate::{
    Compiled, Diagnostic, Kind, Span, Type, Value, Vocabulary, Word, builtins,
    diagnostic::Report,
    fold, same_text,
    syntax::{HashComments, Operator, Token, TokenKind as T, lex, unquote},
};

const FORMS: &str =
    "write a line such as `0 ChildPresent = true`, `2.5 Heard ! \"yes\"` or `20 end`";

pub(super) struct Inputs {
    pub vocabulary: Vocabulary,
    /// The changes, in order of time and then as written.
    pub changes: Vec<Change>,
    pub last_step: u32,
}

pub(super) struct Change {
    pub step: u32,
    pub word: usize,
    /// Whether the change is an event or a value that stays.
    pub kind: Kind,
    pub value: Value,
}

enum Line<'a> {
    End(u32),
    Change {
        step: u32,
        name: &'a str,
        kind: Kind,
        value: Value,
    },
}

impl Inputs {
    pub fn parse(source: &str) -> Compiled<Self> {
        let mut report = Report::default();
        let tokens = lex(source, HashComments::Allowed, &mut report);
        let mut words = Vec::new();
        let mut ids = BTreeMap::new();
        let mut changes = Vec::new();
        let mut ends = Vec::new();
        let ends_line =
            |token: &Token| token.kind.is_trivia() && token.span.of(source).contains('\n');
        for line in tokens.split(ends_line) {
            let line: Vec<Token> = line
                .iter()
                .filter(|token| !token.kind.is_trivia())
                .copied()
                .collect();
            let Some((time, rest)) = line.split_first() else {
                continue;
            };
            match read_line(*time, rest, source) {
                Ok(Line::End(step)) => ends.push(step),
                Ok(Line::Change {
                    step,
                    name,
                    kind,
                    value,
                }) => {
                    let word = *ids.entry(fold(name)).or_insert_with(|| {
                        words.push(Word::new(name, kind, Type::Any));
                        words.len() - 1
                    });
                    if kind == Kind::Event {
                        words[word].kind = kind;
                    }
                    changes.push(Change {
                        step,
                        word,
                        kind,
                        value,
                    });
                }
                Err(problem) => report.push(problem),
            }
        }
        if ends.is_empty() && !report.has_errors() {
            let span = Span::new(0, source.trim_end().len()).after();
            report.push(Diagnostic::error(
                span,
                "the inputs never end",
                "add a last line such as `20 end`",
            ));
        }
        changes.sort_by_key(|change| change.step);
        // A variable with the name of an input would hide it, which is surely a mistake.
        let mut vocabulary = Vocabulary::new(words).with_reserved(ids.keys().map(String::as_str));
        vocabulary.open = true;
        let last_step = ends.into_iter().min().unwrap_or(0);
        let inputs = Self {
            vocabulary,
            changes,
            last_step,
        };
        Compiled::new(inputs, report)
    }
}

fn read_line<'a>(time: Token, rest: &[Token], source: &'a str) -> Result<Line<'a>, Diagnostic> {
    let step = read_step(time, source)?;
    let (name, sign, value) = match rest {
        [end] if same_text(end.span.of(source), "end") => return Ok(Line::End(step)),
        [
            Token { kind: T::Comma, .. },
            fraction @ Token {
                kind: T::Number, ..
            },
            ..,
        ] => {
            return Err(Diagnostic::decimal_comma(
                time.span.to(fraction.span),
                source,
            ));
        }
        [
            name @ Token { kind: T::Name, .. },
            sign @ Token {
                kind: T::Assign | T::Not,
                ..
            },
            value @ ..,
        ] => (name, sign, value),
        _ => {
            let span = span_of(rest).unwrap_or(time.span.after());
            return Err(Diagnostic::error(
                span,
                "after the time comes a name with `=` or `!`, or `end`",
                FORMS,
            ));
        }
    };
    let text = name.span.of(source);
    if builtins::is_reserved(text) {
        let message = format!("`{text}` belongs to ACTA, and cannot be an input");
        return Err(Diagnostic::error(
            name.span,
            message,
            "remove this line, or choose another name",
        ));
    }
    let value_span = span_of(value).unwrap_or(sign.span.after());
    let value = read_value(value, value_span, source)?;
    let kind = if sign.kind == T::Not {
        Kind::Event
    } else {
        Kind::Value
    };
    Ok(Line::Change {
        step,
        name: text,
        kind,
        value,
    })
}

fn read_step(Token { kind, span }: Token, source: &str) -> Result<u32, Diagnostic> {
    let seconds = match span.of(source).parse::<f64>() {
        Ok(seconds) if kind == T::Number => seconds,
        _ => {
            let message = "a line of inputs starts with a time in seconds, from 0 up";
            return Err(Diagnostic::error(span, message, FORMS));
        }
    };
    if seconds > f64::from(MAX_SECONDS) {
        let message =
            format!("this time is too late: the limit is {MAX_SECONDS} seconds, which is a day");
        return Err(Diagnostic::error(span, message, "trace a shorter stretch"));
    }
    let steps = seconds * f64::from(STEPS_PER_SECOND);
    if (steps - steps.round()).abs() > 1e-6 {
        let remedy = format!(
            "steps fall every 0.1 s: write {}",
            super::seconds(steps.ceil() as u32)
        );
        return Err(Diagnostic::error(
            span,
            "this time falls between two steps",
            remedy,
        ));
    }
    Ok(steps.round() as u32)
}

fn read_value(tokens: &[Token], span: Span, source: &str) -> Result<Value, Diagnostic> {
    let number = |token: &Token| token.span.of(source).parse::<f64>().unwrap_or_default();
    let kinds: Vec<T> = tokens.iter().map(|token| token.kind).collect();
    match kinds[..] {
        [T::True] => Ok(true.into()),
        [T::False] => Ok(false.into()),
        [T::Null] => Ok(Value::Null),
        [T::Text] => Ok(unquote(span.of(source)).into()),
        [T::Number] => Ok(number(&tokens[0]).into()),
        [T::Operator(Operator::Subtract), T::Number] => Ok((-number(&tokens[1])).into()),
        [T::Number, T::Comma, T::Number] => Err(Diagnostic::decimal_comma(span, source)),
        _ => {
            let remedy = "write a number, a text in quotation marks, true, false or null, and nothing after it";
            Err(Diagnostic::error(
                span,
                "one value should stand here",
                remedy,
            ))
        }
    }
}

fn span_of(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.span.to(tokens.last()?.span))
}
