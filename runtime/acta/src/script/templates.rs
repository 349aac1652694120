//! The texts that a script can put together, as far as they show without running it.

use std::collections::BTreeSet;

use super::{Expr, ExprKind, Script, Statement};
use crate::operator::Operator;

impl Script {
    /// The texts that can be among this word's arguments, with `{}` for each part that varies. The
    /// texts that the script gives to a variable in such a part are listed too.
    pub fn templates_passed_to(&self, word: usize) -> Vec<String> {
        let mut passed = Vec::new();
        self.each_use(word, &mut |_, arguments| passed.extend(arguments));
        self.templates_of(passed)
    }

    /// The same for the texts with which this word is compared.
    pub fn templates_compared_with(&self, word: usize) -> Vec<String> {
        let mut compared = Vec::new();
        self.each_expr(&mut |expr| match expr.equality_sides() {
            Some((left, right)) if left.word() == Some(word) => compared.push(right),
            Some((left, right)) if right.word() == Some(word) => compared.push(left),
            _ => {}
        });
        self.templates_of(compared)
    }

    fn templates_of<'a>(&'a self, mut exprs: Vec<&'a Expr>) -> Vec<String> {
        let mut assigned: Vec<Vec<&Expr>> = self
            .variables
            .iter()
            .map(|variable| vec![&variable.initial])
            .collect();
        self.each_statement(&mut |statement| {
            if let Statement::Assign {
                variable, value, ..
            } = statement
            {
                assigned[*variable].push(value);
            }
        });
        let mut templates = BTreeSet::new();
        while let Some(expr) = exprs.pop() {
            // Each variable's values are taken only once, so one that is built from itself ends.
            let template = template_of(expr, &mut |variable| {
                exprs.append(&mut assigned[variable]);
            });
            templates.insert(template);
        }
        templates.into_iter().collect()
    }
}

fn template_of(expr: &Expr, meet_variable: &mut impl FnMut(usize)) -> String {
    match &expr.kind {
        ExprKind::Chain(first, links) if links.iter().all(|link| link.0 == Operator::Add) => {
            let mut template = template_of(first, meet_variable);
            for (.., part) in links {
                template += &template_of(part, meet_variable);
            }
            return template;
        }
        ExprKind::Variable(variable) => meet_variable(*variable),
        _ => {}
    }
    expr.text().unwrap_or("{}").to_owned()
}
