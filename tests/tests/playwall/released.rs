//! `make accuracy`: all that each release wrote still opens whole, and all that it offered is still
//! there.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::accuracy::shared;
use crate::records::later_judge::assert_watched_as_logged;
use crate::support::{Ran, Room, json_lines};
use crate::waiting::output_of;

/// A room for each release, with its files in it.
fn releases() -> Vec<Room> {
    let unpack = |archive: fs::DirEntry| {
        let room = Room::new();
        Ran::from(output_of(
            Command::new("tar")
                .arg("xf")
                .arg(archive.path())
                .current_dir(room.path("")),
        ))
        .ok();
        room
    };
    let rooms: Vec<Room> = fs::read_dir(shared("released"))
        .unwrap()
        .map(Result::unwrap)
        .map(unpack)
        .collect();
    assert!(!rooms.is_empty());
    rooms
}

fn offers(room: &Room) -> Value {
    serde_json::from_str(&room.text("offers.json")).unwrap()
}

/// Whether `now` has all that `then` had. Settings are stored with fewer digits than they are shown
/// with.
fn is_kept(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(name, value)| is_kept(value, &now[name])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-6
        }
        _ => then == now,
    }
}

/// Every session replays as it did, and every cell that the release exported is exported now.
fn assert_whole(room: &Room, release: &Room) {
    let offers = offers(release);
    let replays = offers["replays"].as_object().unwrap();
    assert_eq!(room.ids("").len(), replays.len());
    for (id, trials) in replays {
        let ran = room.run(&["replay", id]);
        let is_explained =
            ["the same trials", "logged verdicts stand"].map(|it| ran.err.contains(it));
        assert!(is_explained.contains(&true), "{id}: {}", ran.err);
        assert_eq!(ran.ok(), trials.as_str().unwrap(), "{id}");
        room.does(&format!("report {id} --out r.html"));
        assert!(!room.text("r.html").contains("no recording"), "{id}");
    }
    assert_watched_as_logged(room);
    for id in room.does("child list --all").lines() {
        let stored: Value =
            serde_json::from_str(&release.text(format!("data/children/{id}.json"))).unwrap();
        let shown = room.json(&["child", "show", id]);
        for part in ["profile", "goals", "consents", "archived"] {
            assert!(
                is_kept(&stored[part], &shown[part]),
                "{id}: {} became {}",
                stored[part],
                shown[part]
            );
        }
    }
    room.does("export --format json --out now");
    let now: Value = serde_json::from_str(&room.text("now/playwall.json")).unwrap();
    let then: Value = serde_json::from_str(&release.text("export/playwall.json")).unwrap();
    // The release took a spoken prompt for a glow, and a prompted posture in a task for an
    // unprompted one.
    let is_corrected = |row: &Value, column: &str| {
        !row["step_prompt"].is_null() && ["hinted", "unprompted"].contains(&column)
    };
    for table in [
        "sessions",
        "trials",
        "corrections",
        "notes",
        "tasks",
        "steps",
        "objectives",
    ] {
        let old_rows = then[table].as_array().unwrap();
        let new_rows = now[table].as_array().unwrap();
        assert_eq!(old_rows.len(), new_rows.len(), "{table}");
        for (old, new) in old_rows.iter().zip(new_rows) {
            for (column, value) in old.as_object().unwrap() {
                assert!(
                    new[column] == *value || is_corrected(new, column),
                    "{table}.{column}: {old} became {new}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn each_data_folder_and_backup_opens_whole() {
    for release in releases() {
        assert_whole(&release, &release);
        let backup = release.path("backup.zip");
        let restore = |room: &Room| {
            room.write("password", "released-data");
            room.run(&[
                "restore",
                backup.to_str().unwrap(),
                "--password-file",
                "password",
            ])
            .ok()
        };
        let replacement = Room::new();
        restore(&replacement);
        assert_whole(&replacement, &release);
        assert_eq!(restore(&release), "restored 0 children and 0 sessions\n");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn each_game_and_plan_still_plays() {
    for room in releases() {
        for game in [
            "arms.acta",
            "my-animal-moves",
            "my-mimesis",
            "my-shop",
            "my-washing-hands",
            "stick/own",
            "own",
        ] {
            let log = room.play(game, "puppet:able", &[]);
            assert!(
                log.reason() == "finished" && !log.trials().is_empty(),
                "{game}: {}",
                log.reason()
            );
        }
        assert_eq!(
            room.play("mimesis", "puppet:able", &["--plan", "today.plan"])
                .reason(),
            "finished"
        );
        assert_eq!(json_lines(&room.does("see take.csv")).len(), 1);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn each_flag_and_word_is_still_offered() {
    for room in releases() {
        let offers = offers(&room);
        for (command, flags) in offers["flags"].as_object().unwrap() {
            let help = room.does(format!("{command} --help").trim());
            for flag in flags.as_array().unwrap() {
                assert!(
                    help.contains(flag.as_str().unwrap()),
                    "{command} has lost {flag}"
                );
            }
        }
        let vocabulary = room.does("vocabulary");
        for word in offers["words"].as_array().unwrap() {
            assert!(
                vocabulary.contains(&format!("`{}", word.as_str().unwrap())),
                "{word} has gone"
            );
        }
    }
}
