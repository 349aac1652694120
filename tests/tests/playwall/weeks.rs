//! Twelve weeks of visits by a simulated child who improves and by one who does not, and what each
//! page then says of their goals.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::support::Room;

const FIRST_DAY: Date = date(2031, 3, 3);
const LAST_WEEK: u8 = 11;
/// From this week, the child is taught in another way.
const WEEK_OF_CHANGE: u8 = 6;

/// A goal to set, and what the parent's page calls it.
pub struct Aim {
    pub name: &'static str,
    pub flags: &'static str,
    pub for_parents: &'static str,
}

// The targets are beyond the child who improves, so that each goal stays open and is steered toward.
pub const HOLDING: Aim = Aim {
    name: "Holding",
    flags: "--template one-leg --target 12",
    for_parents: "Stand on one leg",
};
pub const LIFTING: Aim = Aim {
    name: "Lifting",
    flags: "--template lifting --target 175",
    for_parents: "Lifting the left arm",
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Child {
    /// Goes from an ability of 15 to 81.
    Improves,
    /// Stays at 35, on good days and bad.
    StaysLevel,
}

/// A room in which the child `c` has played.
pub struct Weeks(Room);

impl Weeks {
    /// Plays a visit of `list` in each of `weeks`, which count from 0.
    pub fn play(child: Child, aims: &[Aim], list: &str, weeks: &[u8], seed: u64) -> Self {
        let room = Room::new();
        room.does("child add c --wait 6 --invite=no");
        room.does(&format!("child visit c {list} --tokens 0"));
        for aim in aims {
            let flags = format!("{} --by none", aim.flags);
            room.does_on(FIRST_DAY, &format!("child goal c {} {flags}", aim.name));
        }
        for &week in weeks {
            if week == WEEK_OF_CHANGE {
                room.does("child set c --praise full --wait 8");
            }
            let ability = match child {
                Child::Improves => 15 + 6 * week,
                Child::StaysLevel => 35,
            };
            let seed = 100 * (100 * seed + u64::from(week));
            let source = format!("--source puppet:learner-{ability} --seed {seed}");
            let visit = format!("play --visit --child c {source} --headless --fast");
            room.does_on(monday_of(week), &visit);
        }
        Self(room)
    }

    /// Whether the child's report, the note and the caseload each say that each of `aims` rose.
    pub fn said_to_rise(&self, aims: &[Aim]) -> Vec<[bool; 3]> {
        let today = monday_of(LAST_WEEK);
        let report = self.0.report_on(today, "--child c").0;
        let note = self.0.report_on(today, "--child c --for note").0;
        let caseload = self.caseload_row();
        let rises = |aim: &Aim| {
            let name = aim.name;
            let card = between(&report, &format!("<h3>{name}</h3>"), "</article>");
            let entry = note.split_once(&format!(". {name}: ")).unwrap().1;
            // A note with many goals has no line of status, and says it in each goal's first line.
            let lines: Vec<&str> = entry.lines().take(3).collect();
            let has_status = lines[2].starts_with("Status:");
            let status = if has_status { lines[2] } else { lines[0] };
            [
                between(card, "class=\"standing\">", "</p>").contains("rose from"),
                status.contains("rose from"),
                caseload.contains(&format!("{name} rose")),
            ]
        };
        aims.iter().map(rises).collect()
    }

    pub fn caseload_row(&self) -> String {
        let page = self.0.report_on(monday_of(LAST_WEEK), "--for caseload");
        [page.rows("needs attention"), page.rows("nothing due")]
            .concat()
            .remove(0)
    }

    /// Whether the parent's page says that `aim` is getting better. That page has room for three
    /// pieces of news, so the child's other goals are put aside while it is made.
    pub fn parents_are_told(&self, aim: &Aim) -> bool {
        let path = "data/children/c.json";
        let stored = self.0.text(path);
        let mut child: serde_json::Value = serde_json::from_str(&stored).unwrap();
        let goals = child["goals"].as_array_mut().unwrap();
        goals.retain(|goal| goal["name"] == aim.name);
        self.0.write(path, child.to_string());
        let page = self
            .0
            .report_on(monday_of(LAST_WEEK), "--child c --for parent");
        self.0.write(path, stored);
        page.text()
            .contains(&format!("Getting better {}", aim.for_parents))
    }
}

fn monday_of(week: u8) -> Date {
    FIRST_DAY + i32::from(week).weeks()
}

#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).expect(start);
    rest.split_once(end).expect(end).0
}

/// `make accuracy` has longer visits, a goal for each kind of measure, and more seeds.
fn every_page_says(child: Child, status: &str) {
    let aims = [HOLDING, LIFTING];
    // Mimesis asks for the highest lift, and Bubbles gets one on a day when the child copies nothing.
    let list = "flamingo:0.5 mimesis:0.6 bubbles:0.4";
    let weeks = Weeks::play(child, &aims, list, &Vec::from_iter(0..=LAST_WEEK), 1);
    let is_better = child == Child::Improves;
    assert_eq!(weeks.said_to_rise(&aims), [[is_better; 3]; 2]);
    assert_eq!(weeks.parents_are_told(&HOLDING), is_better);
    let row = weeks.caseload_row();
    assert!(row.contains(status), "{row}");
}

#[test]
fn every_page_says_that_a_child_who_improves_has_improved() {
    every_page_says(Child::Improves, "Moving Goals: 2 moving.");
}

#[test]
fn no_page_says_that_a_child_who_stays_level_has_improved() {
    every_page_says(Child::StaysLevel, "Stalled Goals: 2 stalled.");
}

#[test]
fn a_learners_ability_is_from_0_to_100_and_is_logged() {
    let room = Room::new();
    room.write("ask.acta", crate::support::asking_for("arms-out"));
    let log = room.play("ask.acta", "puppet:learner-100", &[]);
    assert_eq!(log.0[0]["source"], "puppet:learner-100");
    assert_eq!(log.0[0]["simulated"], true);
    for source in ["puppet:learner-101", "sim:learner--1", "puppet:learner"] {
        let ran = room.run(&["play", "ask.acta", "--source", source]);
        assert_eq!(ran.code, 2);
        assert!(ran.err.contains(":learner-0 to "), "{}", ran.err);
    }
}
