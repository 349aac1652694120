//! Which steps and moves are right just now.

use super::Supervisor;
use crate::task::{IN_HAND, Kind, Move, Task};

impl Supervisor {
    /// The step that a move would close now.
    pub(super) fn closes(&self, at: usize, task: &Task) -> Option<usize> {
        let is_open = |step: usize| {
            self.ages[step] >= task.steps[step].initial_s
                && (!task.steps[step].is_by_max || self.effort.max_in_s.is_some())
        };
        self.ways
            .iter()
            .find(|(step, way)| way.length == 1 && way.first.contains(&at) && is_open(*step))
            .map(|it| it.0)
    }

    /// A move begins a shortest way to one of the child's steps.
    pub(super) fn leads_on(&self, at: usize, task: &Task) -> bool {
        self.ways.iter().any(|(step, way)| {
            way.length > 1 && way.first.contains(&at) && !task.steps[*step].is_by_max
        })
    }

    /// The nearest step.
    pub(super) fn focus(&self) -> Option<usize> {
        self.ways.first().map(|it| it.0)
    }

    /// The best move toward it, once its time has come. What is put down goes back to where it was.
    pub(super) fn next_move(&self, task: &Task) -> Option<usize> {
        let ((step, way), scene) = (self.ways.first()?, &task.scene);
        let strays = |at: &usize| {
            scene.moves[*at]
                .tool
                .is_none_or(|tool| usize::from(scene.start[tool]) != scene.moves[*at].target)
        };
        way.first
            .iter()
            .copied()
            .min_by_key(strays)
            .filter(|_| way.length > 1 || self.ages[*step] >= task.steps[*step].initial_s)
    }

    pub(super) fn objects_on_offer(&self, task: &Task) -> Vec<usize> {
        let is_posing = !self.ways.is_empty()
            && self
                .ways
                .iter()
                .all(|it| task.steps[it.0].posture.is_some());
        let (scene, state, panel) = (&task.scene, &self.progress.state, self.panel(task));
        // A table is no target until there is something to put on it.
        let is_live = |it: &&Move| {
            !matches!(it.kind, Kind::Happen(_))
                && (it.kind != Kind::Put || it.tool.is_some_and(|it| state[it] == IN_HAND))
        };
        let mut objects: Vec<usize> = scene
            .moves
            .iter()
            .filter(is_live)
            .map(|it| it.target)
            .collect();
        objects.dedup();
        objects.retain(|&it| {
            !self.is_over
                && !is_posing
                && self.effort.max_in_s.is_none()
                && scene.is_in_reach(state, it, panel)
        });
        objects
    }

    pub(super) fn is_by_itself(&self, step: usize, task: &Task) -> bool {
        task.steps[step]
            .moves
            .first()
            .is_some_and(|&it| matches!(task.scene.moves[it].kind, Kind::Happen(_)))
    }

    pub(super) fn panel(&self, task: &Task) -> Option<usize> {
        task.steps[self.focus()?].panel
    }
}
