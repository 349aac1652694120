//! Works out what can be known about a condition without playing the script.

use std::collections::BTreeMap;

use crate::{
    Kind, Script, Span, Value,
    operator::Operator,
    script::{Expr, ExprKind, Reading},
};

/// Something that keeps one value while a condition is worked out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Variable(usize),
    Word(usize),
    Reading(Reading),
}

impl Subject {
    pub fn of(expr: &Expr, script: &Script) -> Option<Self> {
        match &expr.kind {
            ExprKind::Variable(id) => Some(Self::Variable(*id)),
            ExprKind::Reading(reading) => Some(Self::Reading(*reading)),
            ExprKind::Event(id, arguments) | ExprKind::Read(id, arguments) => {
                if arguments.is_empty() && script.words[*id].kind != Kind::Function {
                    Some(Self::Word(*id))
                } else {
                    None
                }
            }
            _ => None,
        }
    }
}

/// The value of `expr`, if the subjects whose values `known` gives are enough to decide it.
pub(super) fn known_value(
    expr: &Expr,
    script: &Script,
    known: &dyn Fn(Subject) -> Option<Value>,
) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value.clone()),
        ExprKind::Not(inner) => Some((!known_value(inner, script, known)?.is_true()).into()),
        ExprKind::Chain(first, links) => {
            let mut left = known_value(first, script, known);
            for (operator, span, right) in links {
                let right = known_value(right, script, known);
                left = known_result(left, *operator, right, *span);
            }
            left
        }
        _ => known(Subject::of(expr, script)?),
    }
}

/// The result of an operator whose sides may be unknown. One side can be enough for `&&` and `||`.
fn known_result(
    left: Option<Value>,
    operator: Operator,
    right: Option<Value>,
    span: Span,
) -> Option<Value> {
    for side in [&left, &right].into_iter().flatten() {
        if let Some(truth) = operator.settled_by(side) {
            return Some(truth.into());
        }
    }
    let left = left?;
    let right = right?;
    // Texts are not joined here, because a long chain of long texts would take seconds.
    let has_text = left.as_text().is_some() || right.as_text().is_some();
    if operator.is_arithmetic() && has_text {
        return None;
    }
    operator.apply(&left, &right, span).ok()
}

/// Splits a condition at each `&&`, into the parts that must all be true.
pub(super) fn required_parts(condition: &Expr) -> Vec<&Expr> {
    let ExprKind::Chain(first, links) = &condition.kind else {
        return vec![condition];
    };
    if !matches!(links.first(), Some((Operator::And, ..))) {
        return vec![condition];
    }
    let mut parts = required_parts(first);
    for (.., right) in links {
        parts.extend(required_parts(right));
    }
    parts
}

/// The two sides and the operator of an expression that has exactly one operator.
pub(super) fn single_operation(expr: &Expr) -> Option<(&Expr, Operator, &Expr)> {
    match &expr.kind {
        ExprKind::Chain(_, links) if links.len() == 1 => expr.first_link(),
        _ => None,
    }
}

/// What a condition requires of one subject.
#[derive(Default)]
pub(super) struct Constraints<'a> {
    truth: Option<bool>,
    equal: Option<&'a Value>,
    pub lower: Option<Bound>,
    /// The upper bound is kept negated, so that for both bounds the greater one is the tighter.
    negated_upper: Option<Bound>,
    /// Whether two parts of the condition ask for different truths or different values.
    has_conflict: bool,
}

/// A lower bound on a number. Of two bounds, the tighter compares as greater.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Bound {
    pub number: f64,
    /// Whether `number` itself is ruled out.
    is_strict: bool,
}

impl<'a> Constraints<'a> {
    pub fn of(condition: &'a Expr, script: &Script) -> BTreeMap<Subject, Self> {
        let mut all: BTreeMap<Subject, Self> = BTreeMap::new();
        for part in required_parts(condition) {
            if let Some((subject, wanted)) = truth_test(part, script) {
                let constraints = all.entry(subject).or_default();
                if constraints.truth == Some(!wanted) {
                    constraints.has_conflict = true;
                }
                constraints.truth = Some(wanted);
            } else if let Some((left, operator, right)) = single_operation(part) {
                for (subject, value, mirrored) in [(left, right, false), (right, left, true)] {
                    if let Some(subject) = Subject::of(subject, script)
                        && let Some(value) = value.constant()
                    {
                        all.entry(subject)
                            .or_default()
                            .compare(operator, value, mirrored);
                    }
                }
            }
        }
        // `Time` and `Count` are never negative.
        for reading in [Reading::Time, Reading::Count] {
            if let Some(constraints) = all.get_mut(&Subject::Reading(reading)) {
                tighten(&mut constraints.lower, 0.0, false);
            }
        }
        all
    }

    /// Adds the comparison `subject operator value`, or if `mirrored`, `value operator subject`.
    fn compare(&mut self, operator: Operator, value: &'a Value, mirrored: bool) {
        let is_equal = operator == Operator::Equal;
        if is_equal {
            if self.equal.is_some_and(|earlier| !earlier.equals(value)) {
                self.has_conflict = true;
            }
            self.equal = Some(value);
        } else if !operator.is_ordering() {
            return;
        }
        let Some(number) = value.as_number() else {
            return;
        };
        let is_strict = matches!(operator, Operator::Less | Operator::Greater);
        let is_lower_bound =
            matches!(operator, Operator::Greater | Operator::GreaterOrEqual) != mirrored;
        if is_equal || is_lower_bound {
            tighten(&mut self.lower, number, is_strict);
        }
        if is_equal || !is_lower_bound {
            tighten(&mut self.negated_upper, -number, is_strict);
        }
    }

    pub fn are_impossible(&self) -> bool {
        if self.has_conflict {
            return true;
        }
        let Some(lower) = self.lower else {
            return false;
        };
        let Some(negated_upper) = self.negated_upper else {
            return false;
        };
        let upper = -negated_upper.number;
        let is_strict = lower.is_strict || negated_upper.is_strict;
        lower.number > upper || (lower.number == upper && is_strict)
    }
}

fn tighten(bound: &mut Option<Bound>, number: f64, is_strict: bool) {
    let new = Bound { number, is_strict };
    if bound.is_none_or(|old| old < new) {
        *bound = Some(new);
    }
}

/// For a test of the form `subject` or `!subject`, the subject and the truth that it must have.
pub(super) fn truth_test(expr: &Expr, script: &Script) -> Option<(Subject, bool)> {
    match &expr.kind {
        ExprKind::Not(inner) => Some((Subject::of(inner, script)?, false)),
        _ => Some((Subject::of(expr, script)?, true)),
    }
}
