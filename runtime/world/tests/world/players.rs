//! Players of known habits, and the measures that they must get.

use world::task::{Ending, Mode, Prompt};

use crate::room::{MACARONI, Room};

const PLATE: &str = "macaroni, counter";
const SAUCE: &str = "cupboard, can opener, tomato sauce, tomato sauce, macaroni";
const CHEESE: &str = "fridge, cheese, macaroni";
const SERVE: &str = "macaroni, table";
const TEA: &str = r#"Scene { Object "counter"; Object "table"; Object "kettle" with: In = "counter"; Object "cup" with: In = "counter";
    Object "milk" with: In = "counter"; Object "apple" with: In = "table"; }"#;

fn tea(heading: &str, steps: &str) -> Room {
    Room::assessing(&format!("Task \"tea\" {heading}; {TEA} {steps}"))
}

fn result(room: &Room) -> (Option<Ending>, Option<f64>) {
    (room.supervisor.ending(), room.record().score)
}

#[test]
fn a_right_player_scores_100_in_either_order() {
    for order in [[PLATE, SAUCE, CHEESE, SERVE], [PLATE, CHEESE, SAUCE, SERVE]] {
        let mut room = Room::assessing(MACARONI);
        for choices in order {
            room.wait(2.0).choose(choices);
        }
        let record = room.record();
        assert_eq!(
            (result(&room), room.actions(), record.in_room),
            ((Some(Ending::Finished), Some(100.0)), [12, 0], [12, 0])
        );
        // Five of the twelve are the steps themselves.
        assert_eq!(
            (
                record.auxiliary,
                record.corrective,
                record.child["pick up"],
                record.child["open"]
            ),
            (7, 0, [5, 0], [3, 0])
        );
        assert_eq!(
            (record.seconds, record.travel, record.points, record.steps),
            (8.0, 8.0, 50.0, 5)
        );
        assert_eq!(room.events(), ["task over"]);
    }
}

#[test]
fn a_mistaken_player_loses_five_for_each_mistake_and_nothing_for_putting_it_right() {
    let mut room = Room::assessing(MACARONI);
    // The opener cannot be taken while the apple is in the hand. The plate must stay on the
    // counter.
    room.choose(PLATE).choose(
        "cupboard, apple, can opener, counter, can opener, tomato sauce, tomato sauce, macaroni",
    );
    room.choose("macaroni, counter")
        .choose(CHEESE)
        .choose(SERVE);
    let record = room.record();
    assert_eq!(
        (result(&room), room.actions(), record.in_room),
        ((Some(Ending::Finished), Some(90.0)), [14, 2], [16, 1])
    );
    assert_eq!(
        (record.auxiliary, record.corrective, record.child["pick up"]),
        (7, 2, [5, 2])
    );
    assert_eq!(
        room.steps().iter().map(|it| it.wrong).collect::<Vec<_>>(),
        [0, 1, 0, 1, 0]
    );
}

#[test]
fn max_does_a_slow_players_step_after_three_waits() {
    let mut room = Room::assessing(MACARONI);
    room.wait(36.0).choose(SAUCE).choose(CHEESE).choose(SERVE);
    let record = room.record();
    assert_eq!(
        result(&room),
        (
            Some(Ending::Finished),
            Some(100.0 * 40.0 / 50.0 - 3.0 * 5.0)
        )
    );
    assert_eq!(
        (
            record.prompts,
            record.max["pick up"],
            record.max["put on"],
            room.actions()
        ),
        (3, [0, 1], [0, 1], [10, 0])
    );
    assert_eq!(
        (
            room.steps()[0].prompt,
            room.steps()[0].by_child,
            room.steps()[1].prompt
        ),
        (Prompt::Max, false, Prompt::None)
    );
}

#[test]
fn a_player_who_spoils_it_is_stopped_at_once() {
    let mut room = tea(
        "",
        r#"Do "turn on" "kettle"; Do "boil" "kettle"; Do "pour" "cup" with: Using = "kettle";"#,
    );
    room.choose("kettle").wait(6.0).choose("milk");
    assert_eq!(
        (
            room.supervisor.ending(),
            room.events().contains(&"happened")
        ),
        (None, true)
    );
    room.choose("cup");
    assert_eq!(
        (result(&room), room.actions()),
        (
            (Some(Ending::Spoiled), Some(100.0 * 10.0 / 20.0 - 2.0 * 5.0)),
            [1, 2]
        )
    );
}

#[test]
fn the_papers_five_states_follow_one_another() {
    let mut room = Room::assessing(
        r#"Task "t"; Scene { Object "fridge"; Object "cupboard"; Object "table"; Object "apple" with: In = "table";
           Object "milk" with: In = "fridge"; Object "cup" with: In = "cupboard"; } Do "pour" "cup" with: Using = "milk";"#,
    );
    let task = room.task.clone();
    let states = ["apple", "table", "fridge", "milk", "cupboard", "cup"]
        .map(|it| room.choose(it).supervisor.step_state(&task));
    let wanted = [
        "wrong emitter",
        "inaccessible emitter",
        "accessible emitter",
        "inaccessible receiver",
        "accessible receiver",
    ];
    assert_eq!((&states[..5], states[5]), (&wanted.map(Some)[..], None));
}

#[test]
fn help_rises_with_each_mistake_to_refusal_and_then_to_max() {
    let mut room = Room::new(MACARONI, Mode::Practice, Prompt::Instruction);
    let prompts = ["fridge", "fridge"].map(|it| room.choose(it).supervisor.prompt());
    assert_eq!(prompts, [Prompt::Hint, Prompt::Errorless]);
    room.choose("fridge").wait(4.0);
    assert_eq!(
        room.events()[..7],
        [
            "instruction",
            "wrong",
            "hint",
            "wrong",
            "hint",
            "refused",
            "helping"
        ]
    );
    assert_eq!(
        (
            room.record().refused,
            room.steps()[0].prompt,
            room.choosable().contains(&"cheese")
        ),
        (1, Prompt::Max, false)
    );
    // The score so far is 0, so the next step begins with more help.
    assert_eq!(room.record().help, [Prompt::Instruction, Prompt::Hint]);
}

#[test]
fn the_therapists_formula_sets_the_score_and_so_the_help() {
    let help = |score: &str| {
        let mut room = Room::new(
            &MACARONI.replace(
                "macaroni\";\n",
                &format!("macaroni\" with: Score = \"{score}\";\n"),
            ),
            Mode::Practice,
            Prompt::Hint,
        );
        room.choose(PLATE)
            .choose(SAUCE)
            .choose(CHEESE)
            .choose(SERVE);
        (
            room.record().score.unwrap(),
            room.record().help[1],
            room.record().next_help(),
        )
    };
    assert_eq!(
        help("100 - Auxiliary"),
        (93.0, Prompt::Instruction, Prompt::Instruction)
    );
    assert_eq!(help("60 + Steps"), (65.0, Prompt::Hint, Prompt::Hint));
    assert_eq!(
        help("Correct"),
        (12.0, Prompt::Errorless, Prompt::Errorless)
    );
}

#[test]
fn a_demonstration_needs_no_child() {
    let mut room = Room::new(MACARONI, Mode::Demonstration, Prompt::None);
    room.choose("apple").wait(30.0);
    let by_max = [0, 1].map(|column| room.record().max.values().map(|it| it[column]).sum::<u32>());
    assert_eq!(
        (result(&room), room.actions(), by_max),
        ((Some(Ending::Finished), None), [0, 0], [12, 0])
    );
}

#[test]
fn a_step_done_early_counts_unless_it_is_forced() {
    let steps =
        |force| format!(r#"Do "pick up" "apple"; Do "turn on" "kettle" with: Force = {force};"#);
    assert_eq!(
        tea("", &steps(false))
            .choose("kettle, apple")
            .supervisor
            .ending(),
        Some(Ending::Finished)
    );
    let mut forced = tea("", &steps(true));
    assert_eq!(forced.choose("kettle, apple").supervisor.ending(), None);
    assert_eq!(
        (
            forced.choose("kettle, kettle").supervisor.ending(),
            forced.actions()
        ),
        (Some(Ending::Finished), [3, 1])
    );
}

#[test]
fn times_are_kept_and_the_slow_factor_stretches_them() {
    let mut early = tea(
        "",
        r#"Do "pick up" "apple" with: InitialTime = 3, Force = true;"#,
    );
    assert_eq!(
        early
            .choose("apple, table")
            .wait(3.5)
            .choose("apple")
            .actions(),
        [2, 1]
    );
    let late = |heading, automatic: bool| {
        let mut room = tea(
            heading,
            &format!(r#"Do "pick up" "apple" with: MaxTime = 4, Automatic = {automatic};"#),
        );
        (
            room.wait(7.0).supervisor.ending().is_some(),
            room.record().max.len(),
        )
    };
    assert_eq!(
        [
            late("", true),
            late("", false),
            late("with: Slow = 2", true)
        ],
        [(true, 1), (true, 0), (false, 0)]
    );
    assert_eq!(
        tea("with: TotalTime = 8", r#"Do "pick up" "apple";"#)
            .wait(9.0)
            .supervisor
            .ending(),
        Some(Ending::OutOfTime)
    );
}

#[test]
fn nothing_counts_in_the_free_phase() {
    let mut room = tea(
        "with: FreeTime = 5",
        r#"Do "put on" "table" with: Using = "milk";"#,
    );
    room.choose("milk, table").wait(6.0);
    assert_eq!((room.actions(), room.supervisor.ending()), ([0, 0], None));
    assert_eq!(
        room.choose("milk, table").supervisor.ending(),
        Some(Ending::Finished)
    );
}

#[test]
fn objects_are_named_by_category_list_exclusion_and_reference() {
    let steps = r#"Do "pick up" "food, cup except milk" with: Name = "first"; Do "put on" "table" with: Using = "target of first";
        Do "pick up" "cup, apple except target of first";"#;
    let wrong = |choices| tea("", steps).choose(choices).actions()[1];
    assert_eq!(
        [
            "cup, table, apple",
            "apple, table, cup",
            "milk",
            "cup, table, cup"
        ]
        .map(wrong),
        [0, 0, 1, 1]
    );
}

#[test]
fn a_panel_takes_the_rooms_place() {
    let mut room = Room::assessing(
        r#"Task "t"; Scene { Object "button"; Object "pad"; Object "key" with: Is = "button", In = "pad"; }
           Do "press" "button"; Panel "pad" { Do "press" "key"; }"#,
    );
    assert_eq!(room.choosable(), ["button"]);
    assert_eq!(room.choose("button").choosable(), ["key"]);
    assert_eq!(
        (room.choose("key").record().on_panels, room.record().in_room),
        ([1, 0], [1, 0])
    );
}
