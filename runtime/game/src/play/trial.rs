//! One try at one posture: what the child did in it, and its line in the log.

use std::time::Duration;

use body::{Limb, Posture, Side};
use perception::TrialReading;
use serde::{Deserialize, Serialize};
use world::task::Prompt;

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

#[derive(Clone, Debug)]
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
    /// What the judge last made of the trial.
    pub reading: TrialReading,
    /// The child was shown this posture in the previous try. If they are already in it, that is a
    /// late answer and counts.
    pub follows_on: bool,
    pub spoken: bool,
    /// A limb has glowed.
    pub hinted: bool,
    /// In a task, the most help that the trial's step has been given.
    pub prompt: Option<Prompt>,
    /// The script judges this trial, and gives its match a score of 1.
    pub is_approximate: bool,
    pub helped: bool,
    /// The therapist, and not the judge, said that the child was right.
    pub by_therapist: bool,
    /// How long the child has been seen well enough to be judged.
    pub(super) in_view: Duration,
}

/// The share of a trial that must have been seen for it to count as a miss.
const SCORABLE_SHARE: f32 = 0.7;
/// The child has this long to try for themselves before a limb glows.
const BEFORE_HINTS: Duration = Duration::from_millis(1500);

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
            reading: TrialReading::default(),
            follows_on: false,
            spoken: false,
            hinted: false,
            prompt: None,
            is_approximate: false,
            helped: false,
            by_therapist: false,
            in_view: Duration::ZERO,
        }
    }

    /// Takes in what the judge made of the last `dt`. A trial that is still queued takes nothing.
    pub fn observe(&mut self, dt: Duration, reading: TrialReading) {
        let Some(age) = &mut self.age else { return };
        *age += dt;
        self.reading = reading;
        if reading.is_in_view {
            self.in_view += dt;
        }
        if self.hint().is_some() {
            self.hinted = true;
        }
    }

    /// Why the trial would be unscorable if it were closed now without a match.
    pub fn doubt(&self) -> Option<Reason> {
        if self.reading.already_held {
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
        if is_due {
            self.reading.wrong_limb
        } else {
            None
        }
    }

    /// How long ago the demonstration ended.
    fn since_shown(&self) -> Option<Duration> {
        Some(self.age?.saturating_sub(self.shown_at?))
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
        since_shown.saturating_sub(self.reading.held_for)
    }

    pub fn record(&self, number: u32, outcome: Outcome) -> TrialRecord {
        let is_matched = outcome == Outcome::Matched;
        // A match that the script or the therapist gave may have no verdict from the judge.
        let held = if is_matched { self.reading.held } else { None };
        let score = match (outcome, held) {
            (Outcome::Matched, Some(held)) => Some(held.score()),
            (Outcome::Matched, None) if self.is_approximate => Some(1),
            (Outcome::Matched, None) => Some(2),
            (Outcome::Missed, _) => Some(0),
            (Outcome::Unscorable | Outcome::Interrupted | Outcome::Skipped, _) => None,
        };
        let verdict = if outcome == Outcome::Missed {
            self.reading.best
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
