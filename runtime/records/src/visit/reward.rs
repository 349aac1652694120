//! What a full board buys.

use serde::{Deserialize, Serialize};

/// One of a child's own rewards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Reward {
    /// Something that the therapist has brought.
    File {
        medium: Medium,
        /// What the file was called when it was brought.
        name: String,
        /// What it is called in the data folder.
        file: String,
        /// How long it plays.
        seconds: f64,
    },
    /// A favourite game.
    Game { game: String },
}

/// What kind of thing a reward's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Medium {
    Picture,
    Song,
    Film,
    SilentFilm,
}

impl Reward {
    /// The longest song or film.
    pub const LONGEST_S: f64 = 360.0;
    /// The largest file.
    pub const MOST_BYTES: u64 = 200 << 20;

    /// What the therapist knows it by.
    pub fn name(&self) -> &str {
        match self {
            Self::File { name, .. } => name,
            Self::Game { game } => game,
        }
    }

    /// What it is called in the data folder, unless it is a game.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::File { file, .. } => Some(file),
            Self::Game { .. } => None,
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Self::File { file, seconds, .. } = self else {
            return Ok(());
        };
        // The name comes from a file that can be edited, and must not lead out of its folder.
        let is_plain = !file.is_empty() && file.chars().all(|it| it.is_ascii_alphanumeric());
        if is_plain && (0.0..=Self::LONGEST_S).contains(seconds) {
            return Ok(());
        }
        Err(format!(
            "the reward \"{}\" makes no sense; bring it again",
            self.name()
        ))
    }
}
