//! Where a script has got to, in the form that is stored.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Machine, Players, RuleState};
use crate::Value;

/// The stored form of `Machine`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptPosition {
    started: bool,
    state: Option<usize>,
    history: VecDeque<usize>,
    count: u64,
    resumed: bool,
    time: Duration,
    time_before: Option<Duration>,
    variables: Vec<Value>,
    rules: Vec<SavedRuleState>,
}

impl From<Machine> for ScriptPosition {
    fn from(live: Machine) -> Self {
        Self {
            started: live.started,
            state: live.state,
            history: live.history,
            count: live.count,
            resumed: live.resumed,
            time: live.time,
            time_before: live.time_before,
            variables: live.variables,
            rules: live.rules.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<ScriptPosition> for Machine {
    fn from(saved: ScriptPosition) -> Self {
        Self {
            started: saved.started,
            state: saved.state,
            history: saved.history,
            count: saved.count,
            resumed: saved.resumed,
            time: saved.time,
            time_before: saved.time_before,
            variables: saved.variables,
            rules: saved.rules.into_iter().map(Into::into).collect(),
            scratch: Default::default(),
        }
    }
}

/// The stored form of `RuleState`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedRuleState {
    priority: f64,
    active: bool,
    once: bool,
    /// These two are the first player's.
    spent: bool,
    armed: bool,
    #[serde(default, skip_serializing_if = "Players::is_empty")]
    spent_for_others: Players,
    #[serde(default, skip_serializing_if = "Players::is_empty")]
    disarmed_for_others: Players,
}

impl From<RuleState> for SavedRuleState {
    fn from(live: RuleState) -> Self {
        Self {
            priority: live.priority,
            active: live.active,
            once: live.once,
            spent: live.spent.has(0),
            armed: !live.disarmed.has(0),
            spent_for_others: live.spent.with(0, false),
            disarmed_for_others: live.disarmed.with(0, false),
        }
    }
}

impl From<SavedRuleState> for RuleState {
    fn from(saved: SavedRuleState) -> Self {
        Self {
            priority: saved.priority,
            active: saved.active,
            once: saved.once,
            spent: saved.spent_for_others.with(0, saved.spent),
            disarmed: saved.disarmed_for_others.with(0, !saved.armed),
        }
    }
}
