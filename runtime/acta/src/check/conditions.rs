//! What can be told about a condition without playing.

use std::collections::BTreeMap;

use crate::{
    Kind, Script, Value,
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
                (arguments.is_empty() && script.words[*id].kind != Kind::Function)
                    .then_some(Self::Word(*id))
            }
            _ => None,
        }
    }
}

/// The value of `expr`, if the subjects that `known` gives are enough to settle it.
pub(super) fn known_value(
    expr: &Expr,
    script: &Script,
    known: &dyn Fn(Subject) -> Option<Value>,
) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value.clone()),
        ExprKind::Not(inner) => Some((!known_value(inner, script, known)?.is_true()).into()),
        ExprKind::Chain(first, links) => {
            links.iter().fold(
                known_value(first, script, known),
                |left, (operator, span, right)| {
                    let right = known_value(right, script, known);
                    if let Some(truth) = [&left, &right]
                        .into_iter()
                        .flatten()
                        .find_map(|side| operator.settled_by(side))
                    {
                        return Some(truth.into());
                    }
                    // Joining is left alone: a long chain of long texts would take seconds.
                    let (left, right) = (left?, right?);
                    let joins = operator.is_arithmetic()
                        && (left.as_text().is_some() || right.as_text().is_some());
                    if joins {
                        None
                    } else {
                        operator.apply(&left, &right, *span).ok()
                    }
                },
            )
        }
        _ => known(Subject::of(expr, script)?),
    }
}

/// The parts that must all hold for `condition` to.
pub(super) fn required_parts(condition: &Expr) -> Vec<&Expr> {
    match (&condition.kind, condition.first_link()) {
        (ExprKind::Chain(first, links), Some((_, Operator::And, _))) => std::iter::once(&**first)
            .chain(links.iter().map(|(.., right)| right))
            .flat_map(required_parts)
            .collect(),
        _ => vec![condition],
    }
}

/// The sides of an expression that has exactly one operator.
pub(super) fn single_operation(expr: &Expr) -> Option<(&Expr, Operator, &Expr)> {
    expr.first_link()
        .filter(|_| matches!(&expr.kind, ExprKind::Chain(_, links) if links.len() == 1))
}

/// What a condition asks of one subject.
#[derive(Default)]
pub(super) struct Constraints<'a> {
    truth: Option<bool>,
    equal: Option<&'a Value>,
    /// The least number that will do, and whether that number itself is left out.
    pub least: Option<(f64, bool)>,
    /// The same for the greatest, negated so that both bounds tighten upwards.
    negated_most: Option<(f64, bool)>,
    clash: bool,
}

impl<'a> Constraints<'a> {
    pub fn of(condition: &'a Expr, script: &Script) -> BTreeMap<Subject, Self> {
        let mut all: BTreeMap<Subject, Self> = BTreeMap::new();
        for part in required_parts(condition) {
            if let Some((subject, wanted)) = truth_test(part, script) {
                let constraints = all.entry(subject).or_default();
                constraints.clash |= constraints.truth.replace(wanted) == Some(!wanted);
            } else if let Some((left, operator, right)) = single_operation(part) {
                for (subject, value, mirrored) in [(left, right, false), (right, left, true)] {
                    if let Some((subject, value)) =
                        Subject::of(subject, script).zip(value.constant())
                    {
                        all.entry(subject)
                            .or_default()
                            .compare(operator, value, mirrored);
                    }
                }
            }
        }
        for reading in [Reading::Time, Reading::Count] {
            all.entry(Subject::Reading(reading))
                .and_modify(|constraints| tighten(&mut constraints.least, 0.0, false));
        }
        all
    }

    fn compare(&mut self, operator: Operator, value: &'a Value, mirrored: bool) {
        let equal = operator == Operator::Equal;
        if equal {
            self.clash |= self
                .equal
                .replace(value)
                .is_some_and(|earlier| !earlier.equals(value));
        }
        if let Some(number) = value
            .as_number()
            .filter(|_| equal || operator.is_ordering())
        {
            let strict = matches!(operator, Operator::Less | Operator::Greater);
            let from_below =
                matches!(operator, Operator::Greater | Operator::GreaterOrEqual) != mirrored;
            if equal || from_below {
                tighten(&mut self.least, number, strict);
            }
            if equal || !from_below {
                tighten(&mut self.negated_most, -number, strict);
            }
        }
    }

    pub fn are_impossible(&self) -> bool {
        let empty = |((least, a), (negated, b)): ((f64, bool), (f64, bool))| {
            least > -negated || least == -negated && (a || b)
        };
        self.clash || self.least.zip(self.negated_most).is_some_and(empty)
    }
}

fn tighten(bound: &mut Option<(f64, bool)>, number: f64, strict: bool) {
    if bound.is_none_or(|old| old < (number, strict)) {
        *bound = Some((number, strict));
    }
}

/// `Subject` or `!Subject`, with the truth that it asks for.
pub(super) fn truth_test(expr: &Expr, script: &Script) -> Option<(Subject, bool)> {
    match &expr.kind {
        ExprKind::Not(inner) => Some((Subject::of(inner, script)?, false)),
        _ => Some((Subject::of(expr, script)?, true)),
    }
}
