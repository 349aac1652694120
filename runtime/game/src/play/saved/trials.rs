//! The stored form of a player's trials.
//!
//! Starting a session clears them. So the only trial that can be stored is one that was opened in
//! the session's first step, and nothing has been seen of it yet.

use std::time::Duration;

use acta::Value;
use body::Side;
use serde::{Deserialize, Serialize};
use world::task::Prompt;

use crate::output::{HintLevel, Outcome, Reason, Shown};
use crate::play::trial::{Ask, Form, Prompted, Trial};
use crate::play::trials::Trials;
use crate::{Learning, Profile};

/// The stored form of `Trials`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedTrials {
    latest: Option<SavedTrial>,
    misses: u32,
    #[serde(default)]
    question: Value,
    #[serde(default)]
    tells_questions_apart: bool,
    opened: u64,
    closed: u32,
    is_unsaved: bool,
    #[serde(default, skip_serializing_if = "Learning::is_empty")]
    learning: Learning,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_arm: Option<Side>,
}

impl From<Trials> for SavedTrials {
    fn from(live: Trials) -> Self {
        Self {
            latest: live.latest.map(Into::into),
            misses: live.misses,
            question: live.question,
            tells_questions_apart: live.tells_questions_apart,
            opened: live.opened,
            closed: live.closed,
            is_unsaved: live.is_unsaved,
            learning: live.learning,
            last_arm: live.last_arm,
        }
    }
}

impl SavedTrials {
    pub(super) fn restore(self, profile: Profile) -> Trials {
        Trials {
            level_of_miss: self.latest.as_ref().map_or(0, |trial| trial.level),
            latest: self.latest.map(Into::into),
            misses: self.misses,
            question: self.question,
            tells_questions_apart: self.tells_questions_apart,
            opened: self.opened,
            closed: self.closed,
            is_unsaved: self.is_unsaved,
            learning: self.learning,
            last_arm: self.last_arm,
            ..Trials::new(profile)
        }
    }
}

/// The stored form of `Trial`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedTrial {
    ask: SavedAsk,
    serial: u64,
    level: u32,
    outcome: Option<Outcome>,
    reason: Option<Reason>,
    age: Option<Duration>,
    shown_at: Option<Duration>,
    follows_on: bool,
    spoken: bool,
    hinted: bool,
    #[serde(default)]
    prompt: Option<Prompt>,
    #[serde(default)]
    is_approximate: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prompted: Option<Prompted>,
}

impl From<Trial> for SavedTrial {
    fn from(live: Trial) -> Self {
        Self {
            ask: live.ask.into(),
            serial: live.serial,
            level: live.level,
            outcome: live.outcome,
            reason: live.reason,
            age: live.age,
            shown_at: live.shown_at,
            follows_on: live.follows_on,
            spoken: live.spoken,
            hinted: live.hinted,
            prompt: live.prompt,
            is_approximate: live.is_approximate,
            prompted: live.prompted,
        }
    }
}

impl From<SavedTrial> for Trial {
    fn from(saved: SavedTrial) -> Self {
        let mut trial = Self::new(saved.ask.into(), saved.serial, saved.level);
        trial.outcome = saved.outcome;
        trial.reason = saved.reason;
        trial.age = saved.age;
        trial.shown_at = saved.shown_at;
        trial.follows_on = saved.follows_on;
        trial.spoken = saved.spoken;
        trial.hinted = saved.hinted;
        trial.prompt = saved.prompt;
        trial.is_approximate = saved.is_approximate;
        trial.prompted = saved.prompted;
        trial
    }
}

/// The stored form of `Ask`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedAsk {
    posture: String,
    kinds: Vec<String>,
    shown: Shown,
    side: Option<Side>,
    hints: HintLevel,
    #[serde(default)]
    form: Form,
}

impl From<Ask> for SavedAsk {
    fn from(live: Ask) -> Self {
        Self {
            posture: live.posture,
            kinds: live.kinds,
            shown: live.shown,
            side: live.side,
            hints: live.hints,
            form: live.form,
        }
    }
}

impl From<SavedAsk> for Ask {
    fn from(saved: SavedAsk) -> Self {
        Self {
            posture: saved.posture,
            kinds: saved.kinds,
            shown: saved.shown,
            side: saved.side,
            hints: saved.hints,
            form: saved.form,
        }
    }
}
