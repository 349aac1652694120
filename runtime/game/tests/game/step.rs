//! Mimesis, stepped by hand.

use game::{Event, Game, Input, Outcome, Profile, Reason, Senses, Temper, ViewTrouble};

use crate::harness::{Harness, STEP};

#[test]
fn a_camera_that_fails_interrupts_the_trial_and_play_resumes_at_the_same_level() {
    let mut harness = Harness::new(Temper::Still, Profile::default());
    harness.play_into_a_trial();
    harness.play(5, |senses| senses.camera_failed = true);
    harness.play(13, |_| {});
    assert_eq!(
        harness.trials(),
        [
            (Outcome::Interrupted, 1, Some(Reason::CameraFailed)),
            (Outcome::Missed, 1, None)
        ]
    );
}

#[test]
fn a_try_that_the_camera_could_not_see_for_long_or_briefly_is_unscorable_and_is_asked_again() {
    for (trouble, seconds, reason) in [
        (ViewTrouble::TooDark, 5, Reason::TooDark),
        (ViewTrouble::LensCovered, 1, Reason::LensCovered),
    ] {
        let mut harness = Harness::new(Temper::Still, Profile::default());
        harness.play_into_a_trial();
        harness.play(seconds, |senses| {
            senses.people.clear();
            senses.view_trouble = Some(trouble);
        });
        harness.play(25, |_| {});
        assert_eq!(
            harness.trials()[..2],
            [
                (Outcome::Unscorable, 1, Some(reason)),
                (Outcome::Missed, 1, None)
            ]
        );
    }
}

#[test]
fn handing_the_lock_over_interrupts_the_trial() {
    let mut harness = Harness::new(Temper::Still, Profile::default());
    harness.play_into_a_trial();
    harness.play(1, |senses| senses.people[0].id = 2);
    assert_eq!(
        harness.trials(),
        [(Outcome::Interrupted, 1, Some(Reason::PlayerChanged))]
    );
}

#[test]
fn two_seconds_unseen_is_not_leaving_and_twenty_too_far_ends_the_session() {
    let mut harness = Harness::new(Temper::Still, Profile::default());
    harness.play_into_a_trial();
    harness.play(2, |senses| senses.people.clear());
    harness.play(1, |_| {});
    assert_eq!(harness.trials(), []);
    let too_far = |senses: &mut game::Senses| {
        senses.people[0].skeleton = senses.people[0].skeleton.map(|at| at - glam::Vec3::Z * 3.0)
    };
    harness.play(19, too_far);
    assert!(harness.game.is_in_session());
    harness.play(4, too_far);
    assert!(!harness.game.is_in_session());
    // The log ends after Max's last lines. With no voice, each of them lasts until its deadline.
    harness.play(30, too_far);
    assert_eq!(
        (harness.trials(), harness.reason()),
        (
            vec![(Outcome::Interrupted, 1, Some(Reason::TooFar))],
            Some("left")
        )
    );
}

#[test]
fn stop_ends_the_game_and_max_does_not_ask_the_same_child_again() {
    let mut harness = Harness::new(Temper::Silent, Profile::default());
    harness.play(2, |_| {});
    harness.game.step(
        STEP,
        &Senses {
            people: harness.child.people(),
            inputs: vec![Input::Pressed("0".into())],
            ..Senses::default()
        },
    );
    harness.play(60, |_| {});
    assert_eq!(harness.reason(), Some("stopped"));
    assert_eq!(
        harness
            .events
            .iter()
            .filter(|event| **event == Event::Session)
            .count(),
        1
    );
}

#[test]
fn max_keeps_his_feet_on_the_floor_for_a_child_who_must_not_jump() {
    let highest = |forbid: &[&str]| {
        let mut harness = Harness::new(
            Temper::Able,
            Profile {
                forbid: forbid.iter().map(|&it| it.into()).collect(),
                ..Profile::default()
            },
        );
        let lift = |_| {
            harness.play(1, |_| {});
            let max = harness.game.scene().max.figure;
            body::Side::BOTH
                .map(|side| max.at(body::Joint::Ankle(side)).y - max.build.ankle)
                .into_iter()
                .fold(f32::MAX, f32::min)
        };
        (0..50).map(lift).fold(0.0, f32::max)
    };
    assert!(highest(&[]) > 0.02 && highest(&["jump"]) < 1e-4);
}

#[test]
fn a_game_goes_on_from_its_stored_start_exactly_as_the_original_does() {
    for name in game::content::game_names() {
        let mut whole = Harness::of(name, Temper::NeedsHelp, Profile::default());
        while !whole.game.is_in_session() {
            whole.step(|_| {});
        }
        let stored = serde_json::to_string(&whole.game.session_start()).unwrap();
        let start = serde_json::from_str(&stored).unwrap();
        let mut restored = Harness {
            game: Game::from_start(whole.package.clone(), start).unwrap(),
            package: whole.package.clone(),
            child: whole.child.clone(),
            events: whole.events.clone(),
        };
        whole.play(120, |_| {});
        restored.play(120, |_| {});
        assert!(!whole.trials().is_empty(), "{name}");
        assert_eq!(whole.events, restored.events, "{name}");
    }
}
