//! Finds the texts that a script is waiting for, such as the words that it should listen for.

use std::collections::BTreeSet;

use super::Machine;
use crate::{
    Script, Span, fold,
    script::{self, Expr, ExprKind, Rule, Statement},
};

impl Machine {
    /// The texts that the rules in play compare `word` with, in their conditions or their `if`s.
    /// Each is a literal or the present value of a variable.
    ///
    /// The current state's rules come first, then the global ones, each in written order. Texts
    /// that `==` cannot tell apart are given once, and empty ones are left out.
    pub fn awaited(&self, script: &Script, word: usize) -> Vec<String> {
        let state = self.state.and_then(|id| script.states.get(id));
        let state_rules = state.map_or(0..0, |state| state.rules.clone());
        let mut seen = BTreeSet::from([String::new()]);
        let mut texts = Vec::new();
        for id in state_rules.chain(script.global_rules.iter().copied()) {
            let is_in_play = self.rules.get(id).is_some_and(|rule| {
                let mut places = self.places_of(&script.rules[id]);
                places.any(|place| rule.is_in_play_for(place))
            });
            if !is_in_play {
                continue;
            }
            for (_, text) in self.texts_compared_in(&script.rules[id], word) {
                if seen.insert(fold(&text)) {
                    texts.push(text);
                }
            }
        }
        texts
    }

    /// The texts that one rule compares `word` with, and their places, in written order.
    fn texts_compared_in(&self, rule: &Rule, word: usize) -> Vec<(Span, String)> {
        let mut texts = Vec::new();
        let mut search = |condition: &Expr| {
            condition.walk(&mut |expr| {
                if let Some(text) = self.compared_text(expr, word) {
                    texts.push((expr.span, text));
                }
            });
        };
        search(&rule.condition);
        script::walk(&rule.body, &mut |statement| {
            if matches!(statement, Statement::If { .. }) {
                statement.each_expr(&mut search);
            }
        });
        texts.sort();
        texts
    }

    fn compared_text(&self, expr: &Expr, word: usize) -> Option<String> {
        let other = expr.compared_with(word)?;
        let text = match other.kind {
            ExprKind::Variable(id) => self.variables.get(id)?.as_text(),
            _ => other.text(),
        };
        text.map(str::to_owned)
    }
}
