//! How far a task has got: which steps are right now, and whether the rest can still be done.

use serde::{Deserialize, Serialize};

use super::planner::{Goal, Way};
use super::{Block, Choice, Fact, State, Task};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Progress {
    pub state: State,
    /// For each step that is closed, the move that did it, if one did.
    pub closed: Vec<Option<Option<usize>>>,
    /// Moves that closed no step. One of them may yet count for a later step.
    unasked: Vec<usize>,
}

/// Where a task that cannot be finished comes to a stop.
pub(super) struct Stuck {
    pub step: usize,
    /// It waits for another step, and not for the objects.
    pub is_waiting: bool,
    pub state: State,
}

/// Looking ahead tries at most so many steps, in all of their orders together.
const MOST_TRIED: usize = 600;

impl Progress {
    pub fn new(task: &Task) -> Self {
        Self {
            state: task.scene.start.clone(),
            closed: vec![None; task.steps.len()],
            unasked: Vec::new(),
        }
    }

    /// The steps that are right now. One that has been undone comes before all else, and one panel is shown at a time.
    pub fn ready(&self, task: &Task) -> Vec<usize> {
        let mut ready: Vec<usize> = self
            .guarded(task)
            .filter(|it| self.state[it.1.0] != it.1.1)
            .map(|it| it.0)
            .collect();
        ready.dedup();
        if ready.is_empty() {
            let pending = self.open(&task.root, true);
            ready = self.open(&task.root, false);
            ready.retain(|&step| {
                !task.steps[step]
                    .waits_for
                    .iter()
                    .any(|it| pending.contains(it))
            });
        }
        let panel = ready.first().map(|&it| task.steps[it].panel);
        ready.retain(|&it| Some(task.steps[it].panel) == panel);
        ready
    }

    /// The moves that would do a step, now that what it refers to is known.
    pub fn candidates(&self, task: &Task, step: usize) -> Vec<usize> {
        let (it, moves) = (&task.steps[step], &task.scene.moves);
        if let Some(Some(earlier)) = self.closed[step] {
            return vec![earlier];
        }
        let resolve = |choice: &Choice| match *choice {
            Choice::TargetOf(step) => Some(self.closed[step].flatten().map(|it| moves[it].target)),
            Choice::ToolOf(step) => Some(self.closed[step].flatten().and_then(|it| moves[it].tool)),
            Choice::Objects(_) => None,
        };
        let permanent: Vec<Fact> = self
            .guarded(task)
            .filter(|it| task.steps[it.0].is_permanent)
            .map(|it| it.1)
            .collect();
        let fits = |&at: &usize| {
            let has_tool = it
                .tool
                .as_ref()
                .zip(moves[at].tool)
                .is_none_or(|(wanted, tool)| wanted.fits(tool, &resolve));
            has_tool
                && it.target.fits(moves[at].target, &resolve)
                && !task.scene.undoes(at, &permanent)
        };
        it.moves.iter().copied().filter(fits).collect()
    }

    /// The shortest ways to a step. A posture is always one move away.
    pub fn way(&self, task: &Task, step: usize) -> Option<Way> {
        if task.steps[step].posture.is_some() {
            return Some(Way {
                length: 1,
                first: Vec::new(),
            });
        }
        let keep = self.kept(task);
        task.scene.way(
            &self.state,
            &Goal {
                moves: &self.candidates(task, step),
                panel: task.steps[step].panel,
                keep: &keep,
            },
        )
    }

    /// Makes a move, which closes `step` if one is given.
    pub fn make(&mut self, task: &Task, at: usize, step: Option<usize>) {
        task.scene.apply(&mut self.state, at);
        self.unasked.retain(|&it| it != at);
        match step {
            Some(step) => self.closed[step] = Some(Some(at)),
            None => self.unasked.push(at),
        }
    }

    /// What was done in the free phase counts for nothing.
    pub fn forget(&mut self) {
        self.unasked.clear();
    }

    /// Closes a step that was done before its turn and is still done, unless it is forced. Gives which.
    pub fn accept_early(&mut self, task: &Task) -> Option<usize> {
        let stands = |at: &usize| {
            task.scene.effects(*at).next().is_some()
                && task
                    .scene
                    .effects(*at)
                    .all(|(at, value)| self.state[at] == value)
        };
        let steps = self
            .ready(task)
            .into_iter()
            .filter(|&it| !task.steps[it].is_forced && self.closed[it].is_none());
        let mut early = steps.filter_map(|step| {
            Some((
                step,
                self.candidates(task, step)
                    .into_iter()
                    .find(|it| self.unasked.contains(it) && stands(it))?,
            ))
        });
        let (step, at) = early.next()?;
        self.unasked.retain(|&it| it != at);
        self.closed[step] = Some(Some(at));
        Some(step)
    }

    pub fn is_finished(&self, task: &Task) -> bool {
        self.is_done(&task.root) && self.ready(task).is_empty()
    }

    /// Plays the rest of the task in thought, trying other orders and other objects where one comes to a stop.
    pub fn look_ahead(&self, task: &Task) -> Result<(), Stuck> {
        self.clone().finish(task, &mut { MOST_TRIED })
    }

    fn finish(mut self, task: &Task, tries_left: &mut usize) -> Result<(), Stuck> {
        while self.accept_early(task).is_some() {}
        if self.is_finished(task) {
            return Ok(());
        }
        let ready = self.ready(task);
        let step = ready
            .first()
            .copied()
            .or(self.open(&task.root, false).first().copied())
            .unwrap_or(0);
        let (mut stuck, mut is_deeper) = (
            Stuck {
                step,
                is_waiting: ready.is_empty(),
                state: self.state.clone(),
            },
            false,
        );
        for step in ready {
            let endings = if task.steps[step].posture.is_some() {
                vec![None]
            } else {
                self.candidates(task, step).into_iter().map(Some).collect()
            };
            for last in endings {
                *tries_left = tries_left.saturating_sub(1);
                let Some(after) = (*tries_left > 0)
                    .then(|| self.after(task, step, last))
                    .flatten()
                else {
                    continue;
                };
                match after.finish(task, tries_left) {
                    Ok(()) => return Ok(()),
                    Err(deeper) if !is_deeper => (stuck, is_deeper) = (deeper, true),
                    Err(_) => {}
                }
            }
        }
        Err(stuck)
    }

    /// How things would stand once `step` had been done, by the shortest way that ends in the move `last`.
    fn after(&self, task: &Task, step: usize, last: Option<usize>) -> Option<Self> {
        let mut after = self.clone();
        let Some(last) = last else {
            after.closed[step] = Some(None);
            return Some(after);
        };
        let keep = self.kept(task);
        loop {
            let way = task.scene.way(
                &after.state,
                &Goal {
                    moves: &[last],
                    panel: task.steps[step].panel,
                    keep: &keep,
                },
            )?;
            after.make(task, *way.first.first()?, (way.length == 1).then_some(step));
            if way.length == 1 {
                return Some(after);
            }
        }
    }

    /// What must stay so, and still is.
    fn kept(&self, task: &Task) -> Vec<Fact> {
        self.guarded(task)
            .map(|it| it.1)
            .filter(|&(at, value)| self.state[at] == value)
            .collect()
    }

    /// What must stay so, each with the step that made it so.
    fn guarded(&self, task: &Task) -> impl Iterator<Item = (usize, Fact)> {
        let pending = self.open(&task.root, true);
        let is_guarded = move |step: &usize| {
            task.steps[*step].is_permanent
                || task.steps[*step]
                    .needed_by
                    .iter()
                    .any(|it| pending.contains(it))
        };
        let moves = (0..task.steps.len())
            .filter(is_guarded)
            .filter_map(|step| Some((step, self.closed[step]??)));
        moves.flat_map(|(step, at)| task.scene.effects(at).map(move |fact| (step, fact)))
    }

    fn is_done(&self, block: &Block) -> bool {
        match block {
            Block::Step(step) => self.closed[*step].is_some(),
            Block::InOrder(blocks) => blocks.iter().all(|it| self.is_done(it)),
            Block::AnyOrder(need, blocks) => {
                blocks.iter().filter(|it| self.is_done(it)).count() >= *need
            }
        }
    }

    /// The steps whose turn it is by the blocks alone; or `with_later`, all that may still be needed.
    fn open(&self, block: &Block, with_later: bool) -> Vec<usize> {
        match block {
            _ if self.is_done(block) => Vec::new(),
            Block::Step(step) => vec![*step],
            Block::InOrder(blocks) if !with_later => blocks
                .iter()
                .map(|it| self.open(it, false))
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
            Block::InOrder(blocks) | Block::AnyOrder(_, blocks) => blocks
                .iter()
                .flat_map(|it| self.open(it, with_later))
                .collect(),
        }
    }
}
