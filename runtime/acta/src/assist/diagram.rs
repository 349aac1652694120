//! Finds a script's states and the transitions between them, for a state diagram.

use serde::Serialize;

use super::Draft;
use crate::{
    Span,
    builtins::Builtin,
    diagnostic::short,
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

/// One statement that leaves a state, or enters it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    pub from: Endpoint,
    pub to: Endpoint,
    /// The conditions that lead to the statement, outermost first. There are none if it runs as
    /// soon as the state is entered.
    pub conditions: Vec<String>,
    /// The statement's place.
    pub span: Span,
}

/// An end of a [`Transition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Endpoint {
    /// Any state. The transitions of the global rules start here.
    Anywhere,
    /// The state that `PreviousState` names.
    Back,
    /// A state whose name is worked out in play.
    WorkedOut,
    /// The game's end.
    End,
    #[serde(untagged)]
    State(usize),
}

impl Draft {
    /// The diagram of as much of the script as could be parsed.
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
    /// Collects the transitions among `items`, which run only if `condition` holds.
    fn block(&mut self, items: &[Item], from: Endpoint, condition: Option<&'a str>) {
        let outer_conditions = self.conditions.len();
        if let Some(condition) = condition {
            self.conditions.push(condition);
        }
        for item in items {
            self.item(item, from);
        }
        self.conditions.truncate(outer_conditions);
    }

    fn item(&mut self, item: &Item, from: Endpoint) {
        let source = self.draft.source();
        match &item.kind {
            ItemKind::Rule {
                condition, body, ..
            } => {
                self.block(body, from, Some(condition.span.of(source)));
            }
            ItemKind::If { arms, otherwise } => {
                for (condition, body) in arms {
                    self.block(body, from, Some(condition.span.of(source)));
                }
                if let Some(body) = otherwise {
                    self.block(body, from, Some("else"));
                }
            }
            ItemKind::Assign { target, value, .. }
                if Builtin::named(&target.text) == Some(Builtin::NextState) =>
            {
                if let Some(to) = self.target(value.bare(), from) {
                    self.add(from, to, item.span);
                }
            }
            ItemKind::Call(call) if self.ends_game(&call.name.text) => {
                self.add(from, Endpoint::End, item.span);
            }
            _ => {}
        }
    }

    fn ends_game(&self, command: &str) -> bool {
        self.draft.word(command).is_some_and(|word| word.ends)
    }

    fn add(&mut self, from: Endpoint, to: Endpoint, span: Span) {
        let conditions = self.conditions.iter().copied().map(short).collect();
        self.transitions.push(Transition {
            from,
            to,
            conditions,
            span,
        });
    }

    fn target(&self, value: &Expr, from: Endpoint) -> Option<Endpoint> {
        match &value.kind {
            ExprKind::Literal(name) => {
                let wanted = fold(name.as_text()?);
                let id = self
                    .folded_state_names
                    .iter()
                    .position(|name| *name == wanted)?;
                Some(Endpoint::State(id))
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
