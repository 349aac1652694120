//! What is remembered of how a body has been moving, in the form that is stored.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Motion;

/// The stored form of `Motion`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMotion {
    followers: [Option<[Vec2; 2]>; 10],
    speed: f32,
    still_for: Duration,
}

impl From<Motion> for SavedMotion {
    fn from(live: Motion) -> Self {
        Self {
            followers: live.followers,
            speed: live.speed,
            still_for: live.still_for,
        }
    }
}

impl From<SavedMotion> for Motion {
    fn from(saved: SavedMotion) -> Self {
        Self {
            followers: saved.followers,
            speed: saved.speed,
            still_for: saved.still_for,
        }
    }
}
