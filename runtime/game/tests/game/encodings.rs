//! Games whose files are in a legacy encoding.

use game::{GameFiles, Package};

/// "Μπράβο", as a Greek Windows saves it.
const GREEK: &[u8] = b"\xcc\xf0\xf1\xdc\xe2\xef";

/// A game with `word` in its script and in its words file.
fn game_saying(word: &[u8]) -> GameFiles {
    let script = [b"when (true) { MaxSays(\"", word, b"\"); }"].concat();
    let words = [b"(farewell: \"", word, b"\")"].concat();
    let mut files = GameFiles::new("t", "t.acta", &script);
    files.add("words.ron", words.into());
    files
}

fn checked(files: GameFiles) -> Package {
    let checked = Package::check(files);
    checked
        .package
        .unwrap_or_else(|| panic!("{:?}", checked.errors))
}

#[test]
fn a_game_that_a_user_brings_is_the_same_as_in_utf_8() {
    let package = checked(game_saying(GREEK).with_detected_encodings());
    assert_eq!(package.fixed_lines(), ["Μπράβο"]);
    assert_eq!(package.hash, checked(game_saying("Μπράβο".as_bytes())).hash);
}

#[test]
fn a_stored_game_reads_as_it_did_in_the_first_release() {
    assert_eq!(checked(game_saying(GREEK)).fixed_lines(), ["ÌðñÜâï"]);
}
