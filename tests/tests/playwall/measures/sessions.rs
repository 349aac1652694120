//! The `measures` lines of a session's log.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use body::Side;
use game::{Action, Game, Logged, Package};
use measures::Angle;
use records::{DataFolder, Details, Recorder};
use runner::people::{PeopleSource, SourceName};
use runner::player::Player;
use runner::{Controls, Flow, LogHeader, Logbook, LoopHooks, Pace, Runner, Voice, games};
use serde_json::Value;

use super::number;
use crate::recordings::{joined, table};
use crate::support::{Log, Room};

/// Two trials, which take the first five seconds of each seven.
const TRIALS: &str = r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Try"; } }
    State "Try" {
        BeginTrial("lift");
        when (Time == 5) { EndTrial("matched"); }
        when (Time == 7) { NextState = "Try"; }
    }"#;
const PLAYED_FOR: Duration = Duration::from_secs(13);

/// Presses the therapist's keys at these seconds, and then stops play.
struct Therapist {
    keys: Vec<(u64, Action)>,
    now: Duration,
}

impl LoopHooks for Therapist {
    fn before_step(&mut self, dt: Duration, _: &mut Runner, _: &Controls) -> Result<Flow> {
        self.now += dt;
        Ok(Flow::Continue)
    }

    fn take_actions(&mut self) -> Vec<Action> {
        let now_s = self.now.as_secs();
        let due = self.keys.extract_if(.., |(at_s, _)| *at_s <= now_s);
        due.map(|(_, action)| action).collect()
    }

    fn after_step(&mut self, _: Duration, _: &[Logged], _: &mut Runner) -> Flow {
        if self.now < PLAYED_FOR {
            Flow::Continue
        } else {
            Flow::Stop("stopped")
        }
    }

    fn finish(self: Box<Self>, _: &[Logged], _: &Runner) -> Result<()> {
        Ok(())
    }
}

/// Plays a child whose left arm is right up from 3 s to 4 s, and halfway up from 11 s to 12 s.
fn play(room: &Room, keys: &[(u64, Action)]) -> Log {
    let lift = |from_middle_s: f32| (2.0 - 2.0 * from_middle_s.abs()).clamp(0.0, 1.0);
    let rows = table(14, |t| lift(t - 3.5) + 0.5 * lift(t - 11.5));
    room.write("lifts.csv", joined(&rows, ","));
    room.write("trials.acta", TRIALS);
    let data = DataFolder::new(room.path("data"));
    let store = nets::Store::new(room.path("no-models"));
    let source = SourceName::Recording(room.path("lifts.csv"));
    let package = Package::check(games::load(&room.path("trials.acta")).unwrap()).package;
    let player = Player::named(None, &data).unwrap();
    let header = LogHeader {
        child: None,
        identity: None,
        source: source.clone(),
        seed: 1,
        details: Details::default(),
        visit: None,
    };
    let runner = Runner {
        game: Game::new(Arc::new(package.unwrap()), player.profile(), 1),
        player,
        people: PeopleSource::open(&source, Pace::Simulated, 1, &data, &store).unwrap(),
        listener: None,
        voice: Voice::timed(),
        logbook: Logbook::new(Some(Recorder::start(&data).unwrap()), header),
        photos: Default::default(),
        film: None,
        pace: Pace::Simulated,
        device: Default::default(),
        data,
    };
    let therapist = Therapist {
        keys: keys.into(),
        now: Duration::ZERO,
    };
    let played = runner.run(Box::new(therapist), &Controls::new(), None, false);
    played.outcome.unwrap();
    room.log(played.log.unwrap().to_str().unwrap())
}

fn left_shoulder(log: &Log) -> f64 {
    number(&log.all("measures").last().unwrap()["degrees"]["left-shoulder"])
}

#[test]
fn an_arm_that_is_lifted_with_help_or_during_a_pause_sets_no_record() {
    let room = Room::new();
    assert!(left_shoulder(&play(&room, &[])) > 150.0);
    for keys in [
        &[(2, Action::Helped)][..],
        &[(6, Action::Helped)],
        &[(2, Action::Pause), (5, Action::Resume)],
    ] {
        let degrees = left_shoulder(&play(&room, keys));
        assert!((70.0..110.0).contains(&degrees), "{keys:?}: {degrees}");
    }
}

#[test]
fn correcting_a_trial_to_helped_withdraws_the_peaks_that_it_set() {
    let room = Room::new();
    play(&room, &[]);
    let id = room.ids("").remove(0);
    let left_shoulder = || {
        let session = DataFolder::new(room.path("data")).session(&id).unwrap();
        session.measures?.angle(Angle::Shoulder(Side::Left))
    };
    room.does("correct last 2 --helped");
    assert!(left_shoulder() > Some(150.0));
    room.does("correct last 1 --helped");
    assert_eq!(left_shoulder(), None);
}

#[test]
fn measures_are_logged_each_minute_and_before_the_end_without_the_limbs_that_are_left_out() {
    let room = Room::new();
    room.does("child add c1 --seated --leave-out right-arm");
    let script = r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Ask"; } }
        State "Ask" { DemonstrateStaticPose("arms-up"); when (Time == 70) { EndSession(); } }"#;
    room.write("long.acta", script);
    let log = room.play("long.acta", "puppet:able", &["--child", "c1"]);
    let [first, last]: [&Value; 2] = log.all("measures").try_into().unwrap();
    assert!((number(&first["t"]) - 60.0).abs() < 0.1, "{first}");
    assert_eq!(*last, log.0[log.0.len() - 2]);
    assert_eq!(log.reason(), "finished");
    assert!((number(&last["seen_s"]) - 70.0).abs() < 0.5, "{last}");
    assert!(left_shoulder(&log) > 150.0, "{last}");
    for name in ["right-shoulder", "right-elbow", "left-knee", "right-knee"] {
        assert!(last["degrees"][name].is_null(), "{last}");
    }
    room.does("replay last");
}
