//! A child's name is in their profile and nowhere else, however it is spelled and whoever typed it.

use crate::support::Room;

/// Nothing under `folder`, apart from profiles, has a part of Zoë Martin's name.
#[track_caller]
fn assert_nameless(room: &Room, folder: &str) {
    for (path, text) in room
        .contents(folder)
        .iter()
        .filter(|(path, _)| !path.starts_with("children"))
    {
        // The tables for Excel have a zero byte after each Latin letter.
        let text = text.replace('\0', "").to_lowercase();
        for part in ["zoë", "zoe", "martin"] {
            assert!(!text.contains(part), "{part} is in {path:?}");
        }
    }
}

#[test]
fn other_spellings_are_taken_out_of_a_note() {
    let room = Room::with_zoe();
    room.plays_as("c07");
    let note = "ZOË MARTIN, Zoë, Zoe\u{308} Martin, zoe and Martin's mother";
    room.run(&["sessions", "set", "last", "--note", note]).ok();
    room.run(&[
        "correct",
        "last",
        "1",
        "--helped",
        "--why",
        "I held ZOE's arm",
    ])
    .ok();
    room.does("export --out t");
    assert_eq!(
        room.listed("")[0]["note"],
        "{name}, {name}, {name}, {name} and {name}'s mother"
    );
    assert_nameless(&room, "t");
    assert!(!room.log_of(&room.ids("")[0]).to_lowercase().contains("zo"));
}

#[test]
fn a_word_that_only_holds_the_name_is_left_alone() {
    let room = Room::new();
    room.does("child add c1 --name Ann");
    room.plays_as("c1");
    room.run(&["sessions", "set", "last", "--note", "Ann cannot plan"])
        .ok();
    assert_eq!(room.listed("")[0]["note"], "{name} cannot plan");
}

#[test]
fn a_moved_session_loses_its_new_childs_name() {
    let room = Room::with_zoe();
    let id = room.plays_as("guest");
    room.run(&["sessions", "set", "last", "--note", "Zoë Martin was tired"])
        .ok();
    room.does("sessions move last c07");
    room.does("export --out t");
    assert!(room.text("t/sessions.csv").contains("{name} was tired"));
    assert_nameless(&room, "t");
    assert!(!room.log_of(&id).contains("Martin"));
}

#[test]
fn a_name_that_was_given_later_and_another_childs_are_not_exported() {
    let room = Room::with_zoe();
    room.does("child add c08");
    room.plays_as("c08");
    room.run(&["sessions", "set", "last", "--note", "Robin copied Zoë"])
        .ok();
    room.does("child set c08 --name Robin");
    room.does("export --out t");
    assert!(
        room.text("t/sessions.csv")
            .contains("{name} copied {child}")
    );
    room.report("last")
        .assert_says("the child copied another child");
}

#[test]
fn goals_and_file_names_put_no_name_in_a_report_or_the_audit_record() {
    let room = Room::with_zoe();
    room.plays_as("c07");
    room.run(&["child", "goal", "c07", "Zoë Martin hops"]).ok();
    room.run(&["report", "--child", "c07", "--out", "out/Zoë Martin.html"])
        .ok();
    room.run(&["export", "--out", "out/for ZOË"]).ok();
    room.back_up("martin.zip");
    assert_nameless(&room, "out");
    assert!(
        !room.does("audit").to_lowercase().contains("martin") && !room.does("audit").contains("ZO")
    );
    room.report("--child c07").assert_says("the child hops");
    room.report("--child c07 --names")
        .assert_says("Zoë Martin hops");
}
