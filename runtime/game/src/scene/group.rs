//! Two to four players, who stand in a row beside Max.
//!
//! In a group's scene, bubbles, sprites, bursts and paint are placed from the middle of the row.
//! Each figure is posed round the origin of its own spot.

use body::Figure;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Celebration, Reflection};

/// The players of a game for several. They take the place of the scene's one child.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// One for each place, from the screen's left.
    pub players: Vec<GroupPlayer>,
    /// The place whose turn it is. `None` is everyone's turn.
    pub turn: Option<usize>,
    /// The session waits for the players to step on to their spots.
    pub is_joining: bool,
    /// Those who are on their way to a spot.
    pub newcomers: Vec<Newcomer>,
    /// The places of each two players who are touching.
    pub touching: Vec<[usize; 2]>,
    /// The places of each two players who are in the same posture.
    pub matching: Vec<[usize; 2]>,
}

impl Group {
    /// How far apart the spots of `count` players are, in metres.
    pub fn spacing_m(count: usize) -> f32 {
        match count {
            0..=2 => 1.3,
            3 => 1.15,
            _ => 1.0,
        }
    }

    /// The origin of the spot at `place`, among `count`. One player's is the middle of the stage.
    pub fn spot(place: usize, count: usize) -> Vec2 {
        let from_middle = place as f32 - (count as f32 - 1.0) / 2.0;
        Vec2::X * from_middle * Self::spacing_m(count)
    }

    /// How far to either side of the middle a bubble or a sprite is sure to be seen, in metres.
    pub fn half_width_m(count: usize) -> f32 {
        Self::spot(count.saturating_sub(1), count).x + 0.85
    }
}

/// One place in the row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupPlayer {
    /// The name by the spot. It is empty if the player has none.
    pub name: String,
    /// An adult who plays.
    pub is_partner: bool,
    /// `None` before the player has joined, and while they are away.
    pub reflection: Option<Reflection>,
    /// The camera cannot tell whether this is the player or somebody else.
    pub is_unsure: bool,
    /// Only that the player was there is known, as of the others in a replay.
    pub is_plain: bool,
    /// Somebody is standing on the spot to join: how far that has got, from 0 to 1.
    pub joining: Option<f32>,
    /// A cheer for this player alone, such as when they join or match a posture.
    pub celebration: Option<Celebration>,
    /// The player on the page of the closing film that is up, if they are on it.
    pub snapshot: Option<Snapshot>,
}

/// One player of a group at the moment of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub figure: Figure,
    pub seated: bool,
}

/// Somebody who has not joined yet, on their way to a spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Newcomer {
    /// Where they are along the row, in metres from its middle.
    pub x: f32,
    /// Their pose, round an origin at `x`. Without one, they are drawn standing.
    pub figure: Option<Figure>,
}
