//! Lists the postures and movements that somebody did in a recording, using the same judge as play.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Allowance, Normaliser, PostureAttempt, Skeleton};
use serde::Serialize;

use crate::content::Library;
use crate::output::{SideUsed, rounded};

/// Watches one recording.
pub struct Spotter<'a> {
    library: &'a Library,
    allowance: Allowance,
    normaliser: Normaliser,
    now: Option<Duration>,
    /// The attempt at each posture, and its index in `spotted` once it has lasted long enough.
    holds: BTreeMap<&'a str, (PostureAttempt, Option<usize>)>,
    spotted: Vec<Spotted>,
}

/// One thing that was done.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spotted {
    pub name: String,
    pub side: SideUsed,
    /// Seconds from the start of the recording.
    pub from: f64,
    pub to: f64,
    pub score: u8,
    pub quality: f64,
    /// How many times a movement went there and back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repetitions: Option<u32>,
}

/// A posture is listed once it has been held for this long.
const HELD: Duration = Duration::from_millis(300);

impl<'a> Spotter<'a> {
    /// Watches for everything in `library`.
    pub fn new(library: &'a Library, allowance: Allowance) -> Self {
        Self {
            library,
            allowance,
            normaliser: Normaliser::default(),
            now: None,
            holds: BTreeMap::new(),
            spotted: Vec::new(),
        }
    }

    /// Takes in the player, if they were seen, in the frame at `time`.
    pub fn see(&mut self, time: Duration, player: Option<&Skeleton>) {
        let dt = time.saturating_sub(self.now.unwrap_or(time));
        self.now = Some(time);
        self.judge(dt, time, player);
    }

    /// Takes in a lone picture, in which whatever is done counts as held.
    pub fn see_still(&mut self, player: Option<&Skeleton>) {
        self.judge(HELD, Duration::ZERO, player);
    }

    /// What was done, in the order in which it began.
    pub fn finish(mut self) -> Vec<Spotted> {
        self.spotted.sort_by(|a, b| a.from.total_cmp(&b.from));
        self.spotted
    }

    fn judge(&mut self, dt: Duration, time: Duration, player: Option<&Skeleton>) {
        let body = player.and_then(|player| self.normaliser.see(dt, player));
        for posture in self.library.postures() {
            let attempt_at = |name: &str| Some(&self.holds.get(name)?.0);
            let is_outdone = posture.is_outdone(&self.allowance, attempt_at);
            let (attempt, place) = self.holds.entry(&posture.name).or_default();
            let repetitions_before = attempt.repetitions();
            let age_before = attempt.age();
            if is_outdone {
                attempt.start_over();
            }
            attempt.update(dt, posture, body.as_ref(), &self.allowance, HELD);
            let has_started_over = attempt.age() < age_before;
            if has_started_over {
                *place = None;
                attempt.restart_count();
            }
            if !attempt.is_done() {
                continue;
            }
            let Some(verdict) = attempt.verdict() else {
                continue;
            };
            let goes_on = if posture.is_movement() {
                attempt.repetitions() > repetitions_before
            } else {
                attempt.now().is_some_and(|now| now.accepted())
            };
            let repetitions = if posture.is_movement() {
                Some(attempt.repetitions().max(1))
            } else {
                None
            };
            let spotted = Spotted {
                name: posture.name.clone(),
                side: verdict.side.into(),
                from: rounded(time.saturating_sub(attempt.age()).as_secs_f64()),
                to: rounded(time.as_secs_f64()),
                score: verdict.score(),
                quality: rounded(verdict.quality),
                repetitions,
            };
            match *place {
                Some(at) if goes_on => self.spotted[at] = spotted,
                Some(_) => {}
                None => {
                    *place = Some(self.spotted.len());
                    self.spotted.push(spotted);
                }
            }
        }
    }
}
