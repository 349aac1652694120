//! Carries out what the therapist asks for with their keys.

use super::Play;
use super::player::FIRST;
use crate::output::{Cue, Event, Outcome, Reason};
use crate::{Action, Package};

impl Play {
    pub(super) fn handle_therapist_action(&mut self, action: Action, package: &Package) {
        let changes_nothing = match action {
            Action::Pause => self.lifecycle.journal.is_paused,
            Action::Resume => !self.lifecycle.journal.is_paused,
            Action::MoreTime | Action::EndActivity => !self.is_timed(),
            _ => false,
        };
        if changes_nothing {
            return;
        }
        let number = self.players[FIRST].trials.number();
        let is_under_way = self.players[FIRST].trials.under_way().is_some();
        let trial = match action {
            // A key that comes a moment late means the try that has just ended.
            Action::Right | Action::Helped if !is_under_way => {
                if number > 1 {
                    Some(number - 1)
                } else {
                    None
                }
            }
            _ if self.players[FIRST].trials.open_mut().is_some() => Some(number),
            _ => None,
        };
        self.log(Event::Therapist { action, trial });
        let open = self.players[FIRST].trials.open_mut();
        match (action, open) {
            (Action::Pause, _) => self.pause(),
            (Action::Resume, _) => self.resume(),
            (Action::Stop, _) if self.lifecycle.journal.is_active() => {
                self.end_with_farewell("therapist", package)
            }
            (Action::MoreTime, _) => self.add_time(),
            (Action::EndActivity, _) => self.skip_to_end(),
            (Action::Helped, Some(trial)) if is_under_way => trial.helped = true,
            (Action::Right, Some(trial)) if is_under_way => {
                trial.by_therapist = true;
                self.stage.max.stop(&mut self.lifecycle.journal);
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
        self.lifecycle.journal.is_paused = true;
        self.stage.max.interrupt_speech(&mut self.lifecycle.journal);
        self.stage.max.rewind_steps();
        self.stage.max.avatar.come_to_rest();
        self.cue(Cue::StopMusic);
    }

    fn resume(&mut self) {
        self.lifecycle.journal.is_paused = false;
        if self.players[FIRST].trials.under_way().is_some() {
            self.interrupt_trial(Outcome::Interrupted, Reason::Paused);
        }
        if let Some(tune) = &self.stage.props.music {
            self.cue(Cue::Music(tune.0.clone()));
        }
    }

    fn interrupt_trial(&mut self, outcome: Outcome, reason: Reason) {
        self.stage.max.stop(&mut self.lifecycle.journal);
        self.set_trial_aside(outcome, reason);
    }
}
