//! What was measured in one session or one file.

use std::collections::BTreeMap;

use body::Side;
use serde::{Deserialize, Serialize};

use crate::names::side_name;
use crate::{Angle, Reach};

/// Values by name. What was not seen is `None`.
type Named = BTreeMap<String, Option<f64>>;

/// The peaks of one session or one file, as they are logged and printed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Measures {
    /// The camera had no depth, so only what lies in the plane of the picture is given.
    pub flat: bool,
    /// How long the person was measured for.
    pub seen_s: f64,
    /// The greatest value of each [`Angle`].
    pub degrees: Named,
    /// The greatest value of each [`Reach`].
    pub reach_cm: Named,
    /// How far the trunk leaned at each greatest reach, in degrees.
    pub lean_at_reach: Named,
    /// How long each arm was in use, under "left" and "right".
    pub arm_use_s: Named,
    /// For each peak of a session, the first and last trials of the stretch of play that set it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub from_trials: BTreeMap<String, [u32; 2]>,
}

impl Measures {
    pub fn angle(&self, angle: Angle) -> Option<f64> {
        *self.degrees.get(&angle.name())?
    }

    pub fn reach(&self, reach: Reach) -> Option<f64> {
        *self.reach_cm.get(&reach.name())?
    }

    pub fn lean_at(&self, reach: Reach) -> Option<f64> {
        *self.lean_at_reach.get(&reach.name())?
    }

    pub fn arm_use(&self, side: Side) -> Option<f64> {
        *self.arm_use_s.get(side_name(side))?
    }

    /// Adds the measures of another session of the same child. Each peak becomes the greater of the
    /// two, and times are added up.
    ///
    /// What a flat picture gave cannot be compared with what was measured in depth. So of one of
    /// each, only that with depth is kept.
    pub fn include(&mut self, other: &Measures) {
        if other.is_empty() {
            return;
        }
        if self.is_empty() || (self.flat && !other.flat) {
            self.clone_from(other);
            return;
        }
        if self.flat != other.flat {
            return;
        }
        self.seen_s = to_a_tenth(self.seen_s + other.seen_s);
        for angle in Angle::ALL {
            if other.angle(angle) > self.angle(angle) {
                self.degrees.insert(angle.name(), other.angle(angle));
                self.take_trials_of(angle.name(), other);
            }
        }
        for reach in Reach::all() {
            if other.reach(reach) > self.reach(reach) {
                self.reach_cm.insert(reach.name(), other.reach(reach));
                self.lean_at_reach
                    .insert(reach.name(), other.lean_at(reach));
                self.take_trials_of(reach.name(), other);
            }
        }
        for side in Side::BOTH {
            if let Some(added_s) = other.arm_use(side) {
                let total_s = to_a_tenth(self.arm_use(side).unwrap_or(0.0) + added_s);
                self.arm_use_s.insert(side_name(side).into(), Some(total_s));
            }
        }
    }

    /// Whether nothing at all was measured.
    pub fn is_empty(&self) -> bool {
        [&self.degrees, &self.reach_cm, &self.arm_use_s]
            .into_iter()
            .flat_map(Named::values)
            .all(Option::is_none)
    }

    /// Takes back the peaks that were set in or just after the trial with this `number`.
    pub fn withdraw_trial(&mut self, number: u32) {
        self.from_trials.retain(|name, &mut [first, last]| {
            if !(first..=last).contains(&number) {
                return true;
            }
            for values in [
                &mut self.degrees,
                &mut self.reach_cm,
                &mut self.lean_at_reach,
            ] {
                if let Some(value) = values.get_mut(name) {
                    *value = None;
                }
            }
            false
        });
    }

    /// Notes that every peak was set during these `trials`.
    pub(crate) fn put_down_to(&mut self, trials: [u32; 2]) {
        for (name, peak) in self.degrees.iter().chain(&self.reach_cm) {
            if peak.is_some() {
                self.from_trials.insert(name.clone(), trials);
            }
        }
    }

    fn take_trials_of(&mut self, name: String, other: &Measures) {
        match other.from_trials.get(&name) {
            Some(&trials) => self.from_trials.insert(name, trials),
            None => self.from_trials.remove(&name),
        };
    }
}

/// Rounds as every measure is rounded in a log.
pub(crate) fn to_a_tenth(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
