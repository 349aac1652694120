//! Which of the languages' own voices this wall needs, and which lines they should make.

mod background;
mod likely;

use std::collections::{BTreeMap, BTreeSet};

use game::Package;
use nets::{Model, Store};
use records::{ChildId, DataFolder};
use sound::{LineFolders, StoredLines};

pub use self::background::{BackgroundMaker, become_background};
pub use self::likely::LikelyLines;

/// Where the voices' lines are kept.
pub fn folders(data: &DataFolder) -> LineFolders {
    LineFolders {
        common: data.common_lines(),
        personal: data.personal_lines(),
    }
}

/// The stored lines for a game, if its language has a voice of its own on this machine.
pub fn stored_lines(package: &Package, data: &DataFolder, store: &Store) -> Option<StoredLines> {
    let language = &package.words.language;
    let is_personal = package.uses_childs_name();
    store
        .has_voice(language)
        .then(|| StoredLines::new(&folders(data), language, is_personal))
}

/// The languages of the `wall` and of its children that have a voice of their own, whether or not
/// it is installed.
pub fn wanted(wall: &str, data: &DataFolder) -> BTreeSet<String> {
    let mut languages: BTreeSet<String> = childrens_languages(wall, data).into_values().collect();
    languages.insert(wall.into());
    languages.retain(|language| Model::voice_of(language).is_some());
    languages
}

/// The language in which each child plays. A child whose file is damaged cannot play, and is left
/// out.
pub fn childrens_languages(wall: &str, data: &DataFolder) -> BTreeMap<ChildId, String> {
    let with_language = |id: ChildId| {
        let child = data.child(&id).ok()??;
        Some((id, child.profile.language.unwrap_or(wall.into())))
    };
    data.children()
        .into_iter()
        .filter_map(with_language)
        .collect()
}

/// Warns if `language` has a voice of its own that is not installed.
pub fn warn_if_not_installed(language: &str, store: &Store) {
    if Model::voice_of(language).is_some() && !store.has_voice(language) {
        log::warn!(
            "Max has an English accent, since the voice for \"{language}\" is not installed; \
             run `playwall models fetch --language {language}`"
        );
    }
}
