//! Games as therapists bring them.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Room, asking_for};

const GREETING: &str = "State \"Hi\" {\n  MaxSays(\"Let’s go, Zoë!\");\n  EndSession();\n}\n";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_game_plays_the_same_however_it_was_saved() {
    let room = Room::new();
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(GREETING.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let windows = GREETING
        .chars()
        .map(|c| if c == '’' { 0x92 } else { c as u8 })
        .collect::<Vec<u8>>();
    room.write("a/Hello.acta", GREETING);
    room.write(
        "b/hello.acta.txt",
        format!("\u{feff}{}", GREETING.replace('\n', "\r\n")),
    );
    room.write("c/HELLO/GAME.ACTA", &utf16);
    room.write("c/HELLO/._GAME.ACTA", [0, 5, 22, 7]);
    room.write("d/hello/game.acta.txt", &windows);
    room.write(
        "e/Hello.zip",
        zipped(&[
            ("__MACOSX/Hi/._game.acta", &[0, 5]),
            ("Hi/game.acta", GREETING.as_bytes()),
        ]),
    );
    let clean = room.play("a/Hello.acta", "puppet:able", &[]);
    assert_eq!(clean.said(), ["Let’s go, Zoë!"]);
    for path in [
        "b/hello.acta.txt",
        "c/HELLO",
        "c/HELLO/GAME.ACTA",
        "d/hello/",
        "e/Hello.zip",
    ] {
        let log = room.play(path, "puppet:able", &[]);
        assert_eq!(log.0[1..], clean.0[1..], "{path}");
        assert_eq!(log.0[0]["game"], "hello", "{path}");
        assert_eq!(log.0[0]["game_hash"], clean.0[0]["game_hash"], "{path}");
    }
}

#[test]
fn a_game_can_bring_a_posture_of_its_own() {
    let room = Room::new();
    room.write("zombie/game.acta", asking_for("zombie"));
    room.write(
        "zombie/postures/zombie.ron",
        r#"(description: "Arms in front.", command: "Arms in front!", both_sides: true,
            pose: (arm: (upper: (forward: 1))), matters: ["arm"])"#,
    );
    assert_eq!(
        room.play("zombie", "puppet:able", &[]).trials(),
        ["matched 1"]
    );
    assert_eq!(
        room.play("zombie", "puppet:still", &[]).trials(),
        ["missed 1"]
    );
}

#[test]
fn a_broken_script_is_refused_with_its_place_and_a_remedy() {
    let room = Room::new();
    room.write(
        "bad.acta",
        "State \"A\" { NextState = \"Levle2\"; }\nState \"Level2\" { EndSession(); }",
    );
    for command in [
        &["check", "bad.acta"][..],
        &["play", "bad.acta", "--source", "puppet:able"],
    ] {
        room.run(command)
            .refuses(&["bad.acta:1:25", "did you mean \"Level2\"?"]);
    }
    assert!(!room.path("data").exists());
}

#[test]
fn check_goes_on_after_a_bad_game() {
    let ran = Room::new().run(&["check", "mimesys", "mimesis"]);
    ran.refuses(&["did you mean \"mimesis\"?"]);
    assert_eq!(ran.out, "mimesis: ok\n");
}

#[test]
fn check_names_a_picture_that_cannot_be_shown() {
    let room = Room::new();
    room.write(
        "zoo/game.acta",
        "State \"A\" { ShowPicture(\"Lion.PNG\"); EndSession(); }",
    );
    room.write("zoo/lion.png", "not a picture");
    let ran = room.run(&["check", "zoo"]);
    assert!(ran.err.contains("lion.png"), "{}", ran.err);
    assert_eq!(ran.ok(), "zoo: ok, with 1 warning\n");
}

#[test]
fn a_game_can_reach_nothing_outside_itself() {
    let room = Room::new();
    room.write("secret.wav", "x");
    room.write(
        "dots.acta",
        "State \"A\" { PlaySound(\"../secret.wav\"); EndSession(); }",
    );
    room.run(&["check", "dots.acta"])
        .refuses(&["../secret.wav", "outside"]);
    room.write(
        "dots.zip",
        zipped(&[("game.acta", GREETING.as_bytes()), ("../evil.wav", b"x")]),
    );
    room.run(&["check", "dots.zip"])
        .refuses(&["../evil.wav", "outside"]);
    room.write("linked/game.acta", GREETING);
    std::os::unix::fs::symlink(room.path("secret.wav"), room.path("linked/moo.wav")).unwrap();
    room.run(&["check", "linked"]).refuses(&["moo.wav", "link"]);
}

#[test]
fn games_past_a_limit_are_refused_by_that_limit() {
    let room = Room::new();
    std::fs::File::create(room.path("huge.acta"))
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    room.run(&["check", "huge.acta"]).refuses(&["1 MiB"]);
    room.write(
        "bomb.zip",
        zipped(&[
            ("game.acta", GREETING.as_bytes()),
            ("big.wav", &vec![0; 201_000_000]),
        ]),
    );
    room.run(&["check", "bomb.zip"])
        .refuses(&["200 MB", "big.wav"]);
    room.write("holiday/game.acta", GREETING);
    for photo in 0..2001 {
        room.write(&format!("holiday/{photo}.jpg"), "");
    }
    room.run(&["check", "holiday"]).refuses(&["2000 files"]);
}

#[test]
fn a_mistake_found_in_play_ends_the_session_kindly_and_names_its_line() {
    let room = Room::new();
    room.write(
        "late.acta",
        "var n = 0;\nState \"A\" {\n when (Time == 1) { Note(\"x\", 1 / n); EndSession(); }\n}",
    );
    let ran = room.run(&[
        "play",
        "late.acta",
        "--source",
        "puppet:able",
        "--headless",
        "--fast",
    ]);
    ran.refuses(&["late.acta:3"]);
    let log = room.log(&ran.out);
    assert_eq!((log.reason(), log.said().len()), ("script-error", 1));
    assert!(
        log.all("error")[0]["message"]
            .as_str()
            .unwrap()
            .contains("late.acta:3")
    );
}

#[test]
fn a_game_that_never_ends_does_not_keep_a_simulated_child_for_ever() {
    let room = Room::new();
    room.write("idle.acta", "State \"A\" { }");
    assert_eq!(
        room.play("idle.acta", "puppet:able", &[]).reason(),
        "source-ended"
    );
}

#[test]
fn trace_prints_each_language_case_or_fails_as_it_should() {
    let cases =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/acta/tests/acta/cases");
    let room = Room::new();
    let mut count = 0;
    for entry in std::fs::read_dir(cases).unwrap() {
        let script = entry.unwrap().path();
        if script.extension().is_some_and(|ending| ending == "acta") {
            let ran = room.run(&[
                "trace".into(),
                script.clone(),
                script.with_extension("inputs"),
            ]);
            match std::fs::read_to_string(script.with_extension("trace")) {
                Ok(trace) => assert_eq!(ran.ok(), trace, "{}", script.display()),
                Err(_) => {
                    let wanted = std::fs::read_to_string(script.with_extension("error"))
                        .unwrap()
                        .to_lowercase();
                    let says_it = wanted
                        .lines()
                        .all(|line| ran.err.to_lowercase().contains(line));
                    assert!(
                        ran.code == 1 && says_it,
                        "{}: {}",
                        script.display(),
                        ran.err
                    );
                }
            }
            count += 1;
        }
    }
    assert!(count >= 30);
}

#[test]
fn the_vocabulary_page_is_up_to_date() {
    assert!(
        Room::new().run(&["vocabulary"]).ok() == include_str!("../../../docs/vocabulary.md"),
        "run `make docs`"
    );
}
