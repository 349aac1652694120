//! Keeps Playwall's own words and a language's spreadsheet in step, so that a therapist can correct
//! either in the spreadsheet alone.

use crate::content::Library;
use crate::{Phrasebook, Words};

/// Rows that pair Playwall's own English with what `words` has in its place.
pub(super) fn rows_from(words: &Words) -> Phrasebook {
    let english = Words::usual();
    let mut pairs = vec![
        (&english.name, &words.name),
        (&english.sound_check, &words.sound_check),
        (&english.stop, &words.stop),
        (&english.again, &words.again),
        (&english.guest, &words.guest),
        (&english.farewell, &words.farewell),
        (&english.simulated, &words.simulated),
    ];
    pairs.extend(english.praise.iter().zip(words.praise.iter().cycle()));
    for posture in Library::builtin().postures() {
        if let Some((description, command)) = words.postures.get(&posture.name) {
            pairs.push((&posture.description, description));
            pairs.push((&posture.command, command));
        }
    }
    let mut book = Phrasebook::default();
    for (english, translation) in pairs {
        if !translation.is_empty() {
            book.insert(english, translation);
        }
    }
    book
}

/// Changes `words` as a clinic's `corrections` change the rows that were there `before`.
pub(super) fn follow(words: &mut Words, before: &Phrasebook, corrections: &Phrasebook) {
    if corrections.is_empty() {
        return;
    }
    let english = Words::usual();
    follow_answers(words, &english, before, corrections);
    for (row, text) in [
        (&english.name, &mut words.name),
        (&english.sound_check, &mut words.sound_check),
        (&english.stop, &mut words.stop),
        (&english.again, &mut words.again),
        (&english.guest, &mut words.guest),
        (&english.farewell, &mut words.farewell),
        (&english.simulated, &mut words.simulated),
    ] {
        if let Some(corrected) = corrections.row(row) {
            *text = corrected.into();
        }
    }
    let latest = |row: &String| corrections.row(row).or(before.row(row)).map(String::from);
    let is_corrected = |row: &String| corrections.row(row).is_some();
    if english.praise.iter().any(is_corrected) {
        words.praise = english.praise.iter().filter_map(latest).collect();
    }
    if words.common.is_empty() {
        words.common = english.common.iter().filter_map(latest).collect();
    }
    if words.prompts.is_empty() {
        words.prompts = english.prompts.iter().filter_map(latest).collect();
    }
    for posture in Library::builtin().postures() {
        if let Some(sentences) = latest(&posture.description).zip(latest(&posture.command)) {
            words.postures.insert(posture.name.clone(), sentences);
        }
    }
}

/// A corrected answer keeps its picture. The word that it replaces is still heard, and so are that
/// word's variants: no correction may make Max deaf to a child who asks him to stop.
fn follow_answers(
    words: &mut Words,
    english: &Words,
    before: &Phrasebook,
    corrections: &Phrasebook,
) {
    for (answer, icon) in &english.icons {
        let Some(new) = corrections.row(answer).map(acta::fold) else {
            continue;
        };
        words.icons.entry(new.clone()).or_insert(icon.clone());
        let old = acta::fold(before.row(answer).unwrap_or(answer));
        let was_in_use = before.row(answer).is_some() || words.is_english();
        if was_in_use && old != new {
            let mut variants = words.variants_of(&old);
            variants.retain(|variant| *variant != new);
            variants.push(old);
            words.variants.entry(new).or_default().extend(variants);
        }
    }
}
