//! Tracks whether a session is open, and gathers the events and cues of each step.

use std::time::Duration;

use crate::name::{without_name, without_names};
use crate::output::{Cue, Event, Logged, Output, rounded};

/// Stamps events with the session's time, and drops those that fall outside a session.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    phase: Phase,
    age: Duration,
    /// How much of `age` was spent paused.
    paused_for: Duration,
    pub is_paused: bool,
    /// Each player's name, which stays out of the log.
    names: Vec<Option<String>>,
    pub output: Output,
}

#[derive(Clone, Debug, Default, PartialEq)]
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
    pub fn new(names: impl Iterator<Item = Option<String>>) -> Self {
        let names = names.map(|name| name.filter(|name| !name.trim().is_empty()));
        Self {
            phase: Phase::Closed,
            age: Duration::ZERO,
            paused_for: Duration::ZERO,
            is_paused: false,
            names: names.collect(),
            output: Output::default(),
        }
    }

    pub fn open(&mut self) {
        self.phase = Phase::Active;
        self.age = Duration::ZERO;
        self.paused_for = Duration::ZERO;
        self.log(Event::Session);
    }

    /// Takes the session up at `age`, whatever phase it was in. Nothing is logged.
    pub fn resume_at(&mut self, age: Duration) {
        self.phase = Phase::Active;
        self.age = age;
        self.paused_for = self.paused_for.min(age);
    }

    /// Why the session has ended, while Max's last lines are still to be logged.
    pub fn ending(&self) -> Option<&str> {
        match &self.phase {
            Phase::Ending { reason } => Some(reason),
            Phase::Closed | Phase::Active => None,
        }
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
        match self.names.as_slice() {
            [Some(name)] => without_name(text, name),
            names => without_names(text, names),
        }
    }

    pub fn log(&mut self, event: Event) {
        self.log_for(None, event);
    }

    /// Logs `event` for the `player` at one place of a group, or else for everybody.
    pub fn log_for(&mut self, player: Option<usize>, mut event: Event) {
        for text in event.texts() {
            *text = self.without_name(text);
        }
        if self.is_open() {
            self.output.events.push(Logged {
                t: self.age_s(),
                player,
                event,
            });
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.output.cues.push(cue);
    }
}
