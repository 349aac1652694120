//! Whether the languages in use have their own voices, and how far their lines have got.

use nets::{Model, Store};
use records::{DataFolder, tr_format};
use runner::native_voices;

use super::finding::Check;
use crate::memory::Memory;

/// `None` on a wall that has no use for these voices.
pub(super) fn check(data: &DataFolder, store: &Store) -> Option<Check> {
    let wanted = native_voices::wanted(Memory::load(data).language(), data);
    let folders = native_voices::folders(data);
    let made = folders.count_made();
    let waiting = folders.count_waiting();
    if wanted.is_empty() && made + waiting == 0 {
        return None;
    }
    let lacking: Vec<&str> = Model::VOICES
        .into_iter()
        .filter(|(code, _)| wanted.iter().any(|language| language.starts_with(code)))
        .filter(|(_, models)| models.iter().any(|&model| store.path(model).is_err()))
        .map(|(code, _)| code)
        .collect();
    if !lacking.is_empty() {
        let codes = lacking.join(",");
        return Some(Check::warning(tr_format!(
            "a voice is missing or damaged, so Max has an English accent; upgrade \
             from the installer's stick, or run `playwall models fetch --language {codes}`",
            codes
        )));
    }
    if waiting > 0 || made == 0 {
        return Some(Check::warning(tr_format!(
            "some lines still have an English accent (sentences made: {made}, lines waiting: \
             {waiting}); leave the wall on while nobody plays, or run `playwall prepare`",
            made,
            waiting
        )));
    }
    Some(Check::good(tr_format!(
        "no line is waiting (sentences made: {made})",
        made
    )))
}
