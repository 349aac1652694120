//! Problems in a script, each with a place, a cause and a remedy.

mod render;
mod report;

use serde::{Deserialize, Serialize};

pub(crate) use render::{printable, short};
pub(crate) use report::Report;

/// A problem in a script, found by the checker or met by the machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub severity: Severity,
    /// The cause.
    pub message: String,
    pub span: Span,
    /// What the author should do about the problem.
    pub remedy: String,
    /// Other places that belong to the same problem.
    pub notes: Vec<Note>,
    /// The remedy as edits, where an editor can apply it.
    pub fix: Option<Box<Fix>>,
}

impl Diagnostic {
    /// A problem that stops the script.
    pub fn error(span: Span, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span,
            remedy: remedy.into(),
            notes: Vec::new(),
            fix: None,
        }
    }

    /// A likely mistake in a script that can still run.
    pub fn warning(span: Span, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message, remedy)
        }
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Adds the fix of writing `text` at the problem's own place.
    pub(crate) fn replacing(self, text: impl Into<String>) -> Self {
        let edit = Edit {
            span: self.span,
            text: text.into(),
        };
        self.fixed_by(edit)
    }

    pub(crate) fn fixed_by(mut self, edit: Edit) -> Self {
        self.fix.get_or_insert_default().edits.push(edit);
        self
    }

    /// Adds a note about another place that belongs to the problem.
    #[must_use]
    pub fn noting(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push(Note {
            span,
            message: message.into(),
        });
        self
    }
}

/// Whether a problem stops the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

/// Another place that belongs to a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub span: Span,
    pub message: String,
}

/// Edits that together mend a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub edits: Vec<Edit>,
}

impl Fix {
    /// The source that was checked, with the edits made.
    pub fn apply(&self, source: &str) -> String {
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let mut mended = String::new();
        let mut copied_to = 0;
        for edit in edits {
            mended += source.get(copied_to..edit.span.start).unwrap_or_default();
            mended += &edit.text;
            copied_to = edit.span.end;
        }
        mended + source.get(copied_to..).unwrap_or_default()
    }
}

/// Text to write in place of a stretch of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A stretch of the source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From `start` up to, but without, `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The text that the span covers, which is empty if the span lies outside `source`.
    pub fn of(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }

    /// The line and column at which the span starts.
    pub fn position(self, source: &str) -> Position {
        let before = &source[..source.floor_char_boundary(self.start)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Position {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }

    /// The span from the start of this one to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end.max(self.start))
    }

    /// The empty span at the end of this one.
    pub(crate) fn after(self) -> Self {
        Self::new(self.end, self.end)
    }
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}
