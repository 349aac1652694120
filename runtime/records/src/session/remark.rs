//! What was said, heard, noted and pressed in a session, as reports and exports show it.

use game::{Event, NoteValue};

use super::log_line::{Entry, LogLine};
use crate::word;

/// A line of a log that has words to show and no figures.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub t: f64,
    pub kind: RemarkKind,
    /// The words, the note's label, the key's name or the error's message.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RemarkKind {
    Said,
    Heard { by: String },
    Note { value: NoteValue },
    Key,
    Error,
}

impl Remark {
    /// The remark that `line` makes, if it makes one.
    pub(super) fn of(line: LogLine) -> Option<Self> {
        let (kind, text) = match line.entry {
            Entry::Game(Event::Said { text }) => (RemarkKind::Said, text),
            Entry::Game(Event::Heard { text, by }) => (RemarkKind::Heard { by: word(by) }, text),
            Entry::HeardByOtherMeans { text, by } => (RemarkKind::Heard { by }, text),
            Entry::Game(Event::Note { label, value }) => (RemarkKind::Note { value }, label),
            Entry::Game(Event::Therapist { action, .. }) => (RemarkKind::Key, word(action)),
            Entry::Game(Event::Error { message }) => (RemarkKind::Error, message),
            _ => return None,
        };
        Some(Self {
            t: line.t,
            kind,
            text,
        })
    }

    pub fn is_answer(&self) -> bool {
        matches!(self.kind, RemarkKind::Heard { .. })
    }

    /// A note's value, with no quotation marks round a text. Other remarks have none.
    pub fn value(&self) -> Option<String> {
        match &self.kind {
            RemarkKind::Note {
                value: NoteValue::Text(text),
            } => Some(text.clone()),
            RemarkKind::Note { value } => serde_json::to_string(value).ok(),
            _ => None,
        }
    }
}
