//! Finds the names that a script declares, and every use of them.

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

/// One place where the name of a variable, a state or a rule stands.
pub(super) struct Symbol {
    pub kind: SymbolKind,
    pub name: String,
    pub span: Span,
    pub declares: bool,
    folded_name: String,
}

/// Every declaration and use of the script's own names, in the order of the file.
pub(super) fn gather(items: &[Item]) -> Vec<Symbol> {
    let mut collector = SymbolCollector {
        state_variables: state_variables(items),
        symbols: Vec::new(),
    };
    syntax::walk(items, &mut |item| collector.item(item));
    let mut symbols = collector.symbols;
    let identity = |symbol: &Symbol| (symbol.kind, symbol.folded_name.clone());
    let declared: BTreeSet<_> = symbols
        .iter()
        .filter(|symbol| symbol.declares)
        .map(identity)
        .collect();
    symbols.retain(|symbol| declared.contains(&identity(symbol)));
    symbols.sort_by_key(|symbol| symbol.span);
    symbols
}

/// The variables that are assigned to `NextState`. The texts that they hold are names of states
/// too.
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
                let declares = matches!(item.kind, ItemKind::Variable { .. });
                self.name(SymbolKind::Variable, target, declares);
                self.expr(value);
                if self.holds_a_state(&target.text) {
                    self.text(SymbolKind::State, value);
                }
            }
            ItemKind::State {
                name: Some(name), ..
            } => self.name(SymbolKind::State, name, true),
            ItemKind::State { name: None, .. } => {}
            ItemKind::Rule {
                condition,
                properties,
                ..
            } => {
                self.expr(condition);
                if let Some(name) = &properties.name {
                    self.name(SymbolKind::Rule, name, true);
                }
            }
            ItemKind::Call(call) => {
                for argument in &call.arguments {
                    self.expr(argument);
                }
                if let Some(Builtin::Setting(_)) = Builtin::named(&call.name.text) {
                    for name in call.arguments.iter().skip(1) {
                        self.text(SymbolKind::Rule, name);
                    }
                }
            }
            ItemKind::If { arms, .. } => {
                for (condition, _) in arms {
                    self.expr(condition);
                }
            }
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.name(SymbolKind::Variable, name, false),
            ExprKind::Call(call) => {
                for argument in &call.arguments {
                    self.expr(argument);
                }
            }
            ExprKind::Brackets(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => {
                self.expr(inner)
            }
            ExprKind::Chain(first, links) => {
                self.expr(first);
                for (.., right) in links {
                    self.expr(right);
                }
                if let Some((operator, _, second)) = links.first()
                    && operator.is_equality()
                {
                    self.compared_state(first, second);
                    self.compared_state(second, first);
                }
            }
            ExprKind::Literal(_) | ExprKind::Missing => {}
        }
    }

    /// Counts `other` as a state's name if it is a text, and is compared with a `subject` that
    /// holds a state.
    fn compared_state(&mut self, subject: &Expr, other: &Expr) {
        if let ExprKind::Name(name) = &subject.bare().kind
            && self.holds_a_state(&name.text)
        {
            self.text(SymbolKind::State, other);
        }
    }

    fn holds_a_state(&self, name: &str) -> bool {
        names_a_state(name) || self.state_variables.contains(&fold(name))
    }

    /// Counts `expr` as the use of a name, if it is a text literal.
    fn text(&mut self, kind: SymbolKind, expr: &Expr) {
        let expr = expr.bare();
        if let ExprKind::Literal(Value::Text(text)) = &expr.kind {
            let name = Name {
                text: text.to_string(),
                span: expr.span,
            };
            self.name(kind, &name, false);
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

/// Whether `name` is `NextState`, `CurrentState` or `PreviousState`.
pub(super) fn names_a_state(name: &str) -> bool {
    matches!(
        Builtin::named(name),
        Some(Builtin::NextState | Builtin::Reading(Reading::CurrentState | Reading::PreviousState))
    )
}

impl Draft {
    /// The kind, the name and the span of the variable, state or rule that is named at the byte
    /// `at`.
    pub fn name_at(&self, at: usize) -> Option<(SymbolKind, &str, Span)> {
        let symbol = self.symbol_at(at)?;
        Some((symbol.kind, symbol.name.as_str(), symbol.span))
    }

    /// Where the name at the byte `at` is declared.
    pub fn definition(&self, at: usize) -> Option<Span> {
        let symbol = self.symbol_at(at)?;
        let declaration = self.occurrences(symbol).find(|other| other.declares)?;
        Some(declaration.span)
    }

    /// The edits that change the name at the byte `at` to `name` everywhere, or the reason why it
    /// cannot have that name.
    pub fn rename(&self, at: usize, name: &str) -> Result<Vec<Edit>, String> {
        let symbol = self
            .symbol_at(at)
            .ok_or("put the cursor on the name of one of your variables, states or rules")?;
        let folded_name = fold(name);
        let name = name.trim();
        if folded_name.is_empty() {
            return Err("the name is empty; type one".into());
        }
        let is_variable = symbol.kind == SymbolKind::Variable;
        let is_one_name =
            matches!(syntax::parse(name).tokens[..], [token] if token.kind == T::Name);
        if is_variable && !is_one_name {
            return Err(format!(
                "\"{name}\" cannot be a variable's name; use one word that is not ACTA's own"
            ));
        }
        let has_new_name =
            |other: &Symbol| other.kind == symbol.kind && other.folded_name == folded_name;
        let is_taken_by_script = self.symbols.iter().any(has_new_name);
        let is_taken_by_word = is_variable && self.word(name).is_some();
        let is_new = folded_name != symbol.folded_name;
        if is_new && (is_taken_by_script || is_taken_by_word) {
            return Err(format!("the name \"{name}\" is taken; choose another"));
        }
        let text = if is_variable {
            name.into()
        } else {
            Value::from(name).literal()
        };
        let edits = self.occurrences(symbol).map(|occurrence| Edit {
            span: occurrence.span,
            text: text.clone(),
        });
        Ok(edits.collect())
    }

    pub(super) fn symbol_at(&self, at: usize) -> Option<&Symbol> {
        let count = self
            .symbols
            .partition_point(|symbol| symbol.span.start <= at);
        self.symbols[..count]
            .last()
            .filter(|symbol| at <= symbol.span.end)
    }

    pub(super) fn declared(&self, kind: SymbolKind) -> impl Iterator<Item = &str> {
        self.symbols
            .iter()
            .filter(move |symbol| symbol.declares && symbol.kind == kind)
            .map(|symbol| symbol.name.as_str())
    }

    /// The title and the text of the help for the name at the byte `at`. The title is the line that
    /// declares the name.
    pub(super) fn describe_symbol(&self, at: usize) -> Option<(String, String)> {
        let kind = self.symbol_at(at)?.kind;
        let declared = self.definition(at)?;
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
