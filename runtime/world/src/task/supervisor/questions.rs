//! What the game asks a supervisor, in order to show it.

use super::{Asking, Supervisor};
use crate::task::{Ending, IN_HAND, Kind, Prompt, Task, TaskRecord};
use crate::{Id, World};

impl Supervisor {
    /// The things that the child can choose now.
    pub fn choosable(&self, task: &Task, world: &World) -> Vec<Id> {
        self.objects_on_offer(task)
            .into_iter()
            .map(|it| task.scene.thing(it, world))
            .collect()
    }

    /// The thing that is best chosen next, and whether it should glow.
    pub fn suggestion(&self, task: &Task, world: &World) -> Option<(Id, bool)> {
        let it = &task.scene.moves[self.next_move(task)?];
        let glows = self.effort.max_in_s.is_some() || self.prompt() >= Prompt::Hint;
        (!matches!(it.kind, Kind::Happen(_))).then(|| (task.scene.thing(it.target, world), glows))
    }

    /// What the child is to do now, if anything.
    pub fn asking<'a>(&self, task: &'a Task) -> Option<Asking<'a>> {
        let step = &task.steps[self
            .focus()
            .filter(|&it| self.effort.max_in_s.is_none() && !self.is_by_itself(it, task))?];
        Some(Asking {
            name: &step.name,
            posture: step.posture.as_deref(),
            prompt: self.effort.record.prompt,
        })
    }

    /// The paper's state of the nearest step.
    pub fn step_state(&self, task: &Task) -> Option<&'static str> {
        let (scene, state, panel) = (&task.scene, &self.progress.state, self.panel(task));
        let moves: Vec<_> = self
            .progress
            .candidates(task, self.focus()?)
            .into_iter()
            .map(|it| &scene.moves[it])
            .collect();
        let is_in_reach = |it: usize| scene.is_in_reach(state, it, panel);
        let mut with_tool = moves
            .iter()
            .filter(|it| {
                it.tool.map_or(
                    it.kind != Kind::Pick || scene.carried(state).is_none(),
                    |it| state[it] == IN_HAND,
                )
            })
            .peekable();
        Some(match with_tool.peek() {
            _ if moves.is_empty() => "accessible receiver",
            None if scene.carried(state).is_some() => "wrong emitter",
            None if moves.iter().filter_map(|it| it.tool).any(is_in_reach) => "accessible emitter",
            None => "inaccessible emitter",
            Some(_) => {
                if with_tool.any(|it| is_in_reach(it.target)) {
                    "accessible receiver"
                } else {
                    "inaccessible receiver"
                }
            }
        })
    }

    /// Steps closed, and how many there will be.
    pub fn trail(&self, task: &Task) -> (usize, usize) {
        let all = task.length;
        (
            if self.progress.is_finished(task) {
                all
            } else {
                (self.record.steps as usize).min(all - 1)
            },
            all,
        )
    }

    /// The measures so far.
    pub fn record(&self) -> &TaskRecord {
        &self.record
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.is_over.then_some(self.record.ending)
    }

    /// The posture that Max is doing in the child's place.
    pub fn maxs_posture<'a>(&self, task: &'a Task) -> Option<&'a str> {
        task.steps[self.focus()?]
            .posture
            .as_deref()
            .filter(|_| self.effort.max_in_s.is_some())
    }
}
