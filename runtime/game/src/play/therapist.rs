//! Carries out what the therapist asks for with their keys.

use super::Play;
use crate::output::{Cue, Event, Outcome, Reason};
use crate::{Action, Package};

impl Play {
    pub(super) fn handle_therapist_action(&mut self, action: Action, package: &Package) {
        let changes_nothing = match action {
            Action::Pause => self.journal.is_paused,
            Action::Resume => !self.journal.is_paused,
            _ => false,
        };
        if changes_nothing {
            return;
        }
        let number = self.trials.number();
        let is_under_way = self.trials.under_way().is_some();
        let trial = match action {
            // A key that comes a moment late means the try that has just ended.
            Action::Right | Action::Helped if !is_under_way => {
                if number > 1 {
                    Some(number - 1)
                } else {
                    None
                }
            }
            _ if self.trials.open_mut().is_some() => Some(number),
            _ => None,
        };
        self.journal.log(Event::Therapist { action, trial });
        let open = self.trials.open_mut();
        match (action, open) {
            (Action::Pause, _) => self.pause(),
            (Action::Resume, _) => self.resume(),
            (Action::Stop, _) if self.journal.is_active() => {
                self.end_with_farewell("therapist", package)
            }
            (Action::Helped, Some(trial)) if is_under_way => trial.helped = true,
            (Action::Right, Some(trial)) if is_under_way => {
                trial.by_therapist = true;
                self.max.stop(&mut self.journal);
                self.close_trial(Some(Outcome::Matched));
            }
            (Action::Repeat, Some(_)) => {
                self.interrupt_trial(Outcome::Interrupted, Reason::Therapist)
            }
            (Action::Skip, Some(_)) => self.interrupt_trial(Outcome::Skipped, Reason::Therapist),
            _ => {}
        }
    }

    /// The open trial is left until play resumes, so that the therapist can still say what became
    /// of it.
    fn pause(&mut self) {
        self.journal.is_paused = true;
        self.max.interrupt_speech(&mut self.journal);
        self.max.avatar.come_to_rest();
        self.journal.cue(Cue::StopMusic);
    }

    fn resume(&mut self) {
        self.journal.is_paused = false;
        if self.trials.under_way().is_some() {
            self.interrupt_trial(Outcome::Interrupted, Reason::Paused);
        }
        if let Some(tune) = &self.props.music {
            self.journal.cue(Cue::Music(tune.0.clone()));
        }
    }

    fn interrupt_trial(&mut self, outcome: Outcome, reason: Reason) {
        self.max.stop(&mut self.journal);
        self.trials.set_aside(outcome, reason, &mut self.journal);
    }
}
