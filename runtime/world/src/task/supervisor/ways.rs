//! Which steps and moves are right just now.

use super::Supervisor;
use crate::definition::task::{IN_HAND, Move, MoveKind, Task};

impl Supervisor {
    /// The step that a move would close now.
    pub(super) fn step_closed_by(&self, move_id: usize, task: &Task) -> Option<usize> {
        let is_open = |step: usize| {
            self.ages[step] >= task.steps[step].initial_s
                && (!task.steps[step].is_by_max || self.is_max_acting())
        };
        self.ways
            .iter()
            .find(|(step, way)| way.length == 1 && way.first.contains(&move_id) && is_open(*step))
            .map(|&(step, _)| step)
    }

    /// Whether a move begins a shortest way to one of the child's steps, without doing the step
    /// itself.
    pub(super) fn leads_to_step(&self, move_id: usize, task: &Task) -> bool {
        self.ways.iter().any(|(step, way)| {
            way.length > 1 && way.first.contains(&move_id) && !task.steps[*step].is_by_max
        })
    }

    /// The nearest step, for which help is given.
    pub(super) fn focus(&self) -> Option<usize> {
        self.ways.first().map(|&(step, _)| step)
    }

    /// How many moves the nearest step takes, or 0 if there is no step to do.
    pub(super) fn moves_to_focus(&self) -> usize {
        self.ways.first().map_or(0, |(_, way)| way.length)
    }

    /// The best move toward the nearest step. There is none while it is too early for the step's
    /// own move.
    pub(super) fn next_move(&self, task: &Task) -> Option<usize> {
        let (step, way) = self.ways.first()?;
        let may_move = way.length > 1 || self.ages[*step] >= task.steps[*step].initial_s;
        if !may_move {
            return None;
        }
        way.best_move(&task.scene)
    }

    pub(super) fn choosable_objects(&self, task: &Task) -> Vec<usize> {
        let is_posing = !self.ways.is_empty()
            && self
                .ways
                .iter()
                .all(|&(step, _)| task.steps[step].posture.is_some());
        if self.is_over || is_posing || self.is_max_acting() {
            return Vec::new();
        }
        let scene = &task.scene;
        let state = &self.progress.state;
        let is_offered = |action: &&Move| match action.kind {
            MoveKind::Happen(_) => false,
            // A table is no target until there is something to put on it.
            MoveKind::Put => action.tool.is_some_and(|tool| state[tool] == IN_HAND),
            MoveKind::Pick | MoveKind::Use => true,
        };
        let offered = scene.moves.iter().filter(is_offered);
        let mut objects: Vec<usize> = offered.map(|action| action.target).collect();
        objects.dedup();
        let panel = self.panel(task);
        objects.retain(|&object| scene.is_in_reach(state, object, panel));
        objects
    }

    /// Whether an object does the step by itself, as a kettle boils.
    pub(super) fn happens_by_itself(&self, step: usize, task: &Task) -> bool {
        task.steps[step]
            .moves
            .first()
            .is_some_and(|&move_id| task.scene.moves[move_id].happens_by_itself())
    }

    /// Whether the task gives the step to the child, and not to Max or to an object.
    pub(super) fn is_for_child(&self, step: usize, task: &Task) -> bool {
        !task.steps[step].is_by_max && !self.happens_by_itself(step, task)
    }

    /// The panel that is shown in place of the room.
    pub(super) fn panel(&self, task: &Task) -> Option<usize> {
        task.steps[self.focus()?].panel
    }
}
