//! A checked script, in which every name has been resolved to an index.

mod code;
mod templates;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

pub(crate) use code::*;

use crate::{Span, Value, Word};

/// A script that passed the checker. It never changes: all that changes in play is kept in the
/// [`Machine`](crate::Machine).
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(crate) words: Arc<[Word]>,
    /// With an open vocabulary, the command's name in each call statement. These commands take the
    /// ids after those of `words`.
    pub(crate) open_calls: Option<Vec<String>>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) states: Vec<State>,
    /// Every rule, inside a state or not, in written order.
    pub(crate) rules: Vec<Rule>,
    /// The rules that stand outside every state.
    pub(crate) global_rules: Vec<usize>,
    /// The id of each state, by its folded name.
    pub(crate) state_ids: BTreeMap<String, usize>,
    /// The id of each named rule, by its folded name.
    pub(crate) rule_ids: BTreeMap<String, usize>,
    /// For each word, the rules whose conditions name it as an event.
    pub(crate) listeners: Vec<Vec<usize>>,
}

impl Script {
    /// Whether the script names this word anywhere.
    pub fn calls(&self, word: usize) -> bool {
        let mut found = false;
        self.each_use(word, &mut |_, _| found = true);
        found
    }

    /// The text literals among this word's arguments, in written order, without repeats.
    pub fn texts_passed_to(&self, word: usize) -> Vec<String> {
        let mut literals = Vec::new();
        self.each_use(word, &mut |_, arguments| {
            for argument in arguments {
                if let Some(text) = argument.text() {
                    literals.push((argument.span, text));
                }
            }
        });
        literals.sort();
        let mut seen = BTreeSet::new();
        let mut texts = Vec::new();
        for (_, text) in literals {
            if seen.insert(text) {
                texts.push(text.to_owned());
            }
        }
        texts
    }

    /// The text literals that `word` is compared with, in written order. Texts that `==` cannot
    /// tell apart are given once, and empty ones are left out.
    pub fn texts_compared_with(&self, word: usize) -> Vec<String> {
        let mut literals = Vec::new();
        self.each_expr(&mut |expr| {
            let other = expr.compared_with(word);
            literals.extend(other.and_then(Expr::text).map(|text| (expr.span, text)));
        });
        literals.sort();
        let mut seen = BTreeSet::from([String::new()]);
        let texts = literals.into_iter().map(|(_, text)| text.to_owned());
        texts
            .filter(|text| seen.insert(crate::fold(text)))
            .collect()
    }

    /// The two text literals of each use of `word` that has just those as its arguments.
    pub fn text_pairs_passed_to(&self, word: usize) -> Vec<(&str, &str)> {
        let mut pairs = Vec::new();
        self.each_use(word, &mut |_, arguments| {
            if let [first, second] = arguments {
                pairs.extend(first.text().zip(second.text()));
            }
        });
        pairs
    }

    /// Each place where the script names this word, in written order.
    pub fn uses_of(&self, word: usize) -> Vec<Use<'_>> {
        let mut uses = Vec::new();
        self.each_use(word, &mut |span, arguments| {
            let literals = arguments.iter().map(|it| (it.span, it.constant()));
            uses.push(Use {
                span,
                arguments: literals.collect(),
            });
        });
        uses.sort_by_key(|it| it.span);
        uses
    }

    /// The states' names as declared, in written order.
    pub fn state_names(&self) -> impl Iterator<Item = &str> {
        self.states.iter().map(|state| &*state.name)
    }

    /// Where the state called `name` is declared.
    pub fn state_place(&self, name: &str) -> Option<Span> {
        let id = *self.state_ids.get(&crate::fold(name))?;
        Some(self.states[id].span)
    }

    /// Where each rule's `when` and condition stand, and the name of its state.
    pub fn rule_places(&self) -> impl Iterator<Item = (Span, Option<&str>)> {
        self.rules
            .iter()
            .map(|rule| (rule.span, rule.state.map(|id| &*self.states[id].name)))
    }

    /// Where `EachPlayer` stands, in each rule that fires for each player apart.
    pub fn each_player_places(&self) -> impl Iterator<Item = Span> {
        self.rules.iter().filter_map(|rule| rule.each_player)
    }

    /// Every text literal, in no order and with repeats.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::new();
        self.each_expr(&mut |expr| texts.extend(expr.text()));
        texts
    }

    /// Visits the place and the arguments of every use of `word`.
    fn each_use<'a>(&'a self, word: usize, visit: &mut impl FnMut(Span, &'a [Expr])) {
        self.each_statement(&mut |statement| match statement {
            Statement::Perform {
                word: used,
                arguments,
                span,
            } if *used == word => visit(*span, arguments),
            _ => {}
        });
        self.each_expr(&mut |expr| match &expr.kind {
            ExprKind::Read(used, arguments) if *used == word => visit(expr.span, arguments),
            ExprKind::Event(used, arguments) if *used == word => visit(expr.span, arguments),
            _ => {}
        });
    }

    pub(crate) fn each_statement<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        for state in &self.states {
            walk(&state.body, visit);
        }
        for rule in &self.rules {
            walk(&rule.body, visit);
        }
    }

    fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        for variable in &self.variables {
            variable.initial.walk(visit);
        }
        for rule in &self.rules {
            rule.condition.walk(visit);
        }
        self.each_statement(&mut |statement| statement.each_expr(&mut |expr| expr.walk(visit)));
    }

    /// Lists the rules that name each variable and event, and ranks the rules, so that the machine
    /// need not search in each step.
    pub(crate) fn index_rules(&mut self) {
        self.listeners = vec![Vec::new(); self.words.len()];
        for (id, rule) in self.rules.iter().enumerate() {
            rule.condition.walk(&mut |expr| {
                let rules = match expr.kind {
                    ExprKind::Variable(variable) => &mut self.variables[variable].watchers,
                    ExprKind::Event(word, _) => &mut self.listeners[word],
                    _ => return,
                };
                if rules.last() != Some(&id) {
                    rules.push(id);
                }
            });
        }
        let mut order: Vec<usize> = (0..self.rules.len()).collect();
        order.sort_by_cached_key(|&id| {
            let rule = &self.rules[id];
            (
                rule.name.as_deref().map(str::to_lowercase),
                rule.state.is_some(),
            )
        });
        for (rank, id) in order.into_iter().enumerate() {
            self.rules[id].rank = rank;
        }
    }
}

/// One place where a script names a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Use<'a> {
    pub span: Span,
    /// Each argument's place, and its value if it is a literal.
    pub arguments: Vec<(Span, Option<&'a Value>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub span: Span,
    pub initial: Expr,
    /// The rules whose conditions name this variable.
    pub watchers: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub name: Arc<str>,
    pub span: Span,
    pub body: Vec<Statement>,
    pub rules: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: Option<String>,
    /// The span of `when` and its condition.
    pub span: Span,
    pub state: Option<usize>,
    pub condition: Expr,
    pub body: Vec<Statement>,
    pub priority: f64,
    pub once: bool,
    pub active: bool,
    /// Where `EachPlayer` stands, if the rule fires for each player apart.
    pub each_player: Option<Span>,
    /// The rule's place among rules of equal priority. They go by name, then with global rules
    /// first, then in written order.
    pub rank: usize,
}
