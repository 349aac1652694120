//! Everything that comes from the devices in one step.

use body::Person;
use serde::{Deserialize, Serialize};

/// What the devices have given since the last step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Senses {
    /// Who was in the newest frame. In a game for one, the player comes first.
    pub people: Vec<Person>,
    /// Who each player of a group is, by place. It is empty in a game for one.
    pub seats: Vec<Seat>,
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

/// Who has one place in a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    /// The number of the person who has joined in this place, whether or not they are in view.
    pub person: Option<u32>,
    /// Whoever has that number now may be somebody else.
    pub is_unsure: bool,
    /// While the player is wanted on their spot: how much of the wait there is over, from 0 to 1.
    pub spot_progress: Option<f32>,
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
    /// In a group, the therapist means this key for the player at this place alone.
    TherapistFor(usize, Action),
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
    /// In a group, exchanges the two players who are the most likely to have been mixed up.
    Swap,
}

impl Seat {
    /// The seat of a player who has joined, and is known to be the person with this number.
    pub fn of(person: u32) -> Self {
        Self {
            person: Some(person),
            ..Self::default()
        }
    }
}

impl Senses {
    /// The player at `place`, if they are in view and it is certain that it is them. Nothing else
    /// may be judged, measured or stored as theirs.
    pub fn player(&self, place: usize) -> Option<&Person> {
        if self.is_unsure_of(place) {
            return None;
        }
        self.likely_player(place)
    }

    /// The person in view who is taken for the player at `place`, even if that is only a guess.
    pub fn likely_player(&self, place: usize) -> Option<&Person> {
        if self.seats.is_empty() {
            return self.people.get(place);
        }
        let id = self.seats.get(place)?.person?;
        self.people.iter().find(|person| person.id == id)
    }

    /// Whether the player at `place` may have been mixed up with somebody else.
    pub fn is_unsure_of(&self, place: usize) -> bool {
        self.seats.get(place).is_some_and(|seat| seat.is_unsure)
    }

    /// The senses rounded to what a recording keeps, so that a replay sees what play saw.
    pub fn rounded(mut self) -> Self {
        for person in &mut self.people {
            person.skeleton = person.skeleton.rounded();
        }
        self
    }
}
