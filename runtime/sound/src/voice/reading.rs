//! Rewrites a clause as a person would read it aloud, wherever `espeak-ng` would read it otherwise.
//!
//! What comes out may have phonemes between `[[` and `]]`. Only these rules can put them there,
//! since brackets have already been taken out of an author's text.

mod capitals;
mod homographs;
mod numbers;
mod stretched;

/// The languages that have rules. Any other is left to `espeak-ng`.
#[derive(Clone, Copy, PartialEq)]
enum Language {
    English,
    Spanish,
    French,
}

/// `clause` as it is to be said in `language`, which is a code such as `en-us`.
pub(super) fn as_spoken(clause: &str, language: &str) -> String {
    let language = match language.split('-').next() {
        Some("en") => Language::English,
        Some("es") => Language::Spanish,
        Some("fr") => Language::French,
        _ => return clause.to_owned(),
    };
    let mut previous = String::new();
    let plain = rewrite_words(clause, |word| {
        let spoken = stretched::noise(word, language)
            .map(String::from)
            .or_else(|| stretched::shortened(word, language))
            .or_else(|| capitals::as_spoken(word, &previous, language));
        previous = word.to_lowercase();
        spoken
    });
    let plain = numbers::in_words(&plain, language);
    match language {
        Language::English => homographs::resolved(&plain),
        _ => plain,
    }
}

/// Replaces each word for which `rewrite` gives another. A word may have apostrophes in it, and a
/// word with a digit is left alone.
fn rewrite_words(clause: &str, mut rewrite: impl FnMut(&str) -> Option<String>) -> String {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '\'';
    let mut rewritten = String::new();
    for piece in clause.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let other = rewrite(word).filter(|_| !word.contains(char::is_numeric));
        rewritten.push_str(other.as_deref().unwrap_or(word));
        rewritten.push_str(&piece[word.len()..]);
    }
    rewritten
}

/// Whether `word` is one of the words in `list`, which has spaces between them.
fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests;
