//! Sprites, targets and a Max who mirrors, as a therapist's script uses them.

use std::sync::Arc;

use body::{Joint, Side};
use game::{
    Chime, Cue, Event, Game, GameFiles, Instruction, Outcome, Package, Profile, Puppet, Rehearsal,
    Senses, Temper, TrialRecord, Whereabouts, WorkArm,
};
use glam::Vec2;

use crate::harness::STEP;

/// A game with three pictures. No test here draws them.
fn package(script: &str) -> Arc<Package> {
    let mut files = GameFiles::new("t", "t.acta", script.as_bytes());
    for name in ["dot.svg", "apple.svg", "orchard.svg"] {
        files.add(name, b"<svg/>".as_slice().into());
    }
    let checked = Package::check(files);
    let errors = checked.errors.concat();
    Arc::new(checked.package.unwrap_or_else(|| panic!("{errors}")))
}

/// One trial, in which a target for a hand waits 25 cm to the right of the right shoulder.
const ONE_TARGET: &str = r#"
    State "Wait" { when (BodyX("chest") != null) { StartSession(); NextState = "Reach"; } }
    State "Reach" {
        BeginTrial("reach");
        ShowSprite("dot", "dot", BodyX("right-shoulder") + 25, BodyY("right-shoulder"), 20);
        MakeTarget("dot", "hand");
        when (SpriteTouched == "dot") { EndTrial("matched"); }
        when (Time == 8) { EndTrial(); }
    }"#;

fn trials_in(rehearsal: &mut Rehearsal, seconds: u32) -> Vec<TrialRecord> {
    let mut trials = Vec::new();
    for _ in 0..seconds * 25 {
        let output = rehearsal.step(STEP);
        assert_eq!(output.problem, None);
        for line in output.events {
            if let Event::Trial(record) = line.event {
                trials.push(record);
            }
        }
    }
    trials
}

#[test]
fn a_target_answers_in_the_very_step_of_the_touch() {
    let mut rehearsal = Rehearsal::new(package(ONE_TARGET), Profile::default(), Temper::Able, 1);
    for _ in 0..250 {
        let output = rehearsal.step(STEP);
        let scene = rehearsal.game.scene();
        let (Some(child), Some(dot)) = (scene.child, scene.playfield.sprites.first()) else {
            continue;
        };
        // The figure is a mirror image, so its left hand is the child's right.
        let hand = child.figure.at(Joint::Hand(Side::Left)).truncate();
        let gap_m = hand.distance(dot.centre) - (0.35 * dot.height + 0.03);
        if dot.touched_s.is_none() {
            assert!(gap_m > -0.002, "the hand is drawn {gap_m} m inside");
            continue;
        }
        assert!(gap_m < 0.002, "the hand is drawn {gap_m} m away");
        assert_eq!(child.hold, None, "a ring has closed that was never shown");
        assert!(!dot.is_target && scene.playfield.bursts.len() == 1);
        assert!(output.cues.contains(&Cue::Chime(Chime::Select)));
        let mut events = output.events.iter();
        assert!(events.any(|line| matches!(line.event, Event::Trial(_))));
        return;
    }
    panic!("the target was never touched");
}

#[test]
fn the_log_has_the_hand_and_how_far_it_reached() {
    let mut rehearsal = Rehearsal::new(package(ONE_TARGET), Profile::default(), Temper::Able, 1);
    let trials = trials_in(&mut rehearsal, 10);
    let [trial] = &trials[..] else {
        panic!("{trials:?}");
    };
    assert_eq!(trial.outcome, Outcome::Matched);
    assert_eq!(serde_json::to_value(trial.side).unwrap(), "right");
    let reach_cm = trial.reach_cm.unwrap();
    assert!((22.0..30.0).contains(&reach_cm), "{reach_cm}");
}

#[test]
fn the_other_hand_is_not_accepted_for_the_arm_to_work() {
    let outcome_with = |work_arm| {
        let profile = Profile {
            work_arm,
            ..Profile::default()
        };
        // The target is where a raised right hand passes, and out of the left hand's reach.
        let script = ONE_TARGET.replace("+ 25", "+ 38");
        let mut rehearsal = Rehearsal::new(package(&script), profile, Temper::Still, 1);
        trials_in(&mut rehearsal, 3);
        rehearsal.act(&Instruction::Do("arms-out".into()));
        trials_in(&mut rehearsal, 10)[0].outcome
    };
    assert_eq!(outcome_with(Some(WorkArm::Right)), Outcome::Matched);
    assert_eq!(outcome_with(Some(WorkArm::Left)), Outcome::Missed);
}

#[test]
fn a_target_that_appears_on_a_resting_hand_is_not_won() {
    let script = ONE_TARGET
        .replace(r#"BodyX("right-shoulder") + 25"#, r#"BodyX("right-hand")"#)
        .replace(r#"BodyY("right-shoulder")"#, r#"BodyY("right-hand")"#);
    let mut rehearsal = Rehearsal::new(package(&script), Profile::default(), Temper::Still, 1);
    assert_eq!(trials_in(&mut rehearsal, 12)[0].outcome, Outcome::Missed);
}

#[test]
fn stretching_for_a_target_is_not_asking_to_stop() {
    // The target is in the "stop" bubble, and is for the other hand, so it is never won.
    let script = r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Reach"; } }
        State "Reach" { ShowSprite("dot", "dot", 70, 50, 20); TARGET }"#;
    let has_stopped = |target: &str| {
        let package = package(&script.replace("TARGET", target));
        let mut game = Game::new(package, Profile::default(), 1);
        let mut child = Puppet::new(Temper::Still, 1);
        (0..250).any(|step| {
            child.step(STEP, &game);
            let senses = Senses {
                people: child.people(),
                ..Senses::default()
            };
            let mut percepts = game.perceive(STEP, &senses);
            if step > 125 {
                percepts.players[0].hands.places = Some([Vec2::new(0.7, 0.5), Vec2::ZERO]);
            }
            let mut events = game.respond(STEP, &percepts).events.into_iter();
            events.any(|line| matches!(line.event, Event::Heard { .. }))
        })
    };
    assert!(has_stopped(""));
    assert!(!has_stopped(r#"MakeTarget("dot", "left-hand");"#));
}

#[test]
fn an_empty_room_touches_nothing() {
    let script = r#"State "Wait" {
        StartSession();
        ShowSprite("dot", "dot", 0, 0, 400);
        MakeTarget("dot", "body");
    }"#;
    let mut rehearsal = Rehearsal::new(package(script), Profile::default(), Temper::Mover, 1);
    rehearsal.act(&Instruction::Go(Whereabouts::Away));
    trials_in(&mut rehearsal, 5);
    assert!(rehearsal.game.scene().playfield.sprites[0].is_target);
}

#[test]
fn a_script_that_never_hides_a_sprite_does_not_fill_the_memory() {
    let script = r#"var made = 0;
        State "Wait" { StartSession(); ShowSprite("big", "dot", 0, 0, 100); NextState = "Make"; }
        State "Make" { made += 1; ShowSprite(made, "dot", 0, 0, 5); when (Time > 0) { NextState = "Make"; } }"#;
    let mut rehearsal = Rehearsal::new(package(script), Profile::default(), Temper::Still, 1);
    trials_in(&mut rehearsal, 30);
    let sprites = rehearsal.game.scene().playfield.sprites;
    assert_eq!(sprites.len(), 160);
    assert_eq!(sprites[0].height, 1.0, "the large sprite has been dropped");
}

#[test]
fn max_copies_the_child_but_not_what_is_forbidden() {
    let height_of_maxs_hand = |forbid: &[&str]| {
        let profile = Profile {
            forbid: forbid.iter().map(|&name| name.into()).collect(),
            ..Profile::default()
        };
        let script = r#"State "Wait" { when (ChildPresent) { StartSession(); MaxMirrors(); } }"#;
        let mut rehearsal = Rehearsal::new(package(script), profile, Temper::Still, 1);
        trials_in(&mut rehearsal, 3);
        rehearsal.act(&Instruction::Do("arms-up".into()));
        trials_in(&mut rehearsal, 2);
        let max = rehearsal.game.scene().max.figure;
        max.at(Joint::Hand(Side::Left)).y - max.at(Joint::Neck).y
    };
    assert!(height_of_maxs_hand(&[]) > 0.1);
    assert!(height_of_maxs_hand(&["arms-up"]) < -0.1);
}

#[test]
fn the_manuals_example_is_played_to_its_end() {
    let page = include_str!("../../../../docs/sprites.md");
    let script = page.split("```").nth(1).unwrap().trim_start_matches("acta");
    let mut rehearsal = Rehearsal::new(package(script), Profile::default(), Temper::Able, 1);
    let trials = trials_in(&mut rehearsal, 60);
    assert!(trials.iter().all(|it| it.outcome == Outcome::Matched));
    assert_eq!(trials.iter().map(|it| it.number).max(), Some(10));
}
