//! A session can be watched to its end, whatever today's judge makes of its skeletons.

use std::io::{Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use game::{Event, Game, Output};
use records::{DataFolder, Filter, Session};
use serde_json::Value;

use super::formats::room_with;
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
    /// The number and the outcome of each trial.
    trials: Vec<(u32, game::Outcome)>,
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
                Event::Trial(record) => watched.trials.push((record.number, record.outcome)),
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
        let logged: Vec<_> = session
            .trials
            .iter()
            .map(|trial| (trial.logged.number, trial.logged.outcome))
            .collect();
        assert_eq!(watched.trials, logged, "{}", session.game);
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
