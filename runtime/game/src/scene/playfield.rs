//! What a script has drawn round the child: a backdrop, sprites and paint.
//!
//! Places are in metres from the origin of the child's figure, with +Y up.

use body::Figure;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The place in which a game is played. The default is the meadow, with nothing in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playfield {
    /// The picture that takes the place of the meadow.
    pub backdrop: Option<String>,
    /// The backdrop before this one, while it is still fading. `None` may also be the meadow.
    pub old_backdrop: Option<String>,
    /// How much of the old backdrop is left, from 0 to 1.
    pub old_share: f32,
    /// The child's figure stands large in the middle.
    pub is_centred: bool,
    /// How far the child's figure has travelled from its origin. It is 0 in a group.
    pub travelled: f32,
    /// From back to front.
    pub sprites: Vec<Sprite>,
    pub bursts: Vec<Burst>,
    pub paint: Vec<Dab>,
}

impl Playfield {
    /// The corners of what is sure to be on the screen while the child's figure is centred.
    pub const CENTRED: [Vec2; 2] = [Vec2::new(-1.6, -0.3), Vec2::new(1.6, 1.5)];
    /// Where Max then stands, and how long his metre is.
    pub const MAX: (Vec2, f32) = (Vec2::new(-1.14, 0.0), 0.62);
}

/// A picture on the stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// A file in the game.
    pub picture: String,
    pub centre: Vec2,
    pub height: f32,
    /// Counts sprites, so that no two keep time with each other.
    pub serial: u32,
    /// How far the sprite has appeared, from 0 to 1.
    pub appeared: f32,
    /// How far it has faded away, from 0 to 1.
    pub faded: f32,
    pub animation: Animation,
    pub is_flipped: bool,
    pub is_in_front: bool,
    /// The sprite waits to be touched.
    pub is_target: bool,
    /// In a group, the place of the only player for whom it waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
    /// Seconds since it was touched.
    pub touched_s: Option<f32>,
    /// The figure whose outline is cut out of the sprite.
    pub hole: Option<Box<Figure>>,
}

impl Sprite {
    /// The height at which a sprite's hole is as large as the child's figure. The figure stands at
    /// the middle of the sprite's lower edge.
    pub const HOLE_HEIGHT_M: f32 = 1.5;
}

/// How a sprite keeps lively. It is only drawn, and does not change where the sprite is touched.
/// Recordings store this, so the variants' names are fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Animation {
    #[default]
    Still,
    Float,
    Sway,
    Pulse,
    Hop,
    Spin,
    Wiggle,
}

/// Small things that fly out from one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    pub centre: Vec2,
    /// A file in the game. Without one, they are sparkles.
    pub picture: Option<String>,
    /// Seconds since the burst began, up to [`Burst::LENGTH_S`].
    pub age_s: f32,
    /// Counts bursts, so that each can differ from the last.
    pub serial: u32,
}

impl Burst {
    /// How long a burst lasts, in seconds.
    pub const LENGTH_S: f32 = 0.9;
}

/// One short stroke of a ribbon of paint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dab {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
    pub colour: [u8; 3],
}
