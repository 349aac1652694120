//! The names that a script itself declares, and everywhere that they are used.

use std::collections::BTreeSet;

use super::Draft;
use crate::{
    Edit, Span, Value,
    builtins::Builtin,
    fold,
    script::Reading,
    syntax::{self, Expr, ExprKind, Item, ItemKind, Name, TokenKind as T},
};

/// What a script can give a name to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Variable,
    State,
    Rule,
}

/// One place where such a name stands.
pub(super) struct Symbol {
    pub kind: SymbolKind,
    pub name: String,
    pub span: Span,
    pub declares: bool,
    folded_name: String,
}

/// Every such place, in the order of the file.
pub(super) fn gather(items: &[Item]) -> Vec<Symbol> {
    let mut collector = SymbolCollector {
        state_variables: state_variables(items),
        symbols: Vec::new(),
    };
    syntax::walk(items, &mut |item| collector.item(item));
    let declared = collector
        .symbols
        .iter()
        .filter(|other| other.declares)
        .map(|other| (other.kind, other.folded_name.clone()));
    let declared: BTreeSet<_> = declared.collect();
    collector
        .symbols
        .retain(|other| declared.contains(&(other.kind, other.folded_name.clone())));
    collector.symbols.sort_by_key(|other| other.span);
    collector.symbols
}

/// The variables that `NextState` is given. The texts that they hold are states' names too.
fn state_variables(items: &[Item]) -> BTreeSet<String> {
    let mut variables = BTreeSet::new();
    syntax::walk(items, &mut |item| {
        if let ItemKind::Assign { target, value, .. } = &item.kind
            && Builtin::named(&target.text) == Some(Builtin::NextState)
            && let ExprKind::Name(name) = &value.bare().kind
        {
            variables.insert(fold(&name.text));
        }
    });
    variables
}

struct SymbolCollector {
    state_variables: BTreeSet<String>,
    symbols: Vec<Symbol>,
}

impl SymbolCollector {
    fn item(&mut self, item: &Item) {
        match &item.kind {
            ItemKind::Variable {
                name: target,
                value,
            }
            | ItemKind::Assign { target, value, .. } => {
                self.name(
                    SymbolKind::Variable,
                    target,
                    matches!(item.kind, ItemKind::Variable { .. }),
                );
                self.expr(value);
                if self.holds_a_state(&target.text) {
                    self.text(SymbolKind::State, value);
                }
            }
            ItemKind::State { name, .. } => name
                .iter()
                .for_each(|other| self.name(SymbolKind::State, other, true)),
            ItemKind::Rule {
                condition,
                properties,
                ..
            } => {
                self.expr(condition);
                properties
                    .name
                    .iter()
                    .for_each(|name| self.name(SymbolKind::Rule, name, true));
            }
            ItemKind::Call(call) => {
                call.arguments
                    .iter()
                    .for_each(|argument| self.expr(argument));
                if let Some(Builtin::Setting(_)) = Builtin::named(&call.name.text) {
                    call.arguments
                        .iter()
                        .skip(1)
                        .for_each(|name| self.text(SymbolKind::Rule, name));
                }
            }
            ItemKind::If { arms, .. } => {
                arms.iter().for_each(|(condition, _)| self.expr(condition))
            }
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.name(SymbolKind::Variable, name, false),
            ExprKind::Call(call) => call
                .arguments
                .iter()
                .for_each(|argument| self.expr(argument)),
            ExprKind::Brackets(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => {
                self.expr(inner)
            }
            ExprKind::Chain(first, links) => {
                self.expr(first);
                links.iter().for_each(|(.., right)| self.expr(right));
                let Some((.., second)) = links.first().filter(|link| link.0.is_equality()) else {
                    return;
                };
                for (one, other) in [(&**first, second), (second, first)] {
                    if matches!(&one.bare().kind, ExprKind::Name(name) if self.holds_a_state(&name.text))
                    {
                        self.text(SymbolKind::State, other);
                    }
                }
            }
            ExprKind::Literal(_) | ExprKind::Missing => {}
        }
    }

    fn holds_a_state(&self, name: &str) -> bool {
        names_a_state(name) || self.state_variables.contains(&fold(name))
    }

    fn text(&mut self, kind: SymbolKind, expr: &Expr) {
        if let Expr {
            kind: ExprKind::Literal(Value::Text(text)),
            span,
        } = expr.bare()
        {
            self.name(
                kind,
                &Name {
                    text: text.to_string(),
                    span: *span,
                },
                false,
            );
        }
    }

    fn name(&mut self, kind: SymbolKind, Name { text, span }: &Name, declares: bool) {
        self.symbols.push(Symbol {
            kind,
            name: text.clone(),
            span: *span,
            declares,
            folded_name: fold(text),
        });
    }
}

/// It is `NextState`, `CurrentState` or `PreviousState`.
pub(super) fn names_a_state(name: &str) -> bool {
    matches!(
        Builtin::named(name),
        Some(Builtin::NextState | Builtin::Reading(Reading::CurrentState | Reading::PreviousState))
    )
}

impl Draft {
    /// The variable, state or rule named at the byte `at`: what it is, its name, and where that stands.
    pub fn name_at(&self, at: usize) -> Option<(SymbolKind, &str, Span)> {
        self.symbol_at(at)
            .map(|other| (other.kind, &*other.name, other.span))
    }

    /// Where that is declared.
    pub fn definition(&self, at: usize) -> Option<Span> {
        self.occurrences(self.symbol_at(at)?)
            .find(|other| other.declares)
            .map(|other| other.span)
    }

    /// The edits that give it a new name everywhere, or why it cannot have that one.
    pub fn rename(&self, at: usize, name: &str) -> Result<Vec<Edit>, String> {
        let symbol = self
            .symbol_at(at)
            .ok_or("put the cursor on the name of one of your variables, states or rules")?;
        let (name, folded_name) = (name.trim(), fold(name));
        let is_one_name =
            matches!(syntax::parse(name).tokens[..], [token] if token.kind == T::Name);
        if folded_name.is_empty() {
            return Err("the name is empty; type one".into());
        } else if symbol.kind == SymbolKind::Variable && !is_one_name {
            return Err(format!(
                "\"{name}\" cannot be a variable's name; use one word that is not ACTA's own"
            ));
        } else if folded_name != symbol.folded_name
            && self
                .symbols
                .iter()
                .any(|other| other.kind == symbol.kind && other.folded_name == folded_name)
            || symbol.kind == SymbolKind::Variable && self.word(name).is_some()
        {
            return Err(format!("the name \"{name}\" is taken; choose another"));
        }
        let text = if symbol.kind == SymbolKind::Variable {
            name.into()
        } else {
            Value::from(name).literal()
        };
        Ok(self
            .occurrences(symbol)
            .map(|other| Edit {
                span: other.span,
                text: text.clone(),
            })
            .collect())
    }

    pub(super) fn symbol_at(&self, at: usize) -> Option<&Symbol> {
        self.symbols[..self.symbols.partition_point(|other| other.span.start <= at)]
            .last()
            .filter(|other| at <= other.span.end)
    }

    pub(super) fn declared(&self, kind: SymbolKind) -> impl Iterator<Item = &str> {
        self.symbols
            .iter()
            .filter(move |other| other.declares && other.kind == kind)
            .map(|other| &*other.name)
    }

    /// The line that declares it, and a sentence.
    pub(super) fn describe_symbol(&self, at: usize) -> Option<(String, String)> {
        let (kind, declared) = (self.symbol_at(at)?.kind, self.definition(at)?);
        let line = declared.position(&self.source).line;
        let what = match kind {
            SymbolKind::Variable => "variable",
            SymbolKind::State => "state",
            SymbolKind::Rule => "rule",
        };
        let text = crate::diagnostic::short(self.source.lines().nth(line - 1)?.trim());
        Some((text, format!("Your own {what}, on line {line}.")))
    }

    fn occurrences<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Symbol> {
        self.symbols
            .iter()
            .filter(|other| other.kind == symbol.kind && other.folded_name == symbol.folded_name)
    }
}
