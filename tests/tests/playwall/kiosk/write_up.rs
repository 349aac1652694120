//! The note, the parent's page, the page for scoring and the caseload, on the wall.

use super::{Kiosk, PASSWORD, plug, unzipped};
use crate::support::{Room, asking_for};
use crate::waiting::wait_until;

impl Kiosk {
    /// From the question about a password, to the screen that the export was started on.
    fn types_password(&mut self, then: &str) -> &mut Self {
        self.choose("Type a password", "Choose a password")
            .types(PASSWORD)
            .types(PASSWORD)
            .sees("7-Zip")
            .choose("OK", then)
    }
}

#[test]
fn a_visit_is_written_up_from_the_menus_first_screen() {
    let room = Room::with_zoe();
    room.write("own/own.acta", asking_for("arms-up"));
    room.does("import own");
    room.does("child set c07 --invite=no --language es");
    room.does("child visit c07 own:0.1");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able --fast");
    kiosk.first_menu();
    assert!(!kiosk.shows("Write up"));
    kiosk.press("Return Z 1").plays();
    wait_until("a guest plays after the visit", || {
        let mut children = room.listed("").into_iter().map(|it| it["child"].clone());
        children.any(|it| it == "c07") && children.any(|it| it == "guest")
    });
    kiosk
        .menu()
        .opens("Write up the visit of Zoë", "Write up a visit")
        .choose("Range and reach", "Range of the shoulder")
        .back("Read the progress note")
        .choose("Read the progress note", "line 1 of");
    let lines = kiosk.screen["lines"].clone();
    kiosk
        .press("Next")
        .until("a later line", |screen| screen["lines"][0] != lines[0])
        .press("Prior")
        .sees("line 1 of");

    plug(&room, "a", &[]);
    kiosk
        .back("Export all")
        .choose("Export all", "The day of this visit")
        .choose("The day", "Show names?")
        .choose("With the child's name", "A password")
        .types_password("Export all");
    let files = unzipped(&room, "visit");
    let file = |kind: &str| files.iter().find(|it| it.0.starts_with(kind)).unwrap();
    let (name, note) = file("note-");
    assert!(name.ends_with(".txt"));
    for line in lines.as_array().unwrap() {
        assert!(note.contains(line.as_str().unwrap()), "{line}");
    }
    let parent = file("parent-").1;
    assert!(parent.contains("Zoë") && parent.contains("lang=\"es\""));
    assert!(!note.contains("Zoë") && !file("scoring-").1.contains("Zoë"));
    let audit = room.does("audit");
    for what in ["progress note", "parent's page with names", "for a scorer"] {
        assert!(audit.contains(what), "{audit}");
    }
}

#[test]
fn an_earlier_visit_is_found_and_withdrawn_consent_is_asked_about() {
    let room = Room::with_zoe();
    room.stored("c07", "2020-03-01", "mx");
    room.stored("c07", "2020-03-08", "mm");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .opens_child("Zoë")
        .choose("Write up a visit", "8 Mar 10:00")
        .opens("Another visit", "Another visit")
        .opens("1 Mar", "Write up a visit");
    plug(&room, "a", &[]);
    kiosk
        .choose("Export the parent's page", "The day of this visit")
        .choose("The day", "Show names?")
        .choose("Without", "A password")
        .types_password("Export all");
    assert!(!unzipped(&room, "parent")["parent-c07-2020-03-01.html"].contains("Zoë"));

    room.does("child consent c07 records --withdraw --by mother");
    kiosk
        .choose("Export the progress note", "withdrawn consent")
        .choose("No", "Export all");
    assert_eq!(std::fs::read_dir(room.path("sticks/a")).unwrap().count(), 1);
}

#[test]
fn the_caseload_leads_to_a_childs_goals_and_is_exported_without_names() {
    let room = Room::with_zoe();
    room.does("child add c01 --name Alex");
    room.does("child goal c07 Copying");
    room.stored("c07", "2020-03-01", "mx");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Caseload", "Export this list");
    assert_eq!(kiosk.labels()[1..3], ["Zoë Martin (c07)", "Alex (c01)"]);
    plug(&room, "a", &[]);
    kiosk
        .choose("Zoë", "Copying")
        .back("Export this list")
        .choose("Export this list", "Show names?")
        .choose("Only their codes", "A password")
        .types_password("Export this list");
    let page = &unzipped(&room, "caseload")["caseload.html"];
    assert!(page.contains("c07") && !page.contains("Zoë"));
    assert!(room.does("audit").contains("the caseload"));
}
