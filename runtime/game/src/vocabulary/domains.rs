//! What the checker knows about the texts that scripts name: postures, moods, files and words.

use std::collections::BTreeSet;
use std::sync::Arc;

use acta::{Doubt, Kind, Severity, Type, Vocabulary, Word};
use world::{Definition, task::Mode};

use crate::content::Library;
use crate::output::{HintLevel, Outcome};
use crate::scene::Mood;
use crate::{GameFiles, PICTURE_ENDINGS, SOUND_ENDINGS, Words, leaves_folder};

/// A set of texts that mean something.
#[derive(Clone, Copy, Debug)]
pub(super) enum Domain {
    Poses,
    Moods,
    Outcomes,
    Hints,
    Sounds,
    Pictures,
    Words,
    Languages,
    Families,
    Attributes,
    Events,
    Modes,
}

/// The `WorldEvent` that a script gets when the child has chosen a thing.
pub(crate) const CHOSEN: &str = "chosen";

pub(crate) const MODES: [(&str, Mode); 3] = [
    ("demonstration", Mode::Demonstration),
    ("practice", Mode::Practice),
    ("assessment", Mode::Assessment),
];

pub(crate) const MOODS: [(&str, Mood); 7] = [
    ("calm", Mood::Calm),
    ("happy", Mood::Happy),
    ("excited", Mood::Excited),
    ("curious", Mood::Curious),
    ("surprised", Mood::Surprised),
    ("sad", Mood::Sad),
    ("sleepy", Mood::Sleepy),
];

pub(crate) const OUTCOMES: [(&str, Outcome); 5] = [
    ("matched", Outcome::Matched),
    ("missed", Outcome::Missed),
    ("unscorable", Outcome::Unscorable),
    ("interrupted", Outcome::Interrupted),
    ("skipped", Outcome::Skipped),
];

pub(crate) const HINTS: [(&str, HintLevel); 3] = [
    ("none", HintLevel::None),
    ("glow", HintLevel::Glow),
    ("guide", HintLevel::Guide),
];

impl Domain {
    pub(super) fn name(self) -> String {
        format!("{self:?}")
    }
}

/// The vocabulary for one game, which knows that game's own postures and files.
pub(crate) fn vocabulary(
    library: &Arc<Library>,
    files: &Arc<GameFiles>,
    known: &Words,
    world: Option<&Definition>,
) -> Vocabulary {
    let known = known.clone();
    let words = super::sections().into_iter().flat_map(|(_, words)| words);
    let attribute = |name| Word {
        can_be_set: true,
        help: "An attribute of a thing in the world.".into(),
        ..Word::new(name, Kind::Value, Type::Any)
    };
    let words = words
        .chain(
            world
                .into_iter()
                .flat_map(Definition::named_attributes)
                .map(attribute),
        )
        .collect();
    let plain = |name: &str| (name.to_owned(), String::new());
    let named = |endings: &[&str]| {
        files
            .with_endings(endings)
            .map(|(path, _)| plain(path))
            .collect::<Vec<_>>()
    };
    let offered = Vocabulary::new(words)
        .with_choices(
            &Domain::Poses.name(),
            library
                .postures()
                .map(|it| (it.name.clone(), it.description.clone())),
        )
        .with_choices(&Domain::Moods.name(), MOODS.map(|it| plain(it.0)))
        .with_choices(&Domain::Outcomes.name(), OUTCOMES.map(|it| plain(it.0)))
        .with_choices(&Domain::Hints.name(), HINTS.map(|it| plain(it.0)))
        .with_choices(&Domain::Sounds.name(), named(&SOUND_ENDINGS))
        .with_choices(&Domain::Pictures.name(), named(&PICTURE_ENDINGS))
        .with_choices(
            &Domain::Words.name(),
            known.icons.keys().map(|word| plain(word)),
        );
    let (library, sounds, pictures) = (library.clone(), files.clone(), files.clone());
    let offered = world.into_iter().fold(offered, with_names_of);
    offered
        .with_domain(&Domain::Poses.name(), move |text| {
            // Empty text is what `CurrentPose` holds past the end of the list.
            let exists = text.is_empty() || library.posture(text).is_some();
            (!exists).then(|| unknown("posture", text, library.names()))
        })
        .with_domain(&Domain::Moods.name(), |text| {
            choose("mood", text, &MOODS).err()
        })
        .with_domain(&Domain::Outcomes.name(), |text| {
            choose("outcome", text, &OUTCOMES).err()
        })
        .with_choices(&Domain::Modes.name(), MODES.map(|it| plain(it.0)))
        .with_domain(&Domain::Modes.name(), |text| {
            choose("mode", text, &MODES).err()
        })
        .with_domain(&Domain::Hints.name(), |text| {
            choose("kind of hint", text, &HINTS).err()
        })
        .with_domain(&Domain::Sounds.name(), move |text| {
            file("sound", text, &sounds, &SOUND_ENDINGS)
        })
        .with_domain(&Domain::Pictures.name(), move |text| {
            file("picture", text, &pictures, &PICTURE_ENDINGS)
        })
        .with_domain(&Domain::Words.name(), move |text| word(text, &known))
        .with_domain(&Domain::Languages.name(), language)
}

fn with_names_of(vocabulary: Vocabulary, world: &Definition) -> Vocabulary {
    let sets: [(Domain, &'static str, BTreeSet<String>); 3] = [
        (
            Domain::Families,
            "family",
            world.family_names().map(acta::fold).collect(),
        ),
        (
            Domain::Attributes,
            "attribute",
            world
                .attribute_names()
                .chain(["x", "y", "family"])
                .map(acta::fold)
                .collect(),
        ),
        (
            Domain::Events,
            "event or message",
            world.events().chain([CHOSEN]).map(acta::fold).collect(),
        ),
    ];
    sets.into_iter()
        .fold(vocabulary, |vocabulary, (domain, what, names)| {
            vocabulary
                .with_choices(
                    &domain.name(),
                    names.iter().map(|it| (it.clone(), String::new())),
                )
                .with_domain(&domain.name(), move |text| {
                    (!names.contains(&acta::fold(text)))
                        .then(|| unknown(what, text, names.iter().map(String::as_str)))
                })
        })
}

/// The choice that `text` names.
pub(crate) fn choose<T: Copy>(what: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Doubt> {
    let wanted = acta::fold(text);
    let found = choices.iter().find(|(name, _)| *name == wanted);
    found
        .map(|&(_, choice)| choice)
        .ok_or_else(|| unknown(what, text, choices.iter().map(|(name, _)| *name)))
}

/// The doubt about a text that is not among `names`.
pub(crate) fn unknown<'a>(what: &str, text: &str, names: impl Iterator<Item = &'a str>) -> Doubt {
    let names: Vec<&str> = names.collect();
    let nearest = acta::nearest(text, names.iter().copied());
    let remedy = match nearest {
        Some(name) => format!("did you mean \"{name}\"?"),
        None if names.is_empty() => {
            format!("put the {what} in the game's folder, beside game.acta")
        }
        None => format!("choose from {}", names.join(", ")),
    };
    let message = format!("there is no {what} called \"{text}\"");
    Doubt {
        message,
        remedy,
        replacement: nearest.map(str::to_owned),
        severity: Severity::Warning,
    }
}

fn file(what: &str, name: &str, files: &GameFiles, endings: &[&str]) -> Option<Doubt> {
    if leaves_folder(name) {
        return Some(Doubt {
            message: format!("\"{name}\" is outside the game's folder"),
            remedy: format!("copy the {what} beside game.acta, and give only its name"),
            replacement: None,
            severity: Severity::Error,
        });
    }
    let exists = name.is_empty() || files.find(name, endings).is_some();
    (!exists).then(|| {
        unknown(
            what,
            name,
            files.with_endings(endings).map(|(path, _)| path),
        )
    })
}

/// Any word can be listened for, so only the unsayable, and slips of the common answers, are doubted.
fn word(text: &str, words: &Words) -> Option<Doubt> {
    let folded = acta::fold(text);
    let doubt = |remedy: String, replacement: Option<String>| {
        let message = format!("\"{text}\" is not a word that a child could say");
        Some(Doubt {
            message,
            remedy,
            replacement,
            severity: Severity::Warning,
        })
    };
    if words.icons.contains_key(&folded)
        || words
            .near_misses
            .split_whitespace()
            .any(|word| word == folded)
    {
        return None;
    }
    let slip_of = |known: &&String| {
        words.language == Words::USUAL_LANGUAGE
            && known.len() > 2
            && strsim::damerau_levenshtein(known, &folded) == 1
    };
    if let Some(known) = words
        .icons
        .keys()
        .filter(slip_of)
        .find(|known| format!("{known}s") != folded || *known == "yes")
    {
        return doubt(format!("did you mean \"{known}\"?"), Some(known.clone()));
    }
    let no_vowel = folded
        .chars()
        .all(|c| c.is_ascii_alphabetic() && !"aeiouy".contains(c));
    if no_vowel || !folded.chars().any(char::is_alphanumeric) {
        return doubt(
            "write the word as it is spoken, such as \"yes\"".into(),
            None,
        );
    }
    None
}

fn language(code: &str) -> Option<Doubt> {
    let is_code = (2..=3).contains(&code.split('-').next().map_or(0, str::len))
        && code
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    (!is_code).then(|| Doubt {
        message: format!("\"{code}\" is not a language's code"),
        remedy: "write its two letters, such as \"en\", \"es\" or \"el\"".into(),
        replacement: None,
        severity: Severity::Error,
    })
}

/// The checker's doubt, as a run-time error.
pub(crate) fn explain(doubt: Doubt) -> String {
    format!("{}: {}", doubt.message, doubt.remedy)
}
