//! How far a plan has been carried out.

use std::time::Duration;

/// A plan that the script has started.
#[derive(Clone, Debug)]
pub(crate) struct RunningPlan {
    /// The events still to come, with the last one first. Each is a second, a name and an amount.
    pub(super) left: Vec<(u32, String, f64)>,
    pub(super) length_s: u32,
    pub(super) played: Duration,
    /// The amount of the latest event.
    pub(super) amount: f64,
}

impl RunningPlan {
    pub fn progress(&self) -> f64 {
        let length_s = f64::from(self.length_s.max(1));
        (self.played.as_secs_f64() / length_s).min(1.0)
    }

    pub fn is_finished(&self) -> bool {
        self.played.as_secs() >= u64::from(self.length_s)
    }
}
