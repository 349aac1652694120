//! Where a goal stands, on logs whose right answer is known.

use jiff::ToSpan;
use jiff::civil::date;
use serde_json::{Value, json};

use super::{room_with_goal, standings};
use crate::support::Room;

/// Stores a session of `game` with these `lines`, in the given week after 6 January 2020.
pub(super) fn store(room: &Room, week: i32, game: &str, lines: &[Value]) {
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
pub(super) fn hold(seconds: f64, fields: Value) -> Value {
    let mut trial = json!({"t": 9, "event": "trial", "posture": "one-leg", "level": 1, "outcome": "matched",
        "shown": "animated", "hints": "none", "asked_side": "right", "to_hold_s": 20, "held_s": seconds});
    for (name, value) in fields.as_object().unwrap() {
        trial[name] = value.clone();
    }
    trial
}

pub(super) fn store_holds(room: &Room, first_week: i32, seconds: &[f64]) {
    for (week, seconds) in (first_week..).zip(seconds) {
        store(room, week, "flamingo", &[hold(*seconds, json!({}))]);
    }
}

pub(super) fn standing(room: &Room) -> Value {
    standings(room, "").remove(0)
}

pub(super) fn of_days(room: &Room, field: &str) -> Value {
    let standing = standing(room);
    let days = standing["days"].as_array().unwrap();
    days.iter().map(|day| day[field].clone()).collect()
}

pub(super) const LEFT_LEG: &str = "--measure hold --postures one-leg --side left --target 5";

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

#[test]
fn a_fall_below_the_rule_is_still_told_when_the_probe_is_due() {
    let room = room_with_goal("--percent 80 --sessions 2 --scale usual");
    for (week, outcome) in (0..).zip(["matched", "matched", "missed"]) {
        store(
            &room,
            week,
            "mimesis",
            &[hold(1.0, json!({"outcome": outcome}))],
        );
    }
    let says = || room.does("child goals c");
    assert!(says().contains("but below the rule on the latest day, and a probe has been due"));
    assert!(!says().contains("already met"));
    room.does("child goal c G --percent 60");
    assert!(says().contains("already met at the baseline"));
    assert_eq!(standing(&room)["levels"], Value::Null);
}

#[test]
fn a_goal_that_play_does_not_measure_says_why_and_dates_its_value() {
    let room = room_with_goal(&format!("{LEFT_LEG} --most-help spoken"));
    store_holds(&room, 0, &[2.0]);
    let says = |words: &str| {
        let said = room.does("child goals c");
        assert!(said.contains(words), "{said}");
    };
    store(&room, 4, "paint", &[]);
    says("2 s on 6 Jan 2020");
    says("add “flamingo” to the visit");
    store(&room, 5, "flamingo", &[hold(3.0, json!({"to_hold_s": 3}))]);
    says("play asked for less than the target");
    // Neither try lit a limb, but each stood ready to.
    for (week, level, hints) in [(6, 3, "guide"), (7, 2, "glow")] {
        let fields = json!({"level": level, "try": 1, "hints": hints, "hinted": false});
        store(&room, week, "flamingo", &[hold(6.0, fields)]);
    }
    says("too much help from the start kept 2 sessions from counting");
}

#[test]
fn the_note_adds_up_the_help_of_a_turn() {
    let room = room_with_goal("");
    let trial = |level: u32, outcome: &str, shown: &str| {
        json!({"t": 9, "event": "trial", "posture": "bow", "level": level, "outcome": outcome,
            "shown": shown, "hints": "none"})
    };
    let tries = [
        trial(1, "missed", "static"),
        trial(2, "missed", "animated"),
        trial(3, "matched", "static"),
    ];
    store(&room, 0, "mimesis", &tries);
    room.does("report last --for note --out note.txt");
    let note = room.text("note.txt");
    assert!(
        note.contains("none in 1 try; a visual prompt in 2 tries"),
        "{note}"
    );
}

#[test]
fn a_mean_of_counts_keeps_its_decimal() {
    assert_eq!(records::Measure::Sequence.format(11.0 / 3.0), "3.6 steps");
    assert_eq!(records::Measure::Sequence.format(1.0), "1 step");
}

#[test]
fn a_task_that_began_with_help_counts_once_half_of_its_steps_have_none() {
    let room = room_with_goal("--measure steps --target 80");
    for (week, alone) in [(0, 1), (1, 2)] {
        let mut lines = vec![
            json!({"t": 0, "event": "task-start", "name": "washing", "mode": "practice", "help": "errorless"}),
        ];
        lines.extend((1..=4).map(|number| {
            let prompt = if number <= alone { "none" } else { "errorless" };
            json!({"t": 9, "event": "step", "name": "rinse", "number": number, "prompt": prompt, "by_child": true})
        }));
        store(&room, week, "washing-hands", &lines);
    }
    assert_eq!(of_days(&room, "value"), json!([50.0]));
}
