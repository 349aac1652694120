//! Did you mean…?

use crate::fold;

/// Longer words are sentences, and comparing them takes time that grows with the square.
pub(crate) const LONGEST_WORD_BYTES: usize = 96;
/// A shorter word is found inside too many others to point at one.
const SHORTEST_PART_CHARS: usize = 4;

/// The candidate that `word` is probably a slip for, if there is one. Of equals, the first wins.
pub fn nearest<'a>(word: &str, among: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD_BYTES {
        return None;
    }
    let word = fold(word);
    let length = word.chars().count();
    // One slip in three letters, as compilers commonly allow, but never the whole word.
    let allowed = (length / 3).max(1).min(length.saturating_sub(1));
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        if are_numbered_apart(&word, &candidate) {
            return None;
        }
        let extra = candidate.chars().count().abs_diff(length);
        let slips = (extra <= allowed).then(|| strsim::osa_distance(&word, &candidate));
        let is_part = length >= SHORTEST_PART_CHARS && candidate.contains(&word);
        slips
            .filter(|&slips| slips <= allowed)
            .or(is_part.then_some(allowed + extra))
    };
    among
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_WORD_BYTES)
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// "Level2" is the one after "Level1", not a slip for it.
fn are_numbered_apart(a: &str, b: &str) -> bool {
    let stem = |word: &str| word.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let ((stem_a, number_a), (stem_b, number_b)) = (a.split_at(stem(a)), b.split_at(stem(b)));
    let both_numbered = !number_a.is_empty() && !number_b.is_empty();
    both_numbered
        && number_a != number_b
        && (stem_a == stem_b || number_a.chars().last() != number_b.chars().last())
}
