//! A warning about states that go round without waiting, where that can be told before play.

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
    /// The host's value on which it depends, and the truth that this must have.
    needs: Option<(usize, bool)>,
    /// Whether a command runs on the way. It might change the host's values.
    commands: bool,
}

pub(super) fn warn(script: &Script, changes: &ScriptChanges, report: &mut Report) {
    let hops: Vec<_> = (0..script.states.len())
        .map(|state| hop(script, changes, state))
        .collect();
    let mut visited_from = vec![None; hops.len()];
    for start in 0..hops.len() {
        let (mut path, mut at) = (Vec::new(), start);
        while let (None, Some(hop)) = (visited_from[at], &hops[at]) {
            visited_from[at] = Some(start);
            path.push((at, hop));
            at = hop.to;
        }
        if let Some(first) = path.iter().position(|(state, _)| *state == at) {
            report_cycle(script, &path[first..], report);
        }
    }
}

fn report_cycle(script: &Script, round: &[(usize, &InstantMove)], report: &mut Report) {
    let mut needs = BTreeMap::new();
    let mut all_needs = round.iter().filter_map(|(_, hop)| hop.needs);
    let contradicts = all_needs.any(|(word, truth)| needs.insert(word, truth) == Some(!truth));
    if contradicts || !needs.is_empty() && round.iter().any(|(_, hop)| hop.commands) {
        return;
    }
    let first = &script.states[round[0].0];
    let names = round
        .iter()
        .take(NAMED_STATES)
        .map(|(state, _)| format!("\"{}\" → ", short(&script.states[*state].name)));
    let mut message = format!(
        "these states go round without waiting: {}",
        names.collect::<String>()
    );
    message += &format!(
        "{}\"{}\"",
        if round.len() > NAMED_STATES {
            "… → "
        } else {
            ""
        },
        short(&first.name)
    );
    for (index, (word, truth)) in needs.into_iter().take(NAMED_STATES).enumerate() {
        let joiner = if index == 0 { ", while" } else { " and" };
        message += &format!("{joiner} `{}` is {truth}", short(&script.words[word].name));
    }
    let remedy = "make one of them wait, as in `when (Time == 1) { NextState = …; }`";
    report.push(Diagnostic::warning(first.span, message, remedy));
}

fn hop(script: &Script, changes: &ScriptChanges, id: usize) -> Option<InstantMove> {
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
            commands: has_command(&state.body),
        });
    }
    // Only the first rule that can move is sure of its turn.
    let rules = &script.rules[state.rules.clone()];
    let movers = state
        .rules
        .clone()
        .zip(rules)
        .filter(|(_, rule)| script::any(&rule.body, is_move));
    let (rule_id, rule) = movers
        .min_by(|(_, a), (_, b)| b.priority.total_cmp(&a.priority).then(a.rank.cmp(&b.rank)))?;
    let on_entry =
        |subject| (subject == Subject::Reading(Reading::Time)).then_some(Value::Number(0.0));
    let needs = match truth_test(&rule.condition, script) {
        _ if !changes.is_always_in_play(rule_id, rule) => return None,
        Some((Subject::Word(word), truth)) if script.words[word].kind == Kind::Value => {
            Some((word, truth))
        }
        _ if known_value(&rule.condition, script, &on_entry)?.is_true() => None,
        _ => return None,
    };
    let commands = has_command(&state.body) || rules.iter().any(|rule| has_command(&rule.body));
    Some(InstantMove {
        to: destination(&rule.body)?,
        needs,
        commands,
    })
}
