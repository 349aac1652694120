//! What a child has learnt: how much help each posture, question and step still needs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Prompting;
use crate::output::{Outcome, TrialRecord};

/// The level of a try that has every kind of help.
pub(crate) const FULL_HELP: u32 = 4;
/// Help fades, or the wait before it grows, after this many successes running.
const SUCCESSES_TO_FADE: u32 = 2;
/// A posture is mastered after this many unprompted first tries running.
const SUCCESSES_TO_MASTER: u32 = 2;
/// Under time delay, the wait grows and shrinks by this many seconds.
const DELAY_STEP_S: u32 = 2;
const LONGEST_DELAY_S: u32 = 10;

/// How a child stands with all that they have been asked. Recordings store this, so its fields keep
/// their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learning {
    /// By the name that trials are logged under.
    each: BTreeMap<String, Standing>,
}

/// How a child stands with one posture, question or step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standing {
    /// Under most-to-least, the level of the next first try.
    pub level: u32,
    /// Under time delay, the wait before help.
    pub delay_s: u32,
    successes_at_level: u32,
    successes_at_delay: u32,
    unprompted_running: u32,
}

impl Learning {
    /// Takes in a trial that was played under `prompting`. Trials must come oldest first. One that
    /// an adult helped with, or that could not be scored, changes nothing.
    pub fn note(&mut self, trial: &TrialRecord, prompting: Prompting) {
        if trial.helped || !matches!(trial.outcome, Outcome::Matched | Outcome::Missed) {
            return;
        }
        let standing = self.each.entry(trial.posture.clone()).or_default();
        standing.note(trial, prompting);
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }

    /// Whether the child's latest first tries at `posture` were all unprompted.
    pub fn has_mastered(&self, posture: &str) -> bool {
        self.standing(posture).unprompted_running >= SUCCESSES_TO_MASTER
    }

    /// How the child stands with what trials are logged under `subject`.
    pub(crate) fn standing(&self, subject: &str) -> Standing {
        self.each.get(subject).copied().unwrap_or_default()
    }
}

impl Default for Standing {
    /// What is new gets full help, at once.
    fn default() -> Self {
        Self {
            level: FULL_HELP,
            delay_s: 0,
            successes_at_level: 0,
            successes_at_delay: 0,
            unprompted_running: 0,
        }
    }
}

impl Standing {
    fn note(&mut self, trial: &TrialRecord, prompting: Prompting) {
        let is_matched = trial.outcome == Outcome::Matched;
        // A task's four levels of help stand for the four levels of a try.
        let level = match trial.prompt {
            Some(prompt) => prompt as u32 + 1,
            None => trial.level,
        };
        self.fade(level.clamp(1, FULL_HELP), is_matched);
        if let Some(delay_s) = trial.delay_s {
            // The child's time to answer may have cut the wait short.
            self.delay_s = self.delay_s.min(delay_s.ceil() as u32);
        }
        if prompting == Prompting::TimeDelay {
            self.adjust_delay(level > 1, is_matched);
        }
        if is_matched && !trial.was_prompted() {
            self.unprompted_running += 1;
        } else if trial.level == 1 || !is_matched {
            self.unprompted_running = 0;
        }
    }

    fn fade(&mut self, level: u32, is_matched: bool) {
        if !is_matched {
            self.level = (level + 1).min(FULL_HELP);
            self.successes_at_level = 0;
            return;
        }
        if level != self.level {
            self.level = level;
            self.successes_at_level = 0;
        }
        self.successes_at_level += 1;
        if self.successes_at_level >= SUCCESSES_TO_FADE {
            self.level = (level - 1).max(1);
            self.successes_at_level = 0;
        }
    }

    /// To wait for the help is no mistake. Only a miss with the help shortens the wait.
    fn adjust_delay(&mut self, had_help: bool, is_matched: bool) {
        if is_matched {
            self.successes_at_delay += 1;
            if self.successes_at_delay >= SUCCESSES_TO_FADE {
                self.delay_s = (self.delay_s + DELAY_STEP_S).min(LONGEST_DELAY_S);
                self.successes_at_delay = 0;
            }
        } else if had_help {
            self.delay_s = self.delay_s.saturating_sub(DELAY_STEP_S);
            self.successes_at_delay = 0;
        }
    }
}
