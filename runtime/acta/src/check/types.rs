//! Types, as far as they can be known before play, and the host's opinion of each text.

use crate::{
    Diagnostic, Script, Severity, Span, Type, Value, Vocabulary, Word,
    builtins::Builtin,
    diagnostic::{Report, short},
    operator::Operator,
    script::{Expr, ExprKind, Statement, Target},
};

/// Variables that are still changing type after this many passes are all left unchecked.
const INFERENCE_PASSES: usize = 8;

pub(crate) struct TypeChecker<'a> {
    script: &'a Script,
    vocabulary: &'a Vocabulary,
    source: &'a str,
    report: &'a mut Report,
    variables: Vec<Type>,
}

impl<'a> TypeChecker<'a> {
    /// A variable has a type if it only ever holds that type, or `null`.
    pub fn infer(
        script: &'a Script,
        vocabulary: &'a Vocabulary,
        source: &'a str,
        report: &'a mut Report,
    ) -> Self {
        let mut types = Self {
            script,
            vocabulary,
            source,
            report,
            variables: Vec::new(),
        };
        for variable in &script.variables {
            types.variables.push(types.type_of(&variable.initial));
        }
        let settled = (0..INFERENCE_PASSES).any(|_| !types.widen());
        if !settled {
            types.variables.fill(Type::Any);
        }
        types
    }

    /// Returns whether any variable lost its type.
    fn widen(&mut self) -> bool {
        let (script, mut widened) = (self.script, false);
        let mut give = |variable: usize, operator: Option<Operator>, value: &Expr| {
            let (held, given) = (self.variables[variable], self.type_of(value));
            let given = operator.map_or(given, |operator| result_type(operator, held, given));
            if held != Type::Any && held != given && value.constant() != Some(&Value::Null) {
                self.variables[variable] = Type::Any;
                widened = true;
            }
        };
        script.each_statement(&mut |statement| {
            if let Statement::Assign {
                variable,
                operator,
                value,
                ..
            } = statement
            {
                give(*variable, *operator, value);
            }
        });
        widened
    }

    fn type_of(&self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::Constant(value) => value.ty(),
            ExprKind::Variable(id) => self.variables.get(*id).copied().unwrap_or(Type::Any),
            ExprKind::Reading(reading) => Builtin::Reading(*reading).ty(),
            ExprKind::Event(word, _) | ExprKind::Read(word, _) => self.script.words[*word].ty,
            ExprKind::Not(_) => Type::Truth,
            ExprKind::Negate(_) => Type::Number,
            ExprKind::Chain(first, links) => links
                .iter()
                .fold(self.type_of(first), |left, (operator, _, right)| {
                    result_type(*operator, left, self.type_of(right))
                }),
            ExprKind::Broken => Type::Any,
        }
    }

    pub fn check_script(&mut self) {
        let script = self.script;
        script
            .variables
            .iter()
            .for_each(|variable| self.check_expr(&variable.initial));
        script
            .rules
            .iter()
            .for_each(|rule| self.check_expr(&rule.condition));
        script.each_statement(&mut |statement| self.check_statement(statement));
    }

    /// Leaves out the statements inside it.
    pub fn check_statement(&mut self, statement: &Statement) {
        statement.each_expr(&mut |expr| self.check_expr(expr));
        match statement {
            Statement::Assign {
                variable,
                operator: Some(operator),
                value,
                span,
            } => {
                self.check_operator(
                    self.variables[*variable],
                    *operator,
                    value,
                    span.to(value.span),
                );
            }
            Statement::Move(Target::Computed(value))
                if value.constant().is_some() || !self.type_of(value).fits(Type::Text) =>
            {
                let remedy = "write the name in quotation marks, as in `NextState = \"Welcome\";`";
                self.report.push(Diagnostic::error(
                    value.span,
                    "`NextState` needs a state's name",
                    remedy,
                ));
            }
            Statement::Perform {
                word, arguments, ..
            } => {
                if let Some(word) = self.script.words.get(*word) {
                    self.check_arguments(word, arguments);
                }
            }
            Statement::Set {
                setting,
                value,
                rules,
            } => {
                self.check_arguments(
                    &Builtin::Setting(*setting).word(),
                    std::iter::once(value).chain(rules),
                );
            }
            _ => {}
        }
    }

    pub fn check_expr(&mut self, expr: &Expr) {
        expr.walk(&mut |expr| match &expr.kind {
            ExprKind::Read(word, arguments) => {
                self.check_arguments(&self.script.words[*word], arguments)
            }
            ExprKind::Negate(inner) => self.needs_number("-", self.type_of(inner), expr.span),
            ExprKind::Chain(first, links) => {
                let mut left = self.type_of(first);
                for (operator, _, right) in links {
                    self.check_operator(left, *operator, right, first.span.to(right.span));
                    left = result_type(*operator, left, self.type_of(right));
                }
                if let Some((left, _, right)) = expr
                    .first_link()
                    .filter(|(_, operator, _)| operator.is_equality())
                {
                    for (word, text) in [(left, right), (right, left)] {
                        self.check_domain(
                            word.word()
                                .and_then(|id| self.script.words[id].domain.as_deref()),
                            text,
                        );
                    }
                }
                self.check_alternatives(first, links);
            }
            _ => {}
        });
    }

    /// `Heard == "yes" || "ok"` always holds.
    fn check_alternatives(&mut self, first: &Expr, links: &[(Operator, Span, Expr)]) {
        let Some((subject, Operator::Equal, _)) = first.first_link() else {
            return;
        };
        for (operator, _, right) in links {
            if *operator == Operator::Or
                && matches!(right.constant(), Some(Value::Text(_) | Value::Number(_)))
            {
                let whole = format!(
                    "{} == {}",
                    short(subject.span.of(self.source)),
                    short(right.span.of(self.source))
                );
                let message = "each side of `||` needs a comparison of its own";
                self.report.push(Diagnostic::warning(
                    right.span,
                    message,
                    format!("write `{whole}`"),
                ));
            }
        }
    }

    fn check_operator(&mut self, left: Type, operator: Operator, right_side: &Expr, span: Span) {
        let right = self.type_of(right_side);
        let compares = operator.is_equality() || operator.is_ordering();
        if compares
            && matches!(
                (left, right),
                (Type::Text, Type::Number) | (Type::Number, Type::Text)
            )
        {
            let remedy = "compare a number with a number (no quotation marks), and text with text";
            self.report.push(Diagnostic::error(
                span,
                "this compares text with a number",
                remedy,
            ));
        } else if operator.is_equality() && !left.fits(right) {
            let message = format!("these are never equal: one is {left}, and the other is {right}");
            self.report.push(Diagnostic::warning(
                span,
                message,
                "write true and false without quotation marks",
            ));
        } else if matches!(operator, Operator::Divide | Operator::Remainder)
            && right_side.constant() == Some(&Value::Number(0.0))
        {
            self.report.push(Diagnostic::warning(
                span,
                "this divides by zero, which stops the game",
                "use another number",
            ));
        } else if operator.is_ordering() && left == Type::Truth {
            let message = format!(
                "`{}` works on numbers, not on true or false, so this stops the game",
                operator.symbol()
            );
            self.report.push(Diagnostic::warning(
                span,
                message,
                "for a range, write `1 < n && n < 5`",
            ));
        } else if operator.is_ordering() || operator.is_arithmetic() {
            let may_join =
                operator == Operator::Add && (left.fits(Type::Text) || right.fits(Type::Text));
            if !may_join {
                self.needs_number(
                    operator.symbol(),
                    if left.fits(Type::Number) { right } else { left },
                    span,
                );
            }
        }
    }

    /// Only a warning, since the language makes it an error when it runs, and it may never run.
    fn needs_number(&mut self, symbol: &str, found: Type, span: Span) {
        if !found.fits(Type::Number) {
            let message =
                format!("`{symbol}` works on numbers, not on {found}, so this stops the game");
            self.report.push(Diagnostic::warning(
                span,
                message,
                "use numbers here, without quotation marks",
            ));
        }
    }

    fn check_arguments<'e>(&mut self, word: &Word, arguments: impl IntoIterator<Item = &'e Expr>) {
        for (index, argument) in arguments.into_iter().enumerate() {
            let Some(param) = word.param(index) else {
                return;
            };
            let found = self.type_of(argument);
            if found.fits(param.ty) {
                self.check_domain(param.domain.as_deref(), argument);
            } else {
                self.report.push(Diagnostic::wrong_type(
                    word,
                    index,
                    &found.to_string(),
                    argument.span,
                ));
            }
        }
    }

    fn check_domain(&mut self, domain: Option<&str>, expr: &Expr) {
        // The host's search for a near name costs time, which a full report would waste.
        let has_room = !self.report.is_full(Severity::Error);
        if let Some((domain, text)) = domain.zip(expr.text()).filter(|_| has_room)
            && let Some(doubt) = self.vocabulary.domain_problem(domain, text)
        {
            let mut problem = Diagnostic::error(expr.span, doubt.message, doubt.remedy);
            problem.severity = doubt.severity;
            if let Some(meant) = doubt.replacement {
                problem = problem.replacing(Value::from(meant).literal());
            }
            self.report.push(problem);
        }
    }
}

fn result_type(operator: Operator, left: Type, right: Type) -> Type {
    match (operator, left, right) {
        (Operator::Add, Type::Text, _) | (Operator::Add, _, Type::Text) => Type::Text,
        (Operator::Add, Type::Any, _) | (Operator::Add, _, Type::Any) => Type::Any,
        _ if operator.is_arithmetic() => Type::Number,
        _ => Type::Truth,
    }
}

impl Diagnostic {
    /// The argument at `index` is `found`, which `word` does not take.
    pub(crate) fn wrong_type(word: &Word, index: usize, found: &str, span: Span) -> Self {
        let (name, ty) = word
            .param(index)
            .map_or(("", Type::Any), |param| (&param.name, param.ty));
        let remedy = match ty {
            Type::Text => {
                "put text in quotation marks, or join a value to text, as in \"\" + score"
            }
            Type::Number => "write a number, without quotation marks",
            _ => "write true or false, without quotation marks",
        };
        Self::error(
            span,
            format!(
                "`{}` needs {ty} for its argument `{name}`, but this is {found}",
                word.name
            ),
            remedy,
        )
    }
}
