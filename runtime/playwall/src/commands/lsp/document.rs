//! One open script, in the protocol's terms.

use std::path::Path;
use std::sync::Arc;

use acta::assist::{Completion, CompletionKind, Draft, Offsets};
use acta::{Diagnostic, Edit, Span};
use game::{GameFiles, Review};
use oxiri::IriRef;
use serde_json::{Value, json};

pub struct Document {
    uri: String,
    /// The game's files, as they were on disk when the script was opened or last saved.
    files: Arc<GameFiles>,
    draft: Draft,
    offsets: Offsets,
    problems: Vec<Diagnostic>,
}

impl Document {
    pub fn open(uri: &str, text: &str) -> Self {
        let files = game_at(uri).unwrap_or_else(|| GameFiles::new("game", "game.acta", &[]));
        Self::new(uri.into(), files.into(), text.into())
    }

    /// The document after `changes`. Editors are asked to send the whole text each time, but a
    /// change to a range is understood too.
    pub fn changed(self, changes: &[Value]) -> Self {
        let mut text = self.text().to_owned();
        for change in changes {
            let range = if change["range"].is_object() {
                let offsets = Offsets::new(&text);
                let start = byte(&offsets, &change["range"]["start"]);
                let end = byte(&offsets, &change["range"]["end"]);
                start..end.max(start)
            } else {
                0..text.len()
            };
            text.replace_range(range, change["text"].as_str().unwrap_or_default());
        }
        Self::new(self.uri, self.files, text)
    }

    fn new(uri: String, files: Arc<GameFiles>, text: String) -> Self {
        let Review {
            compiled,
            vocabulary,
            errors,
            warnings,
            ..
        } = Review::of(&text, &files);
        let mut problems = compiled.diagnostics;
        // These problems have no place in the script, so they are shown at its start.
        for error in &errors {
            problems.push(Diagnostic::error(Span::default(), without_label(error), ""));
        }
        for warning in &warnings {
            problems.push(Diagnostic::warning(
                Span::default(),
                without_label(warning),
                "",
            ));
        }
        Self {
            uri,
            files,
            offsets: Offsets::new(&text),
            draft: Draft::new(text, vocabulary),
            problems,
        }
    }

    pub fn text(&self) -> &str {
        self.draft.source()
    }

    pub fn problems(&self) -> Vec<Value> {
        self.problems
            .iter()
            .map(|problem| self.problem(problem))
            .collect()
    }

    /// The quick fixes for the problems that touch `range`.
    pub fn fixes(&self, range: &Value) -> Value {
        let start = byte(&self.offsets, &range["start"]);
        let end = byte(&self.offsets, &range["end"]);
        self.problems
            .iter()
            .filter(|problem| problem.span.start <= end && start <= problem.span.end)
            .filter_map(|problem| self.quick_fix(problem))
            .collect()
    }

    fn quick_fix(&self, problem: &Diagnostic) -> Option<Value> {
        let fix = problem.fix.as_ref()?;
        Some(json!({
            "title": problem.remedy,
            "kind": "quickfix",
            "diagnostics": [self.problem(problem)],
            "edit": self.workspace_edit(&fix.edits),
        }))
    }

    pub fn complete(&self, position: &Value, takes_snippets: bool) -> Value {
        let found = self.draft.complete(byte(&self.offsets, position));
        let items = found.items.into_iter();
        items
            .map(|item| self.completion(item, found.span, takes_snippets))
            .collect()
    }

    /// One completion, which replaces the text in `span`.
    fn completion(&self, item: Completion, span: Span, takes_snippets: bool) -> Value {
        // These are the protocol's numbers for `InsertTextFormat` and `CompletionItemKind`.
        const PLAIN_TEXT: u8 = 1;
        const SNIPPET: u8 = 2;
        let kind = match item.kind {
            CompletionKind::Command => 3,
            CompletionKind::Variable => 6,
            CompletionKind::Value => 10,
            CompletionKind::Text => 12,
            CompletionKind::Keyword => 14,
        };
        let snippet = if takes_snippets { item.snippet } else { None };
        let format = if snippet.is_some() {
            SNIPPET
        } else {
            PLAIN_TEXT
        };
        let text = snippet.unwrap_or(item.label.clone());
        json!({
            "label": item.label,
            "kind": kind,
            "detail": item.help,
            "insertTextFormat": format,
            "textEdit": self.edit(&Edit { span, text }),
        })
    }

    pub fn hover(&self, position: &Value) -> Option<Value> {
        let help = self.draft.help(byte(&self.offsets, position))?;
        let contents =
            json!({ "kind": "plaintext", "value": format!("{}\n\n{}", help.title, help.text) });
        Some(json!({ "contents": contents, "range": self.range(help.span) }))
    }

    pub fn definition(&self, position: &Value) -> Option<Value> {
        let span = self.draft.definition(byte(&self.offsets, position))?;
        Some(self.location(span))
    }

    pub fn name_at(&self, position: &Value) -> Option<Value> {
        let (_, name, span) = self.draft.name_at(byte(&self.offsets, position))?;
        Some(json!({ "range": self.range(span), "placeholder": name }))
    }

    pub fn rename(&self, position: &Value, name: &Value) -> Result<Value, String> {
        let edits = self.draft.rename(
            byte(&self.offsets, position),
            name.as_str().unwrap_or_default(),
        )?;
        Ok(self.workspace_edit(&edits))
    }

    /// The edits that lay the script out, or `None` if it cannot be parsed.
    pub fn format(&self) -> Option<Value> {
        let source = acta::text::tidy(self.text());
        let tidy = acta::format(&source).ok()?;
        let text = if self.text().contains("\r\n") {
            tidy.replace('\n', "\r\n")
        } else {
            tidy
        };
        if text == self.text() {
            return Some(json!([]));
        }
        let span = Span::new(0, self.text().len());
        Some(json!([self.edit(&Edit { span, text })]))
    }

    fn problem(&self, problem: &Diagnostic) -> Value {
        let notes = problem
            .notes
            .iter()
            .map(|note| json!({ "location": self.location(note.span), "message": note.message }));
        json!({
            "range": self.range(problem.span),
            "severity": if problem.is_error() { 1 } else { 2 },
            "source": "playwall",
            "message": format!("{}\n{}", problem.message, problem.remedy).trim_end(),
            "relatedInformation": notes.collect::<Vec<_>>(),
        })
    }

    fn workspace_edit(&self, edits: &[Edit]) -> Value {
        let edits: Vec<_> = edits.iter().map(|edit| self.edit(edit)).collect();
        json!({ "changes": { &self.uri: edits } })
    }

    fn edit(&self, edit: &Edit) -> Value {
        json!({ "range": self.range(edit.span), "newText": edit.text })
    }

    fn location(&self, span: Span) -> Value {
        json!({ "uri": self.uri, "range": self.range(span) })
    }

    fn range(&self, span: Span) -> Value {
        let position = |byte| {
            let (line, character) = self.offsets.line_and_column(byte);
            json!({ "line": line, "character": character })
        };
        json!({ "start": position(span.start), "end": position(span.end) })
    }
}

/// The files of the game whose script is at `uri`, if it is on disk.
fn game_at(uri: &str) -> Option<GameFiles> {
    let uri = IriRef::parse_unchecked(uri);
    let is_here = matches!(uri.authority(), None | Some("" | "localhost"));
    if !uri.scheme()?.eq_ignore_ascii_case("file") || !is_here {
        return None;
    }
    let path = percent_encoding::percent_decode_str(uri.path()).decode_utf8_lossy();
    runner::games::load(Path::new(&*path)).ok()
}

/// A problem without its leading "error: " or "warning: ", which the editor shows in its own way.
fn without_label(problem: &str) -> String {
    match problem.split_once(": ") {
        Some((_, rest)) => rest.into(),
        None => problem.into(),
    }
}

/// The byte offset of a position in the protocol's form.
fn byte(offsets: &Offsets, position: &Value) -> usize {
    let line = position["line"].as_u64().unwrap_or(0) as usize;
    let column = position["character"].as_u64().unwrap_or(0) as usize;
    offsets.byte_at(line, column)
}
