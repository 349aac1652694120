//! Prompting, praise, the mix and the arm to work.

use body::{Limb, Side};
use game::task::Prompt;
use game::{
    Brief, Chime, Cue, HintLevel, Learning, Outcome, Praise, Profile, Prompting, Shown, SideUsed,
    Temper, WorkArm,
};

use crate::played::Played;

/// A therapist's script that knows nothing of prompting. It asks for one posture eight times.
const PLAIN: &str = r#"
    State "Wait" { when (ChildPresent) { StartSession(); NextState = "Rest"; } }
    var asked = 0;
    State "Rest" { when (asked == 8) { EndSession(); } when (Time == 3) { NextState = "Ask"; } }
    State "Ask" {
        asked += 1;
        DemonstrateStaticPose("one-arm-up");
        when (Time == WaitTime) { EndTrial(); }
        when (TrialOutcome == "matched") { Celebrate(); MaxSays(GetRandomExclamation); NextState = "Rest"; }
        when (TrialOutcome != null) { NextState = "Rest"; }
    }"#;

fn prompting(prompting: Prompting) -> Profile {
    Profile {
        prompting,
        invite: false,
        ..Profile::default()
    }
}

fn play(game: &str, temper: Temper, profile: Profile, seconds: u32) -> Played {
    Played::new(game, temper, profile, Brief::default()).play(seconds)
}

/// The brief for a child who has had the session of `played` so many `times`.
fn after(played: &Played, times: usize) -> Brief {
    let mut learning = Learning::default();
    for trial in played.trials().repeat(times) {
        learning.note(trial, played.rehearsal.game.profile().prompting);
    }
    Brief {
        learning,
        ..Brief::default()
    }
}

#[test]
fn most_to_least_fades_a_plain_scripts_help_after_two_successes() {
    let played = play(PLAIN, Temper::Able, prompting(Prompting::MostToLeast), 120);
    assert_eq!(played.levels(), [4, 4, 3, 3, 2, 2, 1, 1]);
    let help = |at: usize| {
        let trial = played.trials()[at];
        (trial.shown, trial.hints, trial.try_number)
    };
    assert_eq!(help(0), (Shown::Animated, HintLevel::Guide, Some(1)));
    assert_eq!(help(4), (Shown::Animated, HintLevel::Glow, Some(1)));
    assert_eq!(help(6), (Shown::Static, HintLevel::None, Some(1)));
}

#[test]
fn most_to_least_goes_back_to_the_help_that_worked() {
    let profile = prompting(Prompting::MostToLeast);
    let played = play(PLAIN, Temper::NeedsHelp, profile, 150);
    assert_eq!(played.levels(), [4, 4, 3, 3, 2, 3, 3, 2]);
}

#[test]
fn time_delay_helps_a_plain_script_within_the_try() {
    let profile = || prompting(Prompting::TimeDelay);
    let played = play(PLAIN, Temper::NeedsHelp, profile(), 150);
    let delays: Vec<_> = played.trials().iter().flat_map(|it| it.delay_s).collect();
    assert_eq!(delays, [0.0, 0.0, 2.0, 2.0, 4.0, 4.0, 5.0, 5.0]);
    for trial in played.trials() {
        assert_eq!((trial.outcome, trial.level), (Outcome::Matched, 4));
        assert!(Some(trial.length_s) > trial.delay_s);
    }
    assert!(played.trials()[7].spoken);
    let played = play(PLAIN, Temper::Able, profile(), 120);
    assert!(played.trials()[0].was_prompted() && !played.trials()[7].was_prompted());
}

#[test]
fn a_script_that_counts_tries_waits_briefly_and_then_gives_all_its_help() {
    for (game, full) in [("mimesis", 4), ("max-says", 3)] {
        let profile = || Profile {
            postures: vec!["arms-up".into()],
            ..prompting(Prompting::TimeDelay)
        };
        let first = play(game, Temper::NeedsHelp, profile(), 40);
        assert_eq!(first.levels(), [full], "{game}");
        let later = Played::new(game, Temper::NeedsHelp, profile(), after(&first, 2)).play(40);
        assert_eq!(later.levels(), [1, full], "{game}");
        assert!(later.trials()[0].length_s < 7.0);
        assert_eq!(later.trials()[1].outcome, Outcome::Matched);
    }
}

#[test]
fn a_script_that_asks_for_the_level_first_gets_that_of_the_posture_it_goes_on_to_show() {
    let script = r#"
        var asked = 0;
        State "Rest" { when (asked == 8) { EndSession(); } when (Time == 3) { NextState = "Ask"; } }
        State "Ask" {
            asked += 1;
            if (TryNumber == 1) { ShowHints("none"); } else { ShowHints("glow"); }
            if (asked == 7) { DemonstrateStaticPose("arms-out"); } else { DemonstrateStaticPose("arms-up"); }
            when (TrialOutcome != null) { NextState = "Rest"; }
        }"#;
    let played = play(script, Temper::Able, prompting(Prompting::MostToLeast), 90);
    assert_eq!(played.levels(), [3, 3, 2, 2, 1, 1, 3, 1]);
    let has_hints = |at: usize| played.trials()[at].hints != HintLevel::None;
    assert_eq!([5, 6, 7].map(has_hints), [false, true, false]);
}

#[test]
fn a_miss_with_help_shortens_even_the_longest_wait() {
    let profile = || prompting(Prompting::TimeDelay);
    let played = play(PLAIN, Temper::NeedsHelp, profile(), 150);
    let mut brief = after(&played, 2);
    let mut miss = played.trials()[7].clone();
    assert_eq!(miss.delay_s, Some(5.0));
    miss.outcome = Outcome::Missed;
    brief.learning.note(&miss, Prompting::TimeDelay);
    let later = Played::new(PLAIN, Temper::NeedsHelp, profile(), brief).play(15);
    assert_eq!(later.trials()[0].delay_s, Some(3.0));
}

#[test]
fn time_delay_ends_with_max_showing_what_was_only_asked_for() {
    let script = PLAIN.replace("DemonstrateStaticPose", "AskFor");
    let profile = || prompting(Prompting::TimeDelay);
    let needy = play(&script, Temper::NeedsHelp, profile(), 40);
    let third = needy.trials()[2];
    assert_eq!((third.delay_s, third.shown), (Some(2.0), Shown::Animated));
    assert!(third.shown_side.is_some());
    let able = play(&script, Temper::Able, profile(), 90);
    assert_eq!(able.trials()[7].shown, Shown::None);
}

#[test]
fn a_child_who_begins_to_answer_during_the_wait_has_their_whole_time() {
    let script = r#"
        State "Rest" { when (Time == 3) { NextState = "Ask"; } }
        State "Ask" {
            if (TryNumber == 1) { ShowHints("none"); } else { ShowHints("glow"); }
            DemonstrateHold("arms-up", 6);
            when (Time == WaitTime) { EndTrial(); }
            when (TrialOutcome != null) { NextState = "Rest"; }
        }"#;
    let played = play(script, Temper::Able, prompting(Prompting::TimeDelay), 40);
    let third = played.trials()[2];
    assert_eq!((third.level, third.delay_s), (1, Some(2.0)));
    assert_eq!(third.held_s, Some(6.0));
}

#[test]
fn each_older_game_begins_with_full_help_so_that_a_child_who_needs_it_succeeds() {
    let games = [
        "mimesis",
        "max-says",
        "animal-moves",
        "shop",
        "reef",
        "picnic",
    ];
    for game in games {
        for way in [Prompting::MostToLeast, Prompting::TimeDelay] {
            let played = play(game, Temper::NeedsHelp, prompting(way), 45);
            let trials = played.trials();
            let first = trials.first().unwrap_or_else(|| panic!("{game}"));
            assert!(first.level >= 3, "{game}: {first:?}");
            assert_eq!(first.outcome, Outcome::Matched, "{game}");
        }
    }
}

#[test]
fn a_trial_with_no_help_to_give_is_not_logged_as_prompted() {
    for way in [Prompting::MostToLeast, Prompting::TimeDelay] {
        let played = play("statues", Temper::Able, prompting(way), 30);
        assert_eq!(played.levels()[..2], [1, 1]);
        assert_eq!(played.trials()[0].try_number, None);
    }
}

#[test]
fn each_step_of_a_task_has_its_own_help() {
    let profile = || prompting(Prompting::MostToLeast);
    let first = play("washing-hands", Temper::Able, profile(), 25);
    let learnt = first.trials().len();
    let later = Played::new("washing-hands", Temper::Able, profile(), after(&first, 4)).play(60);
    let prompts: Vec<_> = later.trials().iter().flat_map(|it| it.prompt).collect();
    assert_eq!(first.trials()[0].prompt, Some(Prompt::Errorless));
    assert_eq!(prompts[0], Prompt::Hint);
    assert_eq!(prompts[learnt], Prompt::Errorless);

    let profile = || prompting(Prompting::TimeDelay);
    let first = play("washing-hands", Temper::Able, profile(), 25);
    let later = Played::new("washing-hands", Temper::Able, profile(), after(&first, 6)).play(25);
    assert_eq!(first.trials()[0].prompt, Some(Prompt::Errorless));
    assert_eq!(later.trials()[0].prompt, Some(Prompt::None));
}

#[test]
fn praise_is_as_the_profile_says_and_greatest_for_an_unprompted_success() {
    // Each is the number of chimes, fanfares and plain words, and then of all lines.
    let earned = |praise, start_level| {
        let profile = Profile {
            praise,
            start_level,
            ..Profile::default()
        };
        let script = PLAIN.replace("asked += 1;", r#"asked += 1; ShowHints("none");"#);
        let played = play(&script, Temper::Able, profile, 120);
        let count = |is_it: fn(&Cue) -> bool| played.cues.iter().filter(|it| is_it(it)).count();
        let said = played.said();
        let is_plain = |line: &&&str| ["Well done!", "You did it!"].contains(line);
        [
            count(|cue| *cue == Cue::Chime(Chime::Match)),
            count(|cue| matches!(cue, Cue::Chime(Chime::Celebrate(_)))),
            said.iter().filter(is_plain).count(),
            said.len(),
        ]
    };
    assert_eq!(earned(Praise::Usual, 2), earned(Praise::Usual, 1));
    assert_eq!(earned(Praise::Full, 1), [8, 8, 0, 8]);
    assert_eq!(earned(Praise::Full, 2), [8, 0, 8, 8]);
    assert_eq!(earned(Praise::Quiet, 1), [8, 0, 0, 8]);
    assert_eq!(earned(Praise::None, 1), [0; 4]);
}

#[test]
fn the_mix_is_the_share_of_postures_already_mastered() {
    let mastered = ["arms-up", "arms-out", "hands-on-head"];
    let earlier = Profile {
        postures: mastered.map(String::from).into(),
        ..Profile::default()
    };
    let earlier = play("mimesis", Temper::Able, earlier, 60);
    for (mix, expected) in [(0.0, 0), (0.75, 6)] {
        let profile = Profile {
            mix: Some(mix),
            ..Profile::default()
        };
        let played = Played::new("mimesis", Temper::Able, profile, after(&earlier, 2)).play(120);
        let mut trials = played.trials();
        assert_eq!(trials.len(), 8);
        trials.retain(|trial| mastered.contains(&trial.posture.as_str()));
        assert_eq!(trials.len(), expected);
    }
}

fn working(arm: WorkArm) -> Profile {
    Profile {
        work_arm: Some(arm),
        ..Profile::default()
    }
}

#[test]
fn max_asks_for_the_arm_to_work() {
    let sides = |arm| -> Vec<_> {
        let played = play(PLAIN, Temper::Able, working(arm), 120);
        played.trials().iter().flat_map(|it| it.side).collect()
    };
    assert_eq!(sides(WorkArm::Left), [SideUsed::Left; 8]);
    assert_eq!(sides(WorkArm::Right), [SideUsed::Right; 8]);
    assert_eq!(
        sides(WorkArm::Both),
        [SideUsed::Left, SideUsed::Right].repeat(4)
    );
    let played = play("mimesis", Temper::Able, working(WorkArm::Left), 120);
    for trial in played.trials() {
        assert!(!["one-leg", "squat"].contains(&trial.posture.as_str()));
    }
}

#[test]
fn an_arm_cannot_be_both_worked_and_left_out() {
    let check = |arm| {
        let leave_out = vec![Limb::arm(Side::Left)];
        Profile {
            leave_out,
            ..working(arm)
        }
        .check()
    };
    assert!(check(WorkArm::Left).is_err() && check(WorkArm::Both).is_err());
    assert_eq!(check(WorkArm::Right), Ok(()));
}
