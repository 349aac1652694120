//! A game, checked and ready to play.

mod beats;
mod groups;
mod review;
mod suitability;
mod translating;

use std::ops::RangeInclusive;
use std::sync::Arc;

use acta::{Diagnostic, Script, Span};

pub use self::review::Review;
pub use self::suitability::Misfit;
use crate::content::Library;
use crate::scene::Icon;
use crate::vocabulary::Name;
use crate::{GameFiles, Phrasebook, Pronunciations, Words};

/// A game whose script and postures have passed their checks.
#[derive(Debug)]
pub struct Package {
    /// The files that the game was made from.
    pub files: Arc<GameFiles>,
    /// The built-in postures and the game's own.
    pub library: Arc<Library>,
    /// What Playwall says and understands by itself, in the language that Max speaks and hears.
    pub words: Words,
    /// The same in the language that the script is written in.
    pub(crate) script_words: Words,
    /// The rows for the language that Max speaks.
    phrases: Phrasebook,
    /// The script's lines and answers go through those rows.
    is_translated: bool,
    /// A hash that changes whenever the game's content does.
    pub hash: String,
    /// The world that the script can start.
    pub world: Option<world::Definition>,
    world_sources: Vec<world::Source>,
    /// What the game's sessions can be planned from.
    pub beats: Option<world::plan::Library>,
    pub(crate) script: Script,
    /// The places that the checker has warned of.
    pub(crate) doubted: Vec<Span>,
    /// Whether the script names each word of the vocabulary. Every step asks, so it is worked out
    /// once.
    used: Vec<bool>,
    /// The script needs to know where the parts of the child's body are.
    pub(crate) watches_body: bool,
    players: RangeInclusive<usize>,
    source: String,
}

/// The words that depend on where the parts of the child's body are.
const BODY_WORDS: [Name; 10] = [
    Name::LetChildTravel,
    Name::BodyX,
    Name::BodyY,
    Name::BodySpeed,
    Name::ChildScale,
    Name::PaintWith,
    Name::AttachSprite,
    Name::MakeTarget,
    Name::MakeTargetFor,
    Name::MakeShape,
];

/// The result of checking a game.
#[derive(Debug)]
pub struct Checked {
    /// The game, unless there were errors.
    pub package: Option<Package>,
    /// Each error, written for a therapist.
    pub errors: Vec<String>,
    /// Each warning, written for a therapist.
    pub warnings: Vec<String>,
}

impl Package {
    /// Checks every part of a game, and reports all of its problems at once.
    pub fn check(files: GameFiles) -> Checked {
        let source = match acta::text::decode_stored(&files.script_path, &files.script) {
            Ok(source) => source,
            Err(error) => {
                return Checked {
                    package: None,
                    errors: vec![format!("error: {error}")],
                    warnings: Vec::new(),
                };
            }
        };
        let files = Arc::new(files);
        let Review {
            compiled,
            library,
            words,
            world,
            world_sources,
            beats,
            mut errors,
            mut warnings,
            ..
        } = Review::of(&source, &files);
        for diagnostic in &compiled.diagnostics {
            let list = if diagnostic.is_error() {
                &mut errors
            } else {
                &mut warnings
            };
            list.push(diagnostic.render(&files.script_path, &source));
        }
        let doubted = compiled
            .diagnostics
            .iter()
            .map(|diagnostic| diagnostic.span)
            .collect();
        let package = match compiled.script {
            Some(script) if errors.is_empty() => Some(Self {
                hash: files.hash(&source),
                used: Name::ALL
                    .iter()
                    .map(|&word| script.calls(word as usize))
                    .collect(),
                watches_body: BODY_WORDS.iter().any(|&word| script.calls(word as usize)),
                players: groups::players(&script),
                files,
                library,
                script_words: words.clone(),
                words,
                phrases: Phrasebook::default(),
                is_translated: false,
                world,
                world_sources,
                beats,
                script,
                doubted,
                source,
            }),
            _ => None,
        };
        Checked {
            package: package.map(Self::with_translation),
            errors,
            warnings,
        }
    }

    /// The script's text, to which the places of its problems and moves refer.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// How many can play, as `ForPlayers` declares. A script without it is for one.
    pub fn players(&self) -> RangeInclusive<usize> {
        self.players.clone()
    }

    /// Lines that are known before play, most likely first, so that the voice can make them ahead.
    /// They are in the language that Max speaks.
    pub fn fixed_lines(&self) -> Vec<String> {
        let mut seen = std::collections::BTreeSet::new();
        self.lines_as_written()
            .iter()
            .map(|line| self.spoken_line(line.trim(), &[&self.words.guest]).text)
            .filter(|line| seen.insert(line.clone()))
            .collect()
    }

    /// Max's words for each move that the task's scene allows, in the language that he speaks.
    pub fn hint_lines(&self) -> Vec<String> {
        let Some(task) = self.task() else {
            return Vec::new();
        };
        let spoken = |hint: &str| self.spoken_line(hint.trim(), &[&self.words.guest]).text;
        task.hints().map(spoken).collect()
    }

    /// The answers that the script has in quotation marks, in written order.
    pub fn fixed_answers(&self) -> Vec<String> {
        self.script
            .texts_compared_with(Name::SpeechRecognized as usize)
    }

    /// The fixed lines as the script has them, with repeats.
    fn lines_as_written(&self) -> Vec<String> {
        let literal = [Name::MaxSays, Name::SpeakAsync]
            .map(|name| self.script.texts_passed_to(name as usize));
        let mut lines = literal.concat();
        if self.uses(Name::GetRandomExclamation) {
            lines.extend(self.script_words.praise.iter().cloned());
        }
        if self.uses(Name::DescriptionOf) {
            for posture in self.library.postures() {
                lines.push(posture.description.clone());
            }
        }
        if self.uses(Name::CommandFor) {
            for posture in self.library.postures() {
                lines.push(posture.command.clone());
            }
        }
        if let Some(task) = self.task() {
            for line in task.lines() {
                lines.push(String::from(line));
            }
        }
        lines.push(self.script_words.farewell.clone());
        lines
    }

    /// How the voice is to say certain words. The script's spellings win over its language's, but
    /// they would mislead the voice of any other language.
    pub fn pronunciations(&self) -> Pronunciations {
        let mut all = self.words.pronounce.clone();
        if !self.is_translated || self.words.is_english() {
            all.extend(self.script_pronunciations());
        }
        all
    }

    /// The spellings that the script gives with `Pronounce`.
    pub(crate) fn script_pronunciations(&self) -> Pronunciations {
        let mut all = Pronunciations::default();
        for (phrase, spelling) in self.script.text_pairs_passed_to(Name::Pronounce as usize) {
            all.insert(phrase, spelling);
        }
        all
    }

    /// The task that the script can start.
    pub fn task(&self) -> Option<&world::task::Task> {
        self.world.as_ref()?.task.as_deref()
    }

    /// A problem that the game's world has met, as `check` would print it.
    pub fn render_in_world(&self, problem: &world::Problem) -> String {
        problem.render(&self.world_sources)
    }

    /// A problem that the game's world has met, on one line: its file, its line and its message.
    pub(crate) fn summarise_problem(&self, problem: &world::Problem) -> String {
        let diagnostic = &problem.diagnostic;
        let Some(source) = self.world_sources.get(problem.file) else {
            return diagnostic.message.clone();
        };
        let line = diagnostic.span.position(&source.text).line;
        format!("{}:{line}: {}", source.path, diagnostic.message)
    }

    /// Whether the script gives any command. A script that gives none leaves the child in front of
    /// a wall that does nothing.
    pub fn does_anything(&self) -> bool {
        let words = crate::sections().into_iter().flat_map(|(_, words)| words);
        words
            .enumerate()
            .any(|(place, word)| word.kind == acta::Kind::Command && self.script.calls(place))
    }

    /// Whether what the script does can depend on the child's name.
    pub fn uses_childs_name(&self) -> bool {
        self.uses(Name::ChildName)
    }

    /// Whether the script reads keys, and has this key's name among its texts.
    pub fn may_read_key(&self, key: &str) -> bool {
        let reads_keys = self.uses(Name::PressedButton) || self.uses(Name::ReleasedButton);
        let is_key = |text: &str| acta::fold(text) == acta::fold(key);
        reads_keys && self.script.texts().into_iter().any(is_key)
    }

    /// Whether the script has a word for "yes" among its texts.
    pub(crate) fn may_hear_yes(&self) -> bool {
        let is_yes = |text| self.script_words.icon_of(text) == Some(&Icon::Yes);
        self.script.texts().into_iter().any(is_yes)
    }

    pub(crate) fn uses(&self, name: Name) -> bool {
        self.used[name as usize]
    }

    pub(crate) fn render(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.render(&self.files.script_path, &self.source)
    }
}
