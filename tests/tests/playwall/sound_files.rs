//! Sound files as phones, recorders and miswired adapters leave them. Each is made from Max's voice.

use std::process::Command;

use crate::support::{Room, json_lines};

const FROM_PHONES: [(&str, &str); 3] = [
    ("note.opus", "-c:a libopus"),
    ("chat.ogg", "-c:a libopus"),
    ("memo.m4a", "-c:a alac"),
];

/// A room with Max's "Yes!" in `yes.wav`, and again in each of `files`, with those options of ffmpeg's.
fn room_with(files: &[(&str, &str)]) -> Room {
    let room = Room::new();
    room.does("say Yes! --out yes.wav");
    for (name, options) in files {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.current_dir(room.path(""));
        ffmpeg.args(["-nostdin", "-v", "error", "-i", "yes.wav", "-ar", "16000"]);
        ffmpeg.args(options.split(' ')).arg(name);
        assert!(ffmpeg.status().unwrap().success(), "{name}");
    }
    room
}

/// One part of a WAV file, which claims to be `length` bytes long.
fn chunk(name: &str, length: usize, content: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(length as u32).to_le_bytes(), content].concat()
}

/// WAV files with the faults that recorders leave in their headers. `samples` are 16-bit, at 16 kHz.
fn odd_wav_files(samples: &[u8]) -> [(&'static str, Vec<u8>); 4] {
    let whole = |name, content: &[u8]| chunk(name, content.len(), content);
    let wave = |chunks: &[&[u8]]| [b"WAVE", &chunks.concat()[..]].concat();
    // One channel, 16,000 frames and 32,000 bytes a second, 2 bytes a frame and 16 bits a sample.
    let layout: &[u8] = b"\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0";
    let plain = whole("fmt ", &[b"\x01\0", layout].concat());
    // This has two bytes more than the usual 22.
    let extension = b"\x18\0\x10\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71\0\0";
    let extensible = whole("fmt ", &[b"\xfe\xff", layout, extension].concat());
    // The title's length is odd, and the byte that pads it is not counted in the list's.
    let title = chunk("LIST", 17, b"INFOINAM\x05\0\0\0Yes!\0\0");
    let data = whole("data", samples);
    let unfinished = |length| {
        let data = chunk("data", length, samples);
        chunk("RIFF", length, &wave(&[&plain, &data]))
    };
    [
        ("length-zero.wav", unfinished(0)),
        ("length-unknown.wav", unfinished(u32::MAX as usize)),
        ("spare.wav", whole("RIFF", &wave(&[&extensible, &data]))),
        ("title.wav", whole("RIFF", &wave(&[&plain, &title, &data]))),
    ]
}

#[test]
fn a_word_is_heard_in_every_odd_file() {
    let mut files = vec![
        ("opposite.wav", "-af pan=stereo|c0=c0|c1=-1*c0"),
        ("four.wav", "-af pan=quad|c0=c0|c1=-1*c0|c2=-1*c0|c3=c0"),
        ("ima.wav", "-c:a adpcm_ima_wav"),
        ("microsoft.wav", "-c:a adpcm_ms"),
    ];
    files.extend(FROM_PHONES);
    let mut names: Vec<&str> = files.iter().map(|(name, _)| *name).collect();
    files.push(("samples", "-ac 1 -f s16le"));
    let room = room_with(&files);
    for (name, bytes) in odd_wav_files(&std::fs::read(room.path("samples")).unwrap()) {
        room.write(name, bytes);
        names.push(name);
    }
    let hear = [&["hear", "--words", "yes,no"], &names[..]].concat();
    let lines = json_lines(&room.run(&hear).ok());
    assert_eq!(lines.len(), names.len());
    for line in lines {
        assert_eq!(line["heard"], "yes", "{line}");
    }
}

#[test]
fn a_game_finds_and_plays_the_sounds_of_phones() {
    let room = room_with(&FROM_PHONES);
    for (name, _) in FROM_PHONES {
        let script =
            format!(r#"State "A" {{ PlaySound("{name}"); when (Time == 2) {{ EndSession(); }} }}"#);
        room.write("phone/game.acta", script);
        std::fs::rename(room.path(name), room.path("phone").join(name)).unwrap();
        assert_eq!(room.does("check phone"), "phone: ok\n");
    }
    room.play("phone", "puppet:silent", &["--film", "film.mp4"]);
    let heard = room.json(&["hear", "film.mp4", "--words", "yes,no"]);
    assert_eq!(heard["heard"], "yes");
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

#[test]
fn a_mistake_in_a_tune_is_told_with_its_line_by_check_and_on_import() {
    let room = Room::new();
    let script = r#"State "A" { PlayMusic("song"); when (Time == 2) { EndSession(); } }"#;
    room.write("stick/band/game.acta", script);
    room.write(
        "stick/band/song.tune",
        "tempo 90\nflute: C4\nmarimbba: E4\n",
    );
    let mistake = "song.tune: line 3: there is no instrument called";
    let checked = room.run(&["check", "stick/band"]);
    assert!(checked.err.contains(mistake), "{}", checked.err);
    assert!(checked.ok().contains("1 warning"));

    room.does("import stick");
    let page = room.text(room.path("stick/band - problems.html"));
    assert!(page.contains(mistake), "{page}");
}
