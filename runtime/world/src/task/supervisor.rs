//! The supervisor: judges each of the child's actions, helps as much as is needed, and measures.

mod help;
mod questions;
mod ways;

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::planner::Way;
use super::progress::Progress;
use super::staging::{RESTING_HAND, Staging};
use super::{Ending, Kind, Prompt, StepRecord, Task, TaskRecord};
use crate::{Definition, Id, World};

/// What a task is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Max does every step.
    Demonstration,
    /// Help rises when the child needs it, and falls as they succeed.
    #[default]
    Practice,
    /// No help and no feedback.
    Assessment,
}

/// A task under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Supervisor {
    progress: Progress,
    /// The steps that are right now and can be reached, the nearest first.
    ways: Vec<(usize, Way)>,
    /// For each step, the seconds for which it has been right; for each move that happens by itself, the same.
    ages: Vec<f32>,
    timers: Vec<f32>,
    record: TaskRecord,
    effort: Effort,
    /// How many moves longer mistakes have made the way.
    debt: usize,
    free_s: f32,
    /// The seconds that the child is given for each try, before the task's own pace.
    wait_s: f32,
    /// Where the last right choice was.
    last_at: Option<Vec2>,
    /// The points of the steps that were ruled out.
    forgiven: f64,
    /// The therapist has set the help, so the score does not.
    is_help_fixed: bool,
    is_over: bool,
    news: Vec<News>,
    staging: Staging,
}

/// What has gone into the next step so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Effort {
    record: StepRecord,
    waits: u32,
    /// Since the last right move, or the last prompt.
    idle_s: f32,
    has_been_told: bool,
    /// Max is doing it, and makes his next move in so many seconds.
    max_in_s: Option<f32>,
}

/// Something for the game to say, show or log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// One of [`Supervisor::EVENTS`], with Max's line.
    Event(String, String),
    /// The child's try is over, and was not a success.
    Missed,
    Step(StepRecord),
    Ended(Box<TaskRecord>),
}

/// What the child is being asked for.
pub struct Asking<'a> {
    pub name: &'a str,
    pub posture: Option<&'a str>,
    /// The most help that has been given for it.
    pub prompt: Prompt,
}

/// How things stand outside the task.
#[derive(Clone, Copy, Debug)]
pub struct Attention {
    /// The child is there, and Max has nothing to say, so time counts.
    pub is_free: bool,
    /// The hand cursor in the world's metres, and how far it has moved in widths of the screen.
    pub hand: Option<Vec2>,
    pub travel: f32,
}

/// The share of the screen's width that a scene takes.
const SCENE_WIDTH: f32 = 0.75;

impl Supervisor {
    /// What a script can hear from it.
    pub const EVENTS: [&str; 9] = [
        "free play",
        "instruction",
        "hint",
        "refused",
        "wrong",
        "helping",
        "praise",
        "happened",
        "task over",
    ];

    /// At the start, with its objects in their places. Only practice uses `help`.
    pub fn new(task: &Task, (mode, help): (Mode, Prompt), wait_s: f32, world: &mut World) -> Self {
        let help = match mode {
            Mode::Demonstration => Prompt::Max,
            Mode::Practice => help.shifted(0),
            Mode::Assessment => Prompt::None,
        };
        let allowed_s = (task.total_s * task.slow).into();
        let (ways, effort, debt, last_at, forgiven, is_help_fixed, is_over, news, staging) =
            Default::default();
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
            ways,
            effort,
            debt,
            last_at,
            forgiven,
            is_help_fixed,
            is_over,
            news,
            staging,
        };
        new.staging.show(
            Duration::ZERO,
            (&task.scene, &new.progress.state, None),
            RESTING_HAND,
            world,
        );
        if new.free_s > 0.0 {
            new.tell("free play", "")
        } else {
            new.take_stock(task)
        }
        new
    }

    /// Moves time on.
    pub fn advance(
        &mut self,
        dt: Duration,
        attention: Attention,
        task: &Task,
        definition: &Definition,
        world: &mut World,
    ) {
        if task.scene.read(&mut self.progress.state, world, definition) {
            self.take_stock(task);
        }
        self.let_things_happen(dt.as_secs_f32(), task);
        if self.is_running() {
            self.record.travel += f64::from(attention.travel);
            self.effort.record.travel += f64::from(attention.travel);
        }
        if attention.is_free && !self.is_over {
            self.pass_time(dt.as_secs_f32(), task);
        }
        task.scene.write(&self.progress.state, world, definition);

        let hand = attention
            .hand
            .filter(|_| self.effort.max_in_s.is_none())
            .map_or(RESTING_HAND, |it| it + Vec2::new(-0.5, 0.5));
        self.staging.show(
            dt,
            (&task.scene, &self.progress.state, self.panel(task)),
            hand,
            world,
        );
    }

    /// The child has chosen a thing. Of all that this could mean, they are taken to mean what is right.
    pub fn choose(&mut self, thing: Id, task: &Task, definition: &Definition, world: &mut World) {
        let (scene, panel) = (&task.scene, self.panel(task));
        let Some(object) = self
            .objects_on_offer(task)
            .into_iter()
            .find(|&it| scene.thing(it, world) == thing)
        else {
            return;
        };
        let is_meant = |at: &usize| {
            let it = &scene.moves[*at];
            it.target == object
                && !matches!(it.kind, Kind::Happen(_))
                && scene.is_possible(&self.progress.state, *at, panel)
        };
        let mut meanings: Vec<usize> = (0..scene.moves.len()).filter(is_meant).collect();
        meanings.sort_by_key(|&at| {
            (
                self.closes(at, task).is_none(),
                !self.leads_on(at, task),
                scene.moves[at].tool.is_none(),
                scene.moves[at].kind != Kind::Use,
            )
        });
        if self.is_running() {
            let record = &mut self.record;
            let on_panel = if scene.objects[object].is_key {
                &mut record.of_keys
            } else {
                &mut record.on_panels
            };
            (if panel.is_some() {
                on_panel
            } else {
                &mut record.in_room
            })[usize::from(meanings.is_empty())] += 1;
        }
        match meanings.first() {
            Some(&at) if self.is_running() => self.judge(
                at,
                world
                    .thing(thing)
                    .map(|it| it.at / definition.size.x * SCENE_WIDTH),
                task,
            ),
            Some(&at) => self.progress.make(task, at, None),
            None => {}
        }
        scene.write(&self.progress.state, world, definition);
    }

    /// All that has happened since it was last asked.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// The child has chosen a bubble.
    pub fn note_widget(&mut self) {
        self.record.widgets += u32::from(!self.is_over);
    }

    /// Ends it from outside, and gives its measures, unless it had ended.
    pub fn abandon(&mut self) -> Option<TaskRecord> {
        self.ways.clear();
        if std::mem::replace(&mut self.is_over, true) {
            return None;
        }
        let record = self.rounded();
        Some(TaskRecord {
            score: None,
            score_so_far: record.score,
            ..record
        })
    }

    fn rounded(&mut self) -> TaskRecord {
        [
            &mut self.record.seconds,
            &mut self.record.travel,
            &mut self.record.direct_travel,
        ]
        .into_iter()
        .for_each(round);
        self.record.clone()
    }

    fn end(&mut self, ending: Ending, task: &Task) {
        if !std::mem::replace(&mut self.is_over, true) {
            let excused = |step: usize| task.steps[step].is_by_max || self.is_by_itself(step, task);
            let most = task.root.most(&|step| {
                if excused(step) {
                    0.0
                } else {
                    task.steps[step].points
                }
            });
            let record = &mut self.record;
            record.most_points = (most - self.forgiven).max(record.points);
            (record.ending, record.score) = (
                ending,
                record
                    .score_by(&task.formula)
                    .ok()
                    .filter(|_| record.mode != Mode::Demonstration),
            );
            self.ways.clear();
            let record = self.rounded();
            self.news.push(News::Ended(record.into()));
            self.tell("task over", "");
        }
    }

    fn judge(&mut self, at: usize, place: Option<Vec2>, task: &Task) {
        let step = self.closes(at, task);
        let is_right = step.is_some() || self.leads_on(at, task);
        self.record
            .child
            .entry(task.scene.moves[at].verb.clone())
            .or_default()[usize::from(!is_right)] += 1;
        if !is_right {
            return self.meet_mistake(at, task);
        }
        let is_redone = step.is_some_and(|it| self.progress.closed[it].is_some());
        if is_redone || step.is_none() {
            *(if is_redone || self.debt > 0 {
                &mut self.record.corrective
            } else {
                &mut self.record.auxiliary
            }) += 1;
        }
        self.record.direct_travel += std::mem::replace(&mut self.last_at, place)
            .zip(place)
            .map_or(0.0, |(a, b)| a.distance(b).into());
        (self.debt, self.effort.idle_s) = (self.debt.saturating_sub(1), 0.0);
        self.effort.record.by_child = true;
        self.make(at, step, task);
    }

    fn make(&mut self, at: usize, step: Option<usize>, task: &Task) {
        let is_new = step.filter(|&it| self.progress.closed[it].is_none());
        self.progress.make(task, at, step);
        match (is_new, step) {
            (Some(step), _) => self.close(step, task),
            (None, Some(_)) => (self.effort.max_in_s, self.effort.has_been_told) = (None, false),
            _ => {}
        }
        self.take_stock(task);
    }

    /// Records a step that has just been closed, and lets the score so far move the help by one level at most.
    fn close(&mut self, at: usize, task: &Task) {
        let (step, mut done) = (&task.steps[at], std::mem::take(&mut self.effort).record);
        (done.name, done.number) = (step.name.clone(), at + 1);
        let is_given = step.is_by_max || self.is_by_itself(at, task);
        self.forgiven += if done.is_excused && !is_given {
            step.points
        } else {
            0.0
        };
        done.is_excused |= is_given;
        done.by_child &= !done.is_excused;
        done.points = if done.by_child { step.points } else { 0.0 };
        done.worth = Some(step.points);
        done.allowed_s = step.most_s.map(|it| (it * self.pace(task)).into());
        [&mut done.seconds, &mut done.travel]
            .into_iter()
            .chain(&mut done.allowed_s)
            .for_each(round);
        let record = &mut self.record;
        (record.steps, record.points, self.debt) =
            (record.steps + 1, record.points + done.points, 0);
        record.most_points += if done.is_excused { 0.0 } else { step.points };
        record.score = record.score_by(&task.formula).ok();
        if record.mode == Mode::Practice && !self.is_help_fixed {
            record.help[1] =
                record.help[0].shifted(record.lean(true).max(-i32::from(record.steps >= 3)));
        }
        let is_praised = done.by_child && record.mode == Mode::Practice;
        self.news.push(News::Step(done));
        if is_praised {
            self.tell("praise", step.praise.as_deref().unwrap_or_default());
        }
    }

    /// Works out what is right now, after any change.
    fn take_stock(&mut self, task: &Task) {
        if !self.is_running() {
            return;
        }
        while let Some(step) = self.progress.accept_early(task) {
            self.effort.record.by_child = true;
            self.close(step, task);
        }
        let focus = self.focus();
        self.ways = self
            .progress
            .ready(task)
            .into_iter()
            .filter_map(|step| Some((step, self.progress.way(task, step)?)))
            .collect();
        self.ways.sort_by_key(|(step, way)| {
            (
                self.effort.max_in_s.is_none() || Some(*step) != focus,
                way.length,
                Some(*step) != focus,
            )
        });
        if self.progress.is_finished(task) {
            self.end(Ending::Finished, task);
        } else if self.ways.is_empty() || self.progress.look_ahead(task).is_err() {
            self.end(Ending::Spoiled, task);
        } else {
            self.offer_help(task);
        }
    }

    fn let_things_happen(&mut self, dt_s: f32, task: &Task) {
        for (at, it) in task.scene.moves.iter().enumerate() {
            let Kind::Happen(after_s) = it.kind else {
                continue;
            };
            let is_due = task.scene.is_possible(&self.progress.state, at, None)
                && !super::planner::holds(&self.progress.state, &it.sets);
            self.timers[at] = if is_due { self.timers[at] + dt_s } else { 0.0 };
            if is_due && self.timers[at] >= after_s {
                self.tell("happened", &it.verb);
                self.make(at, self.closes(at, task), task);
            }
        }
    }

    fn is_running(&self) -> bool {
        !self.is_over && self.free_s <= 0.0
    }

    fn tell(&mut self, event: &str, line: &str) {
        self.news.push(News::Event(event.into(), line.into()));
    }
}

fn round(value: &mut f64) {
    *value = (*value * 100.0).round() / 100.0;
}
