//! Plays a game that was written in English in another language.
//!
//! The script runs in English whatever the child speaks, so it takes the same path and gives its
//! trials the same names. Lines are translated as they are given to Max, and answers as they are
//! shown and heard.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Package;
use crate::built_in::Translation;
use crate::phrasebook::{capitalised, sentences};
use crate::vocabulary::Name;
use crate::{BuiltIn, GameFiles, Language, Phrasebook, Team};

/// What Max makes of one of the script's lines.
pub(crate) struct SpokenLine {
    pub text: String,
    /// The sentences that have no translation. His voice would make nonsense of them.
    pub left_out: Vec<String>,
}

/// Stands in a script's line for a part that varies. A number needs no translation.
const ANY_PART: &str = "7";

impl Package {
    /// The code of the one language that this game is played in, if the child's does not matter.
    pub fn fixed_language(&self) -> Option<&str> {
        if self.uses(Name::UseLanguage) {
            Some(&self.script_words.language)
        } else {
            self.files.fixed_language
        }
    }

    /// The English that `language` and the game's own spreadsheet have no rows for, as far as it
    /// shows before play. A game that lacks any is not played in that language.
    pub fn lacks(&self, language: &Language) -> Vec<String> {
        if language.words.is_english() || self.uses(Name::UseLanguage) {
            return Vec::new();
        }
        let mut book = self.files.phrasebook(&language.games, language.code());
        let mut lacking = Vec::new();
        let mut lines = self.lines_as_written();
        if let Some(task) = self.task() {
            lines.push(task.title.clone());
            lines.extend(task.hints().map(String::from));
            // One row for an object serves every line that names it.
            for thing in task.object_names().map(|name| format!("the {name}")) {
                let is_needed =
                    |line: &String| line.contains(&thing) && book.translate_fully(line).is_none();
                if book.row(&thing).is_none() && lines.iter().any(is_needed) {
                    book.insert(&thing, ANY_PART);
                    lacking.push(thing);
                }
            }
        }
        for name in [Name::MaxSays, Name::SpeakAsync] {
            lines.extend(self.script.templates_passed_to(name as usize));
        }
        lacking.extend(lines.into_iter().filter(|line| !has_rows_for(line, &book)));

        let mut answers = self
            .script
            .templates_compared_with(Name::SpeechRecognized as usize);
        answers.push(self.script_words.again.clone());
        answers.retain(|word| word.contains(char::is_alphabetic) && !word.contains("{}"));
        answers.retain(|word| !self.script_words.is_stop(word) && book.row(word).is_none());
        lacking.extend(answers);

        let mut seen = BTreeSet::new();
        lacking.retain(|line| seen.insert(line.clone()));
        lacking
    }

    /// This game in `language`, which should [lack](Self::lacks) nothing. Its sessions keep the
    /// translations with them.
    pub fn translated(&self, language: &Language) -> Option<Self> {
        let mut files = GameFiles::clone(&self.files);
        let translation = Translation {
            language: language.code().into(),
            words: language.words.clone(),
            phrases: language.games.clone(),
        };
        files.built_in = Arc::new(BuiltIn {
            translation: Some(translation),
            ..BuiltIn::clone(&files.built_in)
        });
        Self::check(files).package
    }

    /// One of Playwall's own remarks about play, such as "Paused", in the language of play.
    pub fn remark(&self, english: &str) -> String {
        self.phrases.translate(english)
    }

    /// A team's colour in the language that Max speaks. It stands for a name, so it has a capital.
    pub fn team_word(&self, team: Team) -> String {
        capitalised(self.own_phrase(team.word()).unwrap_or(team.word()))
    }

    /// Something that Max says with no script, if the language of play has it.
    pub(crate) fn own_phrase(&self, english: &'static str) -> Option<&str> {
        if self.words.is_english() {
            Some(english)
        } else {
            self.phrases.row(english)
        }
    }

    /// Takes up the translation that came with the game's files, if one did.
    pub(super) fn with_translation(mut self) -> Self {
        let Some(translation) = &self.files.built_in.translation else {
            return self;
        };
        self.phrases = self
            .files
            .phrasebook(&translation.phrases, &translation.language);
        if !self.uses(Name::UseLanguage) {
            self.is_translated = true;
            let words = translation.words();
            if words.is_english() {
                // Only a clinic's rewordings differ, and the game's own words still hold.
                self.words.correct(words);
                if let Ok(Some(own)) = self.files.own_words() {
                    self.words.adopt(own);
                }
            } else {
                self.words = words;
            }
        }
        self
    }

    /// What Max says for the script's `line`. The players' `names` are never translated.
    pub(crate) fn spoken_line(&self, line: &str, names: &[&str]) -> SpokenLine {
        let whole = |text: String| SpokenLine {
            text,
            left_out: Vec::new(),
        };
        if !self.is_translated {
            return whole(line.into());
        }
        let names = if self.uses_childs_name() { names } else { &[] };
        if let Some(text) = self.phrases.translate_keeping(line, names) {
            return whole(text);
        }
        let mut said = Vec::new();
        let mut left_out = Vec::new();
        for sentence in sentences(line) {
            match self.phrases.translate_keeping(sentence, names) {
                Some(text) => said.push(text),
                None if self.words.is_english() => said.push(sentence.into()),
                None => left_out.push(sentence.into()),
            }
        }
        SpokenLine {
            text: said.join(" "),
            left_out,
        }
    }

    /// What the child sees and says for the script's answer `word`.
    pub(crate) fn spoken_word<'a>(&'a self, word: &'a str) -> &'a str {
        if !self.is_translated {
            word
        } else if self.script_words.is_stop(word) {
            &self.words.stop
        } else {
            self.phrases.row(word).unwrap_or(word)
        }
    }
}

/// Whether `book` can translate `template`, whatever fills its places. An article may belong to the
/// row for what fills a place, since its translation depends on that.
fn has_rows_for(template: &str, book: &Phrasebook) -> bool {
    let filled = template.replace("{}", ANY_PART);
    let without_articles = template
        .replace("the {}", ANY_PART)
        .replace("The {}", ANY_PART)
        .replace("{}", ANY_PART);
    let has_rows = |line: &String| book.translate_fully(line).is_some();
    [filled, without_articles].iter().any(has_rows)
        || book.row(&format!("the {template}")).is_some()
}
