//! Answers the page's questions about the script that is being typed. Places in questions and
//! answers are in UTF-16 units, as the page's editor counts them.

mod answers;

use std::sync::Arc;

use acta::assist::{Draft, Offsets};
use acta::syntax::{self, TokenKind};
use acta::{Edit, Span, Vocabulary};
use game::content::Library;
use game::{GameFiles, Review};
use serde::Deserialize;
use ts_rs::TS;

use self::answers::{Change, Diagram, DiagramState, DiagramWay, Help, NameAt};
pub use self::answers::{Checked, Problem, Range, TextAnswer};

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

/// The variant of [`TextAnswer`] with the same name answers each question.
#[derive(Deserialize, TS)]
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

    pub fn answer(&mut self, question: Question) -> Result<TextAnswer, String> {
        let draft = &self.draft;
        let offsets = &self.offsets;
        let range = |span| Range::new(span, offsets);
        Ok(match question {
            Question::Edit { source } => TextAnswer::Edit(self.edit(source)),
            Question::Paste { text } => {
                TextAnswer::Paste(acta::text::composed(&acta::text::tidy(&text)))
            }
            Question::Check => TextAnswer::Check(self.check()),
            Question::Colours { from, to } => {
                let shown = Span::new(offsets.byte(from), offsets.byte(to));
                let colours = draft.colours(shown).into_iter();
                TextAnswer::Colours(
                    colours
                        .map(|(span, colour)| (range(span), colour))
                        .collect(),
                )
            }
            Question::Complete { at } => {
                let found = draft.complete(offsets.byte(at));
                TextAnswer::Complete {
                    range: range(found.span),
                    items: found.items,
                }
            }
            Question::Help { at } => {
                let help = draft.help(offsets.byte(at));
                TextAnswer::Help(help.map(|help| Help {
                    range: range(help.span),
                    title: help.title,
                    text: help.text,
                }))
            }
            Question::Name { at } => TextAnswer::Name(self.name_at(offsets.byte(at))),
            Question::Rename { at, name } => {
                let edits = draft.rename(offsets.byte(at), &name)?;
                TextAnswer::Rename(Change::all(&edits, offsets))
            }
            Question::Format => {
                let tidy = acta::format(draft.source())
                    .map_err(|_| "mend the script's punctuation first")?;
                TextAnswer::Format(Change::all(&differences(draft.source(), &tidy), offsets))
            }
            Question::Diagram => TextAnswer::Diagram(self.diagram()),
        })
    }

    /// Replaces the script, and returns the places of its pairs of brackets and braces.
    fn edit(&mut self, source: String) -> Vec<Range> {
        self.offsets = Offsets::new(&source);
        self.draft = Draft::new(source, self.vocabulary.clone());
        let pairs = self.draft.pairs().into_iter();
        pairs.map(|pair| Range::new(pair, &self.offsets)).collect()
    }

    fn name_at(&self, byte: usize) -> Option<NameAt> {
        let (_, name, _) = self.draft.name_at(byte)?;
        let declared = self.draft.definition(byte)?;
        Some(NameAt {
            name: name.to_string(),
            declared: Range::new(declared, &self.offsets),
        })
    }

    fn diagram(&self) -> Diagram {
        let diagram = self.draft.diagram();
        let mut states = Vec::new();
        for (name, span) in diagram.states {
            let range = Range::new(span, &self.offsets);
            states.push(DiagramState { name, range });
        }
        let mut ways = Vec::new();
        for transition in diagram.transitions {
            ways.push(DiagramWay {
                from: transition.from,
                to: transition.to,
                conditions: transition.conditions,
                range: Range::new(transition.span, &self.offsets),
            });
        }
        Diagram { states, ways }
    }

    /// Checks the game, and returns the problems of the script and of the other files.
    pub fn check(&mut self) -> Checked {
        let review = Review::of(self.source(), &self.files);
        let players = review.players().map(|range| range.into_inner());
        let Review {
            compiled,
            vocabulary,
            library,
            errors,
            warnings,
            ..
        } = review;
        self.draft.use_vocabulary(vocabulary.clone());
        self.vocabulary = vocabulary;
        self.library = library;
        let problems = compiled
            .diagnostics
            .iter()
            .map(|diagnostic| Problem::new(diagnostic, &self.offsets))
            .collect();
        Checked {
            problems,
            errors,
            warnings,
            players,
        }
    }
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
