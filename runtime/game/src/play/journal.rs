//! The session's span, and the events and cues that a step gathers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::name::without_name;
use crate::output::{Cue, Event, Logged, Output, rounded};

/// Stamps events with the session's time, and drops those that fall outside a session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Journal {
    phase: Phase,
    age: Duration,
    /// How much of that was spent paused.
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
    /// Ended, but Max's last lines are still to be logged.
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
        (self.phase, self.age, self.paused_for) = (Phase::Active, Duration::ZERO, Duration::ZERO);
        self.log(Event::Session);
    }

    /// The first reason given is the one that is logged.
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
            self.paused_for += if self.is_paused { dt } else { Duration::ZERO };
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
        self.name
            .as_ref()
            .map_or_else(|| text.to_owned(), |name| without_name(text, name))
    }

    pub fn log(&mut self, mut event: Event) {
        event
            .texts()
            .into_iter()
            .for_each(|text| *text = self.without_name(text));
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
