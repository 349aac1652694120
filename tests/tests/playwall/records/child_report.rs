//! The child's report as evidence: its goals' charts, its visits, its map of reach, and what it
//! claims.

use serde_json::{Value, json};

use super::page::Page;
use crate::support::Room;

/// A room with one child, whose ID is c.
fn clinic() -> Room {
    let room = Room::new();
    room.does("child add c");
    room
}

/// Stores a session of March 2020, and sets `fields` in its first line. Gives its ID.
fn store(room: &Room, day: u32, minute: u32, tries: &str, fields: Value) -> String {
    let stored = room.stored("c", &format!("2020-03-{day:02}"), tries);
    let log = room.log_of(&stored);
    std::fs::remove_dir_all(room.path(format!("data/sessions/{stored}"))).unwrap();
    let (first, rest) = log.split_once('\n').unwrap();
    let mut first: Value = serde_json::from_str(first).unwrap();
    first["start"] = format!("2020-03-{day:02}T11:{minute:02}:00+01:00").into();
    for (name, value) in fields.as_object().unwrap() {
        first[name] = value.clone();
    }
    let id = format!("202003{day:02}-11{minute:02}00-c");
    room.write(
        &format!("data/sessions/{id}/log.jsonl"),
        format!("{first}\n{rest}"),
    );
    id
}

/// Stores a session of `game` in which the left arm reached `left_cm` up, and the right 45 cm.
fn store_reach(room: &Room, day: u32, game: &str, left_cm: u32, is_flat: bool) {
    let id = store(room, day, 0, "m", json!({"game": game}));
    let measures = json!({"t": 120, "event": "measures", "flat": is_flat, "seen_s": 100,
        "reach_cm": {"left-up": left_cm, "right-up": 45}});
    room.change_log(&id, |log| {
        let (before, end) = log.trim_end().rsplit_once('\n').unwrap();
        let before = before.replace("\"p1\"", "\"arms-up\"");
        format!("{before}\n{measures}\n{end}\n")
    });
}

/// The number that follows each `marker` in the first goal's chart.
fn numbers_after(page: &Page, marker: &str) -> Vec<f64> {
    let chart = page.0.split("</svg>").next().unwrap();
    let number = |rest: &str| rest.split([',', '"']).next().unwrap().parse().unwrap();
    chart.split(marker).skip(1).map(number).collect()
}

#[test]
fn the_report_opens_with_a_goal_whose_chart_has_true_dates() {
    let room = clinic();
    room.does(
        "child goal c Copy --percent 75 --sessions 2 --probe 1 --by 2020-03-31 --from 2020-03-01",
    );
    for (day, tries) in [
        (1, "mxxx"),
        (2, "mmxx"),
        (11, "mmmx"),
        (12, "mmmm"),
        (21, "mmmx"),
    ] {
        store(&room, day, 0, tries, json!({}));
    }
    let page = room.report("--child c");
    assert!(page.0.find("<h2>Goals") < page.0.find("class=\"tiles\""));
    page.assert_says("Baseline 50%");
    page.assert_says("Target 75%");
    let [name, rule, standing, _] = &page.goals()[0];
    assert_eq!(name, "Copy");
    assert!(rule.contains("75% of the time, with no help"), "{rule}");
    assert!(
        standing.contains("kept at the probe on 21 Mar"),
        "{standing}"
    );

    let chart = page.0.split("</svg>").next().unwrap();
    assert_eq!(chart.matches("class=\"day met\"").count(), 3);
    assert_eq!(chart.matches("class=\"probe\"").count(), 1);
    let mut places = numbers_after(&page, "<g transform=\"translate(");
    // The star of mastery is placed from its own day.
    places.retain(|x| *x > 0.0);
    let aim_line = chart.split("class=\"aim-line\"").nth(1).unwrap();
    let end = numbers_after(&Page(aim_line.into()), "x2=\"")[0];
    let days = places.iter().map(|x| (x - places[0]) / (end - places[0]));
    let days: Vec<f64> = days.map(|share| (share * 30.0).round() + 1.0).collect();
    assert_eq!(days, [1.0, 2.0, 11.0, 12.0, 21.0]);
}

#[test]
fn a_visit_is_one_entry_and_only_a_change_of_teaching_is_numbered() {
    let room = clinic();
    room.does("child goal c Copy");
    for (day, language) in [(1, "en"), (2, "en"), (3, "fr")] {
        for (minute, game, tries) in [(0, "mimesis", "mm"), (5, "max-says", "mx")] {
            let fields = json!({"visit": format!("v{day}"), "game": game, "profile": {"language": language}});
            store(&room, day, minute, tries, fields);
        }
    }
    let page = room.report("--child c");
    assert_eq!(page.tile("Visits"), "3 (12 minutes)");
    let rows = page.rows("sessions");
    assert_eq!(rows.len(), 6);
    assert!(rows[0].starts_with("3 Mar 2020, 11:00 | 2 games |  | 4 | 3 of 4"));
    assert_eq!(rows[1], "mimesis 2 min, 2 of 2 max-says 2 min, 1 of 2");
    assert_eq!(
        page.charts()[0].1,
        ["1 Mar 2020: 75%", "2 Mar 2020: 75%", "3 Mar 2020: 75%"]
    );
    page.assert_says("Where teaching changed 3 Mar 2020, language: Français Play as a whole");
    // The goal's chart has the mark too.
    let marks = page.0.matches("<g class=\"mark\">").count();
    assert_eq!(marks, page.charts().len() + 1);

    // A filter changes neither a goal's chart nor the number of a mark.
    let filtered = room.report("--child c --to 2020-03-02");
    assert_eq!(filtered.0.matches("<g class=\"mark\">").count(), 1);
}

#[test]
fn success_is_said_to_change_only_beyond_chance() {
    let note_after = |later: &str| {
        let room = clinic();
        for day in 1..=6 {
            let tries = if day <= 3 { "mmmxxxxxxx" } else { later };
            store(&room, day, 0, tries, json!({}));
        }
        room.report("--child c").case_note()
    };
    for (later, verdict, percent) in [
        ("mmmmxxxxxx", "showed no clear change", 40),
        ("mmmmmmmmmx", "rose", 90),
    ] {
        let note = note_after(later);
        let claim = format!("{verdict}: a mean of 30% on the first 3 days, and {percent}%");
        assert!(note.contains(&claim), "{note}");
    }
}

#[test]
fn reach_is_said_to_change_only_beyond_the_cameras_error() {
    let report_after = |later_cm: u32| {
        let room = clinic();
        for day in 1..=6 {
            let left_cm = if day <= 3 { 30 } else { later_cm };
            store_reach(&room, day, "bubbles", left_cm, false);
        }
        // Nothing in this game asks the child to reach, so it shows no loss.
        store_reach(&room, 7, "catch", 5, false);
        room.report("--child c")
    };
    let page = report_after(34);
    assert_eq!(
        page.rows("reach")[0],
        "Up | 45 → 45 cm , no clear change | 30 → 34 cm , no clear change | Left 11 cm less"
    );
    page.assert_says("Reach and range showed no clear change.");
    page.assert_lacks("rose");
    page.assert_lacks("cm ▲");

    let page = report_after(42);
    assert!(page.rows("reach")[0].ends_with("30 → 42 cm, rose | No clear difference"));
    assert!(
        page.case_note()
            .contains("left arm up rose from 30 to 42 cm")
    );
    page.assert_says("30 → 42 cm ▲");
}

#[test]
fn left_and_right_differ_only_beyond_the_childs_own_variation() {
    let room = clinic();
    for (day, left_cm) in (1..).zip([20, 45, 35, 45, 20, 40]) {
        store_reach(&room, day, "bubbles", left_cm, false);
    }
    let row = &room.report("--child c").tables("reach")[0][1];
    assert_eq!(
        row[2..],
        ["33 → 35 cm , no clear change", "No clear difference"]
    );
}

#[test]
fn a_fall_across_a_change_of_teaching_comes_with_a_warning() {
    let room = clinic();
    room.does("child goal c Copy");
    for day in 1..=6 {
        let (tries, wait_s) = if day <= 3 {
            ("mmmmm", 10)
        } else {
            ("xxxxx", 2)
        };
        store(&room, day, 0, tries, json!({"profile": {"wait_s": wait_s}}));
    }
    let [_, _, standing, days] = &room.report("--child c").goals()[0];
    assert!(standing.contains("fell from 100% to 0%"), "{standing}");
    assert!(
        days.ends_with("which can itself move this figure."),
        "{days}"
    );
}

#[test]
fn a_flat_camera_is_marked_and_never_compared_with_one_that_has_depth() {
    let room = clinic();
    room.does("child goal c Reach --measure reach-up --side left --target 50");
    for day in 1..=8 {
        let is_flat = day > 4;
        store_reach(
            &room,
            day,
            "bubbles",
            if is_flat { 44 } else { 30 },
            is_flat,
        );
    }
    let page = room.report("--child c");
    let tables = page.tables("reach");
    assert_eq!(tables[0][1][2], "44 → 44 cm , no clear change");
    assert_eq!(tables[1][1][2], "30 → 30 cm , no clear change");
    page.assert_says("Reach and range (flat camera)");
    page.assert_says("Below the target (flat camera)");
    page.assert_lacks("rose");
}

#[test]
fn a_sessions_report_has_its_measures_and_each_reach() {
    let room = clinic();
    room.does("child set c --longest 0.5");
    let id = room.session("bubbles --child c --source puppet:able --seed 1");
    let lines = crate::support::json_lines(&room.log_of(&id));
    let last_line = |event: &str| lines.iter().rfind(|line| line["event"] == event).unwrap();
    let page = room.report("last");
    let out_cm = last_line("measures")["reach_cm"]["left-out"]
        .as_f64()
        .unwrap();
    assert!(page.tables("reach")[0][3][2].starts_with(&format!("{} cm", out_cm.floor())));
    let first_cm = super::trial_lines(&room.log_of(&id))[0]["reach_cm"].as_f64();
    let first_try = &page.rows("tries")[0];
    assert!(first_try.contains(&format!("Target {} cm", first_cm.unwrap().round())));
    page.assert_says("Turns matched");
}

#[test]
fn kept_scores_give_a_check_on_the_judge() {
    let room = clinic();
    for (day, scores) in [(1, "1,2\n2,2\n3,0\n4,2"), (2, "1,2\n2,2\n3,0\n4,0")] {
        room.stored("c", &format!("2020-03-0{day}"), "mmxx");
        room.report("last").assert_lacks("Check on the judge");
        room.write("scores.csv", format!("trial,score\n{scores}\n"));
        room.does("agree last scores.csv --keep --by Lead");
    }
    let first = &room.report("20200301").rows("agreement")[0];
    assert!(first.starts_with("Lead | 3 of 4 (75%) | 0.50") && first.ends_with("| 4"));
    let both = &room.report("--child c").rows("agreement")[0];
    assert!(both.starts_with("Lead | 7 of 8 (87%) | 0.75") && both.ends_with("| 2"));
}

#[test]
fn painting_with_one_arm_to_work_is_not_the_childs_own_use_of_that_arm() {
    let room = clinic();
    for (minute, game, left_s) in [(0, "copy-me", 25), (5, "paint", 100)] {
        let fields = json!({"game": game, "profile": {"work_arm": "left"}});
        let id = store(&room, 1, minute, "m", fields);
        let measures = json!({"t": 119, "event": "measures", "seen_s": 100,
            "arm_use_s": {"left": left_s, "right": 100 - left_s}});
        let end = "{\"t\":120,";
        room.change_log(&id, |log| log.replace(end, &format!("{measures}\n{end}")));
    }
    room.report("--child c")
        .assert_says("Share of arm use 75% 25%");
}

#[test]
fn a_goal_for_the_weak_arm_does_not_make_the_strong_arm_look_weak() {
    let room = clinic();
    room.does("child set c --longest 0.6 --invite=no");
    room.does("child goal c Up --template reach-up --side left");
    room.session("bubbles --child c --source puppet:weak-left --seed 1");
    let page = room.report("last");
    for row in [&page.rows("reach")[0], &page.rows("range")[0]] {
        assert!(row.contains("| Left ") && row.ends_with(" less"), "{row}");
    }
    // Bubbles chooses the arm, so it says nothing of which the child prefers.
    page.assert_lacks("Share of arm use");
}

#[test]
fn an_arm_that_was_not_asked_is_not_set_against_the_other() {
    let room = clinic();
    store_reach(&room, 1, "bubbles", 60, false);
    let id = "20200301-110000-c";
    assert!(room.report(id).rows("reach")[0].ends_with("Right 15 cm less"));
    room.change_log(id, |log| log.replace("arms-up", "reach left up"));
    for subject in [id, "--child c"] {
        assert!(room.report(subject).rows("reach")[0].ends_with("Not asked of both"));
    }
    room.does("report last --for note --out note.txt");
    let note = room.text("note.txt");
    assert!(
        note.contains("left 60 cm, right 45 cm (not asked of both arms"),
        "{note}"
    );
}

#[test]
fn many_goals_have_a_line_of_figures_each_and_one_warning() {
    let room = clinic();
    for name in ["A", "B", "C", "D"] {
        room.does(&format!("child goal c {name} --percent 80"));
    }
    for day in 1..=6 {
        let (tries, wait_s) = if day <= 3 {
            ("xxxxx", 2)
        } else {
            ("mmmxm", 10)
        };
        store(&room, day, 0, tries, json!({"profile": {"wait_s": wait_s}}));
    }
    let note = room.report("--child c").case_note();
    let line = "Goal \"D\": Mastered; probe due; rose from 0% to 80%. Target 80%; baseline 0%. Latest 80%.";
    assert!(note.contains(line), "{note}");
    assert_eq!(note.matches("Teaching or scoring changed").count(), 1);
}

#[test]
fn a_scorer_who_never_differs_is_in_perfect_agreement() {
    let room = clinic();
    room.stored("c", "2020-03-01", "mx");
    room.write("scores.csv", "trial,score\n1,2\n2,0\n");
    room.does("agree last scores.csv --keep --by Lead");
    let row = &room.report("last").rows("agreement")[0];
    assert!(
        row.contains("perfect agreement") && !row.contains("almost"),
        "{row}"
    );
}
