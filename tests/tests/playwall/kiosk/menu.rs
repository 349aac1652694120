//! The therapist's menu.

use serde_json::Value;

use super::{Kiosk, OPEN_ENDED, PIN, plug, starting_with};
use crate::support::{Room, asking_for, json_lines};
use crate::waiting::{wait_for_exit, wait_until};

#[test]
fn real_keys_in_a_real_window_add_a_child_and_set_a_goal() {
    let room = Room::new();
    let (_server, display) = crate::window::display();
    let mut kiosk = Kiosk::spawn(Kiosk::command(&room, "--window"), Some(display));
    assert!(kiosk.xdotool(&[
        "search",
        "--sync",
        "--onlyvisible",
        "--name",
        "Playwall",
        "windowfocus",
        "--sync"
    ]));
    kiosk
        .first_menu()
        .choose("Children", "Add a child")
        .choose("Add a child", "name")
        .types("Robin O'Neil")
        .sees("Child c001");
    kiosk
        .choose("How they play", "Plays seated")
        .choose("Plays seated", "\"now\"")
        .choose("yes", "How they play");
    kiosk
        .choose("Never show", "arms out")
        .choose("jump", "\"yes\"")
        .back("How they play")
        .back("Child c001");
    kiosk
        .choose("Goals", "Add a goal")
        .choose("Add", "name")
        .types("Both arms")
        .sees("A goal");
    kiosk
        .choose("About", "Kind")
        .choose("Kind: two-sided", "A goal")
        .press("Escape Escape Escape Escape")
        .sees("Who is playing");
    kiosk.choose("Leave", "Yes").choose("Yes", "play");
    assert!(wait_for_exit(&mut kiosk.process.0).success());
    let child: Value = serde_json::from_str(&room.does("child show c001")).unwrap();
    let profile = &child["profile"];
    assert!(
        profile["name"] == "Robin O'Neil"
            && profile["seated"] == true
            && profile["forbid"][0] == "jump",
        "{child}"
    );
    assert_eq!(child["goals"][0]["kind"], "two-sided");
}

#[test]
fn a_clicker_alone_pauses_and_gives_the_pin() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Play", "play");
    kiosk
        .press("period")
        .sees("Paused")
        .press("Next period")
        .sees("\"PIN\"");
    kiosk
        .press(&"Next Next period ".repeat(4))
        .press(&"Prior ".repeat(8))
        .press("period")
        .sees("Who is playing");
}

#[test]
fn the_pin_is_hashed_slows_down_and_can_be_recovered_or_reset() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "");
    let code = kiosk.press("F1").first_unlock();
    assert!(
        ![PIN, &code, &code.replace('-', "")]
            .iter()
            .any(|secret| room.text("data/pin.json").contains(secret))
    );
    kiosk
        .sees("Who is playing")
        .choose("Play", "play")
        .press("F1")
        .sees("\"PIN\"")
        .types(&code)
        .first_unlock();
    kiosk
        .sees("Who is playing")
        .choose("Play", "play")
        .press("F1")
        .sees("\"PIN\"");
    kiosk
        .types("1")
        .types("2")
        .types("3")
        .sees("Too many wrong tries")
        .types(PIN)
        .plays();
    room.does("pin --reset");
    assert!(room.does("audit").contains("pin-reset"));
    kiosk.first_menu();
}

#[test]
fn nothing_on_a_stick_is_installed_without_the_pin_and_the_earlier_version_can_be_had_back() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Play", "play");
    let broken = asking_for("squat").replace("= \"Ask\"", "= \"Aks\"");
    plug(
        &room,
        "a",
        &[
            ("reach.acta", &asking_for("arms-up")),
            ("broken.acta", &broken),
        ],
    );
    kiosk
        .sees("You may pull the stick out")
        .choose("broken", "Problem 1 of 1");
    assert!(
        kiosk.shows("Line 1: State")
            && kiosk.shows("Did you mean")
            && room.path("sticks/a/broken.acta - problems.html").exists()
    );
    kiosk
        .choose("OK", "Games on")
        .choose("Install reach", "\"PIN\"")
        .types("1111")
        .press("Escape")
        .sees("Games on");
    assert!(!room.path("data/games").exists());
    kiosk
        .choose("Install reach", "\"PIN\"")
        .types(PIN)
        .sees("Play reach")
        .choose("Play reach", "play");

    plug(&room, "b", &[("reach.acta", &asking_for("bow"))]);
    kiosk
        .sees("new version")
        .choose("Install", "\"PIN\"")
        .types(PIN)
        .sees("Play reach")
        .choose("Therapist's menu", "Who is playing");
    assert!(kiosk.shows("[\"Game\",\"reach\"]"));
    let asks = || room.play("reach", "puppet:able", &[]).all("trial")[0]["posture"].clone();
    assert_eq!(asks(), "bow");
    kiosk
        .choose("Game", "from a stick")
        .choose("Go back", "Games from sticks")
        .choose("Go back", "Done");
    assert_eq!(asks(), "arms-up");
}

#[test]
fn a_stick_waits_for_the_session_to_end() {
    let room = Room::new();
    starting_with(&room, OPEN_ENDED);
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.says("trial 1 saved");
    plug(&room, "a", &[("reach.acta", &asking_for("arms-up"))]);
    kiosk
        .press("F5")
        .sees("Paused")
        .choose("Stop the session", "play")
        .sees("Games on the stick");
    kiosk.says("a stick has 1 game");
    assert_eq!(room.listed("")[0]["ending"], "therapist");
}

#[test]
fn the_chosen_child_lapses_to_a_guest_unless_they_are_kept() {
    let room = Room::new();
    starting_with(&room, OPEN_ENDED);
    room.does("child add c1 --name Robin --photos keep");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    let mut said = kiosk.says("trial 1 saved");
    kiosk
        .first_menu()
        .choose("Therapist", "record")
        .types("Lead")
        .sees("Who is playing");
    for span in ["For one session", "Until"] {
        kiosk
            .choose("Who is playing", "Guest")
            .choose("Robin", "For how long")
            .choose(span, "Robin (c1)")
            .choose("Play", "play");
        said += &kiosk.says("trial 1 saved");
        said += &kiosk.press("F10").says("trial 1 saved");
        assert_eq!(kiosk.menu().shows("Guest"), span != "Until");
    }
    drop(kiosk);
    said += &Kiosk::start(&room, "--source puppet:able").says("trial 1 saved");
    let listed = room.listed("");
    assert_eq!(
        listed
            .iter()
            .map(|it| it["child"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["guest", "c1", "guest", "c1", "c1", "c1"]
    );
    let lapsed = json_lines(&room.log_of(listed[2]["session"].as_str().unwrap()));
    assert!(
        lapsed[0]["profile"]["photos"] == "no"
            && lapsed[0]["therapist"] == "Lead"
            && !said.contains("Robin")
    );
    for id in room.ids("").iter() {
        _ = room.does(&format!("replay {id}"));
    }
}

#[test]
fn keys_during_play_are_logged_as_the_therapists_and_replay() {
    let room = Room::new();
    let script = r#"State "A" { BeginTrial("a"); when (TrialOutcome != null) { NextState = "A"; } when (PressedButton == "F8") { EndSession("seen"); } }"#;
    starting_with(&room, script);
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    wait_until("the first trial is open", || {
        room.logs().any(|log| log.contains("\"event\":\"state\""))
    });
    kiosk.press("F6").says("interrupted");
    kiosk.press("F9 F8").says("matched");
    kiosk
        .press("F5")
        .sees("Paused")
        .choose("Skip", "play")
        .says("skipped");
    kiosk.press("F10").says("interrupted");
    drop(kiosk);
    let shown = room.does(&format!("sessions show {}", room.ids("")[0]));
    for line in [
        "interrupted; at the therapist's word",
        "matched; an adult helped; the therapist said",
        "skipped",
        " therapist ",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
    room.does(&format!("replay {}", room.ids("")[0]));
}

#[test]
fn a_session_is_reviewed_corrected_moved_exported_and_erased() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    room.write(
        "one.acta",
        asking_for("arms-up").replace("Demonstrate", "ShowHints(\"none\"); Demonstrate"),
    );
    room.session("one.acta --source puppet:able");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Sessions", "one, 1 trial");
    kiosk
        .press("Return")
        .sees("Unprompted first tries: 1 of 1")
        .choose("Trials", "arms-up")
        .choose("1.", "Watch it")
        .choose("Watch it", "Trial 1");
    kiosk
        .choose("It was missed", "corrected from matched")
        .back("0 of 1")
        .choose("Move", "Robin")
        .choose("Robin", "Robin (c1), simulated played");
    kiosk
        .back("Sessions")
        .back("Who is playing")
        .choose("Stick", "last backup: never")
        .choose("Back up", "No stick")
        .choose("OK", "Restore");
    plug(&room, "a", &[("list.csv", "name;seated\nAlex;x")]);
    kiosk
        .choose("Export reports", "password")
        .choose("Type", "Choose a password")
        .types("four words")
        .types("four words")
        .sees("You may pull");
    kiosk
        .choose("OK", "Restore")
        .choose("Back up", "password")
        .choose("Make one up", "Password:");
    let password = kiosk.screen["lines"][0]
        .as_str()
        .unwrap()
        .replace("Password: ", "");
    kiosk
        .choose("OK", "You may pull")
        .choose("OK", "under a day ago");
    kiosk
        .choose("Put the studio", "on your own computer")
        .choose("OK", "Restore");
    assert!(
        room.text("sticks/a/playwall-studio.html")
            .contains("Playwall Studio")
    );
    assert!(room.path("sticks/a/playwall-studio-tracker.js").exists());
    kiosk
        .choose("Add children", "list.csv")
        .choose("list.csv", "Only add")
        .choose("Only", "added c001 Alex")
        .press("Return")
        .sees("Restore");
    kiosk
        .back("Who is playing")
        .choose("Children", "Robin")
        .choose("Robin", "Erase")
        .choose("Erase this child", "1 session")
        .choose("Yes", "Add a child");
    assert_eq!(
        (room.ids("").len(), room.does("child")),
        (0, "c001\n".into())
    );

    let written = |kind: &str| {
        room.contents("sticks/a")
            .into_iter()
            .find(|it| it.0.to_str().unwrap().contains(kind))
            .unwrap()
    };
    assert!(
        written("export")
            .1
            .contains("reports/simulated/child-c1.html")
    );
    let replacement = Room::new();
    let mut kiosk = Kiosk::start(&replacement, "");
    kiosk.first_menu();
    std::fs::rename(room.path("sticks/a"), replacement.path("sticks/a")).unwrap();
    kiosk
        .choose("Stick", "Restore")
        .choose("Restore", "playwall-backup")
        .choose("playwall", "password")
        .types(&password)
        .sees("Sessions restored: 1");
    assert!(
        replacement
            .does("sessions --child c1")
            .contains("corrected")
    );
}

#[test]
fn goals_set_in_the_menu_give_a_kept_child_a_new_plan_each_time() {
    let room = Room::new();
    room.does("child add c");
    room.write("data/wall.json", r#"{"format": 1, "kept_child": "c"}"#);
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk
        .first_menu()
        .choose("Plan the session", "Play this plan")
        .choose("balance", "no first tries yet");
    kiosk
        .choose("How much", "Any amount")
        .choose("••••••••··", "wanted")
        .choose("Play this plan", "play")
        .says("trial 1 saved");
    drop(kiosk);
    let child: Value = serde_json::from_str(&room.does("child show c")).unwrap();
    assert_eq!(
        child["plans"]["mimesis"]["goals"],
        serde_json::json!({ "balance": 8.0 })
    );

    let hours = room.run(&[
        "kiosk",
        "--headless",
        "--fast",
        "--source",
        "puppet:able",
        "--hours",
        "0.2",
    ]);
    let plans = room
        .logs()
        .flat_map(|log| json_lines(&log))
        .filter(|it| it["event"] == "plan");
    let beats: std::collections::BTreeSet<_> = plans.map(|it| it["beats"].to_string()).collect();
    assert!(beats.len() >= 3, "{beats:?} {}", hours.err);
}

#[test]
fn the_menu_turns_a_task_into_a_demonstration() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able --fast");
    kiosk
        .first_menu()
        .choose("Game", "macaroni")
        .choose("macaroni", "Help in this task");
    kiosk
        .choose("Help in this task", "Assess")
        .choose("Max shows", "Who is playing")
        .choose("Play", "play");
    // The demonstration has no trial, so this one is of the guest who comes next.
    kiosk.says("saved: plate on the counter");
    let modes: Vec<_> = room
        .logs()
        .flat_map(|log| json_lines(&log))
        .filter(|it| it["event"] == "task")
        .map(|it| it["mode"].clone())
        .collect();
    assert_eq!(
        modes.iter().filter(|it| *it == "demonstration").count(),
        1,
        "{modes:?}"
    );
}
