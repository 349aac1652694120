//! What can be done in a state of the scene, and the shortest ways from there to a step.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Fact, IN_HAND, Kind, STANDING, Scene, State};

/// A search gives up after so many states, and the step is then taken to be out of reach.
const MOST_STATES: usize = 20_000;

/// The shortest ways to a step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Way {
    /// In moves, with the step's own.
    pub length: usize,
    /// Every move with which one of them begins.
    pub first: Vec<usize>,
}

/// What a search is for.
pub(super) struct Goal<'a> {
    pub moves: &'a [usize],
    pub panel: Option<usize>,
    /// No move on the way may undo these.
    pub keep: &'a [Fact],
}

impl Scene {
    /// What `object` is in, the nearest first.
    pub fn holders<'a>(
        &self,
        state: &'a State,
        object: usize,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let next = |&it: &usize| (state[it] < STANDING).then(|| usize::from(state[it]));
        std::iter::successors(Some(object), next)
            .skip(1)
            .take(self.objects.len())
    }

    pub fn carried(&self, state: &State) -> Option<usize> {
        state[..self.objects.len()]
            .iter()
            .position(|&it| it == IN_HAND)
    }

    /// It is in the room, or on the panel that is shown, and nothing round it is shut.
    pub fn is_in_sight(&self, state: &State, object: usize, panel: Option<usize>) -> bool {
        let outermost = self.holders(state, object).last().unwrap_or(object);
        let is_shown = panel == self.objects[outermost].is_panel.then_some(outermost);
        is_shown
            && !self
                .holders(state, object)
                .any(|it| self.is_shut(state, it))
    }

    pub fn is_in_reach(&self, state: &State, object: usize, panel: Option<usize>) -> bool {
        self.is_in_sight(state, object, panel)
            && self
                .holders(state, object)
                .chain([object])
                .all(|it| state[it] != IN_HAND)
    }

    pub fn is_possible(&self, state: &State, at: usize, panel: Option<usize>) -> bool {
        let it = &self.moves[at];
        let has_room = || {
            state[..self.objects.len()]
                .iter()
                .filter(|&&place| usize::from(place) == it.target)
                .count()
                < self.objects[it.target].places.len()
        };
        holds(state, &it.needs)
            && match it.kind {
                Kind::Happen(_) => true,
                _ if !self.is_in_reach(state, it.target, panel) => false,
                Kind::Pick => self.carried(state).is_none(),
                Kind::Put => !self.is_shut(state, it.target) && has_room(),
                Kind::Use => true,
            }
    }

    pub fn apply(&self, state: &mut State, at: usize) {
        self.moves[at]
            .sets
            .iter()
            .for_each(|&(place, value)| state[place] = value);
    }

    /// What a move leaves done. A tool's going back to its place is no part of that.
    pub fn effects(&self, at: usize) -> impl Iterator<Item = Fact> {
        let it = &self.moves[at];
        it.sets
            .iter()
            .copied()
            .filter(|fact| it.kind != Kind::Use || fact.0 >= self.objects.len())
    }

    pub fn undoes(&self, at: usize, facts: &[Fact]) -> bool {
        self.moves[at]
            .sets
            .iter()
            .any(|set| facts.iter().any(|kept| kept.0 == set.0 && kept.1 != set.1))
    }

    /// A breadth-first search, which remembers for each state the first moves that lead there.
    pub fn way(&self, start: &State, goal: &Goal) -> Option<Way> {
        let mut helpful = None;
        let mut level = BTreeMap::from([(start.clone(), BTreeSet::new())]);
        let mut seen = BTreeSet::from([start.clone()]);
        for length in 1.. {
            let mut first = BTreeSet::new();
            for (state, led_by) in &level {
                for &last in goal
                    .moves
                    .iter()
                    .filter(|&&it| self.is_possible(state, it, goal.panel))
                {
                    first.extend(if length == 1 {
                        vec![last]
                    } else {
                        Vec::from_iter(led_by.iter().copied())
                    });
                }
            }
            if !first.is_empty() {
                return Some(Way {
                    length,
                    first: first.into_iter().collect(),
                });
            }
            let (helpful, mut next) = (
                helpful.get_or_insert_with(|| self.helpful(start, goal)),
                BTreeMap::<State, BTreeSet<usize>>::new(),
            );
            for (state, led_by) in &level {
                for &at in helpful
                    .iter()
                    .filter(|&&it| self.is_possible(state, it, goal.panel))
                {
                    let mut after = state.clone();
                    self.apply(&mut after, at);
                    if !seen.contains(&after) && next.len() < MOST_STATES {
                        next.entry(after)
                            .or_default()
                            .extend(led_by.iter().copied().chain((length == 1).then_some(at)));
                    }
                }
            }
            seen.extend(next.keys().cloned());
            if next.is_empty() || seen.len() > MOST_STATES {
                break;
            }
            level = next;
        }
        None
    }

    /// The moves that could matter: those that give what the goal needs, what those need, and so on.
    fn helpful(&self, state: &State, goal: &Goal) -> Vec<usize> {
        let (mut wanted, mut to_open, mut to_move) = (
            BTreeSet::new(),
            BTreeSet::new(),
            BTreeSet::from_iter(self.carried(state)),
        );
        let (mut found, mut fresh) = (BTreeSet::new(), goal.moves.to_vec());
        while !fresh.is_empty() {
            for it in fresh.iter().map(|&at| &self.moves[at]) {
                wanted.extend(it.needs.iter().copied());
                let round = self
                    .holders(state, it.target)
                    .chain((it.kind == Kind::Put).then_some(it.target));
                to_open.extend(round.filter_map(|holder| Some(self.objects[holder].shut?.0)));
                to_move.extend((it.kind == Kind::Pick).then_some(it.target));
            }
            // A full place may have to be cleared for the goal.
            for it in goal
                .moves
                .iter()
                .map(|&at| &self.moves[at])
                .filter(|it| it.kind == Kind::Put)
            {
                let contents: Vec<_> = (0..self.objects.len())
                    .filter(|&other| usize::from(state[other]) == it.target)
                    .collect();
                wanted.extend(
                    contents
                        .iter()
                        .filter(|_| contents.len() >= self.objects[it.target].places.len())
                        .map(|&it| (it, IN_HAND)),
                );
            }
            let helps = |at: &usize| {
                let it = &self.moves[*at];
                let frees_hand = it.kind == Kind::Put
                    && it.tool.is_some_and(|it| to_move.contains(&it))
                    && state[it.target] == STANDING;
                frees_hand
                    || it
                        .sets
                        .iter()
                        .any(|fact| wanted.contains(fact) || to_open.contains(&fact.0))
            };
            fresh = (0..self.moves.len())
                .filter(helps)
                .filter(|&at| !self.undoes(at, goal.keep) && found.insert(at))
                .collect();
        }
        found.into_iter().collect()
    }

    pub fn is_shut(&self, state: &State, object: usize) -> bool {
        self.objects[object]
            .shut
            .is_some_and(|(at, value)| state[at] == value)
    }
}

pub(super) fn holds(state: &State, facts: &[Fact]) -> bool {
    facts.iter().all(|&(at, value)| state[at] == value)
}
