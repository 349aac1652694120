//! Goals, measures and blind scores in exports, backups and erasure.

use std::collections::BTreeMap;

use serde_json::json;

use super::exports::{Postgres, rows};
use crate::support::Room;

/// Zoë has reached 30, 31, 40 and 42 cm on four days, and the last day's tries were scored blind.
fn clinic() -> Room {
    let room = Room::with_zoe();
    room.does(
        "child goal c07 Zoë's-reach --measure reach-out --side left --target 40 --sessions 2",
    );
    for (day, reach_cm) in [(1, 30.0), (8, 31.0), (15, 40.0), (22, 42.0)] {
        let id = room.stored("c07", &format!("2026-03-{day:02}"), "mxm");
        let measures = json!({"t": 119, "event": "measures", "seen_s": 100.5,
            "degrees": {"left-shoulder": 91.5, "left-knee": null}, "reach_cm": {"left-out": reach_cm},
            "lean_at_reach": {"left-out": 4.0}, "arm_use_s": {"right": 12.5}});
        let end = "{\"t\":120,";
        room.change_log(&id, |log| log.replace(end, &format!("{measures}\n{end}")));
    }
    room.write(
        "scores.csv",
        "trial,score,scorer\n1,2,Student\n2,1,Student\n3,,Student\n",
    );
    room.does("agree last scores.csv --keep");
    room
}

/// The cells of each row in these `columns`, with spaces between them.
fn cells(room: &Room, file: &str, columns: &str) -> Vec<String> {
    let pick = |row: &BTreeMap<String, String>| {
        let cells: Vec<&str> = columns.split(' ').map(|name| &*row[name]).collect();
        cells.join(" ")
    };
    rows(&room.text(file), b',').iter().map(pick).collect()
}

#[test]
fn each_has_a_table_and_every_column_is_in_the_dictionary() {
    let room = clinic();
    room.does("export --from 2026-03-22 --out e");
    assert_eq!(
        cells(
            &room,
            "e/measures.csv",
            "measure degrees_tenths reach_mm lean_tenths use_ms"
        ),
        [
            "left-shoulder 915   ",
            "left-out  420 40 ",
            "right-use    12500"
        ]
    );
    assert_eq!(
        cells(&room, "e/scores.csv", "trial scorer score"),
        ["1 Student 2", "2 Student 1", "3 Student "]
    );
    // The filter does not reach the goal, which is judged on every session.
    assert_eq!(
        cells(&room, "e/child_goal_days.csv", "date value_hundredths met"),
        [
            "2026-03-01 3000 0",
            "2026-03-08 3100 0",
            "2026-03-15 4000 1",
            "2026-03-22 4200 1"
        ]
    );
    assert_eq!(
        cells(
            &room,
            "e/child_goals.csv",
            "measure side unit target_hundredths mastered probe probe_date"
        ),
        ["reach-out left centimetres 4000 2026-03-22 to-come 2026-04-19"]
    );
    let described = cells(&room, "e/dictionary.csv", "table column");
    for table in ["measures", "scores", "child_goals", "child_goal_days"] {
        for column in rows(&room.text(format!("e/{table}.csv")), b',')[0].keys() {
            assert!(described.contains(&format!("{table} {column}")), "{column}");
        }
    }
    assert!(room.contents("e").iter().all(|it| !it.1.contains("Zoë")));
}

#[test]
fn a_backup_holds_them_and_erasure_takes_them() {
    let room = clinic();
    let backup = room.back_up("backup.zip");
    let replacement = Room::new();
    replacement.restore(&backup).ok();
    room.does("export --out e");
    replacement.does("export --out e");
    for table in ["measures", "scores", "child_goals", "child_goal_days"] {
        let file = format!("e/{table}.csv");
        assert!(room.text(&file).lines().count() > 1);
        assert_eq!(replacement.text(&file), room.text(&file));
    }

    room.does("erase c07 --yes");
    room.restore(&backup).ok();
    for (path, text) in room.contents("data") {
        for trace in ["reach", "left-out", "Student"] {
            assert!(!text.contains(trace), "{trace} is in {}", path.display());
        }
    }
}

#[test]
fn a_database_keeps_the_latest_goals_and_loses_an_erased_childs() {
    let room = clinic();
    let database = Postgres::start();
    let export = |name: &str| {
        let printed = room.does(&format!("export --format sql --out {name}"));
        room.path(printed.trim())
    };
    let counts_after = |files: &[&std::path::PathBuf]| {
        for file in files {
            database.run("-f", file);
        }
        let counts =
            "select (select count(*) from child_goals), (select count(*) from child_goal_days),
            (select count(*) from measures), (select count(*) from scores)";
        database.run("-c", counts)
    };
    let first = export("first");
    assert_eq!(counts_after(&[&first, &first]), "1|4|12|3");

    room.does("erase --session last --yes");
    let second = export("second");
    assert_eq!(counts_after(&[&second, &first]), "1|3|9|0");

    room.does("child goal c07 Another --percent 50");
    assert_eq!(counts_after(&[&export("third"), &second]), "2|6|9|0");

    room.does("erase c07 --yes");
    assert_eq!(counts_after(&[&export("fourth"), &first]), "0|0|0|0");
}
