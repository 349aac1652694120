//! What the checker knows about the texts that scripts name: postures, moods, files and words.

use std::collections::BTreeSet;
use std::sync::Arc;

use acta::{DomainProblem, Kind, Severity, Type, Vocabulary, Word};
use body::{Limb, Side};
use world::{Definition, task::Mode};

use super::reserved;
use super::stage_choices::{ANIMATIONS, ARRANGEMENTS, INSTRUMENTS, PARTS, PATHS, TOUCHERS};
use crate::content::Library;
use crate::output::{HintLevel, Outcome};
use crate::scene::Mood;
use crate::{GameFiles, PICTURE_ENDINGS, SOUND_ENDINGS, Words, leaves_folder};

/// A set of texts that a value or an argument is drawn from, such as the names of the postures.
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
    Sides,
    Limbs,
    Instruments,
    Arrangements,
    Parts,
    Touchers,
    Paths,
    Animations,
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

pub(crate) const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];

pub(crate) const LIMBS: [(&str, Limb); 5] = [
    ("left-arm", Limb::LeftArm),
    ("right-arm", Limb::RightArm),
    ("left-leg", Limb::LeftLeg),
    ("right-leg", Limb::RightLeg),
    ("trunk", Limb::Trunk),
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
    let mut words: Vec<Word> = super::sections()
        .into_iter()
        .flat_map(|(_, words)| words)
        .collect();
    if let Some(world) = world {
        for name in world.named_attributes() {
            words.push(Word {
                can_be_set: true,
                help: "An attribute of a thing in the world.".into(),
                ..Word::new(name, Kind::Value, Type::Any)
            });
        }
    }
    let mut vocabulary = Vocabulary::new(words).with_reserved(reserved::names());
    vocabulary = with_postures(vocabulary, library.clone());
    vocabulary = with_fixed(vocabulary, Domain::Moods, "mood", &MOODS);
    vocabulary = with_fixed(vocabulary, Domain::Outcomes, "outcome", &OUTCOMES);
    vocabulary = with_fixed(vocabulary, Domain::Hints, "kind of hint", &HINTS);
    vocabulary = with_fixed(vocabulary, Domain::Modes, "mode", &MODES);
    vocabulary = with_fixed(vocabulary, Domain::Sides, "side", &SIDES);
    vocabulary = with_fixed(vocabulary, Domain::Limbs, "limb", &LIMBS);
    vocabulary = with_stage_choices(vocabulary);
    vocabulary = with_files(vocabulary, Domain::Sounds, "sound", files, &SOUND_ENDINGS);
    vocabulary = with_files(
        vocabulary,
        Domain::Pictures,
        "picture",
        files,
        &PICTURE_ENDINGS,
    );
    vocabulary = with_spoken_words(vocabulary, known.clone());
    if let Some(world) = world {
        vocabulary = vocabulary.with_reserved(world.named_attributes());
        vocabulary = with_names_of(vocabulary, world);
    }
    vocabulary.with_domain(&Domain::Languages.name(), check_language)
}

fn with_stage_choices(mut words: Vocabulary) -> Vocabulary {
    words = with_fixed(words, Domain::Instruments, "instrument", &INSTRUMENTS);
    words = with_fixed(words, Domain::Arrangements, "arrangement", &ARRANGEMENTS);
    words = with_fixed(words, Domain::Parts, "part of the body", &PARTS);
    words = with_fixed(words, Domain::Touchers, "way to touch", &TOUCHERS);
    words = with_fixed(words, Domain::Paths, "way to move", &PATHS);
    with_fixed(words, Domain::Animations, "animation", &ANIMATIONS)
}

fn with_postures(vocabulary: Vocabulary, library: Arc<Library>) -> Vocabulary {
    let name = Domain::Poses.name();
    let choices = library
        .postures()
        .map(|posture| (posture.name.clone(), posture.description.clone()));
    let vocabulary = vocabulary.with_choices(&name, choices);
    vocabulary.with_domain(&name, move |text| {
        // Empty text is what `CurrentPose` holds past the end of the list.
        if text.is_empty() || library.posture(text).is_some() {
            return None;
        }
        Some(unknown("posture", text, library.names()))
    })
}

/// Adds a domain that is the same in every game. Messages call one of its texts a `what`.
fn with_fixed<T: Copy + Sync>(
    vocabulary: Vocabulary,
    domain: Domain,
    what: &'static str,
    choices: &'static [(&str, T)],
) -> Vocabulary {
    let names = choices.iter().map(|(name, _)| undescribed(name));
    vocabulary
        .with_choices(&domain.name(), names)
        .with_domain(&domain.name(), move |text| {
            choose(what, text, choices).err()
        })
}

/// Adds a domain of the game's files that have one of `endings`.
fn with_files(
    vocabulary: Vocabulary,
    domain: Domain,
    what: &'static str,
    files: &Arc<GameFiles>,
    endings: &'static [&str],
) -> Vocabulary {
    let paths = files
        .with_endings(endings)
        .map(|(path, _)| undescribed(path));
    let files = files.clone();
    vocabulary
        .with_choices(&domain.name(), paths)
        .with_domain(&domain.name(), move |text| {
            check_file(what, text, &files, endings)
        })
}

fn with_spoken_words(vocabulary: Vocabulary, known: Words) -> Vocabulary {
    let name = Domain::Words.name();
    let choices = known.icons.keys().map(|word| undescribed(word));
    let vocabulary = vocabulary.with_choices(&name, choices);
    vocabulary.with_domain(&name, move |text| check_spoken_word(text, &known))
}

/// Adds the names of a world's families, attributes and events.
fn with_names_of(mut vocabulary: Vocabulary, world: &Definition) -> Vocabulary {
    let attributes = world.attribute_names().chain(["x", "y", "family"]);
    let events = world.events().chain([CHOSEN]);
    vocabulary = with_names(vocabulary, Domain::Families, "family", world.family_names());
    vocabulary = with_names(vocabulary, Domain::Attributes, "attribute", attributes);
    with_names(vocabulary, Domain::Events, "event or message", events)
}

fn with_names<'a>(
    vocabulary: Vocabulary,
    domain: Domain,
    what: &'static str,
    names: impl Iterator<Item = &'a str>,
) -> Vocabulary {
    let names: BTreeSet<String> = names.map(acta::fold).collect();
    let choices = names.iter().map(|name| undescribed(name));
    let vocabulary = vocabulary.with_choices(&domain.name(), choices);
    vocabulary.with_domain(&domain.name(), move |text| {
        if names.contains(&acta::fold(text)) {
            return None;
        }
        Some(unknown(what, text, names.iter().map(String::as_str)))
    })
}

/// A choice for an editor to offer, with no description beside it.
fn undescribed(name: &str) -> (String, String) {
    (name.to_owned(), String::new())
}

/// The choice that `text` names.
pub(crate) fn choose<T: Copy>(
    what: &str,
    text: &str,
    choices: &[(&str, T)],
) -> Result<T, DomainProblem> {
    let wanted = acta::fold(text);
    match choices.iter().find(|(name, _)| *name == wanted) {
        Some(&(_, choice)) => Ok(choice),
        None => Err(unknown(what, text, choices.iter().map(|(name, _)| *name))),
    }
}

/// The doubt about a text that is not among `names`.
pub(crate) fn unknown<'a>(
    what: &str,
    text: &str,
    names: impl Iterator<Item = &'a str>,
) -> DomainProblem {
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
    DomainProblem {
        message,
        remedy,
        replacement: nearest.map(str::to_owned),
        severity: Severity::Warning,
    }
}

fn check_file(
    what: &str,
    name: &str,
    files: &GameFiles,
    endings: &[&str],
) -> Option<DomainProblem> {
    if leaves_folder(name) {
        return Some(DomainProblem {
            message: format!("\"{name}\" is outside the game's folder"),
            remedy: format!("copy the {what} beside game.acta, and give only its name"),
            replacement: None,
            severity: Severity::Error,
        });
    }
    // An editor's text is checked as it was typed, but its accents are composed before it is played.
    let is_found = |name: &str| files.find(name, endings).is_some();
    if name.is_empty() || is_found(name) || is_found(&acta::text::composed(name)) {
        return None;
    }
    let paths = files.with_endings(endings).map(|(path, _)| path);
    Some(unknown(what, name, paths))
}

/// Any word can be listened for, so this doubts only a word that cannot be said and a misspelling
/// of a common answer.
fn check_spoken_word(text: &str, words: &Words) -> Option<DomainProblem> {
    let folded = acta::fold(text);
    let doubt = |remedy: String, replacement: Option<String>| {
        let message = format!("\"{text}\" is not a word that a child could say");
        Some(DomainProblem {
            message,
            remedy,
            replacement,
            severity: Severity::Warning,
        })
    };
    let is_near_miss = words
        .near_misses
        .split_whitespace()
        .any(|word| word == folded);
    if words.icons.contains_key(&folded) || is_near_miss {
        return None;
    }
    let is_misspelling_of = |known: &&String| {
        // A plural is a word of its own, but "yess" is not the plural of "yes".
        let is_plural = format!("{known}s") == folded && *known != "yes";
        known.len() > 2 && strsim::damerau_levenshtein(known, &folded) == 1 && !is_plural
    };
    if words.language == Words::USUAL_LANGUAGE
        && let Some(known) = words.icons.keys().find(is_misspelling_of)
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

fn check_language(code: &str) -> Option<DomainProblem> {
    let is_code = (2..=3).contains(&code.split('-').next().map_or(0, str::len))
        && code
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    if is_code {
        return None;
    }
    Some(DomainProblem {
        message: format!("\"{code}\" is not a language's code"),
        remedy: "write its two letters, such as \"en\", \"es\" or \"el\"".into(),
        replacement: None,
        severity: Severity::Error,
    })
}

/// Words the checker's doubt as an error for a script that is running.
pub(crate) fn explain(doubt: DomainProblem) -> String {
    format!("{}: {}", doubt.message, doubt.remedy)
}
