//! The script as it is typed. Places leave here in UTF-16 units, as the editor counts them.

use std::sync::Arc;

use acta::assist::{Draft, Offsets};
use acta::syntax::{self, TokenKind};
use acta::{Diagnostic, Edit, Span, Vocabulary};
use game::content::Library;
use game::{GameFiles, Review};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Answer;

pub struct Editor {
    /// Sounds and pictures are here by name alone.
    pub files: Arc<GameFiles>,
    /// These two are as the last check left them.
    pub library: Arc<Library>,
    vocabulary: Vocabulary,
    draft: Draft,
    offsets: Offsets,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Question {
    Edit { source: String },
    Paste { text: String },
    Check,
    Colours { from: usize, to: usize },
    Complete { at: usize },
    Help { at: usize },
    Name { at: usize },
    Rename { at: usize, name: String },
    Format,
    Diagram,
}

impl Default for Editor {
    fn default() -> Self {
        let files = Arc::new(crate::files::game_files("", &[], &[]));
        let Review {
            library,
            vocabulary,
            ..
        } = Review::of("", &files);
        let draft = Draft::new(String::new(), vocabulary.clone());
        Self {
            files,
            library,
            vocabulary,
            draft,
            offsets: Offsets::new(""),
        }
    }
}

impl Editor {
    pub fn source(&self) -> &str {
        self.draft.source()
    }

    pub fn answer(&mut self, question: Question) -> Answer {
        let (draft, offsets) = (&self.draft, &self.offsets);
        let range = |span| range(span, offsets);
        Ok(match question {
            Question::Edit { source } => {
                (self.offsets, self.draft) = (
                    Offsets::new(&source),
                    Draft::new(source, self.vocabulary.clone()),
                );
                self.draft
                    .pairs()
                    .into_iter()
                    .map(|pair| json!(self::range(pair, &self.offsets)))
                    .collect()
            }
            Question::Paste { text } => acta::text::tidy(&text).into(),
            Question::Check => self.check(),
            Question::Colours { from, to } => {
                let colours = draft.colours(Span::new(offsets.byte(from), offsets.byte(to)));
                colours
                    .into_iter()
                    .map(|(span, colour)| json!([range(span), colour]))
                    .collect()
            }
            Question::Complete { at } => {
                let found = draft.complete(offsets.byte(at));
                json!({ "range": range(found.span), "items": found.items })
            }
            Question::Help { at } => {
                let help = draft.help(offsets.byte(at));
                help.map(
                    |it| json!({ "range": range(it.span), "title": it.title, "text": it.text }),
                )
                .into()
            }
            Question::Name { at } => {
                let found = draft
                    .name_at(offsets.byte(at))
                    .zip(draft.definition(offsets.byte(at)));
                found
                    .map(|((_, name, _), declared)| json!({ "name": name, "declared": range(declared) }))
                    .into()
            }
            Question::Rename { at, name } => {
                changes(&draft.rename(offsets.byte(at), &name)?, offsets)
            }
            Question::Format => {
                let tidy = acta::format(draft.source())
                    .map_err(|_| "mend the script's punctuation first")?;
                changes(&differences(draft.source(), &tidy), offsets)
            }
            Question::Diagram => {
                let diagram = draft.diagram();
                let states = diagram
                    .states
                    .iter()
                    .map(|(name, span)| json!({ "name": name, "range": range(*span) }));
                let ways = diagram.transitions.iter().map(|it| {
                    json!({ "from": it.from, "to": it.to, "conditions": it.conditions, "range": range(it.span) })
                });
                json!({ "states": states.collect::<Value>(), "ways": ways.collect::<Value>() })
            }
        })
    }

    /// The script's problems, and those of the other files.
    pub fn check(&mut self) -> Value {
        let Review {
            compiled,
            vocabulary,
            library,
            errors,
            warnings,
            ..
        } = Review::of(self.source(), &self.files);
        self.draft.use_vocabulary(vocabulary.clone());
        (self.vocabulary, self.library) = (vocabulary, library);
        let problems = compiled
            .diagnostics
            .iter()
            .map(|it| problem(it, &self.offsets));
        json!({ "problems": problems.collect::<Value>(), "errors": errors, "warnings": warnings })
    }
}

pub fn range(span: Span, offsets: &Offsets) -> [usize; 2] {
    [span.start, span.end].map(|byte| offsets.units(byte))
}

pub fn problem(it: &Diagnostic, offsets: &Offsets) -> Value {
    let notes = it
        .notes
        .iter()
        .map(|note| json!([range(note.span, offsets), note.message]));
    json!({
        "range": range(it.span, offsets),
        "isError": it.is_error(),
        "message": it.message,
        "remedy": it.remedy,
        "notes": notes.collect::<Value>(),
        "fix": it.fix.as_ref().map(|fix| changes(&fix.edits, offsets)),
    })
}

fn changes(edits: &[Edit], offsets: &Offsets) -> Value {
    let change = |Edit { span, text }: &Edit| {
        let [from, to] = range(*span, offsets);
        json!({ "from": from, "to": to, "insert": text })
    };
    edits.iter().map(change).collect()
}

/// The least edits between two layouts of the same tokens, so that the cursor and bookmarks stay where they were.
fn differences(before: &str, after: &str) -> Vec<Edit> {
    let [old, new] = [before, after].map(|text| {
        let tokens = syntax::parse(text)
            .tokens
            .into_iter()
            .filter(|it| it.kind != TokenKind::Space);
        let ends = tokens.flat_map(|it| [it.span.start, it.span.end]);
        [0].into_iter()
            .chain(ends)
            .chain([text.len()])
            .collect::<Vec<_>>()
    });
    let edits = old.windows(2).zip(new.windows(2)).map(|(old, new)| Edit {
        span: Span::new(old[0], old[1]),
        text: after[new[0]..new[1]].into(),
    });
    edits
        .filter(|edit| edit.span.of(before) != edit.text)
        .collect()
}
