//! Compares texts and names as ACTA does, ignoring differences that an author would not notice.

use unicode_normalization::UnicodeNormalization;

use crate::text::is_invisible;

/// The form in which `==` and the lookup of names compare a text: in lower case, and without
/// invisible characters or spaces at either end.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.trim().to_ascii_lowercase()
    } else {
        folded(text).collect()
    }
}

/// Whether two texts are the same once [folded](fold). This does not allocate.
pub fn same_text(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.trim().eq_ignore_ascii_case(b.trim())
    } else {
        folded(a).eq(folded(b))
    }
}

/// Folds text that is not all ASCII. Converting to capitals and back makes ς equal to σ, and ß to
/// ss. The final normalisation makes the two ways of storing é equal.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
        .chars()
        .filter(|&c| !is_invisible(c))
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .nfc()
}
