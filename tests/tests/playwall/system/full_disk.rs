//! A real disk that is full.

use std::fs;

use crate::disk::{fill, small_disk};
use crate::records::survival::{PLAY, kill_sessions};
use crate::support::{Room, asking_for};

#[test]
#[ignore = "mounts a small disk"]
fn every_trial_that_was_reported_survives_a_kill_and_play_goes_on() {
    let room = Room::new();
    let _disk = small_disk(&room, "data");
    room.session("mimesis --source puppet:able");
    fill(&room, "data");
    kill_sessions(&room, 200);
    fill(&room, "data");
    let ran = room.run(&PLAY);
    assert!(
        ran.err.contains("the log is safe") && ran.err.matches("warning").count() == 1,
        "{}",
        ran.err
    );
    assert_eq!(room.log(&ran.ok()).trials().len(), 24);
    fill(&room, "data");
    room.does("correct last 1 --score 2");
    room.does("erase --session last --yes");
}

#[test]
#[ignore = "mounts a small disk"]
fn with_no_room_at_all_the_child_still_plays_to_the_end_and_no_trial_is_called_saved() {
    let room = Room::new();
    let _disk = small_disk(&room, "data");
    fill(&room, "data");
    let ran = room.run(&PLAY);
    assert!(
        !ran.err.contains("saved") && ran.err.contains("will wait in memory"),
        "{}",
        ran.err
    );
    ran.refuses(&["make room"]);
    assert_eq!(room.ids(""), [""; 0]);
}

#[test]
#[ignore = "mounts a small disk"]
fn a_stick_that_cannot_be_written_is_said_to_be_so_and_its_games_are_still_installed() {
    let room = Room::new();
    let _disk = small_disk(&room, "stick");
    room.write("stick/good.acta", asking_for("bow"));
    room.write("stick/bad.acta", "State");
    fill(&room, "stick");
    let ran = room.run(&["import", "stick"]);
    assert!(
        ran.err.contains("full or read-only") && ran.out.contains("good: installed"),
        "{}",
        ran.err
    );
    assert_eq!(fs::read_dir(room.path("stick")).unwrap().count(), 3);
}

#[test]
#[ignore = "mounts a small disk"]
fn a_full_disk_leaves_the_installed_game_alone() {
    let room = Room::new();
    let _disk = small_disk(&room, "data");
    room.write("stick/reach.acta", asking_for("arms-up"));
    room.run(&["import", "stick"]).ok();
    fill(&room, "data");
    room.write("stick/reach.acta", asking_for("squat"));
    room.run(&["import", "stick"]).refuses(&["make room"]);
    fs::remove_file(room.path("data/.filler")).unwrap();
    assert_eq!(
        room.play("reach", "puppet:able", &[]).all("trial")[0]["posture"],
        "arms-up"
    );
}
