//! Runs a task during play. What its supervisor reports becomes trials, lines of the log and the
//! script's events.

use std::time::Duration;

use acta::Value;
use world::task::{ChildStatus, Ending, Mode, Notification, Prompt, Supervisor, Task};
use world::{Definition, Report};

use super::player::{ONLY, Player};
use super::running_task::RunningTask;
use super::{Ask, Host, Play};
use crate::output::{Event, HintLevel, Outcome, Reason};
use crate::scene::Trail;
use crate::vocabulary::{MODES, Name, choose, explain};

/// Nothing is known of a guest, who gets this much help.
const GUESTS_HELP: Prompt = Prompt::Hint;
/// A child must search for what a task's step needs, so each try is this many seconds longer than a
/// posture's.
const LOOKING_S: f64 = 5.0;
/// Choosing a thing takes a second, so no script can make a wait shorter than this.
const SHORTEST_WAIT_S: f64 = 2.0;

impl Play {
    /// Logs what has been measured of a task that is left unfinished.
    pub fn abandon_task(&mut self) {
        let Some(running_task) = self.running_task() else {
            return;
        };
        if let Some(record) = running_task.supervisor.abandon() {
            self.log(Event::Task(record.into()));
        }
    }

    pub(super) fn running_task(&mut self) -> Option<&mut RunningTask> {
        self.activity.world.as_mut()?.task.as_mut()
    }

    /// Turns the supervisor's news into the ends of trials, lines of the log, and events.
    fn take_notifications(&mut self) {
        let Some(running_task) = self.running_task() else {
            return;
        };
        for notification in running_task.supervisor.take_notifications() {
            self.handle_notification(notification);
        }
    }

    fn handle_notification(&mut self, notification: Notification) {
        let Some(running) = &mut self.activity.world else {
            return;
        };
        let Some(running_task) = &mut running.task else {
            return;
        };
        match notification {
            Notification::Event(event, line) => running.events.push_back(Report {
                event: event.into(),
                value: line.into(),
            }),
            Notification::Missed => {
                let had_trial = running_task.trial.take().is_some();
                if had_trial {
                    self.players[ONLY]
                        .trials
                        .close(None, &mut self.lifecycle.journal);
                }
            }
            Notification::Step(step) => {
                let had_trial = running_task.trial.take().is_some();
                let needs_match = step.by_child && !running_task.is_logged;
                running_task.is_logged = false;
                if needs_match {
                    if !had_trial {
                        self.open_trial(Ask::of_script(&step.name));
                    }
                    self.players[ONLY].trials.relabel(&step.name);
                    self.players[ONLY].trials.note_prompt(step.prompt);
                    self.close_trial(Some(Outcome::Matched));
                } else if had_trial {
                    self.overtake_trial();
                }
                self.move_on();
                self.log(Event::Step(step));
            }
            Notification::Ended(record) => {
                let had_trial = running_task.trial.take().is_some();
                if had_trial {
                    self.overtake_trial();
                }
                self.log(Event::Task(record));
            }
        }
    }

    /// Closes the open trial because the task has gone on without it.
    fn overtake_trial(&mut self) {
        self.set_trial_aside(Outcome::Interrupted, Reason::Overtaken);
    }
}

impl<'a> Host<'a> {
    pub(super) fn run_task_command(&mut self, name: Name, first: &Value) -> Result<(), String> {
        let (task, _) = self
            .task()
            .ok_or("this game has no task; put a .task file beside its script")?;
        if name == Name::SetHelp {
            let help = Prompt::None.shifted(first.as_number().unwrap_or(0.0) as i32);
            if let Some(running_task) = self.play.running_task() {
                running_task.supervisor.set_help(help, task);
            }
            return Ok(());
        }
        if name == Name::SetWait {
            let seconds = first.as_number().unwrap_or(0.0).max(SHORTEST_WAIT_S);
            if let Some(running_task) = self.play.running_task() {
                running_task.supervisor.set_wait(seconds as f32);
            }
            return Ok(());
        }
        let named = match first.as_text() {
            Some(text) => Some(choose("mode", text, &MODES).map_err(explain)?),
            None => None,
        };
        self.run_world_command(Name::StartWorld, &[])?;
        let play = &mut *self.play;
        let help_by_step = play.help_by_step(task);
        let Some(running) = &mut play.activity.world else {
            return Ok(());
        };
        let mode = named
            .or(play.players[ONLY].brief.mode)
            .unwrap_or(Mode::Practice);
        let help = match help_by_step {
            Some(_) => Prompt::None,
            None => play.players[ONLY].brief.help.unwrap_or(GUESTS_HELP),
        };
        let wait_s = (play.players[ONLY].profile.wait_s + LOOKING_S) as f32;
        let mut supervisor = Supervisor::new(task, (mode, help), wait_s, &mut running.world);
        if let Some(help_by_step) = help_by_step {
            supervisor.set_help_by_step(help_by_step, task);
        }
        play.lifecycle
            .journal
            .log(Event::TaskStart(supervisor.record().start()));
        running.task = Some(RunningTask {
            supervisor,
            trial: None,
            is_logged: false,
            is_posing: false,
            was_due: false,
        });
        Ok(())
    }

    pub(super) fn ask_task(&self, name: Name) -> Value {
        let Some((task, _)) = self.task() else {
            return Value::Null;
        };
        match name {
            Name::TaskTitle => return task.title.as_str().into(),
            Name::TaskMusic => return task.music.as_deref().into(),
            Name::TaskReward => return task.reward.as_deref().into(),
            _ => {}
        }
        let Some(running) = &self.play.activity.world else {
            return Value::Null;
        };
        let Some(running_task) = &running.task else {
            return Value::Null;
        };
        let supervisor = &running_task.supervisor;
        match name {
            Name::TaskScore => supervisor.record().score.into(),
            Name::HelpLevel => f64::from(supervisor.record().help[1] as u8).into(),
            Name::StepState => supervisor.step_state(task).into(),
            // The script learns the task's outcome only after all the events that led up to it.
            _ if !running.events.is_empty() => Value::Null,
            _ => supervisor.ending().map(ending_name).into(),
        }
    }

    /// Moves the task on by one step of the game.
    pub fn supervise(&mut self, dt: Duration) {
        if !self.play.lifecycle.journal.is_active() {
            return;
        }
        let Some((task, definition)) = self.task() else {
            return;
        };
        let Play {
            players,
            stage,
            activity,
            ..
        } = &mut *self.play;
        let player = &players[ONLY];
        let Some(running) = &mut activity.world else {
            return;
        };
        let (hand, travel) = running.hand(definition);
        let Some(running_task) = &mut running.task else {
            return;
        };
        if player.is_in_play() {
            running_task.settle_closed_trial(&player.trials, task);
        }
        let is_free = player.is_in_play() && !stage.max.is_busy() && running.events.is_empty();
        let status = ChildStatus {
            is_free,
            hand,
            travel,
        };
        running_task
            .supervisor
            .advance(dt, status, task, definition, &mut running.world);
        self.play.take_notifications();
        self.keep_trial_open(task);
        self.show_progress(task);
    }

    /// Opens a trial for the step that the task is asking for, or keeps the open one up to date.
    fn keep_trial_open(&mut self, task: &Task) {
        let Play {
            lifecycle,
            players,
            stage,
            activity,
            ..
        } = &mut *self.play;
        let journal = &mut lifecycle.journal;
        let is_in_play = players[ONLY].is_in_play();
        let Player {
            trials, profile, ..
        } = &mut players[ONLY];
        let Some(running) = &mut activity.world else {
            return;
        };
        let Some(running_task) = &mut running.task else {
            return;
        };
        let Some(asking) = running_task.supervisor.asking(task) else {
            return;
        };
        let posture = asking
            .posture
            .and_then(|name| self.package.library.posture(name));
        let is_due = trials.open_mut().is_none()
            && running_task.trial.is_none()
            && running.events.is_empty()
            && is_in_play;
        let was_due = running_task.was_due;
        running_task.was_due = is_due && posture.is_some();
        match posture {
            Some(posture) if !profile.suits(posture) => running_task.supervisor.excuse(task),
            Some(posture) if is_due && was_due && !stage.max.is_busy() => {
                // The queue is empty and the posture is known, so this cannot fail.
                self.run_command(
                    Name::DemonstrateAnimatedPose,
                    &[posture.name.as_str().into()],
                )
                .ok();
                let serial = self.play.players[ONLY]
                    .trials
                    .latest()
                    .map(|trial| trial.serial);
                if let Some(running_task) = self.play.running_task() {
                    running_task.trial = serial;
                }
                self.play.players[ONLY].trials.note_prompt(asking.prompt);
            }
            None if is_due => {
                trials.relabel(asking.name);
                running_task.trial = Some(trials.open(Ask::of_script(asking.name), journal));
                trials.note_prompt(asking.prompt);
            }
            None if running_task.trial.is_some() => {
                trials.relabel(asking.name);
                trials.note_prompt(asking.prompt);
            }
            Some(_) if running_task.trial.is_some() => trials.note_prompt(asking.prompt),
            _ => {}
        }
    }

    /// Shows the task's trail and suggestion, and has Max take or leave the task's posture.
    fn show_progress(&mut self, task: &Task) {
        let Play {
            stage, activity, ..
        } = &mut *self.play;
        let Some(running) = &mut activity.world else {
            return;
        };
        let Some(running_task) = &mut running.task else {
            return;
        };
        let (done, total) = running_task.supervisor.trail(task);
        stage.props.trail = Some(Trail { done, total });

        let suggestion = running_task.supervisor.suggestion(task, &running.world);
        stage.props.suggestion = suggestion.map(|(thing, _)| f64::from(thing)).into();
        let must_glow = suggestion.is_some_and(|(_, must_glow)| must_glow);
        stage.hints = if running_task.supervisor.prompt() >= Prompt::Hint || must_glow {
            HintLevel::Glow
        } else {
            HintLevel::None
        };

        let posture = running_task.supervisor.demonstrated_posture(task);
        let was_posing = running_task.is_posing;
        running_task.is_posing = posture.is_some();
        match posture {
            Some(posture) if !was_posing => _ = self.run_command(Name::MaxDoes, &[posture.into()]),
            None if was_posing => _ = stage.max.avatar.come_to_rest(),
            _ => {}
        }
    }

    fn task(&self) -> Option<(&'a Task, &'a Definition)> {
        let world = self.package.world.as_ref()?;
        Some((world.task.as_deref()?, world))
    }
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "finished",
        Ending::OutOfTime => "out-of-time",
        Ending::Spoiled => "spoiled",
        Ending::Stopped => "stopped",
    }
}
