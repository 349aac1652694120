//! The supervisor: judges each of the child's actions, helps as much as is needed, and measures.

mod help;
mod questions;
mod ways;

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::planner::{self, Way};
use super::progress::Progress;
use super::staging::{RESTING_HAND, Staging};
use super::{Ending, Mode, Prompt, StepRecord, TaskRecord};
use crate::definition::task::{EVENTS, MoveKind, Task};
use crate::{Definition, Id, World};

/// A task under way.
#[derive(Clone, Debug)]
pub struct Supervisor {
    pub(super) progress: Progress,
    /// The steps that are right now and can be reached, each with its shortest ways. The nearest
    /// comes first, and is called the focus.
    pub(super) ways: Vec<(usize, Way)>,
    /// For each step, the seconds for which it has been right.
    pub(super) ages: Vec<f32>,
    /// For each move that happens by itself, the seconds for which its needs have held.
    pub(super) timers: Vec<f32>,
    pub(super) record: TaskRecord,
    pub(super) counters: StepCounters,
    /// By how many moves the child's mistakes have lengthened the way. That many of their next
    /// right moves count as corrective.
    pub(super) debt: usize,
    /// The seconds of free play that are left.
    pub(super) free_s: f32,
    /// The seconds that the child is given for each try, before the task's own pace.
    pub(super) wait_s: f32,
    /// The seconds that the script has set in place of those, which no level of help lengthens.
    pub(super) even_wait_s: Option<f32>,
    /// Where the last right choice was, in widths of the screen.
    pub(super) last_at: Option<Vec2>,
    /// The points of the steps that were ruled out.
    pub(super) forgiven: f64,
    /// The therapist has set the level of help, so the score does not move it.
    pub(super) is_help_fixed: bool,
    /// The help for each step. It is empty if they all have the same.
    pub(super) help_by_step: Vec<StepHelp>,
    pub(super) is_over: bool,
    pub(super) news: Vec<Notification>,
    pub(super) staging: Staging,
}

/// The help for one step. Recordings store this, so its fields keep their names.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StepHelp {
    pub prompt: Prompt,
    /// The child has so many seconds of the step with no help first.
    pub after_s: f32,
}

/// What has been counted since the last step was closed.
#[derive(Clone, Debug, Default)]
pub(super) struct StepCounters {
    pub(super) record: StepRecord,
    /// How many waits have run out.
    pub(super) waits: u32,
    /// The seconds since the child's last move, or the last prompt.
    pub(super) idle_s: f32,
    /// The step's instruction has been given, if the level of help calls for one.
    pub(super) has_been_told: bool,
    /// Max is doing the step, and makes his next move in so many seconds.
    pub(super) max_in_s: Option<f32>,
}

/// Something for the game to say, show or log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notification {
    /// One of [`Supervisor::EVENTS`], with Max's line.
    Event(String, String),
    /// The child's try is over, and was not a success.
    Missed,
    Step(StepRecord),
    Ended(Box<TaskRecord>),
}

/// What the child is being asked for.
pub struct CurrentStep<'a> {
    pub name: &'a str,
    pub posture: Option<&'a str>,
    /// The most help that has been given for the step.
    pub prompt: Prompt,
}

/// What the child is doing, as far as the supervisor needs to know.
#[derive(Clone, Copy, Debug)]
pub struct ChildStatus {
    /// The child is there, and Max has nothing to say, so time counts.
    pub is_free: bool,
    /// The hand cursor, in the world's metres.
    pub hand: Option<Vec2>,
    /// How far the cursor has moved since the last call, in widths of the screen.
    pub travel: f32,
}

/// The share of the screen's width that a scene takes.
const SCENE_WIDTH: f32 = 0.75;

impl Supervisor {
    /// The events that a script can hear from a supervisor.
    pub const EVENTS: [&str; 9] = EVENTS;

    /// Starts a task, and puts its objects in their places. Only a practice uses `help`.
    pub fn new(task: &Task, (mode, help): (Mode, Prompt), wait_s: f32, world: &mut World) -> Self {
        let help = match mode {
            Mode::Demonstration => Prompt::Max,
            Mode::Practice => help.shifted(0),
            Mode::Assessment => Prompt::None,
        };
        let allowed_s = (task.total_s * task.slow).into();
        let mut new = Self {
            progress: Progress::new(task),
            ages: vec![0.0; task.steps.len()],
            timers: vec![0.0; task.scene.moves.len()],
            record: TaskRecord {
                name: task.title.clone(),
                mode,
                help: [help; 2],
                allowed_s,
                formula: task.own_formula.clone(),
                ..TaskRecord::default()
            },
            free_s: if mode == Mode::Demonstration {
                0.0
            } else {
                task.free_s
            },
            wait_s,
            even_wait_s: None,
            ways: Vec::new(),
            counters: StepCounters::default(),
            debt: 0,
            last_at: None,
            forgiven: 0.0,
            is_help_fixed: false,
            help_by_step: Vec::new(),
            is_over: false,
            news: Vec::new(),
            staging: Staging::default(),
        };
        new.staging.show(
            Duration::ZERO,
            (&task.scene, &new.progress.state, None),
            RESTING_HAND,
            world,
        );
        if new.free_s > 0.0 {
            new.tell("free play", "");
        } else {
            new.replan(task);
        }
        new
    }

    /// Moves time on.
    pub fn advance(
        &mut self,
        dt: Duration,
        child: ChildStatus,
        task: &Task,
        definition: &Definition,
        world: &mut World,
    ) {
        if task
            .scene
            .read_from_world(&mut self.progress.state, world, definition)
        {
            self.replan(task);
        }
        self.let_things_happen(dt.as_secs_f32(), task);
        if self.is_running() {
            self.record.travel += f64::from(child.travel);
            self.counters.record.travel += f64::from(child.travel);
        }
        if child.is_free && !self.is_over {
            self.pass_time(dt.as_secs_f32(), task);
        }
        task.scene
            .write_to_world(&self.progress.state, world, definition);

        let hand = match child.hand {
            Some(cursor) if !self.is_max_acting() => cursor + Vec2::new(-0.5, 0.5),
            _ => RESTING_HAND,
        };
        self.staging.show(
            dt,
            (&task.scene, &self.progress.state, self.panel(task)),
            hand,
            world,
        );
    }

    /// The child has chosen a thing. Of all the moves that this could mean, they are taken to mean
    /// the one that is right.
    pub fn choose(&mut self, thing: Id, task: &Task, definition: &Definition, world: &mut World) {
        let scene = &task.scene;
        let mut choosable = self.choosable_objects(task).into_iter();
        let Some(object) = choosable.find(|&object| scene.thing(object, world) == thing) else {
            return;
        };
        let meant = self.likeliest_move(object, task);
        if self.is_running() {
            self.count_choice(object, meant.is_some(), task);
        }
        if let Some(move_id) = meant {
            if self.is_running() {
                let on_screen = world
                    .thing(thing)
                    .map(|thing| thing.at / definition.size.x * SCENE_WIDTH);
                self.judge(move_id, on_screen, task);
            } else {
                self.progress.make_move(task, move_id, None);
            }
        }
        scene.write_to_world(&self.progress.state, world, definition);
    }

    /// All that has happened since the last call.
    pub fn take_notifications(&mut self) -> Vec<Notification> {
        std::mem::take(&mut self.news)
    }

    /// The child has chosen a bubble.
    pub fn count_bubble_choice(&mut self) {
        if !self.is_over {
            self.record.widgets += 1;
        }
    }

    /// Ends the task from outside and returns its record, unless it had already ended.
    pub fn abandon(&mut self) -> Option<TaskRecord> {
        self.ways.clear();
        if self.is_over {
            return None;
        }
        self.is_over = true;
        self.round_record();
        Some(TaskRecord {
            score: None,
            score_so_far: self.record.score,
            ..self.record.clone()
        })
    }

    /// The possible move on `object` that the child most likely means. A move that closes a step is
    /// preferred, then one that leads to a step, then one with a tool, then a use.
    fn likeliest_move(&self, object: usize, task: &Task) -> Option<usize> {
        let scene = &task.scene;
        let panel = self.panel(task);
        let could_be_meant = |&move_id: &usize| {
            let action = &scene.moves[move_id];
            action.target == object
                && !action.happens_by_itself()
                && scene.is_possible(&self.progress.state, move_id, panel)
        };
        (0..scene.moves.len())
            .filter(could_be_meant)
            .min_by_key(|&move_id| {
                (
                    self.step_closed_by(move_id, task).is_none(),
                    !self.leads_to_step(move_id, task),
                    scene.moves[move_id].tool.is_none(),
                    scene.moves[move_id].kind != MoveKind::Use,
                )
            })
    }

    fn count_choice(&mut self, object: usize, led_to_action: bool, task: &Task) {
        let [fruitful, unfruitful] = if self.panel(task).is_none() {
            &mut self.record.in_room
        } else if task.scene.objects[object].is_key {
            &mut self.record.of_keys
        } else {
            &mut self.record.on_panels
        };
        if led_to_action {
            *fruitful += 1;
        } else {
            *unfruitful += 1;
        }
    }

    fn round_record(&mut self) {
        self.record.seconds = to_hundredths(self.record.seconds);
        self.record.travel = to_hundredths(self.record.travel);
        self.record.direct_travel = to_hundredths(self.record.direct_travel);
    }

    fn end(&mut self, ending: Ending, task: &Task) {
        if self.is_over {
            return;
        }
        self.is_over = true;
        let max_points = task.root.max_sum(&|step| {
            if self.is_for_child(step, task) {
                task.steps[step].points
            } else {
                0.0
            }
        });
        let record = &mut self.record;
        record.most_points = (max_points - self.forgiven).max(record.points);
        record.ending = ending;
        record.score = match record.mode {
            Mode::Demonstration => None,
            Mode::Practice | Mode::Assessment => record.score_by(&task.formula).ok(),
        };
        self.ways.clear();
        self.round_record();
        self.news
            .push(Notification::Ended(Box::new(self.record.clone())));
        self.tell("task over", "");
    }

    /// Counts a move of the child's as right or wrong, and carries it out unless it is refused.
    /// `on_screen` is where they chose, in widths of the screen.
    fn judge(&mut self, move_id: usize, on_screen: Option<Vec2>, task: &Task) {
        let step = self.step_closed_by(move_id, task);
        let is_right = step.is_some() || self.leads_to_step(move_id, task);
        let verb = task.scene.moves[move_id].verb.clone();
        let [correct, incorrect] = self.record.child.entry(verb).or_default();
        if !is_right {
            *incorrect += 1;
            self.handle_mistake(move_id, task);
            return;
        }
        *correct += 1;
        match step {
            // The step had been undone, and this move does it again.
            Some(step) if self.progress.closed[step].is_some() => self.record.corrective += 1,
            Some(_) => {}
            None if self.debt > 0 => self.record.corrective += 1,
            None => self.record.auxiliary += 1,
        }
        if let (Some(from), Some(to)) = (self.last_at, on_screen) {
            self.record.direct_travel += f64::from(from.distance(to));
        }
        self.last_at = on_screen;
        self.debt = self.debt.saturating_sub(1);
        self.counters.idle_s = 0.0;
        self.counters.record.by_child = true;
        self.make_move(move_id, step, task);
    }

    /// Makes a move, which does `step` if one is given.
    fn make_move(&mut self, move_id: usize, step: Option<usize>, task: &Task) {
        let is_redone = step.is_some_and(|step| self.progress.closed[step].is_some());
        self.progress.make_move(task, move_id, step);
        if is_redone {
            self.counters.max_in_s = None;
            self.counters.has_been_told = false;
        } else if let Some(step) = step {
            self.close(step, task);
        }
        self.replan(task);
    }

    /// Records a step that has just been closed, and lets the score so far move the help by one
    /// level at most.
    fn close(&mut self, step_id: usize, task: &Task) {
        let step = &task.steps[step_id];
        let mut done = std::mem::take(&mut self.counters).record;
        done.name = step.name.clone();
        done.number = step_id + 1;
        if !self.is_for_child(step_id, task) {
            done.is_excused = true;
        } else if done.is_excused {
            self.forgiven += step.points;
        }
        if done.is_excused {
            done.by_child = false;
        }
        done.points = if done.by_child { step.points } else { 0.0 };
        done.worth = Some(step.points);
        done.allowed_s = step
            .allowed_s
            .map(|seconds| to_hundredths(f64::from(seconds * self.pace(task))));
        done.seconds = to_hundredths(done.seconds);
        done.travel = to_hundredths(done.travel);
        self.debt = 0;

        let record = &mut self.record;
        record.steps += 1;
        record.points += done.points;
        if !done.is_excused {
            record.most_points += step.points;
        }
        record.score = record.score_by(&task.formula).ok();
        if record.mode == Mode::Practice && !self.is_help_fixed {
            // Help can rise at once, but does not fall until three steps are done.
            let least_shift = if record.steps >= 3 { -1 } else { 0 };
            let shift = record.help_shift(true).max(least_shift);
            record.help[1] = record.help[0].shifted(shift);
        }
        let is_praised = done.by_child && record.mode == Mode::Practice;
        self.news.push(Notification::Step(done));
        if is_praised {
            self.tell("praise", step.praise.as_deref().unwrap_or_default());
        }
    }

    /// Works out afresh which steps are right, after any change. Ends the task if it is finished or
    /// can no longer be finished.
    fn replan(&mut self, task: &Task) {
        if !self.is_running() {
            return;
        }
        while let Some(step) = self.progress.accept_early(task) {
            self.counters.record.by_child = true;
            self.close(step, task);
        }
        let focus = self.focus();
        self.ways = self
            .progress
            .ready(task)
            .into_iter()
            .filter_map(|step| Some((step, self.progress.way(task, step)?)))
            .collect();
        // Max stays with a step that he has begun. Otherwise the nearest step comes first, and the
        // old focus wins a tie.
        let is_max_acting = self.is_max_acting();
        self.ways.sort_by_key(|(step, way)| {
            let was_focus = Some(*step) == focus;
            (!(is_max_acting && was_focus), way.length, !was_focus)
        });
        if self.progress.is_finished(task) {
            self.end(Ending::Finished, task);
        } else if self.ways.is_empty() || self.progress.look_ahead(task).is_err() {
            self.end(Ending::Spoiled, task);
        } else {
            self.offer_help(task);
        }
    }

    /// Runs the timers of the moves that objects do by themselves, and makes each move whose time
    /// has come.
    fn let_things_happen(&mut self, dt_s: f32, task: &Task) {
        for (move_id, action) in task.scene.moves.iter().enumerate() {
            let MoveKind::Happen(after_s) = action.kind else {
                continue;
            };
            let state = &self.progress.state;
            if !task.scene.is_possible(state, move_id, None) || planner::holds(state, &action.sets)
            {
                self.timers[move_id] = 0.0;
                continue;
            }
            self.timers[move_id] += dt_s;
            if self.timers[move_id] >= after_s {
                self.tell("happened", &action.verb);
                self.make_move(move_id, self.step_closed_by(move_id, task), task);
            }
        }
    }

    /// Whether Max is doing the step in the child's place.
    fn is_max_acting(&self) -> bool {
        self.counters.max_in_s.is_some()
    }

    /// Whether free play is over and the task is not.
    fn is_running(&self) -> bool {
        !self.is_over && self.free_s <= 0.0
    }

    fn tell(&mut self, event: &str, line: &str) {
        self.news
            .push(Notification::Event(event.into(), line.into()));
    }
}

fn to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
