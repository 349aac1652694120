//! One player's go at one posture or movement, over time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Allowance, Hold, Verdict, strokes::StrokeCounter};
use crate::{NormalisedBody, Posture, Side};

/// Follows a posture until it has been held, or a movement until it has been made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PostureAttempt {
    hold: Hold,
    /// A movement, led by the left and by the right. One that is the same on both sides uses the first.
    strokes: [StrokeCounter; 2],
    now: Option<Verdict>,
    so_far: Option<Verdict>,
    progress: f32,
    age: Duration,
    is_done: bool,
    /// The repetitions of the present hold or run.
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
            self.now = body.and_then(|body| posture.judge(body, allowance));
            self.hold.update(dt, self.now);
            (self.so_far, self.age) = (self.hold.verdict(), self.hold.age());
            self.is_done = self.so_far.is_some() && self.hold.held() >= hold;
            self.progress = if self.is_done {
                1.0
            } else {
                self.hold.held().div_duration_f32(hold).max(0.0)
            };
            u32::from(self.is_done)
        };
        self.repetitions += earned.saturating_sub(std::mem::replace(&mut self.credited, earned));
    }

    /// This moment's verdict; `None` if the camera cannot tell.
    pub fn now(&self) -> Option<Verdict> {
        self.now
    }

    /// The verdict on the hold or the run so far, while the player is doing it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.so_far
    }

    /// The posture has been held long enough, or the movement was finished a moment ago.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// How much of the hold or the movement is behind them, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// How long ago the hold or the run began.
    pub fn age(&self) -> Duration {
        self.age
    }

    /// Holds completed, or times that the movement went there and back.
    pub fn repetitions(&self) -> u32 {
        self.repetitions
    }

    /// Counts repetitions from nothing again.
    pub fn restart_count(&mut self) {
        self.repetitions = 0;
    }

    /// Gives the repetitions in the leading side's run.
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
        let teams = sides.chunks(if posture.both_sides { 2 } else { 1 });
        let leader = teams.zip(&mut self.strokes).map(|(team, strokes)| {
            strokes.update(dt, (posture, movement), body, team, allowance);
            let side = team.first().copied().filter(|_| posture.has_a_side());
            (strokes.run(), strokes.verdict(movement.strokes, side))
        });
        let (run, now) = leader
            .max_by_key(|(run, now)| ((run.credit * 10.0) as u32, now.is_some()))
            .unwrap_or_default();
        let is_whole = run.credit + 1e-3 >= movement.strokes as f32;
        self.now = now;
        self.so_far = now
            .or(self.so_far)
            .filter(|_| is_whole && run.idle_s <= JUST_FINISHED_S + movement.beat_s);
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
