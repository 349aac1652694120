//! A child's limits hold for as long as the child is in front of the wall, whoever changes their
//! file.

use serde_json::{Value, json};

use super::{Kiosk, OPEN_ENDED, starting_with};
use crate::support::{Room, asking_for, json_lines};
use crate::waiting::wait_until;

/// The first line of each session's log, oldest first.
fn headers(room: &Room) -> Vec<Value> {
    room.ids("")
        .iter()
        .map(|id| json_lines(room.log_of(id).lines().next().unwrap()).remove(0))
        .collect()
}

/// The kiosk, in the middle of a session of c07, who is kept.
fn keeping_zoe(room: &Room) -> Kiosk {
    starting_with(room, OPEN_ENDED);
    room.write(
        "data/wall.json",
        r#"{"format": 1, "game": "own", "kept_child": "c07"}"#,
    );
    let mut kiosk = Kiosk::start(room, "--source puppet:able");
    kiosk.says("trial 1 saved");
    kiosk
}

#[test]
fn playing_again_keeps_the_childs_limits_and_so_does_a_restart() {
    let room = Room::with_zoe();
    room.does("child set c07 --seated --forbid jump");
    starting_with(&room, OPEN_ENDED);
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.says("trial 1 saved");
    kiosk
        .first_menu()
        .lets_play("Zoë", "For one session")
        .says("trial 1 saved");
    kiosk.press("F10").says("trial 1 saved");
    assert!(kiosk.menu().shows("Guest, with the last child's limits"));
    drop(kiosk);
    Kiosk::start(&room, "--source puppet:able").says("trial 1 saved");

    let headers = headers(&room);
    let children: Vec<_> = headers
        .iter()
        .map(|header| header["child"].clone())
        .collect();
    assert_eq!(children, ["guest", "c07", "guest", "guest"]);
    for header in &headers[1..] {
        assert_eq!(header["profile"]["seated"], true);
        assert_eq!(header["profile"]["forbid"], json!(["jump"]));
    }
}

#[test]
fn the_limits_lapse_once_the_child_has_left() {
    let room = Room::with_zoe();
    room.does("child set c07 --seated");
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.first_menu().lets_play("Zoë", "For one session");
    wait_until("the child's session has begun", || {
        room.logs().any(|log| log.contains("\"c07\""))
    });
    drop(kiosk);
    room.does("kiosk --headless --fast --source puppet:visitors --hours 1");
    assert_eq!(headers(&room).last().unwrap()["profile"]["seated"], false);
}

#[test]
fn a_command_changes_the_limits_of_the_child_who_is_playing() {
    let room = Room::with_zoe();
    let mut kiosk = keeping_zoe(&room);
    room.does("child set c07 --seated");
    kiosk.says("trial 1 saved");
    kiosk.press("F10").says("trial 1 saved");
    let seated: Vec<_> = headers(&room)
        .iter()
        .map(|header| header["profile"]["seated"].clone())
        .collect();
    assert_eq!(seated, [false, true, true]);
    assert_eq!(room.listed("--child c07")[0]["ending"], "profile-changed");
}

#[test]
fn a_damaged_profile_lifts_no_limit_even_across_a_restart() {
    let room = Room::with_zoe();
    room.does("child set c07 --forbid bow --leave-out left-arm");
    let mut kiosk = keeping_zoe(&room);
    room.write("data/children/c07.json", "{");
    kiosk.says("trial 1 saved");
    drop(kiosk);
    for _ in 0..2 {
        Kiosk::start(&room, "--source puppet:able").says("trial 1 saved");
    }
    let headers = headers(&room);
    assert_eq!(headers.len(), 4);
    for header in headers {
        assert_eq!(header["profile"]["forbid"], json!(["bow"]));
        assert_eq!(header["profile"]["leave_out"], json!(["left-arm"]));
    }
}

#[test]
fn no_session_is_stored_under_a_child_after_a_withdrawal_or_archiving() {
    for command in [
        "child consent c07 records --by Parent --withdraw",
        "child archive c07",
    ] {
        let room = Room::with_zoe();
        room.does("child set c07 --seated");
        let mut kiosk = keeping_zoe(&room);
        room.does(command);
        kiosk.says("trial 1 saved");
        let headers = headers(&room);
        assert_eq!(
            [&headers[0]["child"], &headers[1]["child"]],
            ["c07", "guest"]
        );
        assert_eq!(headers[1]["profile"]["seated"], true);
    }
}

#[test]
fn no_session_is_stored_under_a_child_who_has_been_erased() {
    let room = Room::with_zoe();
    room.does("child set c07 --seated");
    room.write("data/wall.json", r#"{"format": 1, "kept_child": "c07"}"#);
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    wait_until("a session has begun", || room.logs().count() == 1);
    kiosk.press("F10");
    wait_until("it has ended", || {
        room.logs().any(|log| log.contains("\"event\":\"end\""))
    });
    room.does("erase c07 --yes");
    kiosk.says("has been erased");
    wait_until("the child has chosen to play again", || {
        kiosk.press("1");
        room.logs().any(|log| log.contains('\n'))
    });
    let header = &headers(&room)[0];
    assert!(
        header["child"] == "guest" && header["profile"]["seated"] == true,
        "{header}"
    );
}

#[test]
fn the_key_for_a_right_answer_makes_no_match_of_a_skipped_trial() {
    let room = Room::new();
    let script =
        r#"State "A" { BeginTrial("a"); when (PressedButton == "F8") { EndSession("seen"); } }"#;
    starting_with(&room, script);
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    wait_until("the trial is open", || {
        room.logs().any(|log| log.contains("\"event\":\"state\""))
    });
    kiosk.press("F7").says("skipped");
    kiosk.press("F8 F10");
    wait_until("the session has ended", || {
        room.logs().any(|log| log.contains("\"event\":\"end\""))
    });
    let shown = room.does("sessions show last");
    assert!(room.logs().any(|log| log.contains("\"action\":\"right\"")));
    assert!(
        shown.contains("try 1: skipped") && shown.contains(" 0/0 "),
        "{shown}"
    );
}

#[test]
fn nothing_makes_a_match_of_a_posture_that_the_profile_ruled_out() {
    let room = Room::with_zoe();
    room.does("child set c07 --seated");
    starting_with(&room, &asking_for("squat").replace("EndSession();", ""));
    room.write(
        "data/wall.json",
        r#"{"format": 1, "game": "own", "kept_child": "c07"}"#,
    );
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.says("skipped");
    kiosk.press("F8 F10");
    wait_until("the session has ended", || {
        room.logs().any(|log| log.contains("\"event\":\"end\""))
    });
    assert!(
        room.does("sessions show last")
            .contains("squat, try 1: skipped")
    );
    room.run(&["correct", "last", "1", "--score", "2"])
        .refuses(&["Max never showed trial 1"]);
}
