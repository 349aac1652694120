//! One line of a session's log, as it is written and read. `docs/log.md` describes each field.

mod parse;
#[cfg(test)]
mod tests;

use game::{Event, Logged};
use measures::Measures;
use serde::{Deserialize, Serialize};

pub(crate) use self::parse::Depth;
pub(super) use self::parse::Kind;
use super::amendment::{Amendment, Stamp};
use super::header::Header;

/// One line of a log. Fields are written in the order in which they are declared.
#[derive(Clone, Debug, Serialize)]
pub struct LogLine {
    /// Seconds since the session began.
    pub t: f64,
    #[serde(flatten)]
    pub entry: Entry,
}

/// What a line records.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Entry {
    /// The first line.
    Session(Box<Header>),
    /// The last line of play. Only a session that was played in real time has a `speed`.
    End {
        reason: String,
        #[serde(flatten)]
        speed: Option<Speed>,
    },
    Governor(Quality),
    /// How far the child has moved since the session began. The last such line stands.
    Measures(Box<Measures>),
    /// An answer that a later version took by a [means](game::Means) that this one lacks.
    #[serde(rename = "heard")]
    HeardByOtherMeans {
        text: String,
        by: String,
    },
    /// A line that only a later version understands. It cannot be written.
    #[serde(skip)]
    Unknown,
    /// A line that the reader did not ask for. It cannot be written.
    #[serde(skip)]
    Unread,
    /// Any event of the game's but the session's start and end, which have their own cases.
    #[serde(untagged)]
    Game(Event),
    /// A line that was added after play. The `stamp` is `None` if it could not be read.
    #[serde(untagged)]
    Amendment {
        #[serde(flatten)]
        amendment: Amendment,
        #[serde(flatten)]
        stamp: Option<Stamp>,
    },
}

/// How well the machine kept up with a session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speed {
    pub fps: f64,
    /// How many frames were never tracked.
    pub dropped: u32,
    /// The time from a frame's capture to the game's decision.
    pub latency_ms: Percentiles,
    /// The tracker's part of that time.
    pub tracking_ms: Percentiles,
}

/// The usual value of a measure, and the value that all but one in a hundred stay within.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Percentiles {
    pub median: f64,
    pub p99: f64,
}

/// How finely the governor lets the machine track and draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quality {
    pub network: Network,
    /// The share of the picture's width that is drawn.
    pub drawing: f64,
}

/// Which of its two networks the tracker uses.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Network {
    Full,
    Lite,
}

impl LogLine {
    pub(crate) fn is_trial(&self) -> bool {
        matches!(self.entry, Entry::Game(Event::Trial(_)))
    }

    pub(crate) fn is_end(&self) -> bool {
        matches!(self.entry, Entry::End { .. })
    }

    /// Whether the line was written during play.
    pub(crate) fn is_play(&self) -> bool {
        !matches!(self.entry, Entry::Amendment { .. })
    }
}

impl From<Logged> for LogLine {
    fn from(Logged { t, event, .. }: Logged) -> Self {
        let entry = match event {
            Event::End { reason } => Entry::End {
                reason,
                speed: None,
            },
            other => Entry::Game(other),
        };
        Self { t, entry }
    }
}
