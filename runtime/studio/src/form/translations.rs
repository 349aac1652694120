//! The lines of a game that Playwall has no translation of, and the game's own rows for them.

use std::sync::LazyLock;

use game::{GameFiles, Language, Package, Phrasebook};
use serde::Serialize;
use ts_rs::TS;

/// What a game needs if it is to be played in one language.
#[derive(Serialize, TS)]
pub struct NeededRows {
    /// The path of the game's own spreadsheet for the language.
    file: String,
    code: String,
    /// Each English text, with the game's own translation or else empty text.
    rows: Vec<[String; 2]>,
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let all = Language::built_in_codes().filter_map(Language::built_in);
    all.filter(|language| language.code() != "en").collect()
});

/// This is empty for a game that has a mistake, or that is written for one language only.
pub fn needed(source: &str, files: &GameFiles) -> Vec<NeededRows> {
    let mut untranslated = GameFiles::new(&files.name, &files.script_path, source.as_bytes());
    for (path, bytes) in files.all().filter(|(path, _)| !path.ends_with(".csv")) {
        untranslated.add(path, bytes.into());
    }
    let package = Package::check(untranslated).package;
    let Some(package) = package.filter(|it| it.fixed_language().is_none()) else {
        return Vec::new();
    };
    let mut needed = Vec::new();
    for language in LANGUAGES.iter() {
        let file = format!("languages/{}/{}", language.code(), Language::GAMES_FILE);
        let own = own_rows(&file, files).unwrap_or_default();
        let row = |english: String| {
            let translation = own.row(&english).unwrap_or_default().to_owned();
            [english, translation]
        };
        needed.push(NeededRows {
            file,
            code: language.code().into(),
            rows: package.lacks(language).into_iter().map(row).collect(),
        });
    }
    needed
}

/// The game's spreadsheet `file` with one row set. An empty translation takes the row out.
pub fn with_row(
    file: &str,
    files: &GameFiles,
    [english, translation]: &[String; 2],
) -> Result<Vec<u8>, String> {
    let mut book = own_rows(file, files)?;
    book.insert(english, translation.trim());
    let bytes = Phrasebook::write(book.rows().filter(|(_, it)| !it.is_empty()));
    Phrasebook::read(&bytes)?;
    Ok(bytes)
}

fn own_rows(file: &str, files: &GameFiles) -> Result<Phrasebook, String> {
    match files.all().find(|(path, _)| *path == file) {
        Some((_, bytes)) => Phrasebook::read(bytes).map_err(|why| format!("{file}: {why}")),
        None => Ok(Phrasebook::default()),
    }
}
