//! The languages that this wall has: those that are built in, and the clinic's own.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use game::{Language, Package, Words};
use records::{ChildId, DataFolder};

/// The code of every language, in order.
pub fn codes(data: &DataFolder) -> Vec<String> {
    let mut codes: BTreeSet<String> = Language::built_in_codes().map(String::from).collect();
    codes.extend(data.own_languages());
    codes.into_iter().collect()
}

/// Every language that can be used, in the order of the codes.
pub fn list(data: &DataFolder) -> Vec<Language> {
    let usable = |code: &String| load_or_built_in(code, data);
    codes(data).iter().filter_map(usable).collect()
}

/// The language that a user means by `code`, with the clinic's corrections.
pub fn load(code: &str, data: &DataFolder) -> Result<Language> {
    let code = acta::fold(code).replace('_', "-");
    let known = codes(data);
    if !known.contains(&code) {
        bail!(
            "there is no language with the code \"{code}\"; choose from {}",
            known.join(", ")
        );
    }
    let own = data.language_files(&code)?;
    Language::new(&code, &own).map_err(|problem| {
        let folder = data.join("languages").join(&code);
        anyhow!("{}/{problem}", folder.display())
    })
}

/// Like [`load`], for when play must go on. After a warning, it does without the clinic's files.
pub fn load_or_built_in(code: &str, data: &DataFolder) -> Option<Language> {
    match load(code, data) {
        Ok(language) => Some(language),
        Err(error) => {
            log::warn!("{error}");
            Language::built_in(code)
        }
    }
}

/// The code of the language that somebody has typed the code or the name of.
pub fn code_of(typed: &str, data: &DataFolder) -> Result<String> {
    const ENGLISH_NAMES: [(&str, &str); 2] = [("spanish", "es"), ("french", "fr")];
    let folded = acta::fold(typed).replace('_', "-");
    if codes(data).contains(&folded) {
        return Ok(folded);
    }
    if let Some((_, code)) = ENGLISH_NAMES.iter().find(|(name, _)| *name == folded) {
        return Ok((*code).into());
    }
    let languages = list(data);
    if let Some(named) = languages
        .iter()
        .find(|it| acta::same_text(it.name(), typed))
    {
        return Ok(named.code().into());
    }
    let describe = |it: &Language| format!("{} ({})", it.code(), it.name());
    let choices: Vec<String> = languages.iter().map(describe).collect();
    bail!(
        "there is no language called \"{typed}\"; choose from {}",
        choices.join(", ")
    )
}

/// The language of a child's family: the child's own, or the `wall`'s if they have none that is
/// here.
pub fn of_family(id: &ChildId, wall: &str, data: &DataFolder) -> Language {
    let child = data.child(id).ok().flatten();
    let own = child.and_then(|child| child.profile.language);
    let mut codes = own.as_deref().into_iter().chain([wall]);
    let usable = codes.find_map(|code| load_or_built_in(code, data));
    usable.unwrap_or_else(Language::usual)
}

/// `game` in the language of the `child`, or of the `wall` if they have none that is here.
///
/// A game that names a language keeps it. One that has not been translated whole stays in English,
/// voice and all, after a warning.
pub fn speaking(
    game: &Arc<Package>,
    child: Option<&str>,
    wall: &str,
    data: &DataFolder,
) -> Arc<Package> {
    let known = codes(data);
    let is_here = |code: &&str| known.iter().any(|known| known == code);
    if let Some(code) = child.filter(|code| !is_here(code)) {
        log::warn!(
            "the child's language, \"{code}\", is not on this wall; add it, or choose another in their profile"
        );
    }
    let code = game
        .fixed_language()
        .or(child.filter(is_here))
        .unwrap_or(wall);
    let is_plain_english =
        code == Words::USUAL_LANGUAGE && !data.own_languages().iter().any(|own| own == code);
    if is_plain_english || !is_here(&code) {
        return game.clone();
    }
    let Some(language) = load_or_built_in(code, data) else {
        return game.clone();
    };
    let lacking = game.lacks(&language);
    if let Some(first) = lacking.first() {
        log::warn!(
            "{} is played in English, since {code} has no translation of \"{first}\" ({} missing in all); \
             add the rows to games.csv, as docs/languages.md shows",
            game.files.name,
            lacking.len()
        );
        return game.clone();
    }
    game.translated(&language).map_or(game.clone(), Arc::new)
}
