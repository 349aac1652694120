//! Several postures and movements, made one after another without a stop.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Routine, Stance};

/// A stretch of movement that begins and ends at rest. Recordings store this, so the names of its
/// fields are fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choreography {
    rest: Stance,
    passages: Vec<Passage>,
}

/// The part of a choreography in which one thing is done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Passage {
    /// The name of the posture or movement. A pause has none.
    name: Option<String>,
    routine: Routine,
    length: Duration,
}

impl Choreography {
    /// Each passage begins with this long a change from the one before.
    pub const CHANGE: Duration = Duration::from_millis(600);

    /// A choreography in which the body stays at `rest`.
    pub fn new(rest: Stance) -> Self {
        Self {
            rest,
            passages: Vec::new(),
        }
    }

    /// Adds the posture or movement called `name`, which is kept up for `length`.
    pub fn add(&mut self, name: &str, routine: Routine, length: Duration) {
        self.passages.push(Passage {
            name: Some(name.to_owned()),
            routine,
            length,
        });
    }

    /// Adds a return to rest.
    pub fn add_pause(&mut self, length: Duration) {
        self.passages.push(Passage {
            name: None,
            routine: Routine::holding(self.rest),
            length,
        });
    }

    /// How long the whole takes.
    pub fn length(&self) -> Duration {
        self.passages.iter().map(|passage| passage.length).sum()
    }

    /// How many passages are over at this age.
    pub fn passages_done(&self, age: Duration) -> usize {
        self.place_at(age).0
    }

    /// The posture or movement that is being done at this age.
    pub fn name_at(&self, age: Duration) -> Option<&str> {
        self.passages.get(self.passages_done(age))?.name.as_deref()
    }

    /// The stance at this age. After the end, the body returns to rest.
    pub fn at(&self, age: Duration) -> Stance {
        let (place, since_start) = self.place_at(age);
        let stance = match self.passages.get(place) {
            Some(passage) => passage.at(since_start),
            None => self.rest,
        };
        if since_start >= Self::CHANGE {
            return stance;
        }
        let before = match self.passages[..place].last() {
            Some(passage) => passage.at(passage.length),
            None => self.rest,
        };
        let progress = since_start.div_duration_f32(Self::CHANGE);
        let eased = progress * progress * (3.0 - 2.0 * progress);
        before.blend(&stance, eased)
    }

    /// The place of the passage that is under way at this age, and how long ago it began.
    fn place_at(&self, age: Duration) -> (usize, Duration) {
        let mut since_start = age;
        for (place, passage) in self.passages.iter().enumerate() {
            if since_start < passage.length {
                return (place, since_start);
            }
            since_start -= passage.length;
        }
        (self.passages.len(), since_start)
    }
}

impl Passage {
    /// The routine waits at its start until the change into it is over.
    fn at(&self, age: Duration) -> Stance {
        self.routine.at(age.saturating_sub(Choreography::CHANGE))
    }
}
