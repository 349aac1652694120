//! Takes the loudspeaker's sound out of the microphone's.
//!
//! [`search`] finds the delay between the two, [`clock`] follows its drift, [`room`] learns the
//! echo, and [`trust`] says whether that works. Nothing is suppressed, so a child who speaks over
//! the loudspeaker is left as they were.

mod clock;
mod fourier;
mod history;
mod room;
mod search;
mod trust;

use std::collections::VecDeque;

use self::clock::Clock;
use self::history::History;
use self::room::{Room, SPAN};
use self::search::{HEARD, LONGEST_DELAY, PLAYED, Search};
use self::trust::Trust;
use crate::{BLOCK, power, quantile};

/// What has been found out about the loudspeaker's echo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Echo {
    /// Too little has been played to tell.
    #[default]
    Unknown,
    /// The microphone does not hear the loudspeaker.
    Absent,
    Cancelled,
    /// The microphone hears the loudspeaker in a way that cannot be foretold.
    Uncancelled,
}

pub struct Canceller {
    heard: History,
    played: History,
    search: Search,
    path: Option<Path>,
    /// An offset that the last search found, and the next must confirm.
    candidate: Option<i64>,
    /// The power of each recent block from the microphone, after cancelling.
    powers: VecDeque<f32>,
    /// How many searches in a row have found the microphone still while the loudspeaker played.
    still_searches: usize,
    /// How many blocks have been played with a sound in them since cancelling last worked.
    failed_blocks: usize,
    /// The number of the last played sample that had a sound in it.
    last_sound: Option<i64>,
}

/// The way from the loudspeaker to the microphone, once it has been found.
struct Path {
    clock: Clock,
    room: Room,
    trust: Trust,
}

/// One block from the microphone, without its echo.
pub struct Cleaned {
    pub samples: Vec<f32>,
    /// The most power that may be the loudspeaker's. `None` if all of it may be.
    pub ceiling: Option<f32>,
}

/// The delay is searched for four times a second.
const SEARCH_EVERY: i64 = 16 * BLOCK as i64;
/// Two offsets that are this near are the same one.
const SAME_WITHIN: i64 = 6;
/// The known offset is given up if it has less than this share of another's strength.
const OUTDONE_BELOW: f32 = 0.4;
/// The room's response starts this long before its strongest point, which may be a reflection.
const LEAD: usize = 160;
/// The strong part of a room's response lasts this many samples.
const EARLY_ECHO: usize = 1000;
/// Two unrelated voices share less than this of their power.
const ALIKE: f32 = 0.08;
/// Played sound with less power than this is silence.
pub const SILENT: f32 = 1e-7;
/// The microphone's noise is judged from the last 4 s.
const POWERS_KEPT: usize = 250;
/// A microphone is still if no block of the last second has this many times the power of its noise.
const STILL_WITHIN: f32 = 6.0;
const STILL_SEARCHES: usize = 4;
/// Cancelling is said not to work after 8 s of sound without success.
const PATIENCE: usize = 500;

impl Canceller {
    pub fn new() -> Self {
        Self {
            heard: History::new(HEARD),
            played: History::new(PLAYED),
            search: Search::new(),
            path: None,
            candidate: None,
            powers: VecDeque::new(),
            still_searches: 0,
            failed_blocks: 0,
            last_sound: None,
        }
    }

    /// Takes the next samples that went to the loudspeaker. They must come before their echo does.
    pub fn play(&mut self, samples: &[f32]) {
        self.played.push(samples);
        if power(samples) > SILENT {
            self.last_sound = Some(self.played.end());
        }
    }

    pub fn echo(&self) -> Echo {
        match &self.path {
            Some(path) if path.trust.ceiling().is_some() => Echo::Cancelled,
            None if self.still_searches >= STILL_SEARCHES => Echo::Absent,
            _ if self.failed_blocks > PATIENCE => Echo::Uncancelled,
            _ => Echo::Unknown,
        }
    }

    /// How many samples after it is played a sound is heard, if that is known.
    pub fn delay(&self) -> Option<usize> {
        let offset = self.path.as_ref()?.clock.offset() as i64;
        usize::try_from(self.played.end() - self.heard.end() - offset).ok()
    }

    /// Whether the loudspeaker's sound may still be in the room.
    pub fn is_sounding(&self) -> bool {
        let lasts = self.delay().unwrap_or(LONGEST_DELAY / 2) + SPAN;
        let is_recent = |last: i64| self.played.end() - last < lasts as i64;
        self.last_sound.is_some_and(is_recent)
    }

    /// Whether some cleaned `samples`, which ended `ago` samples before the latest, are still much
    /// like what was played. That happens when Max has a pitch that the room has not yet been heard
    /// to carry.
    pub fn is_played(&self, samples: &[f32], ago: usize) -> bool {
        let Some(path) = &self.path else {
            return false;
        };
        let heard = &samples[samples.len().saturating_sub(HEARD)..];
        let last = (self.heard.end() - ago as i64 + LEAD as i64) as f64 + path.clock.offset();
        let count = heard.len() + EARLY_ECHO;
        let played = self.played.read(last - count as f64, count);
        self.search.likeness(heard, &played) > ALIKE
    }

    /// Takes the echo out of the next [`BLOCK`] samples from the microphone.
    pub fn clean(&mut self, block: &[f32]) -> Cleaned {
        self.heard.push(block);
        if self.heard.end() % SEARCH_EVERY == 0 && self.is_sounding() {
            self.find_path();
        }
        if !self.is_in_reach() || self.still_searches >= STILL_SEARCHES {
            self.path = None;
        }
        let cleaned = self.cancel(block);
        self.powers.push_back(power(&cleaned.samples));
        if self.powers.len() > POWERS_KEPT {
            self.powers.pop_front();
        }
        match cleaned.ceiling {
            Some(_) => self.failed_blocks = 0,
            None => self.failed_blocks += usize::from(self.is_sounding()),
        }
        cleaned
    }

    fn cancel(&mut self, block: &[f32]) -> Cleaned {
        let is_sounding = self.is_sounding();
        let noise = self.noise();
        let Some(Path { clock, room, trust }) = &mut self.path else {
            return Cleaned {
                samples: block.to_vec(),
                ceiling: (self.echo() == Echo::Absent).then_some(0.0),
            };
        };
        clock.advance();
        if !is_sounding {
            return Cleaned {
                samples: block.to_vec(),
                ceiling: trust.ceiling().and(Some(0.0)),
            };
        }
        let last = (self.heard.end() + LEAD as i64) as f64 + clock.offset();
        let foretold = room.foretell(&self.played.read(last - SPAN as f64, SPAN));
        let pairs = block.iter().zip(&foretold.samples);
        let left: Vec<f32> = pairs.map(|(heard, echo)| heard - echo).collect();
        let (error, expected) = room.learn(&left);
        clock.correct(&foretold.slope, &error, &expected);
        trust.observe(&foretold, &left, noise);
        trust.compare(&foretold, &error);
        if trust.is_alarmed() && trust.ceiling().is_some() {
            *trust = Trust::default();
            room.doubt(gain(&self.heard, &self.played));
        }
        Cleaned {
            samples: left,
            ceiling: trust.ceiling(),
        }
    }

    /// Whether the path's delay is one that sound can have. It is not, once either stream has
    /// stopped for a while.
    fn is_in_reach(&self) -> bool {
        let Some(path) = &self.path else {
            return false;
        };
        let delay = self.played.end() - self.heard.end() - path.clock.offset() as i64;
        (-(BLOCK as i64)..(LONGEST_DELAY + SPAN) as i64).contains(&delay)
    }

    /// Searches for the delay, and moves to it if two searches in a row find the same new one.
    fn find_path(&mut self) {
        let agreement = self.search.compare(&self.heard, &self.played);
        let candidate = self.candidate.take();
        let Some((offset, strength)) = agreement.best() else {
            self.note_stillness();
            return;
        };
        self.still_searches = 0;
        let is_confirmed = candidate.is_some_and(|it| (it - offset).abs() < LEAD as i64);
        self.candidate = Some(offset);
        let gain = gain(&self.heard, &self.played);
        match &mut self.path {
            Some(path) => {
                let known = agreement.near(path.clock.offset() as i64, SAME_WITHIN);
                if is_confirmed && known < OUTDONE_BELOW * strength {
                    path.clock.jump(offset);
                    path.room.doubt(gain);
                    path.trust = Trust::default();
                }
            }
            None if is_confirmed => {
                self.path = Some(Path {
                    clock: Clock::new(offset),
                    room: Room::new(gain),
                    trust: Trust::default(),
                });
            }
            None => {}
        }
    }

    /// Counts a search in which the microphone did not stir, though a sound's echo was due.
    fn note_stillness(&mut self) {
        let due = &self.played.latest(HEARD)[..HEARD / 2];
        if power(due) < 1000.0 * SILENT {
            return;
        }
        let last_second = self.heard.latest(HEARD);
        let loudest = last_second.chunks(BLOCK).map(power).fold(0.0, f32::max);
        if loudest <= STILL_WITHIN * self.noise() {
            self.still_searches += 1;
        } else if self.still_searches < STILL_SEARCHES {
            self.still_searches = 0;
        }
    }

    /// The power that the microphone has when nothing is to be heard.
    fn noise(&self) -> f32 {
        quantile(self.powers.iter().copied(), 0.1).unwrap_or(0.0)
    }
}

/// Roughly by how much the way to the microphone multiplies the played sound's power.
fn gain(heard: &History, played: &History) -> f32 {
    power(&heard.latest(HEARD)) / power(&played.latest(PLAYED)).max(SILENT)
}

#[cfg(test)]
mod tests;
