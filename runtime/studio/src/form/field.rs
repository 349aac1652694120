//! A field of the form: what it can hold, and how a new value is written into the text.

use acta::{Edit, Span, Value, same_text};
use game::content::Library;
use game::{GameFiles, PICTURE_ENDINGS, SOUND_ENDINGS, Words};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::editor::Range;

/// The commands that make a list of postures, in random order and in the order given.
pub const SHUFFLE: &str = "ShufflePoses";
pub const IN_ORDER: &str = "UsePoses";
const MOST_CHARACTERS: usize = 500;

#[derive(Serialize, TS)]
pub struct FormField {
    /// This stays the same while any field's value changes.
    pub id: String,
    /// What a setting is for. For any other field, the part of the game that first uses it.
    pub label: String,
    pub is_setting: bool,
    /// Empty text means that the game does without, or does as it usually would.
    pub is_optional: bool,
    /// Whether it is a picture that fills the screen behind the game.
    pub is_backdrop: bool,
    /// The line that Max says, or the picture that is shown, while the field is empty.
    pub usual: Option<String>,
    /// The id of a switch that must be on for this field to matter.
    pub needs: Option<String>,
    pub control: FormControl,
    /// Where the value is in the script, so that a problem there can be shown beside the field.
    pub ranges: Vec<Range>,
    #[serde(skip)]
    pub sites: Vec<Site>,
    #[serde(skip)]
    pub is_in_task: bool,
}

#[derive(PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum FormControl {
    Number {
        value: f64,
        low: f64,
        high: f64,
        is_whole: bool,
        unit: String,
    },
    Switch {
        value: bool,
    },
    Choice {
        value: String,
        choices: Vec<String>,
    },
    Text {
        value: String,
    },
    /// A line of Max's. If it is only a piece of one, the rest is `before` and `after` it.
    Line {
        value: String,
        before: String,
        after: String,
    },
    /// An empty name means Playwall's own tune.
    Music {
        value: String,
    },
    Picture {
        value: String,
    },
    /// A word that the child can choose. Its bubble shows the picture of the same name.
    Answer {
        value: String,
    },
    Posture {
        value: String,
    },
    /// Any posture will do if `allowed` is empty, and the list may then be empty too.
    Postures {
        value: PostureList,
        allowed: Vec<String>,
        most: usize,
    },
}

#[derive(PartialEq, Serialize, Deserialize, TS)]
pub struct PostureList {
    pub names: Vec<String>,
    pub is_shuffled: bool,
}

/// What the therapist has put in a field.
#[derive(Deserialize, TS)]
#[serde(untagged)]
pub enum FormValue {
    Truth(bool),
    Number(f64),
    Text(String),
    List(PostureList),
}

/// One place in the text that holds a field's value.
#[derive(Default)]
pub struct Site {
    pub span: Span,
    /// What must be written before the value, where the text does not have the setting yet.
    pub opening: String,
    /// What is taken out of the text when the field is emptied, if not just the value.
    pub whole: Option<Span>,
    /// The spaces that join a piece of a line to its neighbours. The field does not show them.
    pub margins: [String; 2],
    /// The text has seconds here, and the field has minutes.
    pub is_in_minutes: bool,
}

/// What has been found in a game so far.
#[derive(Default)]
pub struct Reading {
    pub fields: Vec<FormField>,
    pub unshown: Vec<(String, Option<Span>)>,
}

impl Site {
    pub fn at(span: Span) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }
}

impl Reading {
    pub fn leave_out(&mut self, why: impl Into<String>, span: Span) {
        let why = why.into();
        if !self.unshown.iter().any(|(known, _)| *known == why) {
            self.unshown.push((why, Some(span)));
        }
    }

    /// Whether a field already covers this place in the script.
    pub fn covers(&self, span: Span) -> bool {
        let in_script = self.fields.iter().filter(|field| !field.is_in_task);
        let mut sites = in_script.flat_map(|field| &field.sites);
        sites.any(|site| site.span.start <= span.start && span.end <= site.span.end)
    }
}

impl FormField {
    pub fn new(id: String, label: &str, control: FormControl, sites: Vec<Site>) -> Self {
        Self {
            id,
            label: label.into(),
            is_setting: false,
            is_optional: false,
            is_backdrop: false,
            usual: None,
            needs: None,
            control,
            ranges: Vec::new(),
            sites,
            is_in_task: false,
        }
    }

    /// The line or the answer that this field holds. A piece of a line does not count.
    pub fn whole_line(&self) -> Option<&str> {
        match &self.control {
            FormControl::Line {
                value,
                before,
                after,
            } if before.is_empty() && after.is_empty() => Some(value),
            FormControl::Answer { value } => Some(value),
            _ => None,
        }
    }

    /// The value as it is to be written, or what to give in its place.
    pub fn accept(
        &self,
        given: FormValue,
        files: &GameFiles,
        library: &Library,
    ) -> Result<FormValue, String> {
        match given {
            FormValue::Text(text) if self.is_optional && text.trim().is_empty() => {
                Ok(FormValue::Text(String::new()))
            }
            _ => self.control.accept(given, files, library),
        }
    }

    /// Refuses an answer that would get no bubble of its own among those of `fields`.
    pub fn check_answer(&self, value: &FormValue, fields: &[Self]) -> Result<(), String> {
        let (FormControl::Answer { .. }, FormValue::Text(word)) = (&self.control, value) else {
            return Ok(());
        };
        if Words::usual().is_stop(word) {
            return Err(format!(
                "“{word}” is the small hand that every game has; call this “finished” or “all done”"
            ));
        }
        let is_same = |other: &Self| match &other.control {
            FormControl::Answer { value } => other.id != self.id && same_text(value, word),
            _ => false,
        };
        if !word.is_empty() && fields.iter().any(is_same) {
            return Err(format!(
                "another choice is “{word}”; give each its own word"
            ));
        }
        Ok(())
    }

    /// The edits that give the field a value which it has accepted.
    pub fn edits_for(&self, value: &FormValue) -> Vec<Edit> {
        let is_emptied = matches!(value, FormValue::Text(text) if text.is_empty());
        let mut edits = Vec::new();
        for (index, site) in self.sites.iter().enumerate() {
            if is_emptied && let Some(span) = site.whole {
                let text = String::new();
                edits.push(Edit { span, text });
                continue;
            }
            let [left, right] = &site.margins;
            let written = match value {
                FormValue::Truth(truth) => truth.to_string(),
                FormValue::Number(minutes) if site.is_in_minutes => {
                    Value::from(minutes * 60.0).literal()
                }
                FormValue::Number(number) => Value::from(*number).literal(),
                FormValue::Text(text) => Value::from(format!("{left}{text}{right}")).literal(),
                // A list's two sites are its command and its arguments.
                FormValue::List(list) if index == 0 => list.command().into(),
                FormValue::List(list) => list.arguments(),
            };
            edits.push(Edit {
                span: site.span,
                text: format!("{}{written}", site.opening),
            });
        }
        edits
    }
}

impl PostureList {
    fn command(&self) -> &'static str {
        if self.is_shuffled { SHUFFLE } else { IN_ORDER }
    }

    fn arguments(&self) -> String {
        let quoted = |name: &String| Value::from(name.as_str()).literal();
        let names: Vec<String> = self.names.iter().map(quoted).collect();
        names.join(", ")
    }
}

impl FormControl {
    pub fn line(value: &str) -> Self {
        Self::Line {
            value: value.trim().into(),
            before: String::new(),
            after: String::new(),
        }
    }

    fn accept(
        &self,
        given: FormValue,
        files: &GameFiles,
        library: &Library,
    ) -> Result<FormValue, String> {
        match (self, &given) {
            (
                Self::Number {
                    low,
                    high,
                    is_whole,
                    ..
                },
                _,
            ) => {
                let fits = |number: f64| {
                    (*low..=*high).contains(&number) && (!is_whole || number.fract() == 0.0)
                };
                if !matches!(given, FormValue::Number(number) if fits(number)) {
                    let what = if *is_whole { "whole number" } else { "number" };
                    return Err(format!("give a {what} from {low} to {high}"));
                }
            }
            (Self::Switch { .. }, FormValue::Truth(_)) => {}
            (Self::Choice { choices, .. }, FormValue::Text(text)) => {
                if !choices.contains(text) {
                    return Err(format!("choose one of {}", choices.join(", ")));
                }
            }
            (Self::Text { .. }, FormValue::Text(text)) => return tidied(text).map(FormValue::Text),
            (Self::Line { .. } | Self::Answer { .. }, FormValue::Text(text)) => {
                let line = tidied(text)?;
                if !has_words(&line) {
                    return Err("write a word or more".into());
                }
                return Ok(FormValue::Text(line));
            }
            (Self::Music { .. }, FormValue::Text(name)) => {
                if files.find(name, &SOUND_ENDINGS).is_none() {
                    return Err(format!("the game has no sound called {name}; add it first"));
                }
            }
            (Self::Picture { .. }, FormValue::Text(name)) => {
                if files.find(name, &PICTURE_ENDINGS).is_none() {
                    return Err(format!(
                        "the game has no picture called {name}; add it first"
                    ));
                }
            }
            (Self::Posture { .. }, FormValue::Text(name)) => check_posture(name, library)?,
            (
                Self::Postures {
                    value,
                    allowed,
                    most,
                },
                FormValue::List(list),
            ) => {
                if list.names.len() > *most {
                    return Err(format!("choose at most {most} postures"));
                }
                if list.names.is_empty() && !allowed.is_empty() {
                    return Err("this game needs at least one".into());
                }
                // A name that the list already has may stay, so that two wrong ones can be taken
                // out one at a time.
                for name in list.names.iter().filter(|name| !value.names.contains(name)) {
                    check_posture(name, library)?;
                    if !allowed.is_empty() && !allowed.iter().any(|it| same_text(it, name)) {
                        return Err(format!("this game cannot use {name} here; choose another"));
                    }
                }
            }
            _ => return Err("this field holds another kind of value".into()),
        }
        Ok(given)
    }
}

/// Whether `text` is more than spaces and punctuation.
pub fn has_words(text: &str) -> bool {
    text.contains(|letter: char| !letter.is_whitespace() && !letter.is_ascii_punctuation())
}

/// Typed text as the wall will read it from the file.
fn tidied(typed: &str) -> Result<String, String> {
    let text = acta::text::composed(&acta::text::tidy(typed));
    let text = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    if text.chars().count() > MOST_CHARACTERS {
        return Err(format!("shorten it to {MOST_CHARACTERS} characters"));
    }
    Ok(text.trim().into())
}

fn check_posture(name: &str, library: &Library) -> Result<(), String> {
    match library.posture(name) {
        Some(_) => Ok(()),
        None => Err(format!("there is no posture called {name}; choose another")),
    }
}
