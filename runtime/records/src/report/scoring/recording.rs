//! Takes from a session's recording what the child did, and what each trial asked.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use body::Skeleton;
use game::{Ask, LONGEST_STEP};

use super::film::FRAMES_PER_S;
use crate::{Error, Replay};

pub struct Recording {
    /// The child in each frame from the session's start. No joint is known while they are unseen.
    skeletons: Vec<Skeleton>,
    /// By the trials' numbers.
    asks: BTreeMap<u32, Ask>,
}

impl Recording {
    pub fn read(replay: &Replay) -> Result<Self, Error> {
        let mut asks = BTreeMap::new();
        replay.watch(|game, _, _| {
            if let (Some((ask, _)), Some(attempt)) = (game.asking(), game.attempt()) {
                asks.entry(attempt.number).or_insert_with(|| ask.clone());
            }
        })?;
        let skeletons = in_frames(replay.sightings()?);
        Ok(Self { skeletons, asks })
    }

    /// What the trial with this number asked. `None` if the recording ends before it.
    pub fn ask(&self, number: u32) -> Option<&Ask> {
        self.asks.get(&number)
    }

    pub fn frame_count(&self) -> usize {
        self.skeletons.len()
    }

    /// The child in as many of `frames` as were recorded.
    pub fn during(&self, frames: Range<usize>) -> &[Skeleton] {
        let end = frames.end.min(self.frame_count());
        self.skeletons.get(frames.start..end).unwrap_or_default()
    }
}

/// One skeleton for each frame, on the log's clock.
fn in_frames(sightings: impl Iterator<Item = (Duration, Option<Skeleton>)>) -> Vec<Skeleton> {
    let mut skeletons = Vec::new();
    let mut last_step = Duration::ZERO;
    let mut in_log = Duration::ZERO;
    for (time, skeleton) in sightings {
        in_log += (time - last_step).min(LONGEST_STEP);
        last_step = time;
        let frames_so_far = frame_at(in_log.as_secs_f64()) + 1;
        skeletons.resize(frames_so_far, skeleton.unwrap_or_default());
    }
    skeletons
}

/// The frame that is showing this many seconds after the start.
pub fn frame_at(seconds: f64) -> usize {
    (seconds * FRAMES_PER_S) as usize
}
