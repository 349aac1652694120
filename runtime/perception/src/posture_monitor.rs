//! What the player is doing, as far as the judge can tell.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Allowance, NormalisedBody, Posture, PostureAttempt};

use crate::percepts::{PostureReading, rounded};
use crate::requests::Request;

/// Follows every posture and movement at once.
#[derive(Clone, Debug, Default)]
pub(crate) struct PostureMonitor {
    pub postures: BTreeMap<String, MonitoredPosture>,
}

/// What is known of one posture.
#[derive(Clone, Debug, Default)]
pub(crate) struct MonitoredPosture {
    pub attempt: PostureAttempt,
    /// How long the player has been in view without the parts that this posture needs.
    pub(crate) hidden: Duration,
}

/// A posture whose parts have been out of view this long is not offered.
const OUT_OF_VIEW: Duration = Duration::from_millis(250);

impl PostureMonitor {
    pub fn update(&mut self, dt: Duration, body: Option<&NormalisedBody>, request: &Request) {
        for posture in &request.postures {
            let is_outdone = self.is_outdone(posture, &request.allowance);
            // This runs for every posture in every step, and `entry` would clone the name each
            // time.
            let monitored = match self.postures.get_mut(&posture.name) {
                Some(monitored) => monitored,
                None => self.postures.entry(posture.name.clone()).or_default(),
            };
            if is_outdone {
                monitored.attempt.start_over();
            }
            // Only the repetitions of this step are counted here. The game adds them up.
            monitored.attempt.restart_count();
            let led = request
                .led_by
                .iter()
                .find(|(name, _)| *name == posture.name);
            let one_sided = led.map(|&(_, side)| Allowance {
                side: Some(side),
                ..request.allowance.clone()
            });
            let allowance = one_sided.as_ref().unwrap_or(&request.allowance);
            monitored
                .attempt
                .update(dt, posture, body, allowance, request.hold);
            if body.is_some() {
                monitored.hidden = if monitored.attempt.now().is_some() {
                    Duration::ZERO
                } else {
                    monitored.hidden + dt
                };
            }
        }
    }

    /// Whether one of the rivals of `posture` explains better what the player is doing.
    pub fn is_outdone(&self, posture: &Posture, allowance: &Allowance) -> bool {
        posture.is_outdone(allowance, |name| Some(&self.postures.get(name)?.attempt))
    }

    pub fn is_doing(&self, name: &str) -> bool {
        let monitored = self.postures.get(name);
        monitored.is_some_and(|monitored| monitored.attempt.verdict().is_some())
    }

    /// The reading of each posture of which there is something to say.
    pub fn readings(&self, with_qualities: bool) -> BTreeMap<String, PostureReading> {
        let mut readings = BTreeMap::new();
        for (name, MonitoredPosture { attempt, hidden }) in &self.postures {
            let quality = match attempt.now() {
                Some(now) if with_qualities => rounded(now.quality),
                _ => 0.0,
            };
            let reading = PostureReading {
                is_doing: attempt.verdict().is_some(),
                is_done: attempt.is_done(),
                is_hidden: *hidden >= OUT_OF_VIEW,
                new_repetitions: attempt.repetitions(),
                quality,
            };
            if reading != PostureReading::default() {
                readings.insert(name.clone(), reading);
            }
        }
        readings
    }

    /// The best of the postures that have been held long enough and the movements just made.
    pub fn best_complete(&self, request: &Request) -> Option<&str> {
        let is_unasked = |name: &str| {
            let mut postures = request.postures.iter();
            postures.any(|posture| posture.is_unasked && posture.name == name)
        };
        let complete = self
            .postures
            .iter()
            .filter(|(name, monitored)| monitored.attempt.is_done() && !is_unasked(name));
        let rated = complete.filter_map(|(name, monitored)| {
            Some((name.as_str(), monitored.attempt.verdict()?.quality))
        });
        rated
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(name, _)| name)
    }
}
