//! Reads one line of a log, which an earlier or a later version may have written.
//!
//! The line's kind is read first, and then the fields of that kind. A derived reader would copy
//! every field of every line before it looked at the kind, which is slow over many sessions. It
//! would also take a line that lacks a field for a damaged one.

use game::{Action, Event, Means, NoteValue};
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Error, Result, Value, from_str};

use super::{Entry, LogLine, Speed};

/// How much of a log is read. Each depth includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Depth {
    FirstLine,
    /// Trials, waits, tasks, measures and amendments.
    Trials,
    /// The script's notes.
    Notes,
    /// What was said, heard and pressed, and every other line.
    Talk,
}

/// What a line's `event` field says.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Session,
    State,
    Said,
    Heard,
    Trial,
    Waited,
    TaskStart,
    Step,
    Task,
    Plan,
    Note,
    Therapist,
    Governor,
    Measures,
    Error,
    End,
    #[serde(
        rename = "correction",
        alias = "moved",
        alias = "details",
        alias = "scores"
    )]
    Amendment,
    #[serde(other)]
    Unknown,
}

/// The fields that every line has.
#[derive(Deserialize)]
struct LineHead {
    t: Option<f64>,
    event: Kind,
}

/// The fields of a line that was said, heard or noted, or of an error. Either may be missing.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Words {
    #[serde(alias = "label", alias = "message")]
    text: String,
    #[serde(alias = "by")]
    value: Value,
}

/// The fields of a line that records a press of one of the therapist's keys.
#[derive(Deserialize)]
struct TherapistKey {
    action: Action,
    trial: Option<u32>,
}

impl LogLine {
    /// Reads `line`, or only its time if it lies deeper than `depth`. Fails if it is damaged.
    pub(crate) fn parse(line: &str, depth: Depth) -> Result<Self> {
        let head: LineHead = from_str(line)?;
        let t = match (head.t, head.event) {
            (Some(t), _) => t,
            (None, Kind::Session) => 0.0,
            (None, _) => return Err(Error::missing_field("t")),
        };
        let entry = if head.event.depth() <= depth {
            parse_entry(head.event, line)?
        } else {
            Entry::Unread
        };
        Ok(Self { t, entry })
    }
}

impl Kind {
    /// The least depth at which a line of this kind is read.
    fn depth(self) -> Depth {
        match self {
            Kind::Session => Depth::FirstLine,
            Kind::Note => Depth::Notes,
            Kind::State | Kind::Said | Kind::Heard | Kind::Governor | Kind::Error => Depth::Talk,
            _ => Depth::Trials,
        }
    }
}

fn parse_entry(kind: Kind, line: &str) -> Result<Entry> {
    Ok(match kind {
        Kind::Session => from_str(line).map_or(Entry::Unknown, Entry::Session),
        Kind::State => {
            let name = text_in(&from_str(line)?, "name");
            Entry::Game(Event::State { name })
        }
        Kind::Said => {
            let Words { text, .. } = from_str(line)?;
            Entry::Game(Event::Said { text })
        }
        Kind::Heard => heard(from_str(line)?),
        Kind::Trial => Entry::Game(Event::Trial(from_str(line)?)),
        Kind::Waited => Entry::Game(from_str(line)?),
        Kind::TaskStart => Entry::Game(Event::TaskStart(from_str(line)?)),
        Kind::Step => Entry::Game(Event::Step(from_str(line)?)),
        Kind::Task => Entry::Game(Event::Task(from_str(line)?)),
        Kind::Plan => Entry::Game(Event::Plan(from_str(line)?)),
        Kind::Note => note(from_str(line)?),
        Kind::Therapist => {
            let TherapistKey { action, trial } = from_str(line)?;
            Entry::Game(Event::Therapist { action, trial })
        }
        Kind::Governor => from_str(line).map_or(Entry::Unknown, Entry::Governor),
        Kind::Measures => Entry::Measures(from_str(line)?),
        Kind::Error => {
            let Words { text, .. } = from_str(line)?;
            Entry::Game(Event::Error { message: text })
        }
        Kind::End => Entry::End {
            reason: text_in(&from_str(line)?, "reason"),
            speed: from_str::<Speed>(line).ok(),
        },
        Kind::Amendment => Entry::Amendment {
            amendment: from_str(line)?,
            stamp: from_str(line).ok(),
        },
        Kind::Unknown => Entry::Unknown,
    })
}

/// An answer that does not say how it was given was spoken.
fn heard(Words { text, value }: Words) -> Entry {
    let by = match (Means::deserialize(&value), value) {
        (Ok(means), _) => means,
        (Err(_), Value::String(by)) => return Entry::HeardByOtherMeans { text, by },
        (Err(_), _) => Means::Voice,
    };
    Entry::Game(Event::Heard { text, by })
}

/// A value that today's scripts cannot have, such as a list, is kept as the text of its JSON.
fn note(Words { text, value }: Words) -> Entry {
    let value = match NoteValue::deserialize(&value) {
        Ok(known) => known,
        Err(_) => NoteValue::Text(value.to_string()),
    };
    Entry::Game(Event::Note { label: text, value })
}

/// The text of the field called `name`. It is empty if there is none.
fn text_in(fields: &Value, name: &str) -> String {
    fields[name].as_str().unwrap_or_default().into()
}
