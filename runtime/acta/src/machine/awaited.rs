//! The texts that a script is waiting for, such as the words to listen for.

use std::collections::BTreeSet;

use super::Machine;
use crate::{
    Script, fold,
    script::{self, Expr, ExprKind, Statement},
};

impl Machine {
    /// The texts, literals or variables' present values, that the rules in play compare `word` with,
    /// in their conditions or their `if`s. The state's rules come first, then as written. Texts that
    /// `==` cannot tell apart come once, and empty ones not at all.
    pub fn awaited(&self, script: &Script, word: usize) -> Vec<String> {
        let of_state = self
            .state
            .and_then(|id| script.states.get(id))
            .map_or(0..0, |state| state.rules.clone());
        let in_play = |id: &usize| self.rules.get(*id).is_some_and(|rule| rule.is_in_play());
        let mut texts = Vec::new();
        for id in of_state
            .chain(script.global_rules.iter().copied())
            .filter(in_play)
        {
            let (rule, first) = (&script.rules[id], texts.len());
            let mut search = |condition: &Expr| {
                condition.walk(&mut |expr| {
                    texts.extend(self.compared(expr, word).map(|text| (expr.span, text)))
                });
            };
            search(&rule.condition);
            script::walk(&rule.body, &mut |statement| {
                if matches!(statement, Statement::If { .. }) {
                    statement.each_expr(&mut search);
                }
            });
            texts[first..].sort();
        }
        let mut seen = BTreeSet::from([String::new()]);
        texts
            .into_iter()
            .map(|(_, text)| text)
            .filter(|text| seen.insert(fold(text)))
            .collect()
    }

    fn compared(&self, expr: &Expr, word: usize) -> Option<String> {
        let (left, _, right) = expr
            .first_link()
            .filter(|(_, operator, _)| operator.is_equality())?;
        let (_, other) = [(left, right), (right, left)]
            .into_iter()
            .find(|(side, _)| side.word() == Some(word))?;
        let text = match other.kind {
            ExprKind::Variable(id) => self.variables.get(id)?.as_text(),
            _ => other.text(),
        };
        text.map(str::to_owned)
    }
}
