//! What the names in a statement mean.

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
    /// The statements among `items`. The rules among them join the script, as those of `state`.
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
                let arms = arms
                    .iter()
                    .map(|(condition, body)| (self.expression(condition), self.body(body, state)));
                let arms = arms.collect();
                Some(Statement::If {
                    arms,
                    otherwise: self.body(otherwise.as_deref().unwrap_or_default(), state),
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
        let (meaning, span) = (self.meaning(&target.text), target.span);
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
        let shown = short(&target.text);
        let (owner, remedy) = match meaning {
            Some(Meaning::Variable(variable)) => {
                return Some(Statement::Assign {
                    variable,
                    operator,
                    value,
                    span,
                });
            }
            Some(Meaning::Word(word)) if self.script.words[word].can_be_set => {
                let changed = |operator| {
                    let old = Expr {
                        kind: ExprKind::Read(word, Vec::new()),
                        span,
                    };
                    Expr {
                        span: span.to(value.span),
                        kind: ExprKind::Chain(old.into(), vec![(operator, span, value.clone())]),
                    }
                };
                return Some(Statement::Perform {
                    word,
                    arguments: vec![operator.map_or(value.clone(), changed)],
                    span,
                });
            }
            None => {
                self.report_unknown(Role::Variable, &target.text, span);
                // A misspelt `NextState` may be its state's only way out.
                return nearest(&target.text, ["NextState"])
                    .map(|_| self.probable_move(value.text()));
            }
            Some(Meaning::Word(id)) if self.script.words[id].kind == Kind::Command => (
                "the game",
                format!(
                    "it is a command: write `{};`",
                    self.script.words[id].signature()
                ),
            ),
            Some(Meaning::Builtin(Builtin::Reading(Reading::CurrentState))) => (
                "ACTA",
                "to move to another state, write `NextState = \"…\";`".into(),
            ),
            Some(Meaning::Builtin(Builtin::Reading(Reading::Time))) => (
                "ACTA",
                "to start it again, enter the state again: `NextState = CurrentState;`".into(),
            ),
            Some(Meaning::Word(_)) if shown.contains('.') => (
                "another thing",
                "a thing changes only its own attributes; `Send` the other a message".into(),
            ),
            Some(other) => {
                let owner = if matches!(other, Meaning::Word(_)) {
                    "the game"
                } else {
                    "ACTA"
                };
                (
                    owner,
                    "you can only read it; keep a value of your own in a `var`".into(),
                )
            }
        };
        self.error(
            span,
            format!("`{shown}` belongs to {owner}, and a script cannot change it"),
            remedy,
        );
        None
    }

    /// Stands in for a move that has had its error, so that no warning follows from the same slip.
    fn probable_move(&mut self, state: Option<&str>) -> Statement {
        self.suggested_states
            .extend(state.and_then(|name| self.script.state_ids.get(&fold(name))));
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
            return Some(
                self.probable_move(arguments.first().and_then(|argument| argument.text())),
            );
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
            // The parser has spoken of this line, and it may not have been meant as a call at all.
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
            if let Some(name) = rule
                .text()
                .filter(|name| !self.rule_names.contains_key(&fold(name)))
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

impl Diagnostic {
    pub(crate) fn invalid_reevaluation(found: &Value, span: Span) -> Self {
        let message = format!("a rule's Reevaluation cannot be {}", found.described());
        Self::error(span, message, "write \"Always\" or \"Never\"")
    }
}
