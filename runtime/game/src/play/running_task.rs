//! How far a task has got, and how its steps are tied to trials.

use world::task::{Supervisor, Task};

use super::trials::Trials;
use crate::output::Outcome;

/// A task that the script has started.
#[derive(Clone, Debug)]
pub(crate) struct RunningTask {
    pub supervisor: Supervisor,
    /// The serial number of the trial for the task's present step, until that trial's end has been
    /// dealt with.
    pub(super) trial: Option<u64>,
    /// The step's trial was closed by the judge or the therapist, so the step needs no other.
    pub(super) is_logged: bool,
    /// Max is showing a posture for the task.
    pub(super) is_posing: bool,
    /// A posture was already due in the game's last step. Waiting that one step lets the script
    /// speak first, so that it does not cut the demonstration off.
    pub(super) was_due: bool,
}

impl RunningTask {
    /// If something other than the task has closed the step's trial, tells the supervisor how it
    /// ended.
    pub fn settle_closed_trial(&mut self, trials: &Trials, task: &Task) {
        let Some(serial) = self.trial else { return };
        let outcome = match trials.latest() {
            Some(trial) if trial.serial == serial => {
                if trial.outcome.is_none() {
                    return;
                }
                trial.outcome
            }
            // The script has opened a trial of its own in the place of the step's.
            _ => None,
        };
        self.trial = None;
        match outcome {
            Some(Outcome::Matched) => self.supervisor.grant(task),
            Some(Outcome::Skipped) => self.supervisor.excuse(task),
            _ => self.supervisor.repeat(task),
        }
        self.is_logged = outcome == Some(Outcome::Matched);
    }
}
