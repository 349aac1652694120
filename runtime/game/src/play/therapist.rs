//! Carries out what the therapist asks for with their keys.

use super::Play;
use super::trials::Trials;
use crate::output::{Cue, Event, Outcome, Reason};
use crate::{Action, Package};

impl Play {
    /// `named` is the place of the one player whom the therapist means, if they have said.
    pub(super) fn handle_therapist_action(
        &mut self,
        action: Action,
        named: Option<usize>,
        package: &Package,
    ) {
        match action {
            Action::Skip if self.group.is_joining => self.start_without_the_rest(),
            Action::Right | Action::Helped | Action::Repeat | Action::Skip => {
                let places = named.map_or_else(|| self.meant_by_key(action), |place| vec![place]);
                for place in places {
                    self.with_player(place, |play| play.act_on_try(action));
                }
            }
            _ => self.act_on_session(action, package),
        }
    }

    /// The places that a key means when it names nobody: those who are still trying. A Right or a
    /// Helped that comes a moment late means those whose try has just ended.
    fn meant_by_key(&self, action: Action) -> Vec<usize> {
        let is_a_verdict = matches!(action, Action::Right | Action::Helped);
        let places_where = |is_so: &dyn Fn(&Trials) -> bool| -> Vec<usize> {
            let places = 0..self.players.len();
            places
                .filter(|&it| is_so(&self.players[it].trials))
                .collect()
        };
        if !is_a_verdict {
            let trying = places_where(&Trials::has_open);
            return if trying.is_empty() {
                self.addressed()
            } else {
                trying
            };
        }
        let trying = places_where(&|trials| trials.under_way().is_some());
        if !trying.is_empty() {
            return trying;
        }
        let last = self.players.iter().map(|it| it.trials.last_closed).max();
        places_where(&|trials| Some(trials.last_closed) == last)
    }

    /// Carries out a key that concerns the try of the one player who is meant.
    fn act_on_try(&mut self, action: Action) {
        let trials = &self.player().trials;
        let number = trials.number();
        let is_under_way = trials.under_way().is_some();
        let trial = match action {
            // A key that comes a moment late means the try that has just ended.
            Action::Right | Action::Helped if !is_under_way => (number > 1).then(|| number - 1),
            _ => trials.has_open().then_some(number),
        };
        self.log_own(Event::Therapist { action, trial });
        match (action, self.player_mut().trials.open_mut()) {
            (Action::Helped, Some(trial)) if is_under_way => trial.helped = true,
            (Action::Right, Some(trial)) if is_under_way => {
                trial.by_therapist = true;
                self.stop_max_for_last_try();
                self.close_trial(Some(Outcome::Matched));
            }
            (Action::Repeat, Some(_)) => {
                self.interrupt_trial(Outcome::Interrupted, Reason::Therapist)
            }
            (Action::Skip, Some(_)) => self.interrupt_trial(Outcome::Skipped, Reason::Therapist),
            _ => {}
        }
    }

    /// Carries out a key that concerns everybody.
    fn act_on_session(&mut self, action: Action, package: &Package) {
        let changes_nothing = match action {
            Action::Pause => self.lifecycle.journal.is_paused,
            Action::Resume => !self.lifecycle.journal.is_paused,
            Action::MoreTime | Action::EndActivity => !self.is_timed(),
            Action::Swap => !self.is_group(),
            _ => false,
        };
        if changes_nothing {
            return;
        }
        // The players of a group number their trials differently, and this line is in every log.
        let trials = &self.player().trials;
        let trial = (trials.has_open() && !self.is_group()).then(|| trials.number());
        self.log(Event::Therapist { action, trial });
        match action {
            Action::Pause => self.pause(),
            Action::Resume => self.resume(),
            Action::Stop if self.lifecycle.journal.is_active() => {
                self.end_with_farewell("therapist", package)
            }
            Action::MoreTime => self.add_time(),
            Action::EndActivity => self.skip_to_end(),
            Action::Swap => self.set_all_trials_aside(Outcome::Unscorable, Reason::Unsure),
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
        if self.try_under_way().is_some() {
            self.stage.max.stop(&mut self.lifecycle.journal);
            self.set_all_trials_aside(Outcome::Interrupted, Reason::Paused);
        }
        if let Some(tune) = &self.stage.props.music {
            self.cue(Cue::Music(tune.0.clone()));
        }
    }

    fn interrupt_trial(&mut self, outcome: Outcome, reason: Reason) {
        self.stop_max_for_last_try();
        self.set_trial_aside(outcome, reason);
    }

    /// Stops Max as one player's try is closed, unless another player still needs him.
    fn stop_max_for_last_try(&mut self) {
        let trying = self.players.iter().filter(|it| it.trials.has_open());
        if trying.count() <= 1 {
            self.stage.max.stop(&mut self.lifecycle.journal);
        }
    }
}
