//! Changing a goal never rewrites the days that are behind it.

use jiff::civil::{Date, date};
use serde_json::{Value, json};

use super::standing::{LEFT_LEG, hold, of_days, standing, store, store_holds};
use crate::support::Room;

const MADE: Date = date(2020, 1, 1);
/// This is the day before week 4.
const REVISED: Date = date(2020, 2, 2);

fn room_with_old_goal(flags: &str) -> Room {
    let room = Room::new();
    room.does_on(MADE, "child add c");
    room.does_on(MADE, &format!("child goal c G {flags}"));
    room
}

#[test]
fn a_lower_target_masters_nothing_that_is_past() {
    let room = room_with_old_goal(LEFT_LEG);
    store_holds(&room, 0, &[1.0, 4.0, 4.0, 4.0]);
    room.does_on(REVISED, "child goal c G --target 3");
    room.does_on(REVISED, "child goal c G --target 4");
    assert_eq!(standing(&room)["mastered"], Value::Null);
    let revisions = room.child("c")["goals"][0]["revisions"].take();
    assert_eq!(revisions.as_array().unwrap().len(), 1);
    assert_eq!(revisions[0]["before"]["target"], 5.0);

    store_holds(&room, 4, &[4.0, 4.0, 4.0]);
    assert_eq!(standing(&room)["mastered"], "2020-02-17");
    let page = room.report("--child c");
    page.assert_says("revised on 2 Feb 2020 from a target of 5 s");
    page.assert_says("Revised on 2 Feb 2020. It was: Stands on the left leg for 5 s");
}

#[test]
fn a_higher_target_opens_a_mastered_goal_and_a_later_date_does_not() {
    let room = room_with_old_goal(LEFT_LEG);
    store_holds(&room, 0, &[1.0, 9.0, 9.0, 9.0]);
    room.does_on(REVISED, "child goal c G --by 2021-01-01");
    assert_eq!(standing(&room)["mastered"], "2020-01-27");
    room.does_on(REVISED, "child goal c G --target 8");
    assert_eq!(standing(&room)["mastered"], Value::Null);
    let said = room.does("child goals c");
    assert!(said.contains("mastered on 27 Jan 2020 under an earlier rule"));

    room.does_on(REVISED, "child goal c G --target 5 --by none");
    assert_eq!(standing(&room)["revised"], Value::Null);
    room.does_on(REVISED, "child goal c G --target 1");
    assert_eq!(of_days(&room, "met"), json!([false, true, true, true]));
}

#[test]
fn allowing_more_help_is_no_rise() {
    let room = room_with_old_goal(LEFT_LEG);
    let missed = hold(1.0, json!({"outcome": "missed"}));
    let tries = [missed, hold(4.0, json!({"level": 2}))];
    for week in 0..7 {
        store(&room, week, "flamingo", &tries);
    }
    room.does_on(REVISED, "child goal c G --most-help spoken");
    let values = [1.0, 1.0, 1.0, 1.0, 4.0, 4.0, 4.0];
    assert_eq!(of_days(&room, "value"), json!(values));
    assert_eq!(standing(&room)["change"], "too-early");
}

#[test]
fn a_correction_on_the_first_day_and_a_first_release_goal_have_no_revision() {
    for (flags, day) in [(LEFT_LEG, MADE), ("--percent 80", REVISED)] {
        let room = room_with_old_goal(flags);
        store_holds(&room, -2, &[4.0, 4.0]);
        room.does_on(day, "child goal c G --target 4 --days 2");
        assert_eq!(room.child("c")["goals"][0].get("revisions"), None);
        assert_eq!(standing(&room)["mastered"], "2019-12-30");
    }
}
