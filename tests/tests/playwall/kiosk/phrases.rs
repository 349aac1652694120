//! The menu's phrases in the source, against the rows of each `menu.csv`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use game::{Language, Package, content};

/// The crates whose text the menu shows.
const CRATES: [&str; 4] = ["game", "kiosk", "records", "runner"];

/// The code of those crates, without comments or unit tests. A literal that is continued over
/// several lines is joined.
fn source() -> String {
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime");
    let mut paths = CRATES.map(|name| runtime.join(name).join("src")).to_vec();
    let mut code = String::new();
    while let Some(path) = paths.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        for line in lines.map(str::trim).filter(|line| !line.starts_with("//")) {
            code += line.strip_suffix('\\').unwrap_or(line);
        }
    }
    code
}

/// Every text that `code` gives to `tr`, `tr_format!` or `tr_count!`.
fn phrases_in(code: &str) -> BTreeSet<String> {
    let mut phrases = BTreeSet::new();
    for (opening, count) in [("tr(\"", 1), ("tr_format!(\"", 1), ("tr_count!(", 2)] {
        for (at, _) in code.match_indices(opening) {
            // This passes over the likes of `push_str`.
            if code[..at].ends_with(char::is_alphabetic) {
                continue;
            }
            let literals = code[at..].split('"').skip(1).step_by(2);
            phrases.extend(literals.take(count).map(String::from));
        }
    }
    phrases
}

/// The rows for the postures and the objectives of the built-in games.
fn built_in_names() -> Vec<String> {
    let mut rows = Vec::new();
    for game in content::game_names().filter_map(content::game) {
        let package = Package::check(game).package.unwrap();
        for name in package.library.names() {
            rows.push(format!("posture: {name}"));
        }
        for name in package.beats.iter().flat_map(|it| it.objectives.keys()) {
            rows.push(format!("objective: {name}"));
        }
    }
    rows
}

/// `text` with nothing between the braces of its places.
fn without_labels(text: &str) -> String {
    let is_in_label = |letter: char| letter.is_alphanumeric() || letter == '_';
    let pieces = text.split('{').map(|piece| {
        let rest = piece.trim_start_matches(is_in_label);
        if rest.starts_with('}') { rest } else { piece }
    });
    pieces.collect::<Vec<_>>().join("{")
}

fn places(text: &str) -> BTreeSet<&str> {
    let pieces = text.split('{').skip(1);
    pieces
        .map(|piece| piece.split_once('}').unwrap().0)
        .collect()
}

#[test]
fn every_phrase_of_the_menu_has_a_translation_with_the_same_places_and_no_row_is_left_over() {
    let code = source();
    let mut phrases = phrases_in(&code);
    assert!(phrases.contains("Who is playing") && phrases.contains("{count} goals"));
    phrases.extend(built_in_names());
    phrases.extend(
        records::report::parent_texts()
            .into_iter()
            .map(String::from),
    );
    // The other rows are for messages that are put together in English, and translated when shown.
    let messages = without_labels(&code.replace("\\\"", "\""));
    let is_message = |english: &str| messages.contains(&format!("\"{}\"", without_labels(english)));

    let english_rows = |code: &str| -> BTreeSet<String> {
        let menu = Language::built_in(code).unwrap().menu;
        for (english, translation) in menu.rows() {
            assert_eq!(places(english), places(translation), "{code}: {english}");
        }
        menu.rows().map(|(english, _)| english.into()).collect()
    };
    for code in Language::built_in_codes().filter(|code| *code != "en") {
        let rows = english_rows(code);
        let lacking: Vec<_> = phrases.difference(&rows).collect();
        assert!(lacking.is_empty(), "{code}/menu.csv lacks {lacking:#?}");
        let is_for_none = |english: &str| phrases.contains(&english.replacen("0 ", "{count} ", 1));
        let others = rows.difference(&phrases).filter(|it| !is_for_none(it));
        let unused: Vec<_> = others.filter(|english| !is_message(english)).collect();
        assert!(unused.is_empty(), "nothing uses {code}'s {unused:#?}");
        assert_eq!(rows, english_rows("es"), "{code} and es differ");
    }
}
