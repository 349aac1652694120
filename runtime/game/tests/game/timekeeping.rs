//! Skipping the invitation, and sessions that last as long as a visit says.

use game::{Action, Brief, Event, Instruction, Outcome, Profile, Temper, Whereabouts};

use crate::played::Played;

/// A therapist's script that greets, invites and says goodbye in states of their own.
const IN_SEPARATE_STATES: &str = r#"
    State "Wait" { when (ChildPresent) { StartSession(); NextState = "Greet"; } }
    State "Greet" { MaxSays("Good morning."); when (!MaxIsBusy) { NextState = "Invite"; } }
    State "Invite" { MaxSays("Shall we play?"); when (Time == 0.5) { NextState = "Listen"; } }
    State "Listen" {
        when (SpeechRecognized == "yes") { NextState = "Ask"; }
        when (SpeechRecognized == "no") { EndSession(); }
    }
    State "Ask" {
        DemonstrateStaticPose("arms-up");
        when (Time == WaitTime) { EndTrial(); }
        when (TrialOutcome != null) { NextState = "Quiz"; }
    }
    State "Quiz" {
        MaxSays("Was that fun?");
        when (SpeechRecognized == "yes" || SpeechRecognized == "no" || Time == 5) { NextState = "Bye"; }
    }
    State "Bye" { MaxSays("Goodbye!"); when (!MaxIsBusy) { EndSession(); } }"#;

fn uninvited(game: &str) -> Played {
    let profile = Profile {
        invite: false,
        ..Profile::default()
    };
    Played::new(game, Temper::Silent, profile, Brief::default())
}

fn lasting(length_s: f64) -> Brief {
    Brief {
        length_s: Some(length_s),
        skips_invitation: true,
        ..Brief::default()
    }
}

fn in_visit(game: &str, temper: Temper, length_s: f64) -> Played {
    Played::new(game, temper, Profile::default(), lasting(length_s))
}

fn answers(played: &Played) -> usize {
    played.count(|event| matches!(event, Event::Heard { .. }))
}

#[test]
fn a_child_who_cannot_answer_plays_without_being_asked() {
    for game in ["mimesis", "statues", "max-says", "reef", "washing-hands"] {
        let played = uninvited(game).play(50);
        assert!(!played.trials().is_empty(), "{game}");
        assert_eq!(answers(&played), 0);
        assert!(!played.said().concat().contains("I'm Max"), "{game}");
    }
}

#[test]
fn only_the_invitation_is_skipped_wherever_a_script_puts_it() {
    let played = uninvited(IN_SEPARATE_STATES).play(40);
    assert_eq!(
        played.said(),
        ["Good morning.", "Was that fun?", "Goodbye!"]
    );
    assert!(played.end().unwrap().1 > 17.0, "the quiz waits its time");

    let before_the_session = r#"UseLanguage("fr");
        when (ChildPresent) { MaxSays("On joue ?"); }
        when (ChildPresent && SpeechRecognized == "oui") { StartSession(); MaxSays("Allez !"); EndSession(); }"#;
    let script = format!("State \"A\" {{ {before_the_session} }}");
    assert_eq!(uninvited(&script).play(10).said(), ["Allez !"]);
}

#[test]
fn a_game_that_ends_early_goes_on_in_one_log_until_its_time_is_up() {
    let cases = [
        ("mimesis", Temper::Able, 130),
        ("mimesis", Temper::Still, 200),
        ("statues", Temper::Able, 100),
        ("washing-hands", Temper::Able, 130),
        (IN_SEPARATE_STATES, Temper::Able, 40),
    ];
    for (game, temper, length_s) in cases {
        let played = in_visit(game, temper, length_s.into()).play(length_s + 20);
        let (reason, at_s) = played.end().unwrap();
        assert_eq!(reason, "finished");
        assert!((0.0..7.0).contains(&(at_s - f64::from(length_s))), "{at_s}");
        assert_eq!(played.count(|event| *event == Event::Session), 1);
        let is_a_start = |event: &Event| matches!(event, Event::State { name } if name == "Invite");
        assert!(played.count(is_a_start) > 1, "{game}");
        let numbers = played.trials().into_iter().map(|trial| trial.number);
        assert!(numbers.eq(1..=played.trials().len() as u32));
        let said = played.said().concat();
        for unwanted in ["Goodbye", "I'm Max", "Shall we", "Look what", "a rest"] {
            assert!(!said.contains(unwanted), "{game}: {said}");
        }
    }
}

#[test]
fn the_try_that_the_end_cuts_off_does_not_count_against_the_child() {
    let played = in_visit("mimesis", Temper::Still, 5.0).play(30);
    let outcomes: Vec<_> = played.trials().iter().map(|it| it.outcome).collect();
    assert_eq!(outcomes, [Outcome::Interrupted]);

    let hold = r#"State "A" { DemonstrateHold("arms-up", 3); when (TrialOutcome != null) { NextState = "A"; } }"#;
    let played = in_visit(hold, Temper::Able, 3.0).play(30);
    let outcomes: Vec<_> = played.trials().iter().map(|it| it.outcome).collect();
    assert_eq!(outcomes, [Outcome::Matched]);
}

#[test]
fn following_along_is_shortened_to_fit() {
    let script = r#"State "A" { FollowMax(5, "flap", "clap", "march", "wave", "swim"); }"#;
    let played = in_visit(script, Temper::Able, 12.0).play(30);
    assert_eq!(played.trials()[0].steps, ["flap", "clap"]);
}

#[test]
fn the_child_can_still_stop_or_leave_whatever_reason_the_script_gives() {
    let playing = |game| in_visit(game, Temper::Still, 300.0).play(6);
    let stop = || Instruction::Say("stop".into());
    let played = playing("mimesis").act(stop()).play(20);
    assert_eq!(played.end().unwrap().0, "stopped");
    let played = playing("mimesis").act(Instruction::Go(Whereabouts::Away));
    assert_eq!(played.play(40).end().unwrap().0, "left");
    let own_reason = r#"State "A" { when (SpeechRecognized == "stop") { EndSession("enough"); } }"#;
    let played = playing(own_reason).act(stop()).play(5);
    assert_eq!(played.end().unwrap().0, "enough");
}

#[test]
fn a_script_that_ends_at_once_is_not_started_again_and_again() {
    let script = r#"State "A" { when (ChildPresent) { StartSession(); EndSession(); } }"#;
    let played = in_visit(script, Temper::Able, 60.0).play(70);
    assert!(played.end().unwrap().1 < 1.0);
}

#[test]
fn the_therapist_can_lengthen_a_game_or_skip_to_its_end() {
    let press = Instruction::Therapist;
    let played = in_visit("mimesis", Temper::Still, 20.0).play(10);
    let played = played.act(press(Action::MoreTime)).play(30);
    let left_s = played.rehearsal.game.seconds_left().unwrap();
    assert!((40.0..42.0).contains(&left_s), "{left_s}");
    let played = played.act(press(Action::EndActivity)).play(4);
    assert_eq!(played.end().unwrap().0, "finished");
}

#[test]
fn a_child_can_ask_for_a_break() {
    for word in ["break", "stop"] {
        let brief = Brief {
            offers_break: true,
            ..lasting(100.0)
        };
        let played = Played::new("mimesis", Temper::Still, Profile::default(), brief).play(8);
        assert!(played.rehearsal.game.listening_for().contains(&word));
        let played = played.act(Instruction::Say(word.into())).play(1);
        assert_eq!(played.end().unwrap().0, game::BREAK);
        assert!(played.rehearsal.game.seconds_left() > Some(90.0));
        assert!(!played.said().concat().contains("Goodbye"));
    }
}
