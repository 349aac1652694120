//! What the page is told about the script.

use acta::assist::{Colour, Completion, Endpoint, Offsets};
use acta::{Diagnostic, Edit, Span};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "ask", content = "answer", rename_all = "kebab-case")]
pub enum TextAnswer {
    /// The places of the pairs of brackets and braces.
    Edit(Vec<Range>),
    Paste(String),
    Check(Checked),
    Colours(Vec<(Range, Colour)>),
    Complete {
        range: Range,
        items: Vec<Completion>,
    },
    Help(Option<Help>),
    Name(Option<NameAt>),
    Rename(Vec<Change>),
    Format(Vec<Change>),
    Diagram(Diagram),
}

/// The start and the end of a part of the script, in UTF-16 units.
#[derive(Serialize, TS)]
pub struct Range(usize, usize);

/// A replacement of part of the script.
#[derive(Serialize, TS)]
pub struct Change {
    from: usize,
    to: usize,
    insert: String,
}

/// A mistake or a doubt in the script.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    range: Range,
    is_error: bool,
    message: String,
    remedy: String,
    notes: Vec<(Range, String)>,
    fix: Option<Vec<Change>>,
}

/// The problems of the script, and the errors and warnings of the game's other files.
#[derive(Serialize, TS)]
pub struct Checked {
    pub problems: Vec<Problem>,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    /// The fewest and the most who can play, unless the script has a mistake.
    pub players: Option<(usize, usize)>,
}

#[derive(Serialize, TS)]
pub struct Help {
    pub range: Range,
    pub title: String,
    pub text: String,
}

/// The variable or state under the cursor.
#[derive(Serialize, TS)]
pub struct NameAt {
    pub name: String,
    pub declared: Range,
}

#[derive(Serialize, TS)]
pub struct Diagram {
    pub states: Vec<DiagramState>,
    pub ways: Vec<DiagramWay>,
}

#[derive(Serialize, TS)]
pub struct DiagramState {
    pub name: String,
    pub range: Range,
}

#[derive(Serialize, TS)]
pub struct DiagramWay {
    pub from: Endpoint,
    pub to: Endpoint,
    pub conditions: Vec<String>,
    pub range: Range,
}

impl Range {
    pub fn new(span: Span, offsets: &Offsets) -> Self {
        Self(offsets.units(span.start), offsets.units(span.end))
    }
}

impl Change {
    pub fn all(edits: &[Edit], offsets: &Offsets) -> Vec<Self> {
        let change = |edit: &Edit| Self {
            from: offsets.units(edit.span.start),
            to: offsets.units(edit.span.end),
            insert: edit.text.clone(),
        };
        edits.iter().map(change).collect()
    }
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic, offsets: &Offsets) -> Self {
        let mut notes = Vec::new();
        for note in &diagnostic.notes {
            notes.push((Range::new(note.span, offsets), note.message.clone()));
        }
        let fix = diagnostic.fix.as_ref();
        Self {
            range: Range::new(diagnostic.span, offsets),
            is_error: diagnostic.is_error(),
            message: diagnostic.message.clone(),
            remedy: diagnostic.remedy.clone(),
            notes,
            fix: fix.map(|fix| Change::all(&fix.edits, offsets)),
        }
    }
}
