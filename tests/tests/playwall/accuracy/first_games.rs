//! Real people's skeletons play `paint`, `copy-me` and `bubbles`, and an empty room does not.

use super::shared;
use crate::support::{Log, Room};

/// Three children, and an adult in a wheelchair who raises an arm to the side.
const MOVERS: [&str; 4] = [
    "kinder-gator/Fly-like-a-bird/child_p106",
    "kinder-gator/Do-two-jumping-jacks/child_p337",
    "kinder-gator/Wave-your-hand/child_p723",
    "wheelchair/217_18_4_1_1_wheelchair",
];

/// A room with a child, "c", whom Max does not ask whether they want to play.
fn room() -> Room {
    let room = Room::new();
    room.run(&["child", "add", "c"]).ok();
    room.run(&["child", "set", "c", "--invite=no"]).ok();
    room
}

fn play(game: &str, recording: &str) -> Log {
    let source = shared(&format!("data/skeletons/{recording}.csv.gz"));
    let room = room();
    if recording.starts_with("wheelchair") {
        room.run(&["child", "set", "c", "--seated"]).ok();
    }
    let log = room.play(game, &source, &["--child", "c", "--seed", "1"]);
    assert!(log.all("error").is_empty(), "{game} {recording}");
    log
}

fn matches(log: &Log) -> usize {
    let trials = log.all("trial").into_iter();
    trials.filter(|trial| trial["outcome"] == "matched").count()
}

#[test]
#[ignore = "needs the shared folder"]
fn real_people_paint_and_never_miss() {
    for recording in MOVERS {
        let log = play("paint", recording);
        assert!(matches(&log) >= 3, "{recording}");
        let is_a_miss = |trial: &String| trial.starts_with("missed");
        assert!(!log.trials().iter().any(is_a_miss), "{recording}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn max_names_what_real_people_do_and_offers_it_back() {
    for (recording, action) in MOVERS
        .into_iter()
        .zip(["flap", "jump", "wave", "one-arm-up"])
    {
        let log = play("copy-me", recording);
        let notes = log.all("note");
        assert!(notes.iter().any(|it| it["value"] == action), "{recording}");
        assert!(matches(&log) >= 1, "{recording}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn real_peoples_hands_pop_bubbles() {
    for recording in MOVERS {
        let log = play("bubbles", recording);
        assert!(matches(&log) >= 1, "{recording}");
        for trial in log.all("trial") {
            let has_reach = trial["reach_cm"].is_number() && trial["side"].is_string();
            assert_eq!(has_reach, trial["outcome"] == "matched", "{recording}");
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn through_the_tracker_bubbles_settle_at_the_reach_of_a_weak_left_arm() {
    const TRUE_REACH_CM: f64 = 28.5;
    let flags = ["--work-arm", "left", "--seed", "1"];
    let log = Room::new().play("bubbles", "sim:weak-left", &flags);
    let mut pops = log.all("trial");
    let tries = pops.len();
    pops.retain(|trial| trial["outcome"] == "matched");
    assert!(pops.len() >= 20 && pops.iter().all(|pop| pop["side"] == "left"));
    let success = pops.len() as f64 / tries as f64;
    let last_ten = pops.iter().rev().take(10);
    let total_cm: f64 = last_ten.map(|pop| pop["reach_cm"].as_f64().unwrap()).sum();
    let mean_cm = total_cm / 10.0;
    println!("{success:.2} of {tries} tries popped; the last ten at {mean_cm} cm");
    assert!((0.7..=0.9).contains(&success));
    assert!((mean_cm - TRUE_REACH_CM).abs() < 10.0);
}

#[test]
#[ignore = "needs the shared folder"]
fn a_film_of_an_empty_room_starts_no_session() {
    let film = shared("data/video/groups/empty-room.mp4");
    for game in ["paint", "copy-me", "bubbles"] {
        let room = room();
        let play = ["play", game, "--child", "c", "--headless", "--fast"];
        let ran = room.run(&[&play[..], &["--source", &film]].concat());
        assert!(ran.err.contains("never began a session"), "{game}");
        let log = room.log(&ran.ok());
        assert!(log.trials().is_empty() && log.said().is_empty(), "{game}");
    }
}
