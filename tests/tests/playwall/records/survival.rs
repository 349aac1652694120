//! Kills, full disks, torn lines and wrong clocks.

use std::process::Stdio;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::trial_lines;
use crate::disk::run_unable_to_write;
use crate::support::{Ends, Room};
use crate::waiting::Lines;

pub const PLAY: [&str; 6] = [
    "play",
    "mimesis",
    "--source",
    "puppet:needs-help",
    "--headless",
    "--fast",
];

/// Kills `count` sessions, each some way past a trial chosen by chance, and checks what they left.
pub fn kill_sessions(room: &Room, count: u64) {
    let mut chance = Pcg32::seed_from_u64(count);
    let mut cut_short = 0;
    let mut known = room.ids("");
    for _ in 0..count {
        let mut game = room
            .command(&PLAY)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let said = Lines::of(game.stderr.take().unwrap());
        let mut reports = std::iter::from_fn(|| said.next()).filter(|it| it.contains(" saved: "));
        let before = reports
            .by_ref()
            .take(chance.next_u32() as usize % 16)
            .count();
        for turn in 0..chance.next_u32() % 40_000_000 {
            _ = std::hint::black_box(turn);
        }
        game.kill().unwrap();
        game.wait().unwrap();
        let reported = before + reports.count();

        let ran = room.run(&["sessions", "--json"]);
        assert!(!ran.err.contains("warning"), "{}", ran.err);
        let listed = crate::support::json_lines(&ran.ok());
        let Some(session) = listed
            .iter()
            .find(|it| !known.iter().any(|id| it["session"] == **id))
        else {
            assert_eq!(reported, 0);
            continue;
        };
        known.push(session["session"].as_str().unwrap().into());
        let log = room.log_of(&known[known.len() - 1]);
        assert!(
            (reported..=reported + 1).contains(&trial_lines(&log).len()),
            "{reported} were reported: {log}"
        );
        assert_eq!(session["trials"], trial_lines(&log).len());
        assert_eq!(
            session["ending"] == "cut short",
            !log.contains("\"event\":\"end\"")
        );
        cut_short += u64::from(session["cut_short"] == true);
    }
    assert!(
        cut_short > count / 2,
        "only {cut_short} were killed in play"
    );
}

#[test]
fn every_trial_that_was_reported_survives_a_kill() {
    kill_sessions(&Room::new(), 200);
}

#[test]
fn when_nothing_can_be_written_the_child_still_plays_to_the_end_and_no_trial_is_called_saved() {
    let room = Room::new();
    let ran = run_unable_to_write(&room, &format!("{} --seed 1", PLAY.join(" ")));
    assert!(
        !ran.err.contains("saved") && ran.err.contains("will wait in memory"),
        "{}",
        ran.err
    );
    ran.refuses(&["make room"]);
    assert_eq!(room.ids(""), [""; 0]);
}

#[test]
fn a_torn_last_line_costs_nothing_finished_and_spoils_no_later_correction() {
    let room = Room::new();
    let id = room.session("mimesis --source puppet:able");
    let whole = room.log_of(&id);
    let torn = whole.match_indices("\"event\":\"trial\"").nth(5).unwrap().0 + 40;
    for tail in ["", "\0\0\0\0\0\0"] {
        room.change_log(&id, |_| format!("{}{tail}", &whole[..torn]));
        room.does("correct last 5 --score 0");
        let ran = room.run(&["sessions", "show", &id]);
        assert_eq!(ran.err, "");
        assert!(
            ran.out.contains("cut short")
                && ran.out.contains("corrected from")
                && ran.out.lines().count() == 7,
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_corrupt_session_is_named_and_hides_no_other() {
    let room = Room::new();
    let ids = ["01", "02", "03", "04", "05"]
        .map(|day| room.stored("c1", &format!("2026-03-{day}"), "mmx"));
    room.write(
        &format!("data/sessions/{}/log.jsonl", ids[0]),
        [0xff, 0, 7, 0xfe].repeat(500),
    );
    room.change_log(&ids[1], |log| log.replacen("\"level\":1", "\"level\"", 1));
    room.change_log(&ids[2], |log| log.replace("\"format\":1", "\"format\":2"));
    room.change_log(&ids[3], |log| {
        format!("\u{feff}{}\r\n", log.replace('\n', "\r\n"))
    });
    for command in [
        "sessions",
        "report --child c1 --out r.html",
        "export --out e",
    ] {
        let ran = room.run(&command.split(' ').collect::<Vec<_>>());
        assert!(
            ran.code == 0
                && ids[..3].iter().all(|id| ran.err.contains(id))
                && ran.err.contains("newer"),
            "{}",
            ran.err
        );
    }
    assert_eq!(
        room.listed("")
            .iter()
            .map(|it| it["trials"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [2, 3, 3]
    );
    assert!(room.text("r.html").contains("2 sessions could not be read"));
}

#[test]
fn after_the_clock_is_set_back_sessions_keep_their_order() {
    let room = Room::new();
    let future = room.stored("c1", "2199-01-01", "m");
    let ran = room.run(&PLAY);
    assert!(ran.err.contains("clock is behind"), "{}", ran.err);
    let last = room.session("statues --source puppet:able");
    let listed = room.listed("");
    assert!(
        listed[0]["session"] == future
            && listed[2]["session"] == last
            && listed[1]["clock_was_behind"] == true
    );
}

#[test]
fn a_session_in_play_is_not_called_cut_short_and_cannot_be_changed() {
    let room = Room::new();
    room.write(
        "two.acta",
        r#"State "A" { BeginTrial("a"); EndTrial("matched"); when (Time == 100) { EndSession(); } }"#,
    );
    let mut command = room.command(&["play", "two.acta", "--source", "puppet:still", "--headless"]);
    let mut game = Ends(
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    Lines::of(game.0.stderr.take().unwrap()).expect("trial 1 saved: a, try 1, matched");
    assert_eq!(room.listed("")[0]["ending"], "playing");
    room.run(&["correct", "last", "1", "--score", "0"])
        .refuses(&["being played"]);
    room.run(&["erase", "guest", "--yes"])
        .refuses(&["being played"]);
    game.0.kill().unwrap();
    game.0.wait().unwrap();
    assert_eq!(room.ids("--cut-short").len(), 1);
    assert_eq!(trial_lines(&room.does("replay last")).len(), 1);
}
