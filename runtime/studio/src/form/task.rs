//! Reads a task's title, times, postures and lines.

use acta::syntax::{self, Token, TokenKind, unquote};
use acta::{Span, same_text};

use super::field::{FormControl, Reading, Site};

/// A number that a task's first line may give.
struct Setting {
    name: &'static str,
    label: &'static str,
    /// The lowest, the usual and the highest value.
    values: [f64; 3],
    unit: &'static str,
}

const SETTINGS: [Setting; 4] = [
    Setting {
        name: "TotalTime",
        label: "Time for the whole task",
        values: [5.0, 900.0, 3600.0],
        unit: "seconds",
    },
    Setting {
        name: "FreeTime",
        label: "Free play before the task",
        values: [0.0, 0.0, 240.0],
        unit: "seconds",
    },
    Setting {
        name: "Slow",
        label: "Make every time allowed longer by",
        values: [0.25, 1.0, 4.0],
        unit: "times",
    },
    Setting {
        name: "MostErrors",
        label: "Mistakes in a step before Max does it",
        values: [1.0, 3.0, 100.0],
        unit: "",
    },
];
const STEPS: &str = "The steps";

pub fn read(source: &str, reading: &mut Reading) {
    if let Err(mistake) = world::task::text::read(source) {
        let line = mistake.span.position(source).line;
        let why = format!("The task has a mistake on line {line}. Mend it under Task.");
        reading.unshown.push((why, None));
        return;
    }
    let (mut tokens, _) = syntax::tokens(source);
    tokens.retain(|token| !token.kind.is_trivia());
    let first = reading.fields.len();
    let mut count = 0;
    for (at, token) in tokens.iter().enumerate() {
        let is = |word| is_word(token, word, source);
        let (label, control, value) = match &tokens[at + 1..] {
            [title, ..] if is("Task") && title.kind == TokenKind::Text => {
                read_settings(source, &tokens[at..], reading);
                let control = FormControl::Line {
                    value: unquote(title.span.of(source)),
                    before: "Shall we try ".into(),
                    after: "?".into(),
                };
                (STEPS, control, title)
            }
            [name, ..] if is("Copy") && name.kind == TokenKind::Text => {
                let value = unquote(name.span.of(source));
                ("The posture to copy", FormControl::Posture { value }, name)
            }
            [_, line, ..] if (is("Say") || is("Praise")) && line.kind == TokenKind::Text => {
                let control = FormControl::line(&unquote(line.span.of(source)));
                (STEPS, control, line)
            }
            _ => continue,
        };
        let sites = vec![Site::at(value.span)];
        reading.add(format!("task-{count}"), label, control, sites);
        count += 1;
    }
    for field in &mut reading.fields[first..] {
        field.is_in_task = true;
    }
}

/// `tokens` begin with the word `Task`. A setting that is not written has its usual value, and a
/// change adds it to the end of that line.
fn read_settings(source: &str, tokens: &[Token], reading: &mut Reading) {
    let ends_line = |it: &Token| matches!(it.kind, TokenKind::Semicolon | TokenKind::OpenBrace);
    let line = tokens.split(ends_line).next().unwrap_or_default();
    let end = line.last().map_or(0, |last| last.span.end);
    let has_settings = line.iter().any(|token| token.kind == TokenKind::With);
    let joint = if has_settings { "," } else { " with:" };
    for setting in SETTINGS {
        let [low, usual, high] = setting.values;
        let mut threes = line.windows(3);
        let (value, site) = match threes.find(|it| is_word(&it[0], setting.name, source)) {
            Some(written) => {
                let span = written[2].span;
                let Ok(value) = span.of(source).parse::<f64>() else {
                    continue;
                };
                (value, Site::at(span))
            }
            None => {
                let site = Site {
                    opening: format!("{joint} {} = ", setting.name),
                    ..Site::at(Span::new(end, end))
                };
                (usual, site)
            }
        };
        let control = FormControl::Number {
            value,
            low,
            high,
            is_whole: low.fract() == 0.0,
            unit: setting.unit.into(),
        };
        let id = format!("task-{}", setting.name);
        reading.add(id, setting.label, control, vec![site]);
    }
}

fn is_word(token: &Token, word: &str, source: &str) -> bool {
    token.kind == TokenKind::Name && same_text(token.span.of(source), word)
}
