//! Figures that a report could get wrong, each with the right value.

use super::page::Page;
use crate::support::{Room, json_lines};

/// Ten questions under one label, of which the child gets five right.
pub const QUIZ: &str = r#"var n = 0;
    State "Wait" { when (ChildPresent) { StartSession(); NextState = "Ask"; } }
    State "Ask" { n += 1; BeginTrial("colours");
      when (Time == 1) {
        if (n <= 4 || n == 10) { EndTrial("matched"); } else { EndTrial("missed"); }
        if (n < 10) { NextState = "Ask"; } else { EndSession(); } } }"#;

/// A room with one child, whose ID is c.
fn clinic() -> Room {
    let room = Room::new();
    room.does("child add c --name Sample");
    room
}

/// `game` may be followed by flags.
fn play(room: &Room, game: &str, temper: &str) -> String {
    room.session(&format!(
        "{game} --child c --source puppet:{temper} --seed 7"
    ))
}

/// The level of each of a session's trials.
fn levels(room: &Room, id: &str) -> Vec<u64> {
    super::trial_lines(&room.log_of(id))
        .iter()
        .map(|trial| trial["level"].as_u64().unwrap())
        .collect()
}

/// One column of an exported table.
fn exported(room: &Room, table: &str, column: &str) -> Vec<String> {
    room.does("export --out e");
    let rows = super::exports::rows(&room.text(format!("e/{table}.csv")), b',');
    rows.iter().map(|row| row[column].clone()).collect()
}

/// The letters in the grid of steps, and then the score.
fn grid(page: &Page) -> Vec<String> {
    page.tables("independence")[0][1..]
        .iter()
        .map(|cells| cells[1].clone())
        .collect()
}

#[test]
fn a_new_question_is_not_a_retry() {
    let room = clinic();
    room.write("quiz.acta", QUIZ);
    play(&room, "quiz.acta", "able");
    let page = room.report("last");
    assert_eq!(page.tile("Unprompted"), "50% (5 of 10 first tries)");
    assert_eq!(page.tile("Turns matched"), "5 of 10 (at any try)");
}

#[test]
fn a_true_retry_is_still_a_retry() {
    let room = clinic();
    let picnic = levels(&room, &play(&room, "picnic", "still"));
    assert_eq!(
        picnic.iter().filter(|level| **level == 1).count(),
        3,
        "{picnic:?}"
    );
    for game in ["mimesis", "shop", "reef", "picnic", "washing-hands"] {
        let levels = levels(&room, &play(&room, game, "needs-help"));
        assert!(levels.contains(&2), "{game}: {levels:?}");
    }
}

#[test]
fn one_day_counts_once_toward_mastery() {
    let room = clinic();
    room.does("child goal c Copy");
    let first = room.stored("c", "2020-03-01", "mm");
    for copy in ["b", "c"] {
        room.write(
            &format!("data/sessions/{first}{copy}/log.jsonl"),
            room.log_of(&first),
        );
    }
    let [_, _, standing, days] = &room.report("--child c").goals()[0];
    assert!(standing.contains("1 of 3 days met"), "{standing}");
    assert_eq!(days, "Latest: 6 of 6 (100%) on 1 Mar.");
}

#[test]
fn the_page_says_when_the_start_level_keeps_a_goal_from_counting() {
    let room = clinic();
    room.does("child set c --start-level 4");
    room.does("child goal c Copy");
    play(&room, "mimesis", "able");
    let page = room.report("--child c");
    page.assert_says("a start level above 1 kept 1 session from counting");
    page.assert_says("set the starting level of help to 1");
    assert_eq!(page.tile("Postures matched"), "8 of 8 (at any try)");
}

#[test]
fn a_start_during_the_demonstration_is_no_response_time() {
    let room = clinic();
    play(&room, "washing-hands", "able");
    let page = room.report("last");
    assert_eq!(
        page.tile("Response time"),
        "– (median; 1 began too early to be timed)"
    );
    page.assert_lacks("response time was");
}

#[test]
fn corrections_reach_the_steps() {
    let room = clinic();
    play(&room, "washing-hands --mode assessment", "able");
    room.does("correct last 1 --helped");
    room.does("correct last 2 --score 0");
    let page = room.report("last");
    let steps = page.rows("steps");
    assert!(steps[0].starts_with("tap on | Set apart"), "{steps:?}");
    assert!(
        steps[1].starts_with("wet hands | Not done by the child"),
        "{steps:?}"
    );
    assert!(
        page.tile("Task score").contains("50 of 60 points"),
        "{:?}",
        page.tiles()
    );
    assert_eq!(
        grid(&room.report("--child c"))[..7],
        ["–", "M", "I", "I", "I", "I", "I"]
    );
    assert_eq!(exported(&room, "steps", "by_child")[..3], ["0", "0", "1"]);
    assert_eq!(exported(&room, "steps", "excused")[..3], ["1", "0", "0"]);
}

#[test]
fn help_does_not_fade_after_a_practice_that_an_adult_helped_with() {
    let help_at_each_start = |is_helped: bool| {
        let room = clinic();
        let id = play(&room, "washing-hands", "able");
        if is_helped {
            for trial in 1..=levels(&room, &id).len() {
                room.does(&format!("correct last {trial} --helped"));
            }
        }
        play(&room, "washing-hands", "able");
        exported(&room, "tasks", "first_help")
    };
    assert_eq!(help_at_each_start(false), ["errorless", "hint"]);
    assert_eq!(help_at_each_start(true), ["errorless", "errorless"]);
}

#[test]
fn no_goal_is_made_up() {
    let room = clinic();
    play(&room, "mimesis", "able");
    let page = room.report("--child c");
    page.assert_says("No goals have been set");
    page.assert_lacks("Every posture");
    assert!(room.report("").rows("children")[0].ends_with("No goals"));
}

#[test]
fn the_first_and_the_latest_sessions_never_overlap_and_both_pages_agree() {
    let room = clinic();
    for (day, tries) in (1..).zip(["", "mx", "xxx", "mmmm", "uu"]) {
        room.stored("c", &format!("2020-03-0{day}"), tries);
    }
    assert_eq!(
        room.report("").tables("children")[0][1][3..5],
        ["1 of 2 (50%)", "4 of 4 (100%)"]
    );
    let page = room.report("--child c");
    page.assert_says("1 of 2 (50%) in the first session and 4 of 4 (100%) in the latest session");
}

#[test]
fn a_filter_is_named_and_changes_no_goal() {
    let room = clinic();
    room.does("child goal c Once --sessions 1");
    room.stored("c", "2020-03-01", "mm");
    for (filter, words) in [
        ("--game shop", "the game shop"),
        ("--from 2099-01-01", "from 1 Jan 2099"),
    ] {
        let page = room.report(&format!("--child c {filter}"));
        page.assert_says(&format!("This page shows only these sessions: {words}"));
        page.assert_says("Mastered on 1 Mar 2020");
        page.assert_lacks("has no sessions");
        assert!(room.report(filter).rows("children")[0].ends_with("1 of 1"));
    }
}

#[test]
fn a_step_that_max_told_is_not_unprompted() {
    let room = clinic();
    play(&room, "washing-hands", "able");
    let page = room.report("--child c");
    assert_eq!(page.tile("Unprompted"), "0% (0 of 7 first tries)");
    assert!(
        page.rows("postures")
            .iter()
            .any(|row| row.starts_with("clap | 0 of 1"))
    );
    assert_eq!(exported(&room, "trials", "unprompted"), ["0"; 7]);
    assert_eq!(room.listed("")[0]["unprompted"], 0);
}

#[test]
fn no_placeholder_is_left_for_the_reader() {
    let room = clinic();
    play(&room, "mimesis", "able");
    room.run(&["sessions", "set", "last", "--note", "Sample was tired"])
        .ok();
    for subject in ["last", "--child c"] {
        for (flag, note) in [
            ("", "the child was tired"),
            (" --names", "Sample was tired"),
        ] {
            let page = room.report(&format!("{subject}{flag}"));
            page.assert_says(note);
            page.assert_lacks("{name}");
        }
    }
}

#[test]
fn the_tries_set_apart_are_those_listed_under_that_heading() {
    let room = clinic();
    play(&room, "mimesis", "wanders");
    assert_eq!(room.report("last").rows("tries set apart").len(), 1);
    for subject in ["last", "--child c"] {
        assert_eq!(
            room.report(subject).tile("Set apart"),
            "1 (0 helped, 0 unscorable, 1 interrupted or skipped)"
        );
    }
}

#[test]
fn play_and_export_warn_when_no_consent_is_on_record() {
    let room = clinic();
    let warnings = || {
        let play = room.run(&[
            "play",
            "--child",
            "c",
            "--source",
            "puppet:able",
            "--headless",
            "--fast",
        ]);
        let export = room.run(&["export", "--child", "c", "--out", "out"]);
        assert_eq!([play.code, export.code], [0, 0]);
        [play, export].map(|ran| {
            ran.err
                .contains("no consent to keeping records is on record for \"c\"")
        })
    };
    assert_eq!(warnings(), [true, true]);
    room.does("child consent c records --by Parent");
    assert_eq!(warnings(), [false, false]);
}

#[test]
fn a_task_leaves_a_goal_on_postures_alone() {
    let room = clinic();
    room.does("child goal c Once --sessions 1");
    play(&room, "mimesis", "able");
    let before = room.report("--child c").goals();
    let [_, _, standing, days] = &before[0];
    assert!(
        standing.starts_with("Mastered on") && days.contains("8 of 8"),
        "{before:?}"
    );
    play(&room, "macaroni", "able");
    play(&room, "washing-hands", "able");
    assert_eq!(room.report("--child c").goals(), before);
}

#[test]
fn a_stopped_task_has_no_score() {
    let room = clinic();
    room.does("child set c --longest 0.5");
    play(&room, "washing-hands", "able");
    assert_eq!(
        room.report("last").tile("Task score"),
        "– (stopped after 3 steps, with 30 points)"
    );
    assert_eq!(grid(&room.report("--child c")).last().unwrap(), "stopped");
    assert_eq!(exported(&room, "tasks", "score"), [""]);
}

#[test]
fn a_power_cut_does_not_make_a_child_independent() {
    let room = clinic();
    let id = play(&room, "washing-hands", "able");
    room.change_log(&id, |log| {
        let lines: Vec<&str> = log.split_inclusive('\n').collect();
        let last = lines
            .iter()
            .position(|line| line.contains("\"name\":\"soap\""))
            .unwrap();
        lines[..=last].concat()
    });
    assert_eq!(
        room.report("last").tile("Level of help"),
        "3 (wrong actions refused, at the start)"
    );
    assert_eq!(
        grid(&room.report("--child c")),
        ["E", "E", "E", "cut short"]
    );
    assert_eq!(exported(&room, "tasks", "first_help"), ["errorless"]);

    // The first release logged nothing at a task's start.
    room.change_log(&id, |log| {
        log.split_inclusive('\n')
            .filter(|line| !line.contains("task-start"))
            .collect()
    });
    assert_eq!(room.report("last").tile("Level of help"), "– (unknown)");
    assert_eq!(grid(&room.report("--child c")).len(), 4);
    assert_eq!(exported(&room, "tasks", "first_help"), [""]);
}

#[test]
fn a_step_that_was_only_told_did_not_glow() {
    let room = clinic();
    let id = play(&room, "washing-hands --help-level 1", "able");
    let trials = json_lines(&room.log_of(&id))
        .into_iter()
        .filter(|line| line["event"] == "trial");
    assert!(
        trials
            .filter(|trial| trial["prompt"] == "instruction")
            .count()
            >= 3
    );
    let page = room.report("last");
    let tries = page.rows("tries");
    assert!(tries[0].contains("Max told the step"), "{tries:?}");
    assert!(tries.iter().all(|row| !row.contains("glowed")), "{tries:?}");
}
