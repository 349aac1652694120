//! Choosing in a world: by hand, by mouse, with keys and with one switch.

use std::cell::Cell;

use body::Joint;
use game::{Event, Input, Outcome, Profile, Senses, Temper};
use glam::Vec3;

use crate::harness::Harness;

/// A child who will not point by themselves, at their first job, which is the only one so far.
fn at_a_job() -> (Harness, String) {
    let mut harness = Harness::of("shop", Temper::Still, Profile::default());
    harness.play_into_a_trial();
    let targets = harness.game.scene().world.unwrap().targets;
    (harness, targets[0].name.clone())
}

fn give(harness: &mut Harness, input: Input) {
    let input = Cell::new(Some(input));
    harness.play(1, |senses| senses.inputs.extend(input.take()));
}

fn press(harness: &mut Harness, key: &str) {
    give(harness, Input::Pressed(key.into()));
}

fn focus(harness: &Harness) -> Option<String> {
    let scene = harness.game.scene();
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
    let (mut harness, target) = at_a_job();
    give(&mut harness, Input::Clicked("#2".into()));
    assert_eq!(harness.trials(), []);
    give(&mut harness, Input::Clicked(target));
    assert_eq!(harness.trials(), [(Outcome::Matched, 1, None)]);
}

#[test]
fn arrows_move_and_enter_chooses() {
    let (mut harness, target) = at_a_job();
    press(&mut harness, "ARROWRIGHT");
    assert_eq!(focus(&harness), Some(target));
    press(&mut harness, "ENTER");
    assert_eq!(harness.trials(), [(Outcome::Matched, 1, None)]);
}

#[test]
fn one_switch_starts_a_scan_that_comes_round_again() {
    let (mut harness, target) = at_a_job();
    press(&mut harness, "SPACE");
    harness.play(2, |_| {});
    assert_eq!(focus(&harness).as_deref(), Some("stop"));
    harness.play(2, |_| {});
    assert_eq!(focus(&harness), Some(target));
    press(&mut harness, "SPACE");
    assert_eq!(harness.trials(), [(Outcome::Matched, 1, None)]);
}

#[test]
fn a_trembling_hand_still_chooses_rightly() {
    let mut harness = Harness::of("reef", Temper::Able, Profile::default());
    let steps = Cell::new(0.0f32);
    harness.play(400, |senses: &mut Senses| {
        let t = steps.replace(steps.get() + 0.04);
        let tremor = Vec3::new(libm::sinf(t * 31.0), libm::cosf(t * 37.0), 0.0) * 0.03;
        for person in &mut senses.people {
            for side in body::Side::BOTH {
                for joint in [Joint::Wrist(side), Joint::Hand(side)] {
                    let moved = person.skeleton.get(joint).map(|at| at + tremor);
                    person.skeleton.set(joint, moved);
                }
            }
        }
    });
    assert_eq!(
        (&harness.trials()[..7], harness.reason()),
        (&[(Outcome::Matched, 1, None); 7][..], Some("finished"))
    );
}

#[test]
fn the_therapist_changes_the_flow_of_customers_in_play() {
    let (mut harness, _) = at_a_job();
    press(&mut harness, "ARROWUP");
    assert!(
        harness
            .events
            .iter()
            .any(|it| matches!(it, Event::Note { label, value } if label == "flow" && *value == game::NoteValue::Whole(6)))
    );
}
