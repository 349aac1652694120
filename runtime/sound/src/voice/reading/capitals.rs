//! Words in capitals, which `espeak-ng` would spell out if they are short.

use super::{Language, is_among};

/// Initialisms that could be read as words. One without a vowel, such as "TV", needs no listing.
fn initialisms(language: Language) -> &'static str {
    match language {
        Language::English => {
            "AAC ABA ADHD AI ASD ASL ATM DIY DNA EU FBI ID IEP MRI NYC OK OT PE SUV UFO UK UN USA \
             USB VIP"
        }
        Language::Spanish => "ADN DNI ONG TDAH UE USB",
        Language::French => "ADN IME OK TDAH TSA UE USA USB",
    }
}

/// How to write `word` so that it is said properly, if it is in capitals. `previous` is the word
/// before it, in small letters.
pub(super) fn as_spoken(word: &str, previous: &str, language: Language) -> Option<String> {
    let capitals = word.chars().filter(|c| c.is_uppercase()).count();
    // The ending of "ABCs" or "LEG's", and the article of "l'EAU", may be in small letters.
    let stem = word
        .split(|c: char| !c.is_uppercase())
        .max_by_key(|run| run.len())?;
    let is_all_capitals = !word.contains(char::is_lowercase);
    if capitals < 2 || (stem.chars().count() < 2 && !is_all_capitals) {
        return None;
    }
    let is_country = language == Language::English && stem == "US" && previous == "the";
    if is_country || is_among(stem, initialisms(language)) || is_alphabet(stem) {
        let letters: Vec<String> = stem.chars().map(String::from).collect();
        let spelt = word.replacen(stem, &letters.join("."), 1);
        return Some(match spelt.strip_suffix('s') {
            Some(singular) if !singular.ends_with('\'') => format!("{singular}'s"),
            _ => spelt,
        });
    }
    let has_no_vowel = stem.len() > 1 && stem.chars().all(|c| "BCDFGHJKLMNPQRSTVWXZ".contains(c));
    if has_no_vowel && !word.contains('\'') {
        return None;
    }
    Some(word.to_lowercase())
}

/// Whether `letters` recite a part of the alphabet, as "ABC" does. Two may be a word, such as "NO".
fn is_alphabet(letters: &str) -> bool {
    letters.len() > 2 && "ABCDEFGHIJKLMNOPQRSTUVWXYZ".contains(letters)
}
