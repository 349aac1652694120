//! `compare`, and the games of `docs/following.md` from their play to their reports.

use std::f32::consts::TAU;

use body::{Build, Figure, Joint, Side, Stance};
use game::content::Library;
use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use crate::support::{Log, Room, asking_for, json_lines};

/// The stance that is `amount` of the way from rest into a posture, led by the left side.
fn doing(posture: &str, amount: f32) -> Stance {
    let posture = Library::builtin().posture(posture).unwrap();
    let far = posture.stance(&Build::standard(), Side::Left);
    Stance::rest().blend(&far, amount.clamp(0.0, 1.0))
}

/// One arm goes up and down twice, then both go up, and then comes a squat. It takes eight seconds.
fn dance(t: f32) -> Stance {
    let swing = (1.0 - (t * TAU / 2.0).cos()) / 2.0;
    match t {
        0.0..4.0 => doing("one-arm-up", swing),
        4.0..6.0 => doing("arms-up", swing),
        6.0..8.0 => doing("squat", swing),
        _ => Stance::rest(),
    }
}

/// A Kinect file of somebody `height_m` tall, who is in `stance(t)` at each time. The joints for
/// which `is_lost(joint, t)` are zeros, as a Kinect writes them.
fn skeletons_with_gaps(
    height_m: f32,
    seconds: u32,
    stance: impl Fn(f32) -> Stance,
    is_lost: impl Fn(Joint, f32) -> bool,
) -> String {
    let joints = &Joint::ALL[4..];
    let name = |joint: &Joint| ["X", "Y", "Z"].map(|axis| format!("{joint:?}{axis}"));
    let names: Vec<String> = joints.iter().flat_map(name).collect();
    let mut text = names.join(",").replace(['(', ')'], "") + "\n";
    for frame in 0..seconds * 30 {
        let t = frame as f32 / 30.0;
        let place = Affine3A::from_translation(Vec3::new(0.0, -0.85, -2.5));
        let skeleton = Figure::new(&Build::human(height_m), &stance(t)).skeleton(place);
        let cells = |&joint: &Joint| {
            let at = skeleton.get(joint).unwrap() * f32::from(!is_lost(joint, t)) * 1000.0;
            format!("{:.0},{:.0},{:.0}", -at.x, at.y, -at.z)
        };
        text += &(joints.iter().map(cells).collect::<Vec<_>>().join(",") + "\n");
    }
    text
}

fn skeletons(seconds: u32, stance: impl Fn(f32) -> Stance) -> String {
    skeletons_with_gaps(1.2, seconds, stance, |_, _| false)
}

/// A room with an adult's dance in `model.csv`.
fn room_with_model() -> Room {
    let room = Room::new();
    let model = skeletons_with_gaps(1.75, 10, |t| dance(t - 0.5), |_, _| false);
    room.write("model.csv", model);
    room
}

fn compared(room: &Room, copy: String, more: &[&str]) -> Value {
    room.write("copy.csv", copy);
    room.json(&[&["compare", "model.csv", "copy.csv"], more].concat())
}

fn similarity(line: &Value) -> f64 {
    line["similarity"].as_f64().unwrap()
}

#[test]
fn a_late_mirrored_copy_by_a_smaller_body_scores_high_and_is_timed() {
    let room = room_with_model();
    let itself = room.json(&["compare", "model.csv", "model.csv"]);
    let perfect = json!({
        "file": "model.csv", "similarity": 1.0, "lag_s": 0.0, "mirrored": false, "limb": null, "in_view": 1.0
    });
    assert_eq!(itself, perfect);
    let late = compared(&room, skeletons(10, |t| dance(t - 1.3).mirrored()), &[]);
    assert!(similarity(&late) > 0.95, "{late}");
    assert!(late["lag_s"] == 0.8 && late["mirrored"] == true, "{late}");
    let slow = compared(&room, skeletons(14, |t| dance(t / 1.5)), &[]);
    assert!(similarity(&slow) > 0.8, "{slow}");
    let backwards = compared(&room, skeletons(10, |t| dance(8.5 - t)), &[]);
    assert!(similarity(&backwards) < 0.6, "{backwards}");
}

#[test]
fn standing_still_scores_nothing_even_in_one_of_the_models_poses() {
    let room = room_with_model();
    for amount in [0.0, 0.5, 1.0] {
        let trembling = |t: f32| doing("one-arm-up", amount + 0.01 * (t * 40.0).sin());
        let still = compared(&room, skeletons(10, trembling), &[]);
        assert!(similarity(&still) < 0.05, "{still}");
        assert!(still["lag_s"].is_null() && still["mirrored"].is_null());
    }
}

#[test]
fn a_limb_that_does_not_join_in_is_named_unless_it_is_left_out_or_unseen() {
    let room = room_with_model();
    let one_armed = |t: f32| {
        let mut stance = dance(t - 0.5);
        stance.arms[Side::Right.index()] = Stance::rest().arms[Side::Right.index()];
        stance
    };
    let judged = compared(&room, skeletons(10, one_armed), &[]);
    assert!(
        judged["limb"] == "right-arm" && similarity(&judged) < 0.95,
        "{judged}"
    );

    room.does("child add c01");
    room.does("child set c01 --leave-out right-arm");
    let left_out = compared(&room, skeletons(10, one_armed), &["--child", "c01"]);
    assert!(similarity(&left_out) > 0.97, "{left_out}");

    let is_lost = |joint, t| joint == Joint::Wrist(Side::Right) && t > 4.0;
    let unseen = compared(&room, skeletons_with_gaps(1.2, 10, one_armed, is_lost), &[]);
    assert!(similarity(&unseen) > 0.97, "{unseen}");
    assert!(unseen["in_view"].as_f64().unwrap() < 0.95, "{unseen}");
}

#[test]
fn arms_held_out_as_a_signal_are_no_part_of_the_copy() {
    let room = room_with_model();
    let signalled = |t: f32| match t {
        ..2.0 => doing("arms-out", 2.0 - t),
        _ => dance(t - 2.5),
    };
    let line = compared(&room, skeletons(12, signalled), &[]);
    assert!(similarity(&line) > 0.95 && line["lag_s"] == 2.0, "{line}");
}

#[test]
fn a_useless_model_is_refused_and_a_bad_copy_does_not_stop_the_others() {
    let room = room_with_model();
    room.write("rest.csv", skeletons(2, |_| Stance::rest()));
    room.write(
        "nobody.csv",
        skeletons_with_gaps(1.2, 2, dance, |_, _| true),
    );
    room.run(&["compare", "nobody.csv", "model.csv"])
        .refuses(&["nobody was found in \"nobody.csv\""]);
    room.run(&["compare", "rest.csv", "model.csv"])
        .refuses(&["nothing to copy in \"rest.csv\""]);

    let ran = room.run(&[
        "compare",
        "model.csv",
        "gone.csv",
        "nobody.csv",
        "model.csv",
    ]);

    let scores: Vec<f64> = json_lines(&ran.out).iter().map(similarity).collect();
    assert_eq!(scores, [0.0, 1.0]);
    ran.refuses(&["gone.csv", "nobody was found in \"nobody.csv\""]);
}

/// A room with one child, c01, and the page's games as `dance.acta`, `sequence.acta` and
/// `hold.acta`.
fn room_with_examples() -> Room {
    let page = include_str!("../../../docs/following.md");
    let scripts = page.split("```acta\n").skip(1);
    let room = Room::new();
    for (name, script) in ["dance", "sequence", "hold"].into_iter().zip(scripts) {
        room.write(&format!("{name}.acta"), script.split("```").next().unwrap());
    }
    room.does("child add c01");
    room
}

/// Plays as c01, and checks that a replay gives the same lines.
fn played(room: &Room, game: &str, source: &str) -> Log {
    let log = room.play(game, source, &["--child", "c01"]);
    let ran = room.run(&["replay", "last"]);
    assert!(ran.err.contains("the same trials"), "{}", ran.err);
    assert!(json_lines(&ran.ok()).iter().eq(log.all("trial")));
    log
}

/// The exported rows of the trials, each with only these columns.
fn exported(room: &Room, columns: &[&str]) -> Vec<Value> {
    room.does("export --format json --out tables");
    let tables: Value = serde_json::from_str(&room.text("tables/playwall.json")).unwrap();
    let cells = |row: &Value| columns.iter().map(|column| row[column].clone()).collect();
    tables["trials"]
        .as_array()
        .unwrap()
        .iter()
        .map(cells)
        .collect()
}

#[test]
fn a_dance_is_logged_reported_and_exported_with_its_score_timing_and_limb() {
    let room = room_with_examples();
    let log = played(&room, "dance.acta", "puppet:needs-help");
    assert_eq!(log.trials(), ["missed 1", "missed 2", "matched 3"]);
    let (still, followed) = (log.all("trial")[0], log.all("trial")[2]);
    assert!(
        similarity(still) < 0.05 && still["lag_s"].is_null(),
        "{still}"
    );
    assert!(
        similarity(followed) > 0.9 && followed["limb"].is_string(),
        "{followed}"
    );
    assert!(
        followed["lag_s"] == 0.5 && followed["imitation"] == "mirrored",
        "{followed}"
    );

    let row = &room.report("last").rows("tries")[2];
    for part in [
        "flap, wave, march",
        "Similarity 0.9",
        "0.5 s behind Max; furthest off",
    ] {
        assert!(row.contains(part), "{row}");
    }
    room.report("--child c01").assert_says("similarity to Max");
    let percent = (similarity(followed) * 100.0).round() as i64;
    let rows = exported(&room, &["similarity_pct", "lag_ms", "steps"]);
    assert_eq!(
        rows[2],
        json!([percent, 500, "flap wave march arms-up clap"])
    );
}

#[test]
fn a_sequence_is_logged_reported_and_exported_with_its_steps_in_order() {
    let room = room_with_examples();
    played(&room, "sequence.acta", "puppet:needs-help");
    let rows = exported(&room, &["steps_asked", "steps_done", "outcome"]);
    let second = [
        json!([2, 1, "missed"]),
        json!([2, 1, "missed"]),
        json!([2, 2, "matched"]),
    ];
    assert_eq!(rows[3..6], second);
    let report = room.report("last");
    assert!(report.rows("tries")[3].contains("1 of 2 steps in order; stopped before"));
    report.assert_says("Most steps done in order from memory: 4.");
}

#[test]
fn a_hold_is_logged_reported_and_exported_with_the_seconds_on_each_side() {
    let room = room_with_examples();
    let log = played(&room, "hold.acta", "puppet:able");
    assert_eq!(log.said(), ["Keep going!"; 2]);
    let rows = exported(&room, &["side", "held_ms", "to_hold_ms", "score"]);
    assert_eq!(
        rows,
        [
            json!(["left", 8000, 8000, 2]),
            json!(["right", 8000, 8000, 2])
        ]
    );
    let report = room.report("last");
    assert!(report.rows("tries")[0].contains("Held for 8.0 s of 8.0 s"));
    report.assert_says("Longest holds: one leg (standing on the right) 8 s and one leg (standing on the left) 8 s.");
    room.report("--child c01")
        .assert_says("Longest hold: one leg (standing on the left)");
}

#[test]
fn a_miss_is_logged_reported_and_exported_with_what_was_done_instead() {
    let room = room_with_examples();
    room.write("ask.acta", asking_for("arms-up"));
    let squatting = |t: f32| doing("squat", (t - 3.0).min(7.0 - t));
    room.write("take.csv", skeletons(14, squatting));
    assert_eq!(played(&room, "ask.acta", "take.csv").trials(), ["missed 1"]);
    assert_eq!(exported(&room, &["instead"]), [json!(["squat"])]);
    let report = room.report("last");
    assert!(report.rows("tries")[0].ends_with("Did squat instead"));
    report.assert_says("Seemed to be done in place of what was asked: squat for arms up (1 time).");

    room.does("correct last 1 --score 1");
    room.report("last").assert_lacks("squat");
}

#[test]
fn check_refuses_seconds_and_speeds_that_are_out_of_range() {
    let room = Room::new();
    for (command, range) in [
        (r#"DemonstrateHold("one-leg", 300)"#, "from 0.5 to 120"),
        (r#"FollowMax(0.2, "flap")"#, "from 1 to 30"),
        ("FollowSpeed(70)", "from 0.5 to 1.5"),
    ] {
        room.write("game.acta", format!("State \"A\" {{ {command}; }}"));
        let ran = room.run(&["check", "game.acta"]);
        assert!(ran.code != 0 && ran.err.contains(range), "{}", ran.err);
    }
}
