//! The questions that the game asks a supervisor, in order to show the task.

use super::{CurrentStep, Supervisor};
use crate::definition::task::{IN_HAND, Move, MoveKind, Task};
use crate::task::{Ending, Prompt, TaskRecord};
use crate::{Id, World};

impl Supervisor {
    /// The things that the child can choose now.
    pub fn choosable(&self, task: &Task, world: &World) -> Vec<Id> {
        self.choosable_objects(task)
            .into_iter()
            .map(|object| task.scene.thing(object, world))
            .collect()
    }

    /// The thing that is best chosen next, and whether it should glow.
    pub fn suggestion(&self, task: &Task, world: &World) -> Option<(Id, bool)> {
        let action = &task.scene.moves[self.next_move(task)?];
        if action.happens_by_itself() {
            return None;
        }
        let glows = self.is_max_acting() || self.prompt() >= Prompt::Hint;
        Some((task.scene.thing(action.target, world), glows))
    }

    /// What the child is to do now, if anything.
    pub fn asking<'a>(&self, task: &'a Task) -> Option<CurrentStep<'a>> {
        let focus = self.focus()?;
        if self.is_max_acting() || self.happens_by_itself(focus, task) {
            return None;
        }
        let step = &task.steps[focus];
        Some(CurrentStep {
            name: &step.name,
            posture: step.posture.as_deref(),
            prompt: self.counters.record.prompt,
        })
    }

    /// The state of the nearest step, in the paper's words. The emitter is the tool, and the
    /// receiver is the target.
    pub fn step_state(&self, task: &Task) -> Option<&'static str> {
        let candidates = self.progress.candidates(task, self.focus()?);
        if candidates.is_empty() {
            return Some("accessible receiver");
        }
        let scene = &task.scene;
        let state = &self.progress.state;
        let panel = self.panel(task);
        let is_in_reach = |object: usize| scene.is_in_reach(state, object, panel);
        let is_hand_empty = scene.carried(state).is_none();
        let is_hand_ready = |action: &Move| match action.tool {
            Some(tool) => state[tool] == IN_HAND,
            None => action.kind != MoveKind::Pick || is_hand_empty,
        };
        let moves = || candidates.iter().map(|&move_id| &scene.moves[move_id]);
        let step_state =
            if moves().any(|action| is_hand_ready(action) && is_in_reach(action.target)) {
                "accessible receiver"
            } else if moves().any(is_hand_ready) {
                "inaccessible receiver"
            } else if !is_hand_empty {
                "wrong emitter"
            } else if moves().filter_map(|action| action.tool).any(is_in_reach) {
                "accessible emitter"
            } else {
                "inaccessible emitter"
            };
        Some(step_state)
    }

    /// How many steps are closed, and how many there will be. The two are equal only once the task
    /// is finished.
    pub fn trail(&self, task: &Task) -> (usize, usize) {
        let all = task.length;
        if self.progress.is_finished(task) {
            return (all, all);
        }
        ((self.record.steps as usize).min(all - 1), all)
    }

    /// The measures so far.
    pub fn record(&self) -> &TaskRecord {
        &self.record
    }

    /// How the task ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.is_over.then_some(self.record.ending)
    }

    /// The posture that Max is doing in the child's place.
    pub fn demonstrated_posture<'a>(&self, task: &'a Task) -> Option<&'a str> {
        if !self.is_max_acting() {
            return None;
        }
        task.steps[self.focus()?].posture.as_deref()
    }
}
