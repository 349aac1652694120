//! Keeps the sessions of whoever plays in one place.

use std::time::Duration;

use body::Person;
use game::{Game, Logged};
use records::{Beginning, Entry, LogLine, Recorder, Speed};

use crate::measuring::Measuring;

pub(super) struct Keeper {
    pub recorder: Recorder,
    pub place: usize,
    /// `None` unless a session is open in this place.
    measuring: Option<Measuring>,
    /// The open session is of a child who has not joined, so it is not being stored yet.
    is_held: bool,
}

impl Keeper {
    pub fn new(recorder: Recorder, place: usize) -> Self {
        Self {
            recorder,
            place,
            measuring: None,
            is_held: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.measuring.is_some()
    }

    /// A replay has to begin where the game did. So a latecomer's session begins with the others',
    /// and is stored once they have joined.
    pub fn begin(&mut self, game: &Game, beginning: Beginning, has_joined: bool) {
        self.measuring = Some(Measuring::new(game, self.place));
        self.is_held = !has_joined;
        if has_joined {
            self.recorder.begin(beginning);
        } else {
            self.recorder.hold(beginning);
        }
    }

    pub fn confirm_if_joined(&mut self, game: &Game) {
        if self.is_held && game.has_joined(self.place) {
            self.is_held = false;
            self.recorder.confirm();
        }
    }

    /// Logs an event. The session's end is given the `speed`, and the measures come before it.
    pub fn write(&mut self, logged: Logged, speed: Option<Speed>) {
        if let Some(measuring) = &mut self.measuring {
            measuring.note(&logged.event);
        }
        let mut line = LogLine::from(logged);
        if let Entry::End { speed: logged, .. } = &mut line.entry {
            *logged = speed;
            if let Some(mut measuring) = self.measuring.take()
                && let Some(measures) = measuring.line(line.t)
            {
                self.recorder.append(measures);
            }
        }
        self.recorder.append(line);
    }

    pub fn pass_time(&mut self, dt: Duration, game: &Game) {
        if let Some(measuring) = &mut self.measuring
            && let Some(line) = measuring.advance(dt, game)
        {
            self.recorder.append(line);
        }
    }

    /// Takes in a new frame, with the child if they are to be measured in it.
    pub fn measure(&mut self, child: Option<&Person>) {
        if let Some(measuring) = &mut self.measuring {
            measuring.see(child);
        }
    }
}
