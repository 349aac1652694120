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
    /// True if any of the moves is new.
    pub fn add(&mut self, moves: &[Move]) -> bool {
        let is_new = |it: &&Move| match it {
            Move::Entered(state) => self.states.insert(state.clone()),
            Move::Fired { place, .. } => self.rules.insert(*place),
        };
        moves.iter().filter(is_new).count() > 0
    }

    /// Whether to try everything from `situation`, which then counts as explored.
    pub fn should_explore(
        &mut self,
        state: &str,
        situation: String,
        reached_new_part: bool,
    ) -> bool {
        let explored = self.explored.entry(state.into()).or_default();
        (reached_new_part || explored.len() < SITUATIONS) && explored.insert(situation)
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
        let states = script
            .state_names()
            .filter(|name| !self.states.contains(*name))
            .map(|name| {
                Diagnostic::warning(
                    script.state_place(name).unwrap_or_default(),
                    format!("no simulated child reached the state \"{name}\""),
                    "check the conditions of the rules that lead here",
                )
            });
        let is_gap = |(place, state): &(Span, Option<&str>)| {
            !self.rules.contains(place) && state.is_none_or(|name| self.states.contains(name))
        };
        let rules = script.rule_places().filter(is_gap).map(|(place, _)| {
            let remedy =
                "check that its condition can come true before another rule leaves the state";
            Diagnostic::warning(
                place,
                "this rule did not fire for any simulated child",
                remedy,
            )
        });
        states.chain(rules).collect()
    }
}
