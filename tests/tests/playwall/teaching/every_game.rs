//! The teaching choices hold in every built-in game, and in a script that knows nothing of them.

use std::collections::BTreeSet;

use game::content::{Library, game_names};
use serde_json::Value;

use super::run;
use crate::support::{Log, Room};

/// These have trials of their own only, and no help to give in them.
const WITHOUT_HELP: [&str; 2] = ["paint", "statues"];
/// Each of these asks for one arm within its first minute.
const WITH_ONE_ARM: [&str; 3] = ["mimesis", "bubbles", "own"];
const PRAISE: [&str; 9] = [
    "Well done!",
    "You did it!",
    "Wonderful!",
    "Great job!",
    "That's it!",
    "Hooray!",
    "That's the way!",
    "Fantastic!",
    "What a lovely photo!",
];

/// A therapist's game, with no line about teaching or visits.
const OWN: &str = r#"
    State "Wait" { when (ChildPresent) { StartSession(); NextState = "Invite"; } }
    State "Invite" {
        MaxSays("I'm Max. Shall we play?");
        when (SpeechRecognized == "yes") { ShufflePoses("one-arm-up", "wave"); NextState = "Rest"; }
        when (SpeechRecognized == "no") { EndSession(); }
    }
    State "Rest" {
        when (PosesDidFinish) { MaxSays("Goodbye!"); EndSession(); NextState = "Wait"; }
        when (Time == 3) { NextState = "Ask"; }
    }
    State "Ask" {
        DemonstrateStaticPose(CurrentPose);
        when (Time == WaitTime) { EndTrial(); }
        when (TrialOutcome == "matched") { Celebrate(); MaxSays(GetRandomExclamation); }
        when (TrialOutcome != null) { NextPose(); NextState = "Rest"; }
    }"#;

/// A room that has the therapist's game, and the names of all its games.
fn room_and_games() -> (Room, Vec<&'static str>) {
    let room = Room::new();
    room.write("own/game.acta", OWN);
    run(&room, "import own");
    (room, game_names().chain(["own"]).collect())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn begins_without_asking(game: &str, log: &Log) {
    let said = log.said().concat();
    assert!(!said.contains("I'm Max"), "{game}: {said}");
    assert!(
        log.all("heard").iter().all(|it| it["text"] != "yes"),
        "{game}"
    );
    assert!(!log.all("trial").is_empty(), "{game}");
}

fn gives_no_praise(game: &str, log: &Log) {
    let said = log.said();
    assert!(
        !said.iter().any(|it| PRAISE.contains(it)),
        "{game}: {said:?}"
    );
}

/// `met` has what the child has been asked before, and is added to.
fn gives_full_help_with_what_is_new(game: &str, log: &Log, met: &mut BTreeSet<String>) {
    let mut has_helped = false;
    for trial in log.all("trial") {
        let is_step = trial.get("prompt").is_some();
        if !is_step && trial.get("try").is_none() {
            continue;
        }
        has_helped = true;
        if !met.insert(text(&trial["posture"]).to_owned()) {
            continue;
        }
        if is_step {
            assert_eq!(trial["prompt"], "errorless", "{game}: {trial}");
        } else {
            assert!(trial["level"].as_u64() >= Some(3), "{game}: {trial}");
        }
    }
    assert_eq!(has_helped, !WITHOUT_HELP.contains(&game), "{game}");
}

fn credits_only_the_arm(arm: &str, game: &str, log: &Log) {
    let is_for_one_arm = |trial: &&Value| {
        let posture = Library::builtin().posture(text(&trial["posture"]));
        let is_one_armed =
            posture.is_some_and(|it| it.has_a_side() && it.limbs().contains(&body::Limb::LeftArm));
        trial["outcome"] == "matched" && (is_one_armed || trial.get("reach_cm").is_some())
    };
    let trials = log.all("trial").into_iter().filter(is_for_one_arm);
    let sides: Vec<&str> = trials.filter_map(|it| it["side"].as_str()).collect();
    assert!(sides.iter().all(|side| *side == arm), "{game}: {sides:?}");
    assert!(!sides.is_empty() || !WITH_ONE_ARM.contains(&game), "{game}");
}

#[test]
fn every_game_begins_unasked_with_full_help_no_praise_and_the_arm_to_work() {
    let (room, games) = room_and_games();
    let choices = "--prompting most-to-least --praise none --invite=no --work-arm left";
    for game in games {
        run(&room, &format!("child add {game} --longest 1 {choices}"));
        let log = room.play(game, "puppet:able", &["--child", game]);
        begins_without_asking(game, &log);
        gives_no_praise(game, &log);
        gives_full_help_with_what_is_new(game, &log, &mut BTreeSet::new());
        credits_only_the_arm("left", game, &log);
    }
}

#[test]
fn every_game_fills_its_minute_of_a_visit_under_time_delay() {
    let (room, games) = room_and_games();
    let choices = "--prompting time-delay --praise none --invite=no --work-arm right";
    run(&room, &format!("child add c01 {choices}"));
    let mut printed = String::new();
    // There are more games than one visit can hold.
    for visit in games.chunks(12) {
        run(&room, &format!("child visit c01 {}:1", visit.join(":1 ")));
        printed += &run(
            &room,
            "play --visit --child c01 --source puppet:able --headless --fast",
        );
    }
    assert_eq!(printed.lines().count(), games.len());
    let mut met = BTreeSet::new();
    for (game, path) in games.into_iter().zip(printed.lines()) {
        let log = room.log(path);
        let length_s = log.0.last().unwrap()["t"].as_f64().unwrap();
        assert!((45.0..70.0).contains(&length_s), "{game}: {length_s}");
        assert_eq!(log.reason(), "finished", "{game}");
        begins_without_asking(game, &log);
        gives_no_praise(game, &log);
        gives_full_help_with_what_is_new(game, &log, &mut met);
        credits_only_the_arm("right", game, &log);
    }
}
