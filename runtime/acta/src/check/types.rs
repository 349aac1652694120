//! Checks types as far as they can be known before play, and has the host check each text literal
//! against its domain.

use crate::{
    Among, Diagnostic, Script, Severity, Span, Type, Value, Vocabulary, Word,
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
    /// Infers the variables' types. A variable has a type if it only ever holds that type or
    /// `null`.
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
        for _ in 0..INFERENCE_PASSES {
            if !types.widen() {
                return types;
            }
        }
        types.variables.fill(Type::Any);
        types
    }

    /// Gives the type `Any` to each variable that is assigned a value of another type. Returns
    /// whether there was one.
    fn widen(&mut self) -> bool {
        let script = self.script;
        let mut widened = false;
        script.each_statement(&mut |statement| {
            let Statement::Assign {
                variable,
                operator,
                value,
                ..
            } = statement
            else {
                return;
            };
            let held = self.variables[*variable];
            let mut given = self.type_of(value);
            if let Some(operator) = operator {
                given = result_type(*operator, held, given);
            }
            if held != Type::Any && held != given && value.constant() != Some(&Value::Null) {
                self.variables[*variable] = Type::Any;
                widened = true;
            }
        });
        widened
    }

    /// The expression that gives `expr` its value. That is `expr` itself, unless it only chooses the
    /// player for whom another is worked out.
    fn giver<'e>(&self, expr: &'e Expr) -> &'e Expr {
        if let ExprKind::Read(word, arguments) = &expr.kind
            && self.script.words[*word].among == Some(Among::Chosen)
            && let Some(last) = arguments.last()
        {
            return self.giver(last);
        }
        expr
    }

    fn type_of(&self, expr: &Expr) -> Type {
        match &self.giver(expr).kind {
            ExprKind::Constant(value) => value.ty(),
            ExprKind::Variable(id) => self.variables.get(*id).copied().unwrap_or(Type::Any),
            ExprKind::Reading(reading) => Builtin::Reading(*reading).ty(),
            ExprKind::Event(word, _) | ExprKind::Read(word, _) => self.script.words[*word].ty,
            ExprKind::Not(_) => Type::Truth,
            ExprKind::Negate(_) => Type::Number,
            ExprKind::Chain(first, links) => {
                let mut left = self.type_of(first);
                for (operator, _, right) in links {
                    left = result_type(*operator, left, self.type_of(right));
                }
                left
            }
            ExprKind::Broken => Type::Any,
        }
    }

    pub fn check_script(&mut self) {
        let script = self.script;
        for variable in &script.variables {
            self.check_expr(&variable.initial);
        }
        for rule in &script.rules {
            self.check_expr(&rule.condition);
        }
        script.each_statement(&mut |statement| self.check_statement(statement));
    }

    /// Checks one statement, but not the statements inside it.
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
                if let Some((left, right)) = expr.equality_sides() {
                    let script = self.script;
                    for (word, text) in [(left, right), (right, left)] {
                        let domain = self
                            .giver(word)
                            .word()
                            .and_then(|id| script.words[id].domain.as_deref());
                        self.check_domain(domain, text);
                    }
                }
                self.check_alternatives(first, links);
            }
            _ => {}
        });
    }

    /// Warns of a condition such as `Heard == "yes" || "ok"`, which is always true.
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
                let suspect = if left.fits(Type::Number) { right } else { left };
                self.needs_number(operator.symbol(), suspect, span);
            }
        }
    }

    /// Reports an operand that is not a number. This is only a warning, because it stops the game
    /// only if the line runs, and it may never run.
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
        if self.report.is_full(Severity::Error) {
            return;
        }
        let Some(domain) = domain else { return };
        let Some(text) = expr.text() else { return };
        let Some(found) = self.vocabulary.domain_problem(domain, text) else {
            return;
        };
        let mut problem = Diagnostic::error(expr.span, found.message, found.remedy);
        problem.severity = found.severity;
        if let Some(meant) = found.replacement {
            problem = problem.replacing(Value::from(meant).literal());
        }
        self.report.push(problem);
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
        let param = word.param(index);
        let name = param.map_or("", |param| param.name.as_str());
        let ty = param.map_or(Type::Any, |param| param.ty);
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
