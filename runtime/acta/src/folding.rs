//! Compares texts and names as ACTA does, ignoring differences that an author would not notice.

use unicode_normalization::UnicodeNormalization;

use crate::text::is_invisible;

/// Text as `==` and names see it: without spaces at either end, letter case or invisible characters.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.trim().to_ascii_lowercase()
    } else {
        folded(text).collect()
    }
}

/// Whether the two are the same once [folded](fold). It does not allocate.
pub fn same_text(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.trim().eq_ignore_ascii_case(b.trim())
    } else {
        folded(a).eq(folded(b))
    }
}

/// Passing through capitals joins ς with σ, and ß with ss. Composing joins the two ways to store é.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
        .chars()
        .filter(|&c| !is_invisible(c))
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .nfc()
}
