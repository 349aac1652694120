//! Time delay: the wait before help, and its end.
//!
//! A script that gives its own help gets a short `WaitTime` for the try that comes before the help.
//! For any other script, Playwall brings the help within the try.

use body::Side;

use super::prompting::full_help;
use super::{Play, Trial};
use crate::output::{HintLevel, Shown};
use crate::{Package, content};

impl Play {
    /// The value of `WaitTime`. A script that reads one player's is taken to time their try itself,
    /// and may give them longer.
    pub(super) fn read_wait_time_s(&mut self) -> f64 {
        if self.group.singled_out.is_some()
            && let Some(trial) = self.player_mut().trials.open_mut()
        {
            trial.is_timed_by_script = true;
        }
        self.wait_time_s()
    }

    /// The longest time to answer among those who are addressed.
    pub(super) fn wait_time_s(&self) -> f64 {
        let each = self.addressed_players().map(|it| it.trials.wait_s());
        each.fold(0.0, f64::max)
    }

    /// Follows each open trial's wait before help, if it has one.
    pub fn follow_delays(&mut self, package: &Package) {
        self.for_each_player(|play| play.follow_delay(package));
    }

    fn follow_delay(&mut self, package: &Package) {
        let player = self.player();
        let Some(trial) = player.trials.under_way() else {
            return;
        };
        let Some(delay) = trial.wait_before_help() else {
            return;
        };
        let is_answering = self.is_answering(trial);
        let has_waited = trial.since_shown().is_some_and(|waited| waited >= delay);
        if !trial.is_helped_by_script() {
            if has_waited && !is_answering {
                self.bring_help(package);
            }
        } else if is_answering && let Some(trial) = self.player_mut().trials.open_mut() {
            trial.is_begun = true;
        }
    }

    /// Whether the child is doing what `trial` asks. In a trial of the script's own, that is taken
    /// to be what Max is doing.
    fn is_answering(&self, trial: &Trial) -> bool {
        let percept = &self.player().percept;
        if trial.ask.shown == Shown::Script {
            let max_is_doing = self.stage.max.avatar.doing();
            return max_is_doing.is_some_and(|name| percept.posture(name).is_doing);
        }
        trial.steps_done() > 0 || trial.reading.progress > 0.0
    }

    /// Gives all of Playwall's own help in the open trial.
    fn bring_help(&mut self, package: &Package) {
        let Some(trial) = self.player_mut().trials.open_mut() else {
            return;
        };
        trial.level = full_help(package);
        if trial.ask.shown == Shown::Script {
            self.show_hints(HintLevel::Glow);
            self.note_hints();
            return;
        }
        trial.ask.hints = HintLevel::Guide;
        if trial.ask.shown == Shown::None {
            self.show_what_was_asked(package);
        }
        self.prompt_in_words(package);
    }

    /// Has Max move into the open trial's posture, while the trial's clock runs on.
    fn show_what_was_asked(&mut self, package: &Package) {
        let Some(trial) = self.player().trials.latest() else {
            return;
        };
        let serial = trial.serial;
        let Some(posture) = trial.judged_posture(&package.library) else {
            return;
        };
        let side = posture.has_a_side().then(|| self.side_to_show(posture));
        self.change_trials(serial, |trial| {
            trial.ask.shown = Shown::Animated;
            trial.ask.side = side;
        });
        let routine = posture.routine(&content::max_build(), side.unwrap_or(Side::Left));
        self.stage.max.avatar.show(routine, true);
    }
}
