//! What is on the screen, as plain data that any renderer can draw.
//!
//! Figures stand at their own origin, in metres, facing the viewer (+Z), with +X to the viewer's
//! right. The renderer chooses where on the stage each origin is.

mod group;
mod playfield;

use body::{Figure, Limb};
use glam::{Vec2, Vec3};
use perception::MirrorPose;
use serde::{Deserialize, Serialize};
pub use world::Solid;

pub use self::group::{Group, GroupPlayer, Newcomer, Snapshot};
pub use self::playfield::{Animation, Burst, Dab, Playfield, Sprite};

/// One moment of play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Seconds since the game was started, for idle motion.
    pub time_s: f64,
    /// The host.
    pub max: Max,
    /// The player's mirror image, while there is a player.
    pub child: Option<Reflection>,
    /// The players of a game for several. `child` is then not drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// What Max is saying.
    pub caption: Option<String>,
    /// The answers on offer.
    pub bubbles: Vec<Bubble>,
    /// How far through the list of postures play is.
    pub trail: Option<Trail>,
    /// Confetti and the like.
    pub celebration: Option<Celebration>,
    /// The file in the game that `ShowPicture` has put up.
    pub picture: Option<String>,
    /// The file that `ShowSign` has put up.
    pub sign: Option<String>,
    /// A world, which takes the place of the meadow and the reflection. The bubbles are then on its
    /// board.
    pub world: Option<WorldScene>,
    /// The backdrop, and what the script has drawn round the child.
    #[serde(default)]
    pub playfield: Playfield,
    /// The closing film.
    pub album: Option<AlbumPage>,
    /// A small label for adults, such as "Simulated child".
    pub badge: Option<String>,
    /// Less motion and colour.
    pub calm: bool,
    /// How far the screen has dimmed, from 0 to 1, after nobody has come for a long time.
    pub resting: f32,
}

/// A world as it is seen. Its measures are those of the board, from the bottom left, with Z toward
/// the viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldScene {
    /// The colours behind the world, at the top and the bottom of the screen.
    pub sky: [[u8; 3]; 2],
    pub solids: Vec<Solid>,
    /// How many of `solids`, counted from the first, make up the ground.
    pub ground: usize,
    /// The things that can be chosen.
    pub targets: Vec<Target>,
    /// The child's hand.
    pub cursor: Option<Vec2>,
    /// One toy stands on a card above Max.
    pub has_card: bool,
}

impl WorldScene {
    /// The board's size. It is fitted whole into the screen.
    pub const BOARD: Vec2 = Vec2::new(16.0, 9.0);
    /// Where Max stands, and how long his metre is.
    pub const MAX: (Vec2, f32) = (Vec2::new(1.45, 1.6), 2.7);
    /// The card's middle, and half its side.
    pub const CARD: (Vec2, f32) = (Vec2::new(1.5, 6.95), 1.2);
}

/// Something that the hand cursor can choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// The name by which a click chooses the target.
    pub name: String,
    pub centre: Vec2,
    pub radius: f32,
    /// This, `focused` and `suggested` mean the same as in a [`Bubble`].
    pub dwell: f32,
    pub focused: bool,
    pub suggested: bool,
    pub is_stop: bool,
}

impl From<&Bubble> for Target {
    fn from(bubble: &Bubble) -> Self {
        Self {
            name: bubble.word.clone(),
            centre: bubble.centre,
            radius: bubble.radius,
            dwell: bubble.dwell,
            focused: bubble.focused,
            suggested: bubble.suggested,
            is_stop: bubble.is_stop(),
        }
    }
}

/// Max, posed. The renderer adds breathing, blinking and lips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Max {
    pub figure: Figure,
    pub mood: Mood,
    /// Max has a seat under him.
    pub seated: bool,
    /// A posture is on show, so nothing may blur or hide his outline.
    pub demonstrating: bool,
}

/// How Max feels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Calm,
    Happy,
    Excited,
    Curious,
    Surprised,
    Sad,
    Sleepy,
}

/// The child as a mirror would show them, redrawn at a standard size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reflection {
    /// The figure moves up to [`Reflection::SWAY_M`] to either side of its origin as the child
    /// does.
    pub figure: Figure,
    /// The child is sitting.
    pub seated: bool,
    /// While a posture is asked for: how much of the hold is done, from 0 to 1.
    pub hold: Option<f32>,
    /// The limb to move next.
    pub hint: Option<Hint>,
    /// Which way the child should step.
    pub nudge: Option<Nudge>,
}

impl Reflection {
    /// How tall the figure stands, in metres.
    pub const HEIGHT_M: f32 = MirrorPose::HEIGHT_M;
    /// How far the figure may move sideways, in metres.
    pub const SWAY_M: f32 = MirrorPose::SWAY_M;
}

/// A limb of the reflection that is not yet where it should be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The limb of the reflection's figure to make glow.
    pub limb: Limb,
    /// Where its root, middle joint and end belong, if the hint goes so far as to show that.
    pub toward: Option<[Vec3; 3]>,
}

/// A step that would put the child where the camera sees best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nudge {
    Closer,
    Back,
}

/// An answer that a hand, a key or a switch can choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bubble {
    /// The word that the child gives by choosing this bubble.
    pub word: String,
    /// The picture in the bubble, for a child who cannot read.
    pub icon: Icon,
    /// The bubble's middle, in the reflection's X and Y. It is within 0.95 m to either side, and at
    /// most 1.45 m up.
    pub centre: Vec2,
    /// The bubble's radius, in metres.
    pub radius: f32,
    /// The digit key that chooses the bubble.
    pub key: Option<u8>,
    /// How much of the time that a hand must stay in the bubble has passed, from 0 to 1.
    pub dwell: f32,
    /// The arrow keys or a switch have moved to the bubble.
    pub focused: bool,
    /// The bubble glows, as a hint.
    #[serde(default)]
    pub suggested: bool,
    /// Seconds since the bubble appeared.
    pub age_s: f32,
}

impl Bubble {
    /// The key of the word that ends a game. It never changes, so that pressing 1 too late cannot
    /// end one.
    pub const STOP_KEY: u8 = 0;

    /// Whether choosing this bubble ends the game.
    pub fn is_stop(&self) -> bool {
        self.key == Some(Self::STOP_KEY)
    }
}

/// The picture in a bubble.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Icon {
    Yes,
    No,
    Stop,
    Go,
    Again,
    More,
    Help,
    /// A number from 0 to 10, as that many dots.
    Dots(u8),
    /// A splash of one sRGB colour.
    Colour([u8; 3]),
    /// A picture file in the game.
    Picture(String),
    /// The look of the world's family of that name. It is drawn among the [`WorldScene`]'s solids.
    Toy,
    /// No picture is known: the word's first letter, large.
    Letter,
}

/// Progress through the list of postures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    pub done: usize,
    pub total: usize,
}

/// A celebration under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Celebration {
    /// Seconds since the celebration began, up to [`Celebration::LENGTH_S`].
    pub age_s: f32,
    /// Counts celebrations, so that each can differ from the last.
    pub variation: u32,
}

impl Celebration {
    /// How long a celebration lasts, in seconds.
    pub const LENGTH_S: f32 = 2.4;
}

/// One snapshot in the closing film: the child and Max at the moment of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlbumPage {
    /// Which snapshot this is, from 0.
    pub index: usize,
    /// How many snapshots there are.
    pub count: usize,
    /// Seconds since the snapshot appeared, up to [`AlbumPage::LENGTH_S`].
    pub age_s: f32,
    pub child: Figure,
    pub max: Figure,
    pub seated: bool,
    /// The number of the snapshot's photo. If there is no photo, the child's figure is shown.
    pub photo: u64,
}

impl AlbumPage {
    /// How long each snapshot stays, in seconds.
    pub const LENGTH_S: f32 = 1.5;
}
