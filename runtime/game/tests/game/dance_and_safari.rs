//! Dance and Safari, played from start to end by simulated children.

use std::collections::BTreeSet;
use std::time::Duration;

use body::{Joint, Limb, Side};
use game::{
    Brief, Cue, Event, Game, Instruction, Outcome, Profile, Prompting, Temper, TrialRecord,
    Whereabouts, WorkArm, content,
};

use crate::harness::STEP;
use crate::played::Played;

const GAMES: [&str; 2] = ["dance", "safari"];
/// No session outside a visit should last this many seconds.
const TOO_LONG_S: u32 = 360;

fn begin(game: &str, temper: Temper) -> Played {
    Played::new(game, temper, Profile::default(), Brief::default())
}

fn play(game: &str, profile: Profile) -> Played {
    Played::new(game, Temper::Able, profile, Brief::default()).play(TOO_LONG_S)
}

fn visit(game: &str, seconds: u32) -> Played {
    let brief = Brief {
        length_s: Some(seconds.into()),
        ..Brief::default()
    };
    Played::new(game, Temper::Able, Profile::default(), brief)
}

fn is_matched(trial: &&TrialRecord) -> bool {
    trial.outcome == Outcome::Matched
}

/// Every posture and movement that was asked for, in order.
fn moves(played: &Played) -> Vec<&str> {
    let mut moves = Vec::new();
    for trial in played.trials() {
        moves.extend(trial.steps.iter().map(String::as_str));
        moves.extend(trial.posture.strip_prefix("keep up "));
    }
    moves
}

fn number(game: &Game, variable: &str) -> f64 {
    let found = game.variables().find(|(name, _)| *name == variable);
    found
        .and_then(|(_, value)| value.as_number())
        .unwrap_or(0.0)
}

/// Plays a visit with a child whose temper, from second to second, depends on what the game asks.
/// Gives the share of first tries that were matched, after the game has had five to adapt.
fn success_once_adapted(game: &str, seconds: u32, temper: impl Fn(&Game) -> Temper) -> f64 {
    let mut played = visit(game, seconds);
    for _ in 0..seconds {
        let temper = temper(&played.rehearsal.game);
        played = played.act(Instruction::Behave(temper)).play(1);
    }
    let mut tries = played.trials();
    tries.retain(|trial| trial.level == 1 && trial.score.is_some() && trial.steps_done.is_none());
    let adapted = &tries[5..];
    assert!(adapted.len() >= 15, "{}", adapted.len());
    let matches = adapted.iter().copied().filter(is_matched).count();
    println!("{game}: {matches} of {} first tries", adapted.len());
    matches as f64 / adapted.len() as f64
}

#[test]
fn an_able_child_matches_everything_standing_seated_with_one_arm_or_without_jumping() {
    let seated_with_one_arm = Profile {
        seated: true,
        leave_out: vec![Limb::LeftArm],
        ..Profile::default()
    };
    let without_jumping = Profile {
        forbid: vec!["jump".into()],
        ..Profile::default()
    };
    let library = content::Library::builtin();
    for game in GAMES {
        for profile in [&Profile::default(), &seated_with_one_arm, &without_jumping] {
            let played = play(game, profile.clone());
            let (reason, seconds) = played.end().unwrap();
            assert_eq!(reason, "finished", "{game}");
            assert!((120.0..280.0).contains(&seconds), "{game}: {seconds}");
            let trials = played.trials();
            assert!(trials.len() >= 4, "{game}");
            assert!(trials.iter().all(is_matched), "{game}: {trials:#?}");
            for name in moves(&played) {
                assert!(profile.suits(library.posture(name).unwrap()), "{name}");
            }
        }
    }
}

#[test]
fn a_child_who_needs_help_is_shown_the_same_thing_until_the_third_try() {
    for game in GAMES {
        let played = begin(game, Temper::NeedsHelp).play(100);
        let trials = played.trials();
        let outcomes: Vec<_> = trials[..3].iter().map(|it| it.outcome).collect();
        assert_eq!(played.levels()[..3], [1, 2, 3], "{game}");
        assert_eq!(
            outcomes,
            [Outcome::Missed, Outcome::Missed, Outcome::Matched]
        );
        // The shortest whole dance takes 18 s.
        assert!(trials[0].length_s < 15.0, "{game}: {:?}", trials[0]);
    }
}

#[test]
fn under_time_delay_a_wait_that_runs_out_brings_the_help() {
    let profile = Profile {
        prompting: Prompting::TimeDelay,
        ..Profile::default()
    };
    let played = Played::new("dance", Temper::NeedsHelp, profile, Brief::default()).play(110);
    assert_eq!(played.levels()[..4], [3, 3, 1, 3]);
}

#[test]
fn a_child_who_keeps_still_is_credited_with_nothing_and_is_given_a_rest() {
    for game in GAMES {
        let played = begin(game, Temper::Still).play(TOO_LONG_S);
        assert!(!played.trials().iter().any(is_matched), "{game}");
        assert_eq!(played.end().unwrap().0, "too-hard", "{game}");
    }
}

#[test]
fn a_child_who_walks_off_is_charged_with_no_miss() {
    for game in GAMES {
        let played = begin(game, Temper::Able).play(12);
        let played = played.act(Instruction::Go(Whereabouts::Away)).play(40);
        assert_eq!(played.end().unwrap().0, "left", "{game}");
        let outcomes: Vec<_> = played.trials().iter().map(|it| it.outcome).collect();
        assert!(outcomes.contains(&Outcome::Interrupted), "{game}");
        assert!(!outcomes.contains(&Outcome::Missed), "{game}");
    }
}

#[test]
fn in_a_visit_each_goes_on_past_its_ending_with_other_moves() {
    for game in GAMES {
        let played = visit(game, 300).play(320);
        let (_, seconds) = played.end().unwrap();
        assert!((300.0..306.0).contains(&seconds), "{game}: {seconds}");
        let is_a_start = |event: &Event| matches!(event, Event::State { name } if name == "Invite");
        assert_eq!(played.count(is_a_start), 1, "{game}");
        assert!(BTreeSet::from_iter(moves(&played)).len() >= 9, "{game}");
    }
}

#[test]
fn dance_settles_near_four_successes_in_five_for_a_child_who_loses_the_thread_of_long_dances() {
    let temper = |game: &Game| {
        if game.state_name() == Some("Dance") && number(game, "length") > 4.0 {
            Temper::Mover
        } else {
            Temper::Able
        }
    };
    let share = success_once_adapted("dance", 800, temper);
    assert!((0.7..=0.9).contains(&share), "{share}");
}

#[test]
fn safari_settles_near_four_successes_in_five_for_a_child_who_tires() {
    let temper = |game: &Game| {
        let (time, _) = game.time_and_count();
        if game.state_name() == Some("Travel") && time > Duration::from_secs(10) {
            Temper::Still
        } else {
            Temper::Able
        }
    };
    let share = success_once_adapted("safari", 800, temper);
    assert!((0.7..=0.9).contains(&share), "{share}");
}

#[test]
fn safari_asks_for_the_arm_to_work_and_collects_eight_animals() {
    let profile = Profile {
        work_arm: Some(WorkArm::Left),
        ..Profile::default()
    };
    let played = play("safari", profile);
    let library = content::Library::builtin();
    for name in moves(&played) {
        let limbs = library.posture(name).unwrap().limbs();
        assert!(limbs.contains(&Limb::LeftArm), "{name}");
    }
    assert!(played.trials().iter().all(is_matched));
    let mut greetings = played.said();
    greetings.retain(|line| line.starts_with("It's a"));
    assert_eq!(BTreeSet::from_iter(greetings).len(), 8);
}

#[test]
fn each_song_is_danced_at_the_tempo_of_its_tune() {
    let files = content::game("dance").unwrap();
    let mut played = begin("dance", Temper::Able);
    let mut songs = BTreeSet::new();
    while played.end().is_none() {
        played = played.play(1);
        let game = &played.rehearsal.game;
        let latest_music = played.cues.iter().rev().find_map(|cue| match cue {
            Cue::Music(name) => name.clone(),
            _ => None,
        });
        if let Some(song) = latest_music.filter(|_| game.state_name() == Some("Dance")) {
            let (_, tune) = files.all().find(|(name, _)| *name == song).unwrap();
            let line = format!("tempo {}\n", number(game, "tempo"));
            assert!(str::from_utf8(tune).unwrap().contains(&line), "{song}");
            songs.insert(song);
        }
    }
    assert_eq!(songs.len(), 4);
}

#[test]
fn a_slow_dance_is_scored_for_a_child_who_sits_and_has_one_arm() {
    let script = r#"State "A" { FollowSpeed(0.5); FollowMax(5, "flap"); }"#;
    let profile = Profile {
        seated: true,
        leave_out: vec![Limb::LeftArm],
        ..Profile::default()
    };
    let played = Played::new(script, Temper::Able, profile, Brief::default()).play(10);
    assert_eq!(played.trials()[0].outcome, Outcome::Matched);
}

#[test]
fn with_a_tempo_max_repeats_a_movement_on_the_beat() {
    // A flap usually takes 1 s. Two beats at this tempo take 1.2 s, which is 30 steps.
    let script = r#"State "A" { FollowSpeed(1, 100); FollowMax(20, "flap"); }"#;
    let mut played = begin(script, Temper::Still).play(3);
    let mut heights = Vec::new();
    for _ in 0..90 {
        played.rehearsal.step(STEP);
        let max = played.rehearsal.game.scene().max.figure;
        heights.push(max.at(Joint::Hand(Side::Left)).y);
    }
    let greatest_change = |steps: usize| {
        let changes = heights.iter().zip(&heights[steps..]).map(|(a, b)| a - b);
        changes.map(f32::abs).fold(0.0, f32::max)
    };
    assert!(greatest_change(30) < 0.01);
    assert!(greatest_change(15) > 0.2);
}
