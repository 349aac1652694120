//! What can be done in a state of the scene, and the shortest ways from there to a step.

use std::collections::{BTreeMap, BTreeSet};

use crate::definition::task::{Fact, IN_HAND, MoveKind, STANDING, Scene, State};

/// A search gives up after so many states, and the step is then taken to be out of reach.
const MAX_STATES: usize = 20_000;

/// The shortest ways to a step.
#[derive(Clone, Debug)]
pub(super) struct Way {
    /// The number of moves, including the one that does the step itself.
    pub length: usize,
    /// Every move with which one of the shortest ways begins.
    pub first: Vec<usize>,
}

impl Way {
    /// The first move that Max suggests. An object that has to be put down is best put back where it
    /// began.
    pub fn best_move(&self, scene: &Scene) -> Option<usize> {
        let returns_tool = |move_id: usize| {
            let action = &scene.moves[move_id];
            action
                .tool
                .is_some_and(|tool| usize::from(scene.start[tool]) == action.target)
        };
        let tidy = self.first.iter().find(|&&move_id| returns_tool(move_id));
        tidy.or(self.first.first()).copied()
    }
}

/// What a search is for.
pub(super) struct Goal<'a> {
    /// A way ends with any one of these moves.
    pub moves: &'a [usize],
    pub panel: Option<usize>,
    /// No move on the way may undo these.
    pub keep: &'a [Fact],
}

impl Scene {
    /// The objects that `object` is in or on, the innermost first.
    pub fn holders<'a>(
        &self,
        state: &'a State,
        object: usize,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let holder = |&inner: &usize| (state[inner] < STANDING).then(|| usize::from(state[inner]));
        std::iter::successors(Some(object), holder)
            .skip(1)
            .take(self.objects.len())
    }

    /// The objects that are directly in or on `holder`.
    fn contents(&self, state: &State, holder: usize) -> impl Iterator<Item = usize> {
        (0..self.objects.len()).filter(move |&object| usize::from(state[object]) == holder)
    }

    pub fn is_full(&self, state: &State, holder: usize) -> bool {
        self.contents(state, holder).count() >= self.objects[holder].places.len()
    }

    fn is_shut(&self, state: &State, object: usize) -> bool {
        self.objects[object]
            .shut
            .is_some_and(|(index, value)| state[index] == value)
    }

    /// The object that is in the hand.
    pub fn carried(&self, state: &State) -> Option<usize> {
        state[..self.objects.len()]
            .iter()
            .position(|&place| place == IN_HAND)
    }

    /// Whether an object is in what is shown, which is `panel` or else the room, with nothing shut
    /// round it.
    pub fn is_in_sight(&self, state: &State, object: usize, panel: Option<usize>) -> bool {
        let outermost = self.holders(state, object).last().unwrap_or(object);
        let is_shown = if self.objects[outermost].is_panel {
            panel == Some(outermost)
        } else {
            panel.is_none()
        };
        is_shown
            && !self
                .holders(state, object)
                .any(|holder| self.is_shut(state, holder))
    }

    /// Whether an object is in sight, and is not being carried.
    pub fn is_in_reach(&self, state: &State, object: usize, panel: Option<usize>) -> bool {
        self.is_in_sight(state, object, panel)
            && self
                .holders(state, object)
                .chain([object])
                .all(|outer| state[outer] != IN_HAND)
    }

    pub fn is_possible(&self, state: &State, move_id: usize, panel: Option<usize>) -> bool {
        let action = &self.moves[move_id];
        if !holds(state, &action.needs) {
            return false;
        }
        match action.kind {
            MoveKind::Happen(_) => true,
            _ if !self.is_in_reach(state, action.target, panel) => false,
            MoveKind::Pick => self.carried(state).is_none(),
            MoveKind::Put => {
                !self.is_shut(state, action.target) && !self.is_full(state, action.target)
            }
            MoveKind::Use => true,
        }
    }

    pub fn apply(&self, state: &mut State, move_id: usize) {
        for &(index, value) in &self.moves[move_id].sets {
            state[index] = value;
        }
    }

    /// The facts that a move achieves. A tool's going back to its place does not count as one.
    pub fn effects(&self, move_id: usize) -> impl Iterator<Item = Fact> {
        let action = &self.moves[move_id];
        action
            .sets
            .iter()
            .copied()
            .filter(|&(index, _)| action.kind != MoveKind::Use || index >= self.objects.len())
    }

    /// Whether a move would make any of these facts false.
    pub fn undoes(&self, move_id: usize, facts: &[Fact]) -> bool {
        self.moves[move_id].sets.iter().any(|&(index, new)| {
            facts
                .iter()
                .any(|&(kept_index, kept)| kept_index == index && kept != new)
        })
    }

    /// Finds the shortest ways to a goal, by a breadth-first search.
    pub(super) fn way(&self, start: &State, goal: &Goal) -> Option<Way> {
        // Most goals are one move away, so the helpful moves are worked out only when needed.
        let mut helpful = None;
        // Each state at the present depth, with the first moves of the ways that lead to it.
        let mut level = BTreeMap::from([(start.clone(), BTreeSet::new())]);
        let mut seen = BTreeSet::from([start.clone()]);
        for length in 1.. {
            let mut first = BTreeSet::new();
            for (state, first_moves) in &level {
                for &last in goal.moves {
                    if !self.is_possible(state, last, goal.panel) {
                        continue;
                    }
                    if length == 1 {
                        first.insert(last);
                    } else {
                        first.extend(first_moves.iter().copied());
                    }
                }
            }
            if !first.is_empty() {
                return Some(Way {
                    length,
                    first: first.into_iter().collect(),
                });
            }
            let helpful = helpful.get_or_insert_with(|| self.helpful_moves(start, goal));
            let mut next = BTreeMap::<State, BTreeSet<usize>>::new();
            for (state, first_moves) in &level {
                for &move_id in helpful.iter() {
                    if !self.is_possible(state, move_id, goal.panel) {
                        continue;
                    }
                    let mut after = state.clone();
                    self.apply(&mut after, move_id);
                    if seen.contains(&after) || next.len() >= MAX_STATES {
                        continue;
                    }
                    let leading_there = next.entry(after).or_default();
                    if length == 1 {
                        leading_there.insert(move_id);
                    } else {
                        leading_there.extend(first_moves.iter().copied());
                    }
                }
            }
            seen.extend(next.keys().cloned());
            if next.is_empty() || seen.len() > MAX_STATES {
                break;
            }
            level = next;
        }
        None
    }

    /// The moves that could matter: those that give what the goal needs, those that give what they
    /// need in turn, and so on. Searching only these keeps the search small.
    fn helpful_moves(&self, state: &State, goal: &Goal) -> Vec<usize> {
        let mut wanted: BTreeSet<Fact> = BTreeSet::new();
        // These are the state's indexes that say whether a holder is shut.
        let mut to_open = BTreeSet::new();
        // These objects may come into the hand, and then have to be put down again.
        let mut to_put_down = BTreeSet::from_iter(self.carried(state));

        // A full holder may have to be cleared for the goal.
        for &move_id in goal.moves {
            let action = &self.moves[move_id];
            if action.kind == MoveKind::Put && self.is_full(state, action.target) {
                wanted.extend(
                    self.contents(state, action.target)
                        .map(|object| (object, IN_HAND)),
                );
            }
        }

        let mut found = BTreeSet::new();
        let mut fresh = goal.moves.to_vec();
        while !fresh.is_empty() {
            for move_id in fresh.drain(..) {
                let action = &self.moves[move_id];
                wanted.extend(action.needs.iter().copied());
                let lid = |holder: usize| self.objects[holder].shut.map(|(index, _)| index);
                to_open.extend(self.holders(state, action.target).filter_map(lid));
                if action.kind == MoveKind::Put {
                    to_open.extend(lid(action.target));
                }
                if action.kind == MoveKind::Pick {
                    to_put_down.insert(action.target);
                }
            }
            for (move_id, action) in self.moves.iter().enumerate() {
                let frees_hand = action.kind == MoveKind::Put
                    && action.tool.is_some_and(|tool| to_put_down.contains(&tool))
                    && state[action.target] == STANDING;
                let is_wanted = |fact: &Fact| wanted.contains(fact) || to_open.contains(&fact.0);
                let helps = frees_hand || action.sets.iter().any(is_wanted);
                if helps && !self.undoes(move_id, goal.keep) && found.insert(move_id) {
                    fresh.push(move_id);
                }
            }
        }
        found.into_iter().collect()
    }
}

/// Whether all of these facts are true in a state.
pub(super) fn holds(state: &State, facts: &[Fact]) -> bool {
    facts.iter().all(|&(index, value)| state[index] == value)
}
