//! The menu stays true and alive while commands, sticks and the paused session are about.

use serde_json::json;

use super::{Kiosk, OPEN_ENDED, plug, starting_with};
use crate::sticks::SLOW_SCRIPT;
use crate::support::Room;

#[test]
fn escape_cancels_the_reading_of_a_stick() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Play", "play");
    let names: Vec<String> = (0..50).map(|number| format!("slow{number}.acta")).collect();
    plug(
        &room,
        "a",
        &names
            .iter()
            .map(|name| (name.as_str(), SLOW_SCRIPT))
            .collect::<Vec<_>>(),
    );
    kiosk.until("the first game is tried", |screen| {
        screen.to_string().contains("Trying")
    });
    kiosk.press("Escape").until("play", |screen| {
        assert!(
            !screen.to_string().contains("Games on the stick"),
            "the reading went on to its end"
        );
        screen.is_null()
    });
    kiosk.menu();
}

#[test]
fn a_tick_keeps_what_a_command_has_added_to_the_list() {
    let room = Room::with_zoe();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .choose("Children", "Zoë")
        .choose("Zoë", "How they play");
    kiosk
        .choose("How they play", "Never show")
        .choose("Never show", "arms out");
    room.does("child set c07 --forbid jump --wait 20");
    kiosk.choose("bow", "\"yes\"");
    let profile = &room.child("c07")["profile"];
    assert_eq!(profile["forbid"], json!(["jump", "bow"]));
    assert_eq!(profile["wait_s"], 20.0);
}

#[test]
fn removing_a_goal_that_a_command_has_removed_harms_nothing() {
    for others in [&[][..], &["Other"]] {
        let room = Room::with_zoe();
        for goal in ["Balance"].iter().chain(others) {
            room.does(&format!("child goal c07 {goal}"));
        }
        let mut kiosk = Kiosk::start(&room, "");
        kiosk
            .first_menu()
            .choose("Children", "Zoë")
            .choose("Zoë", "Goals")
            .choose("Goals", "Balance");
        kiosk
            .choose("Balance", "Remove this goal")
            .choose("Remove", "Remove this goal?");
        room.does("child goal c07 Balance --remove");
        kiosk.choose("Yes", "Add a goal");
        assert_eq!(
            room.child("c07")["goals"].as_array().unwrap().len(),
            others.len()
        );
    }
}

#[test]
fn erasing_an_old_session_leaves_the_paused_one_to_go_on() {
    let room = Room::new();
    room.stored("c07", "2020-03-01", "m");
    starting_with(&room, OPEN_ENDED);
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.says("trial 1 saved");
    kiosk
        .first_menu()
        .choose("Sessions", "1 Mar")
        .choose("1 Mar 10:00", "Erase");
    kiosk
        .choose("Erase", "Erase this session for good?")
        .choose("Yes", "Sessions");
    kiosk.back("Who is playing").choose("Play", "play");
    let endings: Vec<_> = room
        .listed("")
        .iter()
        .map(|session| session["ending"].clone())
        .collect();
    assert_eq!(endings, ["playing"]);
}

#[test]
fn the_menu_asks_before_it_ends_the_paused_session_to_change_it() {
    let room = Room::new();
    starting_with(&room, OPEN_ENDED);
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.says("trial 1 saved");
    kiosk
        .first_menu()
        .choose("Sessions", "playing")
        .press("Return")
        .sees("Erase");
    kiosk
        .choose("Erase", "This session is only paused")
        .press("Escape")
        .sees("Trials and scores");
    assert_eq!(room.listed("")[0]["ending"], "playing");
    kiosk
        .choose("Erase", "only paused")
        .choose("End it", "for good")
        .choose("Yes", "There are none yet");
}
