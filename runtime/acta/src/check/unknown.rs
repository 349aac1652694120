//! Reports names that mean nothing, with one message for each name however often it is used.

use std::collections::BTreeMap;

use super::Resolver;
use crate::{
    Diagnostic, Edit, Kind, Note, Severity, Span, Value,
    builtins::{BUILTINS, Builtin},
    diagnostic::short,
    fold,
    nearest::{LONGEST_WORD_BYTES, nearest},
};

/// How many pairs of letters may be compared to find one file's suggestions. This many take a
/// fraction of a second.
const SUGGESTION_WORK: usize = 50_000_000;

/// What a name was used as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Value,
    Variable,
    Command,
    State,
    /// A name that is compared with `CurrentState`. That is harmless in play, so it only gets a
    /// warning.
    ComparedState,
    Rule,
}

#[derive(Default)]
pub(super) struct UnknownNames {
    /// The index of each name's message in the report.
    reported: BTreeMap<(Role, String), usize>,
    /// How much of [`SUGGESTION_WORK`] has been spent.
    work: usize,
}

impl Resolver<'_> {
    pub(super) fn report_unknown(&mut self, role: Role, name: &str, span: Span) {
        // Reading an unknown name and assigning to it are the same mistake, and share a message.
        let shared_role = if role == Role::Variable {
            Role::Value
        } else {
            role
        };
        let key = (shared_role, fold(name));
        if let Some(&index) = self.unknown_names.reported.get(&key)
            && let Some(earlier) = self.report.get_mut(index)
        {
            earlier.notes.push(Note {
                span,
                message: "also named".into(),
            });
            if let Some(fix) = &mut earlier.fix
                && let Some(first) = fix.edits.first()
            {
                let text = first.text.clone();
                fix.edits.push(Edit { span, text });
            }
            return;
        }
        let shown = short(name);
        let (message, remedy) = match role {
            Role::Value | Role::Variable if name.contains('.') => (
                format!("there is no attribute `{shown}`"),
                "add it to the `has` of that thing's family".into(),
            ),
            Role::Value => (
                format!("there is nothing called `{shown}`"),
                format!(
                    "if it is text, write \"{shown}\"; if it is a variable, add `var {shown} = 0;` at the top"
                ),
            ),
            Role::Variable => (
                format!("there is no variable called `{shown}`"),
                format!("add `var {shown} = 0;` at the top"),
            ),
            Role::Command => (
                format!("there is no command called `{shown}`"),
                "look its name up in the vocabulary".into(),
            ),
            Role::State | Role::ComparedState => (
                format!("there is no state called \"{shown}\""),
                format!("add `State \"{shown}\" {{ … }}`, or name a state that exists"),
            ),
            Role::Rule => (
                format!("there is no rule called \"{shown}\""),
                format!("add `with: Name=\"{shown}\"` after the rule that you mean"),
            ),
        };
        let mut problem = match self.suggest(role, name) {
            Some(meant) if matches!(role, Role::State | Role::ComparedState | Role::Rule) => {
                let quoted = Value::from(meant).literal();
                Diagnostic::error(span, message, format!("did you mean {quoted}?"))
                    .replacing(quoted)
            }
            Some(meant) => Diagnostic::error(span, message, format!("did you mean `{meant}`?"))
                .replacing(meant),
            None => Diagnostic::error(span, message, remedy),
        };
        if role == Role::ComparedState {
            problem.severity = Severity::Warning;
        }
        if let Some(index) = self.report.add(problem) {
            self.unknown_names.reported.insert(key, index);
        }
    }

    fn suggest(&mut self, role: Role, name: &str) -> Option<String> {
        if self.report.is_full(Severity::Error) || self.unknown_names.work > SUGGESTION_WORK {
            return None;
        }
        let script = &self.script;
        let variables = script
            .variables
            .iter()
            .map(|variable| variable.name.as_str());
        let words = |commands: bool| {
            let hosts = script
                .words
                .iter()
                .filter(move |word| (word.kind == Kind::Command) == commands);
            let own = BUILTINS
                .iter()
                .filter(move |(_, builtin, _)| match builtin {
                    Builtin::Reading(_) => !commands,
                    Builtin::Setting(_) => commands,
                    Builtin::NextState => false,
                });
            hosts
                .map(|word| word.name.as_str())
                .chain(own.map(|(name, ..)| *name))
        };
        let candidates: Vec<&str> = match role {
            Role::Value => variables
                .chain(words(false))
                .chain(["true", "false", "null"])
                .collect(),
            Role::Variable => {
                let settable = script
                    .words
                    .iter()
                    .filter(|word| word.can_be_set)
                    .map(|word| word.name.as_str());
                variables.chain(settable).chain(["NextState"]).collect()
            }
            Role::Command => words(true).collect(),
            Role::State | Role::ComparedState => script.state_names().collect(),
            Role::Rule => self
                .rule_names
                .values()
                .map(|(name, _)| name.as_str())
                .collect(),
        };
        // Each comparison has a fixed cost too, worth about a short word.
        let cost = |word: &str| word.len().min(LONGEST_WORD_BYTES) + 8;
        let candidates_cost: usize = candidates.iter().map(|candidate| cost(candidate)).sum();
        self.unknown_names.work += cost(name) * candidates_cost;
        let meant = nearest(name, candidates)?.to_owned();
        if role == Role::State
            && let Some(&id) = script.state_ids.get(&fold(&meant))
        {
            self.suggested_states.push(id);
        }
        Some(meant)
    }
}
