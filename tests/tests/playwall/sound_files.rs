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

#[test]
fn an_author_spells_out_how_a_word_is_said_and_the_caption_stays() {
    let room = Room::new();
    let script = r#"State "A" {
        MaxSays("Xqz."); Pronounce("XQZ", "seven");
        when (Time == 0) { EndSession(); }
    }"#;
    room.write("say/game.acta", script);
    // The script's spelling wins over this one, and Max stands in for the damaged recording.
    room.write("say/words.ron", r#"(pronounce: {"xqz": "yellow"})"#);
    room.write("say/xqz.opus", "not sound");
    let log = room.play("say", "puppet:silent", &["--film", "film.mp4"]);
    assert_eq!(log.all("said")[0]["text"], "Xqz.");
    let heard = room.json(&["hear", "film.mp4", "--words", "seven,yellow"]);
    assert_eq!(heard["heard"], "seven");

    room.edit("say/game.acta", r#""XQZ""#, "ChildName");
    room.run(&["check", "say"]).refuses(&["quotation marks"]);
}
