//! Starting a group with `play`.

use std::process::Stdio;

use game::{Package, Profile, content};
use serde_json::Value;

use crate::support::{Log, Ran, Room};
use crate::waiting::wait_until;

/// Gives each player one trial, and then waits to be stopped.
pub const FOR_TWO_OR_THREE: &str = r#"
    State "Wait" { ForPlayers(2, 3); when (ChildPresent) { StartSession(); NextState = "Play"; } }
    State "Play" { BeginTrial("one"); EndTrial("matched"); }"#;

/// Ana is seated and must not jump, and Ben has no limits.
pub fn room_with_two() -> Room {
    let room = Room::new();
    room.does("child add ana --name Anabel --seated --forbid jump");
    room.does("child add ben --name Benedict");
    room
}

/// The same room with `short.acta`, a game that ends after a second.
fn room_with_a_short_game() -> Room {
    let room = room_with_two();
    let ending = "when (SessionIsActive && Time == 1) { EndSession(); }";
    room.write("short.acta", format!("{ending}{FOR_TWO_OR_THREE}"));
    room
}

fn play(room: &Room, game_and_more: &str) -> Ran {
    let line = format!("play {game_and_more} --headless --fast");
    room.run(&line.split(' ').collect::<Vec<_>>())
}

/// The logs whose paths `play` printed.
fn logs(room: &Room, ran: Ran) -> Vec<Log> {
    ran.ok().lines().map(|path| room.log(path)).collect()
}

/// One field of each log's first line.
fn headers(logs: &[Log], field: &str) -> Vec<Value> {
    logs.iter().map(|log| log.0[0][field].clone()).collect()
}

#[test]
fn each_child_gets_a_session_from_the_left_and_a_partner_gets_none() {
    let room = room_with_a_short_game();
    let more = "--child ben,ana --partner --source puppet:able+able+able --note Anabel+Benedict";
    let ran = play(&room, &format!("short.acta {more}"));
    assert!(ran.err.contains("Orange's trial 1 saved"), "{}", ran.err);
    let played = logs(&room, ran);
    assert_eq!(headers(&played, "child"), ["ben", "ana"]);
    assert_eq!(headers(&played, "players"), [3, 3]);
    assert_eq!(
        headers(&played, "note"),
        ["{child}+{name}", "{name}+{child}"]
    );
    let groups = headers(&played, "group");
    assert!(groups[0].is_string() && groups[0] == groups[1]);
    let profiles = headers(&played, "profile");
    assert!(profiles[0]["seated"] == false && profiles[1]["seated"] == true);
    assert!(played.iter().all(|log| log.trials() == ["matched 1"]));
    assert_eq!(room.logs().count(), 2);
}

#[test]
fn a_player_with_no_profile_is_a_guest() {
    let room = room_with_a_short_game();
    for (children, expected) in [
        ("", ["guest", "guest"]),
        (" --child guest,guest", ["guest", "guest"]),
        (" --child guest,ana", ["guest", "ana"]),
    ] {
        let line = format!("short.acta --source puppet:able+able{children}");
        assert_eq!(headers(&logs(&room, play(&room, &line)), "child"), expected);
    }
}

#[test]
fn a_group_that_cannot_play_is_refused_before_anything_is_stored() {
    let room = room_with_a_short_game();
    room.does("child add cy");
    room.does("child consent cy records --by Parent --withdraw");
    for (line, words) in [
        (
            "short.acta --child ana,ANA",
            &["\"ana\" is given twice"][..],
        ),
        (
            "together --child ana,ben,guest,guest --partner",
            &["5 players", "at most 4"],
        ),
        ("short.acta --child ana,benn", &["did you mean \"ben\"?"]),
        ("short.acta --child ana,cy", &["\"cy\" was withdrawn"]),
        (
            "mimesis --child ana,ben",
            &[
                "one player",
                "bubbles, dance, statues, take-turns, together",
            ],
        ),
        ("--visit --child ana,ben", &["a visit is for one child"]),
        (
            "short.acta --child ana",
            &["2 to 3 players", "choose a group"],
        ),
        (
            "short.acta --child ana,ben,guest,guest",
            &["2 to 3 players, not 4"],
        ),
        (
            "short.acta --child ana,ben --source puppet:able",
            &["puppet:able+able"],
        ),
        (
            "together --child ana --source puppet:able+able",
            &["gives 2 players, but --child and --partner give 1 player"],
        ),
    ] {
        play(&room, line).refuses(words);
    }
    assert!(!room.path("data/sessions").exists());
}

#[test]
fn max_speaks_the_language_of_most_of_the_children_unless_another_is_chosen() {
    let room = room_with_two();
    room.write(
        "silent.acta",
        r#"State "A" { ForPlayers(2, 4); when (Time == 1) { EndSession(); } }"#,
    );
    room.does("child add cy --language es");
    room.does("child set ana --language es");
    room.does("child set ben --language fr");
    for (more, spoken, is_told) in [
        ("ben,ana,cy", "es", true),
        ("ben,ana,guest", "fr", true),
        ("guest,ana,cy", "es", false),
        ("ben,ana,cy --language fr", "fr", false),
    ] {
        let line = format!("silent.acta --source puppet:able+able+able --child {more}");
        let ran = play(&room, &line);
        let notice = format!("so Max speaks {spoken}");
        assert_eq!(ran.err.contains(&notice), is_told, "{more}: {}", ran.err);
        for profile in headers(&logs(&room, ran), "profile") {
            assert_eq!(profile["language"], spoken, "{more}");
        }
    }
}

#[test]
fn a_change_to_the_second_childs_file_ends_every_session() {
    let room = room_with_two();
    room.write("open.acta", FOR_TWO_OR_THREE);
    let line = "play open.acta --child ana,ben --source puppet:able+able --headless";
    let mut command = room.command(&line.split(' ').collect::<Vec<_>>());
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = command.spawn().unwrap();
    wait_until("both have had their trial", || {
        room.logs().filter(|log| log.contains("matched")).count() == 2
    });
    room.does("child consent ben records --by Parent --withdraw");
    wait_until("play has ended", || game.try_wait().unwrap().is_some());
    let played = logs(&room, game.wait_with_output().unwrap().into());
    let reasons: Vec<_> = played.iter().map(Log::reason).collect();
    assert_eq!(reasons, ["profile-changed"; 2]);
}

#[test]
fn a_seated_child_who_must_not_jump_is_never_asked_to_beside_one_who_may() {
    let room = room_with_two();
    // Ben's own list has little else, so a game that went by his profile would soon show a jump.
    room.does("child set ben --postures jump,jumping-jack,clap,arms-up");
    let limits = Profile {
        seated: true,
        forbid: vec!["jump".into()],
        ..Profile::default()
    };
    let orders = ["ana,ben", "ben,ana"].into_iter().cycle();
    let games = ["take-turns", "together", "statues", "dance", "bubbles"];
    for (game, children) in games.into_iter().zip(orders) {
        let package = Package::check(content::game(game).unwrap())
            .package
            .unwrap();
        let line = format!("{game} --child {children} --source puppet:able+able");
        let played = logs(&room, play(&room, &line));
        assert_eq!(played.len(), 2, "{game}");
        for log in played {
            assert_eq!(log.reason(), "finished", "{game}");
            let trials = log.all("trial");
            assert!(trials.iter().any(|it| it["outcome"] == "matched"), "{game}");
            // Ana sees what Ben is asked for too, so neither log may have it.
            for line in &log.0 {
                let shown = line["posture"].as_str();
                let shown = shown.and_then(|name| package.library.posture(name));
                assert!(shown.is_none_or(|it| limits.suits(it)), "{game}: {line}");
            }
            let said = log.said().join(" ").to_lowercase();
            assert!(!said.contains("jump"), "{game}: {said}");
        }
    }
}
