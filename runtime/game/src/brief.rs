//! What one session takes from the child's record and the therapist's wishes.

use serde::{Deserialize, Serialize};
use world::plan::Plan;
use world::task::{Mode, Prompt};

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
}
