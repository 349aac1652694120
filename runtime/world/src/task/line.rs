//! Checks the shape of one line of a task, and reads its settings.

use std::ops::RangeInclusive;

use acta::{Diagnostic, fold, same_text};

use super::text::Node;
use super::wording::list;
use crate::file::Plain;

/// The settings that each kind of line may have. An object may also have its attributes.
#[rustfmt::skip]
pub(super) const SETTINGS: [(&str, &[&str]); 7] = [
    ("Task", &["TotalTime", "FreeTime", "Slow", "MostErrors", "Score", "Music", "Reward"]),
    ("Object", &["Is", "In", "X", "Y", "Photo"]),
    ("Do", &[
        "Name", "Say", "Praise", "Points", "InitialTime", "MaxTime", "Automatic", "NeededBy",
        "Using", "By", "Permanent", "Force",
    ]),
    ("Copy", &["Name", "Say", "Praise", "Points", "InitialTime", "MaxTime", "Automatic", "NeededBy"]),
    ("InOrder", &["Name", "Say"]),
    ("AnyOrder", &["Name", "Say", "Need"]),
    ("Panel", &["Name", "Say"]),
];

/// The settings of the line that begins with `word`.
pub(super) fn settings_of(word: &str) -> &'static [&'static str] {
    match SETTINGS.iter().find(|(other, _)| *other == word) {
        Some(&(_, settings)) => settings,
        None => &[],
    }
}

/// The line that begins with `word`, of which a task must have exactly one.
pub(super) fn only_line<'a>(nodes: &'a [Node], word: &str) -> Result<&'a Node, Diagnostic> {
    let mut found = nodes.iter().filter(|node| node.is(word));
    match (found.next(), found.next()) {
        (Some(node), None) => Ok(node),
        (_, second) => {
            let remedy = "begin it with: Task \"Its name\"; Scene { Object \"table\"; }";
            Err(Diagnostic::error(
                second.map(|node| node.place).unwrap_or_default(),
                format!("a task has one {word}"),
                remedy,
            ))
        }
    }
}

impl Node {
    /// Whether the line begins with this word, in any letter case.
    pub(super) fn is(&self, word: &str) -> bool {
        same_text(&self.word, word)
    }

    pub(super) fn error(
        &self,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(self.place, message, remedy)
    }

    /// The error for a name that is not among the `known`.
    pub(super) fn unknown_name<'a>(
        &self,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Diagnostic {
        if let Some(nearest) = acta::nearest(name, known.clone()) {
            return self.error(message, format!("did you mean \"{nearest}\"?"));
        }
        let mut all: Vec<_> = known.collect();
        if all.is_empty() {
            return self.error(message, "add one");
        }
        all.sort_unstable();
        all.dedup();
        all.truncate(30);
        self.error(message, format!("choose from {}", all.join(", ")))
    }

    /// Checks the line's number of texts, whether it has braces, and that it has only these
    /// settings, each at most once.
    pub(super) fn check_shape(
        &self,
        texts: usize,
        has_inside: bool,
        settings: &[&str],
        example: &str,
    ) -> Result<(), Diagnostic> {
        if self.texts.len() != texts || self.inside.is_some() != has_inside {
            return Err(self.error(
                format!("this {} is not whole", self.word),
                format!("write it like this: {example}"),
            ));
        }
        for (index, (name, _)) in self.settings.iter().enumerate() {
            if !settings.iter().any(|allowed| same_text(allowed, name)) {
                return Err(self.wrong_setting(name, settings));
            }
            let earlier = &self.settings[..index];
            if earlier.iter().any(|(other, _)| fold(other) == fold(name)) {
                return Err(self.error(format!("`{name}` is set twice here"), "take one out"));
            }
        }
        Ok(())
    }

    /// The error for a setting that is not among the `allowed`. It may belong on another line.
    fn wrong_setting(&self, name: &str, allowed: &[&str]) -> Diagnostic {
        let word = &self.word;
        let homes = SETTINGS
            .iter()
            .filter(|(_, settings)| settings.iter().any(|setting| same_text(setting, name)));
        let homes = list(homes.map(|(home, _)| format!("`{home}`")), "or");
        if !homes.is_empty() {
            return self.error(
                format!("`{name}` does not belong on `{word}`"),
                format!("move it to {homes}, or take it out"),
            );
        }
        let remedy = match acta::nearest(name, allowed.iter().copied()) {
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None => {
                let choices = allowed.iter().map(|setting| format!("`{setting}`"));
                format!("take it out, or choose from {}", list(choices, "or"))
            }
        };
        self.error(format!("`{word}` has no setting called {name}"), remedy)
    }

    /// A text setting. One that is empty counts as left out.
    pub(super) fn text(&self, name: &str) -> Result<Option<String>, Diagnostic> {
        let text = self.setting(name, "a text in quotation marks", |value| match value {
            Plain::Text(text) => Some(text.trim().to_owned()),
            _ => None,
        })?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    pub(super) fn truth(&self, name: &str) -> Result<Option<bool>, Diagnostic> {
        self.setting(name, "true or false", |value| match value {
            Plain::Truth(truth) => Some(*truth),
            _ => None,
        })
    }

    pub(super) fn number(
        &self,
        name: &str,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>, Diagnostic> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.setting(name, &wanted, |value| match value {
            Plain::Number(number) if range.contains(number) => Some(*number),
            _ => None,
        })
    }

    /// Reads a setting if the line has it. If `read` refuses the value, the error says what is
    /// `wanted`.
    fn setting<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&Plain) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let Some((_, value)) = self
            .settings
            .iter()
            .find(|(other, _)| same_text(other, name))
        else {
            return Ok(None);
        };
        match read(value) {
            Some(setting) => Ok(Some(setting)),
            None => Err(self.error(
                format!("`{name}` cannot be {}", acta::Value::from(value).literal()),
                format!("give it {wanted}"),
            )),
        }
    }
}
