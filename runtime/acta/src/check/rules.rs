//! Warns of rules that can never fire, or that fire too often.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    conditions::{Constraints, Subject, known_value, required_parts, single_operation},
    states::always_moves,
};
use crate::{
    Diagnostic, Script, Span, Value,
    diagnostic::{Report, short},
    fold,
    operator::Operator,
    script::{self, Expr, ExprKind, Reading, Rule, Setting, State, Statement},
};

/// What the script as a whole does to its variables and rules.
#[derive(Default)]
pub(super) struct ScriptChanges {
    /// The variables that some statement assigns to.
    assigned: BTreeSet<usize>,
    /// The rules that a `When_Set…` may change. `None` stands for a name that is worked out in
    /// play, and so for any rule.
    changed: BTreeSet<Option<usize>>,
    /// The rules that a `When_SetActive` may switch on, with `None` as in `changed`.
    switched_on: BTreeSet<Option<usize>>,
}

impl ScriptChanges {
    pub fn gather(script: &Script) -> Self {
        let mut changes = Self::default();
        script.each_statement(&mut |statement| match statement {
            Statement::Assign { variable, .. } => {
                changes.assigned.insert(*variable);
            }
            Statement::Set {
                setting,
                value,
                rules,
            } => {
                let ids = rules.iter().map(|name| rule_named(name, script));
                changes.changed.extend(ids.clone());
                if *setting == Setting::Active && value.constant().is_none_or(Value::is_true) {
                    changes.switched_on.extend(ids);
                }
            }
            _ => {}
        });
        changes
    }

    /// Whether a rule is sure to be in play throughout every visit to its state.
    pub fn is_always_in_play(&self, id: usize, rule: &Rule) -> bool {
        rule.active
            && !rule.once
            && !self.changed.contains(&Some(id))
            && !self.changed.contains(&None)
    }
}

fn rule_named(name: &Expr, script: &Script) -> Option<usize> {
    script.rule_ids.get(&fold(name.text()?)).copied()
}

pub(super) fn warn(script: &Script, changes: &ScriptChanges, report: &mut Report) {
    let stays: Vec<StayLimit> = script
        .states
        .iter()
        .map(|state| stay_limit(script, changes, state))
        .collect();
    // A variable may seem unchanged only because the line that changes it has an error.
    let trust_variables = !report.has_errors();
    for (id, rule) in script.rules.iter().enumerate() {
        let stay = rule
            .state
            .map_or(StayLimit::Unlimited, |state| stays[state]);
        if let Some((cause, remedy)) =
            why_it_never_fires(script, changes, id, stay, trust_variables)
        {
            report.push(Diagnostic::warning(
                rule.span,
                format!("this rule can never fire: {cause}"),
                remedy,
            ));
        } else if let Some((variable, span)) = retriggering_assignment(script, id) {
            let name = short(&script.variables[variable].name);
            let message = format!(
                "this rule changes `{name}`, which is in its own condition, so it fires again at once and counts \
                 one thing many times"
            );
            let remedy = format!(
                "take `{name}` out of the condition, and test it with `if` inside the rule"
            );
            report.push(
                Diagnostic::warning(span, message, remedy)
                    .noting(rule.condition.span, "the condition is"),
            );
        }
    }
}

/// How long play can stay in a state.
#[derive(Clone, Copy)]
enum StayLimit {
    /// The state moves on as soon as it is entered.
    Instant,
    Seconds(f64),
    Unlimited,
}

fn stay_limit(script: &Script, changes: &ScriptChanges, state: &State) -> StayLimit {
    if always_moves(&state.body) {
        return StayLimit::Instant;
    }
    let always_in_play = state
        .rules
        .clone()
        .filter(|id| changes.is_always_in_play(*id, &script.rules[*id]));
    let deadlines = always_in_play.filter_map(|id| deadline(&script.rules[id]));
    match deadlines.min_by(f64::total_cmp) {
        Some(seconds) => StayLimit::Seconds(seconds),
        None => StayLimit::Unlimited,
    }
}

/// The time at which a rule always leaves its state.
fn deadline(rule: &Rule) -> Option<f64> {
    let (time, operator, seconds) = single_operation(&rule.condition)?;
    let reaches = matches!(
        operator,
        Operator::Equal | Operator::Greater | Operator::GreaterOrEqual
    );
    let seconds = seconds.constant()?.as_number()?;
    if time.is(Reading::Time) && reaches && seconds >= 0.0 && always_moves(&rule.body) {
        Some(seconds)
    } else {
        None
    }
}

/// The cause and the remedy, if the rule `id` can never fire.
fn why_it_never_fires(
    script: &Script,
    changes: &ScriptChanges,
    id: usize,
    stay: StayLimit,
    trust_variables: bool,
) -> Option<(String, &'static str)> {
    let rule = &script.rules[id];
    if !rule.active
        && !changes.switched_on.contains(&Some(id))
        && !changes.switched_on.contains(&None)
    {
        let remedy =
            "switch it on by name with `When_SetActive(true, \"…\");`, or remove `Active=false`";
        return Some((
            "it is switched off, and nothing switches it on".into(),
            remedy,
        ));
    }
    let is_false = |known: &dyn Fn(Subject) -> Option<Value>| {
        known_value(&rule.condition, script, known).is_some_and(|value| !value.is_true())
    };
    let own_state = |subject| match subject {
        Subject::Reading(Reading::CurrentState) => rule
            .state
            .map(|state| script.states[state].name.clone().into()),
        _ => None,
    };
    let constraints = Constraints::of(&rule.condition, script);
    if is_false(&own_state) || constraints.values().any(Constraints::are_impossible) {
        return Some((
            "its condition is never true".into(),
            "check its values, and whether `&&` should be `||`",
        ));
    }
    let unchanged = |subject| match subject {
        Subject::Variable(id) if !changes.assigned.contains(&id) => {
            script.variables[id].initial.constant().cloned()
        }
        _ => None,
    };
    if trust_variables && is_false(&unchanged) {
        let cause = "it waits for a variable that nothing changes";
        return Some((
            cause.into(),
            "change the variable somewhere, or give it another first value",
        ));
    }
    let earliest = constraints
        .get(&Subject::Reading(Reading::Time))
        .and_then(|time| time.lower);
    match stay {
        StayLimit::Instant => Some((
            "its state sets `NextState` as soon as it is entered".into(),
            "move the state's `NextState` into a `when`",
        )),
        StayLimit::Seconds(seconds) if earliest.is_some_and(|bound| bound.number > seconds) => {
            Some((
                format!(
                    "another rule always leaves the state, or starts it again, at {seconds} seconds"
                ),
                "give this rule an earlier time, or the other a later one",
            ))
        }
        _ => None,
    }
}

/// Finds an assignment that makes a rule fire again at once. Changing a variable arms every rule
/// whose condition names it, and the host's words in the condition are then still true. Returns the
/// variable and the assignment's place.
fn retriggering_assignment(script: &Script, id: usize) -> Option<(usize, Span)> {
    let rule = &script.rules[id];
    let mut named = BTreeSet::new();
    let mut reads_event = false;
    let mut reads_value = false;
    rule.condition.walk(&mut |expr| match expr.kind {
        ExprKind::Variable(variable) => {
            named.insert(variable);
        }
        ExprKind::Event(..) => reads_event = true,
        ExprKind::Read(..) => reads_value = true,
        _ => {}
    });
    let switches_itself = script::any(&rule.body, |statement| {
        matches!(statement, Statement::Set { setting: Setting::Active | Setting::Reevaluation, rules, .. }
            if rules.iter().any(|name| rule_named(name, script) == Some(id)))
    });
    // A move takes a state's rule out of play, and clears the events of any rule.
    let moves_on = always_moves(&rule.body) && (rule.state.is_some() || !reads_value);
    let reads_host = reads_event || reads_value;
    if !reads_host || rule.once || switches_itself || moves_on {
        return None;
    }
    let mut first_change = None;
    let mut given = BTreeMap::new();
    script::walk(&rule.body, &mut |statement| match statement {
        Statement::Assign {
            variable,
            operator,
            value,
            span,
        } if named.contains(variable) => {
            first_change.get_or_insert((*variable, span.to(value.span)));
            let new_value = if operator.is_none() {
                Some(value)
            } else {
                None
            };
            given.insert(*variable, new_value);
        }
        _ => {}
    });
    let first_change = first_change?;
    if change_ends_condition(script, rule, &given) {
        return None;
    }
    Some(first_change)
}

/// Whether the rule's assignments make its condition false, as they do in the usual guards:
/// `&& !greeted` with `greeted = true`, `&& step == 1` with any change of `step`, and
/// `Distance > best` with `best = Distance`.
///
/// `given` holds each assigned variable's new value, or `None` after `+=` or `-=`.
fn change_ends_condition(
    script: &Script,
    rule: &Rule,
    given: &BTreeMap<usize, Option<&Expr>>,
) -> bool {
    let change = |subject| {
        if let Subject::Variable(id) = subject {
            given.get(&id).copied()
        } else {
            None
        }
    };
    let known = |subject| change(subject)??.constant().cloned();
    let ends = |variable: &Expr, operator: Operator, other: &Expr| {
        let Some(value) = Subject::of(variable, script).and_then(change) else {
            return false;
        };
        let other = Subject::of(other, script);
        match operator {
            Operator::Equal => other.and_then(change).is_none(),
            Operator::NotEqual | Operator::Less | Operator::Greater => {
                other.is_some() && value.and_then(|value| Subject::of(value, script)) == other
            }
            _ => false,
        }
    };
    if known_value(&rule.condition, script, &known).is_some_and(|value| !value.is_true()) {
        return true;
    }
    let mut comparisons = required_parts(&rule.condition)
        .into_iter()
        .filter_map(single_operation);
    comparisons
        .any(|(left, operator, right)| ends(left, operator, right) || ends(right, operator, left))
}
