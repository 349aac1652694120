//! The caseload, on logs whose every try is known.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use records::export::Format;
use records::{DataFolder, Filter};

use super::AWKWARD;
use super::page::Page;
use crate::support::Room;

const TODAY: Date = date(2020, 6, 1);

impl Room {
    /// Adds a child with a goal of 90%, who came once a week until `days_ago`. On each day they
    /// matched so many of ten postures. Gives the sessions' IDs.
    fn attended(&self, child: &str, matches: &[usize], days_ago: i32) -> Vec<String> {
        self.does(&format!("child add {child}"));
        self.does(&format!("child goal {child} Copying"));
        let first_day = TODAY - days_ago.days() - (matches.len() as i32 - 1).weeks();
        let store = |(day, &matched): (Date, &usize)| {
            let tries = "m".repeat(matched) + &"x".repeat(10 - matched);
            self.stored(child, &day.to_string(), &tries)
        };
        first_day.series(1.week()).zip(matches).map(store).collect()
    }

    fn caseload(&self, flags: &str) -> Page {
        self.report_on(TODAY, &format!("--for caseload {flags}"))
    }
}

fn children(page: &Page) -> Vec<String> {
    let rows = [page.rows("needs attention"), page.rows("nothing due")].concat();
    let child = |row: &String| row.split(" | ").next().unwrap().to_owned();
    rows.iter().map(child).collect()
}

#[test]
fn each_child_has_their_status_and_the_most_urgent_come_first() {
    let room = Room::new();
    room.attended("a-moving", &[1, 2, 1, 4, 5, 8, 7, 8], 3);
    room.attended("b-noise", &[3, 4, 4, 5], 20);
    room.attended("c-early", &[1, 5, 8], 3);
    room.attended("d-probe", &[10, 10, 10], 40);
    // A day on which nothing could be scored is a visit, but it is not the probe.
    room.stored("d-probe", "2020-05-30", "uu");
    room.attended("e-away", &[1, 2, 1, 4, 5, 8, 7, 8], 21);
    room.attended("f-stalled", &[3, 4, 3, 3, 4, 3, 4, 4], 3);
    room.attended("g-slipping", &[8, 7, 8, 5, 4, 1, 2, 1], 3);
    room.attended("h-partly", &[4, 4, 3, 4, 4, 4, 4, 4], 3);
    room.does("child goal h-partly Easy --percent 40");
    room.does("child goal f-stalled Easy --percent 30");
    room.attended("i-mastered", &[9, 9, 10], 3);
    room.attended("j-lost", &[10, 10, 10, 9, 9, 9, 8], 3);
    room.does("child add k-aimless");
    room.stored("k-aimless", "2020-05-30", "mx");
    room.does("child add l-new");
    room.stored("guest", "2020-05-30", "mm");

    let page = room.caseload("");
    assert_eq!(
        page.rows("needs attention"),
        [
            "j-lost | 29 May | Slipping ! Review Goals: 1 slipping; lost at the probe on 29 May 2020. | ! Copying lost on 29 May",
            "g-slipping | 29 May | Slipping Goals: 1 slipping. | Copying fell: 76% → 13%",
            "f-stalled | 29 May | Stalled Goals: 1 stalled, 1 mastered. | Copying stalled; last 40% Easy mastered 24 Apr",
            "h-partly | 29 May | Partly stalled Goals: 1 stalled, 1 mastered. | Copying stalled; last 40% Easy mastered 15 May",
            "e-away | 11 May | Not coming No visit for 3 weeks. | Copying rose: 13% → 76%",
            "k-aimless | 30 May | No goal Plays, but no goal has been set. | ",
            "d-probe | 30 May | All mastered ! Review Goals: 1 mastered; a probe has been due since 20 May 2020. | ! Copying mastered 22 Apr",
        ]
    );
    assert_eq!(
        page.rows("nothing due"),
        [
            "l-new | – | Not started No visit and no goal yet. | ",
            "b-noise | 12 May | No clear change Goals: 1 unclear. | Copying unclear; last 50%",
            "c-early | 29 May | Too early Goals: 1 too early to tell. | Copying early; last 80%",
            "a-moving | 29 May | Moving Goals: 1 moving. | Copying rose: 13% → 76%",
            "i-mastered | 29 May | All mastered Goals: 1 mastered. | Copying mastered 29 May",
        ]
    );
    let count = |tile| page.tile(tile).split(' ').next().unwrap().to_owned();
    let tiles = [
        "Moving",
        "Stalled",
        "Not coming",
        "No goal",
        "Not yet clear",
        "Review due",
    ];
    assert_eq!(tiles.map(count), ["3", "4", "1", "1", "3", "2"]);

    let clinic = room.report_on(TODAY, "").tables("children").remove(0);
    let said_of = |row: usize| [0, 5, 6].map(|cell| clinic[row][cell].as_str());
    assert_eq!(said_of(1), ["a-moving Moving", "Copying rose", "0 of 1"]);
    assert_eq!(
        said_of(2),
        [
            "b-noise No clear change",
            "Copying: no clear change",
            "0 of 1"
        ]
    );
    assert_eq!(
        said_of(3),
        ["c-early Too early", "Too early to tell", "0 of 1"]
    );
    assert_eq!(
        said_of(7),
        ["g-slipping Slipping", "Copying fell", "0 of 1"]
    );
    assert_eq!(
        said_of(10),
        ["j-lost Slipping", "Copying: no clear change", "0 of 1"]
    );
}

#[test]
fn an_old_rise_is_not_passed_off_as_news() {
    let room = Room::new();
    room.attended("c", &[1, 2, 1, 4, 5, 8, 7, 8], 24);
    room.does("child goal c Waving --postures wave");
    room.stored("c", "2020-05-28", "uu");
    room.caseload("")
        .assert_says("Goals: 1 too early to tell, 1 moving; a goal has never been measured.");
    room.stored("c", "2020-05-29", "uu");
    assert_eq!(
        room.caseload("").rows("needs attention"),
        [
            "c | 29 May | Not measured Goals: 1 not measured lately, 1 too early to tell; a goal has never been measured. | Copying no data since 8 May Waving not measured yet"
        ]
    );
}

#[test]
fn a_dip_after_mastery_or_an_unmeasured_goal_needs_attention_whatever_the_status() {
    let room = Room::new();
    room.attended("dipped", &[9, 9, 9, 8], 3);
    room.attended("moving", &[1, 2, 1, 4, 5, 8, 7, 8], 3);
    let once = room.stored("moving", "2020-04-01", "x");
    room.change_log(&once, |log| log.replace("mimesis", "max-says"));
    room.does("child goal moving Listening --game max-says");
    let rows = room.caseload("").rows("needs attention");
    assert!(rows[0].contains("Moving Goals: 1 not measured lately, 1 moving."));
    assert!(rows[1].ends_with("missed its target last time. | Copying mastered; last 80%"));
}

#[test]
fn a_therapist_keeps_a_child_while_another_stands_in() {
    let room = Room::new();
    let ran = |id: &str, name: &str| room.does(&format!("sessions set {id} --therapist {name}"));
    let covered = room.attended("covered", &[5; 2], 3);
    ran(&covered[0], "Lead");
    ran(&covered[1], "Locum");
    let handed_over = room.attended("handed-over", &[5; 6], 3);
    ran(&handed_over[0], "Lead");
    ran(&handed_over[5], "Locum");

    let page = room.caseload("--therapist lead");
    assert_eq!(children(&page), ["covered"]);
    page.assert_says("1 child on 1 Jun 2020");
    assert_eq!(children(&room.caseload("--therapist Locum")).len(), 2);

    let with = |flag, value| {
        room.run(&[
            "report", "--for", "caseload", "--out", "c.html", flag, value,
        ])
    };
    with("--therapist", "Led").refuses(&["\"Led\"", "choose from Lead, Locum"]);
    with("--from", "2020-05-01").refuses(&["whole record", "--from"]);
    assert!(!room.path("c.html").exists());
}

#[test]
fn whoever_is_left_out_is_accounted_for() {
    let room = Room::new();
    room.caseload("").assert_says("No child is on the caseload");
    for child in ["here", "archived", "withdrawn", "damaged"] {
        room.attended(child, &[5], 3);
    }
    room.does("child archive archived");
    room.does("child consent withdrawn records --withdraw --by Parent");
    room.write("data/children/damaged.json", "{");
    room.write("data/sessions/20200101-100000-torn/log.jsonl", "");
    let simulated = room.stored("here", "2020-05-31", "mm");
    room.change_log(&simulated, |log| {
        log.replace("\"camera\"", "\"sim:able\",\"simulated\":true")
    });

    let page = room.caseload("");
    assert_eq!(children(&page), ["here"]);
    assert!(page.rows("nothing due")[0].starts_with("here | 29 May"));
    page.assert_says("1 archived and 1 whose consent is withdrawn");
    page.assert_says("their profiles cannot be read: damaged.");
    page.assert_says("could not be read, and may be missing here: 20200101-100000-torn");
    page.assert_says("Left out: 1 simulated session");
    let page = room.caseload("--simulated");
    page.assert_says("No real child played");
    assert!(page.rows("nothing due")[0].starts_with("here | 31 May"));
}

#[test]
fn names_stay_out_unless_asked_for_and_text_stays_text() {
    let room = Room::with_zoe();
    room.run(&["child", "goal", "c07", "Zoë waves"]).ok();
    room.run(&["child", "goal", "c07", AWKWARD]).ok();
    let id = room.stored("c07", "2020-05-30", "mx");
    room.run(&["sessions", "set", &id, "--therapist", "<i>Lead"])
        .ok();

    let page = room.caseload("--therapist <i>Lead");
    assert!(!page.0.contains("Zoë"));
    page.assert_says("the child waves");
    assert!(page.0.contains("&lt;b&gt;O'Neil") && !page.0.contains("<b>O'Neil"));
    assert!(!page.0.contains("<i>"));
    assert_eq!(children(&room.caseload("--names")), ["Zoë Martin (c07)"]);
    assert_eq!(room.does("audit").matches("the caseload").count(), 2);
}

#[test]
fn an_export_has_the_same_caseload() {
    let room = Room::new();
    room.attended("moving", &[1, 2, 1, 4, 5, 8, 7, 8], 3);
    room.attended("stalled", &[3; 8], 3);
    let data = DataFolder::new(room.path("data"));
    let mut export = data.export(&Filter::default(), Format::Csv).unwrap();
    records::report::add_to_export(&data, &mut export, true, TODAY);
    export.bundle.write(&room.path("e")).unwrap();
    assert_eq!(room.text("e/reports/caseload.html"), room.caseload("").0);
}
