//! The steps of the first-start guide, in order.

use serde::{Deserialize, Serialize};

/// `wall.json` stores one of these, so their names are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GuideStep {
    Language,
    Keyboard,
    TimeZone,
    Clock,
    Pin,
    Loudspeaker,
    Microphone,
    Camera,
    PlayZone,
    Clicker,
}

impl GuideStep {
    pub const ALL: [Self; 10] = [
        Self::Language,
        Self::Keyboard,
        Self::TimeZone,
        Self::Clock,
        Self::Pin,
        Self::Loudspeaker,
        Self::Microphone,
        Self::Camera,
        Self::PlayZone,
        Self::Clicker,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Language => "Language",
            Self::Keyboard => "Keyboard",
            Self::TimeZone => "Time zone",
            Self::Clock => "Date and time",
            Self::Pin => "PIN",
            Self::Loudspeaker => "Loudspeaker",
            Self::Microphone => "Microphone",
            Self::Camera => "Camera",
            Self::PlayZone => "Play zone",
            Self::Clicker => "Clicker",
        }
    }

    /// Counts from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn previous(self) -> Option<Self> {
        Some(Self::ALL[(self as usize).checked_sub(1)?])
    }
}
