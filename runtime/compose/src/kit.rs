//! What each team of a group wears: tints of its colour, and a pattern for those who cannot tell
//! colours apart.

use game::Team;
use glam::Vec3;

use crate::palette::{Colour, INK, WHITE, rgb};

/// The colour and the pattern of one figure, or of its spot.
#[derive(Clone, Copy)]
pub struct Kit {
    pub colour: Colour,
    /// Somebody who has not joined has none.
    pub pattern: Option<Pattern>,
}

/// The numbers are those by which `solid.wgsl` knows the patterns.
#[derive(Clone, Copy)]
pub enum Pattern {
    Stars = 2,
    Stripes = 3,
    Dots = 4,
    Zigzags = 5,
}

impl Kit {
    /// The kit of somebody who is in no team.
    pub const NOBODYS: Self = Self {
        colour: rgb(0xc3c6d8),
        pattern: None,
    };

    /// The kit of the player at `place`.
    pub fn at(place: usize) -> Self {
        let team = Team::of(place);
        let pattern = match team {
            Team::Blue => Pattern::Stars,
            Team::Orange => Pattern::Stripes,
            Team::Green => Pattern::Dots,
            Team::Purple => Pattern::Zigzags,
        };
        Self {
            colour: (Vec3::from(team.colour().map(f32::from)) / 255.0).extend(1.0),
            pattern: Some(pattern),
        }
    }

    /// The same pattern, with the colour `amount` of the way to nobody's.
    pub fn faded(self, amount: f32) -> Self {
        Self {
            colour: self.colour.lerp(Self::NOBODYS.colour, amount),
            ..self
        }
    }

    /// The colour, `amount` of the way to white.
    pub fn pale(self, amount: f32) -> Colour {
        self.colour.lerp(WHITE, amount)
    }

    /// The colour, `amount` of the way to ink.
    pub fn deep(self, amount: f32) -> Colour {
        self.colour.lerp(INK, amount)
    }
}
