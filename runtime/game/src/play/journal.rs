//! Tracks whether a session is open, and gathers the events and cues of each step.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::name::without_name;
use crate::output::{Cue, Event, Logged, Output, rounded};

/// Stamps events with the session's time, and drops those that fall outside a session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Journal {
    phase: Phase,
    age: Duration,
    /// How much of `age` was spent paused.
    paused_for: Duration,
    pub is_paused: bool,
    /// The child's name, which stays out of the log.
    name: Option<String>,
    #[serde(skip)]
    pub output: Output,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Closed,
    Active,
    /// The session has ended, but Max's last lines are still to be logged.
    Ending {
        reason: String,
    },
}

impl Journal {
    pub fn new(name: Option<String>) -> Self {
        let name = name.filter(|name| !name.trim().is_empty());
        Self {
            phase: Phase::Closed,
            age: Duration::ZERO,
            paused_for: Duration::ZERO,
            is_paused: false,
            name,
            output: Output::default(),
        }
    }

    pub fn open(&mut self) {
        self.phase = Phase::Active;
        self.age = Duration::ZERO;
        self.paused_for = Duration::ZERO;
        self.log(Event::Session);
    }

    /// Ends the session. If it is ended twice, the first reason is the one that is logged.
    pub fn end(&mut self, reason: &str) {
        if self.is_active() {
            self.phase = Phase::Ending {
                reason: reason.to_owned(),
            };
        }
    }

    /// Writes the last line of a session that has ended.
    pub fn close(&mut self) {
        if let Phase::Ending { reason } = self.phase.clone() {
            self.log(Event::End { reason });
            self.phase = Phase::Closed;
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        if self.is_open() {
            self.age += dt;
            if self.is_paused {
                self.paused_for += dt;
            }
        }
    }

    pub fn is_active(&self) -> bool {
        self.phase == Phase::Active
    }

    pub fn is_open(&self) -> bool {
        self.phase != Phase::Closed
    }

    pub fn age_s(&self) -> f64 {
        rounded(self.age.as_secs_f64())
    }

    /// The session's age without its pauses.
    pub fn played_s(&self) -> f64 {
        rounded((self.age - self.paused_for).as_secs_f64())
    }

    pub fn without_name(&self, text: &str) -> String {
        match &self.name {
            Some(name) => without_name(text, name),
            None => text.to_owned(),
        }
    }

    pub fn log(&mut self, mut event: Event) {
        for text in event.texts() {
            *text = self.without_name(text);
        }
        if self.is_open() {
            self.output.events.push(Logged {
                t: self.age_s(),
                event,
            });
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.output.cues.push(cue);
    }
}
