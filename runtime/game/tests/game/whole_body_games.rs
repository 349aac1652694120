//! Catch, Flamingo and Shapes, played from start to end by simulated children.

use std::collections::BTreeSet;
use std::sync::Arc;

use body::{Figure, Joint, Limb, Side};
use game::{
    Brief, Event, HintLevel, Instruction, Misfit, NoteValue, Outcome, Package, Profile, Rehearsal,
    SideUsed, Temper, TrialRecord, Whereabouts, content,
};
use glam::{Vec2, Vec3Swizzles};

use crate::harness::STEP;

const GAMES: [&str; 3] = ["catch", "flamingo", "shapes"];
/// No session here should last this many seconds.
const TOO_LONG_S: u32 = 420;

/// One session, and all that it has logged so far.
struct Session {
    rehearsal: Rehearsal,
    events: Vec<Event>,
    /// The hole in each wall that has been on the screen.
    holes: Vec<Figure>,
    seconds: f64,
}

impl Session {
    fn new(game: &str, temper: Temper, profile: Profile) -> Self {
        let package = content::game(game).and_then(|files| Package::check(files).package);
        Self {
            rehearsal: Rehearsal::new(Arc::new(package.unwrap()), profile, temper, 3),
            events: Vec::new(),
            holes: Vec::new(),
            seconds: 0.0,
        }
    }

    fn play_for(&mut self, seconds: u32) {
        for _ in 0..seconds * 25 {
            for line in self.rehearsal.step(STEP).events {
                assert!(!matches!(line.event, Event::Error { .. }), "{line:?}");
                if matches!(&line.event, Event::Trial(trial) if trial.level == 1) {
                    self.note_hole();
                }
                self.events.push(line.event);
            }
            self.seconds += STEP.as_secs_f64();
            if matches!(self.events.last(), Some(Event::End { .. })) {
                return;
            }
        }
    }

    fn note_hole(&mut self) {
        let sprites = self.rehearsal.game.scene().playfield.sprites;
        let newest = sprites.into_iter().rev().find_map(|sprite| sprite.hole);
        self.holes.extend(newest.map(|hole| *hole));
    }

    /// The share of the tries in the second half of the session that scored 2.
    fn late_success(&self) -> f64 {
        let trials = self.trials();
        let late = &trials[trials.len() / 2..];
        let successes = late.iter().filter(|trial| trial.score == Some(2));
        successes.count() as f64 / late.len() as f64
    }

    fn played_out(mut self) -> Self {
        self.play_for(TOO_LONG_S);
        self
    }

    fn ending(&self) -> &str {
        match self.events.last() {
            Some(Event::End { reason }) => reason,
            _ => "not over",
        }
    }

    fn trials(&self) -> Vec<&TrialRecord> {
        let trials = self.events.iter().filter_map(|event| match event {
            Event::Trial(trial) => Some(trial),
            _ => None,
        });
        trials.collect()
    }

    fn matches(&self) -> Vec<&TrialRecord> {
        let mut trials = self.trials();
        trials.retain(|trial| trial.outcome == Outcome::Matched);
        trials
    }

    /// The numbers that were noted under `wanted`, in order.
    fn notes(&self, wanted: &str) -> Vec<f64> {
        let numbers = self.events.iter().filter_map(|event| match event {
            Event::Note { label, value } if label == wanted => match *value {
                NoteValue::Whole(whole) => Some(whole as f64),
                NoteValue::Number(number) => Some(number),
                _ => None,
            },
            _ => None,
        });
        numbers.collect()
    }
}

fn play(game: &str, temper: Temper) -> Session {
    Session::new(game, temper, Profile::default()).played_out()
}

fn seated_without(limbs: &[Limb]) -> Profile {
    Profile {
        seated: true,
        leave_out: limbs.to_vec(),
        ..Profile::default()
    }
}

#[test]
fn each_is_finished_in_two_to_four_minutes_standing_or_seated_with_one_arm() {
    for game in GAMES {
        for profile in [Profile::default(), seated_without(&[Limb::LeftArm])] {
            let session = Session::new(game, Temper::Able, profile).played_out();
            assert_eq!(session.ending(), "finished", "{game}");
            let seconds = session.seconds;
            assert!((110.0..240.0).contains(&seconds), "{game}: {seconds}");
            assert!(session.matches().len() >= 10, "{game}");
        }
    }
}

#[test]
fn a_child_who_keeps_still_is_credited_with_nothing() {
    for game in GAMES {
        let session = play(game, Temper::Still);
        assert!(session.trials().len() >= 8, "{game}");
        assert!(session.matches().is_empty(), "{game}");
        assert_ne!(session.ending(), "not over", "{game}");
    }
}

#[test]
fn an_empty_room_is_given_no_trials() {
    for game in GAMES {
        let mut session = Session::new(game, Temper::Able, Profile::default());
        session.play_for(40);
        session.rehearsal.act(&Instruction::Go(Whereabouts::Away));
        session.play_for(4);
        let trials = session.trials().len();
        session.play_for(40);
        assert_eq!(session.ending(), "left", "{game}");
        assert_eq!(session.trials().len(), trials, "{game}");
    }
}

#[test]
fn in_a_visit_each_goes_on_past_its_ending_without_starting_again() {
    for game in GAMES {
        let mut session = Session::new(game, Temper::Able, Profile::default());
        session.rehearsal.game.brief(Brief {
            length_s: Some(280.0),
            ..Brief::default()
        });
        let session = session.played_out();
        assert!((280.0..295.0).contains(&session.seconds), "{game}");
        let is_a_start = |event: &&Event| matches!(event, Event::State { name } if name == "Begin");
        let starts = session.events.iter().filter(is_a_start);
        assert_eq!(starts.count(), 1, "{game}");
    }
}

#[test]
fn catch_drops_things_further_out_for_a_child_who_gets_there() {
    let able = play("catch", Temper::Able);
    let slow = play("catch", Temper::NeedsHelp);
    for side in ["cm to the left", "cm to the right"] {
        let [far, near] = [&able, &slow].map(|it| *it.notes(side).last().unwrap());
        assert!(far >= 20.0 && near <= 18.0, "{side}: {far} and {near}");
    }
    for session in [able, slow] {
        let share = session.late_success();
        assert!((0.65..=0.92).contains(&share), "{share}");
    }
}

#[test]
fn a_child_who_cannot_lean_catches_with_the_arm_that_they_have() {
    let profile = seated_without(&[Limb::Trunk, Limb::RightArm]);
    let session = Session::new("catch", Temper::Able, profile).played_out();
    assert!(session.matches().len() >= 15);
    let sides: BTreeSet<&str> = session.matches().iter().map(|it| &*it.posture).collect();
    assert_eq!(sides, ["catch left", "catch right"].into());
}

#[test]
fn flamingo_notes_the_seconds_on_the_leg_that_was_not_lifted() {
    let session = play("flamingo", Temper::Able);
    for (lifted, label) in [
        (SideUsed::Left, "seconds on the right leg"),
        (SideUsed::Right, "seconds on the left leg"),
    ] {
        let mut holds = session.matches();
        holds.retain(|trial| trial.side == Some(lifted));
        let noted = session.notes(label);
        assert_eq!((holds.len(), noted.len()), (5, 5));
        for (hold, seconds) in holds.iter().zip(&noted) {
            assert!((hold.held_s.unwrap() - seconds).abs() < 0.1);
        }
        assert!(noted[4] > 2.0 * noted[0], "{noted:?}");
    }
}

#[test]
fn flamingo_asks_for_less_of_a_child_who_lets_go_or_cannot_lift_a_foot() {
    let wobbly = play("flamingo", Temper::NeedsHelp);
    let asked = |trial: &&TrialRecord| trial.to_hold_s.unwrap();
    let asked: Vec<f64> = wobbly.trials().iter().map(asked).collect();
    assert!(asked[asked.len() - 1] < asked[0], "{asked:?}");

    let still = play("flamingo", Temper::Still);
    let mut stances: Vec<&str> = still.trials().iter().map(|it| &*it.posture).collect();
    stances.dedup();
    assert_eq!(stances[..2], ["one-leg", "lean"]);
    assert!(stances[2].starts_with("one-arm"));
}

#[test]
fn flamingo_lifts_no_foot_of_a_child_who_must_not_stand_on_one_leg() {
    let profile = Profile {
        forbid: ["one-leg".to_owned()].into(),
        ..Profile::default()
    };
    let session = Session::new("flamingo", Temper::Able, profile).played_out();
    let stances: BTreeSet<&str> = session.trials().iter().map(|it| &*it.posture).collect();
    assert_eq!(stances, ["arms-out", "lean"].into());
    assert_eq!(session.matches().len(), 10);
}

#[test]
fn shapes_get_harder_for_an_able_child_and_bring_more_help_for_another() {
    let able = play("shapes", Temper::Able);
    assert!(*able.notes("difficulty").last().unwrap() >= 0.9);

    let helped = play("shapes", Temper::NeedsHelp);
    assert!(*helped.notes("difficulty").last().unwrap() < 0.1);
    let first: Vec<_> = helped.trials()[..3]
        .iter()
        .map(|trial| (trial.level, trial.outcome))
        .collect();
    let tries = [Outcome::Missed, Outcome::Missed, Outcome::Matched];
    assert_eq!(first, (1..).zip(tries).collect::<Vec<_>>());
    assert_eq!(helped.trials()[1].hints, HintLevel::Glow);
}

/// The degrees from one joint to another, either way from straight down.
fn degrees(figure: &Figure, from: Joint, to: Joint) -> f32 {
    let bone = (figure.at(to) - figure.at(from)).xy();
    Vec2::NEG_Y.angle_to(bone).to_degrees()
}

/// The largest angle between a bone of one figure and the same bone of the other, in degrees.
fn degrees_apart(one: &Figure, other: &Figure) -> f32 {
    let mut largest: f32 = 0.0;
    for limb in Limb::ALL {
        for bone in limb.joints().windows(2) {
            let [mine, theirs] = [one, other].map(|it| it.at(bone[1]) - it.at(bone[0]));
            largest = largest.max(mine.angle_between(theirs).to_degrees());
        }
    }
    largest
}

/// The holes that an able child with this profile is given in one whole game.
fn holes_for(profile: Profile) -> Vec<Figure> {
    let session = Session::new("shapes", Temper::Able, profile).played_out();
    assert_eq!(session.holes.len(), 16);
    session.holes
}

fn lifts_a_foot(hole: &Figure) -> bool {
    let [left, right] = Side::BOTH.map(|side| hole.at(Joint::Ankle(side)).y);
    (left - right).abs() > 0.03
}

fn leans(hole: &Figure) -> bool {
    degrees(hole, Joint::Neck, Joint::Pelvis).abs() > 5.0
}

#[test]
fn no_shape_comes_twice_even_with_one_arm_or_at_the_lowest_difficulty() {
    for temper in [Temper::Able, Temper::NeedsHelp] {
        for profile in [Profile::default(), seated_without(&[Limb::LeftArm])] {
            let holes = Session::new("shapes", temper, profile).played_out().holes;
            assert!(holes.len() >= 8, "{temper:?}");
            for (at, hole) in holes.iter().enumerate() {
                for earlier in &holes[..at] {
                    let apart = degrees_apart(hole, earlier);
                    assert!(apart >= 10.0, "{temper:?}, wall {at}: {apart}");
                }
            }
        }
    }
}

#[test]
fn shapes_keep_within_the_childs_limits() {
    let unlimited = holes_for(Profile::default());
    assert!(unlimited.iter().any(lifts_a_foot) && unlimited.iter().any(leans));

    let careful = holes_for(Profile {
        forbid: ["one-leg".to_owned(), "lean".to_owned()].into(),
        ..Profile::default()
    });
    assert!(!careful.iter().any(lifts_a_foot) && !careful.iter().any(leans));

    // The figure is a mirror image, so its right arm is the child's left.
    for hole in holes_for(seated_without(&[Limb::LeftArm, Limb::Trunk])) {
        let lift = |side| degrees(&hole, Joint::Shoulder(side), Joint::Elbow(side)).abs();
        assert!(lift(Side::Right) < 25.0 && lift(Side::Left) > 45.0);
        assert!(!lifts_a_foot(&hole) && !leans(&hole));
    }
}

#[test]
fn shapes_is_not_offered_to_a_child_with_neither_arm() {
    let package = content::game("shapes").and_then(|files| Package::check(files).package);
    let package = package.unwrap();
    assert_eq!(package.misfit(&seated_without(&[Limb::LeftArm])), None);
    let neither = seated_without(&[Limb::LeftArm, Limb::RightArm]);
    assert_eq!(package.misfit(&neither), Some(Misfit::NoArm));
}

#[test]
fn no_shape_puts_a_seated_childs_hand_in_the_stop_bubble() {
    let mut session = Session::new("shapes", Temper::Able, seated_without(&[Limb::LeftArm]));
    session.play_for(15);
    let bubbles = session.rehearsal.game.scene().bubbles;
    let stop = bubbles.iter().find(|bubble| bubble.is_stop()).unwrap();
    for hole in session.played_out().holes {
        let hand = hole.at(Joint::Hand(Side::Left)).xy();
        assert!(hand.distance(stop.centre) > 1.5 * stop.radius, "{hand}");
    }
}
