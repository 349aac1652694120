//! Parses states, rules, `if`s and their braces.

use super::{Context, Parser, ParserToken, T};
use crate::{
    Diagnostic, Span, Value, nearest,
    syntax::{Expr, ExprKind, Item, ItemKind},
};

impl Parser<'_> {
    pub(super) fn items_to_end(&mut self, context: Context) -> Vec<Item> {
        let mut items = Vec::new();
        while !self.at(T::End) {
            items.extend(self.item(context));
        }
        items
    }

    /// Parses one item. Unless the source has ended this takes at least one token, so that loops
    /// over it always end.
    fn item(&mut self, context: Context) -> Option<Item> {
        self.failed = false;
        let first = self.peek();
        let start = self.next;
        let keyword = self.misspelt_keyword(context).unwrap_or(first.kind);
        let kind = match keyword {
            _ if keyword.is_keyword() && self.ahead(1).kind == T::Assign => self.statement(),
            T::State if context == Context::Script => Some(self.state()),
            T::When if context != Context::Block => Some(self.rule()),
            T::When => {
                let remedy = "use `if` here, or move this rule out of the block round it";
                self.fail(Diagnostic::error(
                    first.span,
                    "a `when` cannot stand inside a rule or an `if`",
                    remedy,
                ));
                Some(self.nested(Self::rule))
            }
            T::Var => self.variable(),
            T::If => Some(self.conditional()),
            T::Name => self.statement(),
            _ => self.stray_token(),
        };
        if self.next == start {
            self.bump();
        }
        let kind = kind?;
        match (&kind, context) {
            (ItemKind::Variable { .. }, Context::State | Context::Block) => {
                let message = "a variable cannot be declared inside a state or a block";
                self.recoverable_error(Diagnostic::error(
                    first.span,
                    message,
                    "move this `var` to the top of the script",
                ));
            }
            (
                ItemKind::Assign { .. } | ItemKind::Call(_) | ItemKind::If { .. },
                Context::Script,
            ) => {
                let remedy = match kind {
                    ItemKind::Assign { .. } => {
                        "move it into one, or put `var` before it to declare a variable"
                    }
                    _ => "move it between the braces of a `State` or a `when`",
                };
                self.fail(Diagnostic::error(
                    first.span,
                    "this stands outside every state and rule",
                    remedy,
                ));
            }
            _ => {}
        }
        Some(Item {
            kind,
            span: first.span.to(self.last_span()),
        })
    }

    /// Reads `Stat "A" {` as a state and `wehn (…) {` as a rule.
    fn misspelt_keyword(&mut self, context: Context) -> Option<T> {
        if !self.at(T::Name) {
            return None;
        }
        let (kind, word) = match (self.ahead(1).kind, self.ahead(2).kind) {
            (T::Text, T::OpenBrace) if context == Context::Script => (T::State, "State"),
            (T::Name, T::Assign) if context == Context::Script => (T::Var, "var"),
            (T::OpenBracket, _) if self.block_follows_condition() => {
                let is_if = context == Context::Block || nearest(self.text(), ["if"]).is_some();
                if is_if {
                    (T::If, "if")
                } else {
                    (T::When, "when")
                }
            }
            _ => return None,
        };
        let message = format!(
            "ACTA has no keyword `{}`",
            crate::diagnostic::short(self.text())
        );
        self.recoverable_error(
            Diagnostic::error(self.peek().span, message, format!("did you mean `{word}`?"))
                .replacing(word),
        );
        Some(kind)
    }

    /// Whether the name at the next token is followed by a condition and a `{`, as `when` would be.
    fn block_follows_condition(&self) -> bool {
        /// A longer condition is reported as an ordinary statement would be.
        const LOOKAHEAD_TOKENS: usize = 64;
        for by in 1..LOOKAHEAD_TOKENS {
            let kind = self.ahead(by).kind;
            let following = self.ahead(by + 1);
            match kind {
                T::OpenBrace => return true,
                T::Semicolon | T::CloseBrace | T::When | T::If | T::State => return false,
                _ if following.starts_line => {
                    return kind == T::CloseBracket && following.kind == T::OpenBrace;
                }
                _ => {}
            }
        }
        false
    }

    /// Reports and skips a token that cannot start an item.
    fn stray_token(&mut self) -> Option<ItemKind> {
        let ParserToken { kind, span, .. } = self.peek();
        match kind {
            T::Semicolon => {
                self.recoverable_error(
                    Diagnostic::error(span, "this `;` ends nothing", "remove it").replacing(""),
                );
                while self.eat(T::Semicolon) {}
            }
            T::CloseBrace => self.report_extra_brace(),
            T::Else | T::OpenBrace => {
                let problem = if kind == T::Else {
                    let remedy =
                        "a `when` has no `else`: write a second `when`, or use `if` inside it";
                    Diagnostic::error(span, "this `else` follows no `if`", remedy)
                } else {
                    Diagnostic::error(
                        span,
                        "this `{` belongs to nothing",
                        "put a `State`, `when` or `if` before it",
                    )
                };
                self.fail(problem);
                self.eat(T::Else);
                if self.at(T::If) {
                    self.conditional();
                } else if self.at(T::OpenBrace) {
                    let head = self.peek();
                    self.nested(|parser| parser.block(head, Context::State));
                }
            }
            _ => {
                let message = format!(
                    "a line cannot start with `{}`",
                    crate::diagnostic::short(self.text())
                );
                match kind {
                    T::Unknown => self.unexpected("a statement", ""),
                    T::With => self.fail(Diagnostic::error(
                        span,
                        message,
                        "put `with:` straight after a rule's `}`",
                    )),
                    _ => self.fail(Diagnostic::error(
                        span,
                        message,
                        "remove it, or put `//` before a comment",
                    )),
                }
                self.bump();
                self.skip_statement();
            }
        }
        None
    }

    fn report_extra_brace(&mut self) {
        let span = self.bump();
        self.unclosed_braces += 1;
        self.fail(
            Diagnostic::error(span, "this `}` closes nothing", "remove it, or add its `{`")
                .replacing(""),
        );
    }

    fn state(&mut self) -> ItemKind {
        let head = self.peek();
        self.bump();
        let name = match self.peek().kind {
            T::Text => Some(self.name()),
            T::Name => {
                let mut name = self.name();
                while matches!(self.peek().kind, T::Name | T::Number) && !self.peek().starts_line {
                    name.span = name.span.to(self.bump());
                }
                name.text = name.span.of(self.source).into();
                let quoted = Value::from(name.text.as_str()).literal();
                let remedy = format!("write {}", crate::diagnostic::short(&quoted));
                self.recoverable_error(
                    Diagnostic::error(name.span, "a state's name needs quotation marks", remedy)
                        .replacing(quoted),
                );
                Some(name)
            }
            _ => {
                self.unexpected(
                    "the state's name",
                    "write it in quotation marks, as in State \"Welcome\"",
                );
                None
            }
        };
        ItemKind::State {
            name,
            body: self.block(head, Context::State),
        }
    }

    fn rule(&mut self) -> ItemKind {
        let first = self.peek();
        self.bump();
        let condition = self.condition();
        let head = first.span.to(self.last_span());
        let body = self.block(first, Context::Block);
        ItemKind::Rule {
            head,
            condition,
            body,
            properties: self.properties(),
        }
    }

    fn conditional(&mut self) -> ItemKind {
        let mut arms = Vec::new();
        loop {
            let head = self.peek();
            self.bump();
            let arm = self.nested(|parser| {
                let condition = parser.condition();
                let body = parser.block(head, Context::Block);
                (condition, body)
            });
            arms.push(arm);
            if !self.eat(T::Else) {
                return ItemKind::If {
                    arms,
                    otherwise: None,
                };
            }
            if !self.at(T::If) {
                let otherwise = Some(self.nested(|parser| parser.block(head, Context::Block)));
                return ItemKind::If { arms, otherwise };
            }
        }
    }

    fn condition(&mut self) -> Expr {
        let opened = self.eat(T::OpenBracket);
        let mut condition = self.expression();
        if !opened {
            let span = if self.at(T::CloseBracket) {
                condition.span.to(self.bump())
            } else {
                condition.span
            };
            let problem = Diagnostic::error(
                span,
                "a condition needs brackets round it",
                "put it between `(` and `)`",
            );
            self.recoverable_error(
                problem.replacing(format!("({})", condition.span.of(self.source))),
            );
        } else if self.close_bracket() && matches!(self.peek().kind, T::Operator(_)) {
            let message = "the condition's brackets close before this";
            self.fail(Diagnostic::error(
                self.peek().span,
                message,
                "put one pair round the whole condition",
            ));
        }
        if self.failed {
            condition.kind = ExprKind::Missing;
        }
        condition
    }

    /// Parses a pair of braces and the items between them. `head` is the keyword that they belong
    /// to.
    fn block(&mut self, head: ParserToken, context: Context) -> Vec<Item> {
        if !self.at_boundary() && (self.failed || self.brace_follows_on_line()) {
            self.unexpected("`{`", "remove what stands before the `{`");
            while !self.at_boundary() {
                self.bump();
            }
        }
        let mut opening = None;
        if self.at(T::OpenBrace) {
            opening = Some(self.bump());
        } else {
            let mut problem = self.missing("{", "to start the block, and end it with `}`");
            // Adding `{` is the whole remedy only where its `}` is there already.
            let has_closing_brace = self.unclosed_braces < 0;
            if !has_closing_brace {
                problem.fix = None;
            }
            self.fail(problem);
            if has_closing_brace {
                self.unclosed_braces += 1;
            } else if context == Context::Block {
                return self.block_without_braces();
            }
        }
        let mut items = Vec::new();
        loop {
            self.failed = false;
            if self.ends_unclosed(head, context) {
                if let Some(opening) = opening {
                    self.report_unclosed_brace(opening);
                }
                self.failed = false;
                return items;
            } else if !self.at(T::CloseBrace) {
                items.extend(self.item(context));
            } else if self.closes_state_too_soon(head, context) {
                self.report_extra_brace();
            } else {
                self.bump();
                return items;
            }
        }
    }

    /// Takes a single statement as the whole block, as in `when (Present) Say("Hello");`.
    fn block_without_braces(&mut self) -> Vec<Item> {
        if !self.at(T::Name) {
            return Vec::new();
        }
        let statement = self.nested(|parser| parser.item(Context::Block));
        statement.into_iter().collect()
    }

    fn brace_follows_on_line(&self) -> bool {
        /// This is enough for a stray `;` or `)`, or for `then do`.
        const STRAY_TOKENS: usize = 3;
        (1..=STRAY_TOKENS).any(|by| self.ahead(by).kind == T::OpenBrace)
    }

    /// Whether the block should end here although it has no `}`. When the file lacks a `}`, the
    /// indentation and the next token show which block it belongs to.
    fn ends_unclosed(&self, head: ParserToken, context: Context) -> bool {
        let next = self.peek();
        let lacking = self.unclosed_braces > 0;
        match next.kind {
            T::End => true,
            T::State => self.ahead(1).kind != T::Assign,
            T::When | T::With => lacking && context == Context::Block,
            T::Else => lacking && head.kind == T::If,
            T::CloseBrace => lacking && next.starts_line && next.indent < head.indent,
            _ => false,
        }
    }

    /// Whether the next `}` is one too many, because the indentation shows that the state goes on.
    fn closes_state_too_soon(&self, head: ParserToken, context: Context) -> bool {
        let after = self.ahead(1);
        let state_goes_on = after.indent > head.indent && !matches!(after.kind, T::State | T::Var);
        context == Context::State && self.unclosed_braces < 0 && state_goes_on
    }

    fn report_unclosed_brace(&mut self, opening: Span) {
        self.unclosed_braces -= 1;
        let problem = Diagnostic::error(
            opening,
            "this `{` is never closed",
            "add a `}` where its block ends",
        );
        self.fail(problem.noting(self.last_span().after(), "the `}` may belong"));
    }
}
