//! Mimesis, played by each simulated child.

use std::collections::BTreeSet;

use crate::support::{Log, Room};

pub fn behaves_as(child: &str, log: &Log) {
    let trials = log.trials();
    match child {
        "able" => assert_eq!(trials, ["matched 1"; 8]),
        "needs-help" => assert_eq!(trials, ["missed 1", "missed 2", "matched 3"].repeat(8)),
        "still" => assert_eq!(
            trials,
            ["missed 1", "missed 2", "missed 3", "missed 4"].repeat(3)
        ),
        "wanders" => {
            assert_eq!(trials, [&["interrupted 1"][..], &["matched 1"; 8]].concat());
            assert_eq!(
                log.all("trial")[0]["posture"],
                log.all("trial")[1]["posture"]
            );
        }
        _ => {
            assert_eq!(trials, [""; 0]);
            assert_eq!(
                log.said()
                    .iter()
                    .filter(|line| line.contains("want to play"))
                    .count(),
                2
            );
        }
    }
    assert!(log.said().last().unwrap().contains("Goodbye"));
}

pub const CHILDREN: [(&str, &str); 5] = [
    ("able", "finished"),
    ("needs-help", "finished"),
    ("still", "too-hard"),
    ("wanders", "finished"),
    ("silent", "no-answer"),
];

#[test]
fn every_puppet_gets_the_session_that_the_rules_describe() {
    let room = Room::new();
    for (child, reason) in CHILDREN {
        for seed in ["1", "2", "3", "4"] {
            let log = room.play(
                "mimesis",
                &format!("puppet:{child}"),
                &["--seed", seed, "--models", "none"],
            );
            behaves_as(child, &log);
            assert_eq!(log.reason(), reason);
        }
    }
}

#[test]
fn a_drawn_child_is_followed_through_a_whole_session_by_the_real_tracker() {
    behaves_as(
        "wanders",
        &Room::new().play("mimesis", "sim:wanders", &["--seed", "1"]),
    );
}

#[test]
fn one_seed_gives_one_session_and_another_seed_another() {
    let room = Room::new();
    let play = |seed| {
        room.play("mimesis", "puppet:needs-help", &["--seed", seed])
            .0
            .split_off(1)
    };
    assert_eq!(play("7"), play("7"));
    assert_ne!(play("7"), play("8"));
}

#[test]
fn each_try_gives_more_help() {
    let log = Room::new().play("mimesis", "puppet:still", &[]);
    let help: Vec<_> = log.all("trial")[..4]
        .iter()
        .map(|trial| format!("{} {}", trial["shown"], trial["spoken"]))
        .collect();
    assert_eq!(
        help,
        [
            r#""static" false"#,
            r#""animated" false"#,
            r#""static" true"#,
            r#""animated" true"#
        ]
    );
    for trial in log.all("trial") {
        assert!(
            trial["length_s"].as_f64().unwrap() >= 10.0,
            "speech ate into the child's time: {trial}"
        );
    }
}

#[test]
fn the_log_says_what_was_played_and_by_whom() {
    let log = Room::new().play("Mimesis", "puppet:able", &["--seed", "5", "--child", "c07"]);
    let first = &log.0[0];
    for (field, value) in [
        ("event", "session"),
        ("game", "mimesis"),
        ("child", "c07"),
        ("source", "puppet:able"),
    ] {
        assert_eq!(first[field], value);
    }
    assert!(
        first["format"] == 1 && first["seed"] == 5 && first["simulated"] == true,
        "{first}"
    );
    assert!(
        first["profile"]["wait_s"] == 10.0 && first["game_hash"].as_str().unwrap().len() == 64,
        "{first}"
    );
    assert!(log.0.is_sorted_by_key(|line| line["t"].as_f64().unwrap()));
    let postures: BTreeSet<_> = log
        .all("trial")
        .iter()
        .map(|trial| trial["posture"].as_str())
        .collect();
    assert_eq!(postures.len(), 8);
    for trial in log.all("trial") {
        assert!(
            trial["score"] == 2 && (0.4..3.0).contains(&trial["response_s"].as_f64().unwrap()),
            "{trial}"
        );
    }
}
