//! Timed holds, sequences, following along, and what a child did in place of what was asked.

use std::sync::Arc;
use std::time::Duration;

use body::{Build, Figure, Joint, Limb, Person, Side, Stance};
use game::content::Library;
use game::{
    Action, Event, Game, GameFiles, Imitation, Input, Instruction, NoteValue, Outcome, Package,
    Profile, Reason, Rehearsal, Senses, SideRule, Temper, TrialRecord, Whereabouts, WorkArm,
};
use glam::{Affine3A, Vec3};

use crate::harness::STEP;

/// A game that gives `command` after a second, and ends its trial `wait_s` later. `rules` are added
/// to that state.
fn game_with(command: &str, wait_s: u32, rules: &str) -> Arc<Package> {
    let script = format!(
        r#"State "Wait" {{ when (Time == 1) {{ NextState = "Ask"; }} }}
           State "Ask" {{ {command}; when (Time == {wait_s}) {{ EndTrial(); }} {rules} }}"#
    );
    let checked = Package::check(GameFiles::new("t", "t.acta", script.as_bytes()));
    Arc::new(
        checked
            .package
            .unwrap_or_else(|| panic!("{:?}", checked.errors)),
    )
}

fn first_trial(events: &[Event]) -> Option<TrialRecord> {
    events.iter().find_map(|event| match event {
        Event::Trial(record) => Some(record.clone()),
        _ => None,
    })
}

/// One thing that a child does: its name, their leading side, and when they begin and end it, in
/// seconds from the start of the game.
type Deed = (&'static str, Side, f32, f32);

fn stance_at(deeds: &[Deed], t: f32) -> Stance {
    let Some(&(name, side, from, to)) = deeds.iter().find(|deed| (deed.2..deed.3).contains(&t))
    else {
        return Stance::rest();
    };
    let posture = Library::builtin().posture(name).unwrap();
    let routine = posture.routine(&Build::standard(), side);
    let eased = ((t - from).min(to - t) / 0.2).min(1.0);
    Stance::rest().blend(&routine.at(Duration::from_secs_f32(t - from)), eased)
}

/// All that is logged in 25 seconds in which the child does `deeds`.
fn events_with(package: Arc<Package>, deeds: &[Deed]) -> Vec<Event> {
    events_under(Profile::default(), package, deeds)
}

fn events_under(profile: Profile, package: Arc<Package>, deeds: &[Deed]) -> Vec<Event> {
    let mut game = Game::new(package, profile, 1);
    let mut events = Vec::new();
    for step in 0..25 * 25 {
        let stance = stance_at(deeds, (STEP * step).as_secs_f32());
        let place = Affine3A::from_translation(Vec3::new(0.0, -0.85, -2.2));
        let skeleton = Figure::new(&Build::standard(), &stance).skeleton(place);
        let senses = Senses {
            people: vec![Person { id: 1, skeleton }],
            ..Senses::default()
        };
        let output = game.step(STEP, &senses.rounded());
        events.extend(output.events.into_iter().map(|line| line.event));
    }
    events
}

fn trial_with(command: &str, deeds: &[Deed]) -> TrialRecord {
    first_trial(&events_with(game_with(command, 18, ""), deeds)).unwrap()
}

/// The child does each of `names` for two seconds, with a second's rest before each.
fn in_turn(names: &[&'static str]) -> Vec<Deed> {
    let deed = |(at, name): (usize, &&'static str)| {
        let from = 2.0 + 3.0 * at as f32;
        (*name, Side::Left, from, from + 2.0)
    };
    names.iter().enumerate().map(deed).collect()
}

fn notes(events: &[Event]) -> Vec<NoteValue> {
    let value = |event: &Event| match event {
        Event::Note { value, .. } => Some(value.clone()),
        _ => None,
    };
    events.iter().filter_map(value).collect()
}

#[test]
fn a_miss_names_the_most_sustained_thing_that_was_begun_in_the_trial() {
    let instead = |deeds: &[Deed]| trial_with(r#"AskFor("arms-up")"#, deeds).instead;
    let left = Side::Left;
    assert_eq!(instead(&[]), None);
    assert_eq!(instead(&[("squat", left, 0.0, 9.0)]), None);
    assert_eq!(instead(&[("squat", left, 3.0, 3.5)]), None);
    let carried_over = [("squat", left, 0.0, 9.0), ("arms-out", left, 10.0, 12.0)];
    assert_eq!(instead(&carried_over).unwrap(), "arms-out");
    let both = [("squat", left, 2.0, 7.0), ("arms-out", left, 10.0, 12.0)];
    assert_eq!(instead(&both).unwrap(), "squat");
    assert_eq!(instead(&[("wave", left, 2.0, 7.0)]).unwrap(), "wave");
    assert_eq!(instead(&in_turn(&["squat", "arms-up"])), None);
    let evenly = [("squat", left, 2.0, 5.0), ("arms-out", left, 7.0, 10.0)];
    assert_eq!(instead(&evenly), None);
    for name in ["run", "lean", "twist", "leg-out"] {
        assert_eq!(instead(&[(name, left, 2.0, 9.0)]).unwrap(), name);
    }
}

#[test]
fn a_sequence_counts_only_the_steps_that_were_done_in_order() {
    let ask = r#"AskForSequence("arms-up", "squat", "", "hands-on-hips")"#;
    let result = |names: &[&'static str]| {
        let trial = trial_with(ask, &in_turn(names));
        (
            trial.steps_done.unwrap(),
            trial.score.unwrap(),
            trial.instead,
        )
    };
    assert_eq!(result(&["arms-up", "squat", "hands-on-hips"]), (3, 2, None));
    assert_eq!(result(&["arms-up", "squat"]), (2, 0, None));
    let skipping = result(&["arms-up", "hands-on-hips"]);
    assert_eq!(skipping, (1, 0, Some("hands-on-hips".into())));
    assert_eq!(result(&["hands-on-hips", "squat", "arms-up"]), (1, 0, None));
    let put_right = result(&["arms-up", "hands-on-hips", "squat", "hands-on-hips"]);
    assert_eq!(put_right, (3, 1, None));
}

#[test]
fn the_same_step_twice_has_to_be_done_twice() {
    let ask = r#"AskForSequence("squat", "squat")"#;
    let once = trial_with(ask, &[("squat", Side::Left, 2.0, 25.0)]);
    assert_eq!((once.steps_done, once.outcome), (Some(1), Outcome::Missed));
    assert_eq!(
        trial_with(ask, &in_turn(&["squat", "squat"])).outcome,
        Outcome::Matched
    );
}

#[test]
fn copying_max_while_he_shows_a_sequence_is_not_remembering_it() {
    let rules = r#"when (CurrentMove == "squat") { Note("move", CurrentMove); }"#;
    let package = game_with(r#"DemonstrateSequence("arms-up", "squat")"#, 10, rules);
    let along = [
        ("arms-up", Side::Left, 1.5, 3.5),
        ("squat", Side::Left, 4.2, 6.0),
    ];
    let events = events_with(package, &along);
    assert_eq!(first_trial(&events).unwrap().steps_done, Some(0));
    assert_eq!(notes(&events), [NoteValue::Text("squat".into())]);
}

#[test]
fn a_hold_is_timed_until_the_child_lets_go_or_changes_sides() {
    let hold = |side: &str, deeds: &[Deed]| {
        let trial = trial_with(
            &format!(r#"DemonstrateHold("one-leg", 8, "{side}")"#),
            deeds,
        );
        (trial.score.unwrap(), trial.held_s.unwrap().round())
    };
    let (left, right) = (Side::Left, Side::Right);
    assert_eq!(hold("", &[("one-leg", left, 4.0, 20.0)]), (2, 8.0));
    assert_eq!(hold("", &[("one-leg", left, 4.0, 7.3)]), (1, 3.0));
    let wobbling = [("one-leg", left, 4.0, 7.0), ("one-leg", left, 7.0, 10.3)];
    assert_eq!(hold("", &wobbling), (1, 6.0));
    let changing = [("one-leg", left, 4.0, 7.3), ("one-leg", right, 7.3, 20.0)];
    assert_eq!(hold("", &changing), (1, 3.0));
    assert_eq!(hold("right", &changing), (2, 8.0));
    assert_eq!(hold("right", &[("one-leg", left, 4.0, 20.0)]), (0, 0.0));
    // The script ends the trial 18 seconds after Max has shown it, in the middle of this hold.
    assert_eq!(hold("", &[("one-leg", left, 16.3, 25.0)]), (1, 4.0));
}

#[test]
fn a_script_can_time_a_posture_without_a_trial() {
    let rules = r#"when (SecondsHeld("squat") >= 3) { Note("held", SessionTime); }"#;
    let deeds = [
        ("squat", Side::Left, 2.0, 4.0),
        ("squat", Side::Left, 6.0, 12.0),
    ];
    let noted = notes(&events_with(game_with("MaxRests()", 20, rules), &deeds));
    assert!(
        matches!(noted[..], [NoteValue::Number(9.0..9.7)]),
        "{noted:?}"
    );
}

const DANCE: &str = r#"FollowMax(3, "wave", "march", "flap", "jump", "one-arm-up")"#;

/// Plays `command` with a simulated child, who is given each instruction at its second.
fn rehearsed(
    command: &str,
    profile: Profile,
    temper: Temper,
    told: &[(u32, Instruction)],
) -> TrialRecord {
    let mut rehearsal = Rehearsal::new(game_with(command, 15, ""), profile, temper, 1);
    for step in 0..60 * 25 {
        for (_, instruction) in told.iter().filter(|(second, _)| second * 25 == step) {
            rehearsal.act(instruction);
        }
        let lines = rehearsal.step(STEP).events;
        let events: Vec<Event> = lines.into_iter().map(|line| line.event).collect();
        if let Some(trial) = first_trial(&events) {
            return trial;
        }
    }
    panic!("the trial never closed");
}

#[test]
fn a_dance_is_fitted_to_the_childs_profile() {
    let danced = |profile| rehearsed(DANCE, profile, Temper::Able, &[]);
    let seated = danced(Profile {
        seated: true,
        leave_out: vec![Limb::LeftArm],
        ..Profile::default()
    });
    assert_eq!(seated.steps, ["wave", "flap", "one-arm-up"]);
    assert!(seated.similarity.unwrap() > 0.9, "{seated:?}");
    assert!(matches!(seated.limb, Some(Limb::RightArm | Limb::Trunk)));

    let anatomical = danced(Profile {
        side: SideRule::Anatomical,
        ..Profile::default()
    });
    assert_eq!(anatomical.imitation, Some(Imitation::Anatomical));
    assert_eq!(anatomical.score, Some(2));

    let no_jumping = Profile {
        forbid: vec!["jump".into()],
        ..Profile::default()
    };
    let ruled_out = rehearsed(r#"FollowMax(3, "jump")"#, no_jumping, Temper::Able, &[]);
    assert_eq!(ruled_out.reason, Some(Reason::Profile));
}

#[test]
fn a_dance_that_is_hidden_or_broken_off_is_not_held_against_the_child() {
    let result = |instruction| {
        let trial = rehearsed(
            DANCE,
            Profile::default(),
            Temper::Still,
            &[(3, instruction)],
        );
        (trial.outcome, trial.similarity)
    };
    let hidden = result(Instruction::Go(Whereabouts::HalfHidden));
    assert_eq!(hidden, (Outcome::Unscorable, None));
    assert_eq!(
        result(Instruction::Go(Whereabouts::Away)),
        (Outcome::Interrupted, None)
    );
    assert_eq!(
        result(Instruction::Therapist(Action::Skip)),
        (Outcome::Skipped, None)
    );
}

#[test]
fn doing_something_else_all_through_a_dance_is_a_miss() {
    for name in ["flap", "march", "clap", "jumping-jack", "arms-up"] {
        let trial = trial_with(DANCE, &[(name, Side::Left, 0.0, 25.0)]);
        assert_eq!(trial.outcome, Outcome::Missed, "{name}: {trial:?}");
    }
}

#[test]
fn a_child_who_is_told_to_copy_does_the_whole_of_a_long_trial() {
    let hold = r#"DemonstrateHold("arms-out", 7)"#;
    for command in [DANCE, hold, r#"AskForSequence("clap", "clap", "wave")"#] {
        let told = [(2, Instruction::Copy)];
        let trial = rehearsed(command, Profile::default(), Temper::Silent, &told);
        assert_eq!(trial.score, Some(2), "{trial:?}");
    }
}

#[test]
fn max_makes_the_moves_that_the_child_is_scored_on_and_stops_when_skipped() {
    let package = game_with(r#"FollowMax(3, "squat", "arms-up")"#, 15, "");
    let mut game = Game::new(package, Profile::default(), 1);
    let mut play = |seconds: u32, mut inputs: Vec<Input>| {
        for _ in 0..seconds * 25 {
            let inputs = std::mem::take(&mut inputs);
            game.step(
                STEP,
                &Senses {
                    inputs,
                    ..Senses::default()
                },
            );
        }
        let max = game.scene().max.figure;
        let has_arms_up = max.at(Joint::Wrist(Side::Left)).y > max.at(Joint::Neck).y;
        (has_arms_up, game.max_is_busy())
    };
    assert_eq!(play(3, Vec::new()), (false, true));
    assert_eq!(play(2, Vec::new()), (true, true));
    assert_eq!(
        play(2, vec![Input::Therapist(Action::Skip)]),
        (false, false)
    );
}

#[test]
fn the_other_arm_is_not_accepted_in_place_of_the_arm_to_work() {
    let commands = [
        r#"AskFor("one-arm-up")"#,
        r#"DemonstrateStaticPose("one-arm-up")"#,
        r#"DemonstrateHold("one-arm-up", 1)"#,
        r#"AskForSequence("one-arm-up")"#,
        r#"FollowMax(8, "wave")"#,
    ];
    for command in commands {
        let outcome = |side| {
            let profile = Profile {
                work_arm: Some(WorkArm::Right),
                ..Profile::default()
            };
            let deed = if command.contains("wave") {
                ("wave", side, 1.7, 9.5)
            } else {
                ("one-arm-up", side, 4.0, 8.0)
            };
            let events = events_under(profile, game_with(command, 12, ""), &[deed]);
            first_trial(&events).unwrap().outcome
        };
        assert_eq!(outcome(Side::Right), Outcome::Matched, "{command}");
        assert_eq!(outcome(Side::Left), Outcome::Missed, "{command}");
    }
}

#[test]
fn only_the_arm_to_work_makes_repetitions() {
    let count = r#"when (Time == 12) { Note("waves", Repetitions("wave")); }"#;
    let script = format!(r#"State "Count" {{ {count} }}"#);
    let files = GameFiles::new("t", "t.acta", script.as_bytes());
    let package = Arc::new(Package::check(files).package.unwrap());
    let has_waved = |work_arm, side| {
        let profile = Profile {
            work_arm,
            ..Profile::default()
        };
        let events = events_under(profile, package.clone(), &[("wave", side, 2.0, 9.0)]);
        let is_some = |value: &NoteValue| matches!(value, NoteValue::Whole(1..));
        let mut events = events.iter();
        events.any(|event| matches!(event, Event::Note { value, .. } if is_some(value)))
    };
    assert!(has_waved(None, Side::Left));
    assert!(has_waved(Some(WorkArm::Right), Side::Right));
    assert!(!has_waved(Some(WorkArm::Right), Side::Left));
}
