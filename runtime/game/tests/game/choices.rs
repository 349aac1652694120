//! How large the answers are, and which hand can choose a thing.

use std::sync::Arc;

use body::Limb;
use game::scene::Bubble;
use game::{GameFiles, Outcome, Package, Profile, Rehearsal, Senses, Temper, WorkArm};

use crate::harness::{Harness, STEP};

const COLOURS: [&str; 6] = ["red", "blue", "green", "pink", "black", "white"];

/// A question with so many answers, which ends once the child has given the one suggested.
fn question(count: usize, suggested: &str, profile: &Profile) -> Rehearsal {
    let mut script = format!("State \"Ask\" {{ Suggest({suggested:?});");
    for colour in &COLOURS[..count] {
        script += &format!("when (SpeechRecognized == {colour:?}) {{ NextState = {colour:?}; }}");
    }
    script += "}";
    for colour in &COLOURS[..count] {
        script += &format!("State {colour:?} {{ when (Time == 60) {{ EndSession(); }} }}");
    }
    let files = GameFiles::new("own", "own.acta", script.as_bytes());
    let package = Arc::new(Package::check(files).package.unwrap());
    Rehearsal::new(package, profile.clone(), Temper::Able, 1)
}

fn assert_apart_and_on_the_screen(bubbles: &[Bubble]) {
    for (at, one) in bubbles.iter().enumerate() {
        let far_corner = one.centre.abs() + one.radius;
        assert!(far_corner.x <= 0.97 && far_corner.y <= 1.6, "{one:?}");
        for other in &bubbles[..at] {
            let gap = one.centre.distance(other.centre) - one.radius - other.radius;
            assert!(gap > 0.0, "{one:?} {other:?}");
        }
    }
}

#[test]
fn answers_are_large_and_apart_and_each_can_be_reached() {
    let seated = Profile {
        seated: true,
        ..Profile::default()
    };
    let one_armed = Profile {
        leave_out: [Limb::LeftArm].into(),
        ..seated.clone()
    };
    let cases = [
        (Profile::default(), 2, 0.3),
        (Profile::default(), 4, 0.23),
        (Profile::default(), 6, 0.18),
        (seated.clone(), 2, 0.3),
        (seated, 4, 0.23),
        (one_armed, 3, 0.18),
    ];
    for (profile, count, least_radius) in cases {
        for colour in &COLOURS[..count] {
            let mut rehearsal = question(count, colour, &profile);
            rehearsal.step(STEP);
            let bubbles = rehearsal.game.scene().bubbles;
            assert_apart_and_on_the_screen(&bubbles);
            assert!(bubbles[..count].iter().all(|it| it.radius > least_radius));
            for _ in 0..125 {
                rehearsal.step(STEP);
            }
            assert_eq!(rehearsal.game.state_name(), Some(*colour), "{profile:?}");
        }
    }
}

#[test]
fn the_other_hand_cannot_choose_a_thing_in_the_place_of_the_arm_to_work() {
    // The child is the same in each case, and points with their right hand.
    let first_outcome = |work_arm| {
        let profile = Profile {
            work_arm: Some(work_arm),
            ..Profile::default()
        };
        let mut harness = Harness::of("school-bag", Temper::Able, profile);
        harness.play_into_a_trial();
        let mut right_handed = Harness::of("school-bag", Temper::Able, Profile::default());
        right_handed.play_into_a_trial();
        for _ in 0..600 {
            right_handed.step(|_| {});
            let people = right_handed.child.people();
            harness.step(|senses: &mut Senses| senses.people.clone_from(&people));
        }
        harness.trials()[0].0
    };
    assert_eq!(
        [WorkArm::Right, WorkArm::Both, WorkArm::Left].map(first_outcome),
        [Outcome::Matched, Outcome::Matched, Outcome::Missed]
    );
}
