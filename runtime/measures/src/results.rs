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
}
