//! Max's lines, one at a time.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::journal::Journal;
use crate::output::{Cue, Event};

/// The line being spoken and those behind it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Speech {
    lines: VecDeque<Line>,
    /// How long the first line has been under way.
    age: Option<Duration>,
    issued: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Line {
    id: u64,
    text: String,
}

/// About how long `text` takes to say. A simulated clock times lines by this.
pub fn speaking_time(text: &str) -> Duration {
    const LEAD: Duration = Duration::from_millis(400);
    const EACH_LETTER: Duration = Duration::from_millis(60);
    LEAD + EACH_LETTER * u32::try_from(text.chars().count()).unwrap_or(u32::MAX)
}

/// A line that the stage never reports is over after twice its expected length and this much more.
const GRACE: Duration = Duration::from_secs(8);

impl Speech {
    /// Queues a line, and gives its id.
    pub fn add(&mut self, text: String) -> u64 {
        self.issued += 1;
        self.lines.push_back(Line {
            id: self.issued,
            text,
        });
        self.issued
    }

    /// Starts the next line if none is under way. True if it did.
    pub fn start_next(&mut self, journal: &mut Journal) -> bool {
        if self.age.is_some() {
            return false;
        }
        let Some(Line { id, text }) = self.lines.front().cloned() else {
            return false;
        };
        self.age = Some(Duration::ZERO);
        journal.log(Event::Said { text: text.clone() });
        journal.cue(Cue::Say { id, text });
        true
    }

    pub fn advance(&mut self, dt: Duration, journal: &mut Journal) {
        if let (Some(age), Some(line)) = (&mut self.age, self.lines.front()) {
            *age += dt;
            if *age > speaking_time(&line.text) * 2 + GRACE {
                journal.cue(Cue::StopSpeaking);
                self.finish(line.id);
            }
        }
    }

    pub fn finish(&mut self, id: u64) {
        if self.lines.front().is_some_and(|line| line.id == id) {
            self.lines.pop_front();
            self.age = None;
        }
    }

    /// Cuts the line short, to be said again from its start. The line gets a new id, since the
    /// stage will still report the old one as finished. Returns the old id and the new.
    pub fn break_off(&mut self, journal: &mut Journal) -> Option<(u64, u64)> {
        self.age.take()?;
        journal.cue(Cue::StopSpeaking);
        self.issued += 1;
        let line = self.lines.front_mut()?;
        let old_id = line.id;
        line.id = self.issued;
        Some((old_id, line.id))
    }

    pub fn stop(&mut self, journal: &mut Journal) {
        if self.age.take().is_some() {
            journal.cue(Cue::StopSpeaking);
        }
        self.lines.clear();
    }

    pub fn is_pending(&self, id: u64) -> bool {
        self.lines.iter().any(|line| line.id == id)
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// The text of the line that is under way.
    pub fn caption(&self) -> Option<&str> {
        let line = self.lines.front()?;
        if self.age.is_some() {
            Some(&line.text)
        } else {
            None
        }
    }
}
