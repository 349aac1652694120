//! Sound files as phones, recorders and miswired adapters leave them.

use crate::support::{Room, json_lines};

const SOUNDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sounds");

#[test]
fn a_word_is_heard_in_every_odd_file() {
    let room = Room::new();
    let files = [
        "yes.wav",
        "yes-opposite-phase.wav",
        "odd-length-zero.wav",
        "odd-length-unknown.wav",
        "odd-extensible.wav",
        "odd-chunk.wav",
        "odd-adpcm.wav",
        "phone-sounds/note.opus",
        "phone-sounds/chat.ogg",
        "phone-sounds/memo.m4a",
    ]
    .map(|name| format!("{SOUNDS}/{name}"));
    let mut hear = vec!["hear", "--words", "yes,no"];
    hear.extend(files.iter().map(String::as_str));
    let lines = json_lines(&room.run(&hear).ok());
    assert_eq!(lines.len(), files.len());
    for line in lines {
        assert_eq!(line["heard"], "yes", "{line}");
    }
}

#[test]
fn a_game_finds_and_reads_the_sounds_of_phones() {
    let game = format!("{SOUNDS}/phone-sounds");
    let said = Room::new().run(&["check", &game]).ok();
    assert_eq!(said, format!("{game}: ok\n"));
}
