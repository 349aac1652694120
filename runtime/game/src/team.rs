//! The colour and the pattern by which each player of a group is known.

use serde::{Deserialize, Serialize};

/// One place's colour. Each has a pattern too, for those who cannot tell colours apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Team {
    Blue,
    Orange,
    Green,
    Purple,
}

impl Team {
    /// By place, from the screen's left. No game has more players than this.
    pub const ALL: [Self; 4] = [Self::Blue, Self::Orange, Self::Green, Self::Purple];

    /// The team of the player at `place`.
    pub fn of(place: usize) -> Self {
        Self::ALL[place % Self::ALL.len()]
    }

    /// The colour in English, written as a name.
    pub fn word(self) -> &'static str {
        match self {
            Self::Blue => "Blue",
            Self::Orange => "Orange",
            Self::Green => "Green",
            Self::Purple => "Purple",
        }
    }

    /// The colour in sRGB. The four differ in lightness too.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Blue => [0x2f, 0x9b, 0xf4],
            Self::Orange => [0xff, 0x84, 0x24],
            Self::Green => [0x17, 0xa0, 0x6b],
            Self::Purple => [0x87, 0x47, 0xcf],
        }
    }

    /// The pattern in English.
    pub fn pattern(self) -> &'static str {
        match self {
            Self::Blue => "stars",
            Self::Orange => "stripes",
            Self::Green => "dots",
            Self::Purple => "zigzags",
        }
    }

    /// What stands for this player's name in a line that a group's game gives out.
    pub fn placeholder(self) -> &'static str {
        match self {
            Self::Blue => "{blue}",
            Self::Orange => "{orange}",
            Self::Green => "{green}",
            Self::Purple => "{purple}",
        }
    }
}
