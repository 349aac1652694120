//! Max's queue: lines, demonstrations and the closing film, played in order.

use std::collections::VecDeque;
use std::time::Duration;

use body::{Choreography, Routine};
use serde::{Deserialize, Serialize};

use super::avatar::Avatar;
use super::journal::Journal;
use super::player::Player;
use super::speech::Speech;
use super::trials::Trials;
use crate::Profile;
use crate::scene::AlbumPage;

/// What Max is doing and has still to do.
#[derive(Clone, Debug)]
pub(crate) struct Performer {
    pub avatar: Avatar,
    pub speech: Speech,
    pub(super) queue: VecDeque<Act>,
}

/// Something that holds `Time` still until it is over. Recordings store these, so the names of the
/// variants and their fields are fixed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Act {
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
    /// Come to rest, then show the steps of a sequence. `age` is `None` until they have begun.
    ShowSteps {
        trial: u64,
        choreography: Choreography,
        age: Option<Duration>,
    },
    /// Come to rest, then begin a trial in which the child follows Max.
    Lead {
        trial: u64,
    },
    Leading {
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
        match self.queue.front_mut() {
            Some(Act::Album { age, .. }) => *age += dt,
            Some(Act::ShowSteps {
                choreography,
                age: Some(age),
                ..
            }) => {
                *age += dt;
                self.avatar.pose(choreography.at(*age));
            }
            _ => {}
        }
    }

    /// Starts whatever can start now, and tells the open trials what the players have been shown.
    pub fn proceed(&mut self, players: &mut [Player], journal: &mut Journal) {
        let is_unsaved = any(players, |trials| trials.is_unsaved);
        while let Some(act) = self.queue.front_mut() {
            match act {
                Act::Say(text) => *act = Act::Saying(self.speech.add(std::mem::take(text))),
                Act::Saying(id) if self.speech.is_pending(*id) => break,
                Act::ShowSteps { trial, .. } | Act::Lead { trial } | Act::Leading { trial }
                    if !any(players, |trials| trials.is_open(*trial)) =>
                {
                    self.queue.pop_front();
                }
                Act::Demonstrate { .. } | Act::Lead { .. } | Act::ShowSteps { age: None, .. }
                    if !self.avatar.come_to_rest() || is_unsaved =>
                {
                    break;
                }
                Act::Ask { .. } if is_unsaved => break,
                Act::ShowSteps {
                    choreography, age, ..
                } => {
                    if *age.get_or_insert_default() < choreography.length() {
                        break;
                    }
                    self.queue.pop_front();
                }
                &mut Act::Lead { trial } => {
                    each(players, |trials| trials.demonstration_began(trial));
                    *act = Act::Leading { trial };
                }
                Act::Leading { .. } => break,
                &mut Act::Demonstrate {
                    trial,
                    routine,
                    animated,
                } => {
                    self.avatar.show(routine, animated);
                    each(players, |trials| trials.demonstration_began(trial));
                    *act = Act::Demonstrating { trial };
                }
                // A quick child may have matched a movement while Max is still showing it.
                Act::Demonstrating { .. }
                    if !self.avatar.has_shown() && any(players, Trials::is_demonstrated) =>
                {
                    break;
                }
                &mut Act::Demonstrating { trial } => {
                    each(players, |trials| trials.demonstration_ended(trial));
                    self.queue.pop_front();
                }
                &mut Act::Ask { trial } => {
                    each(players, |trials| trials.demonstration_began(trial));
                    each(players, |trials| trials.demonstration_ended(trial));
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
            each(players, Trials::max_spoke);
        }
        if !any(players, Trials::is_demonstrated)
            && self.steps_on_show().is_none()
            && !matches!(self.queue.front(), Some(Act::Demonstrating { .. }))
        {
            self.avatar.release();
        }
    }

    pub fn stop(&mut self, journal: &mut Journal) {
        self.queue.clear();
        self.speech.stop(journal);
    }

    /// Ends all that Max shows or is to show, apart from what he does outside a trial and
    /// `may_go_on` with. His lines are kept.
    pub fn stop_showing(&mut self, may_go_on: impl Fn(&str) -> bool) {
        self.queue.retain(|act| match act {
            Act::Say(_) | Act::Saying(_) | Act::Doing | Act::Album { .. } => true,
            Act::Do(name, _) => may_go_on(name),
            _ => false,
        });
        if !self.avatar.doing().is_some_and(may_go_on) {
            self.avatar.come_to_rest();
        }
    }

    /// Drops each line that `is_unwanted`, unless Max has begun to say it.
    pub fn drop_lines(&mut self, is_unwanted: impl Fn(&str) -> bool) {
        self.queue
            .retain(|act| !matches!(act, Act::Say(line) if is_unwanted(line)));
        let begun = self
            .speech
            .age
            .and(self.speech.lines.front())
            .map(|line| line.id);
        self.speech
            .lines
            .retain(|line| Some(line.id) == begun || !is_unwanted(&line.text));
    }

    /// Whether `line` is waiting in the queue.
    pub fn will_say(&self, line: &str) -> bool {
        let mut queued = self.queue.iter();
        queued.any(|act| matches!(act, Act::Say(text) if text == line))
    }

    /// Lets Max finish the line that he is saying, and drops all the rest.
    pub fn drop_what_is_queued(&mut self) {
        self.queue.clear();
        let under_way = usize::from(self.speech.age.is_some());
        self.speech.lines.truncate(under_way);
    }

    /// Drops the line that Max is saying, and those that come straight after it.
    pub fn cut_speech_short(&mut self, journal: &mut Journal) {
        self.speech.stop(journal);
        while matches!(self.queue.front(), Some(Act::Say(_) | Act::Saying(_))) {
            self.queue.pop_front();
        }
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

    /// Makes Max start again from the first step, if he is showing a sequence.
    pub fn rewind_steps(&mut self) {
        if let Some(Act::ShowSteps { age, .. }) = self.queue.front_mut() {
            *age = None;
        }
    }

    /// The sequence that Max is showing, and how long ago he began.
    pub fn steps_on_show(&self) -> Option<(&Choreography, Duration)> {
        match self.queue.front()? {
            Act::ShowSteps {
                choreography, age, ..
            } => Some((choreography, (*age)?)),
            _ => None,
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

fn any(players: &[Player], is_so: impl Fn(&Trials) -> bool) -> bool {
    players.iter().any(|player| is_so(&player.trials))
}

fn each(players: &mut [Player], tell: impl Fn(&mut Trials)) {
    for player in players {
        tell(&mut player.trials);
    }
}
