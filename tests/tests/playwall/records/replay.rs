//! Stored senses through the stored game.

use std::fs;
use std::io::{Read, Write};

use super::trial_lines;
use crate::support::{Room, asking_for};

#[track_caller]
fn assert_replays(room: &Room, id: &str) -> usize {
    let ran = room.run(&["replay", id]);
    let logged = trial_lines(&room.log_of(id));
    assert_eq!(
        ran.err, "the replay gives the same trials as the log\n",
        "{id}"
    );
    assert_eq!(trial_lines(&ran.ok()), logged);
    logged.len()
}

#[test]
fn a_hundred_seeded_sessions_replay_to_identical_trials() {
    let room = Room::new();
    room.does("child add a --name Happy --seated --leave-out left-arm --side mirrored");
    room.does("child add b --name Zoë --postures wave,jump,squat,march --hold 1");
    let games = Vec::from_iter(game::content::game_names());
    let trials = (0..100).map(|seed| {
        let game = games[seed / 4 % games.len()];
        let temper = ["able", "needs-help", "still", "wanders"][seed % 4];
        let child = ["a", "b", "guest"][seed % 3];
        assert_replays(
            &room,
            &room.session(&format!(
                "{game} --source puppet:{temper} --seed {seed} --child {child}"
            )),
        )
    });
    assert!(trials.sum::<usize>() > 800);
}

#[test]
fn so_does_a_session_seen_by_the_tracker_on_the_real_clock() {
    let room = Room::new();
    room.write("one.acta", asking_for("one-arm-up"));
    let log = room.does("play one.acta --source sim:able --headless");
    fs::remove_file(room.path("one.acta")).unwrap();
    assert_eq!(assert_replays(&room, log.rsplit('/').nth(1).unwrap()), 1);
}

#[test]
fn a_name_steers_the_replay_although_no_session_file_holds_it() {
    let room = Room::new();
    room.run(&["child", "add", "c", "--name", "D'Arcy \"Z\""])
        .ok();
    let script = r#"var who = ChildName;
        State "A" { MaxSays("Hi " + who); MaxSays(who + "!"); when (Time == 1 && who == ChildName) { BeginTrial(who); EndTrial("matched"); EndSession(); } }"#;
    room.write("hi.acta", script);
    let id = room.session("hi.acta --source puppet:able --child c");
    assert_eq!(assert_replays(&room, &id), 1);
    for (path, text) in room.contents("data") {
        assert_eq!(
            text.contains("Arcy"),
            path.starts_with("children"),
            "{path:?}"
        );
    }
}

/// A session whose stored game no longer accepts what the child did, as a later judge might not.
fn judged_otherwise(room: &Room) -> String {
    let posture = |name: &str| {
        fs::read(format!(
            "{}/../content/postures/{name}.ron",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    room.write(
        "own/game.acta",
        asking_for("star").replace("EndSession();", "MaxSays(TrialOutcome); EndSession();"),
    );
    room.write("own/star.ron", posture("arms-up"));
    let id = room.session("own --source puppet:able");
    let path = room.path(format!("data/sessions/{id}/game.zip"));
    let mut old = zip::ZipArchive::new(std::io::Cursor::new(fs::read(&path).unwrap())).unwrap();
    let mut new = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for name in ["format", "game.acta", "star.ron"] {
        let mut bytes = Vec::new();
        old.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        new.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        new.write_all(&if name == "star.ron" {
            posture("squat")
        } else {
            bytes
        })
        .unwrap();
    }
    new.finish().unwrap();
    id
}

#[test]
fn under_a_later_judge_it_says_so_and_keeps_the_logged_verdicts() {
    let room = Room::new();
    let id = judged_otherwise(&room);
    room.run(&["replay", &id])
        .refuses(&["differs from the log at trial 1"]);
    room.change_log(&id, |log| log.replace("\"judge\":\"j", "\"judge\":\"old"));
    let ran = room.run(&["replay", &id]);
    assert!(
        ran.err.contains("another judge") && ran.err.contains("logged verdicts stand"),
        "{}",
        ran.err
    );
    assert_eq!(trial_lines(&ran.ok())[0]["outcome"], "matched");
}

#[test]
fn one_trial_can_be_filmed() {
    let room = Room::new();
    let id = room.session("mimesis --source puppet:able --seed 1");
    let trial = trial_lines(&room.does("replay last --trial 2 --film t.mp4"));
    assert_eq!(trial, trial_lines(&room.log_of(&id))[1..2]);
    let length_s = room.tool("ffprobe -show_entries format=duration -of csv=p=0 t.mp4");
    let beyond_s = String::from_utf8(length_s)
        .unwrap()
        .trim()
        .parse::<f64>()
        .unwrap()
        - trial[0]["length_s"].as_f64().unwrap();
    assert!((3.0..4.5).contains(&beyond_s), "{beyond_s}");
    room.run(&["replay", "last", "--trial", "9"])
        .refuses(&["no trial 9"]);
}

#[test]
fn a_torn_or_missing_recording_is_said_and_the_log_stands() {
    let room = Room::new();
    let id = room.session("mimesis --source puppet:able");
    let senses = room.path(format!("data/sessions/{id}/senses.jsonl.gz"));
    let bytes = fs::read(&senses).unwrap();
    fs::write(&senses, &bytes[..bytes.len() / 2]).unwrap();
    let ran = room.run(&["replay", &id]);
    assert!(ran.err.contains("recording stops before"), "{}", ran.err);
    assert_eq!(trial_lines(&ran.ok()), trial_lines(&room.log_of(&id)));
    fs::remove_file(senses).unwrap();
    room.run(&["replay", &id]).refuses(&["cannot be replayed"]);
    room.does("report last --out r.html");
    assert!(room.text("r.html").contains("no recording"));
}

#[test]
fn a_change_of_name_or_of_child_raises_no_false_alarm() {
    let room = Room::with_zoe();
    let script = r#"State "A" { when (Time == 1) { BeginTrial("Zoë Martin waves"); EndTrial("matched"); EndSession(); } }"#;
    room.write("w.acta", script);
    let id = room.session("w.acta --source puppet:able --child c07");
    room.does("child set c07 --name Robin");
    assert_eq!(assert_replays(&room, &id), 1);
    room.does("child add c08");
    room.does("sessions move last c08");
    room.does("erase c07 --yes");
    assert_eq!(assert_replays(&room, &id), 1);
}

#[test]
fn it_prints_what_it_found_when_the_log_was_changed() {
    let room = Room::new();
    let id = room.plays_as("guest");
    let log = room.log_of(&id);
    let second = log
        .lines()
        .find(|line| line.contains("\"event\":\"trial\",\"number\":2,"))
        .unwrap();
    for changed in [
        format!("{}\n", second.replace("matched", "missed")),
        String::new(),
    ] {
        room.change_log(&id, |_| log.replace(&format!("{second}\n"), &changed));
        let ran = room.run(&["replay", &id]);
        ran.refuses(&["differs from the log at trial 2"]);
        assert_eq!(trial_lines(&ran.out), trial_lines(&log));
    }
}
