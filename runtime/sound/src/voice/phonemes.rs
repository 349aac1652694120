//! Turns words into phonemes with `espeak-ng`, and splits them into phrases that fit the encoder.

use std::io::Write;
use std::process::{Command, Stdio};

use unicode_normalization::UnicodeNormalization;

use super::network::MOST_IDS;
use super::reading;
use super::text::Clause;
use crate::Error;

/// A sentence's phonemes with its punctuation put back, in runs that each fit the encoder.
/// Those that the voice does not know are left out.
pub(super) fn phrases(
    sentence: &[Clause],
    language: &str,
    is_known: impl Fn(char) -> bool,
) -> Result<Vec<Vec<char>>, Error> {
    let mut phonemes = Vec::new();
    for clause in sentence {
        let mut ipa = transcribe(&clause.words, language)?;
        ipa.retain(&is_known);
        if !ipa.trim().is_empty() {
            phonemes.extend(ipa.trim().chars().chain([clause.mark, ' ']));
        }
    }
    phonemes.pop();
    Ok(split(&phonemes))
}

/// The phonemes of one clause, as a person would read it. A clause is far shorter than a pipe's
/// buffer, so writing it all to `espeak-ng` first cannot block.
pub(super) fn transcribe(words: &str, language: &str) -> Result<String, Error> {
    let words = reading::as_spoken(words, language);
    let failed = |cause: std::io::Error| Error::Espeak(cause.to_string());
    let mut child = Command::new("espeak-ng")
        .args(["-q", "--ipa", "-b", "1", "-v", language, "--stdin"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(failed)?;
    let written = match child.stdin.take() {
        Some(mut stdin) => writeln!(stdin, "{words}"),
        None => Ok(()),
    };
    let output = child.wait_with_output().map_err(failed)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let cause = match said.lines().next() {
            Some(line) => line.to_owned(),
            None => output.status.to_string(),
        };
        return Err(Error::Espeak(cause));
    }
    written.map_err(failed)?;
    // A word read by another language's rules comes between markers such as "(fr)".
    let ipa: String = String::from_utf8_lossy(&output.stdout)
        .split(['(', ')'])
        .step_by(2)
        .collect();
    let ipa_words: Vec<&str> = ipa.split_whitespace().collect();
    Ok(ipa_words.join(" ").nfd().collect())
}

/// Each phoneme takes two ids, and a phrase three more.
const MOST_PHONEMES: usize = (MOST_IDS - 3) / 2;

/// Splits phonemes into phrases that fit the encoder. It breaks after a clause if it can, and
/// otherwise between words, as near to equal parts as those places allow.
fn split(mut rest: &[char]) -> Vec<Vec<char>> {
    let mut phrases = Vec::new();
    while rest.len() > MOST_PHONEMES {
        let even = rest.len() / rest.len().div_ceil(MOST_PHONEMES);
        let gaps = (1..=MOST_PHONEMES).filter(|&at| rest[at] == ' ');
        let best = gaps.min_by_key(|&at| (!rest[at - 1].is_ascii_punctuation(), at.abs_diff(even)));
        let (phrase, after) = rest.split_at(best.unwrap_or(even));
        phrases.push(phrase.to_vec());
        rest = after.strip_prefix(&[' ']).unwrap_or(after);
    }
    if !rest.is_empty() {
        phrases.push(rest.to_vec());
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(phonemes: &str) -> Vec<String> {
        split(&phonemes.chars().collect::<Vec<_>>())
            .iter()
            .map(String::from_iter)
            .collect()
    }

    #[test]
    fn a_long_sentence_breaks_at_its_comma() {
        let first = "wʌn ".repeat(9) + "tuː,";
        let second = "θɹiː ".repeat(20) + "fɔː.";
        assert_eq!(parts(&format!("{first} {second}")), [first, second]);
    }

    #[test]
    fn without_commas_it_breaks_between_words_and_loses_none() {
        let sentence = "bɐlˈuːn ".repeat(100) + "pˈɒp.";
        assert_eq!(parts(&sentence).join(" "), sentence);
        assert!(
            parts(&sentence)
                .iter()
                .all(|part| (60..=MOST_PHONEMES).contains(&part.chars().count()))
        );
    }

    #[test]
    fn an_endless_word_is_broken_anyway() {
        let word = "a".repeat(1000);
        assert_eq!(parts(&word).concat(), word);
        assert!(parts(&word).iter().all(|part| part.len() <= MOST_PHONEMES));
    }

    #[test]
    fn a_language_that_espeak_lacks_is_an_error() {
        assert!(matches!(transcribe("hello", "qqq"), Err(Error::Espeak(_))));
    }
}
