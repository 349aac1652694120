//! `paint`, `copy-me` and `bubbles`: the games for a child who does not imitate yet.

use std::collections::BTreeSet;

use body::Limb;
use game::{
    Brief, Cue, Event, Instruction, NoteValue, Outcome, Profile, SideUsed, Temper, TrialRecord,
    Whereabouts, WorkArm,
};

use crate::played::Played;

const GAMES: [&str; 3] = ["paint", "copy-me", "bubbles"];
/// How far a simulated child's knuckles get from their shoulder, in their own centimetres.
const WHOLE_REACH_CM: f64 = 44.5;
const WEAK_LEFT_REACH_CM: f64 = 28.5;
const WEAK_RIGHT_REACH_CM: f64 = 39.5;

/// A session that begins with no invitation.
fn begin(game: &str, temper: Temper, profile: Profile) -> Played {
    let profile = Profile {
        invite: false,
        ..profile
    };
    Played::new(game, temper, profile, Brief::default())
}

fn whole(game: &str, temper: Temper, profile: Profile) -> Played {
    let played = Played::new(game, temper, profile, Brief::default()).play(300);
    assert!(played.end().is_some(), "{game} is still going");
    played
}

fn working(arm: WorkArm) -> Profile {
    Profile {
        work_arm: Some(arm),
        ..Profile::default()
    }
}

fn matches(played: &Played) -> Vec<&TrialRecord> {
    let mut trials = played.trials();
    trials.retain(|trial| trial.outcome == Outcome::Matched);
    trials
}

fn labels<'a>(trials: &[&'a TrialRecord]) -> BTreeSet<&'a str> {
    trials.iter().map(|trial| trial.posture.as_str()).collect()
}

/// The values of the script's lines in the log that have this label.
fn notes<'a>(played: &'a Played, wanted: &str) -> Vec<&'a NoteValue> {
    let notes = played.lines.iter().filter_map(|line| match &line.event {
        Event::Note { label, value } if label == wanted => Some(value),
        _ => None,
    });
    notes.collect()
}

fn musical_notes(played: &Played) -> usize {
    let is_a_note = |cue: &&Cue| matches!(cue, Cue::Note { .. });
    played.cues.iter().filter(is_a_note).count()
}

fn dabs_of_paint(played: &Played) -> usize {
    played.rehearsal.game.scene().playfield.paint.len()
}

/// Checks the mean distance of the last eight bubbles that one hand popped.
#[track_caller]
fn assert_settled(played: &Played, side: SideUsed, true_reach_cm: f64) {
    let mut pops = matches(played);
    pops.retain(|trial| trial.side == Some(side));
    let last = &pops[pops.len() - 8..];
    let mean_cm = last.iter().map(|it| it.reach_cm.unwrap()).sum::<f64>() / 8.0;
    assert!((mean_cm - true_reach_cm).abs() < 10.0, "{mean_cm} cm");
}

#[test]
fn bubbles_settle_at_the_reach_of_the_arm_to_work_and_four_in_five_are_popped() {
    for (temper, reach_cm) in [
        (Temper::WeakLeft, WEAK_LEFT_REACH_CM),
        (Temper::Able, WHOLE_REACH_CM),
    ] {
        let played = whole("bubbles", temper, working(WorkArm::Left));
        let pops = matches(&played);
        assert!(pops.iter().all(|pop| pop.side == Some(SideUsed::Left)));
        let all_ways = ["reach left across", "reach left out", "reach left up"];
        assert_eq!(labels(&pops), all_ways.into());
        assert_settled(&played, SideUsed::Left, reach_cm);
        let success = pops.len() as f64 / played.trials().len() as f64;
        assert!((0.7..=0.9).contains(&success), "{temper:?} {success}");
    }
}

#[test]
fn each_arm_of_a_seated_child_gets_its_own_edge() {
    let seated = Profile {
        seated: true,
        ..working(WorkArm::Both)
    };
    let played = whole("bubbles", Temper::WeakLeft, seated);
    assert_eq!(played.end().unwrap().0, "finished");
    assert_settled(&played, SideUsed::Left, WEAK_LEFT_REACH_CM);
    assert_settled(&played, SideUsed::Right, WEAK_RIGHT_REACH_CM);
}

#[test]
fn bubbles_come_to_a_hand_that_is_not_lifted_and_go_back_out_as_they_are_popped() {
    let played = begin("bubbles", Temper::Still, working(WorkArm::Left)).play(45);
    assert!(matches(&played).is_empty());
    let played = played.act(Instruction::Behave(Temper::Able)).play(50);
    let pops = matches(&played);
    assert_eq!(labels(&pops[..8]), ["reach left near"].into());
    assert!(!labels(&pops[8..]).contains("reach left near"));
    assert!(pops.len() > 9);
}

#[test]
fn no_bubble_is_overhead_for_a_child_who_must_not_raise_an_arm() {
    let profile = Profile {
        forbid: vec!["one-arm-up".into()],
        leave_out: vec![Limb::LeftArm],
        ..Profile::default()
    };
    let played = begin("bubbles", Temper::Able, profile).play(60);
    let ways = ["reach right across", "reach right out"];
    assert_eq!(labels(&played.trials()), ways.into());
}

#[test]
fn a_child_with_no_use_of_their_arms_pops_bubbles_with_their_head() {
    let profile = Profile {
        seated: true,
        leave_out: vec![Limb::LeftArm, Limb::RightArm],
        ..Profile::default()
    };
    let played = begin("bubbles", Temper::Able, profile).play(40);
    let ways = ["reach left with the head", "reach right with the head"];
    assert_eq!(labels(&matches(&played)), ways.into());
    assert!(matches(&played).len() >= 10);
}

#[test]
fn moving_brings_the_garden_to_life_and_is_never_a_miss() {
    let played = whole("paint", Temper::Mover, Profile::default());
    assert!(musical_notes(&played) > 100);
    assert!(!notes(&played, "brought to life").is_empty());
    assert!(matches(&played).len() > 5);
    assert_eq!(matches(&played).len(), played.trials().len());
}

#[test]
fn a_still_child_paints_nothing_until_they_make_a_sound() {
    let played = begin("paint", Temper::Still, Profile::default()).play(40);
    assert_eq!((dabs_of_paint(&played), musical_notes(&played)), (0, 0));
    assert!(played.trials().is_empty());
    let played = played.act(Instruction::Vocalise(60)).play(2);
    assert_eq!(musical_notes(&played), 1);
    assert_eq!(notes(&played, "voice"), [&NoteValue::Number(0.6)]);
}

#[test]
fn only_the_arm_to_work_paints() {
    for (arm, side) in [(WorkArm::Left, -1.0), (WorkArm::Right, 1.0)] {
        let played = begin("paint", Temper::Still, working(arm)).play(4);
        let played = played.act(Instruction::Do("flap".into())).play(5);
        let paint = played.rehearsal.game.scene().playfield.paint;
        assert!(paint.len() > 10, "{arm:?}");
        assert!(paint.iter().all(|dab| dab.to.x * side > 0.0), "{arm:?}");
    }
}

#[test]
fn a_child_who_never_copies_opens_every_present_and_a_go_is_not_logged_as_a_copy() {
    let played = whole("copy-me", Temper::Mover, Profile::default());
    // One offer in a while is matched by luck, as when a child on one leg puts their arms out.
    let goes = notes(&played, "had a go").len();
    assert!(goes >= 2);
    assert_eq!(played.trials().len(), 3);
    assert_eq!(matches(&played).len(), 3 - goes);
    for friend in ["seal", "giraffe", "rabbit"] {
        assert!(played.said().iter().any(|line| line.contains(friend)));
    }
    // Max begins with something that the child has done by themselves.
    let offer = NoteValue::Text(played.trials()[0].posture.clone());
    assert!(notes(&played, "did").contains(&&offer), "{offer:?}");
}

#[test]
fn a_child_who_copies_matches_each_offer_at_the_first_try() {
    let played = whole("copy-me", Temper::Able, Profile::default());
    assert_eq!(played.levels(), [1; 3]);
    assert_eq!(matches(&played).len(), 3);
    assert!(notes(&played, "had a go").is_empty());
}

#[test]
fn max_asks_less_of_a_child_who_keeps_still() {
    let played = whole("copy-me", Temper::Still, Profile::default());
    assert_eq!(played.levels(), [1, 2, 3, 1, 1]);
    assert!(matches(&played).is_empty() && notes(&played, "had a go").is_empty());
}

#[test]
fn a_room_that_the_child_has_left_earns_nothing() {
    let earned = |played: &Played| (matches(played).len(), musical_notes(played));
    for game in GAMES {
        let played = begin(game, Temper::Able, Profile::default()).play(15);
        let played = played.act(Instruction::Go(Whereabouts::Away)).play(3);
        let before = earned(&played);
        assert!(before.1 > 0, "{game}");
        let played = played.act(Instruction::Vocalise(80)).play(40);
        assert_eq!(played.end().unwrap().0, "left", "{game}");
        assert_eq!(earned(&played), before, "{game}");
    }
}
