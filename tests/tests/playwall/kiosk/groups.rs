//! Starting, steering and ending a group with the menu.

use serde_json::{Value, json};

use super::{Kiosk, OPEN_ENDED, starting_with};
use crate::starting_groups::{FOR_TWO_OR_THREE, room_with_two};
use crate::support::{Log, Room, json_lines};
use crate::waiting::wait_until;

/// The wall's own game is called "own", and "pairs" is for two or three.
fn room() -> Room {
    let room = room_with_two();
    room.does("child set ben --leave-out left-arm");
    starting_with(&room, OPEN_ENDED);
    room.install("pairs", FOR_TWO_OR_THREE);
    room
}

/// Every log that has a trial, oldest first.
fn logs(room: &Room) -> Vec<Log> {
    let texts = room
        .logs()
        .filter(|log| log.contains("\"trial\"") && log.ends_with('\n'));
    let mut logs: Vec<Log> = texts.map(|log| Log(json_lines(&log))).collect();
    logs.sort_by_key(|log| log.0[0]["start"].to_string());
    logs
}

/// Waits until `count` logs have a trial, and gives them.
#[track_caller]
fn await_logs(room: &Room, count: usize) -> Vec<Log> {
    wait_until("the sessions have begun", || logs(room).len() >= count);
    logs(room)
}

/// The child and the place of each of these sessions of a group, from the left.
fn places(logs: &[Log]) -> Vec<Value> {
    let place = |log: &Log| json!([log.0[0]["player"], log.0[0]["child"]]);
    let mut places: Vec<Value> = logs.iter().map(place).collect();
    places.sort_by_key(Value::to_string);
    places
}

impl Kiosk {
    /// From the menu's first screen, puts these children and the game "pairs" on the group's page.
    fn gathers(&mut self, children: &[&str]) -> &mut Self {
        self.opens("New group", "Group");
        for child in children {
            self.choose("Add a child", "Who else").opens(child, "Group");
        }
        self.choose("Game", "Game for the group");
        assert!(self.shows("take-turns") && !self.shows("mimesis"));
        self.opens("pairs", "Group")
    }
}

#[test]
fn a_group_plays_one_session_and_leaves_only_its_limits_behind() {
    let room = room();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    await_logs(&room, 1);
    kiosk.first_menu().gathers(&["Anabel", "Benedict"]);
    kiosk
        .choose("Add a partner", "Green, with dots")
        .choose("Anabel", "Change places")
        .opens("Change places with Benedict", "Group")
        .choose("Start", "play");
    let played = await_logs(&room, 3);
    assert_eq!(places(&played[1..]), [json!([1, "ben"]), json!([2, "ana"])]);

    kiosk.press("F10").says("the group has finished");
    assert!(kiosk.menu().shows("Guest, with the last group's limits"));
    kiosk
        .choose("Write up the group's session", "Each child")
        .opens("Anabel", "Write up a session in a group");
    assert!(kiosk.shows("pairs"), "{}", kiosk.screen);
    kiosk.back("Each child").back("Who is playing");
    kiosk.opens("The same group again", "Group");
    let before = logs(&room).len();
    kiosk.press("Return").plays();
    let again = await_logs(&room, before + 2);
    assert_eq!(places(&again[before..]), places(&played[1..]));
    assert_ne!(again[before].0[0]["group"], played[1].0[0]["group"]);

    drop(kiosk);
    let _kiosk = Kiosk::start(&room, "--source puppet:able");
    let header = &await_logs(&room, before + 3)[before + 2].0[0];
    assert!(header["child"] == "guest" && header["game"] == "own");
    assert_eq!(header["group"], Value::Null);
    assert_eq!(header["profile"]["seated"], true);
    assert_eq!(header["profile"]["leave_out"], json!(["left-arm"]));
}

#[test]
fn children_of_one_name_are_told_apart_by_their_ids() {
    let room = room();
    room.does("child add cy --name Benedict");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    await_logs(&room, 1);
    kiosk
        .first_menu()
        .gathers(&["Benedict (ben)", "Benedict (cy)"]);
    let both = "Benedict (ben), Benedict (cy)";
    assert!(
        kiosk.shows(&format!("on record for {both}.")),
        "{}",
        kiosk.screen
    );
    kiosk.choose("Start", "play");
    await_logs(&room, 3);
    let rows = kiosk.menu().screen["rows"].as_array().unwrap();
    assert!(
        rows.contains(&json!(["The same group again", both])),
        "{rows:?}"
    );
}

#[test]
fn the_pause_card_says_who_is_who_and_acts_for_one_child() {
    let room = room();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    await_logs(&room, 1);
    kiosk.first_menu().gathers(&["Anabel", "Benedict"]);
    kiosk.choose("Start", "play");
    await_logs(&room, 3);
    kiosk.press("F5").sees("Swap two");
    assert_eq!(
        kiosk.screen["rows"][1],
        json!(["Anabel", "Blue, with stars"])
    );
    kiosk
        .choose("Benedict", "I helped")
        .choose("I helped", "play");
    kiosk.press("F2");

    // Choosing one child ends the group, and the wall has its own game again.
    kiosk.menu().lets_play("Benedict", "For one session");
    let played = await_logs(&room, 4);
    for log in &played[1..3] {
        let has = |action: &str| log.all("therapist").iter().any(|it| it["action"] == action);
        assert_eq!(has("helped"), log.0[0]["child"] == "ben");
        assert!(has("swap"));
    }
    let header = &played[3].0[0];
    assert!(header["child"] == "ben" && header["game"] == "own");
    assert!(header["group"].is_null() && header["profile"]["seated"] == false);
}

#[test]
fn a_child_whose_consent_is_withdrawn_goes_on_as_a_guest_with_their_limits() {
    let room = room();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    await_logs(&room, 1);
    kiosk.first_menu().gathers(&["Benedict", "Anabel"]);
    kiosk.choose("Start", "play");
    await_logs(&room, 3);
    room.does("child consent ana records --by Parent --withdraw");
    let played = await_logs(&room, 5);
    assert_eq!(
        places(&played[3..]),
        [json!([1, "ben"]), json!([2, "guest"])]
    );
    for log in &played[3..] {
        assert_eq!(log.0[0]["profile"]["seated"], log.0[0]["child"] == "guest");
    }
}

#[test]
fn a_group_can_start_without_a_child_who_has_not_come_who_then_has_no_session() {
    let room = room();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able+late");
    await_logs(&room, 1);
    kiosk.first_menu().gathers(&["Anabel", "Benedict"]);
    kiosk.choose("Start", "play");
    wait_until("the first child has joined", || {
        let has_joined = kiosk.press("F5").sees("Stop the group").shows("Start with");
        if !has_joined {
            kiosk.choose("Carry on", "play");
        }
        has_joined
    });
    assert_eq!(
        kiosk.screen["rows"][2],
        json!(["Benedict", "has not joined"])
    );
    kiosk.choose("Start without", "play");
    assert_eq!(places(&await_logs(&room, 2)[1..]), [json!([1, "ana"])]);
    kiosk.press("F5").sees("Stop the group");
    kiosk
        .choose("Stop the group", "play")
        .says("the group has finished");
    assert!(room.listed("--child ben").is_empty());
}

#[test]
fn a_group_that_has_not_begun_is_forgotten_when_it_is_stopped_or_has_waited_too_long() {
    for (clock, key) in [("", "F10"), ("--fast", "")] {
        let room = room();
        let never_begins = FOR_TWO_OR_THREE.replace("ChildPresent", "Time < 0");
        room.install("pairs", &never_begins);
        let mut kiosk = Kiosk::start(&room, &format!("--source puppet:able {clock}"));
        kiosk.first_menu().gathers(&["Anabel", "Benedict"]);
        kiosk.choose("Start", "play");
        kiosk.press(key).says("the group has finished");
        assert!(kiosk.menu().shows("Guest, with the last group's limits"));
    }
}

#[test]
fn a_child_who_is_erased_in_the_middle_of_play_is_never_recorded_again() {
    let room = room();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    await_logs(&room, 1);
    kiosk.first_menu().gathers(&["Benedict", "Anabel"]);
    kiosk.choose("Start", "play");
    await_logs(&room, 3);
    kiosk
        .menu()
        .choose("Children and goals", "Add a child")
        .choose("Anabel", "Erase this child")
        .choose("Erase this child", "only paused")
        .choose("End it", "Erase for good")
        .choose("Yes, erase", "Add a child")
        .back("Who is playing")
        .choose("Play", "play");
    let played = await_logs(&room, 4);
    assert_eq!(places(&played[1..2]), [json!([1, "ben"])]);
    assert_eq!(
        places(&played[2..]),
        [json!([1, "ben"]), json!([2, "guest"])]
    );
}

#[test]
fn a_game_that_needs_a_group_is_never_given_to_the_wrong_number() {
    let room = room();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.first_menu().choose("Game", "needs a group");
    assert!(kiosk.shows("also for groups"));
    kiosk.opens("pairs", "Group");
    assert!(!kiosk.shows("\"Start\""));
    for _ in 0..4 {
        kiosk
            .choose("Add a child", "Who else")
            .opens("Guest", "Group");
    }
    assert!(!kiosk.shows("Add a"));
    kiosk.choose("Start", "4 players cannot play pairs");
    let line = ["child", "visit", "ana", "pairs:3"];
    room.run(&line).refuses(&["needs a group"]);
}
