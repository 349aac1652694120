//! `paint`, `copy-me` and `bubbles`: the games for a child who does not imitate yet.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use body::Limb;
use game::{
    Cue, Event, Instruction, NoteValue, Outcome, Package, Profile, Rehearsal, SideUsed, Temper,
    TrialRecord, Whereabouts, WorkArm, content,
};

const STEP: Duration = Duration::from_millis(50);
/// A simulated child is 120 cm tall, and their figure 110 cm.
const CHILD_SCALE: f64 = 120.0 / 110.0;

/// One child's play, and all that has come of it.
struct Session {
    rehearsal: Rehearsal,
    events: Vec<Event>,
    notes_played: usize,
    most_paint: usize,
}

impl Session {
    /// A session in which the child has just said yes.
    fn begin(game: &str, temper: Temper, profile: Profile, seed: u64) -> Self {
        let package = Package::check(content::game(game).unwrap()).package;
        let mut session = Self {
            rehearsal: Rehearsal::new(Arc::new(package.unwrap()), profile, temper, seed),
            events: Vec::new(),
            notes_played: 0,
            most_paint: 0,
        };
        session.play(4);
        session.rehearsal.act(&Instruction::Say("yes".into()));
        session
    }

    fn whole(game: &str, temper: Temper, profile: Profile, seed: u64) -> Self {
        let mut session = Self::begin(game, temper, profile, seed);
        session.play(300);
        assert!(session.has_ended(), "{game} is still going");
        session
    }

    /// Plays for so long, or until the session ends.
    fn play(&mut self, seconds: u32) {
        for _ in 0..seconds {
            if self.has_ended() {
                return;
            }
            for _ in 0..20 {
                let output = self.rehearsal.step(STEP);
                assert_eq!(output.problem, None);
                let is_note = |cue: &&Cue| matches!(cue, Cue::Note { .. });
                self.notes_played += output.cues.iter().filter(is_note).count();
                let events = output.events.into_iter().map(|line| line.event);
                self.events.extend(events);
            }
            let paint = self.rehearsal.game.scene().playfield.paint.len();
            self.most_paint = self.most_paint.max(paint);
        }
    }

    fn has_ended(&self) -> bool {
        let is_end = |event: &Event| matches!(event, Event::End { .. });
        self.events.iter().any(is_end)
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

    fn notes(&self, wanted: &str) -> Vec<&NoteValue> {
        let notes = self.events.iter().filter_map(|event| match event {
            Event::Note { label, value } if label == wanted => Some(value),
            _ => None,
        });
        notes.collect()
    }

    fn lines(&self) -> Vec<&str> {
        let lines = self.events.iter().filter_map(|event| match event {
            Event::Said { text } => Some(text.as_str()),
            _ => None,
        });
        lines.collect()
    }

    /// How far off the last few bubbles were that this hand popped, in the child's centimetres.
    fn last_reaches(&self, side: SideUsed) -> Vec<f64> {
        let latest_first = self.matches().into_iter().rev();
        let of_side = latest_first.filter(|trial| trial.side == Some(side));
        of_side.take(8).map(|it| it.reach_cm.unwrap()).collect()
    }
}

fn working(arm: WorkArm) -> Profile {
    Profile {
        work_arm: Some(arm),
        ..Profile::default()
    }
}

#[track_caller]
fn assert_settled(reaches: &[f64], figure_reach_cm: f64) {
    let mean = reaches.iter().sum::<f64>() / reaches.len() as f64;
    let true_reach = figure_reach_cm * CHILD_SCALE;
    assert!((mean - true_reach).abs() < 10.0, "{reaches:?} {true_reach}");
}

#[test]
fn bubbles_settle_at_the_reach_of_the_arm_to_work_and_four_in_five_are_popped() {
    for (temper, reach_cm) in [(Temper::WeakLeft, 26.0), (Temper::Able, 41.0)] {
        let session = Session::whole("bubbles", temper, working(WorkArm::Left), 1);
        let pops = session.matches();
        assert!(pops.iter().all(|pop| pop.side == Some(SideUsed::Left)));
        let ways = BTreeSet::from_iter(pops.iter().map(|pop| pop.posture.as_str()));
        let all_ways = ["reach left across", "reach left out", "reach left up"];
        assert_eq!(ways, all_ways.into());
        assert_settled(&session.last_reaches(SideUsed::Left), reach_cm);
        let success = pops.len() as f64 / session.trials().len() as f64;
        assert!((0.7..=0.9).contains(&success), "{temper:?} {success}");
    }
}

#[test]
fn each_arm_of_a_seated_child_gets_its_own_edge() {
    let seated = Profile {
        seated: true,
        ..working(WorkArm::Both)
    };
    let session = Session::whole("bubbles", Temper::WeakLeft, seated, 2);
    assert_settled(&session.last_reaches(SideUsed::Left), 26.0);
    assert_settled(&session.last_reaches(SideUsed::Right), 36.0);
}

#[test]
fn no_bubble_is_overhead_for_a_child_who_must_not_raise_an_arm() {
    let profile = Profile {
        forbid: vec!["one-arm-up".into()],
        leave_out: vec![Limb::LeftArm],
        ..Profile::default()
    };
    let mut session = Session::begin("bubbles", Temper::Able, profile, 3);
    session.play(60);
    let ways = BTreeSet::from_iter(session.trials().iter().map(|it| it.posture.as_str()));
    assert_eq!(ways, ["reach right across", "reach right out"].into());
}

#[test]
fn moving_brings_the_garden_to_life_and_is_never_a_miss() {
    let session = Session::whole("paint", Temper::Mover, Profile::default(), 1);
    assert!(session.most_paint > 50 && session.notes_played > 100);
    assert!(!session.notes("brought to life").is_empty());
    assert!(session.matches().len() > 5);
    assert_eq!(session.matches().len(), session.trials().len());
}

#[test]
fn a_still_child_paints_nothing_until_they_make_a_sound() {
    let mut session = Session::begin("paint", Temper::Still, Profile::default(), 1);
    session.play(40);
    assert_eq!((session.most_paint, session.notes_played), (0, 0));
    assert!(session.trials().is_empty());
    session.rehearsal.act(&Instruction::Vocalise(60));
    session.play(2);
    assert_eq!(session.notes_played, 1);
    assert_eq!(session.notes("voice"), [&NoteValue::Number(0.6)]);
}

#[test]
fn only_the_arm_to_work_paints() {
    // Told to wave, a simulated child uses their left hand.
    for (arm, paints) in [(WorkArm::Left, true), (WorkArm::Right, false)] {
        let mut session = Session::begin("paint", Temper::Still, working(arm), 1);
        session.play(4);
        session.rehearsal.act(&Instruction::Do("wave".into()));
        session.play(8);
        assert_eq!(session.notes_played > 0, paints, "{arm:?}");
        assert_eq!(session.most_paint > 0, paints, "{arm:?}");
    }
}

#[test]
fn max_offers_a_child_their_own_actions_and_scores_a_go_less_than_a_copy() {
    let mover = Session::whole("copy-me", Temper::Mover, Profile::default(), 1);
    let scores = Vec::from_iter(mover.matches().iter().map(|trial| trial.score));
    assert_eq!(scores, [Some(1); 3]);
    for trial in mover.trials() {
        let offer = NoteValue::Text(trial.posture.clone());
        assert!(mover.notes("did").contains(&&offer), "{offer:?}");
    }
    let lines = mover.lines();
    assert!(BTreeSet::from_iter(&lines).len() >= 15 && lines.len() <= 50);

    let able = Session::whole("copy-me", Temper::Able, Profile::default(), 1);
    let scores = Vec::from_iter(able.trials().iter().map(|trial| trial.score));
    assert_eq!(scores, [Some(2); 3]);
}

#[test]
fn max_asks_less_of_a_child_who_keeps_still() {
    let session = Session::whole("copy-me", Temper::Still, Profile::default(), 1);
    let levels = Vec::from_iter(session.trials().iter().map(|trial| trial.level));
    assert_eq!(levels, [1, 2, 3, 1, 1]);
    assert!(session.matches().is_empty());
}

#[test]
fn a_room_that_the_child_has_left_earns_nothing() {
    for game in ["paint", "copy-me", "bubbles"] {
        let mut session = Session::begin(game, Temper::Able, Profile::default(), 1);
        session.play(15);
        session.rehearsal.act(&Instruction::Go(Whereabouts::Away));
        session.play(3);
        let earned = (session.matches().len(), session.notes_played);
        session.rehearsal.act(&Instruction::Vocalise(80));
        session.play(40);
        assert!(session.has_ended(), "{game}");
        assert_eq!((session.matches().len(), session.notes_played), earned);
    }
}
