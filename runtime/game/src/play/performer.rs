//! Max's queue: lines, demonstrations and the closing film, played in order.

use std::collections::VecDeque;
use std::time::Duration;

use body::Routine;
use serde::{Deserialize, Serialize};

use super::avatar::Avatar;
use super::journal::Journal;
use super::speech::Speech;
use super::trials::Trials;
use crate::Profile;
use crate::scene::AlbumPage;

/// What Max is doing and has still to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Performer {
    pub avatar: Avatar,
    pub speech: Speech,
    queue: VecDeque<Act>,
}

/// Something that holds `Time` still until it is over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Act {
    Say(String),
    Saying(u64),
    /// Come to rest, then show `routine` for the trial with this serial number.
    Demonstrate {
        trial: u64,
        routine: Routine,
        animated: bool,
    },
    Demonstrating {
        trial: u64,
    },
    /// Begin a trial that is not shown.
    Ask {
        trial: u64,
    },
    /// Go into the posture or movement of this name, outside any trial.
    Do(String, Routine),
    Doing,
    Album {
        pages: usize,
        age: Duration,
    },
}

/// More than this waiting is a script that talks faster than Max can.
const LONGEST_QUEUE: usize = 200;

impl Performer {
    pub fn new(profile: &Profile) -> Self {
        Self {
            avatar: Avatar::new(profile),
            speech: Speech::default(),
            queue: VecDeque::new(),
        }
    }

    /// Fails once the queue is so long that the script must have a mistake in it.
    pub fn check_queue_length(&self) -> Result<(), String> {
        if self.queue.len() + self.speech.len() < LONGEST_QUEUE {
            return Ok(());
        }
        Err(format!(
            "Max already has {LONGEST_QUEUE} things waiting; wait for !MaxIsBusy before giving him more"
        ))
    }

    pub fn enqueue(&mut self, act: Act) {
        self.queue.push_back(act);
    }

    pub fn advance(&mut self, dt: Duration, journal: &mut Journal) {
        self.avatar.advance(dt);
        self.speech.advance(dt, journal);
        if let Some(Act::Album { age, .. }) = self.queue.front_mut() {
            *age += dt;
        }
    }

    /// Starts whatever can start now, and tells the open trial what the child has been shown.
    pub fn proceed(&mut self, trials: &mut Trials, journal: &mut Journal) {
        while let Some(act) = self.queue.front_mut() {
            match act {
                Act::Say(text) => *act = Act::Saying(self.speech.add(std::mem::take(text))),
                Act::Saying(id) if self.speech.is_pending(*id) => break,
                Act::Demonstrate { .. } if !self.avatar.come_to_rest() => break,
                Act::Demonstrate { .. } | Act::Ask { .. } if trials.is_unsaved => break,
                &mut Act::Demonstrate {
                    trial,
                    routine,
                    animated,
                } => {
                    self.avatar.show(routine, animated);
                    trials.demonstration_began(trial);
                    *act = Act::Demonstrating { trial };
                }
                // A quick child may have matched a movement while Max is still showing it.
                Act::Demonstrating { .. }
                    if !self.avatar.has_shown() && trials.is_demonstrated() =>
                {
                    break;
                }
                &mut Act::Demonstrating { trial } => {
                    trials.demonstration_ended(trial);
                    self.queue.pop_front();
                }
                &mut Act::Ask { trial } => {
                    trials.demonstration_began(trial);
                    trials.demonstration_ended(trial);
                    self.queue.pop_front();
                }
                Act::Do(name, routine) => {
                    self.avatar.keep_doing(std::mem::take(name), *routine);
                    *act = Act::Doing;
                }
                Act::Doing if !self.avatar.has_shown() => break,
                Act::Album { pages, age }
                    if age.as_secs_f32() < *pages as f32 * AlbumPage::LENGTH_S =>
                {
                    break;
                }
                Act::Saying(_) | Act::Doing | Act::Album { .. } => _ = self.queue.pop_front(),
            }
        }
        if self.speech.start_next(journal) {
            trials.max_spoke();
        }
        if !trials.is_demonstrated()
            && !matches!(self.queue.front(), Some(Act::Demonstrating { .. }))
        {
            self.avatar.release();
        }
    }

    pub fn stop(&mut self, journal: &mut Journal) {
        self.queue.clear();
        self.speech.stop(journal);
    }

    /// Breaks off the line that Max is saying, to be said again later. The queue is kept.
    pub fn interrupt_speech(&mut self, journal: &mut Journal) {
        let Some((old_id, new_id)) = self.speech.break_off(journal) else {
            return;
        };
        if let Some(Act::Saying(id)) = self.queue.front_mut()
            && *id == old_id
        {
            *id = new_id;
        }
    }

    pub fn holds_time(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.holds_time() || self.speech.len() > 0
    }

    /// The page of the closing film that is up, and for how many seconds it has been.
    pub fn album_page(&self) -> Option<(usize, f32)> {
        let Some(Act::Album { age, .. }) = self.queue.front() else {
            return None;
        };
        let age_s = age.as_secs_f32();
        let page = (age_s / AlbumPage::LENGTH_S) as usize;
        Some((page, age_s % AlbumPage::LENGTH_S))
    }
}
