//! A restore joins two machines' records. It loses nothing of either, and brings back nothing that
//! was erased.

use std::fs;

use serde_json::json;

use super::{PASSWORD, tree};
use crate::support::{Ends, Room};
use crate::waiting::{signal, wait_for_exit, wait_until};

#[test]
fn two_children_with_one_id_stay_two_children() {
    let here = Room::with_zoe();
    let there = Room::new();
    here.does("child set c07 --seated");
    there.does("child add c07 --name Alex");
    let zoes = here.plays_as("c07");
    let alexs = there.plays_as("c07");
    let kiosk = here.text("data/kiosk.json");
    let backup = there.back_up("b.zip");

    let ran = here.restore(&backup);
    assert!(
        ran.err
            .contains("\"c07\" is not the child who has that ID here"),
        "{}",
        ran.err
    );
    let listed = here.does("child");
    let ["c07", alex] = listed.lines().collect::<Vec<_>>()[..] else {
        panic!("{listed}")
    };
    assert_eq!(here.child("c07")["profile"]["name"], "Zoë Martin");
    assert_eq!(here.child("c07")["profile"]["seated"], true);
    assert_eq!(here.child(alex)["profile"]["name"], "Alex");
    assert_eq!(here.ids("--child c07"), [zoes]);
    assert_eq!(here.ids(&format!("--child {alex}")), [&*alexs]);
    assert_eq!(here.text("data/kiosk.json"), kiosk);
    here.does(&format!("replay {alexs}"));

    assert_eq!(
        here.restore(&backup).ok(),
        "restored 0 children and 0 sessions\n"
    );
    there.does("child set c07 --calm");
    here.restore(&there.back_up("later.zip")).ok();
    assert_eq!(here.does("child"), listed);
    assert_eq!(here.child(alex)["profile"]["calm"], true);
    assert_eq!(here.child("c07")["profile"]["calm"], false);
}

#[test]
fn two_children_with_one_id_and_one_name_stay_two_children() {
    let here = Room::with_zoe();
    let there = Room::with_zoe();
    here.restore(&there.back_up("b.zip")).ok();
    assert_eq!(here.does("child").lines().count(), 2);
}

#[test]
fn erasing_a_child_on_one_kiosk_spares_the_child_who_has_that_id_on_another() {
    let here = Room::with_zoe();
    let there = Room::new();
    let session = here.plays_as("c07");
    there.does("child add c07 --name Alex");
    there.does("erase c07 --yes");
    here.restore(&there.back_up("b.zip")).ok();
    assert_eq!(here.ids("--child c07"), [session]);
}

#[test]
fn a_withdrawal_stands_although_the_clock_was_set_back() {
    let room = Room::with_zoe();
    room.does("child consent c07 records --by Parent");
    room.plays_as("c07");
    let backup = room.back_up("a.zip");
    room.run_at(
        -1,
        &[
            "child",
            "consent",
            "c07",
            "records",
            "--by",
            "Parent",
            "--withdraw",
        ],
    )
    .ok();
    room.restore(&backup).ok();
    assert!(room.does("child list --long").contains("consent withdrawn"));
    room.does("export --out e");
    assert_eq!(room.text("e/sessions.csv").lines().count(), 1);
}

#[test]
fn mending_a_damaged_profile_from_an_older_backup_undoes_no_withdrawal() {
    let room = Room::with_zoe();
    room.does("child consent c07 records --by Parent");
    room.plays_as("c07");
    let backup = room.back_up("a.zip");
    room.does("child consent c07 records --by Parent --withdraw");
    room.write("data/children/c07.json", "{");
    room.run(&["child", "show", "c07"])
        .refuses(&["Restore a backup"]);
    let ran = room.restore(&backup);
    assert!(
        ran.err.contains("check their limits and consent"),
        "{}",
        ran.err
    );
    assert_eq!(room.child("c07")["profile"]["name"], "Zoë Martin");
    assert!(room.does("child list --long").contains("consent withdrawn"));
}

#[test]
fn what_each_kiosk_changed_in_one_session_is_kept() {
    let here = Room::with_zoe();
    let there = Room::new();
    here.plays_as("c07");
    there.restore(&here.back_up("a.zip")).ok();
    there.does("sessions set last --minutes 20");
    there.does("sessions set last --note Tired");
    here.does("correct last 1 --score 0");
    let backups = [there.back_up("b.zip"), here.back_up("a2.zip")];
    for (room, backup) in [&here, &there].into_iter().zip(backups) {
        room.restore(&backup).ok();
        let session = &room.listed("")[0];
        let changed = [
            &session["minutes"],
            &session["note"],
            &session["unprompted"],
        ];
        assert_eq!(changed, [&json!(20.0), &json!("Tired"), &json!(7)]);
    }
}

#[test]
fn what_each_kiosk_changed_in_one_profile_is_kept() {
    let here = Room::with_zoe();
    let there = Room::new();
    there.restore(&here.back_up("a.zip")).ok();
    here.does("child set c07 --forbid jump");
    there.does("child set c07 --wait 20");
    there.does("child goal c07 Balance");
    here.restore(&there.back_up("b.zip")).ok();
    let child = here.child("c07");
    assert_eq!(child["profile"]["forbid"], json!(["jump"]));
    assert_eq!(child["profile"]["wait_s"], 20.0);
    assert_eq!(child["goals"][0]["name"], "Balance");
}

#[test]
fn a_recording_that_is_damaged_or_missing_is_mended() {
    let room = Room::with_zoe();
    let id = room.plays_as("c07");
    let backup = room.back_up("a.zip");
    for name in ["senses.jsonl.gz", "game.zip", "log.jsonl"] {
        let path = room.path(format!("data/sessions/{id}/{name}"));
        let whole = fs::read(&path).unwrap();
        for is_deleted in [false, true] {
            // The stored game is a link that other sessions share, so it is not written through.
            fs::remove_file(&path).unwrap();
            if !is_deleted {
                fs::write(&path, &whole[..100]).unwrap();
            }
            assert_eq!(
                room.restore(&backup).ok(),
                "restored 0 children and 1 session\n",
                "{name}"
            );
            assert!(fs::read(&path).unwrap() == whole, "{name}");
        }
    }
    room.does("replay last");
}

#[test]
fn an_erased_child_stays_erased_in_either_order_of_restores() {
    let first = Room::with_zoe();
    first.plays_as("c07");
    let before = first.back_up("1.zip");
    first.does("erase c07 --yes");
    let after = first.back_up("2.zip");
    for backups in [[&before, &after], [&after, &before]] {
        let room = Room::new();
        for backup in backups {
            room.restore(backup).ok();
        }
        assert_eq!(room.does("child list --all"), "");
        assert!(room.ids("").is_empty());
        assert!(
            room.contents("data")
                .iter()
                .all(|(_, text)| !text.contains("Martin"))
        );
    }
}

#[test]
fn a_backup_that_erases_one_child_still_brings_the_others() {
    let here = Room::with_zoe();
    let there = Room::new();
    there.restore(&here.back_up("a.zip")).ok();
    there.does("erase c07 --yes");
    there.does("child add c08");
    let session = there.plays_as("c08");
    here.restore(&there.back_up("b.zip")).ok();
    assert_eq!(here.does("child"), "c08\n");
    assert_eq!(here.ids(""), [session]);
}

#[test]
fn an_interrupted_restore_leaves_no_second_copy() {
    let old = Room::with_zoe();
    let new = Room::new();
    fs::File::create(old.path("data/filler"))
        .unwrap()
        .set_len(200 << 20)
        .unwrap();
    let backup = old.back_up("a.zip");
    let copies = || {
        tree(&new.path("data"))
            .iter()
            .filter(|path| path.ends_with("c07.json"))
            .count()
    };

    let mut restore = new.command(&["restore", backup.to_str().unwrap()]);
    let mut process = Ends(restore.env("PLAYWALL_PASSWORD", PASSWORD).spawn().unwrap());
    wait_until("the profile has been unpacked", || copies() > 0);
    signal(process.0.id(), "KILL");
    wait_for_exit(&mut process.0);

    new.restore(&backup).ok();
    assert_eq!(copies(), 1);
    assert_eq!(new.does("child"), "c07\n");
}
