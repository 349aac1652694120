//! Profiles, and play that is fitted to them.

use std::collections::BTreeSet;

use crate::support::{Log, Room, asking_for};

/// A room with one child, "c", who has these settings.
fn room_with(settings: &str) -> Room {
    let room = Room::new();
    room.run(
        &["child", "add", "c"]
            .into_iter()
            .chain(settings.split_whitespace())
            .collect::<Vec<_>>(),
    )
    .ok();
    room
}

fn mimesis(settings: &str, source: &str) -> Log {
    room_with(settings).play("mimesis", source, &["--child", "C", "--seed", "3"])
}

fn fields<'a>(log: &'a Log, field: &str) -> BTreeSet<&'a str> {
    log.all("trial")
        .iter()
        .filter_map(|trial| trial[field].as_str())
        .collect()
}

#[test]
fn a_seated_child_is_offered_only_what_can_be_done_seated_and_is_followed_by_the_real_tracker() {
    let log = mimesis("--seated", "sim:able");
    assert_eq!(log.trials(), ["matched 1"; 7]);
    assert!(fields(&log, "posture").is_disjoint(&["one-leg", "squat", "touch-toes"].into()));
    assert_eq!(log.0[0]["profile"]["seated"], true);
}

#[test]
fn with_an_arm_left_out_max_shows_the_side_that_the_child_can_mirror() {
    let log = mimesis(
        "--leave-out left-arm --postures one-arm-up,one-arm-out,hand-on-nose,wave,clap,arms-up",
        "puppet:able",
    );
    assert_eq!(log.trials(), ["matched 1"; 5], "nobody claps with one hand");
    assert_eq!(
        (fields(&log, "side"), fields(&log, "shown_side")),
        (["both", "right"].into(), ["left"].into())
    );
}

#[test]
fn every_movement_can_be_played_in_mimesis() {
    let chosen = "--postures wave,clap,flap,jump,jumping-jack,march,bow";
    assert_eq!(
        mimesis(chosen, "puppet:needs-help").trials(),
        ["missed 1", "missed 2", "matched 3"].repeat(7)
    );
    assert_eq!(mimesis(chosen, "sim:able").trials(), ["matched 1"; 7]);
}

#[test]
fn the_starting_level_and_the_times_are_the_profiles() {
    let log = mimesis(
        "--start-level 2 --wait 6 --hold 2 --postures arms-up",
        "puppet:needs-help",
    );
    assert_eq!(log.trials(), ["missed 2", "matched 3"]);
    let seconds = |at: usize, field: &str| log.all("trial")[at][field].as_f64().unwrap();
    assert!(
        (7.5..7.8).contains(&seconds(0, "length_s")),
        "1.6 s to show it and 6 s to answer"
    );
    assert!((seconds(1, "length_s") - seconds(1, "response_s") - 2.0).abs() < 0.1);
}

#[test]
fn the_side_that_matters_is_the_one_that_is_logged() {
    for rule in ["mirrored", "anatomical"] {
        let log = mimesis(
            &format!("--side {rule} --postures one-arm-up,one-leg,wave"),
            "puppet:able",
        );
        assert_eq!(
            (log.trials().len(), fields(&log, "imitation")),
            (3, [rule].into())
        );
    }
}

#[test]
fn the_longest_session_ends_kindly_and_costs_the_child_no_miss() {
    let log = mimesis("--longest 0.25", "puppet:still");
    assert_eq!(
        (log.trials(), log.reason()),
        (vec!["interrupted 1".into()], "time-limit")
    );
    assert!(log.said().last().unwrap().contains("Thank you"));
}

#[test]
fn what_the_profile_forbids_is_never_shown_or_spoken_of_even_when_a_script_names_it() {
    let room = room_with("--forbid jump");
    room.write(
        "named.acta",
        asking_for("jumping-jack")
            .replace("when (Time", "MaxSays(CommandFor(\"jump\")); when (Time"),
    );
    room.write(
        "listed.acta",
        asking_for("x").replace(
            "DemonstrateStaticPose(\"x\")",
            "UsePoses(\"jump\"); DemonstrateStaticPose(CurrentPose)",
        ),
    );
    for game in ["named.acta", "listed.acta"] {
        let log = room.play(game, "puppet:able", &["--child", "c"]);
        assert_eq!(
            (log.trials(), fields(&log, "reason")),
            (vec!["skipped 1".into()], ["profile"].into())
        );
        assert!(log.said().is_empty());
        assert_eq!(room.play(game, "puppet:able", &[]).trials(), ["matched 1"]);
    }
}

#[test]
fn a_childs_name_is_spoken_but_never_logged() {
    let room = room_with("--name Al");
    room.write(
        "hi.acta",
        r#"State "A" { MaxSays("All right, " + ChildName + "!"); Note("who", ChildName); EndSession(); }"#,
    );
    let log = room.play("hi.acta", "puppet:able", &["--child", "c"]);
    assert_eq!(
        (log.said(), &log.all("note")[0]["value"]),
        (vec!["All right, {name}!"], &"{name}".into())
    );
    assert!(log.0[0]["profile"]["name"].is_null() && log.0[0]["child"] == "c");
}

#[test]
fn set_changes_what_is_named_and_a_refused_change_loses_nothing() {
    let room = room_with("--seated --wait 20 --forbid bow");
    room.run(&[
        "child",
        "set",
        "c",
        "--name",
        "=1+1 <b> O'Neil",
        "--forbid",
        "none",
    ])
    .ok();
    let shown = room.run(&["child", "show", "c"]).ok();
    let profile = &serde_json::from_str::<serde_json::Value>(&shown).unwrap()["profile"];
    assert!(
        profile["seated"] == true
            && profile["wait_s"] == 20.0
            && profile["name"] == "=1+1 <b> O'Neil"
    );
    assert_eq!(profile["forbid"], serde_json::json!([]));
    room.run(&["child", "set", "c", "--tolerance", "9"])
        .refuses(&["tolerance", "0.5 to 2"]);
    room.run(&["child", "set", "c", "--hold", "nan"])
        .refuses(&["hold"]);
    room.run(&["child", "set", "c", "--forbid", "jmup"])
        .refuses(&["did you mean \"jump\"?"]);
    room.run(&["child", "add", "C"]).refuses(&["already"]);
    assert_eq!(room.run(&["child", "add", "../c"]).code, 2);
    assert_eq!(
        (
            room.run(&["child", "show", "c"]).ok(),
            room.run(&["child"]).ok()
        ),
        (shown, "c\n".into())
    );
}

#[test]
fn a_mistyped_id_or_a_damaged_profile_is_refused_rather_than_played_without_its_limits() {
    let room = Room::new();
    room.run(&["child", "add", "robin7", "--forbid", "jump"])
        .ok();
    let play = |id| {
        room.run(&[
            "play",
            "--source",
            "puppet:able",
            "--headless",
            "--fast",
            "--child",
            id,
        ])
    };
    play("robin").refuses(&["did you mean \"robin7\"?"]);
    let stored = std::fs::read_to_string(room.path("data/children/robin7.json")).unwrap();
    room.write(
        "data/children/robin7.json",
        format!("\u{feff}{}", stored.replace('\n', "\r\n")),
    );
    play("robin7").ok();
    room.write(
        "data/children/robin7.json",
        stored.replace("forbid", "forbidd"),
    );
    play("robin7").refuses(&["robin7.json", "forbidd"]);
    room.write(
        "data/children/robin7.json",
        stored.replace("\"format\": 1", "\"format\": 2"),
    );
    play("robin7").refuses(&["newer"]);
}
