//! `import`, which is what the kiosk does with a stick.

use std::fs;
use std::process::Command;

use crate::authoring::zipped;
use crate::disk::run_unable_to_write;
use crate::support::{Ran, Room, asking_for, binary};
use crate::waiting::output_of;

fn import(room: &Room) -> Ran {
    room.run(&["import", "stick"])
}

/// The posture that the installed game asks for.
fn asks(room: &Room, game: &str) -> String {
    room.play(game, "puppet:able", &[]).all("trial")[0]["posture"]
        .as_str()
        .unwrap()
        .into()
}

fn with_one_installed() -> Room {
    let room = Room::new();
    room.write("stick/reach.acta", asking_for("arms-up"));
    import(&room).ok();
    room
}

#[test]
fn files_folders_and_zips_are_found_among_litter_and_holiday_photos() {
    let room = Room::new();
    let script = asking_for("arms-up").replace("\"arms-up\"", "“arms-up”");
    let wide: Vec<u8> = format!("\u{feff}{script}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    room.write("stick/One.ACTA.txt", wide);
    room.write(
        "stick/Therapy/Spring/Two/GAME.ACTA",
        format!("\u{feff}{}", script.replace('\n', "\r\n")),
    );
    room.write(
        "stick/three.zip",
        zipped(&[
            ("Three/game.acta", script.as_bytes()),
            ("__MACOSX/Three/._game.acta", b"\0"),
        ]),
    );
    room.write("stick/holiday.zip", zipped(&[("beach.jpg", b"")]));
    for litter in [
        "._One.ACTA",
        ".Trashes/old.acta",
        "System Volume Information/a.acta",
        "__MACOSX/b.acta",
        "$RECYCLE.BIN/c.acta",
    ] {
        room.write(&format!("stick/{litter}"), "not a game");
    }
    for number in 0..50_000 {
        room.write(&format!("stick/DCIM/{number}.jpg"), "");
    }
    let names = |out: String| {
        out.lines()
            .map(|line| line.split(" (").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names(import(&room).ok()),
        ["one: installed", "three: installed", "two: installed"]
    );
    assert_eq!(
        names(import(&room).ok()),
        ["one: unchanged", "three: unchanged", "two: unchanged"]
    );
    fs::remove_dir_all(room.path("stick")).unwrap();
    assert_eq!(
        ["one", "Two", "three"].map(|game| asks(&room, game)),
        ["arms-up"; 3]
    );
}

#[test]
fn a_broken_game_replaces_nothing_and_gets_a_page_until_it_is_mended() {
    let room = with_one_installed();
    let page = room.path("stick/reach.acta - problems.html");
    room.write(
        "stick/reach.acta",
        asking_for("squat").replace("= \"Ask\"", "= \"<b>Aks\""),
    );
    room.write("stick/other.acta", asking_for("bow"));
    let ran = import(&room);
    assert!(
        ran.code == 1
            && ran.out.contains("other: installed")
            && ran.out.contains("reach: not installed"),
        "{}",
        ran.out
    );
    let text = room.text(&page);
    assert!(
        text.contains("reach.acta:1:")
            && text.contains("&lt;b&gt;Aks")
            && !text.contains("<b>")
            && !text.contains("stick/"),
        "{text}"
    );
    assert_eq!(asks(&room, "reach"), "arms-up");

    room.write("stick/reach.acta", asking_for("squat"));
    assert!(import(&room).ok().contains("reach: updated"));
    assert!(asks(&room, "reach") == "squat" && !page.exists());
}

#[test]
fn a_mistake_that_only_some_children_would_meet_is_found_by_the_simulated_ones() {
    let room = Room::new();
    let script = asking_for("arms-up").replace("EndTrial();", "Note(\"rate\", 1 / none);");
    room.write("stick/late.acta", format!("var none = 0;\n{script}"));
    import(&room).refuses(&["late.acta:5", "simulated child who needs help"]);
    assert!(!room.path("data/games/late.zip").exists());
}

#[test]
fn links_escapes_and_twins_are_refused_by_name() {
    let script = asking_for("arms-up");
    let refuses = |fill: &dyn Fn(&Room), words: &[&str]| {
        let room = Room::new();
        room.write("outside.acta", &script);
        room.write("stick/notes.txt", "");
        fill(&room);
        import(&room).refuses(words);
        assert!(!room.path("data/games/a.zip").exists() || words.contains(&"same name"));
    };
    refuses(
        &|room| std::os::unix::fs::symlink("../outside.acta", room.path("stick/a.acta")).unwrap(),
        &["a.acta is a link"],
    );
    refuses(
        &|room| {
            room.write(
                "stick/a.zip",
                zipped(&[("game.acta", script.as_bytes()), ("../x.wav", b"")]),
            )
        },
        &["../x.wav"],
    );
    refuses(
        &|room| {
            room.write(
                "stick/a.acta",
                script.replace("EndTrial()", "PlaySound(\"../x.wav\")"),
            )
        },
        &["../x.wav"],
    );
    refuses(
        &|room| room.write("stick/a.acta.docx", "PK\x03\x04"),
        &["Word"],
    );
    let twins = |room: &Room| {
        ["a.acta", "old/A.acta"]
            .into_iter()
            .zip(["bow", "squat"])
            .for_each(|(at, it)| room.write(&format!("stick/{at}"), asking_for(it)))
    };
    refuses(&twins, &["same name", "rename"]);
}

#[test]
fn oversized_input_is_refused_under_a_memory_cap() {
    let room = Room::new();
    let mut bomb = zipped(&[
        ("game.acta", asking_for("bow").as_bytes()),
        ("song.wav", &[0; 1000]),
    ]);
    // The last entry in the zip's own list now claims to unpack to 3 GB.
    let entry = bomb
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&3_000_000_000u32.to_le_bytes());
    room.write("stick/bomb.zip", bomb);
    room.write("stick/film/game.acta", asking_for("bow"));
    fs::create_dir(room.path("data")).unwrap();
    for huge in [
        "stick/huge.acta",
        "stick/film/song.wav",
        "data/device.ron",
        "list.csv",
    ] {
        fs::File::create(room.path(huge))
            .unwrap()
            .set_len(8 << 30)
            .unwrap();
    }
    let capped = |line: &str| {
        let mut shell = Command::new("sh");
        shell
            .args([
                "-c",
                &format!("ulimit -d 150000; exec \"$0\" --data data {line}"),
            ])
            .arg(binary());
        Ran::from(output_of(shell.current_dir(room.path(""))))
    };
    let ran = capped("import stick");
    assert!(
        ran.code == 1 && ran.out.matches("not installed").count() == 3,
        "{}",
        ran.err
    );
    assert!(
        ran.err.matches("200 MB, counting song.wav").count() == 2 && ran.err.contains("1 MiB"),
        "{}",
        ran.err
    );
    capped("child import list.csv").refuses(&["1 MiB"]);
    assert!(
        capped("play --source puppet:able --headless --fast")
            .err
            .contains("device.ron is too large")
    );
}

#[test]
fn a_stick_that_was_pulled_out_half_way_leaves_the_installed_game_alone() {
    let room = with_one_installed();
    fs::remove_file(room.path("stick/reach.acta")).unwrap();
    let whole = zipped(&[("game.acta", asking_for("squat").as_bytes())]);
    room.write("stick/reach.zip", &whole[..whole.len() / 2]);
    import(&room).refuses(&["reach.zip", "again"]);
    fs::remove_dir_all(room.path("stick")).unwrap();
    import(&room).refuses(&["plug the stick in again"]);
    assert_eq!(asks(&room, "reach"), "arms-up");
}

#[test]
fn when_nothing_can_be_written_it_is_said_and_the_installed_game_is_left_alone() {
    let room = with_one_installed();
    room.write("stick/reach.acta", asking_for("squat"));
    room.write("stick/bad.acta", "State");
    let ran = run_unable_to_write(&room, "import stick");
    assert!(
        ran.code == 1 && ran.err.contains("full or read-only") && ran.err.contains("make room"),
        "{}",
        ran.err
    );
    assert_eq!(fs::read_dir(room.path("stick")).unwrap().count(), 2);
    assert_eq!(asks(&room, "reach"), "arms-up");
}

#[test]
fn a_script_that_does_nothing_replaces_no_game() {
    for script in ["", "\u{feff}\r\n", "// To be written.\n", "var a = 1;"] {
        let room = Room::new();
        room.write("stick/mimesis.acta", script);
        let ran = import(&room);
        assert_eq!(ran.code, 1, "{script:?}: {}", ran.out);
        assert!(!room.path("data/games/mimesis.zip").exists(), "{script:?}");
        assert_eq!(room.play("mimesis", "puppet:able", &[]).trials().len(), 8);
    }
}

#[test]
fn a_game_that_ends_at_once_gets_a_warning() {
    let room = Room::new();
    room.write(
        "stick/shop.acta",
        r#"State "A" { when (Time == 0) { EndSession(); } }"#,
    );
    let ran = import(&room);
    assert!(ran.err.contains("ends at once"), "{}", ran.err);
}

/// It compares two long texts in every step, and never ends.
pub const SLOW_SCRIPT: &str = r#"var a = "é"; var n = 0;
    when (n < 14) { a = a + a; n += 1; }
    State "A" { when (a + "x" == a + "y") { EndSession(); } when (Time == 5) { MaxSays("Hi"); NextState = "A"; } }"#;

#[test]
fn the_proof_gives_up_on_a_script_that_works_too_hard() {
    let room = Room::new();
    room.write("stick/slow.acta", SLOW_SCRIPT);
    let ran = import(&room);
    assert!(ran.err.contains("too much work"), "{}", ran.err);
}
