//! A task that is under way, in the form that is stored.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::planner::Way;
use super::progress::Progress;
use super::record::{StepRecord, TaskRecord};
use super::staging::Staging;
use super::supervisor::{Notification, StepCounters, Supervisor};

/// The stored form of `Supervisor`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedSupervisor {
    progress: SavedProgress,
    ways: Vec<(usize, SavedWay)>,
    ages: Vec<f32>,
    timers: Vec<f32>,
    record: TaskRecord,
    effort: SavedStepCounters,
    debt: usize,
    free_s: f32,
    wait_s: f32,
    #[serde(default)]
    even_wait_s: Option<f32>,
    last_at: Option<Vec2>,
    forgiven: f64,
    is_help_fixed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    help_by_step: Vec<super::StepHelp>,
    is_over: bool,
    news: Vec<Notification>,
    staging: SavedStaging,
}

impl From<Supervisor> for SavedSupervisor {
    fn from(live: Supervisor) -> Self {
        Self {
            progress: live.progress.into(),
            ways: live
                .ways
                .into_iter()
                .map(|(key, value)| (key, value.into()))
                .collect(),
            ages: live.ages,
            timers: live.timers,
            record: live.record,
            effort: live.counters.into(),
            debt: live.debt,
            free_s: live.free_s,
            wait_s: live.wait_s,
            even_wait_s: live.even_wait_s,
            last_at: live.last_at,
            forgiven: live.forgiven,
            is_help_fixed: live.is_help_fixed,
            help_by_step: live.help_by_step,
            is_over: live.is_over,
            news: live.news,
            staging: live.staging.into(),
        }
    }
}

impl From<SavedSupervisor> for Supervisor {
    fn from(saved: SavedSupervisor) -> Self {
        Self {
            progress: saved.progress.into(),
            ways: saved
                .ways
                .into_iter()
                .map(|(key, value)| (key, value.into()))
                .collect(),
            ages: saved.ages,
            timers: saved.timers,
            record: saved.record,
            counters: saved.effort.into(),
            debt: saved.debt,
            free_s: saved.free_s,
            wait_s: saved.wait_s,
            even_wait_s: saved.even_wait_s,
            last_at: saved.last_at,
            forgiven: saved.forgiven,
            is_help_fixed: saved.is_help_fixed,
            help_by_step: saved.help_by_step,
            is_over: saved.is_over,
            news: saved.news,
            staging: saved.staging.into(),
        }
    }
}

/// The stored form of `StepCounters`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedStepCounters {
    record: StepRecord,
    waits: u32,
    idle_s: f32,
    has_been_told: bool,
    max_in_s: Option<f32>,
}

impl From<StepCounters> for SavedStepCounters {
    fn from(live: StepCounters) -> Self {
        Self {
            record: live.record,
            waits: live.waits,
            idle_s: live.idle_s,
            has_been_told: live.has_been_told,
            max_in_s: live.max_in_s,
        }
    }
}

impl From<SavedStepCounters> for StepCounters {
    fn from(saved: SavedStepCounters) -> Self {
        Self {
            record: saved.record,
            waits: saved.waits,
            idle_s: saved.idle_s,
            has_been_told: saved.has_been_told,
            max_in_s: saved.max_in_s,
        }
    }
}

/// The stored form of `Progress`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedProgress {
    state: Vec<u8>,
    closed: Vec<Option<Option<usize>>>,
    unasked: Vec<usize>,
}

impl From<Progress> for SavedProgress {
    fn from(live: Progress) -> Self {
        Self {
            state: live.state,
            closed: live.closed,
            unasked: live.unasked,
        }
    }
}

impl From<SavedProgress> for Progress {
    fn from(saved: SavedProgress) -> Self {
        Self {
            state: saved.state,
            closed: saved.closed,
            unasked: saved.unasked,
        }
    }
}

/// The stored form of `Way`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedWay {
    length: usize,
    first: Vec<usize>,
}

impl From<Way> for SavedWay {
    fn from(live: Way) -> Self {
        Self {
            length: live.length,
            first: live.first,
        }
    }
}

impl From<SavedWay> for Way {
    fn from(saved: SavedWay) -> Self {
        Self {
            length: saved.length,
            first: saved.first,
        }
    }
}

/// The stored form of `Staging`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedStaging {
    places: Vec<Option<(u8, usize)>>,
}

impl From<Staging> for SavedStaging {
    fn from(live: Staging) -> Self {
        Self {
            places: live.places,
        }
    }
}

impl From<SavedStaging> for Staging {
    fn from(saved: SavedStaging) -> Self {
        Self {
            places: saved.places,
        }
    }
}
