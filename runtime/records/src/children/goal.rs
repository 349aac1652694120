//! What a child is working toward, and the rule by which it is mastered.

mod check;
mod games;
mod help;
mod measure;
mod revision;
mod sentence;
mod sides;
mod templates;

use std::ops::Not;

use body::Side;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use self::help::Help;
pub use self::measure::{Bend, Measure};
pub use self::revision::Revision;
pub use self::templates::Template;

/// A value of some measure that the child is to reach on several days, with no more than some help.
///
/// Each field after `from` is stored only if it is used. So a goal that the first release could
/// have made is stored as that release stored it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub name: String,
    /// The postures that count. If it is empty, they all do.
    pub postures: Vec<String>,
    pub kind: Option<String>,
    pub game: Option<String>,
    /// The target of a goal about success. [`Goal::target`] gives the target of any goal.
    pub percent: u32,
    /// On how many days the target must be reached. The sessions of one day count as one.
    pub sessions: u32,
    /// Sessions before this day do not count.
    pub from: Option<Date>,
    #[serde(skip_serializing_if = "is_default")]
    pub measure: Measure,
    /// The child's own side. In a stance on one leg, it is the leg that they stand on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The most help with which a try still counts.
    #[serde(skip_serializing_if = "is_default")]
    pub help: Help,
    /// How far the trunk may lean in a reach, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_lean: Option<f64>,
    /// Where the child began, if the therapist has typed it. Otherwise the first days tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<f64>,
    /// The target of any measure but success. [`Goal::set_target`] sets the target of any goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// The day by which the goal is to be mastered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Date>,
    /// The days need not be days of play in a row.
    #[serde(skip_serializing_if = "Not::not")]
    pub on_any_days: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Scale,
    /// How many weeks after mastery the goal is probed. With 0 it never is.
    #[serde(skip_serializing_if = "is_usual_probe")]
    pub probe_weeks: u32,
    /// Its earlier rules, oldest first. Storing an edit adds to them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<Revision>,
}

/// Goal attainment scaling, which gives the child a level from −2 to +2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    #[default]
    None,
    /// The levels [follow from](Goal::usual_levels) the baseline and the target.
    Usual,
    /// The value of each level, from −2 to +2. The middle one is the target.
    Levels([f64; 5]),
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            name: "Every posture".into(),
            postures: Vec::new(),
            kind: None,
            game: None,
            percent: 90,
            sessions: 3,
            from: None,
            measure: Measure::Success,
            side: None,
            help: Help::None,
            most_lean: None,
            baseline: None,
            target: None,
            by: None,
            on_any_days: false,
            scale: Scale::None,
            probe_weeks: Self::USUAL_PROBE_WEEKS,
            revisions: Vec::new(),
        }
    }
}

impl Goal {
    pub const USUAL_PROBE_WEEKS: u32 = 4;

    /// The value that a day must reach, in the measure's unit.
    pub fn target(&self) -> f64 {
        self.target.unwrap_or(self.percent.into())
    }

    /// A goal about success has a whole percentage, so its target is rounded.
    pub fn set_target(&mut self, target: f64) {
        if self.measure == Measure::Success {
            self.percent = target.round() as u32;
            self.target = None;
        } else {
            self.target = Some(target);
        }
    }

    /// The values of the levels from −2 to +2: the baseline, halfway, the target, and two more such
    /// steps. The last two steps are shortened if the measure does not go so far.
    /// A baseline at the target or above it gives no levels.
    pub fn usual_levels(&self, baseline: f64) -> Option<[f64; 5]> {
        let target = self.target();
        let step = (target - baseline) / 2.0;
        let step_up = step.min((self.measure.most() - target) / 2.0);
        let offsets = [-2.0 * step, -step, 0.0, step_up, 2.0 * step_up];
        (!self.is_met_by(baseline)).then(|| offsets.map(|offset| target + offset))
    }

    pub(crate) fn is_met_by(&self, value: f64) -> bool {
        // A percentage such as 100 × 0.57 comes out a hair below 57.
        value >= self.target() - 1e-9
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_usual_probe(weeks: &u32) -> bool {
    *weeks == Goal::USUAL_PROBE_WEEKS
}
