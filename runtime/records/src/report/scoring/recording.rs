//! Takes from a session's recording what the child did, and what each trial asked.

use std::collections::BTreeMap;
use std::ops::Range;

use body::Skeleton;
use game::Ask;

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
        let mut skeletons = Vec::new();
        let mut asks = BTreeMap::new();
        // The game's first step was taken before the recording began, and so has no sighting.
        let mut sightings = std::iter::once(None).chain(replay.sightings()?);
        replay.watch(|game, _, _| {
            let skeleton = sightings.next().flatten().unwrap_or_default();
            // The log's times are the game's, which leave out a moment when the computer froze.
            let frames_so_far = frame_at(game.session_time_s()) + 1;
            if frames_so_far > skeletons.len() {
                skeletons.resize(frames_so_far, skeleton);
            }
            if let (Some((ask, _)), Some(attempt)) = (game.asking(), game.attempt()) {
                asks.entry(attempt.number).or_insert_with(|| ask.clone());
            }
        })?;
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

/// The frame that is showing this many seconds after the start.
pub fn frame_at(seconds: f64) -> usize {
    (seconds * FRAMES_PER_S) as usize
}
