//! Parses what ends with a semicolon: declarations of variables, assignments and calls.

use super::{Parser, T};
use crate::{
    Diagnostic, Edit,
    diagnostic::short,
    syntax::{Call, Expr, ExprKind, ItemKind, Name, Operator},
};

impl Parser<'_> {
    pub(super) fn variable(&mut self) -> Option<ItemKind> {
        self.bump();
        if !self.at(T::Name) {
            self.unexpected(
                "the variable's name",
                "choose a word that is not one of ACTA's own, such as `score`",
            );
            self.skip_statement();
            return None;
        }
        let name = self.name();
        let value = if self.eat(T::Assign) {
            self.expression()
        } else {
            self.unexpected(
                "`=` and a first value",
                &format!("write, for example, `var {} = 0;`", short(&name.text)),
            );
            Expr {
                kind: ExprKind::Missing,
                span: name.span,
            }
        };
        Some(ItemKind::Variable {
            name,
            value: self.end_statement_with(value),
        })
    }

    pub(super) fn statement(&mut self) -> Option<ItemKind> {
        if !self.at(T::Name) {
            let message = format!(
                "`{}` is one of ACTA's own words, and cannot be given a value",
                short(self.text())
            );
            let remedy = "to move to a state, write `NextState = \"…\";`; for a variable, choose another name";
            self.fail(Diagnostic::error(self.peek().span, message, remedy));
            self.bump();
            self.skip_statement();
            return None;
        }
        let name = self.name();
        let operator = match self.peek().kind {
            T::Assign => None,
            T::AddAssign => Some(Operator::Add),
            T::SubtractAssign => Some(Operator::Subtract),
            T::Operator(Operator::Equal) => {
                let message = "`==` compares, and changes nothing";
                self.recoverable_error(
                    Diagnostic::error(self.peek().span, message, "write `=` to give a value")
                        .replacing("="),
                );
                None
            }
            T::OpenBracket => {
                let call = self.call(name);
                self.end_statement();
                return Some(ItemKind::Call(call));
            }
            _ => return self.broken_statement(name),
        };
        self.bump();
        let value = self.expression();
        Some(ItemKind::Assign {
            target: name,
            operator,
            value: self.end_statement_with(value),
        })
    }

    fn broken_statement(&mut self, name: Name) -> Option<ItemKind> {
        let next = self.peek();
        let shown = short(&name.text);
        match next.kind {
            T::Semicolon => {
                let problem = Diagnostic::error(
                    name.span,
                    "a command needs brackets",
                    format!("write `{shown}();`"),
                );
                self.recoverable_error(problem.fixed_by(Edit {
                    span: name.span.after(),
                    text: "()".into(),
                }));
                self.bump();
                return Some(ItemKind::Call(Call {
                    name,
                    arguments: Vec::new(),
                    intact: false,
                }));
            }
            T::Operator(sign @ (Operator::Add | Operator::Subtract))
                if self.ahead(1).kind == next.kind =>
            {
                let span = next.span.to(self.ahead(1).span);
                let sign = sign.symbol();
                let remedy = format!("write `{shown} {sign}= 1;`");
                let problem =
                    Diagnostic::error(span, format!("ACTA has no `{sign}{sign}`"), remedy);
                self.fail(problem.replacing(format!(" {sign}= 1")));
            }
            _ => {
                let remedy = "write a command as `Name(…);`, a change as `name = …;`, and a comment after `//`";
                self.unexpected(&format!("`(` or `=` after `{shown}`"), remedy);
            }
        }
        self.skip_statement();
        None
    }

    /// Ends a statement whose last part is `value`. After an error the value is marked as missing,
    /// because it may have been cut short and is not worth checking.
    fn end_statement_with(&mut self, value: Expr) -> Expr {
        self.end_statement();
        if self.failed {
            Expr {
                kind: ExprKind::Missing,
                ..value
            }
        } else {
            value
        }
    }

    fn end_statement(&mut self) {
        if self.eat(T::Semicolon) {
            return;
        }
        let next = self.peek();
        let statement_follows =
            next.kind == T::Name && matches!(self.ahead(1).kind, T::OpenBracket | T::Assign);
        if !self.failed && (next.starts_line || self.at_boundary() || statement_follows) {
            self.recoverable_error(self.missing(";", "(a semicolon) to end the statement"));
        } else {
            self.unexpected("`;`", "end the statement with `;` (a semicolon)");
            self.skip_statement();
        }
    }

    pub(super) fn skip_statement(&mut self) {
        while !self.at_boundary() && !self.eat(T::Semicolon) {
            self.bump();
        }
        // A block that opens on the broken line is part of that statement, so it is skipped too.
        if self.at(T::OpenBrace) && !self.peek().starts_line {
            let mut open = 0_usize;
            while !self.at(T::End) && !self.at(T::State) {
                match self.peek().kind {
                    T::OpenBrace => open += 1,
                    T::CloseBrace => open -= 1,
                    _ => {}
                }
                self.bump();
                if open == 0 {
                    break;
                }
            }
        }
    }
}
