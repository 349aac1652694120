//! The syntax tree, which holds the script as written. Chains of operators and of `else if` are
//! lists, so that only nesting adds depth.

use super::Operator;
use crate::{Span, Value};

/// A part of a script or of a block. An item in the wrong place is reported, but stays in the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

/// What an [`Item`] is.
#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// `var name = value;`
    Variable { name: Name, value: Expr },
    /// `State "name" { body }`
    State { name: Option<Name>, body: Vec<Item> },
    /// `when (condition) { body } with: properties`
    Rule {
        head: Span,
        condition: Expr,
        body: Vec<Item>,
        properties: Properties,
    },
    /// `target = value;`, or with an operator `+=` and `-=`.
    Assign {
        target: Name,
        operator: Option<Operator>,
        value: Expr,
    },
    /// `name(arguments);`
    Call(Call),
    /// `if`, each `else if`, and `else`.
    If {
        arms: Vec<(Expr, Vec<Item>)>,
        otherwise: Option<Vec<Item>>,
    },
}

/// A name as spelled; for a state or a rule, without its quotation marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// What follows `with:`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    pub name: Option<Name>,
    pub priority: Option<f64>,
    /// `Reevaluation=Never`.
    pub once: Option<bool>,
    pub active: Option<bool>,
    /// The value of `EachPlayer`, and the place of that name.
    pub each_player: Option<(bool, Span)>,
}

/// A name with arguments in brackets.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: Name,
    pub arguments: Vec<Expr>,
    /// False if a mistake of syntax may have hidden some arguments.
    pub intact: bool,
}

/// Something that has a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// This expression without any brackets round it.
    pub fn bare(&self) -> &Self {
        if let ExprKind::Brackets(inner) = &self.kind {
            inner.bare()
        } else {
            self
        }
    }
}

/// What an [`Expr`] is.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Value),
    Name(Name),
    Call(Call),
    Brackets(Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// Operators of one level, applied from the left, each with its own span and its right side.
    Chain(Box<Expr>, Vec<(Operator, Span, Expr)>),
    /// Stands in for a value that the parser could not read, and has reported.
    Missing,
}

/// Visits every item, each before those inside it.
pub fn walk<'a>(items: &'a [Item], visit: &mut impl FnMut(&'a Item)) {
    for item in items {
        visit(item);
        match &item.kind {
            ItemKind::State { body, .. } | ItemKind::Rule { body, .. } => walk(body, visit),
            ItemKind::If { arms, otherwise } => {
                for (_, body) in arms {
                    walk(body, visit);
                }
                if let Some(body) = otherwise {
                    walk(body, visit);
                }
            }
            _ => {}
        }
    }
}
