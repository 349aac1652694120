//! Worlds, and Shop.

use serde_json::Value;

use crate::support::Room;

const GROUND: &str = r##"ground: (size: (10, 6), sky: ("#000000", "#ffffff"))"##;

fn world(text: &str) -> Room {
    let room = Room::new();
    room.write("w.ron", format!("({GROUND}, {text})"));
    room
}

fn spots(path: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(path["path"].clone()).unwrap()
}

/// The mean walk of the customers who left, in metres, and how many did.
fn walks(room: &Room, game: &str, seed: u32, more: &[&str]) -> (f64, f64) {
    let ran = room.json(
        &[
            &[
                "world",
                game,
                "--seconds",
                "600",
                "--seed",
                &seed.to_string(),
            ],
            more,
        ]
        .concat(),
    );
    let gone = ["easygoing", "hurried", "fussy"].map(|it| {
        ["count", "mean_walk_m"].map(|field| ran["gone"][it][field].as_f64().unwrap_or(0.0))
    });
    let count: f64 = gone.iter().map(|it| it[0]).sum();
    (
        gone.iter().map(|it| it[0] * it[1]).sum::<f64>() / count,
        count,
    )
}

/// A shop in which nothing goes wrong, and no shelf runs out.
fn quiet_shop() -> Room {
    let room = Room::new();
    room.copy_game("shop", "quiet");
    room.edit("quiet/world.ron", r#""problems": 3"#, r#""problems": 0"#);
    room.edit("quiet/world.ron", "me.stock - 1", "me.stock");
    room
}

#[test]
fn without_signs_customers_wander() {
    let room = quiet_shop();
    for seed in 0..20 {
        let with = walks(&room, "quiet", seed, &[]);
        let without = walks(&room, "quiet", seed, &["--without", "sign"]);
        assert!(
            with.1 > 15.0 && without.0 > 1.25 * with.0,
            "{seed}: {with:?} {without:?}"
        );
    }
}

#[test]
fn different_lists_give_different_paths() {
    for (list, near, far) in [
        ("apple", [3.4, 2.3], [7.1, 4.8]),
        ("cheese", [7.1, 4.8], [9.5, 4.8]),
        ("bread", [2.7, 4.8], [7.1, 4.8]),
    ] {
        let room = quiet_shop();
        room.edit(
            "quiet/world.ron",
            "apple, banana, carrot, bread, milk, cheese",
            list,
        );
        for seed in 0..10 {
            let ran = room.json(&[
                "world",
                "quiet",
                "--seconds",
                "60",
                "--seed",
                &seed.to_string(),
                "--paths",
            ]);
            let path = spots(&ran["paths"][0]);
            let closest = |[x, y]: [f64; 2]| {
                path.iter()
                    .map(|it| (it[0] - x).hypot(it[1] - y))
                    .fold(f64::MAX, f64::min)
            };
            assert!(
                closest(near) < 1.2 && closest(far) > 1.5,
                "{list} {seed} {path:?}"
            );
        }
    }
}

#[test]
fn neglect_lowers_the_score_and_most_for_the_fussy() {
    let satisfaction = |problems: &str, profile: &str| {
        let room = Room::new();
        room.copy_game("shop", "s");
        room.edit(
            "s/world.ron",
            r#""problems": 3"#,
            &format!(r#""problems": {problems}"#),
        );
        room.edit("s/world.ron", "me.stock - 1", "me.stock");
        room.edit("s/world.ron", "easygoing, hurried, fussy", profile);
        room.edit(
            "s/world.ron",
            "Report('left', Message)",
            "Report('' + (Message >= 65))",
        );
        let reports = &room.json(&["world", "s", "--seconds", "900"])["reports"];
        let [happy, not] = ["true", "false"].map(|it| reports[it].as_f64().unwrap_or(0.0));
        happy / (happy + not)
    };
    let [kept, easygoing, fussy] =
        [("0", "fussy"), ("6", "easygoing"), ("6", "fussy")].map(|it| satisfaction(it.0, it.1));
    assert!(
        kept > 0.9 && fussy < easygoing && fussy < 0.5,
        "{kept} {easygoing} {fussy}"
    );
}

#[test]
fn a_new_family_and_interaction_need_only_another_file() {
    let room = Room::new();
    room.copy_game("shop", "mine");
    room.write(
        "mine/robot.world.ron",
        r#"(families: {"robot": (is: ["bin"], has: {"speed": 2})},
            interactions: {"hunt": (actions: "GoTo(it);"), "suck up": (actions: "Send(it, 'removed'); Report('sucked');")},
            matrix: [(source: "robot", does: "hunt", target: "stain"), (source: "robot", does: "suck up", target: "stain", priority: 1, distance: 0.5)],
            things: [(is: "robot", at: (1, 1))])"#,
    );
    let sucked =
        |game| room.json(&["world", game, "--seconds", "120"])["gone"]["stain"]["count"].as_u64();
    assert!(sucked("mine") > Some(0) && sucked("shop").is_none());
}

#[test]
fn priority_then_nearness_choose_and_a_child_family_overrides_its_parent() {
    let room = world(
        r#"families: {"a": (), "b": (is: ["a"]), "food": (has: {"name": ""})},
           interactions: {"idle": (actions: "Report(me.family + ' idles');"), "eat": (actions: "Report(me.family + ' eats ' + it.name);")},
           matrix: [(source: "a", does: "idle", priority: 1), (source: "a", does: "eat", target: "food", priority: 2, distance: 3),
                    (source: "b", does: "eat", target: "food", priority: 0)],
           things: [(is: "a", at: (1, 1)), (is: "a", at: (9, 5)), (is: "b", at: (1, 1)),
                    (is: "food", at: (3, 1), has: {"name": "far"}), (is: "food", at: (2, 1), has: {"name": "near"})]"#,
    );
    let reports = &room.json(&["world", "w.ron", "--seconds", "1"])["reports"];
    assert_eq!(
        *reports,
        serde_json::json!({ "a eats near": 10, "a idles": 10, "b idles": 10 })
    );
}

#[test]
fn a_thing_goes_round_what_is_solid() {
    let room = world(
        r#"families: {"a": (has: {"speed": 0.3}), "rock": (has: {"solid": true, "radius": 1.5})},
           interactions: {"go": (actions: "GoToSpot(9, 3);")}, matrix: [(source: "a", does: "go")],
           things: [(is: "a", at: (1, 3)), (is: "rock", at: (5, 3))]"#,
    );
    let path = spots(&room.json(&["world", "w.ron", "--seconds", "40", "--paths"])["paths"][0]);
    assert!(
        path.iter().all(|it| (it[0] - 5.0).hypot(it[1] - 3.0) > 1.5)
            && path.last() == Some(&[9.0, 3.0]),
        "{path:?}"
    );
}

#[test]
fn a_bad_world_is_refused_with_its_reason() {
    let doing = |actions: &str| {
        format!(
            r#"families: {{"a": ()}}, interactions: {{"x": (actions: "{actions}")}}, matrix: [(source: "a", does: "x", target: "a")], things: [(is: "a", count: 2)]"#
        )
    };
    let cases = [
        (
            r#"families: {"a": (is: ["b"]), "b": (is: ["a"])}"#.into(),
            "descends from itself",
        ),
        (
            r#"families: {"crate": ()}, things: [(is: "crat")]"#.into(),
            "did you mean \"crate\"",
        ),
        (
            r#"families: {"a": ()}, things: [(is: "a", count: 4000000000)]"#.into(),
            "at most 50000",
        ),
        (r#"families: {"a": (), "a": ()}"#.into(), "two called"),
        ("matrx: []".into(), "matrx"),
        ("families: {".into(), "w"),
        (doing("it.speed = 1;"), "it.speed"),
        (doing("Create('b', 1, 1);"), "no family called"),
        (doing("me.speed = 1 / me.speed;"), "zero"),
        (doing("Create('a', 1, 1);"), "too crowded"),
    ];
    for (text, reason) in cases {
        world(&text).run(&["world", "w.ron"]).refuses(&[reason]);
    }
}

#[test]
fn a_mistake_in_a_world_stops_check_and_one_in_play_ends_the_session_kindly() {
    let room = Room::new();
    room.copy_game("shop", "s");
    room.edit("s/world.ron", "me.temper * Tick", "me.tempr * Tick");
    room.run(&["check", "s"])
        .refuses(&["world.ron:", "did you mean `me.temper`"]);
    room.edit("s/world.ron", "me.tempr * Tick", "me.temper * Tick");
    room.edit(
        "s/world.ron",
        "Report('arrived')",
        "if (me > 17) { Report('arrived', 1 / me.ticket); } Halt()",
    );
    let ran = room.run(&[
        "play",
        "s",
        "--source",
        "puppet:able",
        "--headless",
        "--fast",
    ]);
    assert_eq!(room.log(&ran.out).reason(), "script-error");
    ran.refuses(&["world.ron:38", "divides by zero"]);
}

#[test]
fn a_helper_meets_every_job_and_the_shop_is_scored_in_the_report() {
    let room = Room::new();
    let mut jobs = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let log = room.play("shop", "puppet:able", &["--seed", &seed.to_string()]);
        assert_eq!(log.reason(), "finished");
        jobs.extend(
            log.all("trial")
                .iter()
                .map(|it| it["posture"].as_str().unwrap().to_owned()),
        );
        assert!(
            log.all("note")
                .iter()
                .any(|it| it["label"] == "satisfaction" && it["value"].as_f64() > Some(50.0))
        );
    }
    for job in [
        "clean",
        "tidy",
        "remove",
        "restock",
        "order",
        "help",
        "greet",
        "show the way",
    ] {
        assert!(jobs.contains(job), "{job} {jobs:?}");
    }
    let id = std::fs::read_dir(room.path("data/sessions"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .file_name();
    room.run(&["report", id.to_str().unwrap(), "--out", "r.html"])
        .ok();
    let page = std::fs::read_to_string(room.path("r.html")).unwrap();
    assert!(page.contains("clean") && page.contains("satisfaction"));
}

#[test]
fn a_drawn_child_points_through_the_real_tracker() {
    let log = Room::new().play("reef", "sim:able", &["--seed", "1"]);
    assert_eq!(
        (log.trials(), log.reason()),
        (vec!["matched 1".to_owned(); 7], "finished")
    );
}
