//! The steps of the first-start guide, in order.

use records::translation::tr;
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
            Self::Language => tr("Language"),
            Self::Keyboard => tr("Keyboard"),
            Self::TimeZone => tr("Time zone"),
            Self::Clock => tr("Date and time"),
            Self::Pin => tr("PIN"),
            Self::Loudspeaker => tr("Loudspeaker"),
            Self::Microphone => tr("Microphone"),
            Self::Camera => tr("Camera"),
            Self::PlayZone => tr("Play zone"),
            Self::Clicker => tr("Clicker"),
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
