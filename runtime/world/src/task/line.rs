//! Checks the shape of one line of a task, and reads its settings.

use std::ops::RangeInclusive;

use acta::{Diagnostic, fold, same_text};

use super::text::Node;
use crate::file::Plain;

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
                return Err(self.unknown_name(
                    format!("{} has no setting called {name}", self.word),
                    name,
                    settings.iter().copied(),
                ));
            }
            let earlier = &self.settings[..index];
            if earlier.iter().any(|(other, _)| fold(other) == fold(name)) {
                return Err(self.error(format!("{name} is set twice here"), "take one out"));
            }
        }
        Ok(())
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
                format!("{name} cannot be {}", acta::Value::from(value).literal()),
                format!("give it {wanted}"),
            )),
        }
    }
}
