//! Goals: how they are written, where they stand, and how they steer play.

mod change;
mod revising;
mod standing;
mod steering;

use serde_json::{Value, json};

use crate::support::{Room, json_lines};

/// A room with the child c, who has a goal called G with these `flags`.
fn room_with_goal(flags: &str) -> Room {
    let room = Room::new();
    room.does("child add c");
    room.does(format!("child goal c G {flags}").trim());
    room
}

fn standings(room: &Room, flags: &str) -> Vec<Value> {
    json_lines(&room.does(format!("child goals c --json {flags}").trim()))
}

#[test]
fn a_goal_is_read_back_as_one_sentence() {
    let room = room_with_goal("");
    let line = "child goal c G --measure hold --postures one-leg --side left --target 5 --most-help spoken --in-a-row=no --by 2031-06-01";
    let ran = room.run(&line.split(' ').collect::<Vec<_>>());
    let sentence = "Stands on the left leg for 5 s, with no more than a spoken prompt, on three separate days, by 1 June 2031.";
    assert!(ran.err.contains(sentence), "{}", ran.err);
    assert_eq!(
        room.does("child goals c"),
        format!("G\n  {sentence}\n  No session counts yet.\n")
    );
}

#[test]
fn a_goal_that_uses_nothing_new_is_stored_as_the_first_release_stored_it() {
    let released = json!([{"name": "G", "postures": [], "kind": "balance", "game": null,
        "percent": 80, "sessions": 2, "from": null}]);
    let stored = |room: &Room| {
        let file: Value = serde_json::from_str(&room.text("data/children/c.json")).unwrap();
        file["goals"].clone()
    };
    let room = room_with_goal("--kind balance --percent 80 --sessions 2");
    assert_eq!(stored(&room), released);
    room.does("child goal c G --most-help visual --baseline 20 --by 2031-06-01 --scale usual --probe 8 --in-a-row=no");
    assert_ne!(stored(&room), released);
    room.does("child goal c G --most-help none --baseline none --by none --scale none --probe 4 --in-a-row");
    assert_eq!(stored(&room), released);
}

#[test]
fn a_goal_that_makes_no_sense_is_refused_with_a_remedy() {
    let room = room_with_goal("");
    let before = room.child("c");
    for (flags, words) in [
        ("--template flying", "choose from copying"),
        ("--measure hold", "needs a target"),
        ("--measure hold --percent 50", "give --target"),
        ("--measure hold --target 61", "from 1 to 60"),
        ("--measure repetitions --target 2.5", "whole number"),
        ("--measure knee --target 60", "needs a side"),
        (
            "--template knee --most-help spoken",
            "leave the most help out",
        ),
        ("--template knee --postures squat", "leave the postures"),
        ("--template one-leg --most-lean 10", "leave the lean out"),
        ("--template one-leg --baseline 5", "below the target"),
        ("--template one-leg --scale 1,2,5,4,9", "must rise"),
        ("--template one-leg --by 2020-01-01", "give a later date"),
        (
            "--measure hold --postures clap --target 5",
            "cannot be held",
        ),
        (
            "--measure elbow --baseline 60 --target 10",
            "straightening is not measured",
        ),
        ("--side left", "arm to work"),
        ("--percent 0", "from 1 to 100"),
    ] {
        let line = format!("child goal c G {flags}");
        room.run(&line.split(' ').collect::<Vec<_>>())
            .refuses(&[words]);
    }
    assert_eq!(room.child("c"), before);
}

#[test]
fn what_may_be_a_slip_is_pointed_out() {
    let room = room_with_goal("");
    for (flags, words) in [
        ("Balance --template one-leg", "\"Balance\" is a new goal"),
        ("Blance --target 8", "a new goal; did you mean \"Balance\"?"),
        ("G --game wash-hands", "did you mean \"washing-hands\"?"),
        ("Balance --scale 1,2,3,4,6", "changed from 5 s to 3 s"),
    ] {
        let line = format!("child goal c {flags}");
        let ran = room.run(&line.split(' ').collect::<Vec<_>>());
        assert!(ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn every_template_is_a_valid_goal_and_the_childs_limits_rule_some_out() {
    let today = jiff::civil::date(2031, 3, 7);
    let ruled_out = |profile: &game::Profile| -> Vec<&str> {
        let templates = records::Goal::templates(profile, today);
        for template in &templates {
            template.goal.check().unwrap();
        }
        let unsuited = templates.iter().filter(|it| !it.goal.suits(profile));
        unsuited.map(|template| template.id).collect()
    };
    let mut profile = game::Profile::default();
    assert!(ruled_out(&profile).is_empty());
    profile.seated = true;
    assert_eq!(ruled_out(&profile), ["one-leg", "jumping", "knee"]);
    profile.seated = false;
    profile.leave_out = vec![body::Limb::LeftArm];
    assert!(ruled_out(&profile).contains(&"weaker-arm"));
    assert!(!ruled_out(&profile).contains(&"reach-out"));
}

#[test]
fn every_part_of_a_goal_survives_joining_two_copies_of_a_child() {
    let here = room_with_goal("");
    let there = Room::new();
    there.restore(&here.back_up("first.zip")).ok();
    there.does("child goal c G --template reach-out --side right --baseline 20 --scale 20,28,35,40,45 --probe 6");
    here.does("child set c --calm");
    here.restore(&there.back_up("second.zip")).ok();
    assert_eq!(here.child("c")["goals"], there.child("c")["goals"]);
    assert_eq!(here.child("c")["goals"][0]["most_lean"], 15.0);
    assert_eq!(here.child("c")["profile"]["calm"], true);
}
