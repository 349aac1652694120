//! Choosing in a world: by hand, by mouse, with keys and with one switch.

use std::cell::Cell;

use body::Joint;
use game::{Event, Input, Outcome, Profile, Senses, Temper};
use glam::Vec3;

use crate::table::Table;

/// A child who will not point by themselves, at their first job, which is the only one so far.
fn at_a_job() -> (Table, String) {
    let mut table = Table::of("shop", Temper::Still, Profile::default());
    table.play_into_a_trial();
    let targets = table.game.scene().world.unwrap().targets;
    (table, targets[0].name.clone())
}

fn give(table: &mut Table, input: Input) {
    let input = Cell::new(Some(input));
    table.play(1, |senses| senses.inputs.extend(input.take()));
}

fn press(table: &mut Table, key: &str) {
    give(table, Input::Pressed(key.into()));
}

fn focus(table: &Table) -> Option<String> {
    let scene = table.game.scene();
    let on_bubble = scene
        .bubbles
        .iter()
        .find(|it| it.focused)
        .map(|it| it.word.clone());
    on_bubble.or(scene
        .world?
        .targets
        .into_iter()
        .find(|it| it.focused)
        .map(|it| it.name))
}

#[test]
fn a_click_chooses_a_target_and_nothing_else() {
    let (mut table, target) = at_a_job();
    give(&mut table, Input::Clicked("#2".into()));
    assert_eq!(table.trials(), []);
    give(&mut table, Input::Clicked(target));
    assert_eq!(table.trials(), [(Outcome::Matched, 1, None)]);
}

#[test]
fn arrows_move_and_enter_chooses() {
    let (mut table, target) = at_a_job();
    press(&mut table, "ARROWRIGHT");
    assert_eq!(focus(&table), Some(target));
    press(&mut table, "ENTER");
    assert_eq!(table.trials(), [(Outcome::Matched, 1, None)]);
}

#[test]
fn one_switch_starts_a_scan_that_comes_round_again() {
    let (mut table, target) = at_a_job();
    press(&mut table, "SPACE");
    table.play(2, |_| {});
    assert_eq!(focus(&table).as_deref(), Some("stop"));
    table.play(2, |_| {});
    assert_eq!(focus(&table), Some(target));
    press(&mut table, "SPACE");
    assert_eq!(table.trials(), [(Outcome::Matched, 1, None)]);
}

#[test]
fn a_trembling_hand_still_chooses_rightly() {
    let (mut table, steps) = (
        Table::of("reef", Temper::Able, Profile::default()),
        Cell::new(0.0f32),
    );
    table.play(400, |senses: &mut Senses| {
        let t = steps.replace(steps.get() + 0.04);
        let tremor = Vec3::new(libm::sinf(t * 31.0), libm::cosf(t * 37.0), 0.0) * 0.03;
        for person in &mut senses.people {
            body::Side::BOTH
                .into_iter()
                .flat_map(|it| [Joint::Wrist(it), Joint::Hand(it)])
                .for_each(|joint| {
                    let moved = person.skeleton.get(joint).map(|it| it + tremor);
                    person.skeleton.set(joint, moved);
                });
        }
    });
    assert_eq!(
        (&table.trials()[..7], table.reason()),
        (&[(Outcome::Matched, 1, None); 7][..], Some("finished"))
    );
}

#[test]
fn the_therapist_changes_the_flow_of_customers_in_play() {
    let (mut table, _) = at_a_job();
    press(&mut table, "ARROWUP");
    assert!(
        table
            .events
            .iter()
            .any(|it| matches!(it, Event::Note { label, value } if label == "flow" && *value == game::NoteValue::Whole(6)))
    );
}
