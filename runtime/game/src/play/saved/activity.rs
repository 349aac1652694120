//! The stored forms of what a script can have started before its session did.

use std::collections::VecDeque;
use std::time::Duration;

use acta::Value;
use body::Side;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use world::task::SavedSupervisor;
use world::{SavedReport, SavedWorld};

use crate::play::playlist::Playlist;
use crate::play::pointer::{Approach, Pointer};
use crate::play::running_plan::RunningPlan;
use crate::play::running_task::RunningTask;
use crate::play::running_world::RunningWorld;

/// The stored form of `Playlist`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPlaylist {
    names: Option<Vec<String>>,
    at: usize,
    ruled_out: Option<String>,
}

impl From<Playlist> for SavedPlaylist {
    fn from(live: Playlist) -> Self {
        Self {
            names: live.names,
            at: live.at,
            ruled_out: live.ruled_out,
        }
    }
}

impl From<SavedPlaylist> for Playlist {
    fn from(saved: SavedPlaylist) -> Self {
        Self {
            names: saved.names,
            at: saved.at,
            ruled_out: saved.ruled_out,
        }
    }
}

/// The stored form of `RunningPlan`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedRunningPlan {
    left: Vec<(u32, String, f64)>,
    length_s: u32,
    played: Duration,
    amount: f64,
}

impl From<RunningPlan> for SavedRunningPlan {
    fn from(live: RunningPlan) -> Self {
        Self {
            left: live.left,
            length_s: live.length_s,
            played: live.played,
            amount: live.amount,
        }
    }
}

impl From<SavedRunningPlan> for RunningPlan {
    fn from(saved: SavedRunningPlan) -> Self {
        Self {
            left: saved.left,
            length_s: saved.length_s,
            played: saved.played,
            amount: saved.amount,
        }
    }
}

/// The stored form of `RunningWorld`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedRunningWorld {
    world: SavedWorld,
    pointer: SavedPointer,
    value: Value,
    toy: Option<String>,
    lesson: Option<SavedRunningTask>,
    events: VecDeque<SavedReport>,
    measured_at: Option<Vec2>,
    late: Duration,
    room: f32,
    #[serde(default)]
    has_large_answers: bool,
}

impl From<RunningWorld> for SavedRunningWorld {
    fn from(live: RunningWorld) -> Self {
        Self {
            world: live.world.into(),
            pointer: live.pointer.into(),
            value: live.value,
            toy: live.toy,
            lesson: live.task.map(Into::into),
            events: live.events.into_iter().map(Into::into).collect(),
            measured_at: live.measured_at,
            late: live.late,
            room: live.room,
            has_large_answers: !live.has_small_answers,
        }
    }
}

impl From<SavedRunningWorld> for RunningWorld {
    fn from(saved: SavedRunningWorld) -> Self {
        Self {
            world: saved.world.into(),
            pointer: saved.pointer.into(),
            value: saved.value,
            toy: saved.toy,
            task: saved.lesson.map(Into::into),
            events: saved.events.into_iter().map(Into::into).collect(),
            measured_at: saved.measured_at,
            late: saved.late,
            room: saved.room,
            has_small_answers: !saved.has_large_answers,
        }
    }
}

/// The stored form of `Pointer`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedPointer {
    at: Option<Vec2>,
    hand: Option<Side>,
    furthest: f32,
    over: Option<(String, f32)>,
    #[serde(default)]
    approach: SavedApproach,
    spent: Option<String>,
    focus: Option<String>,
    scanning: Option<Duration>,
}

impl From<Pointer> for SavedPointer {
    fn from(live: Pointer) -> Self {
        Self {
            at: live.at,
            hand: live.hand,
            furthest: live.furthest,
            over: live.over,
            approach: live.approach.into(),
            spent: live.spent,
            focus: live.focus,
            scanning: live.scanning,
        }
    }
}

impl From<SavedPointer> for Pointer {
    fn from(saved: SavedPointer) -> Self {
        Self {
            at: saved.at,
            hand: saved.hand,
            furthest: saved.furthest,
            over: saved.over,
            approach: saved.approach.into(),
            spent: saved.spent,
            focus: saved.focus,
            scanning: saved.scanning,
        }
    }
}

/// The stored form of `Approach`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct SavedApproach {
    steady: Vec2,
    from: Vec2,
}

impl From<Approach> for SavedApproach {
    fn from(live: Approach) -> Self {
        Self {
            steady: live.steady,
            from: live.from,
        }
    }
}

impl From<SavedApproach> for Approach {
    fn from(saved: SavedApproach) -> Self {
        Self {
            steady: saved.steady,
            from: saved.from,
        }
    }
}

/// The stored form of `RunningTask`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedRunningTask {
    supervisor: SavedSupervisor,
    trial: Option<u64>,
    is_logged: bool,
    is_posing: bool,
    was_due: bool,
}

impl From<RunningTask> for SavedRunningTask {
    fn from(live: RunningTask) -> Self {
        Self {
            supervisor: live.supervisor.into(),
            trial: live.trial,
            is_logged: live.is_logged,
            is_posing: live.is_posing,
            was_due: live.was_due,
        }
    }
}

impl From<SavedRunningTask> for RunningTask {
    fn from(saved: SavedRunningTask) -> Self {
        Self {
            supervisor: saved.supervisor.into(),
            trial: saved.trial,
            is_logged: saved.is_logged,
            is_posing: saved.is_posing,
            was_due: saved.was_due,
        }
    }
}
