//! Whole visits, set up and played from the command line.

mod rewards;

use std::process::Stdio;

use game::{Language, Package};
use serde_json::json;

use crate::support::{Ends, Log, Room};
use crate::waiting::wait_until;

/// Logs a match every two seconds, for as long as it is let.
const STEADY: &str = r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Try"; } }
    State "Try" { BeginTrial("one"); when (Time == 1) { EndTrial("matched"); } when (Time == 2) { NextState = "Try"; } }"#;

/// A room with the child c01, who has this list, and with the game "steady".
pub fn room_with(list: &str) -> Room {
    let room = Room::new();
    room.install("steady", STEADY);
    room.does("child add c01");
    room.does(&format!("child visit c01 {list}"));
    room
}

/// Plays the visit of c01, and reads each log that is printed.
pub fn play(room: &Room, temper: &str, more: &str) -> Vec<Log> {
    let line =
        format!("play --visit --child c01 --source puppet:{temper} --headless --fast {more}");
    let printed = room.does(line.trim());
    printed.lines().map(|path| room.log(path)).collect()
}

/// Checks that every stored session plays again to the trials in its log.
pub fn replay_each(room: &Room) {
    for session in std::fs::read_dir(room.path("data/sessions")).unwrap() {
        let id = session.unwrap().file_name().into_string().unwrap();
        let replayed = room.run(&["replay", &id]);
        assert_eq!(replayed.code, 0, "{id}: {}", replayed.err);
        assert!(!replayed.err.contains("differs"), "{id}: {}", replayed.err);
    }
}

pub fn games(logs: &[Log]) -> Vec<&str> {
    let first_lines = logs.iter().map(|log| &log.0[0]);
    first_lines
        .map(|line| line["game"].as_str().unwrap())
        .collect()
}

pub fn length_s(log: &Log) -> f64 {
    log.0.last().unwrap()["t"].as_f64().unwrap()
}

fn stickers(room: &Room) -> Vec<String> {
    serde_json::from_value(room.json(&["child", "visit", "c01"])["stickers"].take()).unwrap()
}

#[test]
fn a_list_is_stored_as_it_was_typed_and_a_new_child_has_one() {
    let room = Room::new();
    room.does("child add c01");
    assert_eq!(room.json(&["child", "visit", "c01"])["minutes"], 20.0);
    room.does("child visit c01 Mimesis:2.5 statues,reef break reward --tokens 3");
    let visit = room.json(&["child", "visit", "c01"]);
    let list = json!(["mimesis:2.5", "statues,reef:4", "break:1", "reward"]);
    assert_eq!(visit["activities"], list);
    assert_eq!(visit["tokens"], 3);

    let refused = [
        ("mimesys:2", "did you mean \"mimesis\""),
        ("mimesis:soon", "no number of minutes"),
        ("mimesis:0", "from 0.1 to 60"),
        ("mimesis:NaN", "from 0.1 to 60"),
        ("reef,reef", "two or three different games"),
        ("reward:2", "leave its minutes out"),
        ("paint:2,catch:2", "give the minutes once"),
        ("--tokens=11", "10 at most"),
    ];
    for (typed, remedy) in refused {
        room.run(&["child", "visit", "c01", typed])
            .refuses(&[remedy]);
    }
    assert_eq!(room.json(&["child", "visit", "c01"]), visit);
}

#[test]
fn each_ready_made_visit_takes_twenty_minutes() {
    let room = Room::new();
    room.does("child add c01");
    for name in ["first-steps", "imitation", "movement"] {
        assert_eq!(room.json(&["child", "visit", "c01", name])["minutes"], 20.0);
    }
}

#[test]
fn every_child_plays_each_game_for_its_minutes_without_another_invitation() {
    let room = room_with("mimesis:1.5 break:0.1 statues,animal-moves:0.5");
    let mut visits = Vec::new();
    for temper in ["able", "needs-help", "silent"] {
        let logs = play(&room, temper, "");
        assert_eq!(logs.len(), 2, "{temper}");
        assert_eq!(games(&logs)[0], "mimesis");
        assert!(temper == "silent" || games(&logs)[1] == "statues");
        for (log, wanted_s) in logs.iter().zip([90.0, 30.0]) {
            assert!((length_s(log) - wanted_s).abs() < 7.0, "{}", length_s(log));
            assert_eq!(log.reason(), "finished");
            assert!(!log.trials().is_empty());
            assert!(!log.said().concat().contains("Do you want to play"));
            assert_eq!(log.0[0]["visit"], logs[0].0[0]["visit"]);
        }
        visits.push(logs[0].0[0]["visit"].as_str().unwrap().to_owned());
    }
    visits.dedup();
    assert_eq!(visits.len(), 3);
    let mut album = stickers(&room);
    album.sort();
    album.dedup();
    assert_eq!(album.len(), 3);

    replay_each(&room);

    room.does("export --format csv --out tables");
    let table = room.text("tables/sessions.csv");
    assert_eq!(table.matches(&visits[0]).count(), 2);
    room.does("report last --out report.html");
    let report = room.text("report.html");
    assert!(report.contains(&visits[2]) && report.contains("prompting: least to most"));
}

#[test]
fn a_game_that_waits_for_a_sticker_is_still_one_session_that_replays() {
    let room = room_with("steady:1.5 --tokens 1");
    let logs = play(&room, "able", "");
    assert_eq!(games(&logs), ["steady"]);
    assert!(stickers(&room).len() >= 3);
    let trials = logs[0].trials();
    assert!(
        trials[..trials.len() - 1]
            .iter()
            .all(|it| it == "matched 1")
    );
    assert!(logs[0].said().is_empty());
    replay_each(&room);
}

#[test]
fn a_visit_is_taken_up_after_a_power_cut() {
    let room = room_with("steady:0.1 steady:60 statues:0.2");
    let line = "play --visit --child c01 --source puppet:able --headless --fast";
    let mut command = room.command(&line.split(' ').collect::<Vec<_>>());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut playing = Ends(command.spawn().unwrap());
    let minutes_left = || room.json(&["child", "visit", "c01"])["minutes_to_take_up"].as_f64();
    wait_until("the second game is under way", || {
        minutes_left().is_some_and(|minutes| minutes < 60.0)
    });
    playing.0.kill().unwrap();
    playing.0.wait().unwrap();
    let cut_short: Vec<String> = room.logs().collect();
    assert!(cut_short.iter().all(|log| log.contains("\"matched\"")));

    let folder = std::fs::read_dir(room.path("data/visits")).unwrap().next();
    let path = folder.unwrap().unwrap().path().join("unfinished.json");
    let mut place: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let finished_trials = (place["played_s"].as_f64().unwrap() / 2.0) as usize;
    let stored_trials = cut_short
        .iter()
        .map(|log| log.matches("\"matched\"").count());
    assert!(stored_trials.max().unwrap() + 1 >= finished_trials);

    // The rest of the hour is made short, so that the test is.
    place["played_s"] = json!(3580.0);
    std::fs::write(&path, place.to_string()).unwrap();

    let logs = play(&room, "able", "");
    assert_eq!(games(&logs), ["steady", "statues"]);
    assert!((length_s(&logs[0]) - 20.0).abs() < 5.0);
    let visit = logs[0].0[0]["visit"].as_str().unwrap();
    assert!(cut_short.iter().all(|log| log.contains(visit)));
    assert_eq!(minutes_left(), None);
    replay_each(&room);
}

/// Checks that a game of 0.8 minutes was ended once for this `reason`, and then played to its end.
fn is_played_in_two_parts(logs: &[Log], reason: &str) {
    let reasons: Vec<&str> = logs.iter().map(Log::reason).collect();
    assert_eq!(reasons, [reason, "finished"]);
    let played_s: f64 = logs.iter().map(length_s).sum();
    assert!((played_s - 48.0).abs() < 2.0, "{played_s}");
}

#[test]
fn a_child_who_asks_for_a_break_gets_it_and_then_the_rest_of_the_game() {
    for words in ["Break, please!", "Stop!"] {
        let room = room_with("steady:0.8");
        room.run(&["say", words, "--out", "asking.wav"]).ok();
        let logs = play(&room, "able", "--mic asking.wav --mic-at 20");
        is_played_in_two_parts(&logs, "break");
        replay_each(&room);
    }
}

#[test]
fn a_game_that_the_child_has_left_is_taken_up_when_they_are_back() {
    let room = room_with("steady");
    let script = r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Play"; } }
        State "Play" { when (Time == 20 && SecondsLeft > 15) { EndSession("left"); } }"#;
    room.install("tiring", script);
    room.does("child visit c01 tiring:0.8");
    is_played_in_two_parts(&play(&room, "able", ""), "left");
}

#[test]
fn a_visit_goes_on_without_a_game_that_has_gone_and_within_the_longest_session() {
    let room = room_with("steady:1 statues:2");
    room.does("child set c01 --longest 0.5 --language fr");
    std::fs::remove_file(room.path("data/games/steady.zip")).unwrap();
    let line = "play --visit --child c01 --source puppet:able --headless --fast";
    let ran = room.run(&line.split(' ').collect::<Vec<_>>());
    assert!(ran.err.contains("no game called \"steady\""), "{}", ran.err);
    let log = room.log(&ran.ok());
    assert_eq!(log.0[0]["profile"]["language"], "fr");
    assert!((20.0..32.0).contains(&length_s(&log)));
}

#[test]
fn in_a_choice_a_clinics_own_game_goes_by_its_name_unless_that_could_be_misheard() {
    let cases = [
        ("pirates my-paint tea_party", "pirates, painting, tea party"),
        ("my-paint paint my-game-2", "one, painting, three"),
        ("red-car blue-car bus-stop", "red car, two, three"),
        ("two say\"hi", "one, two"),
    ];
    for (games, words) in cases {
        let games: Vec<&str> = games.split(' ').collect();
        assert_eq!(runner::visit::own_words_for(&games).join(", "), words);
    }
}

#[test]
fn all_that_max_says_between_games_is_sound_and_in_each_language() {
    for files in runner::visit::interlude_games() {
        let name = files.name.clone();
        let checked = Package::check(files);
        assert_eq!(
            [checked.errors, checked.warnings].concat(),
            [""; 0],
            "{name}"
        );
        let interlude = checked.package.unwrap();
        for code in ["es", "fr"] {
            let language = Language::built_in(code).unwrap();
            assert_eq!(interlude.lacks(&language), [""; 0], "{name} {code}");
        }
    }
}
