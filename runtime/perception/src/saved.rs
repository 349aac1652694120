//! What is remembered of a player when their session starts, in the form that is stored.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Normaliser, SavedAttempt, SavedMotion, Stance};
use serde::{Deserialize, Serialize};

use crate::body_reading::Measured;
use crate::mirror::Mirror;
use crate::perceiver::Perceiver;
use crate::pose_predictor::PosePredictor;
use crate::posture_monitor::{MonitoredPosture, PostureMonitor};
use crate::presence::{Debounced, Presence};

/// The stored form of a [`Perceiver`]. It has no trial, since none has been judged at that point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPerceiver {
    pub person: Option<u32>,
    pub presence: SavedPresence,
    /// The player's size and the camera's tilt, as far as they have been learnt.
    pub size_and_tilt: Option<(f32, f32)>,
    pub postures: BTreeMap<String, SavedPosture>,
    pub motion: SavedMotion,
    pub mirror: SavedMirror,
}

impl From<Perceiver> for SavedPerceiver {
    fn from(live: Perceiver) -> Self {
        let postures = live.monitor.postures.into_iter();
        Self {
            person: live.person,
            presence: live.presence.into(),
            size_and_tilt: live.normaliser.learnt,
            postures: postures
                .map(|(name, posture)| (name, posture.into()))
                .collect(),
            motion: live.motion.into(),
            mirror: live.mirror.into(),
        }
    }
}

impl From<SavedPerceiver> for Perceiver {
    fn from(saved: SavedPerceiver) -> Self {
        let postures = saved.postures.into_iter();
        let postures = postures
            .map(|(name, posture)| (name, posture.into()))
            .collect();
        Self {
            person: saved.person,
            seat: None,
            presence: saved.presence.into(),
            normaliser: Normaliser {
                learnt: saved.size_and_tilt,
            },
            monitor: PostureMonitor { postures },
            motion: saved.motion.into(),
            mirror: saved.mirror.into(),
            trial: None,
            following: None,
        }
    }
}

/// The stored form of `Presence`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPresence {
    here: SavedDebounced,
    far: SavedDebounced,
    close: SavedDebounced,
    distance_m: Option<f32>,
}

impl From<Presence> for SavedPresence {
    fn from(live: Presence) -> Self {
        Self {
            here: live.here.into(),
            far: live.far.into(),
            close: live.close.into(),
            distance_m: live.distance_m,
        }
    }
}

impl From<SavedPresence> for Presence {
    fn from(saved: SavedPresence) -> Self {
        Self {
            here: saved.here.into(),
            far: saved.far.into(),
            close: saved.close.into(),
            distance_m: saved.distance_m,
        }
    }
}

/// The stored form of `Debounced`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedDebounced {
    value: bool,
    opposed: Duration,
}

impl From<Debounced> for SavedDebounced {
    fn from(live: Debounced) -> Self {
        Self {
            value: live.value,
            opposed: live.opposed,
        }
    }
}

impl From<SavedDebounced> for Debounced {
    fn from(saved: SavedDebounced) -> Self {
        Self {
            value: saved.value,
            opposed: saved.opposed,
        }
    }
}

/// The stored form of `MonitoredPosture`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPosture {
    pub effort: SavedAttempt,
    hidden: Duration,
}

impl From<MonitoredPosture> for SavedPosture {
    fn from(live: MonitoredPosture) -> Self {
        Self {
            effort: live.attempt.into(),
            hidden: live.hidden,
        }
    }
}

impl From<SavedPosture> for MonitoredPosture {
    fn from(saved: SavedPosture) -> Self {
        Self {
            attempt: saved.effort.into(),
            hidden: saved.hidden,
        }
    }
}

/// The stored form of `Mirror`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMirror {
    stance: Stance,
    foresight: SavedPosePredictor,
    home_x: Option<f32>,
    sway: f32,
    ground: Option<f32>,
    #[serde(default)]
    measured: Option<Measured>,
}

impl From<Mirror> for SavedMirror {
    fn from(live: Mirror) -> Self {
        Self {
            stance: live.stance,
            foresight: live.predictor.into(),
            home_x: live.home_x,
            sway: live.sway,
            ground: live.ground,
            measured: live.measured,
        }
    }
}

impl From<SavedMirror> for Mirror {
    fn from(saved: SavedMirror) -> Self {
        Self {
            stance: saved.stance,
            predictor: saved.foresight.into(),
            home_x: saved.home_x,
            sway: saved.sway,
            ground: saved.ground,
            measured: saved.measured,
        }
    }
}

/// The stored form of `PosePredictor`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedPosePredictor {
    seen: [Stance; 2],
    gap: Duration,
    since: Duration,
}

impl From<PosePredictor> for SavedPosePredictor {
    fn from(live: PosePredictor) -> Self {
        Self {
            seen: live.seen,
            gap: live.gap,
            since: live.since,
        }
    }
}

impl From<SavedPosePredictor> for PosePredictor {
    fn from(saved: SavedPosePredictor) -> Self {
        Self {
            seen: saved.seen,
            gap: saved.gap,
            since: saved.since,
        }
    }
}
