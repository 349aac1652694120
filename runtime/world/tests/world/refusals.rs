//! A task that cannot be done is refused for its real cause, and one that undoes a step is doubted.

use world::Chance;
use world::task::{Ending, Mode, Prompt};

use crate::room::{OBJECTS, Room, review};

const BATHROOM: &str = r#"Object "basin"; Object "soap" with: In = "basin";"#;
const HANDS: &str = r#"Object "hands" with: In = "hand";"#;
const KITCHEN: &str = r#"Object "fridge"; Object "counter"; Object "table";
    Object "apple" with: In = "counter"; Object "banana" with: In = "counter";
    Object "cup" with: In = "counter"; Object "milk" with: In = "fridge";"#;
const POUR: &str = r#"Do "pour" "cup" with: Using = "milk";"#;

fn task(objects: &str, steps: &str) -> String {
    format!("Task \"t\"; Scene {{ {objects} }} {steps}")
}

fn put_on_table(things: &[&str], settings: &str) -> String {
    let step = |thing: &&str| format!(r#"Do "put on" "table" with: Using = "{thing}"{settings};"#);
    things.iter().map(step).collect()
}

/// The task's one problem, as "error: cause | remedy" or "warning: cause | remedy". It is empty if
/// there is none.
fn problem_with(library: &str, task: &str) -> String {
    let (world, problems) = review(library, task, &[]);
    let Some(problem) = problems.first() else {
        return String::new();
    };
    let kind = if world.is_some() { "warning" } else { "error" };
    let acta::Diagnostic {
        message, remedy, ..
    } = &problem.diagnostic;
    format!("{kind}: {message} | {remedy}")
}

fn assert_problem(objects: &str, steps: &str, parts: &[&str]) {
    let problem = problem_with(OBJECTS, &task(objects, steps));
    for part in parts {
        assert!(problem.contains(part), "{part} is not in: {problem}");
    }
}

#[test]
fn a_missing_object_is_named_however_far_back_it_is_needed() {
    let soap = r#"Do "use" "soap" with: Using = "hands";"#;
    assert_problem(
        &format!("{BATHROOM} {HANDS}"),
        soap,
        &[
            r#"error: "Get some soap" cannot be done: "Wet your hands in the water" has to come"#,
            "| add the tap to",
        ],
    );
    assert_problem(
        &format!(r#"Object "table"; Object "soap" with: In = "table"; {HANDS}"#),
        soap,
        &["| add the basin and the tap to"],
    );
    assert_problem(
        &format!("{BATHROOM} {HANDS}"),
        r#"Do "wet" "basin" with: Using = "hands";"#,
        &["| add the tap to"],
    );
    assert_problem(
        r#"Object "table"; Object "macaroni" with: In = "table"; Object "can" with: In = "table";"#,
        r#"Do "pour" "macaroni" with: Using = "can";"#,
        &["Open the can with the can opener", "| add the can opener"],
    );
}

#[test]
fn a_hand_that_cannot_be_freed_is_named() {
    assert_problem(
        &format!(
            r#"Object "basin"; Object "tap" with: In = "basin"; {HANDS}
               Object "table"; Object "cup" with: In = "table";"#
        ),
        r#"Do "wet" "basin" with: Using = "hands"; Do "pick up" "cup";"#,
        &[r#""Pick up the cup" cannot be done: the hand is taken up by the hands"#],
    );
    assert_problem(
        r#"Object "table"; Object "cup" with: In = "table"; Object "apple" with: In = "table";
           Object "ball" with: In = "hand";"#,
        r#"Do "pick up" "cup";"#,
        &["the ball is in the hand, and there is no room to put it down"],
    );
    assert_problem(
        r#"Object "basin"; Object "tap" with: In = "basin"; Object "hands" with: In = "basin";"#,
        r#"Do "wet" "basin" with: Using = "hands";"#,
        &["| have the hands start in the hand"],
    );
}

#[test]
fn an_earlier_step_that_stands_in_the_way_is_named() {
    assert_problem(
        KITCHEN,
        &POUR.repeat(2),
        &[
            r#"the cup was used earlier, in "Pour the milk into the cup""#,
            "add another cup",
        ],
    );
    assert_problem(
        KITCHEN,
        &format!(r#"Do "close" "fridge" with: Permanent = true; {POUR}"#),
        &[
            r#"it would undo "Close the fridge""#,
            "take `Permanent` off",
        ],
    );
}

#[test]
fn a_step_outside_its_panel_is_told_where_it_belongs() {
    let objects = r#"Object "button"; Object "pad"; Object "key" with: Is = "button", In = "pad";"#;
    assert_problem(objects, r#"Do "press" "key";"#, &["inside `Panel`"]);
    assert_problem(
        objects,
        r#"Panel "pad" { Do "press" "button"; }"#,
        &["out of `Panel`"],
    );
}

#[test]
fn a_setting_on_the_wrong_line_is_sent_to_the_right_one() {
    assert_problem(
        KITCHEN,
        r#"Do "open" "fridge" with: Need = 2;"#,
        &["`Need` does not belong on `Do` | move it to `AnyOrder`, or"],
    );
    assert_problem(
        KITCHEN,
        r#"Copy "clap" with: Permanent = true;"#,
        &["`Permanent` does not belong on `Copy` | move it to `Do`, or"],
    );
}

#[test]
fn full_furniture_says_what_it_holds_and_what_holds_more() {
    let two =
        r#"Object "table"; Object "apple" with: In = "table"; Object "banana" with: In = "table";"#;
    let step = r#"Do "pick up" "cup";"#;
    let roomier = "change the table for the big table (room for 4)";
    assert_problem(
        &format!(r#"{two} Object "cup";"#),
        step,
        &["nowhere to be: the table holds only 2 things", roomier],
    );
    assert_problem(
        &format!(r#"{two} Object "cup"; Object "shelf";"#),
        step,
        &["| put it at the shelf"],
    );
    assert_problem(
        KITCHEN,
        &put_on_table(&["apple", "banana", "cup"], ", Permanent = true"),
        &["error: ", "the table holds only 2 things", roomier],
    );
}

#[test]
fn a_task_that_undoes_a_step_is_doubted_and_still_plays() {
    let three = put_on_table(&["apple", "banana", "cup"], "");
    let undoing = r#"to do "Put the cup on the table", the child must undo "Put the apple on the"#;
    for steps in [format!("AnyOrder {{ {three} }}"), three.clone()] {
        let parts = ["warning: the table holds only 2 things", undoing];
        assert_problem(KITCHEN, &steps, &parts);
    }
    assert_problem(
        KITCHEN,
        &format!(r#"Do "close" "fridge"; {POUR}"#),
        &[r#"must undo "Close the fridge""#, r#""Open the fridge""#],
    );

    let big_table = KITCHEN.replace(r#""table";"#, r#""table" with: Is = "big table";"#);
    assert_eq!(problem_with(OBJECTS, &task(&big_table, &three)), "");
}

#[test]
fn fetching_what_a_step_needs_undoes_nothing() {
    let steps = format!(r#"{} {POUR}"#, put_on_table(&["milk", "cup"], ""));
    assert_eq!(problem_with(OBJECTS, &task(KITCHEN, &steps)), "");
    assert_eq!(problem_with(OBJECTS, crate::room::MACARONI), "");
}

#[test]
fn room_is_made_by_moving_what_no_step_has_placed() {
    let objects = r#"Object "counter"; Object "table"; Object "apple" with: In = "counter";
        Object "banana" with: In = "counter"; Object "cup" with: In = "table";"#;
    let text = task(objects, &put_on_table(&["apple", "banana"], ""));
    assert_eq!(problem_with(OBJECTS, &text), "");

    let mut room = Room::new(&text, Mode::Practice, Prompt::Hint);
    room.choose("apple, table");
    let (hinted, _) = room.supervisor.suggestion(&room.task, &room.world).unwrap();
    assert_eq!(hinted, room.thing("cup"));
    room.choose("cup, counter, banana, table");
    assert_eq!(room.supervisor.ending(), Some(Ending::Finished));
    assert_eq!(room.actions(), [6, 0]);

    // A game that was stored with an older library plays as it did, and so is doubted.
    let older = OBJECTS.replace(r#", "stays_put": true"#, "");
    assert!(problem_with(&older, &text).starts_with("warning: the table holds only 2"));
}

/// Whether a child who follows each hint is ever sent back to a thing that they have put in place.
/// Each step puts one thing somewhere, and is named after that thing.
fn hints_undo_a_step(text: &str) -> bool {
    let mut room = Room::new(text, Mode::Practice, Prompt::Hint);
    while let Some((hinted, _)) = room.supervisor.suggestion(&room.task, &room.world) {
        let name = room.name_of(hinted);
        if room.steps().iter().any(|step| step.name == name) {
            return true;
        }
        room.choose(&name);
    }
    assert_eq!(room.supervisor.ending(), Some(Ending::Finished), "{text}");
    false
}

#[test]
fn a_random_task_is_doubted_just_when_its_hints_undo_a_step() {
    let furniture = ["table", "counter", "fridge"];
    let mut counts = [0, 0];
    for seed in 0..120 {
        let mut chance = Chance::new(seed);
        let mut objects = furniture.map(|it| format!(r#"Object "{it}";"#)).concat();
        let mut steps = String::new();
        for thing in ["apple", "banana", "cup", "book"] {
            let start = furniture[chance.below(3)];
            objects += &format!(r#"Object "{thing}" with: In = "{start}";"#);
            // A thing with no step is only in the way.
            let goal = ["table", "table", "counter", start][chance.below(4)];
            if goal != start {
                steps +=
                    &format!(r#"Do "put on" "{goal}" with: Using = "{thing}", Name = "{thing}";"#);
            }
        }
        let text = task(&objects, &steps);
        let problem = problem_with(OBJECTS, &text);
        if !problem.starts_with("error") {
            let is_doubted = !problem.is_empty();
            assert_eq!(hints_undo_a_step(&text), is_doubted, "{text} {problem}");
            counts[usize::from(is_doubted)] += 1;
        }
    }
    assert!(counts[0] > 30 && counts[1] > 2, "{counts:?}");
}
