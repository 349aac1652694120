//! Reads a task's title, times, music, reward, objects, postures and lines.

use acta::syntax::{self, Token, TokenKind, unquote};
use acta::{Span, same_text};
use world::task::Task;

use super::field::{FormControl, FormField, Reading, Site};
use super::script::Script;
use super::uses::VARIES;

/// A number that a task's first line may give.
struct Setting {
    name: &'static str,
    label: &'static str,
    /// The lowest, the usual and the highest value.
    values: [f64; 3],
    unit: &'static str,
}

const MINUTES: &str = "minutes";
const SETTINGS: [Setting; 4] = [
    Setting {
        name: "TotalTime",
        label: "Time for the whole task",
        values: [1.0, 15.0, 60.0],
        unit: MINUTES,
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
/// What Max may say at a step, each with the end of its label.
const STEP_LINES: [(&str, &str); 2] = [("Say", "to ask for it"), ("Praise", "when it is done")];

/// The tokens of one line of a task, without its `;` or `{`.
struct Line<'a> {
    source: &'a str,
    tokens: &'a [Token],
}

/// With the `checked` task, the fields also say what stands in for them while they are empty.
pub fn read(source: &str, checked: Option<&Task>, script: &Script, reading: &mut Reading) {
    if let Err(mistake) = world::task::text::read(source) {
        let line = mistake.span.position(source).line;
        let why = format!("The task has a mistake on line {line}. Mend it under Task.");
        reading.unshown.push((why, None));
        return;
    }
    let (mut tokens, _) = syntax::tokens(source);
    tokens.retain(|token| !token.kind.is_trivia() && token.kind != TokenKind::CloseBrace);
    let ends_line = |it: &Token| matches!(it.kind, TokenKind::Semicolon | TokenKind::OpenBrace);
    for (index, tokens) in tokens.split(ends_line).enumerate() {
        let line = Line { source, tokens };
        let fields = if line.begins_with("Task") {
            let mut fields = line.heading_fields();
            fields.extend(line.media_fields(script));
            fields
        } else if line.begins_with("Do") || line.begins_with("Copy") {
            line.step_fields(checked)
        } else if line.begins_with("Object") {
            Vec::from_iter(line.photo_field(checked))
        } else {
            continue;
        };
        for field in fields {
            reading.fields.push(FormField {
                id: format!("task-{index}-{}", field.id),
                is_setting: true,
                is_in_task: true,
                ..field
            });
        }
    }
}

impl Line<'_> {
    fn heading_fields(&self) -> Vec<FormField> {
        let mut fields = Vec::new();
        if let Some((value, span)) = self.texts().next() {
            let control = FormControl::Line {
                value,
                before: format!("{VARIES} Shall we try"),
                after: "?".into(),
            };
            let label = "What Max calls the task";
            let sites = vec![Site::at(span)];
            fields.push(FormField::new("title".into(), label, control, sites));
        }
        for setting in SETTINGS {
            let [low, usual, high] = setting.values;
            let site = Site {
                is_in_minutes: setting.unit == MINUTES,
                ..self.site_of(setting.name)
            };
            let value = match site.span.of(self.source).parse::<f64>() {
                Ok(seconds) if site.is_in_minutes => (seconds / 60.0 * 100.0).round() / 100.0,
                written => written.unwrap_or(usual),
            };
            let control = FormControl::Number {
                value,
                low,
                high,
                is_whole: low.fract() == 0.0,
                unit: setting.unit.into(),
            };
            let id = setting.name.into();
            fields.push(FormField::new(id, setting.label, control, vec![site]));
        }
        fields
    }

    /// A task that was begun in an earlier release has a script that would not use these.
    fn media_fields(&self, script: &Script) -> Vec<FormField> {
        let field = |name: &str, label: &str, control: fn(String) -> FormControl| {
            let site = self.site_of(name);
            let control = control(self.text_at(&site));
            FormField {
                is_optional: true,
                ..FormField::new(name.into(), label, control, vec![site])
            }
        };
        let mut fields = Vec::new();
        if script.names("TaskMusic") {
            let label = "Music during the task";
            fields.push(field("Music", label, |value| FormControl::Music { value }));
        }
        if script.names("TaskReward") {
            let label = "A picture to show as a reward at the end";
            fields.push(field("Reward", label, |value| FormControl::Picture {
                value,
            }));
        }
        fields
    }

    fn photo_field(&self, checked: Option<&Task>) -> Option<FormField> {
        let (name, _) = self.texts().next()?;
        let site = self.site_of("Photo");
        let value = self.text_at(&site);
        let control = FormControl::Picture { value };
        let usual = checked.and_then(|task| task.photo_of(name.trim()));
        Some(FormField {
            is_optional: true,
            usual: usual.map(String::from),
            ..FormField::new("Photo".into(), &format!("The {name}"), control, vec![site])
        })
    }

    fn step_fields(&self, checked: Option<&Task>) -> Vec<FormField> {
        let mut step = self.text_at(&self.site_of("Name"));
        if step.is_empty() {
            let words: Vec<String> = self.texts().map(|(text, _)| text).collect();
            step = words.join(" ");
        }
        let mut fields = Vec::new();
        if self.begins_with("Copy")
            && let Some((value, span)) = self.texts().next()
        {
            let label = format!("The posture for “{step}”");
            let control = FormControl::Posture { value };
            let sites = vec![Site::at(span)];
            fields.push(FormField::new("posture".into(), &label, control, sites));
        }
        let instruction = checked.and_then(|task| task.instruction_in(self.span()?));
        for (name, when) in STEP_LINES {
            let site = self.site_of(name);
            let label = format!("“{step}”, {when}");
            let control = FormControl::line(&self.text_at(&site));
            fields.push(FormField {
                is_optional: true,
                usual: instruction.filter(|_| name == "Say").map(String::from),
                ..FormField::new(name.into(), &label, control, vec![site])
            });
        }
        fields
    }

    fn span(&self) -> Option<Span> {
        let (first, last) = (self.tokens.first()?, self.tokens.last()?);
        Some(Span::new(first.span.start, last.span.end))
    }

    fn begins_with(&self, word: &str) -> bool {
        let first = self.tokens.first();
        first.is_some_and(|token| self.is_word(token, word))
    }

    /// The texts that follow the line's first word.
    fn texts(&self) -> impl Iterator<Item = (String, Span)> {
        let tokens = self.tokens.iter().skip(1);
        let texts = tokens.take_while(|token| token.kind == TokenKind::Text);
        texts.map(|token| (unquote(token.span.of(self.source)), token.span))
    }

    fn text_at(&self, site: &Site) -> String {
        unquote(site.span.of(self.source))
    }

    /// Where a setting's value is. If the line lacks the setting, it would go at the end.
    fn site_of(&self, setting: &str) -> Site {
        let tokens = self.tokens;
        let with = tokens.iter().position(|it| it.kind == TokenKind::With);
        let name = tokens.iter().position(|it| self.is_word(it, setting));
        let (Some(with), Some(name)) = (with, name) else {
            let end = tokens.last().map_or(0, |last| last.span.end);
            let joint = if with.is_some() { "," } else { " with:" };
            return Site {
                opening: format!("{joint} {setting} = "),
                whole: Some(Span::new(end, end)),
                ..Site::at(Span::new(end, end))
            };
        };
        // The task has been read without a mistake, so `=` and a value follow the name.
        let comma = (name..tokens.len()).find(|at| tokens[*at].kind == TokenKind::Comma);
        let last = &tokens[comma.unwrap_or(tokens.len()) - 1];
        let value = Span::new(tokens[name + 2].span.start, last.span.end);
        let whole = match comma {
            _ if tokens[name - 1].kind == TokenKind::Comma => {
                Span::new(tokens[name - 1].span.start, value.end)
            }
            Some(comma) => Span::new(tokens[name].span.start, tokens[comma + 1].span.start),
            None => Span::new(tokens[with - 1].span.end, value.end),
        };
        Site {
            whole: Some(whole),
            ..Site::at(value)
        }
    }

    fn is_word(&self, token: &Token, word: &str) -> bool {
        token.kind == TokenKind::Name && same_text(token.span.of(self.source), word)
    }
}
