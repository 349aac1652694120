//! A script as the form looks at it: its tree, its comments, and what its texts are used for.

use acta::syntax::{self, Item, ItemKind, Token, TokenKind};
use acta::{Diagnostic, Span, same_text};

use super::uses::Uses;

pub struct Script<'a> {
    pub source: &'a str,
    pub items: Vec<Item>,
    pub uses: Uses,
    /// The place of the first mistake of syntax.
    pub mistake: Option<Span>,
    tokens: Vec<Token>,
}

impl<'a> Script<'a> {
    pub fn parse(source: &'a str) -> Self {
        let parse = syntax::parse(source);
        let mistake = parse.diagnostics().into_iter().find(Diagnostic::is_error);
        let mut script = Self {
            source,
            uses: Uses::default(),
            items: parse.tree,
            mistake: mistake.map(|mistake| mistake.span),
            tokens: parse.tokens,
        };
        script.uses = Uses::of(&script.items, |state| script.heading_over(state));
        script
    }

    /// Whether the script has this name anywhere outside its texts and comments.
    pub fn names(&self, word: &str) -> bool {
        let mut names = self.tokens.iter().filter(|it| it.kind == TokenKind::Name);
        names.any(|name| same_text(name.span.of(self.source), word))
    }

    /// The place and the words of each `//` comment.
    pub fn comments(&self) -> impl Iterator<Item = (Span, &str)> {
        let tokens = self.tokens.iter();
        tokens.filter_map(|token| Some((token.span, self.words_of(token)?)))
    }

    /// The words of the comment that follows a statement on its line.
    pub fn comment_after(&self, statement: Span) -> Option<&str> {
        let mut after = self.tokens_from(statement.end);
        let next = after.find(|token| token.kind != TokenKind::Space)?;
        if self.source[statement.end..next.span.start].contains('\n') {
            return None;
        }
        self.words_of(next).filter(|words| !words.is_empty())
    }

    /// The place between the brackets of a command, unless it has a comment that an edit would lose.
    pub fn arguments_of(&self, command: Span) -> Option<Span> {
        let tokens = self.tokens_from(command.start);
        let tokens: Vec<&Token> = tokens.take_while(|it| it.span.end <= command.end).collect();
        if tokens.iter().any(|token| token.kind == TokenKind::Comment) {
            return None;
        }
        let open = tokens.iter().find(|it| it.kind == TokenKind::OpenBracket)?;
        let close = tokens
            .iter()
            .rfind(|it| it.kind == TokenKind::CloseBracket)?;
        Some(Span::new(open.span.end, close.span.start))
    }

    /// The nearest comment above a state that ends in a rule of dashes. One that has variables under
    /// it is about those.
    fn heading_over(&self, state: Span) -> Option<String> {
        let above = self.comments().take_while(|it| it.0.end <= state.start);
        let (span, words) = above.filter(|it| it.1.ends_with("---")).last()?;
        let has_variables = self.items.iter().any(|item| {
            let is_between = (span.end..state.start).contains(&item.span.start);
            is_between && matches!(item.kind, ItemKind::Variable { .. })
        });
        let words = words.trim_matches(['-', ' ']);
        (!has_variables && !words.is_empty()).then(|| words.into())
    }

    fn tokens_from(&self, byte: usize) -> impl Iterator<Item = &Token> {
        let first = self.tokens.partition_point(|token| token.span.start < byte);
        self.tokens[first..].iter()
    }

    fn words_of(&self, token: &Token) -> Option<&str> {
        let words = token.span.of(self.source).strip_prefix("//")?;
        Some(words.trim())
    }
}
