//! The texts that the words for the stage, sprites and targets choose from.
//!
//! Recordings store these types, so the variants' names are fixed.

use body::{Joint, Side};
use serde::{Deserialize, Serialize};

use crate::output::Instrument;
use crate::scene::Animation;

/// A part of the child's body. Each side is the child's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    Hand(Side),
    Shoulder(Side),
    Foot(Side),
    Head,
    Chest,
}

/// What may touch a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Toucher {
    /// Any hand that the profile asks for.
    Hand,
    OneHand(Side),
    Foot,
    Head,
    Body,
    /// A sprite that is attached to the child's figure.
    Carried,
}

/// How a sprite gets from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Path {
    Smooth,
    Steady,
    Leap,
}

pub(crate) const PARTS: [(&str, Part); 8] = [
    ("left-hand", Part::Hand(Side::Left)),
    ("right-hand", Part::Hand(Side::Right)),
    ("left-shoulder", Part::Shoulder(Side::Left)),
    ("right-shoulder", Part::Shoulder(Side::Right)),
    ("left-foot", Part::Foot(Side::Left)),
    ("right-foot", Part::Foot(Side::Right)),
    ("head", Part::Head),
    ("chest", Part::Chest),
];

pub(crate) const TOUCHERS: [(&str, Toucher); 7] = [
    ("hand", Toucher::Hand),
    ("left-hand", Toucher::OneHand(Side::Left)),
    ("right-hand", Toucher::OneHand(Side::Right)),
    ("foot", Toucher::Foot),
    ("head", Toucher::Head),
    ("body", Toucher::Body),
    ("carried", Toucher::Carried),
];

pub(crate) const PATHS: [(&str, Path); 3] = [
    ("smooth", Path::Smooth),
    ("steady", Path::Steady),
    ("leap", Path::Leap),
];

pub(crate) const ANIMATIONS: [(&str, Animation); 7] = [
    ("still", Animation::Still),
    ("float", Animation::Float),
    ("sway", Animation::Sway),
    ("pulse", Animation::Pulse),
    ("hop", Animation::Hop),
    ("spin", Animation::Spin),
    ("wiggle", Animation::Wiggle),
];

/// Each arrangement of the stage, and whether it has the child's figure in the middle.
pub(crate) const ARRANGEMENTS: [(&str, bool); 2] = [("beside", false), ("centre", true)];

pub(crate) const INSTRUMENTS: [(&str, Instrument); 5] = [
    ("marimba", Instrument::Marimba),
    ("bell", Instrument::Bell),
    ("pluck", Instrument::Pluck),
    ("flute", Instrument::Flute),
    ("drum", Instrument::Drum),
];

impl Part {
    /// The joint of the child's figure that shows this part. The figure is a mirror image.
    pub fn joint(self) -> Joint {
        match self {
            Part::Hand(side) => Joint::Hand(side.other()),
            Part::Shoulder(side) => Joint::Shoulder(side.other()),
            Part::Foot(side) => Joint::Ankle(side.other()),
            Part::Head => Joint::Head,
            Part::Chest => Joint::Neck,
        }
    }

    /// The part's place in [`PARTS`].
    pub fn index(self) -> usize {
        let place = PARTS.iter().position(|(_, part)| *part == self);
        place.unwrap_or_default()
    }

    /// What scripts call the part.
    pub fn name(self) -> &'static str {
        PARTS[self.index()].0
    }
}
