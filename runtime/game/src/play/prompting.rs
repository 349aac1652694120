//! Most-to-least prompting and time delay: the help that each try begins with, and who gives it.
//!
//! A script that reads `TryNumber` in the state that opens a trial gives the help itself. For any
//! other script Playwall gives it. Where neither has any to give, the trial keeps its usual level,
//! so that the log never tells of help that was not given.

use std::time::Duration;

use world::task::{Prompt, StepHelp, Task};

use super::Play;
use super::performer::Act;
use super::player::{FIRST, Player};
use super::trial::{Help, Prompted};
use crate::learning::{FULL_HELP, Standing};
use crate::output::{HintLevel, Shown};
use crate::vocabulary::Name;
use crate::{Package, Prompting};

/// The level at which Max describes the posture.
const DESCRIBING: u32 = 3;

impl Play {
    /// The value of `TryNumber`. A script that reads it is taken to give the help of that level.
    pub(super) fn try_number(&mut self, package: &Package) -> u32 {
        if !self.fades_help() {
            return self.player().trials.level();
        }
        let trials = &mut self.players[FIRST].trials;
        if let Some(trial) = trials.open_mut() {
            let is_undecided = trial.prompted.is_none();
            let subject = trial.ask.posture.clone();
            if is_undecided {
                let help = self.help_for(Some(&subject), package);
                self.players[FIRST].trials.prompt(help, true);
            }
            return self.player().trials.level();
        }
        let listed = self.activity.playlist.current();
        let trials = &self.player().trials;
        let mut help = self.help_for(listed.filter(|_| !trials.strays_from_list), package);
        // A rule that decides whether to try again must not take the wait before help for the last
        // try.
        if trials.has_just_waited() {
            help.level = 2;
        }
        self.players[FIRST].trials.promised = Some(help);
        help.level
    }

    /// The value of `WaitTime`. A try that only waits before the script's help is short.
    pub(super) fn wait_time_s(&self) -> f64 {
        let profile = &self.player().profile;
        let latest = self.player().trials.latest();
        let waiting = latest.filter(|trial| trial.outcome.is_none() && trial.level == 1);
        match waiting.and_then(|trial| trial.prompted) {
            Some(Prompted {
                delay: Some(delay),
                by_script: true,
                ..
            }) => (delay.as_secs_f64() + profile.hold_s).min(profile.wait_s),
            _ => profile.wait_s,
        }
    }

    /// Gives the trial that the script has just opened the help that the script was told of, if it
    /// asked.
    pub(super) fn keep_promise(&mut self) {
        let trials = &mut self.players[FIRST].trials;
        if let Some(help) = trials.promised.take() {
            trials.prompt(help, true);
        }
        if let Some(trial) = trials.latest()
            && trial.prompted.is_some()
        {
            let listed = self.activity.playlist.current();
            trials.strays_from_list = listed != Some(trial.ask.posture.as_str());
        }
    }

    /// Settles the help for the posture that has just been asked for, and returns how it is to be
    /// shown.
    pub(super) fn prompt_posture(&mut self, as_written: Shown, package: &Package) -> Shown {
        if !self.fades_help() {
            return as_written;
        }
        self.prompt_unless_script_does(package);
        let Some(trial) = self.players[FIRST].trials.open_mut() else {
            return as_written;
        };
        let by_script = trial.prompted.is_some_and(|it| it.by_script);
        if trial.level >= full_help(package) {
            trial.ask.hints = HintLevel::Guide;
        } else if trial.level == 1 && !by_script {
            trial.ask.hints = HintLevel::None;
        } else if trial.level > 1 && trial.ask.hints == HintLevel::None {
            trial.ask.hints = HintLevel::Glow;
        }
        if trial.level > 1 && !by_script {
            trial.ask.shown = Shown::Animated;
        }
        trial.ask.shown
    }

    /// Has Max put the open trial's posture into words, if its level calls for that and the script
    /// does not.
    pub(super) fn prompt_in_words(&mut self, package: &Package) {
        let Some(trial) = self.players[FIRST].trials.open_mut() else {
            return;
        };
        let is_ours = trial.prompted.is_some_and(|it| !it.by_script);
        let script_speaks = package.uses(Name::CommandFor) || package.uses(Name::DescriptionOf);
        if !is_ours || script_speaks || trial.level < DESCRIBING {
            return;
        }
        let Some(posture) = trial.judged_posture(&package.library) else {
            return;
        };
        let line = if trial.level >= full_help(package) {
            &posture.command
        } else {
            &posture.description
        };
        if let Some(line) = self.spoken_line(line, package) {
            self.stage.max.enqueue(Act::Say(line));
        }
    }

    /// Settles whether the right choice glows, in a trial of the script's own that has suggested
    /// one.
    pub(super) fn prompt_choice(&mut self, package: &Package) {
        let open = self.players[FIRST].trials.open_mut();
        let is_a_question = open.is_some_and(|trial| trial.ask.shown == Shown::Script);
        if !is_a_question || !self.fades_help() || package.uses(Name::TryNumber) {
            return;
        }
        self.prompt_unless_script_does(package);
        self.stage.hints = if self.player().trials.level() > 1 {
            HintLevel::Glow
        } else {
            HintLevel::None
        };
    }

    /// Under time delay, brings Playwall's own help once the open trial has waited long enough.
    pub fn end_delay_if_due(&mut self, package: &Package) {
        let Player {
            trials, percept, ..
        } = &mut self.players[FIRST];
        let Some(trial) = trials.open_mut() else {
            return;
        };
        let delay = trial.prompted.filter(|it| !it.by_script);
        let Some(delay) = delay.and_then(|it| it.delay) else {
            return;
        };
        let has_waited = trial.since_shown().is_some_and(|waited| waited >= delay);
        if trial.level > 1 || !has_waited || trial.is_being_answered(percept) {
            return;
        }
        trial.level = full_help(package);
        if trial.ask.shown == Shown::Script {
            self.stage.hints = HintLevel::Glow;
            trials.note_hints(HintLevel::Glow);
        } else {
            trial.ask.hints = HintLevel::Guide;
            self.prompt_in_words(package);
        }
    }

    /// The help for each of a task's steps. `None` if they all have the same, as they do when the
    /// therapist has chosen it.
    pub(super) fn help_by_step(&self, task: &Task) -> Option<Vec<StepHelp>> {
        let is_usual = self.player().profile.prompting == Prompting::LeastToMost;
        if is_usual || self.activity.brief.help.is_some() {
            return None;
        }
        Some(
            task.trial_labels()
                .map(|it| self.help_for_step(it))
                .collect(),
        )
    }

    /// The help for the step of a task that is logged under `label`.
    fn help_for_step(&self, label: &str) -> StepHelp {
        let standing = self.player().trials.learning.standing(Some(label));
        match self.player().profile.prompting {
            Prompting::TimeDelay => StepHelp {
                prompt: Prompt::Errorless,
                after_s: self.delay(standing).as_secs_f32(),
            },
            _ => StepHelp {
                prompt: Prompt::None.shifted(standing.level as i32 - 1),
                after_s: 0.0,
            },
        }
    }

    /// Whether trials begin with the help that the child's record calls for. A task has a
    /// supervisor for that.
    fn fades_help(&self) -> bool {
        let world = self.activity.world.as_ref();
        let is_in_task = world.is_some_and(|running| running.task.is_some());
        self.player().profile.prompting != Prompting::LeastToMost && !is_in_task
    }

    fn prompt_unless_script_does(&mut self, package: &Package) {
        let open = self.players[FIRST].trials.open_mut();
        if let Some(trial) = open.filter(|trial| trial.prompted.is_none()) {
            let subject = trial.ask.posture.clone();
            let help = self.help_for(Some(&subject), package);
            self.players[FIRST].trials.prompt(help, false);
        }
    }

    /// The help for the next try at `subject`, or for the next try overall.
    fn help_for(&self, subject: Option<&str>, package: &Package) -> Help {
        let Player {
            trials, profile, ..
        } = self.player();
        let full = full_help(package);
        let is_delayed = profile.prompting == Prompting::TimeDelay;
        if let Some(missed) = trials.missed_level() {
            let least = if is_delayed { full } else { 1 };
            return Help {
                level: (missed + 1).max(least),
                delay: None,
            };
        }
        let standing = trials.learning.standing(subject);
        if !is_delayed {
            return Help {
                level: standing.level.max(profile.start_level).min(full),
                delay: None,
            };
        }
        let delay = self.delay(standing);
        Help {
            level: if delay.is_zero() { full } else { 1 },
            delay: Some(delay),
        }
    }

    /// The wait before help. It leaves at least half of the child's time for an answer with help.
    fn delay(&self, standing: Standing) -> Duration {
        let longest_s = self.player().profile.wait_s / 2.0;
        let delay_s = f64::from(standing.delay_s).min(longest_s);
        Duration::try_from_secs_f64(delay_s).unwrap_or_default()
    }
}

/// The level at which this game gives all its help. The paper has four levels, of which the third
/// is a description. A script that counts its tries without describing is taken to have three.
fn full_help(package: &Package) -> u32 {
    if package.uses(Name::TryNumber) && !package.uses(Name::DescriptionOf) {
        FULL_HELP - 1
    } else {
        FULL_HELP
    }
}
