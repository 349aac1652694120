//! Warns of states that lead to each other in a cycle without waiting, where that can be known
//! before play.

use std::collections::BTreeMap;

use super::{
    conditions::{Subject, known_value, truth_test},
    rules::ScriptChanges,
    states::{certain_move, is_move},
};
use crate::{
    Diagnostic, Kind, Script, Value,
    diagnostic::{Report, short},
    script::{self, Reading, Statement, Target},
};

const NAMED_STATES: usize = 8;

/// A move that a state makes in the very step in which it is entered.
struct InstantMove {
    to: usize,
    /// The host's value on which the move depends, and the truth that this value must have.
    needs: Option<(usize, bool)>,
    /// Whether a command runs on the way. It might change the host's values.
    runs_command: bool,
}

pub(super) fn warn(script: &Script, changes: &ScriptChanges, report: &mut Report) {
    let moves: Vec<_> = (0..script.states.len())
        .map(|state| instant_move(script, changes, state))
        .collect();
    let mut visited = vec![false; moves.len()];
    for start in 0..moves.len() {
        let mut path = Vec::new();
        let mut at = start;
        while !visited[at]
            && let Some(onward) = &moves[at]
        {
            visited[at] = true;
            path.push((at, onward));
            at = onward.to;
        }
        if let Some(first) = path.iter().position(|(state, _)| *state == at) {
            report_cycle(script, &path[first..], report);
        }
    }
}

fn report_cycle(script: &Script, cycle: &[(usize, &InstantMove)], report: &mut Report) {
    let mut needs = BTreeMap::new();
    for (word, truth) in cycle.iter().filter_map(|(_, onward)| onward.needs) {
        // A value cannot be both true and false, so play would wait somewhere in this cycle.
        if needs.insert(word, truth) == Some(!truth) {
            return;
        }
    }
    if !needs.is_empty() && cycle.iter().any(|(_, onward)| onward.runs_command) {
        return;
    }
    let first = &script.states[cycle[0].0];
    let mut message = String::from("these states go round without waiting: ");
    for (state, _) in cycle.iter().take(NAMED_STATES) {
        message += &format!("\"{}\" → ", short(&script.states[*state].name));
    }
    if cycle.len() > NAMED_STATES {
        message += "… → ";
    }
    message += &format!("\"{}\"", short(&first.name));
    for (index, (word, truth)) in needs.into_iter().take(NAMED_STATES).enumerate() {
        let joiner = if index == 0 { ", while" } else { " and" };
        message += &format!("{joiner} `{}` is {truth}", short(&script.words[word].name));
    }
    let remedy = "make one of them wait, as in `when (Time == 1) { NextState = …; }`";
    report.push(Diagnostic::warning(first.span, message, remedy));
}

fn instant_move(script: &Script, changes: &ScriptChanges, id: usize) -> Option<InstantMove> {
    let state = &script.states[id];
    let destination = |body| match certain_move(body)? {
        Target::State(to) => Some(*to),
        Target::Computed(name) if name.is(Reading::CurrentState) => Some(id),
        _ => None,
    };
    let has_command = |body: &[Statement]| {
        script::any(body, |statement| {
            matches!(statement, Statement::Perform { .. })
        })
    };
    if script::any(&state.body, is_move) {
        return Some(InstantMove {
            to: destination(&state.body)?,
            needs: None,
            runs_command: has_command(&state.body),
        });
    }
    // Of the rules that can move, only the first in firing order is sure to be tried.
    let rules = &script.rules[state.rules.clone()];
    let movers = state
        .rules
        .clone()
        .zip(rules)
        .filter(|(_, rule)| script::any(&rule.body, is_move));
    let (rule_id, rule) = movers
        .min_by(|(_, a), (_, b)| b.priority.total_cmp(&a.priority).then(a.rank.cmp(&b.rank)))?;
    if !changes.is_always_in_play(rule_id, rule) {
        return None;
    }
    let on_entry = |subject| match subject {
        Subject::Reading(Reading::Time) => Some(Value::Number(0.0)),
        _ => None,
    };
    let needs = match truth_test(&rule.condition, script) {
        Some((Subject::Word(word), truth)) if script.words[word].kind == Kind::Value => {
            Some((word, truth))
        }
        _ if known_value(&rule.condition, script, &on_entry)?.is_true() => None,
        _ => return None,
    };
    let runs_command = has_command(&state.body) || rules.iter().any(|rule| has_command(&rule.body));
    Some(InstantMove {
        to: destination(&rule.body)?,
        needs,
        runs_command,
    })
}
