//! Files that were stored in each format still open, whole. A sample is never changed; a new format
//! adds one.

use std::fs;
use std::path::Path;

use game::{Game, Logged};
use records::{DataFolder, Filter};
use serde_json::{Value, json};

use super::{tree, trial_lines};
use crate::support::Room;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/formats");

/// A room whose data folder is a copy of one of the samples.
pub fn room_with(sample: &str) -> Room {
    let room = Room::new();
    let folder = Path::new(SAMPLES).join(sample);
    for path in tree(&folder).iter().filter(|path| path.is_file()) {
        room.write(
            &format!("data/{}", path.strip_prefix(&folder).unwrap().display()),
            fs::read(path).unwrap(),
        );
    }
    room
}

fn assert_whole(room: &Room) {
    let child: serde_json::Value = serde_json::from_str(&room.does("child show c07")).unwrap();
    assert!(child["profile"]["name"] == "Robin" && child["profile"]["forbid"][0] == "jump");
    assert!(child["goals"][0]["percent"] == 80 && child["consents"][0]["by"] == "Parent");
    let session = &room.listed("--child c07")[0];
    assert!(
        session["trials"] == 6 && session["therapist"] == "Lead" && session["note"] == "A good day",
        "{session}"
    );
    assert!(
        room.does("sessions show last")
            .contains("corrected from missed")
    );
    assert_eq!(room.does("retention"), "sessions are kept for 36500 days\n");
    assert!(room.does("audit").contains("\"act\":\"correction\""));
    // This fails if the judge has changed and its revision has not, or if the game's saved state no
    // longer opens.
    let replayed = trial_lines(&room.does("replay last"));
    assert_eq!(
        replayed
            .iter()
            .map(|it| it["outcome"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["missed", "missed", "matched"].repeat(2)
    );
    room.does("report last --out r.html");
    assert_eq!(room.text("r.html").matches("class=\"pair\"").count(), 6);
    crate::kiosk::assert_opens_with(room, &["[\"Game\",\"hello\"]"], &["[\"Volume\",\"50%\"]"]);
}

#[test]
fn a_data_folder_of_format_1_opens() {
    assert_whole(&room_with("1/data"));
}

#[test]
fn a_backup_of_format_1_restores() {
    let room = Room::new();
    room.write("password", "sample password");
    room.run(&[
        "restore",
        &format!("{SAMPLES}/1/backup.zip"),
        "--password-file",
        "password",
    ])
    .ok();
    assert_whole(&room);
}

#[test]
fn a_plan_standing_goals_and_sessions_in_worlds_of_format_1_open() {
    let room = room_with("1/worlds");
    for id in room.ids("") {
        let logged = trial_lines(&room.text(format!("data/sessions/{id}/log.jsonl")));
        assert!(logged.len() > 1);
        assert_eq!(trial_lines(&room.does(&format!("replay {id}"))), logged);
    }
    room.does("report --child c08 --out r.html");
    assert!(
        room.text("r.html")
            .contains("Independence: washing our hands")
    );
    assert!(
        room.does("plan picnic --child c08")
            .contains("\"spotting\": (goal: 6, skill: 3,")
    );
    let log = room.play(
        "picnic",
        "puppet:able",
        &["--plan", &format!("{SAMPLES}/1/picnic.plan")],
    );
    assert_eq!(
        (&log.all("plan")[0]["length_s"], log.reason()),
        (&42.into(), "finished")
    );
}

#[test]
fn a_childs_visit_rewards_stickers_and_place_open() {
    let room = room_with("2/visit");
    let place = "data/visits/863e72251472bd1ce133/unfinished.json";
    let just_now = jiff::Timestamp::now().to_string();
    room.edit(place, "2026-12-31T23:48:09.343464493Z", &just_now);
    let whole = json!({
        "id": "c01",
        "activities": ["mimesis:1.5", "paint,bubbles:2", "break:0.5", "reward"],
        "minutes": 4.0,
        "tokens": 2,
        "rewards": ["red.png", "statues"],
        "stickers": ["rocket"],
        "minutes_to_take_up": 3.0,
    });
    assert_eq!(room.json(&["child", "visit", "c01"]), whole);
}

/// Its sessions start with sprites on the move, with what the child has learnt, and with goals.
#[test]
fn goals_with_a_revision_measures_and_scores_open() {
    replay_every_session("2/evidence");
    let room = room_with("2/evidence");
    let goals = room.does("child goals c01 --simulated");
    for words in [
        "Stands on the left leg for 6 s, with no more than Max's full help, on three separate days",
        "4 s on the latest day",
        "revised on 31 Dec 2026 from a target of 4 s",
        "leaning no more than 10°",
        "37 cm on the latest day, and 2 of 3 days met",
    ] {
        assert!(goals.contains(words), "{goals}");
    }
    room.does("export --format json --out e");
    let tables: Value = serde_json::from_str(&room.text("e/playwall.json")).unwrap();
    let second = &tables["scores"][1];
    assert!(second["scorer"] == "Second" && second["score"] == 0);
}

/// Whether a replayed line has every field of the logged one. A later version may add fields.
fn agrees(logged: &Value, replayed: &Value) -> bool {
    // Whoever wrote the log added these, and the game never knew them.
    let is_the_writers = |field: &str| match logged["event"].as_str() {
        Some("session") => field != "event",
        _ => ["fps", "dropped", "latency_ms", "tracking_ms"].contains(&field),
    };
    logged
        .as_object()
        .unwrap()
        .iter()
        .all(|(field, value)| replayed[field] == *value || is_the_writers(field))
}

/// What is on the screen, in a line.
fn scene(game: &Game) -> String {
    let scene = game.scene();
    let hand = |figure: &body::Figure| {
        (figure.at(body::Joint::Hand(body::Side::Left)) * 100.0)
            .round()
            .to_array()
    };
    let words: Vec<_> = scene.bubbles.iter().map(|bubble| &bubble.word).collect();
    format!(
        "Max {:?} {:?}, child {:?}, says {:?}, bubbles {words:?}, sign {:?}, {} solids",
        scene.max.mood,
        hand(&scene.max.figure),
        scene.child.map(|child| hand(&child.figure)),
        scene.caption,
        scene.sign,
        scene.world.map_or(0, |world| world.solids.len()),
    )
}

/// Checks that each session of a sample replays every event that it logged. Gives some of the scenes
/// that were shown, a line each.
fn replay_every_session(sample: &str) -> String {
    const RELEASED_EVENTS: [&str; 11] = [
        "session",
        "state",
        "said",
        "heard",
        "trial",
        "step",
        "task",
        "plan",
        "note",
        "therapist",
        "end",
    ];
    let is_released = |line: &Value| RELEASED_EVENTS.iter().any(|event| line["event"] == *event);
    let room = room_with(sample);
    let data = DataFolder::new(room.path("data"));
    let mut scenes = String::new();
    for session in data.sessions(&Filter::default()).unwrap().sessions {
        let mut replayed = Vec::new();
        let mut next_scene_s = 3.0;
        let look = |game: &Game, _, output: game::Output| {
            replayed.extend(
                output
                    .events
                    .iter()
                    .map(|line: &Logged| json!(line))
                    .filter(is_released),
            );
            if game.session_time_s() >= next_scene_s {
                scenes += &format!("{} at {next_scene_s} s: {}\n", session.game, scene(game));
                next_scene_s *= 3.0;
            }
        };
        data.replay(&session).unwrap().watch(look).unwrap();
        let log = room.log_of(&session.id);
        let logged: Vec<Value> = log
            .lines()
            .flat_map(serde_json::from_str)
            .filter(is_released)
            .collect();
        let is_torn = session.status() == "cut short";
        assert!(
            replayed.len() == logged.len() || (is_torn && replayed.len() > 10),
            "{}",
            session.id
        );
        for (logged, replayed) in logged.iter().zip(&replayed) {
            assert!(
                agrees(logged, replayed),
                "{logged} was replayed as {replayed}"
            );
        }
        let ran = room.run(&["replay", &session.id]);
        let is_explained =
            ["the same trials", "logged verdicts stand"].map(|it| ran.err.contains(it));
        assert!(is_explained.contains(&true), "{}", ran.err);
        assert_eq!(trial_lines(&ran.ok()), trial_lines(&log));
    }
    scenes
}

/// The sample has every built-in game, a kiosk's two sessions with the therapist's keys, a world
/// that was running before its session began, and a session that a power cut tore.
#[test]
fn every_game_of_format_1_replays_each_event_and_shows_the_same_scenes() {
    let scenes = replay_every_session("1/games");
    insta::assert_snapshot!(scenes);
}

/// The sample has two built-in games, and three whose sessions start with something under way: a
/// world, a task and a trial.
#[test]
fn recordings_of_format_2_replay_each_event_and_show_the_same_scenes() {
    let scenes = replay_every_session("2/games");
    insta::assert_snapshot!(scenes);
}

#[test]
fn the_reports_on_format_1_keep_their_figures() {
    let room = room_with("1/games");
    let subjects = room
        .ids("")
        .into_iter()
        .chain(["--child c01".into(), "--child c02".into()]);
    let mut figures = String::new();
    for subject in subjects {
        let page = room.report(&subject);
        figures += &format!(
            "{subject}: {}; {} figures\n",
            page.tiles().join("; "),
            page.0.matches("class=\"pair\"").count()
        );
    }
    insta::assert_snapshot!(figures);
}
