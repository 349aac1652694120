//! Goals choose a visit's games, and what those games ask for.

use serde_json::{Value, json};

use super::{room_with_goal, standings};
use crate::support::{Log, Room};
use crate::visits::replay_each;

/// An able simulated child plays a visit of these `activities`.
fn visit(room: &Room, activities: &str) -> Vec<Log> {
    room.does(&format!("child visit c {activities} --tokens 0"));
    let printed =
        room.does("play --visit --child c --source puppet:able --seed 3 --headless --fast");
    printed.lines().map(|path| room.log(path)).collect()
}

fn trials_of<'a>(log: &'a Log, posture: &str) -> Vec<&'a Value> {
    let trials = log.all("trial").into_iter();
    trials.filter(|trial| trial["posture"] == posture).collect()
}

#[test]
fn a_child_with_no_list_gets_one_from_their_goals_and_a_therapists_list_stands() {
    let room = room_with_goal("--template one-leg");
    room.does("child goal c H --template following");
    let activities = || room.json(&["child", "visit", "c"])["activities"].take();
    assert_eq!(
        activities(),
        json!([
            "paint:3",
            "flamingo:4",
            "dance:4",
            "break:1",
            "copy-me:4",
            "paint,bubbles:4"
        ])
    );
    let ran = room.run(&["child", "visit", "c", "dance:2"]);
    assert!(
        ran.err.contains("measures the goal “G”. Add flamingo"),
        "{}",
        ran.err
    );
    assert!(!ran.err.contains("“H”"), "{}", ran.err);
    assert_eq!(activities(), json!(["dance:2"]));
}

#[test]
fn the_list_that_goals_have_built_is_played() {
    let room = room_with_goal("--template one-leg");
    room.does("child set c --longest 0.2");
    let printed =
        room.does("play --visit --child c --source puppet:able --seed 3 --headless --fast");
    let second = room.log(printed.lines().nth(1).unwrap());
    assert_eq!(second.0[0]["game"], "flamingo");
}

#[test]
fn an_able_child_meets_a_goal_of_each_measure_in_one_short_visit_that_replays() {
    let room = room_with_goal("--template one-leg --target 9");
    for (name, flags) in [
        ("copying", "--postures wave"),
        ("clapping", "--target 20"),
        ("sequence", "--target 4"),
        ("reach-out", ""),
        ("reach-up", "--side right"),
        ("lifting", ""),
        ("weaker-arm", "--target 30"),
        ("washing-hands", "--most-help spoken"),
        ("following", ""),
    ] {
        room.does(format!("child goal c {name} --template {name} {flags}").trim());
    }
    let logs = visit(
        &room,
        "flamingo:0.6 mimesis:0.5 safari:1.6 bubbles:0.6 washing-hands:0.5 dance:0.6 paint:0.4",
    );
    for standing in standings(&room, "--simulated") {
        assert_eq!(standing["days"][0]["met"], true, "{standing}");
    }
    // The child stands on the left leg by lifting the right.
    let for_goal = trials_of(&logs[0], "one-leg")[1];
    assert_eq!(for_goal["side"], "right");
    assert_eq!(for_goal["to_hold_s"], 9.0);
    replay_each(&room);
}

#[test]
fn a_goal_never_overrides_the_childs_limits() {
    let room = room_with_goal("--template one-leg");
    room.does("child goal c H --postures squat,wave");
    room.does("child set c --forbid one-leg,squat");
    let logs = visit(&room, "flamingo:0.5 mimesis:0.5");
    assert!(logs[0].all("trial").len() > 1);
    assert!(trials_of(&logs[0], "one-leg").is_empty());
    assert!(trials_of(&logs[1], "squat").is_empty());
    assert!(!trials_of(&logs[1], "wave").is_empty());
    let ran = room.run(&["child", "visit", "c"]);
    assert!(ran.err.contains("rule out the goal “G”"), "{}", ran.err);
}
