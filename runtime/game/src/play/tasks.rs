//! A task's part in play: its supervisor's steps become trials, lines of the log and the script's events.

use std::time::Duration;

use acta::Value;
use serde::{Deserialize, Serialize};
use world::task::{Attention, Ending, Mode, News, Prompt, Supervisor, Task};
use world::{Definition, Report};

use super::{Ask, Host, Play};
use crate::output::{Event, HintLevel, Outcome, Reason};
use crate::scene::Trail;
use crate::vocabulary::{MODES, Name, choose, explain};

/// A task that the script has started.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunningTask {
    pub supervisor: Supervisor,
    /// The serial number of the trial that was opened for its step, until that trial's end has been dealt with.
    trial: Option<u64>,
    /// The step's trial was closed by the judge or the therapist, so the step needs no other.
    is_logged: bool,
    is_posing: bool,
    /// A posture was due in the last step already, so the script has had its say, and will not cut the demonstration off.
    was_due: bool,
}

/// Nothing is known of a guest, who gets this much help.
const GUESTS_HELP: Prompt = Prompt::Hint;
/// A step takes more finding than a posture, so its try is this much longer, in seconds.
const LOOKING_S: f64 = 5.0;

impl Play {
    /// Logs what has been measured of a task that is left unfinished.
    pub fn abandon_task(&mut self) {
        let record = self.running_task().and_then(|it| it.supervisor.abandon());
        record
            .into_iter()
            .for_each(|record| self.journal.log(Event::Task(record.into())));
    }

    fn running_task(&mut self) -> Option<&mut RunningTask> {
        self.outing.as_mut()?.lesson.as_mut()
    }

    /// Turns the supervisor's news into the ends of trials, lines of the log, and events.
    fn take_news(&mut self) {
        for news in self
            .running_task()
            .map(|it| it.supervisor.take_news())
            .unwrap_or_default()
        {
            let Some(running) = &mut self.outing else {
                return;
            };
            let Some(running_task) = &mut running.lesson else {
                return;
            };
            match news {
                News::Event(event, line) => running.events.push_back(Report {
                    event: event.into(),
                    value: line.into(),
                }),
                News::Missed if running_task.trial.take().is_some() => {
                    self.trials.close(None, &mut self.journal)
                }
                News::Missed => {}
                News::Step(step) => {
                    let is_due = !std::mem::take(&mut running_task.is_logged) && step.by_child;
                    match running_task.trial.take() {
                        None if is_due => {
                            _ = self
                                .trials
                                .open(Ask::of_script(&step.name), &mut self.journal)
                        }
                        Some(_) if !is_due => self.trials.set_aside(
                            Outcome::Interrupted,
                            Reason::Overtaken,
                            &mut self.journal,
                        ),
                        _ => {}
                    }
                    if is_due {
                        self.trials.relabel(&step.name);
                        self.trials.note_prompt(step.prompt);
                        self.close_trial(Some(Outcome::Matched));
                    }
                    self.trials.move_on(&mut self.journal);
                    self.journal.log(Event::Step(step));
                }
                News::Ended(record) => {
                    running_task.trial.take().inspect(|_| {
                        self.trials.set_aside(
                            Outcome::Interrupted,
                            Reason::Overtaken,
                            &mut self.journal,
                        )
                    });
                    self.journal.log(Event::Task(record));
                }
            }
        }
    }
}

impl<'a> Host<'a> {
    pub(super) fn run_task_command(&mut self, name: Name, first: &Value) -> Result<(), String> {
        let (task, _) = self
            .task()
            .ok_or("this game has no task; put a .task file beside its script")?;
        if name == Name::SetHelp {
            let help = Prompt::None.shifted(first.as_number().unwrap_or(0.0) as i32);
            self.play
                .running_task()
                .into_iter()
                .for_each(|it| it.supervisor.set_help(help, task));
            return Ok(());
        }
        let named = first
            .as_text()
            .map(|text| choose("mode", text, &MODES))
            .transpose()
            .map_err(explain)?;
        self.run_world_command(Name::StartWorld, &[])?;
        let Play {
            outing: Some(running),
            brief,
            profile,
            journal,
            ..
        } = &mut *self.play
        else {
            return Ok(());
        };
        let how = (
            named.or(brief.mode).unwrap_or(Mode::Practice),
            brief.help.unwrap_or(GUESTS_HELP),
        );
        let supervisor = Supervisor::new(
            task,
            how,
            (profile.wait_s + LOOKING_S) as f32,
            &mut running.world,
        );
        journal.log(Event::TaskStart(supervisor.record().start()));
        running.lesson = Some(RunningTask {
            supervisor,
            trial: None,
            is_logged: false,
            is_posing: false,
            was_due: false,
        });
        Ok(())
    }

    pub(super) fn ask_task(&mut self, name: Name) -> Value {
        // Its end comes after all that led to it has been said.
        let is_told = self
            .play
            .outing
            .as_ref()
            .is_some_and(|it| it.events.is_empty());
        let (Some((task, _)), running_task) = (self.task(), self.play.running_task()) else {
            return Value::Null;
        };
        match (name, running_task.map(|it| &it.supervisor)) {
            (Name::TaskTitle, _) => task.title.as_str().into(),
            (Name::TaskScore, Some(it)) => it.record().score.into(),
            (Name::HelpLevel, Some(it)) => f64::from(it.record().help[1] as u8).into(),
            (Name::StepState, Some(it)) => it.step_state(task).into(),
            (_, it) => it
                .and_then(Supervisor::ending)
                .filter(|_| is_told)
                .map(ending_name)
                .into(),
        }
    }

    /// Moves the task on by one step of the game.
    pub fn supervise(&mut self, dt: Duration) {
        let Some((task, definition)) = self.task().filter(|_| self.play.journal.is_active()) else {
            return;
        };
        let Play {
            outing: Some(running),
            trials,
            presence,
            max,
            ..
        } = &mut *self.play
        else {
            return;
        };
        let (hand, travel) = running.hand(definition);
        let Some(running_task) = &mut running.lesson else {
            return;
        };
        let latest = trials
            .latest()
            .filter(|it| Some(it.serial) == running_task.trial)
            .map(|it| it.outcome);
        if running_task.trial.is_some() && latest != Some(None) && presence.is_in_play() {
            running_task.trial = None;
            match latest.flatten() {
                Some(Outcome::Matched) => running_task.supervisor.grant(task),
                Some(Outcome::Skipped) => running_task.supervisor.excuse(task),
                _ => running_task.supervisor.repeat(task),
            }
            running_task.is_logged = latest.flatten() == Some(Outcome::Matched);
        }
        let is_free = presence.is_in_play() && !max.is_busy() && running.events.is_empty();
        running_task.supervisor.advance(
            dt,
            Attention {
                is_free,
                hand,
                travel,
            },
            task,
            definition,
            &mut running.world,
        );
        self.play.take_news();
        self.keep_trial_open(task);
        self.show_progress(task);
    }

    fn keep_trial_open(&mut self, task: &Task) {
        let Play {
            outing: Some(running),
            trials,
            presence,
            max,
            profile,
            journal,
            ..
        } = &mut *self.play
        else {
            return;
        };
        let Some((asking, running_task)) = running
            .lesson
            .as_mut()
            .and_then(|it| Some((it.supervisor.asking(task)?, it)))
        else {
            return;
        };
        let posture = asking
            .posture
            .and_then(|name| self.package.library.posture(name));
        let is_due = trials.open_mut().is_none()
            && running_task.trial.is_none()
            && running.events.is_empty()
            && presence.is_in_play();
        let was_due = std::mem::replace(&mut running_task.was_due, is_due && posture.is_some());
        match posture {
            Some(posture) if !profile.suits(posture) => running_task.supervisor.excuse(task),
            Some(posture) if is_due && was_due && !max.is_busy() => {
                // The queue is empty and the posture is known, so this cannot fail.
                self.run_command(
                    Name::DemonstrateAnimatedPose,
                    &[posture.name.as_str().into()],
                )
                .ok();
                let serial = self.play.trials.latest().map(|it| it.serial);
                self.play
                    .running_task()
                    .into_iter()
                    .for_each(|it| it.trial = serial);
                self.play.trials.note_prompt(asking.prompt);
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

    fn show_progress(&mut self, task: &Task) {
        let Play {
            outing: Some(running),
            props,
            hints,
            max,
            ..
        } = &mut *self.play
        else {
            return;
        };
        let Some(running_task) = &mut running.lesson else {
            return;
        };
        let ((done, total), suggestion) = (
            running_task.supervisor.trail(task),
            running_task.supervisor.suggestion(task, &running.world),
        );
        (props.trail, props.suggestion) = (
            Some(Trail { done, total }),
            suggestion.map(|it| f64::from(it.0)).into(),
        );
        *hints = if running_task.supervisor.prompt() >= Prompt::Hint
            || suggestion.is_some_and(|it| it.1)
        {
            HintLevel::Glow
        } else {
            HintLevel::None
        };
        let posture = running_task.supervisor.maxs_posture(task);
        match (
            std::mem::replace(&mut running_task.is_posing, posture.is_some()),
            posture,
        ) {
            (false, Some(posture)) => _ = self.run_command(Name::MaxDoes, &[posture.into()]),
            (true, None) => _ = max.avatar.come_to_rest(),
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
