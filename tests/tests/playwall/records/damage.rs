//! Damage is named, and never undoes a correction or an erasure in silence.

use crate::support::Room;

#[test]
fn a_damaged_correction_is_named_and_a_backup_mends_it() {
    let room = Room::with_zoe();
    let id = room.plays_as("c07");
    room.does("correct last 1 --score 0");
    let backup = room.back_up("a.zip");
    let line = room.damage(&format!("data/sessions/{id}/log.jsonl"), None);

    let warning = format!("session {id} is damaged at line {line}");
    for command in [
        &["sessions", "show", "last"][..],
        &["replay", "last"],
        &["export", "--out", "e"],
    ] {
        let ran = room.run(command);
        assert!(
            ran.code == 0 && ran.err.contains(&warning),
            "{command:?}: {}",
            ran.err
        );
    }
    room.report("last").assert_says(&warning);
    room.report("--child c07")
        .assert_says(&format!("is damaged: {id}"));

    room.restore(&backup).ok();
    let ran = room.run(&["sessions", "show", "last"]);
    assert!(
        ran.err.is_empty() && ran.out.contains("corrected from matched"),
        "{}",
        ran.err
    );
}

#[test]
fn a_damaged_audit_line_is_named_and_the_erased_child_stays_erased() {
    let room = Room::with_zoe();
    room.plays_as("c07");
    let backup = room.back_up("a.zip");
    room.does("erase c07 --yes");
    let line = room.damage("data/audit.jsonl", None);
    for ran in [room.run(&["audit"]), room.restore(&backup)] {
        assert!(
            ran.code == 0 && ran.err.contains(&format!("is damaged at line {line}")),
            "{}",
            ran.err
        );
    }
    assert_eq!(room.does("child list --all"), "");
    assert!(room.ids("").is_empty());
}

#[test]
fn a_damaged_session_expires() {
    let room = Room::new();
    let fresh = room.plays_as("guest");
    let old = room
        .run_at(
            -40,
            &["play", "--source", "puppet:able", "--headless", "--fast"],
        )
        .ok();
    room.damage(old.trim(), Some(1));
    room.damage(&format!("data/sessions/{fresh}/log.jsonl"), Some(1));
    room.does("retention 30");
    assert_eq!(
        room.does("erase --expired --yes"),
        "erased 1 session and 0 photos\n"
    );
    assert!(!room.path(old.trim()).exists());
    assert!(room.path(format!("data/sessions/{fresh}")).exists());
}

#[test]
fn whatever_play_writes_can_be_listed_and_erased() {
    let room = Room::with_zoe();
    let script = r#"var a = "abcdefg"; var n = 0;
        when (n < 13) { a = a + a; n += 1; }
        State "A" { Note("a", a); when (Time > 0) { if (Count < 1250) { NextState = "A"; } else { EndSession(); } } }"#;
    room.write("long.acta", script);
    let id = room.session("long.acta --source puppet:able --child c07");
    assert_eq!(room.ids("--child c07"), [&*id]);
    room.does("erase c07 --yes");
    assert!(!room.path(format!("data/sessions/{id}")).exists());
}
