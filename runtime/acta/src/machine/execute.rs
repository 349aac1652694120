//! Executes statements.

use super::{Effect, Execution, Players, RuleState, step::Destination};
use crate::{
    Diagnostic, Span, Value,
    builtins::{Builtin, means_once},
    diagnostic::short,
    fold,
    script::{Expr, Setting, Statement, Target},
};

impl Execution<'_> {
    pub fn execute(&mut self, body: &[Statement]) -> Result<(), Diagnostic> {
        for statement in body {
            self.statement(statement)?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Diagnostic> {
        match statement {
            Statement::Assign {
                variable,
                operator,
                value,
                span,
            } => {
                let mut given = self.evaluate(value)?;
                if let Some(operator) = operator {
                    given = operator.apply(
                        &self.machine.variables[*variable],
                        &given,
                        span.to(value.span),
                    )?;
                }
                self.assign(*variable, given);
            }
            Statement::Move(Target::State(id)) => self.next = Some(Ok(Destination::State(*id))),
            Statement::Move(Target::Back) => self.next = Some(Ok(Destination::Back)),
            Statement::Move(Target::Unknown) => {}
            Statement::Move(Target::Computed(name)) => {
                let value = self.evaluate(name)?;
                let id = value
                    .as_text()
                    .and_then(|text| self.script.state_ids.get(&fold(text)));
                self.next = Some(match id {
                    Some(id) => Ok(Destination::State(*id)),
                    None => Err(no_such("state", &value, name.span)),
                });
            }
            Statement::Perform {
                word,
                arguments,
                span,
            } => {
                let effect = self.call(*word, arguments, *span, |host, values| {
                    host.perform(*word, values)
                })?;
                if effect == Effect::Reset {
                    self.reset()?;
                }
            }
            Statement::Set {
                setting,
                value,
                rules,
            } => self.set(*setting, value, rules)?,
            Statement::If { arms, otherwise } => {
                for (condition, body) in arms {
                    let is_true = self.evaluate(condition)?.is_true();
                    if self.host.decide(is_true) {
                        return self.execute(body);
                    }
                }
                self.execute(otherwise)?;
            }
        }
        Ok(())
    }

    fn assign(&mut self, id: usize, value: Value) {
        if self.machine.variables[id] != value {
            let variable = &self.script.variables[id];
            self.host.changed(&variable.name, &value);
            self.machine.variables[id] = value;
            self.arm(variable.watchers.iter().copied());
        }
    }

    fn set(&mut self, setting: Setting, argument: &Expr, names: &[Expr]) -> Result<(), Diagnostic> {
        let value = self.evaluate(argument)?;
        let wrong_type = || {
            Diagnostic::wrong_type(
                &Builtin::Setting(setting).word(),
                0,
                &value.described(),
                argument.span,
            )
        };
        for name in names {
            let text = self.evaluate(name)?;
            let id = text
                .as_text()
                .and_then(|text| self.script.rule_ids.get(&fold(text)));
            let Some(&id) = id else {
                return Err(no_such("rule", &text, name.span));
            };
            let rule = &mut self.machine.rules[id];
            match (setting, &value) {
                (Setting::Active, Value::Truth(_) | Value::Null) => {
                    if value.is_true() && !rule.active {
                        rule.disarmed = Players::NONE;
                    }
                    rule.active = value.is_true();
                }
                (Setting::Priority, Value::Number(priority)) => {
                    // Adding zero takes the sign off -0, which would sort below 0.
                    rule.priority = priority + 0.0;
                    self.machine.scratch.agenda_is_fresh = false;
                }
                (Setting::Reevaluation, _) => {
                    let Some(once) = value.as_text().and_then(means_once) else {
                        return Err(Diagnostic::invalid_reevaluation(&value, argument.span));
                    };
                    rule.once = once;
                    if !once {
                        rule.spent = Players::NONE;
                    }
                }
                _ => return Err(wrong_type()),
            }
        }
        Ok(())
    }

    /// Carries out [`Effect::Reset`].
    fn reset(&mut self) -> Result<(), Diagnostic> {
        let script = self.script;
        let firing = self.firing.map(|id| (id, self.machine.rules[id].disarmed));
        self.has_reset = true;
        self.machine.history.clear();
        self.machine.scratch.agenda_is_fresh = false;
        for (state, rule) in self.machine.rules.iter_mut().zip(&script.rules) {
            // A rule that was out of play has not been following its condition, so it starts armed.
            let disarmed = if state.active {
                state.disarmed.without(state.spent)
            } else {
                Players::NONE
            };
            *state = RuleState {
                disarmed,
                ..RuleState::initial(rule)
            };
        }
        for (id, variable) in script.variables.iter().enumerate() {
            let value = self.evaluate(&variable.initial)?;
            self.assign(id, value);
        }
        // Resetting a variable must not arm the rule that asked for the reset, or it would loop.
        if let Some((id, disarmed)) = firing {
            self.machine.rules[id].disarmed = disarmed;
        }
        Ok(())
    }
}

fn no_such(what: &str, name: &Value, span: Span) -> Diagnostic {
    let message = match name.as_text() {
        Some(name) => format!("there is no {what} called \"{}\"", short(name)),
        None => format!(
            "a {what}'s name is needed here, but this is {}",
            name.described()
        ),
    };
    Diagnostic::error(
        span,
        message,
        format!("make sure that this gives the name of a {what} in the script"),
    )
}
