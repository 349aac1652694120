//! Puts a whole performance before the judge at once, for those who write postures.

use std::time::Duration;

use crate::draft::{Clip, body_in};
use crate::{Allowance, Build, NormalisedBody, Posture, PostureAttempt, Side, Stance};

/// The time between the moments of a performance that is worked out rather than recorded.
const STEP: Duration = Duration::from_millis(33);
/// How long a posture must be held in a rehearsal.
const HOLD: Duration = Duration::from_millis(300);

impl Posture {
    /// Whether either posture would pass for the other when it is done exactly as Max does it. A
    /// movement is compared only with other movements, since any of them passes through postures.
    pub fn is_confused_with(&self, other: &Posture) -> bool {
        self.is_movement() == other.is_movement() && (self.accepts(other) || other.accepts(self))
    }

    /// The best score that is earned in `length` by a child who takes each `stance_at` a time.
    pub fn score_of(&self, length: Duration, stance_at: impl Fn(Duration) -> Stance) -> u8 {
        let steps = length.div_duration_f32(STEP).ceil() as u32;
        let bodies = (0..=steps).map(|step| (STEP, body_in(&stance_at(STEP * step))));
        self.best_score(bodies)
    }

    /// The best score that the person in `clip` earns.
    pub fn score_in(&self, clip: &Clip) -> u8 {
        let mut previous_s = None;
        self.best_score(clip.moments().map(|(time_s, body)| {
            let dt_s = time_s - previous_s.replace(time_s).unwrap_or(time_s);
            (Duration::from_secs_f32(dt_s), body.clone())
        }))
    }

    fn accepts(&self, done: &Posture) -> bool {
        if self.rivals.contains(&done.name) {
            return false;
        }
        if !self.is_movement() {
            let verdict = self.judge(&done.shown, &Allowance::default());
            return verdict.is_some_and(|verdict| verdict.accepted());
        }
        // A child goes on until they are praised, so the movement is made twice over.
        let routine = done.routine(&Build::standard(), Side::Left);
        self.score_of(2 * routine.length(), |age| routine.at(age)) > 0
    }

    fn best_score(&self, moments: impl Iterator<Item = (Duration, NormalisedBody)>) -> u8 {
        let allowance = Allowance::default();
        let mut attempt = PostureAttempt::default();
        let mut best = 0;
        for (dt, body) in moments {
            attempt.update(dt, self, Some(&body), &allowance, HOLD);
            if let Some(verdict) = attempt.verdict().filter(|_| attempt.is_done()) {
                best = best.max(verdict.score());
            }
        }
        best
    }
}
