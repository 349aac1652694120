//! How names are sorted and found in the menu's lists.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `text` in capitals and without accents, so that E finds Émile, who comes before Farah.
pub fn simplified(text: &str) -> String {
    let letters = text.nfd().filter(|&letter| !is_combining_mark(letter));
    letters.flat_map(char::to_uppercase).collect()
}

/// The letter under which `name` is listed.
pub fn heading(name: &str) -> String {
    simplified(name).chars().take(1).collect()
}
