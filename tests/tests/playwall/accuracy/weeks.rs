//! Twelve weekly visits, with a goal for each kind of measure, on several seeds.

use crate::weeks::{Aim, Child, HOLDING, LIFTING, Weeks};

const LIST: &str =
    "mimesis:1.5 flamingo:0.7 bubbles:0.7 paint:3 dance:0.7 safari:2 washing-hands:1.5";
const SEEDS: [u64; 3] = [1, 2, 3];
const AIMS: [Aim; 9] = [
    Aim {
        name: "Copying",
        flags: "--template copying --target 100",
        for_parents: "Copying Max",
    },
    HOLDING,
    Aim {
        name: "Clapping",
        flags: "--template clapping --target 40",
        for_parents: "Clap",
    },
    Aim {
        name: "Reaching",
        flags: "--template reach-up --target 45",
        for_parents: "Reaching with the left arm",
    },
    LIFTING,
    Aim {
        name: "Using",
        flags: "--template weaker-arm --target 60",
        for_parents: "Using the left arm",
    },
    Aim {
        name: "Washing",
        flags: "--template washing-hands --target 100",
        for_parents: "Washing Hands",
    },
    Aim {
        name: "Remembering",
        flags: "--template sequence --target 4 --sessions 12",
        for_parents: "Remembering moves in order",
    },
    Aim {
        name: "Following",
        flags: "--template following --target 100",
        for_parents: "Moving along with Max",
    },
];

/// The goals about which some page is wrong, each with its seed and what the pages say.
fn misjudged(child: Child) -> Vec<String> {
    let every_week = Vec::from_iter(0..12);
    let mut misjudged = Vec::new();
    for seed in SEEDS {
        let weeks = Weeks::play(child, &AIMS, LIST, &every_week, seed);
        println!("{child:?}, seed {seed}: {}", weeks.caseload_row());
        for (aim, [report, note, caseload]) in AIMS.iter().zip(weeks.said_to_rise(&AIMS)) {
            let pages = [report, note, caseload, weeks.parents_are_told(aim)];
            if pages != [child == Child::Improves; 4] {
                misjudged.push(format!("{}, seed {seed}: {pages:?}", aim.name));
            }
        }
    }
    misjudged
}

#[test]
#[ignore = "takes minutes"]
fn every_goal_of_a_child_who_improves_is_said_to_rise() {
    assert_eq!(misjudged(Child::Improves), [""; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn no_goal_of_a_child_who_stays_level_is_said_to_rise() {
    assert_eq!(misjudged(Child::StaysLevel), [""; 0]);
}
