//! Trying a game for several players in the studio.

use std::fs;
use std::path::Path;

use body::{Build, Figure, Person, Stance};
use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use crate::studio::act;
use crate::studio_files::Page;
use crate::support::Room;

/// Each player has one turn at putting their arms up.
const ONE_TURN_EACH: &str = r#"
    State "Wait" { ForPlayers(2, 3); when (ChildPresent) { StartSession(); NextState = "Turn"; } }
    State "Turn" {
        NextTurn();
        Note("called", ChildName);
        DemonstrateStaticPose("arms-up");
        when (Time == 5) { EndTrial(); NextState = "Rest"; }
    }
    State "Rest" { when (Time == 3) { if (Turn == PlayerCount) { EndSession(); } else { NextState = "Turn"; } } }"#;

fn ask(page: &mut Page, request: Value) -> Value {
    page.ask(request, &[]).unwrap()
}

fn begin(page: &mut Page, tempers: &[&str], webcam: Option<usize>) -> Result<Value, String> {
    page.write(ONE_TURN_EACH);
    let player = |temper: &&str| json!({"temper": temper, "profile": "standing"});
    let players: Vec<Value> = tempers.iter().map(player).collect();
    let how = json!({"group": {"players": players, "webcam": webcam, "seed": 1}});
    page.ask(json!({"ask": "begin", "how": how}), &[])
}

fn advance(page: &mut Page, ms: u32) -> Value {
    ask(
        page,
        json!({"ask": "advance", "ms": ms, "speaking": false, "until_rule": false}),
    )
}

/// The lines of a frame's account of play that have `word` in them.
fn lines_with(word: &str, frame: &Value) -> Vec<String> {
    let happenings = frame["happenings"].as_array().unwrap();
    let texts = happenings.iter().map(|it| it["text"].as_str().unwrap());
    let found = texts.filter(|text| text.contains(word));
    found.map(String::from).collect()
}

#[test]
fn the_account_of_a_groups_play_says_whose_each_line_is() {
    let mut page = Page::default();
    begin(&mut page, &["able", "still", "out-of-turn"], None).unwrap();
    let frame = advance(&mut page, 60_000);
    assert_eq!(
        lines_with("Trial:", &frame),
        [
            "Blue · Trial: arms-up, try 1, matched",
            "Orange · Trial: arms-up, try 1, missed",
            "Green · Trial: arms-up, try 1, matched"
        ]
    );
    assert_eq!(
        lines_with("Note:", &frame)[1],
        "Orange · Note: called \"Orange\""
    );
    let out_of_turn = lines_with("went out of turn", &frame);
    assert_eq!(out_of_turn.len(), 2);
    assert!(
        out_of_turn
            .iter()
            .all(|line| line.starts_with("Green · Waited"))
    );
}

#[test]
fn the_buttons_steer_one_player_and_leave_the_other_be() {
    let mut page = Page::default();
    begin(&mut page, &["silent", "silent"], None).unwrap();
    let players = advance(&mut page, 5000)["players"].take();
    assert_eq!(players[0]["asking"], json!(["arms-up", 1]));
    assert_eq!(
        [&players[0]["hasTurn"], &players[1]["hasTurn"]],
        [true, false]
    );
    for instruction in [
        json!({"for": [0, "copy"]}),
        json!({"for": [1, {"go": "away"}]}),
    ] {
        ask(&mut page, json!({"ask": "act", "instruction": instruction}));
    }
    let frame = advance(&mut page, 4000);
    assert_eq!(lines_with("walks", &frame), ["Orange walks away"]);
    assert_eq!(
        lines_with("Trial:", &frame),
        ["Blue · Trial: arms-up, try 1, matched"]
    );
    assert_eq!(frame["words"], json!(["stop"]));
    let players = &frame["players"];
    assert_eq!(
        [&players[0]["isHere"], &players[1]["isHere"]],
        [true, false]
    );
}

#[test]
fn whoever_is_at_the_webcam_plays_beside_a_simulated_child() {
    let mut page = Page::default();
    begin(&mut page, &["still", "silent"], Some(1)).unwrap();
    let build = Build::human(1.7);
    let arms_up = game::content::Library::builtin()
        .posture("arms-up")
        .unwrap();
    let arms_up = arms_up.stance(&build, body::Side::Left);
    // They stand well off the middle of their picture, on the other player's side.
    let camera_from_figure = Affine3A::from_translation(Vec3::new(0.7, -1.0, -2.5));
    let mut stance = Stance::rest();
    let mut trials = Vec::new();
    for time_ms in (0..25_000).step_by(100) {
        let skeleton = Figure::new(&build, &stance).skeleton(camera_from_figure);
        let sighting = json!({"time_ms": time_ms, "player": Person { id: 1, skeleton }});
        ask(
            &mut page,
            json!({"ask": "sense", "sighting": sighting, "lag_ms": 40}),
        );
        let frame = advance(&mut page, 100);
        if !frame["players"][1]["asking"].is_null() {
            stance = stance.blend(&arms_up, 0.2);
        }
        trials.extend(lines_with("Trial:", &frame));
    }
    assert_eq!(
        trials,
        [
            "Blue · Trial: arms-up, try 1, missed",
            "Orange · Trial: arms-up, try 1, matched"
        ]
    );
}

#[test]
fn the_page_is_told_how_many_can_play_and_any_other_number_is_refused() {
    let mut page = Page::default();
    for tempers in [&[][..], &["able"], &["able"; 4], &["able"; 5]] {
        let refusal = begin(&mut page, tempers, None).unwrap_err();
        assert!(refusal.contains("ForPlayers"), "{refusal}");
    }
    assert!(begin(&mut page, &["able"; 2], Some(2)).is_err());
    let checked = page.ask_with_files(json!({"ask": "files"}));
    assert_eq!(checked["players"], json!([2, 3]));
    let cards = ask(&mut page, json!({"ask": "gallery"}));
    for (name, players) in [("take-turns", [1, 4]), ("mimesis", [1, 1])] {
        let mut cards = cards.as_array().unwrap().iter();
        let card = cards.find(|card| card["name"] == name).unwrap();
        assert_eq!(card["players"], json!(players));
    }
}

#[test]
fn one_childs_session_of_a_group_is_watched_beside_its_script() {
    let room = Room::new();
    room.write("turns.acta", ONE_TURN_EACH);
    let logs = room.does("play turns.acta --source puppet:able+still --headless --fast");
    let oranges = Path::new(logs.lines().last().unwrap()).parent().unwrap();
    let oranges = oranges.file_name().unwrap().display();
    room.write("password", "four plain words");
    room.does(&format!(
        "export {oranges} --format studio --out session.zip --password-file password"
    ));
    let zip = fs::read(room.path("session.zip")).unwrap();
    let mut page = Page::default();
    let open = json!({"ask": "open", "name": "session.zip", "password": "four plain words"});
    let id = page.ask(open, &zip).unwrap()["sessions"][0]["id"].take();
    ask(&mut page, json!({"ask": "watch", "id": id}));
    let frame = advance(&mut page, 60_000);
    assert_eq!(frame["badge"], Value::Null);
    assert_eq!(frame["players"].as_array().unwrap().len(), 2);
    assert_eq!(
        lines_with("Trial:", &frame),
        ["Orange · Trial: arms-up, try 1, missed"]
    );
}

#[test]
fn a_group_is_chosen_and_steered_in_the_page_by_keyboard() {
    act(&Room::new(), "group");
}
