//! Statements and expressions with their names resolved.

use crate::{Span, Value, operator::Operator};

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Assign {
        variable: usize,
        operator: Option<Operator>,
        value: Expr,
        span: Span,
    },
    Move(Target),
    Perform {
        word: usize,
        arguments: Vec<Expr>,
        span: Span,
    },
    Set {
        setting: Setting,
        value: Expr,
        rules: Vec<Expr>,
    },
    If {
        arms: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
}

/// What `NextState` is given.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    State(usize),
    Back,
    Computed(Expr),
    /// Stands in for a line with an error, which might have been meant to leave its state.
    Unknown,
}

/// The property that a `When_Set…` changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Active,
    Priority,
    Reevaluation,
}

/// A value that the machine itself keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    Time,
    Count,
    CurrentState,
    PreviousState,
    Resumed,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Constant(Value),
    Variable(usize),
    Reading(Reading),
    /// An event has arguments only under an open vocabulary.
    Event(usize, Vec<Expr>),
    Read(usize, Vec<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Chain(Box<Expr>, Vec<(Operator, Span, Expr)>),
    /// Stands in for an expression whose error has been reported.
    Broken,
}

impl Expr {
    pub fn constant(&self) -> Option<&Value> {
        if let ExprKind::Constant(value) = &self.kind {
            Some(value)
        } else {
            None
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.constant()?.as_text()
    }

    /// The host's word that this reads.
    pub fn word(&self) -> Option<usize> {
        if let ExprKind::Event(word, _) | ExprKind::Read(word, _) = self.kind {
            Some(word)
        } else {
            None
        }
    }

    pub fn is(&self, reading: Reading) -> bool {
        matches!(self.kind, ExprKind::Reading(own) if own == reading)
    }

    /// The two sides of this chain's first operator.
    pub fn first_link(&self) -> Option<(&Expr, Operator, &Expr)> {
        let ExprKind::Chain(left, links) = &self.kind else {
            return None;
        };
        links
            .first()
            .map(|(operator, _, right)| (&**left, *operator, right))
    }

    /// The two sides of this chain's first operator, if that is `==` or `!=`.
    pub fn equality_sides(&self) -> Option<(&Expr, &Expr)> {
        let (left, operator, right) = self.first_link()?;
        if operator.is_equality() {
            Some((left, right))
        } else {
            None
        }
    }

    /// What stands on the other side, if this compares `word` with something by `==` or `!=`.
    pub fn compared_with(&self, word: usize) -> Option<&Expr> {
        let (left, right) = self.equality_sides()?;
        if left.word() == Some(word) {
            Some(right)
        } else if right.word() == Some(word) {
            Some(left)
        } else {
            None
        }
    }

    /// Visits this expression, then those inside it as written.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Event(_, arguments) | ExprKind::Read(_, arguments) => {
                for argument in arguments {
                    argument.walk(visit);
                }
            }
            ExprKind::Not(inner) | ExprKind::Negate(inner) => inner.walk(visit),
            ExprKind::Chain(first, links) => {
                first.walk(visit);
                for (.., right) in links {
                    right.walk(visit);
                }
            }
            _ => {}
        }
    }
}

impl Statement {
    /// Visits the expressions that this statement holds directly.
    pub fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        match self {
            Self::Assign { value, .. } | Self::Move(Target::Computed(value)) => visit(value),
            Self::Move(_) => {}
            Self::Perform { arguments, .. } => {
                for argument in arguments {
                    visit(argument);
                }
            }
            Self::Set { value, rules, .. } => {
                visit(value);
                for rule in rules {
                    visit(rule);
                }
            }
            Self::If { arms, .. } => {
                for (condition, _) in arms {
                    visit(condition);
                }
            }
        }
    }
}

/// Visits every statement, each before those inside it.
pub(crate) fn walk<'a>(body: &'a [Statement], visit: &mut impl FnMut(&'a Statement)) {
    for statement in body {
        visit(statement);
        if let Statement::If { arms, otherwise } = statement {
            for (_, body) in arms {
                walk(body, visit);
            }
            walk(otherwise, visit);
        }
    }
}

/// Whether any statement, however deep, passes `test`.
pub(crate) fn any(body: &[Statement], test: impl Fn(&Statement) -> bool) -> bool {
    let mut found = false;
    walk(body, &mut |statement| found = found || test(statement));
    found
}
