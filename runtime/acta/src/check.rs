//! The checker. It resolves names, checks types, and then warns of what cannot work in play.

mod conditions;
mod cycles;
mod declarations;
mod expressions;
mod rules;
mod statements;
mod states;
mod types;
mod unknown;

use std::collections::BTreeMap;

pub(crate) use types::TypeChecker;

use crate::{Diagnostic, Script, Span, Vocabulary, diagnostic::Report, syntax};

/// Checks a script against a vocabulary, and reports all of its problems.
pub fn compile(source: &str, vocabulary: &Vocabulary) -> Compiled {
    let parse = syntax::parse(source);
    if parse.abandoned {
        return Compiled {
            script: None,
            diagnostics: parse.report.finish(),
        };
    }
    let mut resolver = Resolver::new(source, vocabulary, parse.report);
    resolver.resolve_script(&parse.tree);
    let Resolver {
        mut script,
        mut report,
        suggested_states,
        ..
    } = resolver;
    script.index_rules();
    TypeChecker::infer(&script, vocabulary, source, &mut report).check_script();
    // What a broken line would have done is unknown, so nothing can be called unreachable.
    if parse.complete {
        let changes = rules::ScriptChanges::gather(&script);
        states::warn(&script, &suggested_states, &mut report);
        rules::warn(&script, &changes, &mut report);
        cycles::warn(&script, &changes, &mut report);
    }
    Compiled::new(script, report)
}

/// What was compiled, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Compiled<T = Script> {
    /// `None` if there is any error.
    pub script: Option<T>,
    /// Errors and warnings, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Compiled<T> {
    pub(crate) fn new(script: T, report: Report) -> Self {
        let script = if report.has_errors() {
            None
        } else {
            Some(script)
        };
        Self {
            script,
            diagnostics: report.finish(),
        }
    }

    /// Every problem rendered, with an empty line after each.
    pub fn render(&self, file_name: &str, source: &str) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| diagnostic.render(file_name, source) + "\n\n")
            .collect()
    }
}

/// Turns the tree into a [`Script`], finding what each name means.
pub(crate) struct Resolver<'a> {
    source: &'a str,
    vocabulary: &'a Vocabulary,
    pub script: Script,
    pub report: Report,
    /// The id of each variable, by its folded name.
    variable_ids: BTreeMap<String, usize>,
    /// While an initial value is being resolved, the variables from this id on have no value yet.
    first_uninitialised: usize,
    /// Each rule's name as written and its place, by its folded name.
    rule_names: BTreeMap<String, (String, Span)>,
    unknown_names: unknown::UnknownNames,
    /// States that a misspelt name probably meant.
    suggested_states: Vec<usize>,
}

impl<'a> Resolver<'a> {
    pub fn new(source: &'a str, vocabulary: &'a Vocabulary, report: Report) -> Self {
        let words = vocabulary.words.clone();
        let open_calls = if vocabulary.open {
            Some(Vec::new())
        } else {
            None
        };
        Self {
            source,
            vocabulary,
            script: Script {
                words,
                open_calls,
                ..Script::default()
            },
            report,
            variable_ids: BTreeMap::new(),
            first_uninitialised: usize::MAX,
            rule_names: BTreeMap::new(),
            unknown_names: unknown::UnknownNames::default(),
            suggested_states: Vec::new(),
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>, remedy: impl Into<String>) {
        self.report.push(Diagnostic::error(span, message, remedy));
    }
}
