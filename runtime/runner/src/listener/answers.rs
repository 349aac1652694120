//! What the ears are told to listen for.

use game::Words;
use hearing::{Answer, Answers};

/// The `wanted` words with their variants, and the language's other common answers to tell them
/// from.
pub fn answers(wanted: &[&str], known: &Words) -> Answers {
    let is_wanted = |word: &str| wanted.iter().any(|it| acta::fold(it) == acta::fold(word));
    let answer = |word: &str, variants: Vec<String>| Answer {
        word: word.into(),
        variants,
    };
    // A variant that is on offer in its own right, as "okay" may be, is not also a "yes".
    let with_variants = |word: &&str| {
        answer(
            word,
            known
                .variants_of(word)
                .into_iter()
                .filter(|it| !is_wanted(it))
                .collect(),
        )
    };
    let wanted: Vec<Answer> = wanted.iter().map(with_variants).collect();
    let is_other = |word: &&String| {
        !is_wanted(word) && !wanted.iter().any(|answer| answer.variants.contains(word))
    };
    let others = known
        .common
        .iter()
        .filter(is_other)
        .take(Answers::FEWEST.saturating_sub(wanted.len()));
    let prompts = known
        .prompts
        .iter()
        .filter(|it| !is_wanted(it))
        .map(|phrase| answer(phrase, Vec::new()))
        .collect();
    let ways_to_stop = known.variants_of(&known.stop);
    let words = wanted.iter().map(|answer| answer.word.clone());
    let stops =
        words.filter(|word| known.is_stop(word) || ways_to_stop.contains(&acta::fold(word)));
    Answers {
        stops: stops.collect(),
        prompts,
        language: known.language.clone(),
        others: others.map(|word| answer(word, Vec::new())).collect(),
        wanted,
    }
}
