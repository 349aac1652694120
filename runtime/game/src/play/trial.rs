//! One try at one posture: what the child did in it, and its line in the log.

use std::time::Duration;

use body::{Limb, NormalisedBody, Posture, PostureAttempt, Side, Verdict, smoothing_factor};
use serde::{Deserialize, Serialize};
use world::task::Prompt;

use crate::Profile;
use crate::content::Library;
use crate::output::{HintLevel, Imitation, Outcome, Reason, Shown, TrialRecord, rounded};

/// What a trial asks of the child.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    /// The posture, or the script's label.
    pub posture: String,
    /// The posture's [kinds](Posture::kinds).
    pub kinds: Vec<String>,
    pub shown: Shown,
    /// Max's own side that leads, unless both do.
    pub side: Option<Side>,
    pub hints: HintLevel,
}

impl Ask {
    /// The posture that the judge is to look for. `None` if the script judges the trial itself.
    pub(crate) fn judged_posture<'a>(&self, library: &'a Library) -> Option<&'a Posture> {
        if self.shown == Shown::Script {
            return None;
        }
        library.posture(&self.posture)
    }

    /// What is asked in a trial that the script or its task judges.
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
    /// `None` while the trial is open.
    pub outcome: Option<Outcome>,
    pub reason: Option<Reason>,
    /// How long ago the demonstration began; `None` while it is still queued.
    pub age: Option<Duration>,
    /// The trial's age when the demonstration ended.
    pub shown_at: Option<Duration>,
    pub effort: PostureAttempt,
    /// The child was in the posture before it was shown, and has not yet left it.
    pub already_held: bool,
    /// The child was shown this posture in the previous try. If they are already in it, that is a
    /// late answer and counts.
    pub follows_on: bool,
    /// The child's own limb to move and the side that they lead with, while they are not yet
    /// holding.
    wrong_limb: Option<(Limb, Option<Side>)>,
    pub spoken: bool,
    /// A limb has glowed.
    pub hinted: bool,
    /// In a task, the most help that the trial's step has been given.
    #[serde(default)]
    pub prompt: Option<Prompt>,
    /// The script judges this trial, and gives its match a score of 1.
    #[serde(default)]
    pub is_approximate: bool,
    pub helped: bool,
    /// The therapist, and not the judge, said that the child was right.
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
    /// The child is doing that posture, whenever they began.
    pub is_doing: bool,
    pub too_far: bool,
}

/// The share of a trial that must have been seen for it to count as a miss.
const SCORABLE_SHARE: f32 = 0.7;
/// The child has this long to try for themselves before a limb glows.
const BEFORE_HINTS: Duration = Duration::from_millis(1500);
/// A hint stays on one limb for at least this long.
const POINTING_OUT: Duration = Duration::from_millis(1200);
const ATTEMPT_SMOOTHING_S: f32 = 0.2;
/// A wobble out of a posture and back is not yet a new answer.
const RELEASE: Duration = Duration::from_millis(200);

impl Trial {
    pub fn new(ask: Ask, serial: u64, level: u32) -> Self {
        let begun = if ask.shown == Shown::Script {
            Some(Duration::ZERO)
        } else {
            None
        };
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
        if age.is_zero() && observation.is_doing && !self.follows_on {
            self.already_held = true;
        }
        *age += dt;
        let Some(posture) = observation.posture else {
            if observation.body.is_some() && !observation.too_far {
                self.in_view += dt;
            }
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
        if verdict.is_some() && !observation.too_far {
            self.in_view += dt;
        }
        if self.already_held {
            let has_let_go = verdict.is_some() && !observation.is_doing;
            self.released_for = if has_let_go {
                self.released_for + dt
            } else {
                Duration::ZERO
            };
            self.already_held = self.released_for < RELEASE;
            self.effort = PostureAttempt::default();
            return false;
        }
        self.point_out(dt, verdict);
        if self.hint().is_some() {
            self.hinted = true;
        }
        self.track_best(dt, verdict);
        self.effort.is_done()
    }

    /// Keeps the best verdict so far, for the log of a miss. Smoothing stops one lucky frame from
    /// counting.
    fn track_best(&mut self, dt: Duration, verdict: Option<Verdict>) {
        let Some(now) = verdict else {
            self.attempt = None;
            return;
        };
        let before = self.attempt.map_or(0.0, |attempt| attempt.quality);
        let quality = before + (now.quality - before) * smoothing_factor(dt, ATTEMPT_SMOOTHING_S);
        self.attempt = Some(Verdict { quality, ..now });
        if self
            .best
            .is_none_or(|best| quality.total_cmp(&best.quality).is_ge())
        {
            self.best = self.attempt;
        }
    }

    /// Why the trial would be unscorable if it were closed now without a match.
    pub fn doubt(&self) -> Option<Reason> {
        if self.already_held {
            Some(Reason::AlreadyHeld)
        } else if self.share_in_view() < SCORABLE_SHARE {
            Some(Reason::OutOfView)
        } else {
            None
        }
    }

    /// The child's own limb that glows now, and the side that they lead with.
    pub fn hint(&self) -> Option<(Limb, Option<Side>)> {
        let is_due = self.ask.hints != HintLevel::None && self.since_shown()? >= BEFORE_HINTS;
        if is_due { self.wrong_limb } else { None }
    }

    /// How long ago the demonstration ended.
    fn since_shown(&self) -> Option<Duration> {
        Some(self.age?.saturating_sub(self.shown_at?))
    }

    /// Chooses the limb to hint at. It stays chosen for a while, so that the hint does not flicker
    /// between two equally wrong arms.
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
        match self.age {
            Some(age) if !age.is_zero() => self.in_view.div_duration_f32(age),
            _ => 0.0,
        }
    }

    /// The time from the end of the demonstration to the start of the child's hold or movement.
    fn response_time(&self) -> Duration {
        let since_shown = self.since_shown().unwrap_or_default();
        since_shown.saturating_sub(self.effort.age())
    }

    pub fn record(&self, number: u32, outcome: Outcome) -> TrialRecord {
        let is_matched = outcome == Outcome::Matched;
        // A match that the script or the therapist gave may have no verdict from the judge.
        let held = if is_matched {
            self.effort.verdict()
        } else {
            None
        };
        let score = match (outcome, held) {
            (Outcome::Matched, Some(held)) => Some(held.score()),
            (Outcome::Matched, None) if self.is_approximate => Some(1),
            (Outcome::Matched, None) => Some(2),
            (Outcome::Missed, _) => Some(0),
            (Outcome::Unscorable | Outcome::Interrupted | Outcome::Skipped, _) => None,
        };
        let verdict = if outcome == Outcome::Missed {
            self.best
        } else {
            held
        };
        let limb = if score == Some(2) {
            None
        } else {
            verdict.map(|verdict| verdict.worst)
        };
        let response_s = if is_matched && !self.by_therapist {
            Some(rounded(self.response_time().as_secs_f64()))
        } else {
            None
        };
        let imitation = match (held.and_then(|held| held.side), self.ask.side) {
            (Some(own), Some(shown)) if own == shown => Some(Imitation::Anatomical),
            (Some(_), Some(_)) => Some(Imitation::Mirrored),
            _ => None,
        };
        TrialRecord {
            number,
            posture: self.ask.posture.clone(),
            kinds: self.ask.kinds.clone(),
            level: self.level,
            outcome,
            reason: self.reason,
            score,
            quality: verdict.map(|verdict| rounded(verdict.quality)),
            response_s,
            side: held.map(|held| held.side.into()),
            imitation,
            limb,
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
