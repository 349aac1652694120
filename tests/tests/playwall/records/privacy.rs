//! Permissions, erasure, retention, backup and restore.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::tree;
use crate::support::{Ran, Room, asking_for, json_lines};
use crate::waiting::output_of;

/// Two children. The first has a photo, a game of their own, and a session that was really the
/// other's.
fn clinic() -> Room {
    let room = Room::new();
    room.write("password", "four words go here");
    room.does("child add kid1 --name Robin --photos keep --consent-by Mother");
    room.does("child add kid2 --name Alex");
    room.write(
        "own.acta",
        format!("// For Robin\n{}", asking_for("arms-up")),
    );
    room.session("own.acta --source sim:able --child kid1");
    room.session("statues --source puppet:able --child kid1");
    room.does("sessions move last kid2");
    room.session("statues --source puppet:able --child kid2");
    room
}

fn photos(room: &Room) -> usize {
    tree(&room.path("data"))
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "jpg"))
        .count()
}

fn assert_private(room: &Room, folder: &str) {
    for path in tree(&room.path(folder)) {
        assert_eq!(
            fs::metadata(&path).unwrap().permissions().mode() & 0o077,
            0,
            "{path:?}"
        );
    }
}

fn assert_forgotten(room: &Room) {
    for (path, text) in room.contents("data") {
        let traces = ["Robin", "Mother", "kid1"]
            .map(|word| text.contains(word) || path.to_str().unwrap().contains(word));
        assert_eq!(
            traces,
            [false, false, path.ends_with("audit.jsonl")],
            "{path:?}"
        );
    }
    assert_eq!(
        (
            photos(room),
            room.ids("").len(),
            room.ids("--child kid2").len()
        ),
        (0, 2, 2)
    );
}

#[test]
fn erasing_a_child_leaves_only_the_record_that_it_was_done() {
    let room = clinic();
    room.does("export --out out");
    room.does("report --out out/r.html");
    for folder in ["data", "out"].iter() {
        assert_private(&room, folder);
    }
    let damaged = room.stored("kid1", "2020-03-01", "m");
    room.change_log(&damaged, |log| log[3..].into());
    room.run(&["erase", "kid1"])
        .refuses(&["2 sessions and 1 photo,", "--yes"]);
    assert_eq!(photos(&room), 1);
    room.does("erase kid1 --yes --by Lead");
    assert_forgotten(&room);
    let deed = json_lines(&room.does("audit")).pop().unwrap();
    assert!(deed["act"] == "erase-child" && deed["by"] == "Lead");
    for id in room.ids("").iter() {
        _ = room.does(&format!("replay {id}"));
    }
    room.run(&["erase", "kid1", "--yes"])
        .refuses(&["nothing is stored"]);
}

#[test]
fn photos_can_be_erased_alone_and_no_backup_brings_them_back() {
    let room = clinic();
    room.does("backup --out b.zip --password-file password");
    room.does("erase --child kid1 --photos --yes");
    assert_eq!(
        (photos(&room), room.ids("").len(), room.does("child")),
        (0, 3, "kid1\nkid2\n".into())
    );
    fs::remove_dir_all(room.path("data/sessions")).unwrap();
    room.does("restore b.zip --password-file password");
    assert_eq!((photos(&room), room.ids("").len()), (0, 3));
}

#[test]
fn erase_takes_nothing_outside_the_data_folder() {
    let room = clinic();
    room.write("elsewhere/log.jsonl", "");
    for name in [
        "elsewhere",
        "./elsewhere",
        "data/sessions/..",
        "data/sessions/",
    ] {
        room.run(&["erase", "--session", name, "--yes"])
            .refuses(&["not a session"]);
    }
    assert_eq!(room.ids("").len(), 3);
}

#[test]
fn a_backup_restores_everything_onto_a_replacement_machine() {
    let old = clinic();
    let new = Room::new();
    let before = old.contents("data");
    let zip = old.path(
        old.does("backup --out stick --password-file password")
            .trim(),
    );
    new.write("password", "four words go here");
    let restore = || {
        new.run(&[
            "restore",
            zip.to_str().unwrap(),
            "--password-file",
            "password",
        ])
        .ok()
    };
    assert_eq!(restore(), "restored 2 children and 3 sessions\n");
    let without_audit =
        |files: Vec<(std::path::PathBuf, String)>| files.into_iter().skip(1).collect::<Vec<_>>();
    assert!(new.text("data/audit.jsonl").starts_with(&before[0].1));
    assert_eq!(without_audit(new.contents("data")), without_audit(before));
    assert_private(&new, "data");

    new.does("correct last 1 --score 0");
    new.does("child set kid2 --seated");
    assert_eq!(restore(), "restored 0 children and 0 sessions\n");
    assert!(
        new.does("sessions").contains("corrected")
            && new
                .text("data/children/kid2.json")
                .contains("\"seated\": true")
    );
    new.does("erase kid1 --yes");
    restore();
    assert_forgotten(&new);
}

#[test]
fn a_wrong_password_or_a_damaged_backup_changes_nothing() {
    let old = clinic();
    let new = Room::new();
    let bytes = fs::read(
        old.path(
            old.does("backup --out b.zip --password-file password")
                .trim(),
        ),
    )
    .unwrap();
    let refuses = |bytes: &[u8], password: &str, cause: &str| {
        new.write("b.zip", bytes);
        let mut restore = new.command(&["restore", "b.zip"]);
        Ran::from(output_of(restore.env("PLAYWALL_PASSWORD", password))).refuses(&[cause]);
        assert_eq!(new.contents("data"), []);
    };
    refuses(&bytes, "other words", "password is wrong");
    refuses(&bytes[..bytes.len() / 2], "four words go here", "cut short");
    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 1;
    refuses(&flipped, "four words go here", "cannot be unpacked");
    let export = old.does("export --out e.zip --password-file password");
    refuses(
        &fs::read(old.path(export.trim())).unwrap(),
        "four words go here",
        "not a backup",
    );
}

#[test]
fn play_erases_what_has_just_expired_and_distrusts_a_clock_that_expires_much_more() {
    let room = Room::new();
    let days_ago = |days: i64| {
        (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24 * days))
            .strftime("%F")
            .to_string()
    };
    let [ancient, expired, kept] =
        [400, 103, 97].map(|days| room.stored("c1", &days_ago(days), "m"));
    assert_eq!(
        room.does("retention 100"),
        "sessions are kept for 100 days\n"
    );
    let ran = room.run(&[
        "play",
        "statues",
        "--source",
        "puppet:able",
        "--headless",
        "--fast",
    ]);
    assert!(ran.err.contains("clock may be wrong"), "{}", ran.err);
    assert_eq!(room.ids("--real"), [&*ancient, &expired, &kept]);
    room.does(&format!("erase --session {ancient} --yes"));
    room.session("statues --source puppet:able");
    assert_eq!(room.ids("--real"), [kept]);
    room.does("retention 10");
    room.does("erase --expired --yes");
    assert_eq!((room.ids("--real").len(), room.ids("").len()), (0, 2));
    room.run(&["retention", "soon"])
        .refuses(&["number of days"]);
}
