//! A lone expression or block, for hosts that keep pieces of ACTA in their own data.
//! These have no variables, states or rules of their own.

use crate::{
    Compiled, Diagnostic, Host, Machine, Script, Value, Vocabulary,
    check::{Resolver, TypeChecker},
    machine::Execution,
    script::{self, Expr, Statement},
    syntax,
};

/// Checks one expression, such as `Hunger > 3 && !Asleep`.
pub fn compile_expression(source: &str, vocabulary: &Vocabulary) -> Compiled<Expression> {
    let parse = syntax::parse_expression(source);
    let mut resolver = Resolver::new(source, vocabulary, parse.report);
    let expr = resolver.expression(&parse.tree);
    let Resolver {
        script, mut report, ..
    } = resolver;
    TypeChecker::infer(&script, vocabulary, source, &mut report).check_expr(&expr);
    Compiled::new(Expression { script, expr }, report)
}

/// Checks statements with no braces round them, such as `Eat(); if (Full) { Rest(); }`.
pub fn compile_block(source: &str, vocabulary: &Vocabulary) -> Compiled<Block> {
    let parse = syntax::parse_block(source);
    let mut resolver = Resolver::new(source, vocabulary, parse.report);
    let body = resolver.body(&parse.tree, None);
    let Resolver {
        script, mut report, ..
    } = resolver;
    let mut types = TypeChecker::infer(&script, vocabulary, source, &mut report);
    script::walk(&body, &mut |statement| types.check_statement(statement));
    Compiled::new(Block { script, body }, report)
}

/// A checked expression.
#[derive(Clone, Debug)]
pub struct Expression {
    script: Script,
    expr: Expr,
}

impl Expression {
    /// The host's words that the expression names, with repeats.
    pub fn words(&self) -> Vec<usize> {
        let mut words = Vec::new();
        self.expr.walk(&mut |expr| words.extend(expr.word()));
        words
    }

    /// Works out the expression's present value. Each of `events` is a word's id and its value.
    pub fn evaluate(
        &self,
        events: &[(usize, Value)],
        host: &mut impl Host,
    ) -> Result<Value, Diagnostic> {
        Execution::new(&mut Machine::default(), &self.script, events, host).evaluate(&self.expr)
    }
}

/// Checked statements.
#[derive(Clone, Debug)]
pub struct Block {
    script: Script,
    body: Vec<Statement>,
}

impl Block {
    /// The host's words that the statements name, with repeats.
    pub fn words(&self) -> Vec<usize> {
        let mut words = Vec::new();
        script::walk(&self.body, &mut |statement| {
            if let Statement::Perform { word, .. } = statement {
                words.push(*word);
            }
            statement.each_expr(&mut |expr| expr.walk(&mut |expr| words.extend(expr.word())));
        });
        words
    }

    /// The text literals that are passed to `command` as its first argument.
    pub fn first_texts_of(&self, command: usize) -> Vec<&str> {
        let mut texts = Vec::new();
        script::walk(&self.body, &mut |statement| match statement {
            Statement::Perform {
                word, arguments, ..
            } if *word == command => texts.extend(arguments.first().and_then(Expr::text)),
            _ => {}
        });
        texts
    }

    /// Runs the statements in order. Each of `events` is a word's id and its value.
    pub fn run(&self, events: &[(usize, Value)], host: &mut impl Host) -> Result<(), Diagnostic> {
        Execution::new(&mut Machine::default(), &self.script, events, host).execute(&self.body)
    }
}
