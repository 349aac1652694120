//! Which parts of the script have been reached.

use std::collections::{BTreeMap, BTreeSet};

use acta::{Diagnostic, Script, Span};

use crate::Move;

#[derive(Default)]
pub(super) struct Coverage {
    states: BTreeSet<String>,
    rules: BTreeSet<Span>,
    /// For each state, the situations in it from which everything has been tried.
    explored: BTreeMap<String, BTreeSet<String>>,
}

/// In one state, more situations than this are explored only if a new rule led to them.
const SITUATIONS: usize = 3;

impl Coverage {
    /// Records the script's moves. Returns true if any of them reached a new state or rule.
    pub fn add(&mut self, moves: &[Move]) -> bool {
        let mut any_is_new = false;
        for made in moves {
            let is_new = match made {
                Move::Entered(state) => self.states.insert(state.clone()),
                Move::Fired { place, .. } => self.rules.insert(*place),
            };
            if is_new {
                any_is_new = true;
            }
        }
        any_is_new
    }

    /// Whether to try everything from `situation`, which then counts as explored.
    pub fn should_explore(
        &mut self,
        state: &str,
        situation: String,
        reached_new_part: bool,
    ) -> bool {
        let explored = self.explored.entry(state.into()).or_default();
        if !reached_new_part && explored.len() >= SITUATIONS {
            return false;
        }
        explored.insert(situation)
    }

    /// Whether anything has been tried from `state`.
    pub fn has_explored(&self, state: &str) -> bool {
        self.explored.contains_key(state)
    }

    /// How many of how many states have been reached, and the same for rules.
    pub fn counts(&self, script: &Script) -> [(usize, usize); 2] {
        [
            (self.states.len(), script.state_names().count()),
            (self.rules.len(), script.rule_places().count()),
        ]
    }

    /// A warning for each state that nobody reached, and for each other rule that never fired.
    pub fn gaps(&self, script: &Script) -> Vec<Diagnostic> {
        let mut gaps = Vec::new();
        for name in script.state_names() {
            if !self.states.contains(name) {
                gaps.push(Diagnostic::warning(
                    script.state_place(name).unwrap_or_default(),
                    format!("no simulated child reached the state \"{name}\""),
                    "check the conditions of the rules that lead here",
                ));
            }
        }
        for (place, state) in script.rule_places() {
            let is_state_reached = state.is_none_or(|name| self.states.contains(name));
            if is_state_reached && !self.rules.contains(&place) {
                gaps.push(Diagnostic::warning(
                    place,
                    "this rule did not fire for any simulated child",
                    "check that its condition can come true before another rule leaves the state",
                ));
            }
        }
        gaps
    }
}
