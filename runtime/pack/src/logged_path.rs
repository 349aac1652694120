//! Notices when a replay no longer takes the path that the log shows.

use std::collections::VecDeque;

use game::{Event, Logged};

/// The lines of a log that a replay has not yet reached.
pub(crate) struct LoggedPath(VecDeque<Logged>);

/// Where a replay left the logged path.
pub(crate) struct Departure {
    /// How many of the step's events came before it.
    pub events_on_path: usize,
    /// The session's time at that point, in seconds.
    pub at_s: f64,
}

/// A landmark that comes this many seconds early or late still counts as the logged one.
pub(crate) const LEEWAY_S: f64 = 1.0;

impl LoggedPath {
    pub fn new(log: Vec<Logged>) -> Self {
        Self(log.into())
    }

    /// Ticks off the `events` of a step that ended at `now_s`. Once the log has run out, as after a
    /// power cut, nothing counts as a departure.
    pub fn check(&mut self, events: &[Logged], now_s: f64) -> Option<Departure> {
        for (place, line) in events.iter().enumerate() {
            if !is_landmark(&line.event) {
                continue;
            }
            let next = self.next_landmark()?;
            if !is_same_landmark(line, &self.0[next]) {
                return Some(Departure {
                    events_on_path: place,
                    at_s: line.t,
                });
            }
            self.0.drain(..=next);
        }
        let due_s = self.0[self.next_landmark()?].t;
        if now_s > due_s + LEEWAY_S {
            return Some(Departure {
                events_on_path: events.len(),
                at_s: now_s,
            });
        }
        None
    }

    /// The lines that are still to be shown after a departure at `at_s`.
    pub fn rest(mut self, at_s: f64) -> VecDeque<Logged> {
        while self
            .0
            .pop_front_if(|line| line.t < at_s && !is_landmark(&line.event))
            .is_some()
        {}
        self.0
    }

    fn next_landmark(&self) -> Option<usize> {
        self.0.iter().position(|line| is_landmark(&line.event))
    }
}

/// The path is marked by these events. Others, such as Max's lines, can differ by a child's name.
fn is_landmark(event: &Event) -> bool {
    matches!(
        event,
        Event::State { .. } | Event::Trial(_) | Event::End { .. }
    )
}

fn is_same_landmark(replayed: &Logged, logged: &Logged) -> bool {
    let is_same_event = match (&replayed.event, &logged.event) {
        (Event::State { name }, Event::State { name: logged }) => name == logged,
        (Event::Trial(record), Event::Trial(logged)) => record.number == logged.number,
        (Event::End { .. }, Event::End { .. }) => true,
        _ => false,
    };
    is_same_event && (replayed.t - logged.t).abs() <= LEEWAY_S
}
