//! Answers the page's questions about the script that is being typed. Places in questions and
//! answers are in UTF-16 units, as the page's editor counts them.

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
    /// The game's other files. For sounds and pictures, the page sends only the names.
    pub files: Arc<GameFiles>,
    /// The library that the last check found.
    pub library: Arc<Library>,
    /// The vocabulary that the last check found.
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
        let draft = &self.draft;
        let offsets = &self.offsets;
        let range = |span| range(span, offsets);
        Ok(match question {
            Question::Edit { source } => self.edit(source),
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
            Question::Help { at } => match draft.help(offsets.byte(at)) {
                Some(help) => {
                    json!({ "range": range(help.span), "title": help.title, "text": help.text })
                }
                None => Value::Null,
            },
            Question::Name { at } => {
                let at = offsets.byte(at);
                if let Some((_, name, _)) = draft.name_at(at)
                    && let Some(declared) = draft.definition(at)
                {
                    json!({ "name": name, "declared": range(declared) })
                } else {
                    Value::Null
                }
            }
            Question::Rename { at, name } => {
                let edits = draft.rename(offsets.byte(at), &name)?;
                changes(&edits, offsets)
            }
            Question::Format => {
                let tidy = acta::format(draft.source())
                    .map_err(|_| "mend the script's punctuation first")?;
                changes(&differences(draft.source(), &tidy), offsets)
            }
            Question::Diagram => self.diagram(),
        })
    }

    /// Replaces the script, and returns the places of its pairs of brackets and braces.
    fn edit(&mut self, source: String) -> Value {
        self.offsets = Offsets::new(&source);
        self.draft = Draft::new(source, self.vocabulary.clone());
        let pairs = self.draft.pairs().into_iter();
        pairs
            .map(|pair| json!(range(pair, &self.offsets)))
            .collect()
    }

    fn diagram(&self) -> Value {
        let diagram = self.draft.diagram();
        let mut states = Vec::new();
        for (name, span) in &diagram.states {
            states.push(json!({ "name": name, "range": range(*span, &self.offsets) }));
        }
        let mut ways = Vec::new();
        for transition in &diagram.transitions {
            ways.push(json!({
                "from": transition.from,
                "to": transition.to,
                "conditions": transition.conditions,
                "range": range(transition.span, &self.offsets),
            }));
        }
        json!({ "states": states, "ways": ways })
    }

    /// Checks the game, and returns the problems of the script and of the other files.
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
        self.vocabulary = vocabulary;
        self.library = library;
        let problems = compiled
            .diagnostics
            .iter()
            .map(|diagnostic| problem(diagnostic, &self.offsets));
        json!({ "problems": problems.collect::<Value>(), "errors": errors, "warnings": warnings })
    }
}

pub fn range(span: Span, offsets: &Offsets) -> [usize; 2] {
    [span.start, span.end].map(|byte| offsets.units(byte))
}

pub fn problem(diagnostic: &Diagnostic, offsets: &Offsets) -> Value {
    let notes = diagnostic
        .notes
        .iter()
        .map(|note| json!([range(note.span, offsets), note.message]));
    json!({
        "range": range(diagnostic.span, offsets),
        "isError": diagnostic.is_error(),
        "message": diagnostic.message,
        "remedy": diagnostic.remedy,
        "notes": notes.collect::<Value>(),
        "fix": diagnostic.fix.as_ref().map(|fix| changes(&fix.edits, offsets)),
    })
}

fn changes(edits: &[Edit], offsets: &Offsets) -> Value {
    let change = |Edit { span, text }: &Edit| {
        let [from, to] = range(*span, offsets);
        json!({ "from": from, "to": to, "insert": text })
    };
    edits.iter().map(change).collect()
}

/// The smallest edits that turn one layout of a script into another with the same tokens. Replacing
/// the whole text would lose the cursor and the bookmarks.
fn differences(before: &str, after: &str) -> Vec<Edit> {
    let old_bounds = token_bounds(before);
    let new_bounds = token_bounds(after);
    let mut edits = Vec::new();
    for (old, new) in old_bounds.windows(2).zip(new_bounds.windows(2)) {
        let span = Span::new(old[0], old[1]);
        let text = &after[new[0]..new[1]];
        if span.of(before) != text {
            edits.push(Edit {
                span,
                text: text.into(),
            });
        }
    }
    edits
}

/// The byte offsets that cut `text` into tokens and the gaps between them.
fn token_bounds(text: &str) -> Vec<usize> {
    let mut bounds = vec![0];
    for token in syntax::parse(text).tokens {
        if token.kind != TokenKind::Space {
            bounds.push(token.span.start);
            bounds.push(token.span.end);
        }
    }
    bounds.push(text.len());
    bounds
}
