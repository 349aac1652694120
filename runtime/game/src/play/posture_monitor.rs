//! What the player is doing, as far as the judge can tell.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use body::{NormalisedBody, PostureAttempt};
use serde::{Deserialize, Serialize};

use crate::Profile;
use crate::content::Library;

/// Follows every posture and movement at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PostureMonitor {
    postures: BTreeMap<String, MonitoredPosture>,
}

/// What is known of one posture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MonitoredPosture {
    pub effort: PostureAttempt,
    /// How long the player has been in view without the parts that this posture needs.
    hidden: Duration,
}

/// A posture whose parts have been out of view this long is not offered.
const OUT_OF_VIEW: Duration = Duration::from_millis(250);

impl PostureMonitor {
    pub fn update(
        &mut self,
        dt: Duration,
        body: Option<&NormalisedBody>,
        library: &Library,
        profile: &Profile,
    ) {
        let allowance = profile.allowance(None);
        for posture in library.postures() {
            // This runs for every posture in every step, and `entry` would clone the name each
            // time.
            if !self.postures.contains_key(&posture.name) {
                self.postures
                    .insert(posture.name.clone(), MonitoredPosture::default());
            }
            let Some(monitored) = self.postures.get_mut(&posture.name) else {
                continue;
            };
            monitored
                .effort
                .update(dt, posture, body, &allowance, profile.hold());
            if body.is_some() {
                monitored.hidden = if monitored.effort.now().is_some() {
                    Duration::ZERO
                } else {
                    monitored.hidden + dt
                };
            }
        }
    }

    pub fn get(&self, name: &str) -> &MonitoredPosture {
        static NOTHING: LazyLock<MonitoredPosture> = LazyLock::new(MonitoredPosture::default);
        self.postures.get(name).unwrap_or(&NOTHING)
    }

    /// The best of the postures that have been held long enough and the movements just made.
    pub fn best_complete(&self) -> Option<&str> {
        let complete = self
            .postures
            .iter()
            .filter(|(_, monitored)| monitored.effort.is_done());
        let rated = complete.filter_map(|(name, monitored)| {
            Some((name.as_str(), monitored.effort.verdict()?.quality))
        });
        rated
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(name, _)| name)
    }

    pub fn restart_counts(&mut self) {
        for monitored in self.postures.values_mut() {
            monitored.effort.restart_count();
        }
    }
}

impl MonitoredPosture {
    pub fn is_doing(&self) -> bool {
        self.effort.verdict().is_some()
    }

    pub fn can_be_seen(&self) -> bool {
        self.hidden < OUT_OF_VIEW
    }
}
