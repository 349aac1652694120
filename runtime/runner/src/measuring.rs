//! Measures how far the child moves during one session, for its log.

use std::time::Duration;

use body::Person;
use game::{Action, Event, Game};
use measures::{Measurer, Measures};
use records::{Entry, LogLine};

pub struct Measuring {
    /// The child's place among the players.
    place: usize,
    measurer: Measurer,
    /// The time since the session began, with its pauses.
    now: Duration,
    /// When the latest trial closed, if its stretch of play is still going on.
    trial_closed: Option<Duration>,
    /// When a line was last due.
    last_due: Duration,
    last_logged: Option<Measures>,
}

/// The measures so far are logged this often, so that a power cut loses little.
const INTERVAL: Duration = Duration::from_secs(60);
/// An arm that an adult has lifted is still up when its trial closes, and takes this long to come
/// down.
const SETTLING: Duration = Duration::from_secs(2);

impl Measuring {
    pub fn new(game: &Game, place: usize) -> Self {
        Self {
            place,
            measurer: Measurer::new(&game.profile_of(place).allowance(None).left_out),
            now: Duration::ZERO,
            trial_closed: None,
            last_due: Duration::ZERO,
            last_logged: None,
        }
    }

    /// Moves on by `dt`, and gives a line for the log if one is due.
    pub fn advance(&mut self, dt: Duration, game: &Game) -> Option<LogLine> {
        self.now += dt;
        // Until the next trial is under way, the therapist can still say that they helped with the
        // last.
        let has_settled = self
            .trial_closed
            .is_some_and(|closed| self.now >= closed + SETTLING);
        if has_settled && game.asking_of(self.place).is_some() {
            self.trial_closed = None;
            self.measurer.next_stretch();
        }
        if self.now < self.last_due + INTERVAL {
            return None;
        }
        self.last_due = self.now;
        self.line(game.session_time_s())
    }

    /// Takes in a new frame, with the player if they are to be measured in it.
    pub fn see(&mut self, player: Option<&Person>) {
        self.measurer.see(self.now, player);
    }

    /// Takes in an event that is being logged.
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Trial(trial) => {
                self.trial_closed = Some(self.now);
                self.measurer.note_trial(trial.number);
                if trial.helped {
                    self.measurer.note_help();
                }
            }
            Event::Therapist {
                action: Action::Helped,
                ..
            } => self.measurer.note_help(),
            _ => {}
        }
    }

    /// The line with the measures so far, at the time `t`. `None` if it would say nothing new.
    pub fn line(&mut self, t: f64) -> Option<LogLine> {
        let measures = self.measurer.measures();
        let is_news = match &self.last_logged {
            Some(logged) => *logged != measures,
            None => !measures.is_empty(),
        };
        if !is_news {
            return None;
        }
        self.last_logged = Some(measures.clone());
        let entry = Entry::Measures(Box::new(measures));
        Some(LogLine { t, entry })
    }
}
