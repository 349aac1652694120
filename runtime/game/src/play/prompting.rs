//! Most-to-least prompting and time delay: the help that each try begins with, and who gives it.
//!
//! A script that reads `TryNumber` in the state that opens a trial gives the help itself. For any
//! other script Playwall gives it. Where neither has any to give, the trial keeps its usual level,
//! so that the log never tells of help that was not given.

use std::time::Duration;

use world::task::{Prompt, StepHelp, Task};

use super::Play;
use super::performer::Act;
use super::player::Player;
use super::trial::Help;
use crate::learning::{FULL_HELP, Standing};
use crate::output::{HintLevel, Shown};
use crate::vocabulary::Name;
use crate::{Package, Prompting};

/// The level at which Max describes the posture.
const DESCRIBING: u32 = 3;

impl Play {
    /// The value of `TryNumber`, which is the highest level among those who are addressed.
    pub(super) fn try_number(&mut self, package: &Package) -> u32 {
        let mut highest = 0;
        self.for_each_addressed(|play| highest = highest.max(play.own_try_number(package)));
        highest
    }

    /// One player's level. A script that reads it is taken to give the help of that level.
    fn own_try_number(&mut self, package: &Package) -> u32 {
        if !self.fades_help() {
            return self.player().trials.level();
        }
        if self.player_mut().trials.open_mut().is_some() {
            self.settle_help(true, package);
            return self.player().trials.level();
        }
        let help = self.help_for_next_trial(package);
        self.player_mut().trials.promises.make(help);
        help.level
    }

    /// Gives the trial that the script has just opened the help that the script was told of, if it
    /// asked.
    pub(super) fn keep_promise(&mut self) {
        let trials = &mut self.player_mut().trials;
        if let Some(help) = trials.promises.keep(trials.opened) {
            trials.prompt(help, true);
        }
    }

    /// Call this after each step of the script.
    pub fn forget_promises(&mut self) {
        for player in &mut self.players {
            player.trials.promises = Default::default();
        }
    }

    /// Notes the help that is due in each trial which `ahead` has opened. It is a copy of this play
    /// that has already taken the next step.
    pub fn expect_trials_of(&mut self, ahead: &mut Play, package: &Package) {
        ahead.for_each_player(|ahead| {
            let trials = &ahead.player().trials;
            if let Some(trial) = trials.latest()
                && let Some(stretch) = trials.promises.stretch_of(trials.opened)
            {
                let help = ahead.help_for(&trial.ask.posture, package);
                let promises = &mut self.players[ahead.place()].trials.promises;
                promises.foresee(stretch, help);
            }
        });
    }

    /// Settles each player's help in the trials with this `serial` number, which have just been
    /// opened. Returns how the posture is to be shown, which is as the one with most help needs.
    pub(super) fn prompt_posture(
        &mut self,
        serial: u64,
        as_written: Shown,
        package: &Package,
    ) -> Shown {
        let mut shown = as_written;
        self.for_each_addressed(|play| {
            if play.prompt_own_posture(as_written, package) == Shown::Animated {
                shown = Shown::Animated;
            }
        });
        self.change_trials(serial, |trial| trial.ask.shown = shown);
        shown
    }

    /// Settles one player's help, and returns how they need the posture to be shown.
    fn prompt_own_posture(&mut self, as_written: Shown, package: &Package) -> Shown {
        if !self.fades_help() {
            return as_written;
        }
        self.settle_help(false, package);
        let Some(trial) = self.player_mut().trials.open_mut() else {
            return as_written;
        };
        let by_script = trial.is_helped_by_script();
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
        let Some(trial) = self.player_mut().trials.open_mut() else {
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
        let Some(line) = self.spoken_line(line, package) else {
            return;
        };
        // Players who need the same words hear them once.
        if !self.is_group() || !self.stage.max.will_say(&line) {
            self.stage.max.enqueue(Act::Say(line));
        }
    }

    /// Settles whether the right choice glows, in a trial of the script's own that has suggested
    /// one.
    pub(super) fn prompt_choice(&mut self, package: &Package) {
        self.for_each_addressed(|play| {
            let open = play.player_mut().trials.open_mut();
            let is_a_question = open.is_some_and(|trial| trial.ask.shown == Shown::Script);
            if !is_a_question || !play.fades_help() || package.uses(Name::TryNumber) {
                return;
            }
            play.settle_help(false, package);
            play.show_hints(if play.player().trials.level() > 1 {
                HintLevel::Glow
            } else {
                HintLevel::None
            });
        });
    }

    /// Carries out `ShowHints`, for the player who is meant or else for all.
    pub(super) fn show_hints(&mut self, hints: HintLevel) {
        if let Some(place) = self.meant().filter(|_| self.is_group()) {
            self.players[place].hints = Some(hints);
            return;
        }
        self.stage.hints = hints;
        for player in &mut self.players {
            player.hints = None;
        }
    }

    /// The hints that the script has set for the player at `place`.
    pub(super) fn hints_of(&self, place: usize) -> HintLevel {
        self.players[place].hints.unwrap_or(self.stage.hints)
    }

    /// Notes the hints that each player who is addressed has, in a trial of the script's own.
    pub(super) fn note_hints(&mut self) {
        for place in self.addressed() {
            let hints = self.hints_of(place);
            self.players[place].trials.note_hints(hints);
        }
    }

    /// The help for each of a task's steps. `None` if they all have the same, as they do when the
    /// therapist has chosen it.
    pub(super) fn help_by_step(&self, task: &Task) -> Option<Vec<StepHelp>> {
        let is_usual = self.player().profile.prompting == Prompting::LeastToMost;
        if is_usual || self.player().brief.help.is_some() {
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
        let standing = self.player().trials.learning.standing(label);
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

    /// Whether anybody's trials begin with the help that their record calls for.
    pub fn fades_anyones_help(&self) -> bool {
        self.players.iter().any(|player| self.fades_help_of(player))
    }

    fn fades_help(&self) -> bool {
        self.fades_help_of(self.player())
    }

    /// A task has a supervisor to fade its help.
    fn fades_help_of(&self, player: &Player) -> bool {
        let world = self.activity.world.as_ref();
        let is_in_task = world.is_some_and(|running| running.task.is_some());
        player.profile.prompting != Prompting::LeastToMost && !is_in_task
    }

    /// Sets the open trial's help, unless that has been done.
    fn settle_help(&mut self, by_script: bool, package: &Package) {
        let open = self.player_mut().trials.open_mut();
        if let Some(trial) = open.filter(|trial| trial.prompted.is_none()) {
            let subject = trial.ask.posture.clone();
            let help = self.help_for(&subject, package);
            self.player_mut().trials.prompt(help, by_script);
        }
    }

    /// The help for the next try, while no trial is open.
    fn help_for_next_trial(&self, package: &Package) -> Help {
        let trials = &self.player().trials;
        // Straight after a miss, a script asks in order to decide whether to try again.
        let just_missed = trials.just_missed();
        if let (None, Some(help)) = (just_missed, trials.promises.foreseen()) {
            return help;
        }
        // The script must not take the wait before help for the last try.
        if just_missed.is_some_and(|trial| trial.wait_before_help().is_some()) {
            return Help {
                level: 2,
                delay: None,
            };
        }
        let last_asked = trials.latest().map(|trial| trial.ask.posture.as_str());
        let likely = self.activity.playlist.current().or(last_asked);
        self.help_for(likely.unwrap_or_default(), package)
    }

    /// The help for the next try at `subject`.
    fn help_for(&self, subject: &str, package: &Package) -> Help {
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
pub(super) fn full_help(package: &Package) -> u32 {
    if package.uses(Name::TryNumber) && !package.uses(Name::DescriptionOf) {
        FULL_HELP - 1
    } else {
        FULL_HELP
    }
}
