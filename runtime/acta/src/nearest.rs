//! Finds the name that a misspelt one probably meant, for "did you mean" suggestions.

use crate::fold;

/// Longer texts get no suggestion, because the time to compare two grows with the square of their
/// length.
pub(crate) const LONGEST_WORD_BYTES: usize = 96;
/// A word must be this long to count as part of a longer name. A shorter one occurs inside too
/// many.
const SHORTEST_PART_CHARS: usize = 4;

/// The candidate that `word` is probably a misspelling of, if any. In a tie the first one wins.
pub fn nearest<'a>(word: &str, among: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD_BYTES {
        return None;
    }
    let word = fold(word);
    let length = word.chars().count();
    // As in many compilers, one letter in three may be wrong, but never the whole word.
    let allowed = (length / 3).max(1).min(length.saturating_sub(1));
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        if are_numbered_apart(&word, &candidate) {
            return None;
        }
        let extra = candidate.chars().count().abs_diff(length);
        if extra <= allowed {
            let edits = strsim::osa_distance(&word, &candidate);
            if edits <= allowed {
                return Some(edits);
            }
        }
        if length >= SHORTEST_PART_CHARS && candidate.contains(&word) {
            return Some(allowed + extra);
        }
        None
    };
    among
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_WORD_BYTES)
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Whether two names differ in their final numbers. "Level2" is not a misspelling of "Level1".
fn are_numbered_apart(a: &str, b: &str) -> bool {
    let stem_length = |word: &str| word.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let (stem_a, number_a) = a.split_at(stem_length(a));
    let (stem_b, number_b) = b.split_at(stem_length(b));
    if number_a.is_empty() || number_b.is_empty() || number_a == number_b {
        return false;
    }
    stem_a == stem_b || number_a.chars().last() != number_b.chars().last()
}
