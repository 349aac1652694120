//! Evaluates expressions.

use std::time::Duration;

use super::{Execution, Host};
use crate::{
    Among, Diagnostic, MAX_WORK_PER_STEP, Span, Value,
    operator::{Operator, not_a_number},
    script::{Expr, ExprKind, Reading},
};

const NANOSECONDS_PER_SECOND: f64 = 1e9;

impl Execution<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Value, Diagnostic> {
        let value = match &expr.kind {
            ExprKind::Constant(value) => value.clone(),
            ExprKind::Variable(id) => self.machine.variables[*id].clone(),
            ExprKind::Reading(reading) => self.reading(*reading),
            ExprKind::Event(word, arguments) => {
                // Under an open vocabulary one name may be both an event and a value that stays.
                let lasting = match self.script.open_calls {
                    Some(_) => self.read(*word, arguments, expr.span)?,
                    None => Value::Null,
                };
                match self.events.iter().rfind(|(id, _)| id == word) {
                    Some((_, value)) if !self.is_anothers(*word, value) => value.clone(),
                    _ => lasting,
                }
            }
            ExprKind::Read(word, arguments) => match self.script.words[*word].among {
                Some(among) => self.among(among, *word, arguments, expr.span)?,
                None => self.read(*word, arguments, expr.span)?,
            },
            ExprKind::Not(inner) => (!self.evaluate(inner)?.is_true()).into(),
            ExprKind::Negate(inner) => match self.evaluate(inner)? {
                Value::Number(number) => (-number).into(),
                other => return Err(not_a_number("-", &other, expr.span)),
            },
            ExprKind::Chain(first, links) => self.chain(first, links)?,
            ExprKind::Broken => Value::Null,
        };
        self.count_work(&value, expr.span)?;
        if let Some(reasons) = &mut self.reasons
            && (expr.word().is_some()
                || matches!(expr.kind, ExprKind::Variable(_) | ExprKind::Reading(_)))
        {
            reasons.push((expr.span, value.clone()));
        }
        Ok(value)
    }

    /// Whether an event was caused by another player than the one who is addressed.
    fn is_anothers(&self, event: usize, value: &Value) -> bool {
        let both = self.addressed.zip(self.host.cause_of(event, value));
        both.is_some_and(|(addressed, cause)| addressed != cause)
    }

    /// The value of a word whose last argument is worked out for players.
    fn among(
        &mut self,
        among: Among,
        word: usize,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Value, Diagnostic> {
        let Some((last, others)) = arguments.split_last() else {
            return Ok(Value::Null);
        };
        Ok(match among {
            Among::All => {
                let (yes, no) = self.tally(last)?;
                (yes > 0 && no == 0).into()
            }
            Among::Any => (self.tally(last)?.0 > 0).into(),
            Among::Count => f64::from(self.tally(last)?.0).into(),
            Among::Chosen => {
                let number = self.call(word, others, span, |_, values| {
                    Ok(values.first().and_then(Value::as_number))
                })?;
                let mut places = 0..self.machine.scratch.player_count;
                match places.find(|place| number == Some(*place as f64 + 1.0)) {
                    Some(place) => self.evaluate_for(place, last)?,
                    None => Value::Null,
                }
            }
        })
    }

    /// Of how many players who are present `condition` is true, and of how many it is not.
    fn tally(&mut self, condition: &Expr) -> Result<(u32, u32), Diagnostic> {
        let (mut yes, mut no) = (0, 0);
        for place in 0..self.machine.scratch.player_count {
            if !self.host.is_present(place) {
                continue;
            }
            if self.evaluate_for(place, condition)?.is_true() {
                yes += 1;
            } else {
                no += 1;
            }
        }
        Ok((yes, no))
    }

    /// What is read for one player is left out of a rule's reasons, which could not say whose it is.
    fn evaluate_for(&mut self, place: usize, expr: &Expr) -> Result<Value, Diagnostic> {
        let reasons = self.reasons.take();
        let value = self.addressing(place, |run| run.evaluate(expr));
        self.reasons = reasons;
        value
    }

    fn count_work(&mut self, value: &Value, span: Span) -> Result<(), Diagnostic> {
        let work = &mut self.machine.scratch.work;
        *work += 1 + value.as_text().map_or(0, str::len);
        if *work > MAX_WORK_PER_STEP {
            let message =
                "play would freeze here: the script goes through over 64 MiB of text in one step";
            return Err(Diagnostic::error(
                span,
                message,
                "use shorter texts, or compare fewer of them",
            ));
        }
        Ok(())
    }

    fn chain(
        &mut self,
        first: &Expr,
        links: &[(Operator, Span, Expr)],
    ) -> Result<Value, Diagnostic> {
        let mut left = self.evaluate(first)?;
        let mut left_is_time = first.is(Reading::Time);
        for (operator, span, side) in links {
            if let Some(truth) = operator.settled_by(&left) {
                return Ok(truth.into());
            }
            let right = self.evaluate(side)?;
            // Steps rarely fall on an exact time, so `Time == 2` means the step that reaches 2.
            let moment = match (left_is_time, side.is(Reading::Time)) {
                (true, false) if operator.is_equality() => right.as_number(),
                (false, true) if operator.is_equality() => left.as_number(),
                _ => None,
            };
            left = match moment {
                Some(seconds) => {
                    (self.time_reaches(seconds) == (*operator == Operator::Equal)).into()
                }
                None => operator.apply(&left, &right, *span)?,
            };
            left_is_time = false;
        }
        Ok(left)
    }

    /// Whether this is the step in which `Time` reaches or passes `seconds`.
    fn time_reaches(&self, seconds: f64) -> bool {
        let moment = (seconds * NANOSECONDS_PER_SECOND).round();
        match self.machine.time_before {
            Some(before) => {
                nanoseconds(before) < moment && moment <= nanoseconds(self.machine.time)
            }
            None => moment == 0.0,
        }
    }

    fn reading(&self, reading: Reading) -> Value {
        let machine = &*self.machine;
        let name =
            |state: Option<&usize>| state.map(|id| self.script.states[*id].name.clone()).into();
        match reading {
            // A single division gives exactly the number that the same time has when it is written
            // as a literal.
            Reading::Time => (nanoseconds(machine.time) / NANOSECONDS_PER_SECOND).into(),
            Reading::Count => (machine.count as f64).into(),
            Reading::CurrentState => name(machine.state.as_ref()),
            Reading::PreviousState => name(machine.history.back()),
            Reading::Resumed => machine.resumed.into(),
        }
    }

    fn read(&mut self, word: usize, arguments: &[Expr], span: Span) -> Result<Value, Diagnostic> {
        let value = self.call(word, arguments, span, |host, values| {
            host.read(word, values)
        })?;
        match value {
            // NaN and infinity cannot be compared, printed or saved, so they count as not known.
            Value::Number(number) if !number.is_finite() => Ok(Value::Null),
            value => Ok(value),
        }
    }

    /// Evaluates and checks the arguments, and hands them to `ask`.
    pub(super) fn call<T>(
        &mut self,
        word: usize,
        arguments: &[Expr],
        span: Span,
        ask: impl FnOnce(&mut dyn Host, &[Value]) -> Result<T, String>,
    ) -> Result<T, Diagnostic> {
        let word = self.script.words.get(word);
        let base = self.machine.scratch.arguments.len();
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.evaluate(argument)?;
            if let Some(word) = word
                && let Some(param) = word.param(index)
                && !param.ty.fits(value.ty())
            {
                return Err(Diagnostic::wrong_type(
                    word,
                    index,
                    &value.described(),
                    argument.span,
                ));
            }
            self.machine.scratch.arguments.push(value);
        }
        let answer = ask(self.host, &self.machine.scratch.arguments[base..]);
        self.machine.scratch.arguments.truncate(base);
        answer.map_err(|message| {
            Diagnostic::error(
                span,
                message,
                "the game could not do this; check what it is given",
            )
        })
    }
}

/// The result is exact up to a hundred days, which is longer than play stays in one state.
fn nanoseconds(time: Duration) -> f64 {
    time.as_secs() as f64 * NANOSECONDS_PER_SECOND + f64::from(time.subsec_nanos())
}
