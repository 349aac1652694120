//! One open script, in the protocol's terms.

use std::path::PathBuf;
use std::sync::Arc;

use acta::assist::{CompletionKind, Draft, Offsets};
use acta::{Diagnostic, Edit, Span};
use game::{GameFiles, Review};
use serde_json::{Value, json};

pub struct Document {
    uri: String,
    /// What lay beside it when it was opened or last saved.
    files: Arc<GameFiles>,
    draft: Draft,
    offsets: Offsets,
    problems: Vec<Diagnostic>,
}

impl Document {
    pub fn open(uri: &str, text: &str) -> Self {
        let path = uri
            .strip_prefix("file://")
            .map(|path| percent_encoding::percent_decode_str(path).decode_utf8_lossy());
        let files = path.and_then(|path| runner::games::load(&PathBuf::from(&*path)).ok());
        Self::new(
            uri.into(),
            files
                .unwrap_or_else(|| GameFiles::new("game", "game.acta", &[]))
                .into(),
            text.into(),
        )
    }

    /// Editors are asked for the whole text, but one that sends a part is understood.
    pub fn changed(self, changes: &[Value]) -> Self {
        let apply = |mut text: String, change: &Value| {
            let offsets = Offsets::new(&text);
            let [start, end] = ["start", "end"].map(|end| byte(&offsets, &change["range"][end]));
            let range = if change["range"].is_object() {
                start..end.max(start)
            } else {
                0..text.len()
            };
            text.replace_range(range, change["text"].as_str().unwrap_or_default());
            text
        };
        let text = changes.iter().fold(self.text().to_owned(), apply);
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
        let elsewhere = |problem: &String| {
            problem
                .split_once(": ")
                .map_or(problem.clone(), |it| it.1.into())
        };
        problems.extend(
            errors
                .iter()
                .map(|it| Diagnostic::error(Span::default(), elsewhere(it), "")),
        );
        problems.extend(
            warnings
                .iter()
                .map(|it| Diagnostic::warning(Span::default(), elsewhere(it), "")),
        );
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

    pub fn fixes(&self, range: &Value) -> Value {
        let [start, end] = ["start", "end"].map(|end| byte(&self.offsets, &range[end]));
        let here = self
            .problems
            .iter()
            .filter(|it| it.span.start <= end && start <= it.span.end);
        let fix = |problem: &Diagnostic| {
            let edit = self.workspace_edit(&problem.fix.as_ref()?.edits);
            let problems = [self.problem(problem)];
            Some(
                json!({ "title": problem.remedy, "kind": "quickfix", "diagnostics": problems, "edit": edit }),
            )
        };
        here.filter_map(fix).collect()
    }

    pub fn complete(&self, position: &Value, takes_snippets: bool) -> Value {
        let found = self.draft.complete(byte(&self.offsets, position));
        let items = found.items.into_iter().map(|item| {
            let kind = match item.kind {
                CompletionKind::Command => 3,
                CompletionKind::Variable => 6,
                CompletionKind::Value => 10,
                CompletionKind::Text => 12,
                CompletionKind::Keyword => 14,
            };
            let snippet = if takes_snippets { item.snippet } else { None };
            let format = if snippet.is_some() { 2 } else { 1 };
            let edit = self.edit(&Edit { span: found.span, text: snippet.unwrap_or(item.label.clone()) });
            json!({ "label": item.label, "kind": kind, "detail": item.help, "insertTextFormat": format, "textEdit": edit })
        });
        items.collect()
    }

    pub fn hover(&self, position: &Value) -> Option<Value> {
        let help = self.draft.help(byte(&self.offsets, position))?;
        let contents =
            json!({ "kind": "plaintext", "value": format!("{}\n\n{}", help.title, help.text) });
        Some(json!({ "contents": contents, "range": self.range(help.span) }))
    }

    pub fn definition(&self, position: &Value) -> Option<Value> {
        Some(self.location(self.draft.definition(byte(&self.offsets, position))?))
    }

    pub fn name(&self, position: &Value) -> Option<Value> {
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

    pub fn format(&self) -> Option<Value> {
        let source = acta::text::tidy(self.text());
        let tidy = acta::format(&source).ok()?;
        let text = if self.text().contains("\r\n") {
            tidy.replace('\n', "\r\n")
        } else {
            tidy
        };
        let whole = Edit {
            span: Span::new(0, self.text().len()),
            text,
        };
        Some(
            (whole.text != self.text())
                .then(|| self.edit(&whole))
                .into_iter()
                .collect(),
        )
    }

    fn problem(&self, problem: &Diagnostic) -> Value {
        let notes = problem
            .notes
            .iter()
            .map(|it| json!({ "location": self.location(it.span), "message": it.message }));
        json!({
            "range": self.range(problem.span),
            "severity": if problem.is_error() { 1 } else { 2 },
            "source": "playwall",
            "message": format!("{}\n{}", problem.message, problem.remedy).trim_end(),
            "relatedInformation": notes.collect::<Vec<_>>(),
        })
    }

    fn workspace_edit(&self, edits: &[Edit]) -> Value {
        json!({ "changes": { &self.uri: edits.iter().map(|edit| self.edit(edit)).collect::<Vec<_>>() } })
    }

    fn edit(&self, edit: &Edit) -> Value {
        json!({ "range": self.range(edit.span), "newText": edit.text })
    }

    fn location(&self, span: Span) -> Value {
        json!({ "uri": self.uri, "range": self.range(span) })
    }

    fn range(&self, span: Span) -> Value {
        let [start, end] = [span.start, span.end].map(|byte| {
            let (line, character) = self.offsets.line_and_column(byte);
            json!({ "line": line, "character": character })
        });
        json!({ "start": start, "end": end })
    }
}

fn byte(offsets: &Offsets, position: &Value) -> usize {
    let [line, column] =
        ["line", "character"].map(|field| position[field].as_u64().unwrap_or(0) as usize);
    offsets.byte_at(line, column)
}
