//! Judges one trial, from the moment that it is put to the player.

use std::time::Duration;

use body::{Limb, NormalisedBody, PostureAttempt, Side, Verdict, smoothing_factor};

use crate::percepts::TrialReading;
use crate::requests::TrialRequest;

/// What is known so far of one trial.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrialJudge {
    pub serial: u64,
    age: Duration,
    attempt: PostureAttempt,
    is_in_view: bool,
    already_held: bool,
    /// How long the player has been seen out of a posture that they already held.
    released_for: Duration,
    wrong_limb: Option<(Limb, Option<Side>)>,
    /// How long that limb has been the one to hint at.
    pointed_out_for: Duration,
    /// The verdicts on the latest moments, smoothed.
    smoothed: Option<Verdict>,
    best: Option<Verdict>,
}

/// What the camera made of the player in one step.
#[derive(Clone, Copy)]
pub(crate) struct Observation<'a> {
    pub body: Option<&'a NormalisedBody>,
    /// The player is doing the trial's posture, whenever they began.
    pub is_doing: bool,
    /// The player is doing something else, which explains their movement better.
    pub is_outdone: bool,
    pub is_too_far: bool,
}

const POINTING_OUT: Duration = Duration::from_millis(1200);
const SMOOTHING_S: f32 = 0.2;
/// A wobble out of a posture and back is not yet a new answer.
const RELEASE: Duration = Duration::from_millis(200);

impl TrialJudge {
    pub fn new(serial: u64) -> Self {
        Self {
            serial,
            ..Self::default()
        }
    }

    /// Takes in what the player did for the last `dt`. A posture must be held for `hold`.
    pub fn observe(
        &mut self,
        dt: Duration,
        observation: Observation,
        trial: &TrialRequest,
        hold: Duration,
    ) {
        if self.age.is_zero() && observation.is_doing && !trial.follows_on {
            self.already_held = true;
        }
        self.age += dt;
        let Some(posture) = trial.posture else {
            self.is_in_view = observation.body.is_some() && !observation.is_too_far;
            return;
        };
        if observation.is_outdone {
            self.attempt.start_over();
        }
        self.attempt
            .update(dt, posture, observation.body, &trial.allowance, hold);
        let verdict = self.attempt.now();
        self.is_in_view = verdict.is_some() && !observation.is_too_far;
        if self.already_held {
            let has_let_go = verdict.is_some() && !observation.is_doing;
            self.released_for = if has_let_go {
                self.released_for + dt
            } else {
                Duration::ZERO
            };
            self.already_held = self.released_for < RELEASE;
            self.attempt = PostureAttempt::default();
            return;
        }
        self.point_out(dt, verdict);
        self.track_best(dt, verdict);
    }

    pub fn reading(&self) -> TrialReading {
        // A skeleton that makes no sense can give a quality that is no number. That cannot be
        // stored.
        let usable =
            |verdict: Option<Verdict>| verdict.filter(|verdict| verdict.quality.is_finite());
        TrialReading {
            is_in_view: self.is_in_view,
            already_held: self.already_held,
            is_done: self.attempt.is_done(),
            progress: self.attempt.progress(),
            held_for: self.attempt.age(),
            now: usable(self.attempt.now()),
            held: usable(self.attempt.verdict()),
            best: usable(self.best),
            wrong_limb: self.wrong_limb,
        }
    }

    /// Chooses the limb to hint at. It stays chosen for a while, so that the hint does not flicker
    /// between two equally wrong arms.
    fn point_out(&mut self, dt: Duration, verdict: Option<Verdict>) {
        self.pointed_out_for += dt;
        if self.attempt.progress() > 0.0 {
            self.wrong_limb = None;
        } else if self.wrong_limb.is_none() || self.pointed_out_for >= POINTING_OUT {
            self.wrong_limb = verdict.map(|verdict| (verdict.worst, verdict.side));
            self.pointed_out_for = Duration::ZERO;
        }
    }

    /// Keeps the best verdict so far. Smoothing stops one lucky frame from counting.
    fn track_best(&mut self, dt: Duration, verdict: Option<Verdict>) {
        let Some(now) = verdict else {
            self.smoothed = None;
            return;
        };
        let before = self.smoothed.map_or(0.0, |smoothed| smoothed.quality);
        let quality = before + (now.quality - before) * smoothing_factor(dt, SMOOTHING_S);
        self.smoothed = Some(Verdict { quality, ..now });
        if self
            .best
            .is_none_or(|best| quality.total_cmp(&best.quality).is_ge())
        {
            self.best = self.smoothed;
        }
    }
}
