//! A session keeps its verdicts, and can be watched to its end, whatever today's judge makes of its
//! skeletons. Charts mark where the judge changed.

use std::io::{Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use game::{Event, Game, Output};
use records::{DataFolder, Filter, Session};
use serde_json::Value;

use super::formats::room_with;
use super::trial_lines;
use crate::support::Room;

/// Freezes the child in the first stance that was recorded. The judge then accepts nothing, as a
/// much stricter one might.
fn freeze_skeletons(session: &Session) {
    let path = session.folder.join("senses.jsonl.gz");
    let mut text = Vec::new();
    // A torn recording ends in an error, and gives all that came before it.
    MultiGzDecoder::new(std::fs::File::open(&path).unwrap())
        .read_to_end(&mut text)
        .ok();
    let mut frozen = GzEncoder::new(Vec::new(), Compression::fast());
    let mut has_been_seen = false;
    for line in text.split(|&byte| byte == b'\n') {
        let Ok(Value::Object(mut fields)) = serde_json::from_slice(line) else {
            break;
        };
        if has_been_seen {
            fields.remove("people");
        }
        has_been_seen = has_been_seen || fields.contains_key("people");
        writeln!(frozen, "{}", Value::Object(fields)).unwrap();
    }
    std::fs::write(path, frozen.finish().unwrap()).unwrap();
}

/// What watching a session showed.
#[derive(Debug, Default)]
struct Watched {
    trials: Vec<game::TrialRecord>,
    has_ended: bool,
    went_on_from_the_log: bool,
    /// While it went on from the log, Max showed a posture beside the child, and spoke.
    max_showed: bool,
    max_spoke: bool,
}

fn watch(data: &DataFolder, session: &Session) -> Watched {
    let mut watched = Watched::default();
    let look = |game: &Game, _, output: Output| {
        for line in output.events {
            match line.event {
                Event::Trial(record) => watched.trials.push(record),
                Event::End { .. } => watched.has_ended = true,
                _ => {}
            }
        }
        if game.is_following_log() {
            let scene = game.scene();
            watched.went_on_from_the_log = true;
            watched.max_showed |= scene.max.demonstrating && scene.child.is_some();
            watched.max_spoke |= scene.caption.is_some();
        }
    };
    data.replay(session).unwrap().watch(look).unwrap();
    watched
}

fn logged_trials(session: &Session) -> Vec<game::TrialRecord> {
    let trials = session.trials.iter();
    trials.map(|trial| trial.logged.clone()).collect()
}

/// Checks that watching each finished session in `room` gives every trial as it was logged.
pub fn assert_watched_as_logged(room: &Room) {
    let data = DataFolder::new(room.path("data"));
    for session in data.sessions(&Filter::default()).unwrap().sessions {
        if session.status() != "cut short" {
            let watched = watch(&data, &session);
            assert_eq!(watched.trials, logged_trials(&session), "{}", session.id);
        }
    }
}

/// Watches each finished session in `room` with its skeletons frozen, and checks that none is cut
/// short.
fn watch_all_frozen(room: &Room) -> Vec<Watched> {
    let data = DataFolder::new(room.path("data"));
    let mut all = Vec::new();
    for session in data.sessions(&Filter::default()).unwrap().sessions {
        if session.status() == "cut short" {
            continue;
        }
        freeze_skeletons(&session);
        let judged_today = data.replay(&session).unwrap().compare().unwrap().trials;
        let is_the_judges_match = |record: &game::TrialRecord| {
            record.quality.is_some() && record.outcome == game::Outcome::Matched
        };
        assert!(
            !judged_today
                .iter()
                .any(|(_, record)| is_the_judges_match(record)),
            "{}",
            session.game
        );

        let watched = watch(&data, &session);
        assert_eq!(watched.trials, logged_trials(&session), "{}", session.game);
        assert!(watched.has_ended, "{}", session.game);
        all.push(watched);
    }
    all
}

#[test]
fn format_2_is_played_to_its_end_from_its_percepts() {
    let room = Room::new();
    for game in game::content::game_names() {
        room.session(&format!("{game} --source puppet:able --seed 3"));
    }
    let all = watch_all_frozen(&room);
    assert_eq!(all.len(), game::content::game_names().count());
    assert!(
        all.iter().all(|watched| !watched.went_on_from_the_log),
        "{all:?}"
    );
}

#[test]
fn format_1_is_played_to_its_end_from_its_log() {
    let all = watch_all_frozen(&room_with("1/games"));
    assert!(all.len() >= 10);
    assert!(
        all.iter()
            .any(|watched| watched.max_showed && watched.max_spoke),
        "{all:?}"
    );
}

#[test]
fn sessions_of_the_release_keep_their_verdicts_in_reports_exports_and_replays() {
    let room = room_with("1/games");
    let verdicts = |export: &str| {
        room.does(&format!("export --out {export}"));
        let tries = |id: &String| room.report(id).rows("tries");
        let reported: Vec<_> = room.ids("").iter().map(tries).collect();
        (reported, room.text(format!("{export}/trials.csv")))
    };
    assert_watched_as_logged(&room);
    let before = verdicts("before");
    assert!(before.0.concat().iter().any(|row| row.contains("Matched")));

    watch_all_frozen(&room);
    assert_eq!(verdicts("after"), before);
    for id in room.ids("") {
        room.change_log(&id, |log| log.replace("\"judge\":\"j", "\"judge\":\"old"));
        let replayed = room.does(&format!("replay {id}"));
        assert_eq!(trial_lines(&replayed), trial_lines(&room.log_of(&id)));
    }
}

#[test]
fn every_chart_marks_where_the_judge_changed_and_the_report_explains_it() {
    let room = Room::with_zoe();
    let store = |day: &str, judge: &str| {
        let id = room.stored("c07", day, "mmxx");
        let with_judge = format!("\"judge\":\"{judge}\",\"game_hash\"");
        room.change_log(&id, |log| log.replace("\"game_hash\"", &with_judge));
    };
    store("2026-03-02", "j1-aaaaaaaa");
    store("2026-03-09", "j1-aaaaaaaa");
    room.report("--child c07").assert_lacks("judge changed");
    room.report("").assert_lacks("judge changed");

    store("2026-03-16", "j2-bbbbbbbb");
    store("2026-03-23", "j2-bbbbbbbb");
    let page = room.report("--child c07");
    page.assert_says("The judge changed on 16 Mar 2026");
    page.assert_says("stricter about near misses");
    page.assert_says("may come from the judge, and not from the child");
    assert!(page.case_note().contains("judge changed on 16 Mar 2026"));
    let marks = page.0.matches("<line class=\"judge\"").count();
    assert_eq!(marks, page.charts().len());
    let first_chart = page.0.split("</svg>").next().unwrap();
    assert_eq!(first_chart.matches("<polyline").count(), 2);
    room.report("").assert_says("The judge changed in between");
}
