//! Listing, correcting, moving and annotating; archiving and consent.

use crate::support::{Room, json_lines};

#[test]
fn sessions_are_filtered() {
    let room = Room::new();
    let [a, b, c] = [("c1", "03-01"), ("c2", "03-02"), ("c1", "04-01")]
        .map(|(child, day)| room.stored(child, &format!("2020-{day}"), "m"));
    let simulated = room.session("statues --source puppet:able --therapist Lead");
    assert_eq!(room.ids("--child C1"), [&*a, &c]);
    assert_eq!(room.ids("--from 2020-03-02 --to 01.04.2020"), [&*b, &c]);
    assert_eq!(room.ids("--real"), [a, b, c]);
    for filter in [
        "--simulated",
        "--game Statues",
        "--therapist lead",
        "--child guest",
    ] {
        assert_eq!(room.ids(filter), [&*simulated]);
    }
    room.run(&["sessions", "--child", "c3"])
        .refuses(&["no child called \"c3\""]);
    room.run(&["sessions", "show", "2020"])
        .refuses(&["fits 3 sessions"]);
    room.run(&["sessions", "show", "../x"])
        .refuses(&["no session"]);
}

#[test]
fn a_correction_is_appended_and_the_original_is_kept() {
    let room = Room::new();
    let id = room.stored("c1", "2026-03-01", "xmm");
    let before = room.log_of(&id);
    assert!(
        room.does("correct last 1 --score 1 --by Lead --why sleeve")
            .contains("approximate; corrected from missed")
    );
    room.does("correct last 2 --helped");
    room.does("correct last 3 --unscorable");
    assert_eq!(
        (
            &room.listed("")[0]["unprompted"],
            &room.listed("")[0]["first_tries"]
        ),
        (&1.into(), &1.into())
    );
    let added = json_lines(room.log_of(&id).strip_prefix(&before).unwrap());
    assert!(added.len() == 3 && added[0]["by"] == "Lead" && added[0]["why"] == "sleeve");
    let deeds = json_lines(&room.does("audit"));
    assert!(
        deeds[0]["detail"] == "trial 1, missed to matched, score 1"
            && deeds[0]["sessions"][0] == id
    );
    room.run(&["correct", "last", "4", "--score", "2"])
        .refuses(&["no trial 4"]);
    assert_eq!(room.run(&["correct", "last", "1", "--score", "3"]).code, 2);
}

#[test]
fn a_guests_session_moves_to_the_right_child_and_carries_its_details() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    let id = room.stored("guest", "2026-03-01", "m");
    room.run(&["sessions", "move", &id, "c2"])
        .refuses(&["no child called"]);
    room.does("sessions move last c1");
    room.run(&[
        "sessions",
        "set",
        "last",
        "--therapist",
        "Lead",
        "--minutes",
        "25",
        "--note",
        "Robin was tired",
    ])
    .ok();
    room.does("sessions set last --minutes 30");
    let listed = &room.listed("--child c1")[0];
    assert!(
        listed["therapist"] == "Lead"
            && listed["minutes"] == 30.0
            && listed["note"] == "{name} was tired",
        "{listed}"
    );
    assert!(room.ids("--child guest").is_empty());
    room.run(&["sessions", "set", "last", "--minutes", "nan"])
        .refuses(&["minutes"]);
    room.run(&["sessions", "set", "last", "--note", &"x".repeat(4001)])
        .refuses(&["4000"]);
}

#[test]
fn photos_do_not_move_to_a_child_without_consent() {
    let room = Room::new();
    room.does("child add c2");
    let id = room.stored("c1", "2026-03-01", "m");
    room.write(&format!("data/sessions/{id}/photo-0001.jpg"), "photo");
    room.run(&["sessions", "move", &id, "c2"])
        .refuses(&["holds photos", "--photos"]);
    room.does("erase --session last --photos --yes");
    room.does("sessions move last c2");
}

#[test]
fn an_archived_child_leaves_the_lists_and_loses_nothing() {
    let room = Room::new();
    room.does("child add c1");
    room.stored("c1", "2020-03-01", "m");
    room.does("child archive c1");
    assert_eq!(
        (
            room.does("child"),
            room.does("child list --all"),
            room.ids("--child c1").len()
        ),
        ("".into(), "c1\n".into(), 1)
    );
    room.run(&[
        "play",
        "--child",
        "c1",
        "--source",
        "puppet:able",
        "--headless",
    ])
    .refuses(&["archived", "--undo"]);
    room.does("child archive c1 --undo");
    room.session("--child c1 --source puppet:able");
}

#[test]
fn consent_says_who_and_when_and_its_withdrawal_takes_effect() {
    let room = Room::new();
    room.does("child add c1");
    room.stored("c1", "2020-03-01", "m");
    let shown = |line| serde_json::from_str::<serde_json::Value>(&room.does(line)).unwrap();
    assert_eq!(
        shown("child consent c1 keep-photos --by Mother --on 2020-01-05")["profile"]["photos"],
        "keep"
    );
    let after = shown("child consent c1 records --by Father --on 2020-04-01 --withdraw");
    let history = serde_json::json!([
        {"to": "keep-photos", "given": true, "by": "Mother", "on": "2020-01-05"},
        {"to": "records", "given": false, "by": "Father", "on": "2020-04-01"},
    ]);
    assert!(after["consents"] == history && after["profile"]["photos"] == "no");
    room.run(&[
        "play",
        "--child",
        "c1",
        "--source",
        "puppet:able",
        "--headless",
    ])
    .refuses(&["withdrawn on 2020-04-01"]);
    room.does("export --out e");
    assert_eq!(room.text("e/trials.csv").lines().count(), 1);
    room.run(&[
        "child",
        "consent",
        "c1",
        "photos",
        "--by",
        "x",
        "--on",
        "2199-01-01",
    ])
    .refuses(&["still to come"]);
}
