//! A script's states, and the ways between them.

use serde::Serialize;

use super::Draft;
use crate::{
    Span,
    builtins::Builtin,
    fold,
    script::Reading,
    syntax::{Expr, ExprKind, Item, ItemKind},
};

/// What a state diagram shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// Each state's name and its whole text. Play begins in the first.
    pub states: Vec<(String, Span)>,
    pub transitions: Vec<Transition>,
}

/// One way on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    pub from: Endpoint,
    pub to: Endpoint,
    /// The conditions on the way, outermost first; none if it is taken on entering the state.
    pub conditions: Vec<String>,
    /// The statement that takes it.
    pub span: Span,
}

/// An end of a [`Transition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Endpoint {
    /// Where the rules outside states lead from.
    Anywhere,
    /// `PreviousState`.
    Back,
    /// A state whose name is worked out in play.
    WorkedOut,
    /// The game's end.
    End,
    #[serde(untagged)]
    State(usize),
}

impl Draft {
    /// The diagram of as much as could be understood.
    pub fn diagram(&self) -> Diagram {
        let states = self.parse.tree.iter().filter_map(|item| match &item.kind {
            ItemKind::State {
                name: Some(name),
                body,
            } => Some((name, item.span, body)),
            _ => None,
        });
        let folded_state_names = states.clone().map(|(name, ..)| fold(&name.text)).collect();
        let mut collector = TransitionCollector {
            draft: self,
            folded_state_names,
            conditions: Vec::new(),
            transitions: Vec::new(),
        };
        collector.block(&self.parse.tree, Endpoint::Anywhere, None);
        for (id, (.., body)) in states.clone().enumerate() {
            collector.block(body, Endpoint::State(id), None);
        }
        let states = states
            .map(|(name, span, _)| (name.text.clone(), span))
            .collect();
        Diagram {
            states,
            transitions: collector.transitions,
        }
    }
}

struct TransitionCollector<'a> {
    draft: &'a Draft,
    folded_state_names: Vec<String>,
    conditions: Vec<&'a str>,
    transitions: Vec<Transition>,
}

impl<'a> TransitionCollector<'a> {
    fn block(&mut self, items: &[Item], from: Endpoint, condition: Option<&'a str>) {
        let (depth, source) = (self.conditions.len(), self.draft.source());
        self.conditions.extend(condition);
        for Item { kind, span } in items {
            let mut to = None;
            match kind {
                ItemKind::Rule {
                    condition, body, ..
                } => self.block(body, from, Some(condition.span.of(source))),
                ItemKind::If { arms, otherwise } => {
                    arms.iter().for_each(|(when, body)| {
                        self.block(body, from, Some(when.span.of(source)))
                    });
                    otherwise
                        .iter()
                        .for_each(|body| self.block(body, from, Some("else")));
                }
                ItemKind::Assign { target, value, .. }
                    if Builtin::named(&target.text) == Some(Builtin::NextState) =>
                {
                    to = self.target(value.bare(), from)
                }
                ItemKind::Call(call) => {
                    to = self
                        .draft
                        .word(&call.name.text)
                        .filter(|it| it.ends)
                        .map(|_| Endpoint::End)
                }
                _ => {}
            }
            let conditions = || {
                self.conditions
                    .iter()
                    .map(|it| crate::diagnostic::short(it))
                    .collect()
            };
            self.transitions.extend(to.map(|to| Transition {
                from,
                to,
                conditions: conditions(),
                span: *span,
            }));
        }
        self.conditions.truncate(depth);
    }

    fn target(&self, value: &Expr, from: Endpoint) -> Option<Endpoint> {
        match &value.kind {
            ExprKind::Literal(name) => {
                let key = fold(name.as_text()?);
                self.folded_state_names
                    .iter()
                    .position(|it| *it == key)
                    .map(Endpoint::State)
            }
            ExprKind::Name(name) => Some(match Builtin::named(&name.text) {
                Some(Builtin::Reading(Reading::PreviousState)) => Endpoint::Back,
                Some(Builtin::Reading(Reading::CurrentState)) => from,
                _ => Endpoint::WorkedOut,
            }),
            ExprKind::Missing => None,
            _ => Some(Endpoint::WorkedOut),
        }
    }
}
