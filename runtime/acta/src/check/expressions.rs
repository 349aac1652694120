//! Resolves the names in expressions.

use super::{Resolver, unknown::Role};
use crate::{
    Arity, Diagnostic, Edit, Kind, Span, Value, Word,
    builtins::Builtin,
    diagnostic::short,
    fold,
    script::{Expr, ExprKind, Reading},
    syntax::{self, Call, Name},
};

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Variable(usize),
    Builtin(Builtin),
    Word(usize),
}

impl Resolver<'_> {
    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        match self.variable_ids.get(&fold(name)) {
            Some(id) => Some(Meaning::Variable(*id)),
            None => self.predefined_meaning(name),
        }
    }

    /// What a name means to the language or the host, ignoring the script's variables.
    pub(super) fn predefined_meaning(&self, name: &str) -> Option<Meaning> {
        match self.vocabulary.builtin(name) {
            Some(builtin) => Some(Meaning::Builtin(builtin)),
            None => self.vocabulary.id(name).map(Meaning::Word),
        }
    }

    pub fn expression(&mut self, expr: &syntax::Expr) -> Expr {
        use syntax::ExprKind as Written;
        let kind = match &expr.kind {
            Written::Literal(value) => ExprKind::Constant(value.clone()),
            Written::Name(name) => self.read(name, None, expr.span),
            Written::Call(call) => self.read(&call.name, Some(call), expr.span),
            Written::Brackets(inner) => return self.expression(inner),
            Written::Not(inner) => ExprKind::Not(Box::new(self.expression(inner))),
            Written::Negate(inner) => {
                let inner = self.expression(inner);
                match inner.constant() {
                    Some(Value::Number(number)) => ExprKind::Constant((-number).into()),
                    _ => ExprKind::Negate(Box::new(inner)),
                }
            }
            Written::Chain(first, links) => {
                let first = Box::new(self.expression(first));
                let links = links
                    .iter()
                    .map(|(operator, span, right)| (*operator, *span, self.expression(right)));
                ExprKind::Chain(first, links.collect())
            }
            Written::Missing => ExprKind::Broken,
        };
        let expr = Expr {
            kind,
            span: expr.span,
        };
        self.check_compared_state(&expr);
        expr
    }

    pub(super) fn arguments(&mut self, call: &Call) -> Vec<Expr> {
        call.arguments
            .iter()
            .map(|argument| self.expression(argument))
            .collect()
    }

    /// Resolves a name that is read for its value. `call` holds its brackets, if it has any.
    fn read(&mut self, name: &Name, call: Option<&Call>, whole: Span) -> ExprKind {
        let arguments = call.map_or_else(Vec::new, |call| self.arguments(call));
        let kind = match self.meaning(&name.text) {
            Some(Meaning::Variable(id)) if id >= self.first_uninitialised => {
                let message = format!("`{}` has no value yet", short(&name.text));
                self.error(
                    name.span,
                    message,
                    "declare it above the variable that uses it",
                );
                return ExprKind::Broken;
            }
            Some(Meaning::Variable(id)) => ExprKind::Variable(id),
            Some(Meaning::Builtin(Builtin::Reading(reading))) => ExprKind::Reading(reading),
            Some(Meaning::Builtin(Builtin::NextState)) => {
                let message = "`NextState` can be given a state, but cannot be read";
                self.error(
                    name.span,
                    message,
                    "use `CurrentState` for the state that play is in",
                );
                return ExprKind::Broken;
            }
            Some(Meaning::Word(id)) if self.script.words[id].kind != Kind::Command => {
                let word = &self.vocabulary.words()[id];
                match word.kind {
                    Kind::Event if self.vocabulary.open => return ExprKind::Event(id, arguments),
                    _ if self.vocabulary.open => return ExprKind::Read(id, arguments),
                    Kind::Function if self.check_argument_count(word, name, call) => {
                        return ExprKind::Read(id, arguments);
                    }
                    Kind::Function => return ExprKind::Broken,
                    Kind::Event => ExprKind::Event(id, Vec::new()),
                    _ => ExprKind::Read(id, Vec::new()),
                }
            }
            Some(_) => {
                let message = format!(
                    "`{}` is a command: it does something, but gives no value",
                    short(&name.text)
                );
                self.error(
                    name.span,
                    message,
                    "write it as a statement of its own, ending with `;`",
                );
                return ExprKind::Broken;
            }
            None => {
                self.report_unknown(Role::Value, &name.text, name.span);
                return ExprKind::Broken;
            }
        };
        let Some(call) = call else { return kind };
        let shown = short(&name.text);
        let message = format!("`{shown}` is a value, and takes no brackets or arguments");
        let problem = if call.arguments.is_empty() {
            let brackets = Edit {
                span: Span::new(name.span.end, whole.end),
                text: String::new(),
            };
            Diagnostic::error(whole, message, format!("write just `{shown}`")).fixed_by(brackets)
        } else {
            Diagnostic::error(
                whole,
                message,
                format!("to compare it, write `{shown} == …`"),
            )
        };
        self.report.push(problem);
        ExprKind::Broken
    }

    /// Returns whether `word` takes as many arguments as it was given, and reports it if not.
    pub(super) fn check_argument_count(
        &mut self,
        word: &Word,
        name: &Name,
        call: Option<&Call>,
    ) -> bool {
        if call.is_some_and(|call| !call.intact) {
            return false;
        }
        let arguments = call.map_or(&[][..], |call| &call.arguments);
        let given = arguments.len();
        let least = word
            .params
            .iter()
            .filter(|param| param.arity == Arity::One)
            .count();
        let too_many = given > 0 && word.param(given - 1).is_none();
        if !too_many && given >= least {
            return true;
        }
        if too_many && let Some(span) = decimal_comma(arguments, self.source) {
            self.report
                .push(Diagnostic::decimal_comma(span, self.source));
            return false;
        }
        let count = if too_many { word.params.len() } else { least };
        let bound = if least == word.params.len() {
            ""
        } else if too_many {
            "at most "
        } else {
            "at least "
        };
        let wanted = match count {
            0 => "no arguments".into(),
            1 => format!("{bound}1 argument"),
            _ => format!("{bound}{count} arguments"),
        };
        let message = format!(
            "`{}` takes {wanted} in its brackets, but has {given}",
            word.name
        );
        self.error(name.span, message, format!("write `{}`", word.signature()));
        false
    }

    /// Warns if `CurrentState` or `PreviousState` is compared with a name that no state has.
    fn check_compared_state(&mut self, expr: &Expr) {
        let Some((left, right)) = expr.equality_sides() else {
            return;
        };
        for (state, other) in [(left, right), (right, left)] {
            if (state.is(Reading::CurrentState) || state.is(Reading::PreviousState))
                && let Some(name) = other.text()
                && !self.script.state_ids.contains_key(&fold(name))
            {
                self.report_unknown(Role::ComparedState, name, other.span);
            }
        }
    }
}

/// Finds two arguments that were probably meant as one number, as in `Wait(2,5)`.
fn decimal_comma(arguments: &[syntax::Expr], source: &str) -> Option<Span> {
    let is_digits = |expr: &syntax::Expr| {
        let digits = expr.span.of(source).trim_start_matches('-');
        digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let pair = arguments
        .windows(2)
        .find(|pair| pair[0].span.end + 1 == pair[1].span.start && pair.iter().all(is_digits))?;
    Some(pair[0].span.to(pair[1].span))
}
