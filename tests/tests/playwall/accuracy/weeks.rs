//! Twelve weekly visits, with a goal for each kind of measure, on several seeds.

use crate::weeks::{Aim, Child, HOLDING, LIFTING, Weeks};

const LIST: &str =
    "mimesis:1.5 flamingo:0.7 bubbles:0.7 paint:1.5 dance:0.7 safari:2 washing-hands:1.5";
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
        flags: "--template sequence --target 6",
        for_parents: "Remembering moves in order",
    },
    Aim {
        name: "Following",
        flags: "--template following --target 100",
        for_parents: "Moving along with Max",
    },
];

/// For each seed, the goals that are said to have risen. All four pages must agree on them.
fn risen(child: Child) -> Vec<Vec<&'static str>> {
    let of_seed = |seed: u64| {
        let every_week = Vec::from_iter(0..12);
        let weeks = Weeks::play(child, &AIMS, LIST, &every_week, seed);
        println!("{child:?}, seed {seed}: {}", weeks.caseload_row());
        let mut risen = Vec::new();
        for (aim, pages) in AIMS.iter().zip(weeks.said_to_rise(&AIMS)) {
            let for_parents = weeks.parents_are_told(aim);
            assert_eq!(pages, [for_parents; 3], "{}, seed {seed}", aim.name);
            if for_parents {
                risen.push(aim.name);
            }
        }
        risen
    };
    SEEDS.map(of_seed).into()
}

#[test]
#[ignore = "takes minutes"]
fn every_goal_of_a_child_who_improves_is_said_to_rise() {
    assert_eq!(
        risen(Child::Improves),
        [AIMS.map(|aim| aim.name); SEEDS.len()]
    );
}

#[test]
#[ignore = "takes minutes"]
fn no_goal_of_a_child_who_stays_level_is_said_to_rise() {
    assert_eq!(risen(Child::StaysLevel).concat(), [""; 0]);
}
