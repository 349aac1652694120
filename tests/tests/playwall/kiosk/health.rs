//! The page for a helper, from `doctor --out` and from the menu.

use std::fs;

use serde_json::{Value, json};

use super::{Kiosk, plug, starting_with};
use crate::support::{Room, json_lines};
use crate::waiting::wait_until;

/// Every name, ID and text that a person gave in [`troubled_clinic`] has one of these in it.
const PRIVATE: [&str; 9] = [
    "zebedee",
    "quillfeather",
    "kid7731",
    "kid9482",
    "xanthippe",
    "marmalade",
    "okonkwo",
    "bumblebee",
    "20260317",
];

/// Max says the child's name, and the script fails when X is pressed.
const FAULTY_GAME: &str = r#"var none = 0;
    State "Bumblebee" {
        SpeakAsync("Marmalade for " + ChildName);
        BeginTrial("a"); EndTrial("matched");
        when ("" + PressedButton == "X") { Note("marmalade", 1 / none); }
    }"#;

/// A kiosk that has met one fault after another, each with a name in its message, and was killed.
fn troubled_clinic() -> Room {
    let room = Room::new();
    room.run(&["child", "add", "kid7731", "--name", "Zebedee Quillfeather"])
        .ok();
    room.does("child add kid9482 --name Xanthippe");
    room.session(
        "statues --source puppet:able --child kid7731 --therapist Okonkwo --note marmalade",
    );
    let timed = room.stored("kid7731", "2026-03-17", "mx");
    let figures = r#""finished","fps":28.7,"dropped":41,"latency_ms":{"median":52.3,"p99":71.9},"tracking_ms":{"median":11.4,"p99":19.8}"#;
    room.edit(
        &format!("data/sessions/{timed}/log.jsonl"),
        "\"finished\"",
        figures,
    );
    starting_with(&room, FAULTY_GAME);

    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.first_menu().lets_play("Zebedee", "Until I choose");
    let warning = kiosk.says("consent");
    assert!(warning.contains("kid7731"), "{warning}");
    kiosk.says("trial 1 saved");
    kiosk.press("X").says("own/game.acta:5");
    drop(kiosk);

    room.write("data/children/kid7731.json", "{\"name\": Zebedee");
    room.write("Xanthippe.mp4", "");
    room.write("data/device.ron", "(source: \"Xanthippe.mp4\")");
    let mut kiosk = Kiosk::start(&room, "");
    let warnings = kiosk.says("Xanthippe.mp4");
    assert!(warnings.contains("kid7731.json"), "{warnings}");
    wait_until("the fault is stored", || {
        room.text("data/.faults.json").contains("it is empty")
    });
    kiosk.process.0.kill().unwrap();
    room
}

#[track_caller]
fn assert_tells_of_nobody(room: &Room, text: &str, sessions: &[String]) {
    let text = text.to_lowercase();
    let folder = room.path("").to_string_lossy().to_lowercase();
    let sessions = sessions.iter().map(String::as_str);
    for secret in PRIVATE.into_iter().chain(sessions).chain([&*folder]) {
        assert!(!text.contains(secret), "{secret} is in: {text}");
    }
}

fn names_in(room: &Room, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(room.path(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn the_helpers_page_has_the_faults_from_before_a_crash_and_nothing_about_any_child() {
    let room = troubled_clinic();
    room.write("data/device.ron", "(volume: Xanthippe)");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.says("Xanthippe.mp4");
    kiosk.menu().choose("Machine's health", "Xanthippe");
    kiosk
        .choose("Put a page", "No stick is plugged in")
        .press("Return")
        .sees("Put a page");
    plug(&room, "a", &[]);
    kiosk.choose("Put a page", "is on the stick");
    let [name] = names_in(&room, "sticks/a").try_into().unwrap();
    assert!(kiosk.shows(&name));
    drop(kiosk);

    room.write(
        "data/device.ron",
        "(source: \"Xanthippe.mp4\", speaker: \"Zebedee's\")",
    );
    let ran = room.run(&["doctor", "--out", "page.html", "--models", "Quillfeather"]);
    assert!(ran.out.contains("Xanthippe.mp4") && ran.out.contains("Quillfeather"));

    let sessions = names_in(&room, "data/sessions");
    let on_stick = format!("sticks/a/{name}");
    for file in [&on_stick, "page.html", "data/.faults.json"] {
        assert_tells_of_nobody(&room, &room.text(file), &sessions);
    }
    for page in json_lines(&room.browse("open_pages.py", &[&on_stick, "page.html"])) {
        for fault in ["errors", "requests", "violations"] {
            assert_eq!(page[fault], json!([]));
        }
        assert_eq!(page["fits_a_phone"], true);
        let text = page["text"].as_str().unwrap();
        for expected in [
            "it crashed, hung or was killed",
            "cannot use \"…\": it is empty",
            "a game has a mistake",
            "28.7",
            "99% in 71.9 ms",
            "encryption",
            "Kernel",
            env!("CARGO_PKG_VERSION"),
        ] {
            assert!(text.contains(expected), "{expected} is not in: {text}");
        }
    }
}

#[test]
fn a_power_cut_is_told_from_a_crash_and_a_proper_end_is_neither() {
    let room = Room::new();
    let kiosk = "kiosk --headless --fast --source puppet:able --hours 0.0001";
    let faults = || {
        room.run(&["doctor", "--out", "page.html"]);
        room.text("page.html")
    };
    room.write("data/.faults.json", "{ damaged");
    room.does(kiosk);
    room.does(kiosk);
    assert!(!faults().contains("properly"));

    let mut stored: Value = serde_json::from_str(&room.text("data/.faults.json")).unwrap();
    stored["running_in"] = "an earlier boot".into();
    room.write("data/.faults.json", stored.to_string());
    room.does(kiosk);
    let page = faults();
    assert!(page.contains("its power was cut") && !page.contains("was killed"));
}

#[test]
fn a_page_that_cannot_be_written_is_refused_with_the_remedy() {
    let room = Room::new();
    room.write("data/device.ron", "(source: \"sim:able\")");
    room.run(&["doctor", "--out", "no/such/page.html"])
        .refuses(&["no/such/page.html", "a folder that can be written"]);
    fs::create_dir(room.path("folder")).unwrap();
    room.does("doctor --out folder");
    assert!(names_in(&room, "folder")[0].starts_with("playwall-health-"));
}

#[test]
fn the_lamps_flicker_follows_the_time_zone_until_the_therapist_chooses() {
    let room = Room::new();
    let start = || {
        let mut command = Kiosk::command(&room, "--headless --source puppet:able");
        command.env("TZ", "America/Chicago");
        Kiosk::spawn(command, None)
    };
    start()
        .first_menu()
        .choose("Machine's health", "By the time zone: 60 Hz")
        .choose("Flicker", "dark bands")
        .choose("50 Hz", "[\"Flicker of the lamps\",\"50 Hz\"]");
    start()
        .menu()
        .choose("Machine's health", "[\"Flicker of the lamps\",\"50 Hz\"]");
}
