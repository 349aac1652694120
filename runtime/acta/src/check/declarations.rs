//! Declares variables, states and rules. All are declared before any use is resolved, so a script
//! may have them in any order.

use super::Resolver;
use crate::{
    Diagnostic, Kind, Span,
    diagnostic::short,
    fold,
    script::{Expr, ExprKind, Rule, State, Variable},
    syntax::{self, Item, ItemKind, Name, Properties},
};

impl Resolver<'_> {
    pub(super) fn resolve_script(&mut self, items: &[Item]) {
        let mut initial_values = Vec::new();
        syntax::walk(items, &mut |item| match &item.kind {
            ItemKind::Variable { name, value } => {
                self.declare_variable(name);
                initial_values.push(value);
            }
            ItemKind::State { name, .. } => self.declare_state(name.as_ref(), item.span),
            ItemKind::Rule {
                properties: Properties {
                    name: Some(name), ..
                },
                ..
            } => self.declare_rule(name),
            _ => {}
        });
        // An assignment such as `score = 0;` outside every state has been reported by the parser.
        // It was probably meant as a declaration, and treating it as one avoids further errors.
        for item in items {
            if let ItemKind::Assign { target, .. } = &item.kind
                && !self.variable_ids.contains_key(&fold(&target.text))
                && !self.vocabulary.is_reserved(&target.text)
            {
                self.declare_variable(target);
            }
        }
        for (id, value) in initial_values.into_iter().enumerate() {
            self.first_uninitialised = id;
            self.script.variables[id].initial = self.expression(value);
        }
        self.first_uninitialised = usize::MAX;

        let mut state = 0;
        for item in items {
            let first_rule = self.script.rules.len();
            if let ItemKind::State { body, .. } = &item.kind {
                self.script.states[state].body = self.body(body, Some(state));
                self.script.states[state].rules = first_rule..self.script.rules.len();
                state += 1;
            } else if matches!(item.kind, ItemKind::Rule { .. }) {
                self.rule(item, None);
                self.script
                    .global_rules
                    .extend(first_rule..self.script.rules.len());
            }
        }
    }

    fn declare_variable(&mut self, Name { text, span }: &Name) {
        let shown = short(text);
        // A command is never read, so a variable may share its name.
        let is_host_word = self
            .vocabulary
            .id(text)
            .is_some_and(|id| self.script.words[id].kind != Kind::Command);
        let hides_a_word = is_host_word || self.vocabulary.builtin(text).is_some();
        if hides_a_word && self.vocabulary.is_reserved(text) {
            let owner = if is_host_word { "the game" } else { "ACTA" };
            let message = format!("`{shown}` is already a name of {owner}'s own");
            self.error(
                *span,
                message,
                format!("give your variable another name, such as `my_{shown}`"),
            );
        }
        let id = self.script.variables.len();
        let earlier = *self.variable_ids.entry(fold(text)).or_insert(id);
        if earlier != id {
            self.report_duplicate(
                &format!("variables called `{shown}`"),
                *span,
                self.script.variables[earlier].span,
            );
        }
        let initial = Expr {
            kind: ExprKind::Broken,
            span: *span,
        };
        self.script.variables.push(Variable {
            name: text.clone(),
            span: *span,
            initial,
            watchers: Vec::new(),
        });
    }

    fn declare_state(&mut self, name: Option<&Name>, whole: Span) {
        let id = self.script.states.len();
        let text = name.map_or("", |name| name.text.as_str());
        let span = name.map_or(whole, |name| name.span);
        if name.is_some() {
            let earlier = *self.script.state_ids.entry(fold(text)).or_insert(id);
            if earlier != id {
                self.report_duplicate(
                    &format!("states called \"{}\"", short(text)),
                    span,
                    self.script.states[earlier].span,
                );
            }
        }
        self.script.states.push(State {
            name: text.into(),
            span,
            body: Vec::new(),
            rules: 0..0,
        });
    }

    fn declare_rule(&mut self, Name { text, span }: &Name) {
        let (_, earlier) = *self
            .rule_names
            .entry(fold(text))
            .or_insert_with(|| (text.clone(), *span));
        if earlier != *span {
            self.report_duplicate(&format!("rules called \"{}\"", short(text)), *span, earlier);
        }
    }

    fn report_duplicate(&mut self, what: &str, span: Span, earlier: Span) {
        let remedy = "give one of them another name; capitals make no difference";
        self.report.push(
            Diagnostic::error(span, format!("there are two {what}"), remedy)
                .noting(earlier, "the first is"),
        );
    }

    pub(super) fn rule(&mut self, item: &Item, state: Option<usize>) {
        let ItemKind::Rule {
            head,
            condition,
            body,
            properties,
        } = &item.kind
        else {
            return;
        };
        let rule = Rule {
            name: properties.name.as_ref().map(|name| name.text.clone()),
            span: *head,
            state,
            condition: self.expression(condition),
            body: self.body(body, state),
            // Adding zero takes the sign off -0, which would sort below 0.
            priority: properties.priority.unwrap_or(0.0) + 0.0,
            once: properties.once.unwrap_or(false),
            active: properties.active.unwrap_or(true),
            each_player: match properties.each_player {
                Some((true, span)) => Some(span),
                _ => None,
            },
            rank: 0,
        };
        if let Some(name) = &rule.name {
            self.script
                .rule_ids
                .insert(fold(name), self.script.rules.len());
        }
        self.script.rules.push(rule);
    }
}
