//! What one session takes from the child's record and the therapist's wishes.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use world::plan::Plan;
use world::task::{Mode, Prompt};

use crate::{Focus, Learning};

/// The reason in the log of a session that ended because the child asked for a break.
pub const BREAK: &str = "break";
/// How many seconds [`Action::MoreTime`](crate::Action::MoreTime) adds to a session in a visit.
pub const MORE_TIME_S: f64 = 60.0;

/// The settings for one session. Unlike a [`Profile`](crate::Profile), they are expected to change
/// from one session to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Brief {
    /// The mode in which a task is played, unless its script names one.
    pub mode: Option<Mode>,
    /// The help with which a practice begins.
    pub help: Option<Prompt>,
    pub plan: Option<Plan>,
    /// In a visit, how long the session is to last. A game that ends sooner goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_s: Option<f64>,
    /// The child has already been invited in this visit.
    #[serde(skip_serializing_if = "Not::not")]
    pub skips_invitation: bool,
    /// In a visit, "stop" and "break" end the session for a [break](BREAK).
    #[serde(skip_serializing_if = "Not::not")]
    pub offers_break: bool,
    /// What the child has learnt, if their profile's prompting or mix needs that.
    #[serde(skip_serializing_if = "Learning::is_empty")]
    pub learning: Learning,
    /// What the child's goals call for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<Focus>,
}
