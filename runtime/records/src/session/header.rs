//! The first line of a log, which says who played what, when, and with which settings.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the log's layout, given in its first line.
pub const LOG_FORMAT: u32 = 1;

/// What a log's first line says. An older log may lack any field.
///
/// The recorder fills in `format`, `start`, `after` and `kiosk`, and whoever begins the session
/// gives the rest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// A reader checks the format before it reads the header, whose layout depends on it.
    #[serde(skip_deserializing, default = "this_format")]
    pub format: u32,
    /// The time on the clinic's own clock, with its offset from UTC.
    pub start: String,
    pub game: String,
    pub game_hash: String,
    pub child: Option<String>,
    pub source: String,
    pub simulated: bool,
    pub seed: u64,
    /// The settings in force. They stay as JSON, because each version has settings of its own.
    pub profile: Value,
    pub therapist: Option<String>,
    pub note: Option<String>,
    pub judge: String,
    pub version: String,
    /// A later time at which an earlier session began, if the clock had been set back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Timestamp>,
    pub kiosk: Option<String>,
    /// The ID that the sessions of one visit share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visit: Option<String>,
    /// The ID that the sessions of children who played together share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// In a group, the child's place from the screen's left, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<u32>,
    /// In a group, how many places there were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<u32>,
}

/// Whether a log's first line gives a format that this version cannot read.
pub(super) fn is_of_later_format(first_line: &str) -> bool {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    serde_json::from_str::<Version>(first_line)
        .is_ok_and(|version| version.format > LOG_FORMAT.into())
}

fn this_format() -> u32 {
    LOG_FORMAT
}
