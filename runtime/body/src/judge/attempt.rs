//! Follows one player's attempt at one posture or movement over time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Allowance, Hold, Verdict, strokes::StrokeCounter};
use crate::{NormalisedBody, Posture, Side};

/// Follows a posture until it has been held, or a movement until it has been made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PostureAttempt {
    hold: Hold,
    /// The counters for a movement that is led by the left side and by the right. A movement that
    /// both sides make together uses only the first.
    strokes: [StrokeCounter; 2],
    /// The verdict on the latest moment alone.
    now: Option<Verdict>,
    /// The verdict on the present hold or run of strokes as a whole.
    so_far: Option<Verdict>,
    progress: f32,
    age: Duration,
    is_done: bool,
    /// How many repetitions of the present hold or run have been added to `repetitions`.
    credited: u32,
    repetitions: u32,
}

/// A movement counts as just finished for this long, in seconds.
const JUST_FINISHED_S: f32 = 0.5;

impl PostureAttempt {
    /// Takes in the body, if one was seen, for the last `dt`. A posture must be held for `hold`.
    pub fn update(
        &mut self,
        dt: Duration,
        posture: &Posture,
        body: Option<&NormalisedBody>,
        allowance: &Allowance,
        hold: Duration,
    ) {
        let earned = if posture.is_movement() {
            self.follow_movement(dt, posture, body, allowance)
        } else {
            let verdict = body.and_then(|body| posture.judge(body, allowance));
            self.follow_hold(dt, verdict, hold)
        };
        self.repetitions += earned.saturating_sub(self.credited);
        self.credited = earned;
    }

    /// This moment's verdict; `None` if the camera cannot tell.
    pub fn now(&self) -> Option<Verdict> {
        self.now
    }

    /// The verdict on the hold or the run so far, while the player keeps it up.
    pub fn verdict(&self) -> Option<Verdict> {
        self.so_far
    }

    /// Whether the posture has been held long enough, or the movement was finished a moment ago.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// How much of the hold or the movement has been done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// How long ago the hold or the run began.
    pub fn age(&self) -> Duration {
        self.age
    }

    /// How many holds were completed, or how many times the movement went there and back.
    pub fn repetitions(&self) -> u32 {
        self.repetitions
    }

    /// Sets the count of repetitions back to zero.
    pub fn restart_count(&mut self) {
        self.repetitions = 0;
    }

    /// Returns the repetitions in the present hold: 1 once it has lasted `needed`, and 0 before.
    fn follow_hold(&mut self, dt: Duration, verdict: Option<Verdict>, needed: Duration) -> u32 {
        self.now = verdict;
        self.hold.update(dt, verdict);
        self.so_far = self.hold.verdict();
        self.age = self.hold.age();
        self.is_done = self.so_far.is_some() && self.hold.held() >= needed;
        self.progress = if self.is_done {
            1.0
        } else {
            self.hold.held().div_duration_f32(needed).max(0.0)
        };
        u32::from(self.is_done)
    }

    /// Returns the repetitions in the leading side's run.
    fn follow_movement(
        &mut self,
        dt: Duration,
        posture: &Posture,
        body: Option<&NormalisedBody>,
        allowance: &Allowance,
    ) -> u32 {
        let Some(movement) = &posture.movement else {
            return 0;
        };
        let sides: Vec<Side> = posture.sides(allowance).collect();
        let groups = sides.chunks(if posture.both_sides { 2 } else { 1 });
        let mut results = [None; 2];
        for ((group, counter), result) in groups.zip(&mut self.strokes).zip(&mut results) {
            counter.update(dt, posture, movement, body, group, allowance);
            let side = if posture.has_a_side() {
                group.first().copied()
            } else {
                None
            };
            *result = Some((counter.run(), counter.verdict(movement.strokes, side)));
        }
        // The side that has got further leads. Of two that are level, one that is in view leads.
        let (run, now) = results
            .into_iter()
            .flatten()
            .max_by_key(|(run, now)| ((run.credit * 10.0) as u32, now.is_some()))
            .unwrap_or_default();

        let is_whole = run.credit + 1e-3 >= movement.strokes as f32;
        let is_recent = run.idle_s <= JUST_FINISHED_S + movement.beat_s;
        self.now = now;
        self.so_far = if is_whole && is_recent {
            now.or(self.so_far)
        } else {
            None
        };
        self.is_done = self.so_far.is_some() && run.idle_s <= JUST_FINISHED_S;
        self.progress = (run.credit / movement.strokes as f32).min(1.0);
        self.age = Duration::from_secs_f32(if run.strokes > 0 { run.age_s } else { 0.0 });
        if is_whole {
            (run.strokes / 2).max(1)
        } else {
            0
        }
    }
}
