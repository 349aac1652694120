//! The languages that this wall has: those that are built in, and the clinic's own.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail};
use game::Language;
use records::DataFolder;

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
