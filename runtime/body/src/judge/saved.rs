//! What the judge remembers of an attempt, in the form that is stored. With it, a replay comes to
//! exactly the verdicts that play did.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

use std::time::Duration;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Verdict;
use super::attempt::PostureAttempt;
use super::circle::Trail;
use super::hold::Hold;
use super::jitter::Jitter;
use super::steadiness::Steadiness;
use super::strokes::{Run, Stroke, StrokeCounter};
use crate::Limb;

/// The stored form of `PostureAttempt`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedAttempt {
    hold: SavedHold,
    #[serde(default)]
    steadiness: SavedSteadiness,
    strokes: [SavedStrokeCounter; 2],
    now: Option<Verdict>,
    so_far: Option<Verdict>,
    progress: f32,
    age: Duration,
    is_done: bool,
    credited: u32,
    pub repetitions: u32,
}

impl From<PostureAttempt> for SavedAttempt {
    fn from(live: PostureAttempt) -> Self {
        Self {
            hold: live.hold.into(),
            steadiness: live.steadiness.into(),
            strokes: live.strokes.map(Into::into),
            now: live.now,
            so_far: live.so_far,
            progress: live.progress,
            age: live.age,
            is_done: live.is_done,
            credited: live.credited,
            repetitions: live.repetitions,
        }
    }
}

impl From<SavedAttempt> for PostureAttempt {
    fn from(saved: SavedAttempt) -> Self {
        let mut steadiness = Steadiness::from(saved.steadiness);
        // A recording from before holds had to be steady says only that this one was done.
        steadiness.has_settled |= saved.is_done;
        Self {
            hold: saved.hold.into(),
            steadiness,
            strokes: saved.strokes.map(Into::into),
            now: saved.now,
            so_far: saved.so_far,
            progress: saved.progress,
            age: saved.age,
            is_done: saved.is_done,
            credited: saved.credited,
            repetitions: saved.repetitions,
        }
    }
}

/// The stored form of `Hold`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedHold {
    held: Duration,
    lapsed: Duration,
    age: Duration,
    quality_s: f32,
    latest: Option<Verdict>,
}

impl From<Hold> for SavedHold {
    fn from(live: Hold) -> Self {
        Self {
            held: live.held,
            lapsed: live.lapsed,
            age: live.age,
            quality_s: live.quality_s,
            latest: live.latest,
        }
    }
}

impl From<SavedHold> for Hold {
    fn from(saved: SavedHold) -> Self {
        Self {
            held: saved.held,
            lapsed: saved.lapsed,
            age: saved.age,
            quality_s: saved.quality_s,
            latest: saved.latest,
        }
    }
}

/// The stored form of `Steadiness`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct SavedSteadiness {
    trail: Vec<(f32, [Vec3; 5])>,
    has_settled: bool,
}

impl From<Steadiness> for SavedSteadiness {
    fn from(live: Steadiness) -> Self {
        Self {
            trail: live.trail,
            has_settled: live.has_settled,
        }
    }
}

impl From<SavedSteadiness> for Steadiness {
    fn from(saved: SavedSteadiness) -> Self {
        Self {
            trail: saved.trail,
            has_settled: saved.has_settled,
        }
    }
}

/// The stored form of `StrokeCounter`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedStrokeCounter {
    values: Vec<f32>,
    ways: [SavedStroke; 2],
    heading: Option<usize>,
    run: SavedRun,
    lapsed_s: f32,
    worst: Option<Limb>,
    #[serde(default)]
    since_start_s: Option<f32>,
    #[serde(default)]
    trail: Vec<(f32, Vec2)>,
    #[serde(default)]
    jitter_latest: Option<[f32; 2]>,
    #[serde(default)]
    jitter_travelled: [f32; 2],
}

impl From<StrokeCounter> for SavedStrokeCounter {
    fn from(live: StrokeCounter) -> Self {
        Self {
            values: live.values,
            ways: live.ways.map(Into::into),
            heading: live.heading,
            run: live.run.into(),
            lapsed_s: live.lapsed_s,
            worst: live.worst,
            since_start_s: live.since_start_s,
            trail: live.trail.points,
            jitter_latest: live.jitter.latest,
            jitter_travelled: live.jitter.travelled,
        }
    }
}

impl From<SavedStrokeCounter> for StrokeCounter {
    fn from(saved: SavedStrokeCounter) -> Self {
        Self {
            values: saved.values,
            ways: saved.ways.map(Into::into),
            heading: saved.heading,
            run: saved.run.into(),
            lapsed_s: saved.lapsed_s,
            worst: saved.worst,
            since_start_s: saved.since_start_s,
            trail: Trail {
                points: saved.trail,
            },
            jitter: Jitter {
                latest: saved.jitter_latest,
                travelled: saved.jitter_travelled,
            },
        }
    }
}

/// The stored form of `Run`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedRun {
    strokes: u32,
    credit: f32,
    faint_credit: f32,
    beats_s: [f32; 2],
    age_s: f32,
    idle_s: f32,
    size: f32,
    last_way: Option<usize>,
}

impl From<Run> for SavedRun {
    fn from(live: Run) -> Self {
        Self {
            strokes: live.strokes,
            credit: live.credit,
            faint_credit: live.faint_credit,
            beats_s: live.beats_s,
            age_s: live.age_s,
            idle_s: live.idle_s,
            size: live.size,
            last_way: live.last_way,
        }
    }
}

impl From<SavedRun> for Run {
    fn from(saved: SavedRun) -> Self {
        Self {
            strokes: saved.strokes,
            credit: saved.credit,
            faint_credit: saved.faint_credit,
            beats_s: saved.beats_s,
            age_s: saved.age_s,
            idle_s: saved.idle_s,
            size: saved.size,
            last_way: saved.last_way,
        }
    }
}

/// The stored form of `Stroke`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedStroke {
    start: f32,
    ranges: Vec<[f32; 2]>,
    age_s: f32,
    counted: bool,
    credit: f32,
}

impl From<Stroke> for SavedStroke {
    fn from(live: Stroke) -> Self {
        Self {
            start: live.start,
            ranges: live.ranges,
            age_s: live.age_s,
            counted: live.counted,
            credit: live.credit,
        }
    }
}

impl From<SavedStroke> for Stroke {
    fn from(saved: SavedStroke) -> Self {
        Self {
            start: saved.start,
            ranges: saved.ranges,
            age_s: saved.age_s,
            counted: saved.counted,
            credit: saved.credit,
        }
    }
}
