//! How far a task has got: which steps are right now, and whether the rest can still be done.

use super::planner::{Goal, Way};
use crate::definition::task::{Block, Fact, IN_HAND, SelectorItem, State, Task};

#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub state: State,
    /// For each step: `None` while it is open, and once it is closed, the move that did it, if any
    /// move did.
    pub closed: Vec<Option<Option<usize>>>,
    /// The moves that were made and closed no step. One of them may yet count for a later step.
    pub(super) unasked: Vec<usize>,
}

/// Where a task that cannot be finished comes to a stop.
pub(super) struct Stuck {
    pub step: usize,
    /// The step is waiting for another step, and not for the objects.
    pub is_waiting: bool,
    pub progress: Progress,
}

/// Looking ahead tries at most so many steps, in all of their orders together.
const MAX_TRIED: usize = 600;

impl Progress {
    pub fn new(task: &Task) -> Self {
        Self {
            state: task.scene.start.clone(),
            closed: vec![None; task.steps.len()],
            unasked: Vec::new(),
        }
    }

    /// The steps that it is right to do now. A step that has been undone comes before all else.
    /// Only one panel is shown at a time, so the steps all share the first one's panel.
    pub fn ready(&self, task: &Task) -> Vec<usize> {
        let mut ready: Vec<usize> = self
            .guarded(task)
            .filter(|&(_, fact)| !self.holds(fact))
            .map(|(step, _)| step)
            .collect();
        ready.dedup();
        if ready.is_empty() {
            let pending = self.pending_steps(&task.root);
            ready = self.steps_in_turn(&task.root);
            ready.retain(|&step| {
                let waits_for = &task.steps[step].waits_for;
                !waits_for.iter().any(|other| pending.contains(other))
            });
        }
        if let Some(&first) = ready.first() {
            ready.retain(|&step| task.steps[step].panel == task.steps[first].panel);
        }
        ready
    }

    /// The moves that would do a step, now that its references to earlier steps are known. A step
    /// that has been undone must be done again by the same move.
    pub fn candidates(&self, task: &Task, step_id: usize) -> Vec<usize> {
        if let Some(earlier) = self.closing_move(step_id) {
            return vec![earlier];
        }
        let step = &task.steps[step_id];
        let moves = &task.scene.moves;
        let resolve = |reference: &SelectorItem| match *reference {
            SelectorItem::TargetOf(earlier) => Some(moves[self.closing_move(earlier)?].target),
            SelectorItem::ToolOf(earlier) => moves[self.closing_move(earlier)?].tool,
            SelectorItem::Objects(_) => None,
        };
        let permanent: Vec<Fact> = self
            .guarded(task)
            .filter(|&(earlier, _)| task.steps[earlier].is_permanent)
            .map(|(_, fact)| fact)
            .collect();
        let fits = |&move_id: &usize| {
            let has_right_tool = match (&step.tool, moves[move_id].tool) {
                (Some(wanted), Some(tool)) => wanted.accepts(tool, resolve),
                _ => true,
            };
            has_right_tool
                && step.target.accepts(moves[move_id].target, resolve)
                && !task.scene.undoes(move_id, &permanent)
        };
        step.moves.iter().copied().filter(fits).collect()
    }

    /// The shortest ways to a step. If they can, they leave things where earlier steps put them. A
    /// posture is always one move away.
    pub fn way(&self, task: &Task, step: usize) -> Option<Way> {
        if task.steps[step].posture.is_some() {
            return Some(Way {
                length: 1,
                first: Vec::new(),
            });
        }
        let moves = self.candidates(task, step);
        let way_keeping = |keep: &[Fact]| {
            let goal = Goal {
                moves: &moves,
                panel: task.steps[step].panel,
                keep,
            };
            task.scene.way(&self.state, &goal)
        };
        let guarded = self.facts_to_keep(task);
        let mut settled = guarded.clone();
        for (_, (index, place)) in self.achieved(task, &moves) {
            let object = task.scene.objects.get(index);
            if place != IN_HAND && object.is_some_and(|object| object.stays_put) {
                settled.push((index, place));
            }
        }
        if settled.len() > guarded.len()
            && let Some(way) = way_keeping(&settled)
        {
            return Some(way);
        }
        way_keeping(&guarded)
    }

    /// The effects of the closed steps that still hold, each with its step. The places of the
    /// objects that the `next` moves must fetch are left out, since fetching them undoes nothing.
    pub fn achieved(&self, task: &Task, next: &[usize]) -> Vec<(usize, Fact)> {
        let scene = &task.scene;
        let is_fetched = |(index, place): Fact| {
            next.iter().any(|&move_id| {
                let action = &scene.moves[move_id];
                action.tool == Some(index) || (action.target == index && place != IN_HAND)
            })
        };
        let mut achieved = Vec::new();
        for step in 0..task.steps.len() {
            let Some(move_id) = self.closing_move(step) else {
                continue;
            };
            let lasting = scene.effects(move_id).filter(|&fact| self.holds(fact));
            achieved.extend(
                lasting
                    .filter(|&fact| !is_fetched(fact))
                    .map(|fact| (step, fact)),
            );
        }
        achieved
    }

    /// A move that has been made, and that gave this index of the state its present value.
    pub fn move_that_set(&self, task: &Task, index: usize) -> Option<usize> {
        let fact = (index, self.state[index]);
        let closing = self.closed.iter().flatten().flatten();
        let mut made = closing.chain(&self.unasked).copied();
        made.find(|&move_id| task.scene.moves[move_id].sets.contains(&fact))
    }

    /// Makes a move, which closes `step` if one is given.
    pub fn make_move(&mut self, task: &Task, move_id: usize, step: Option<usize>) {
        task.scene.apply(&mut self.state, move_id);
        self.unasked.retain(|&other| other != move_id);
        match step {
            Some(step) => self.closed[step] = Some(Some(move_id)),
            None => self.unasked.push(move_id),
        }
    }

    /// Stops the moves made so far from counting for any later step. Free play earns nothing.
    pub fn forget_moves(&mut self) {
        self.unasked.clear();
    }

    /// Closes one step that was done before its turn and is still done, and returns that step. A
    /// forced step is never closed in this way.
    pub fn accept_early(&mut self, task: &Task) -> Option<usize> {
        for step in self.ready(task) {
            if task.steps[step].is_forced || self.closed[step].is_some() {
                continue;
            }
            for move_id in self.candidates(task, step) {
                if self.unasked.contains(&move_id) && self.is_still_done(task, move_id) {
                    self.unasked.retain(|&other| other != move_id);
                    self.closed[step] = Some(Some(move_id));
                    return Some(step);
                }
            }
        }
        None
    }

    pub fn is_finished(&self, task: &Task) -> bool {
        self.is_done(&task.root) && self.ready(task).is_empty()
    }

    /// Simulates the rest of the task to see whether it can be finished. Where one order of steps
    /// or choice of objects comes to a stop, others are tried.
    pub fn look_ahead(&self, task: &Task) -> Result<(), Stuck> {
        let mut tries_left = MAX_TRIED;
        self.clone().finish(task, &mut tries_left)
    }

    fn finish(mut self, task: &Task, tries_left: &mut usize) -> Result<(), Stuck> {
        while self.accept_early(task).is_some() {}
        if self.is_finished(task) {
            return Ok(());
        }
        let ready = self.ready(task);
        let mut first_dead_end = None;
        for &step in &ready {
            let endings = if task.steps[step].posture.is_some() {
                vec![None]
            } else {
                self.candidates(task, step).into_iter().map(Some).collect()
            };
            for last in endings {
                *tries_left = tries_left.saturating_sub(1);
                if *tries_left == 0 {
                    continue;
                }
                let Some(after) = self.after(task, step, last) else {
                    continue;
                };
                match after.finish(task, tries_left) {
                    Ok(()) => return Ok(()),
                    Err(stuck) => first_dead_end = first_dead_end.or(Some(stuck)),
                }
            }
        }
        if let Some(stuck) = first_dead_end {
            return Err(stuck);
        }
        let in_turn = self.steps_in_turn(&task.root);
        Err(Stuck {
            step: ready.first().or(in_turn.first()).copied().unwrap_or(0),
            is_waiting: ready.is_empty(),
            progress: self,
        })
    }

    /// How things would stand once `step` had been done, by the shortest way that ends in the move
    /// `last`.
    fn after(&self, task: &Task, step: usize, last: Option<usize>) -> Option<Self> {
        let mut after = self.clone();
        let Some(last) = last else {
            after.closed[step] = Some(None);
            return Some(after);
        };
        let goal = Goal {
            moves: &[last],
            panel: task.steps[step].panel,
            keep: &self.facts_to_keep(task),
        };
        loop {
            let way = task.scene.way(&after.state, &goal)?;
            let next_move = *way.first.first()?;
            if way.length == 1 {
                after.make_move(task, next_move, Some(step));
                return Some(after);
            }
            after.make_move(task, next_move, None);
        }
    }

    /// The move that closed a step, if the step is closed and a move did it.
    fn closing_move(&self, step: usize) -> Option<usize> {
        self.closed[step].flatten()
    }

    pub fn holds(&self, (index, value): Fact) -> bool {
        self.state[index] == value
    }

    /// Whether a move has lasting effects, and all of them still hold.
    fn is_still_done(&self, task: &Task, move_id: usize) -> bool {
        let has_effect = task.scene.effects(move_id).next().is_some();
        has_effect && task.scene.effects(move_id).all(|fact| self.holds(fact))
    }

    /// The guarded facts that still hold, which no further move should undo.
    fn facts_to_keep(&self, task: &Task) -> Vec<Fact> {
        self.guarded(task)
            .map(|(_, fact)| fact)
            .filter(|&fact| self.holds(fact))
            .collect()
    }

    /// The facts that must stay true, each with the step that made it true. They are the effects of
    /// each closed step that is permanent, or that a pending step needs.
    pub fn guarded(&self, task: &Task) -> impl Iterator<Item = (usize, Fact)> {
        let pending = self.pending_steps(&task.root);
        let is_guarded = move |&step: &usize| {
            let step = &task.steps[step];
            step.is_permanent || step.needed_by.iter().any(|other| pending.contains(other))
        };
        let moves = (0..task.steps.len())
            .filter(is_guarded)
            .filter_map(|step| Some((step, self.closing_move(step)?)));
        moves.flat_map(|(step, move_id)| task.scene.effects(move_id).map(move |fact| (step, fact)))
    }

    fn is_done(&self, block: &Block) -> bool {
        match block {
            Block::Step(step) => self.closed[*step].is_some(),
            Block::InOrder(blocks) => blocks.iter().all(|inner| self.is_done(inner)),
            Block::AnyOrder(need, blocks) => {
                blocks.iter().filter(|inner| self.is_done(inner)).count() >= *need
            }
        }
    }

    /// The steps whose turn it is, going by the blocks alone.
    fn steps_in_turn(&self, block: &Block) -> Vec<usize> {
        if self.is_done(block) {
            return Vec::new();
        }
        match block {
            Block::Step(step) => vec![*step],
            Block::InOrder(blocks) => blocks
                .iter()
                .map(|inner| self.steps_in_turn(inner))
                .find(|steps| !steps.is_empty())
                .unwrap_or_default(),
            Block::AnyOrder(_, blocks) => blocks
                .iter()
                .flat_map(|inner| self.steps_in_turn(inner))
                .collect(),
        }
    }

    /// All the steps that may still have to be done, now or later.
    fn pending_steps(&self, block: &Block) -> Vec<usize> {
        if self.is_done(block) {
            return Vec::new();
        }
        match block {
            Block::Step(step) => vec![*step],
            Block::InOrder(blocks) | Block::AnyOrder(_, blocks) => blocks
                .iter()
                .flat_map(|inner| self.pending_steps(inner))
                .collect(),
        }
    }
}
