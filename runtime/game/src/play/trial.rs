//! One try at one posture: what the child did in it, and its line in the log.

use std::time::Duration;

use body::{Limb, NormalisedBody, Posture, PostureAttempt, Side, Verdict, smoothing_factor};
use serde::{Deserialize, Serialize};
use world::task::Prompt;

use crate::Profile;
use crate::output::{HintLevel, Imitation, Outcome, Reason, Shown, TrialRecord, rounded};

/// What a trial asks of the child.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    /// The posture, or the script's label.
    pub posture: String,
    /// What [`Posture::kinds`] says of it.
    pub kinds: Vec<String>,
    pub shown: Shown,
    /// Max's own side that leads, unless both do.
    pub side: Option<Side>,
    pub hints: HintLevel,
}

impl Ask {
    /// One that no judge looks at.
    pub(crate) fn of_script(label: &str) -> Self {
        Self {
            posture: label.into(),
            kinds: Vec::new(),
            shown: Shown::Script,
            side: None,
            hints: HintLevel::None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub ask: Ask,
    pub serial: u64,
    pub level: u32,
    /// `None` while it is open.
    pub outcome: Option<Outcome>,
    pub reason: Option<Reason>,
    /// How long ago the demonstration began; `None` while it is still queued.
    pub age: Option<Duration>,
    /// The trial's age when the demonstration ended.
    pub shown_at: Option<Duration>,
    pub effort: PostureAttempt,
    /// The child was in the posture before it was shown, and has not yet left it.
    pub already_held: bool,
    /// The child has seen this posture in the try before, so to be in it already is a late answer.
    pub follows_on: bool,
    /// The child's own limb to move and the side that they lead with, while they are not yet holding.
    wrong_limb: Option<(Limb, Option<Side>)>,
    pub spoken: bool,
    /// A limb has glowed.
    pub hinted: bool,
    /// In a task, the most help that its step has been given.
    #[serde(default)]
    pub prompt: Option<Prompt>,
    /// The script, which judges it, gives it a score of 1.
    #[serde(default)]
    pub is_approximate: bool,
    pub helped: bool,
    /// The therapist, and not the judge, said that it was right.
    pub by_therapist: bool,
    pointed_out_for: Duration,
    /// How long the child has been seen out of a posture that they already held.
    released_for: Duration,
    /// The child's present attempt, smoothed.
    attempt: Option<Verdict>,
    in_view: Duration,
    best: Option<Verdict>,
}

/// What the camera made of the child in one step.
#[derive(Clone, Copy)]
pub(crate) struct Observation<'a> {
    pub body: Option<&'a NormalisedBody>,
    /// The trial's posture, unless the script judges it.
    pub posture: Option<&'a Posture>,
    /// They are doing that posture, whenever they began.
    pub is_doing: bool,
    pub too_far: bool,
}

/// The share of a trial that must have been seen for it to count as a miss.
const SCORABLE_SHARE: f32 = 0.7;
/// The child has this long to try for themselves before a limb glows.
const BEFORE_HINTS: Duration = Duration::from_millis(1500);
const POINTING_OUT: Duration = Duration::from_millis(1200);
const ATTEMPT_SMOOTHING_S: f32 = 0.2;
/// A wobble out of a posture and back is not yet a new answer.
const RELEASE: Duration = Duration::from_millis(200);

impl Trial {
    pub fn new(ask: Ask, serial: u64, level: u32) -> Self {
        let begun = (ask.shown == Shown::Script).then_some(Duration::ZERO);
        Self {
            ask,
            serial,
            level,
            outcome: None,
            reason: None,
            age: begun,
            shown_at: begun,
            effort: PostureAttempt::default(),
            already_held: false,
            follows_on: false,
            wrong_limb: None,
            spoken: false,
            hinted: false,
            prompt: None,
            is_approximate: false,
            helped: false,
            by_therapist: false,
            pointed_out_for: Duration::ZERO,
            released_for: Duration::ZERO,
            attempt: None,
            in_view: Duration::ZERO,
            best: None,
        }
    }

    /// Takes in what the child did for the last `dt`. True once they have done what was asked.
    pub fn observe(&mut self, dt: Duration, observation: Observation, profile: &Profile) -> bool {
        let Some(age) = &mut self.age else {
            return false;
        };
        self.already_held |= age.is_zero() && observation.is_doing && !self.follows_on;
        *age += dt;
        let Some(posture) = observation.posture else {
            self.in_view += if observation.body.is_some() && !observation.too_far {
                dt
            } else {
                Duration::ZERO
            };
            return false;
        };
        self.effort.update(
            dt,
            posture,
            observation.body,
            &profile.allowance(self.ask.side),
            profile.hold(),
        );
        let verdict = self.effort.now();
        self.in_view += if verdict.is_some() && !observation.too_far {
            dt
        } else {
            Duration::ZERO
        };
        if self.already_held {
            let has_let_go = verdict.is_some() && !observation.is_doing;
            self.released_for = if has_let_go {
                self.released_for + dt
            } else {
                Duration::ZERO
            };
            (self.already_held, self.effort) =
                (self.released_for < RELEASE, PostureAttempt::default());
            return false;
        }
        self.point_out(dt, verdict);
        self.hinted |= self.hint().is_some();
        self.attempt = verdict.map(|now| {
            let before = self.attempt.map_or(0.0, |attempt| attempt.quality);
            Verdict {
                quality: before
                    + (now.quality - before) * smoothing_factor(dt, ATTEMPT_SMOOTHING_S),
                ..now
            }
        });
        self.best = self
            .best
            .into_iter()
            .chain(self.attempt)
            .max_by(|a, b| a.quality.total_cmp(&b.quality));
        self.effort.is_done()
    }

    /// Why the trial would be unscorable if it were closed now without a match.
    pub fn doubt(&self) -> Option<Reason> {
        let unseen = (self.share_in_view() < SCORABLE_SHARE).then_some(Reason::OutOfView);
        self.already_held.then_some(Reason::AlreadyHeld).or(unseen)
    }

    /// The child's own limb that glows now, and the side that they lead with.
    pub fn hint(&self) -> Option<(Limb, Option<Side>)> {
        let is_due = self.ask.hints != HintLevel::None && self.since_shown()? >= BEFORE_HINTS;
        self.wrong_limb.filter(|_| is_due)
    }

    /// How long ago the demonstration ended.
    fn since_shown(&self) -> Option<Duration> {
        Some(self.age?.saturating_sub(self.shown_at?))
    }

    /// A limb that is pointed out stays so for a while: two equally wrong arms must not flicker.
    fn point_out(&mut self, dt: Duration, verdict: Option<Verdict>) {
        self.pointed_out_for += dt;
        if self.effort.progress() > 0.0 {
            self.wrong_limb = None;
        } else if self.wrong_limb.is_none() || self.pointed_out_for >= POINTING_OUT {
            self.wrong_limb = verdict.map(|verdict| (verdict.worst, verdict.side));
            self.pointed_out_for = Duration::ZERO;
        }
    }

    fn share_in_view(&self) -> f32 {
        self.age
            .filter(|age| !age.is_zero())
            .map_or(0.0, |age| self.in_view.div_duration_f32(age))
    }

    pub fn record(&self, number: u32, outcome: Outcome) -> TrialRecord {
        let held = self
            .effort
            .verdict()
            .filter(|_| outcome == Outcome::Matched);
        let (score, verdict) = match outcome {
            Outcome::Matched => (
                Some(held.map_or(2 - u8::from(self.is_approximate), |held| held.score())),
                held,
            ),
            Outcome::Missed => (Some(0), self.best),
            Outcome::Unscorable | Outcome::Interrupted | Outcome::Skipped => (None, None),
        };
        let response = self
            .since_shown()
            .unwrap_or_default()
            .saturating_sub(self.effort.age());
        let sides = held.and_then(|held| held.side).zip(self.ask.side);
        TrialRecord {
            number,
            posture: self.ask.posture.clone(),
            kinds: self.ask.kinds.clone(),
            level: self.level,
            outcome,
            reason: self.reason,
            score,
            quality: verdict.map(|verdict| rounded(verdict.quality)),
            response_s: (outcome == Outcome::Matched && !self.by_therapist)
                .then(|| rounded(response.as_secs_f64())),
            side: held.map(|held| held.side.into()),
            imitation: sides.map(|(own, max)| {
                if own == max {
                    Imitation::Anatomical
                } else {
                    Imitation::Mirrored
                }
            }),
            limb: verdict
                .filter(|_| score != Some(2))
                .map(|verdict| verdict.worst),
            shown: self.ask.shown,
            shown_side: self.ask.side,
            spoken: self.spoken,
            hints: self.ask.hints,
            hinted: self.hinted,
            prompt: self.prompt,
            helped: self.helped,
            by_therapist: self.by_therapist,
            in_view: rounded(self.share_in_view()),
            length_s: rounded(self.age.unwrap_or_default().as_secs_f64()),
        }
    }
}
