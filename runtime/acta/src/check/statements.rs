//! Resolves the names in statements.

use super::{Resolver, expressions::Meaning, unknown::Role};
use crate::{
    Diagnostic, Kind, Span, Value,
    builtins::{Builtin, means_once},
    diagnostic::short,
    fold, nearest,
    operator::Operator,
    script::{Expr, ExprKind, Reading, Setting, Statement, Target},
    syntax::{self, Call, Item, ItemKind, Name},
};

impl Resolver<'_> {
    /// Resolves the statements among `items`. Any rules among them are added to the script as rules
    /// of `state`.
    pub fn body(&mut self, items: &[Item], state: Option<usize>) -> Vec<Statement> {
        items
            .iter()
            .filter_map(|item| self.statement(item, state))
            .collect()
    }

    fn statement(&mut self, item: &Item, state: Option<usize>) -> Option<Statement> {
        match &item.kind {
            ItemKind::Variable { .. } | ItemKind::State { .. } => None,
            ItemKind::Rule { .. } => {
                self.rule(item, state);
                None
            }
            ItemKind::Assign {
                target,
                operator,
                value,
            } => self.assignment(target, *operator, value),
            ItemKind::Call(call) => self.command(call),
            ItemKind::If { arms, otherwise } => {
                let mut resolved_arms = Vec::new();
                for (condition, body) in arms {
                    let condition = self.expression(condition);
                    let body = self.body(body, state);
                    resolved_arms.push((condition, body));
                }
                let otherwise = self.body(otherwise.as_deref().unwrap_or_default(), state);
                Some(Statement::If {
                    arms: resolved_arms,
                    otherwise,
                })
            }
        }
    }

    fn assignment(
        &mut self,
        target: &Name,
        operator: Option<Operator>,
        value: &syntax::Expr,
    ) -> Option<Statement> {
        let meaning = self.meaning(&target.text);
        let span = target.span;
        if let Some(Meaning::Builtin(Builtin::NextState)) = meaning {
            if operator.is_some() {
                self.error(
                    span,
                    "`NextState` cannot be added to or taken from",
                    "write `NextState = \"…\";`",
                );
                return Some(Statement::Move(Target::Unknown));
            }
            return Some(Statement::Move(self.target(value)));
        }
        let value = self.expression(value);
        match meaning {
            Some(Meaning::Variable(variable)) => Some(Statement::Assign {
                variable,
                operator,
                value,
                span,
            }),
            Some(Meaning::Word(word)) if self.script.words[word].can_be_set => {
                Some(host_assignment(word, operator, value, span))
            }
            Some(read_only) => {
                self.report_read_only(read_only, target);
                None
            }
            None => {
                self.report_unknown(Role::Variable, &target.text, span);
                // A misspelt `NextState` may be its state's only way out.
                if nearest(&target.text, ["NextState"]).is_some() {
                    Some(self.probable_move(value.text()))
                } else {
                    None
                }
            }
        }
    }

    fn report_read_only(&mut self, meaning: Meaning, target: &Name) {
        let shown = short(&target.text);
        let read_only = "you can only read it; keep a value of your own in a `var`";
        let (owner, remedy) = match meaning {
            Meaning::Word(id) if self.script.words[id].kind == Kind::Command => (
                "the game",
                format!(
                    "it is a command: write `{};`",
                    self.script.words[id].signature()
                ),
            ),
            Meaning::Builtin(Builtin::Reading(Reading::CurrentState)) => (
                "ACTA",
                "to move to another state, write `NextState = \"…\";`".into(),
            ),
            Meaning::Builtin(Builtin::Reading(Reading::Time)) => (
                "ACTA",
                "to start it again, enter the state again: `NextState = CurrentState;`".into(),
            ),
            Meaning::Word(_) if shown.contains('.') => (
                "another thing",
                "a thing changes only its own attributes; `Send` the other a message".into(),
            ),
            Meaning::Word(_) => ("the game", read_only.into()),
            _ => ("ACTA", read_only.into()),
        };
        let message = format!("`{shown}` belongs to {owner}, and a script cannot change it");
        self.error(target.span, message, remedy);
    }

    /// Stands in for a move whose error has been reported, so that the same mistake does not also
    /// cause warnings about states that cannot be reached or left.
    fn probable_move(&mut self, state: Option<&str>) -> Statement {
        if let Some(name) = state
            && let Some(&id) = self.script.state_ids.get(&fold(name))
        {
            self.suggested_states.push(id);
        }
        Statement::Move(Target::Unknown)
    }

    fn target(&mut self, value: &syntax::Expr) -> Target {
        if let syntax::ExprKind::Name(Name { text, span }) = &value.kind
            && self.meaning(text).is_none()
            && let Some(&id) = self.script.state_ids.get(&fold(text))
        {
            let quoted = Value::from(&*self.script.states[id].name).literal();
            let remedy = format!("write {}", short(&quoted));
            self.report.push(
                Diagnostic::error(*span, "a state's name needs quotation marks", remedy)
                    .replacing(quoted),
            );
            return Target::State(id);
        }
        let value = self.expression(value);
        match &value.kind {
            ExprKind::Reading(Reading::PreviousState) => Target::Back,
            ExprKind::Constant(Value::Text(name)) => match self.script.state_ids.get(&fold(name)) {
                Some(id) => Target::State(*id),
                None => {
                    self.report_unknown(Role::State, name, value.span);
                    Target::Unknown
                }
            },
            _ => Target::Computed(value),
        }
    }

    fn command(&mut self, call: &Call) -> Option<Statement> {
        let Name { text, span } = &call.name;
        let meaning = self.predefined_meaning(text);
        if let Some(Meaning::Builtin(Builtin::Setting(setting))) = meaning {
            return self.setting(setting, call);
        }
        let arguments = self.arguments(call);
        if let Some(Meaning::Builtin(Builtin::NextState)) = meaning {
            self.error(
                *span,
                "`NextState` is not a command",
                "write `NextState = \"…\";`",
            );
            let state = arguments.first().and_then(Expr::text);
            return Some(self.probable_move(state));
        }
        if let Some(calls) = &mut self.script.open_calls {
            calls.push(text.clone());
            return Some(Statement::Perform {
                word: self.script.words.len() + calls.len() - 1,
                arguments,
                span: *span,
            });
        }
        match meaning.or_else(|| self.meaning(text)) {
            Some(Meaning::Word(word)) if self.script.words[word].kind == Kind::Command => {
                let fits = self.check_argument_count(
                    &self.vocabulary.words()[word],
                    &call.name,
                    Some(call),
                );
                return Some(Statement::Perform {
                    word,
                    arguments: if fits { arguments } else { Vec::new() },
                    span: *span,
                });
            }
            // The parser has reported this line already, and it may not have been meant as a call.
            Some(_) if !call.intact => {}
            Some(_) => {
                let message = format!(
                    "`{}` gives a value, and does nothing as a command",
                    short(text)
                );
                self.error(
                    *span,
                    message,
                    "use it in a condition, or pass it to a command",
                );
            }
            None => self.report_unknown(Role::Command, text, *span),
        }
        // The command that was meant may be the one that ends the game.
        Some(Statement::Move(Target::Unknown))
    }

    fn setting(&mut self, setting: Setting, call: &Call) -> Option<Statement> {
        let mut rules = self.arguments(call);
        if !self.check_argument_count(&Builtin::Setting(setting).word(), &call.name, Some(call)) {
            return None;
        }
        let value = rules.remove(0);
        if setting == Setting::Reevaluation
            && value.text().is_some_and(|word| means_once(word).is_none())
        {
            self.report.push(Diagnostic::invalid_reevaluation(
                value.constant()?,
                value.span,
            ));
        }
        if rules.is_empty() {
            let remedy = "add the rules' names after the first argument";
            self.report.push(Diagnostic::warning(
                call.name.span,
                "this names no rule, so it does nothing",
                remedy,
            ));
        }
        for rule in &mut rules {
            if let Some(name) = rule.text()
                && !self.rule_names.contains_key(&fold(name))
            {
                self.report_unknown(Role::Rule, name, rule.span);
                rule.kind = ExprKind::Broken;
            }
        }
        Some(Statement::Set {
            setting,
            value,
            rules,
        })
    }
}

/// An assignment to one of the host's values, which the host performs with the new value as its
/// argument. `word += value` is performed as `word = word + value`.
fn host_assignment(word: usize, operator: Option<Operator>, value: Expr, span: Span) -> Statement {
    let new_value = match operator {
        None => value,
        Some(operator) => {
            let old_value = Expr {
                kind: ExprKind::Read(word, Vec::new()),
                span,
            };
            Expr {
                span: span.to(value.span),
                kind: ExprKind::Chain(old_value.into(), vec![(operator, span, value)]),
            }
        }
    };
    Statement::Perform {
        word,
        arguments: vec![new_value],
        span,
    }
}

impl Diagnostic {
    pub(crate) fn invalid_reevaluation(found: &Value, span: Span) -> Self {
        let message = format!("a rule's Reevaluation cannot be {}", found.described());
        Self::error(span, message, "write \"Always\" or \"Never\"")
    }
}
