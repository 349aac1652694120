//! What the game is told in each step.
//!
//! A recording stores each [`PlayerPercept`] exactly, so its fields and those of its parts can
//! never be renamed. A new field needs a default.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Likeness, Limb, Side, Verdict};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::body_reading::BodyReading;
use crate::mirror::MirrorPose;
use crate::senses::{Input, Senses, ViewTrouble};

/// All that the game learns from outside in one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Percepts {
    /// One for each of the game's players, in their order, whether or not they are in view.
    pub players: Vec<PlayerPercept>,
    /// What has happened since the last step, in order.
    pub inputs: Vec<Input>,
    pub status: DeviceStatus,
}

/// The troubles of the machine that the game must allow for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeviceStatus {
    /// The camera has stopped giving frames.
    pub camera_failed: bool,
    /// The camera gives frames, but nobody could be seen in them.
    pub view_trouble: Option<ViewTrouble>,
    /// The last trial is not yet on disk, so the next must not be shown.
    pub log_is_behind: bool,
}

/// What has been made of one player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerPercept {
    /// The tracker's number for the person who was last seen as this player.
    pub person: Option<u32>,
    /// This player of a group may have been mixed up with somebody else. Nothing is judged meanwhile.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_unsure: bool,
    /// Nobody has yet joined the group as this player.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_awaited: bool,
    /// While the player is wanted on their spot, to join or to show who they are: how much of the
    /// wait there is over, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot_progress: Option<f32>,
    pub presence: PresenceReading,
    pub hands: Hands,
    pub motion: MotionReading,
    /// The postures and movements of which there is something to say, by name.
    pub postures: BTreeMap<String, PostureReading>,
    /// The best of the postures that have been held long enough and the movements just made.
    pub best_complete: Option<String>,
    /// `None` unless the game asked for a trial to be judged.
    pub trial: Option<TrialReading>,
    /// `None` unless the player is to follow Max.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub following: Option<FollowReading>,
    /// `None` unless the player is here, and the game has asked where their body is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<BodyReading>,
    /// The places of the players whom this one is touching, if the game has asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub touching: Vec<usize>,
    /// The places of those whose shape this one is making, if the game has asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub matching: Vec<usize>,
    /// How the child's figure stands. It decides nothing that a replay has to work out, so it is not
    /// stored. A replay poses the figure again from the skeletons.
    #[serde(skip)]
    pub mirror: MirrorPose,
}

/// Whether the player is there, and how far off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PresenceReading {
    pub is_here: bool,
    pub is_too_far: bool,
    pub is_too_close: bool,
    /// In whole millimetres. `None` unless the player is here.
    pub distance_m: Option<f64>,
}

/// Where the hands of the child's figure are, in the order of [`Side::BOTH`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hands {
    /// For touching bubbles: each hand's place beside the figure, in metres.
    pub places: Option<[Vec2; 2]>,
    /// For steering a cursor: each hand's offset from its shoulder, in arm lengths.
    pub reaches: Option<[Vec2; 2]>,
}

/// How much the player is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MotionReading {
    /// From 0 (frozen) to 1 (dancing), to three decimals.
    pub amount: f64,
    pub is_still: bool,
}

/// What the judge makes of one posture or movement, whether or not it has been asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PostureReading {
    pub is_doing: bool,
    /// The posture has been held long enough, or the movement was finished a moment ago.
    pub is_done: bool,
    /// The player is in view, but the parts of them that this posture needs are not.
    pub is_hidden: bool,
    /// The repetitions that were completed in this step.
    pub new_repetitions: u32,
    /// This moment's quality, to three decimals. It is 0 unless the game asked for qualities.
    pub quality: f64,
}

/// What the judge makes of the trial that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrialReading {
    /// In this step the player was seen well enough to be judged.
    pub is_in_view: bool,
    /// The player was in the posture before it was shown, and has not yet left it.
    pub already_held: bool,
    /// The player has done what was asked.
    pub is_done: bool,
    /// How much of the hold or the movement has been done, from 0 to 1.
    pub progress: f32,
    /// How long ago the present hold or run of strokes began.
    pub held_for: Duration,
    /// The verdict on this moment alone.
    pub now: Option<Verdict>,
    /// The verdict on the present hold or run as a whole.
    pub held: Option<Verdict>,
    /// The best verdict so far, for the log of a miss.
    pub best: Option<Verdict>,
    /// The player's own limb to move and the side that they lead with, while they are not holding.
    pub wrong_limb: Option<(Limb, Option<Side>)>,
}

/// How well the player is following Max.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FollowReading {
    /// The comparison of everything up to the end of Max's latest move. `None` during his first.
    pub so_far: Option<Likeness>,
    /// The similarity of the last few seconds alone, to three decimals.
    pub lately: f64,
    /// The share of the whole stretch for which the player has kept up, from 0 to 1.
    pub progress: f32,
    /// Max has finished, and the player has had time to.
    pub is_over: bool,
}

impl Percepts {
    /// Joins what was made of the `players` to the parts of `senses` that need no interpreting.
    pub fn new(players: Vec<PlayerPercept>, senses: &Senses) -> Self {
        Self {
            players,
            inputs: senses.inputs.clone(),
            status: DeviceStatus {
                camera_failed: senses.camera_failed,
                view_trouble: senses.view_trouble,
                log_is_behind: senses.log_is_behind,
            },
        }
    }
}

impl PlayerPercept {
    /// The reading of the posture called `name`.
    pub fn posture(&self, name: &str) -> PostureReading {
        self.postures.get(name).copied().unwrap_or_default()
    }
}

impl PresenceReading {
    /// Whether the player is here, and near enough to be judged.
    pub fn is_in_play(&self) -> bool {
        self.is_here && !self.is_too_far
    }
}

/// Rounds to three decimals, which is as fine as a script or the log can tell.
pub(crate) fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
