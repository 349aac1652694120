//! Where a goal stands, on logs whose right answer is known.

use jiff::ToSpan;
use jiff::civil::date;
use serde_json::{Value, json};

use super::{room_with_goal, standings};
use crate::support::Room;

/// Stores a session of `game` with these `lines`, in the given week after 6 January 2020.
fn store(room: &Room, week: i32, game: &str, lines: &[Value]) {
    let day = date(2020, 1, 6) + week.weeks();
    let first = json!({"t": 0, "event": "session", "format": 1, "start": format!("{day}T10:00:00+01:00"),
        "game": game, "child": "c", "source": "camera", "profile": {}});
    let last = json!({"t": 99, "event": "end", "reason": "finished"});
    let all = [&first].into_iter().chain(lines).chain([&last]);
    let log: String = all.map(|line| format!("{line}\n")).collect();
    let id = format!("{}-100000-{game}", day.strftime("%Y%m%d"));
    room.write(&format!("data/sessions/{id}/log.jsonl"), log);
}

/// A matched try at standing on the left leg, with these `fields` changed.
fn hold(seconds: f64, fields: Value) -> Value {
    let mut trial = json!({"t": 9, "event": "trial", "posture": "one-leg", "level": 1, "outcome": "matched",
        "shown": "animated", "hints": "none", "asked_side": "right", "to_hold_s": 20, "held_s": seconds});
    for (name, value) in fields.as_object().unwrap() {
        trial[name] = value.clone();
    }
    trial
}

fn store_holds(room: &Room, first_week: i32, seconds: &[f64]) {
    for (week, seconds) in (first_week..).zip(seconds) {
        store(room, week, "flamingo", &[hold(*seconds, json!({}))]);
    }
}

fn standing(room: &Room) -> Value {
    standings(room, "").remove(0)
}

fn of_days(room: &Room, field: &str) -> Value {
    let standing = standing(room);
    let days = standing["days"].as_array().unwrap();
    days.iter().map(|day| day[field].clone()).collect()
}

const LEFT_LEG: &str = "--measure hold --postures one-leg --side left --target 5";

#[test]
fn a_try_counts_only_on_the_goals_leg_and_with_no_more_than_its_help() {
    let room = room_with_goal(LEFT_LEG);
    let miss = |level: u32| hold(0.0, json!({"level": level, "outcome": "missed"}));
    let tries = [
        hold(9.0, json!({"asked_side": "left"})),
        hold(1.0, json!({})),
        miss(1),
        hold(2.0, json!({"level": 2, "spoken": true})),
        miss(1),
        hold(3.0, json!({"level": 2, "hints": "glow", "hinted": true})),
        miss(1),
        miss(2),
        hold(4.0, json!({"level": 3, "hints": "guide", "hinted": true})),
        hold(5.0, json!({"helped": true})),
        hold(8.0, json!({"by_therapist": true})),
    ];
    store(&room, 0, "flamingo", &tries);
    for (help, seconds) in ["none", "spoken", "visual", "full", "adult"]
        .into_iter()
        .zip(1..)
    {
        room.does(&format!("child goal c G --most-help {help}"));
        assert_eq!(
            of_days(&room, "value"),
            json!([f64::from(seconds)]),
            "{help}"
        );
    }
}

#[test]
fn a_success_with_allowed_help_counts_once_for_its_posture() {
    let room = room_with_goal("--most-help visual");
    let trial = |posture: &str, level: u32, outcome: &str, hints: &str| {
        json!({"t": 9, "event": "trial", "posture": posture, "level": level, "outcome": outcome,
            "hints": hints, "hinted": level > 1})
    };
    let tries = [
        trial("bow", 1, "matched", "none"),
        trial("squat", 1, "missed", "none"),
        trial("squat", 2, "matched", "glow"),
        trial("lean", 1, "missed", "none"),
        trial("lean", 2, "matched", "guide"),
        trial("clap", 1, "missed", "none"),
    ];
    store(&room, 0, "mimesis", &tries);
    assert_eq!(of_days(&room, "value"), json!([50.0]));
    room.does("child goal c G --most-help none");
    assert_eq!(of_days(&room, "value"), json!([25.0]));
}

#[test]
fn mastery_needs_days_in_a_row_unless_any_days_will_do() {
    let room = room_with_goal(&format!("{LEFT_LEG} --by 2020-06-01"));
    store_holds(&room, 0, &[5.0, 4.99, 6.0, 5.0]);
    assert_eq!(standing(&room)["mastered"], Value::Null);
    assert!(
        room.does("child goals c")
            .contains("review was due on 1 Jun 2020")
    );
    room.does("child goal c G --in-a-row=no");
    assert_eq!(standing(&room)["mastered"], "2020-01-27");
}

#[test]
fn what_the_game_happened_to_ask_for_is_neither_a_miss_nor_a_change() {
    let room = room_with_goal(&format!("{LEFT_LEG} --probe 0"));
    for (week, asked) in (0..).zip([5.0, 5.0, 3.0, 5.0, 10.0, 10.0, 10.0]) {
        store(
            &room,
            week,
            "flamingo",
            &[hold(asked, json!({"to_hold_s": asked}))],
        );
    }
    let standing = standing(&room);
    assert_eq!(standing["mastered"], "2020-01-27");
    assert_eq!(standing["change"], "steady");
}

#[test]
fn a_probe_falls_due_and_is_lost_and_then_kept() {
    let room = room_with_goal(&format!("{LEFT_LEG} --days 2"));
    let visits_flamingo = || room.does("child visit c").contains("flamingo");
    store_holds(&room, 0, &[5.0, 5.0, 2.0]);
    assert_eq!(standing(&room)["probe"], json!({"due": "2020-02-10"}));
    assert!(visits_flamingo());

    store_holds(&room, 6, &[3.0, 5.0]);
    assert_eq!(standing(&room)["probe"], json!({"lost": "2020-02-17"}));
    assert!(visits_flamingo());

    store_holds(&room, 8, &[5.0]);
    store_holds(&room, 12, &[6.0]);
    let kept = standing(&room);
    assert_eq!(kept["probe"], json!({"kept": "2020-03-30"}));
    assert_eq!(kept["mastered"], "2020-01-13");
    assert_eq!(kept["review_due"], false);
    assert!(!visits_flamingo());
}

#[test]
fn the_first_days_give_the_baseline_and_the_scale_and_the_latest_give_the_level() {
    let room = room_with_goal(&format!("{LEFT_LEG} --scale usual"));
    store_holds(&room, 0, &[0.5, 1.5, 1.0, 2.0, 3.0, 4.0, 3.5]);
    let rising = standing(&room);
    assert_eq!(rising["levels"], json!([1.0, 3.0, 5.0, 7.0, 9.0]));
    assert_eq!(rising["attainment"], -1);
    assert_eq!(rising["change"], "rose");
    assert_eq!(rising["stalled"], false);
    room.does("child goal c G --scale 0.5,1,2,3,4");
    assert_eq!(standing(&room)["attainment"], 1);
}

#[test]
fn a_child_has_stalled_after_six_level_weeks_or_a_long_plateau() {
    let room = room_with_goal(LEFT_LEG);
    store_holds(&room, 0, &[1.0, 1.4, 0.9, 1.1, 1.3, 1.0]);
    assert_eq!(standing(&room)["stalled"], false);
    store_holds(&room, 6, &[1.2]);
    assert_eq!(standing(&room)["stalled"], true);
    store_holds(&room, 7, &[3.0; 13]);
    assert!(room.does("child goals c").contains("but has stalled"));
}

#[test]
fn a_gain_that_is_not_yet_proved_is_no_stall() {
    let room = room_with_goal(LEFT_LEG);
    store_holds(&room, 0, &[0.5, 2.5, 1.5, 2.0, 2.0, 4.0, 3.0]);
    let standing = standing(&room);
    assert_eq!(standing["change"], "steady");
    assert_eq!(standing["stalled"], false);
}

#[test]
fn a_child_who_was_never_asked_to_do_without_help_has_no_value() {
    let room = room_with_goal(LEFT_LEG);
    store(
        &room,
        0,
        "flamingo",
        &[hold(6.0, json!({"level": 3, "try": 1}))],
    );
    assert_eq!(of_days(&room, "value"), json!([]));
    store_holds(&room, -3, &[2.0]);
    assert!(
        room.does("child goals c")
            .contains("not measured since 16 Dec 2019")
    );
}

#[test]
fn a_reach_is_not_met_by_leaning_nor_compared_across_cameras() {
    let room = room_with_goal("--measure reach-out --side left --target 30 --most-lean 15");
    let reach = |week, game, flat: bool, cm: f64, lean: f64| {
        let line = json!({"t": 99, "event": "measures", "flat": flat, "seen_s": 90,
            "reach_cm": {"left-out": cm}, "lean_at_reach": {"left-out": lean}});
        store(&room, week, game, &[line]);
    };
    for week in 0..3 {
        reach(week, "bubbles", true, 12.0, 0.0);
        reach(week + 3, "bubbles", false, 26.0, 0.0);
    }
    reach(6, "bubbles", false, 40.0, 25.0);
    reach(7, "catch", false, 5.0, 0.0);
    let comparable = [false, false, false, true, true, true, false];
    assert_eq!(of_days(&room, "comparable"), json!(comparable));
    assert_eq!(of_days(&room, "met"), json!(vec![false; 7]));
    let standing = standing(&room);
    assert_eq!(standing["baseline"], 26.0);
    assert_eq!(standing["change"], "too-early");
}
