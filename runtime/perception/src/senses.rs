//! Everything that comes from the devices in one step.

use body::Person;
use serde::{Deserialize, Serialize};

/// What the devices have given since the last step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Senses {
    /// Who was in the newest frame; the player comes first.
    pub people: Vec<Person>,
    /// How long after its capture the newest frame arrived.
    pub lag_ms: u16,
    /// The camera has stopped giving frames.
    pub camera_failed: bool,
    /// The camera gives frames, but nobody could be seen in them.
    pub view_trouble: Option<ViewTrouble>,
    /// The last trial is not yet on disk, so the next must not be shown.
    pub log_is_behind: bool,
    /// What has happened since the last step, in order.
    pub inputs: Vec<Input>,
}

/// Why the camera's pictures are of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ViewTrouble {
    TooDark,
    LensCovered,
}

/// Something that happened once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A key or switch went down: "ARROWDOWN", "B".
    Pressed(String),
    /// A key or switch came up.
    Released(String),
    /// The bubble with this word was clicked.
    Clicked(String),
    /// This word was spoken.
    Heard(String),
    /// The stage has finished the line with this id.
    Finished(u64),
    /// The therapist has pressed one of their keys.
    Therapist(Action),
    /// This word was spoken while Max was speaking.
    HeardOverMax(String),
    /// The child's voice has made a sound, with a loudness from 0 to 100.
    Vocalised(u8),
}

/// What a therapist can do during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Pause,
    Resume,
    Repeat,
    Skip,
    /// "That was right."
    Right,
    /// "I helped."
    Helped,
    Stop,
    /// In a visit, lengthens the game that is being played.
    MoreTime,
    /// In a visit, skips to that game's end.
    EndActivity,
}

impl Senses {
    /// The senses rounded to what a recording keeps, so that a replay sees what play saw.
    pub fn rounded(mut self) -> Self {
        for person in &mut self.people {
            person.skeleton = person.skeleton.rounded();
        }
        self
    }
}
