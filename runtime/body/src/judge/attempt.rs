//! Follows one player's attempt at one posture or movement over time.

use std::time::Duration;

use super::steadiness::{AT_REST, Steadiness};
use super::{Allowance, Hold, Verdict, strokes::StrokeCounter};
use crate::{NormalisedBody, Posture, Side};

/// Follows a posture until it has been held, or a movement until it has been made.
#[derive(Clone, Debug, Default)]
pub struct PostureAttempt {
    pub(super) hold: Hold,
    pub(super) steadiness: Steadiness,
    /// The counters for a movement that is led by the left side and by the right. A movement that
    /// both sides make together uses only the first.
    pub(super) strokes: [StrokeCounter; 2],
    /// The verdict on the latest moment alone.
    pub(super) now: Option<Verdict>,
    /// The verdict on the present hold or run of strokes as a whole.
    pub(super) so_far: Option<Verdict>,
    pub(super) progress: f32,
    pub(super) age: Duration,
    pub(super) is_done: bool,
    /// How many repetitions of the present hold or run have been added to `repetitions`.
    pub(super) credited: u32,
    pub(super) repetitions: u32,
}

/// A movement counts as just finished for this long, in seconds.
const JUST_FINISHED_S: f32 = 0.5;
/// The progress that is shown of a hold that is long enough, but has not yet been steady.
const NEARLY: f32 = 0.9;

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
            let has_changed_sides =
                body.is_some_and(|body| self.has_changed_sides(posture, body, allowance));
            self.hold
                .update(dt, self.now.filter(|_| !has_changed_sides));
            self.follow_steadiness(dt, posture, body, allowance, hold.min(AT_REST));
            self.follow_hold(hold)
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

    /// Forgets the present hold or run, because the player turns out to be doing something else.
    pub fn start_over(&mut self) {
        *self = Self {
            repetitions: self.repetitions,
            ..Self::default()
        };
    }

    /// Sets the count of repetitions back to zero.
    pub fn restart_count(&mut self) {
        self.repetitions = 0;
    }

    /// Whether the side that led the present hold has let go, and the other has taken over. Somebody
    /// who runs is always on one leg, but holds nothing.
    fn has_changed_sides(
        &self,
        posture: &Posture,
        body: &NormalisedBody,
        allowance: &Allowance,
    ) -> bool {
        let before = self.hold.verdict().and_then(|held| held.side);
        let now = self.now.and_then(|now| now.side);
        let Some((before, now)) = before.zip(now) else {
            return false;
        };
        let still_holds = || {
            let verdict = posture.judge_side(body, before, allowance);
            verdict.is_some_and(|verdict| verdict.accepted())
        };
        before != now && !still_holds()
    }

    /// Notices when the limbs that matter have been at rest for `window` of the present hold.
    fn follow_steadiness(
        &mut self,
        dt: Duration,
        posture: &Posture,
        body: Option<&NormalisedBody>,
        allowance: &Allowance,
        window: Duration,
    ) {
        let Some(held) = self.hold.verdict() else {
            self.steadiness = Steadiness::default();
            return;
        };
        // A bad frame that the hold forgives is no sign of restlessness either.
        let is_in_posture = self.now.is_some_and(|now| now.accepted());
        let Some(body) = body.filter(|_| is_in_posture && !self.steadiness.has_settled) else {
            return;
        };
        self.steadiness.follow(dt, body, window);
        if self.hold.held() < window {
            return;
        }
        // A child who needs a raised tolerance may also find it hard to keep still, so this limit
        // widens faster than the others.
        let widening = allowance.tolerance.max(1.0);
        let limit_cm = posture.steady_cm * widening * widening;
        let restless = posture
            .limbs_when_led_by(held.side.unwrap_or(Side::Left))
            .into_iter()
            .filter(|limb| !allowance.left_out.contains(limb))
            .find(|&limb| self.steadiness.wander_cm(limb, body) > limit_cm);
        match restless {
            Some(worst) => {
                // The limb that will not keep still is the one to name, whatever its shape.
                self.now = self.now.map(|now| Verdict { worst, ..now });
            }
            None => {
                self.steadiness = Steadiness {
                    has_settled: true,
                    ..Steadiness::default()
                };
            }
        }
    }

    /// Returns the repetitions in the present hold: 1 once it has lasted `needed` and been steady,
    /// and 0 before.
    fn follow_hold(&mut self, needed: Duration) -> u32 {
        self.so_far = self.hold.verdict();
        self.age = self.hold.age();
        let is_long_enough = self.so_far.is_some() && self.hold.held() >= needed;
        self.is_done = is_long_enough && self.steadiness.has_settled;
        self.progress = if self.is_done {
            1.0
        } else if is_long_enough {
            NEARLY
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
        let has_begun_again = run.strokes == 1 && run.age_s < self.age.as_secs_f32() - 1e-3;
        if has_begun_again {
            self.credited = 0;
        }
        self.now = now;
        self.so_far = if is_whole && is_recent {
            now.or(self.so_far)
        } else {
            None
        };
        self.is_done = self.so_far.is_some() && run.idle_s <= JUST_FINISHED_S;
        self.progress = (run.credit / movement.strokes as f32).min(1.0);
        self.age = Duration::from_secs_f32(if run.strokes > 0 { run.age_s } else { 0.0 });
        match (is_whole, movement.strokes) {
            (false, _) => 0,
            // A movement of one stroke has been made again as soon as it has gone out again.
            (true, 1) => run.strokes.div_ceil(2),
            (true, _) => run.strokes / 2,
        }
    }
}
