//! Warns of a task in which Max's own hints would have the child undo a step that they have done.

use std::collections::BTreeSet;

use acta::Diagnostic;

use super::progress::Progress;
use super::wording::{capacity, more_room, quoted};
use crate::Definition;
use crate::definition::task::{MoveKind, State, Task};

/// The search follows at most so many steps, in all of their orders together.
const MAX_TRIED: usize = 150;
/// A step that is not done after so many moves is taken to be out of reach.
const MAX_MOVES_TO_STEP: usize = 50;

/// A move on the way to one step, which undoes another.
struct Undoing {
    step: usize,
    undone: usize,
    move_id: usize,
    /// The full holder in which the move makes room, if that is its purpose.
    cleared: Option<usize>,
}

/// A scene's state, and the steps that are closed in it.
type Situation = (State, Vec<Option<Option<usize>>>);

struct Search<'a> {
    task: &'a Task,
    seen: BTreeSet<Situation>,
    tries_left: usize,
}

/// The warning for a task that can be finished only by undoing a step, in some order that it allows.
pub(crate) fn warn_of_undoing(task: &Task, world: &Definition) -> Option<Diagnostic> {
    let mut search = Search {
        task,
        seen: BTreeSet::new(),
        tries_left: MAX_TRIED,
    };
    let undoing = search.follow_each_order(Progress::new(task)).err()?;
    let step = &task.steps[undoing.step];
    let problem = format!(
        "to do {}, the child must undo {}",
        quoted(&step.label),
        quoted(&task.steps[undoing.undone].label)
    );
    let Some(holder) = undoing.cleared else {
        let words = quoted(&task.scene.moves[undoing.move_id].say);
        let remedy =
            format!("swap those two steps, or if you mean that, put the step {words} between them");
        return Some(Diagnostic::warning(step.place, problem, remedy));
    };
    let holder = &task.scene.objects[holder];
    Some(Diagnostic::warning(
        step.place,
        format!("{}, so {problem}", capacity(holder)),
        more_room(holder, world, "put fewer things there"),
    ))
}

impl Search<'_> {
    /// Follows Max's hints from here, through each step whose turn it is. It stops at the first
    /// undoing.
    fn follow_each_order(&mut self, mut progress: Progress) -> Result<(), Undoing> {
        while progress.accept_early(self.task).is_some() {}
        let situation = (progress.state.clone(), progress.closed.clone());
        if !self.seen.insert(situation) {
            return Ok(());
        }
        for step in progress.ready(self.task) {
            if self.tries_left == 0 {
                break;
            }
            self.tries_left -= 1;
            if let Some(after) = self.follow_hints(progress.clone(), step)? {
                self.follow_each_order(after)?;
            }
        }
        Ok(())
    }

    /// How things stand once the child has done `step` as Max suggests, if they can.
    fn follow_hints(
        &self,
        mut progress: Progress,
        step: usize,
    ) -> Result<Option<Progress>, Undoing> {
        let task = self.task;
        for _ in 0..MAX_MOVES_TO_STEP {
            let Some(way) = progress.way(task, step) else {
                break;
            };
            let Some(move_id) = way.best_move(&task.scene) else {
                // A posture takes no move.
                progress.closed[step] = Some(None);
                return Ok(Some(progress));
            };
            if way.length == 1 {
                progress.make_move(task, move_id, Some(step));
                return Ok(Some(progress));
            }
            if let Some(undoing) = self.undoing_by(move_id, step, &progress) {
                return Err(undoing);
            }
            progress.make_move(task, move_id, None);
        }
        Ok(None)
    }

    /// What the child would undo by making this move on the way to `step`.
    fn undoing_by(&self, move_id: usize, step: usize, progress: &Progress) -> Option<Undoing> {
        let scene = &self.task.scene;
        if scene.moves[move_id].happens_by_itself() {
            return None;
        }
        let endings = progress.candidates(self.task, step);
        let mut achieved = progress.achieved(self.task, &endings).into_iter();
        let (undone, (_, place)) = achieved.rfind(|&(_, fact)| scene.undoes(move_id, &[fact]))?;
        let holder = usize::from(place);
        let puts_there = |&ending: &usize| {
            scene.moves[ending].kind == MoveKind::Put && scene.moves[ending].target == holder
        };
        let makes_room =
            scene.moves[move_id].kind == MoveKind::Pick && endings.iter().any(puts_there);
        Some(Undoing {
            step,
            undone,
            move_id,
            cleared: makes_room.then_some(holder),
        })
    }
}
