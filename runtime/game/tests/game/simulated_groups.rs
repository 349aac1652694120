//! What several simulated children do in one game, and what the proof finds with them.

use std::sync::Arc;
use std::time::Duration;

use game::{Event, GameFiles, Logged, Member, Outcome, Package, Profile, Proof, Rehearsal, Temper};

/// A game for so many `players`, which goes to the state "A" once they have joined.
fn game_for(players: &str, states: &str) -> Arc<Package> {
    let script = format!(
        r#"var turns = 0;
        when (SessionIsActive && HowMany(true) == 0) {{ EndSession("left"); }}
        State "Wait" {{ ForPlayers({players}); when (ChildPresent) {{ StartSession(); NextState = "A"; }} }}
        {states}"#
    );
    let checked = Package::check(GameFiles::new("t", "t.acta", script.as_bytes()));
    let package = checked.package;
    Arc::new(package.unwrap_or_else(|| panic!("{:?}", checked.errors)))
}

/// Four turns at `posture`. `giving` gives each turn, and `ending` ends it.
fn turns(giving: &str, posture: &str, ending: &str) -> String {
    format!(
        r#"State "A" {{
            turns += 1;
            if (turns > 4) {{ EndSession(); NextState = "Wait"; }} else {{ {giving} NextState = "Try"; }}
        }}
        State "Try" {{ DemonstrateStaticPose("{posture}"); {ending} }}
        State "Rest" {{ when (Time == 3) {{ NextState = "A"; }} }}"#
    )
}

const IN_TIME: &str = r#"when (Time == 5) { EndTrial(); NextState = "Rest"; }"#;

/// The lines of one session by guests of these `tempers`, of whom those at `seated` sit.
fn play(package: Arc<Package>, tempers: &[Temper], seated: &[usize]) -> Vec<Logged> {
    let player = |(place, &temper): (usize, &Temper)| {
        let profile = Profile {
            seated: seated.contains(&place),
            ..Profile::default()
        };
        (Member::from(profile), temper)
    };
    let players = tempers.iter().enumerate().map(player).collect();
    let mut rehearsal = Rehearsal::for_group(package, players, 3);
    let mut lines: Vec<Logged> = Vec::new();
    for _ in 0..2000 {
        lines.extend(rehearsal.step(Duration::from_millis(50)).events);
        if matches!(lines.last().map(|it| &it.event), Some(Event::End { .. })) {
            return lines;
        }
    }
    panic!("the session did not end: {lines:?}");
}

fn outcomes_of(place: usize, lines: &[Logged]) -> Vec<Outcome> {
    let outcome = |line: &Logged| match &line.event {
        Event::Trial(trial) if line.player == Some(place) => Some(trial.outcome),
        _ => None,
    };
    lines.iter().filter_map(outcome).collect()
}

fn went_out_of_turn(place: usize, lines: &[Logged]) -> Vec<bool> {
    let wait = |line: &Logged| match line.event {
        Event::Waited { out_of_turn, .. } if line.player == Some(place) => Some(out_of_turn),
        _ => None,
    };
    lines.iter().filter_map(wait).collect()
}

#[test]
fn each_child_answers_their_own_turn_and_only_the_impatient_one_answers_anothers() {
    let package = game_for("2, 4", &turns("NextTurn();", "arms-up", IN_TIME));
    let lines = play(package, &[Temper::Able, Temper::OutOfTurn], &[]);
    for (place, is_impatient) in [(0, false), (1, true)] {
        assert_eq!(outcomes_of(place, &lines), [Outcome::Matched; 2]);
        assert_eq!(went_out_of_turn(place, &lines), [is_impatient; 2]);
    }
}

#[test]
fn the_last_to_join_is_in_the_first_trial() {
    let states =
        r#"State "A" { DemonstrateStaticPose("arms-up"); when (Time == 5) { EndSession(); } }"#;
    let lines = play(game_for("2, 2", states), &[Temper::Able, Temper::Late], &[]);
    for place in 0..2 {
        assert_eq!(outcomes_of(place, &lines), [Outcome::Matched]);
    }
}

#[test]
fn one_child_leaves_for_good_one_for_a_while_and_one_comes_late() {
    let states = r#"State "A" { BeginTrial("watch"); when (Time == 90) { EndSession(); } }"#;
    let tempers = [
        Temper::Leaves,
        Temper::Able,
        Temper::TakesABreak,
        Temper::Late,
    ];
    let players = tempers.map(|temper| (Member::default(), temper));
    let mut rehearsal = Rehearsal::for_group(game_for("4, 4", states), players.into(), 3);
    let mut here_after = |seconds: u32| {
        for _ in 0..seconds * 10 {
            rehearsal.step(Proof::STEP);
        }
        [0, 1, 2, 3].map(|place| rehearsal.game.is_here(place))
    };
    assert_eq!(here_after(10), [true, true, true, false]);
    assert_eq!(here_after(40), [false, true, false, true]);
    assert_eq!(here_after(30), [false, true, true, true]);
}

/// A trial for each of whom `is_asked` is true, which is a match once `is_done` is.
fn pair_game(is_asked: &str, is_done: &str) -> Arc<Package> {
    let states = format!(
        r#"State "A" {{
            when (Time == 0 && {is_asked}) {{ BeginTrial("pair"); }} with: EachPlayer = true;
            when (Time > 0 && {is_asked} && {is_done}) {{ EndTrial("matched"); }} with: EachPlayer = true;
            when (Time == 6) {{ EndTrial("missed"); EndSession(); }}
        }}"#
    );
    game_for("2, 4", &states)
}

#[test]
fn neighbours_give_a_high_five_unless_one_holds_out_no_hand() {
    let package = pair_game("true", "AreTouching(ThisPlayer)");
    for players in 2..=4 {
        let lines = play(package.clone(), &vec![Temper::Able; players], &[1]);
        for place in 0..players {
            assert_eq!(outcomes_of(place, &lines), [Outcome::Matched], "{players}");
        }
    }
    let lines = play(package, &[Temper::Able, Temper::Still], &[]);
    assert_eq!(outcomes_of(0, &lines), [Outcome::Missed]);
}

#[test]
fn the_child_with_no_trial_makes_up_a_shape_and_those_who_are_able_copy_it() {
    let package = pair_game("ThisPlayer != 2", "AreMatching(ThisPlayer, 2)");
    let tempers = [Temper::Able, Temper::Able, Temper::Still, Temper::Able];
    let lines = play(package, &tempers, &[3]);
    let outcomes = [0, 2, 3].map(|place| outcomes_of(place, &lines));
    let expected = [[Outcome::Matched], [Outcome::Missed], [Outcome::Matched]];
    assert_eq!(outcomes, expected);
}

/// All that the proof finds, as `check` prints it.
fn found_in(players: &str, states: &str) -> Vec<String> {
    let package = game_for(players, states);
    let findings = Proof::of(package.clone()).findings();
    findings.iter().map(|it| it.render(&package)).collect()
}

#[track_caller]
fn assert_only_finding(players: &str, states: &str, words: &[&str]) {
    let found = found_in(players, states);
    let has_all = |finding: &String| words.iter().all(|it| finding.contains(it));
    assert!(found.len() == 1 && has_all(&found[0]), "{found:#?}");
}

#[test]
fn the_proof_finds_nothing_in_a_sound_game_for_a_group() {
    let found = found_in("2, 4", &turns("NextTurn();", "arms-up", IN_TIME));
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_proof_finds_a_game_that_waits_for_a_child_who_has_left() {
    let ending = r#"when (Time >= 5 && ChildPresent) { EndTrial(); NextState = "Rest"; }"#;
    assert_only_finding(
        "1, 2",
        &turns("NextTurn();", "arms-up", ending),
        &[
            "when one child leaves, the others are left waiting in the state \"Try\"",
            "2 simulated children",
            "Blue walks away",
            "Blue's trial of \"arms-up\" is interrupted",
        ],
    );
}

#[test]
fn the_proof_finds_a_game_that_goes_round_for_one_child_who_does_nothing() {
    let states = r#"State "A" { DemonstrateStaticPose("arms-up"); NextState = "Watch"; }
        State "Watch" {
            when (Everyone(TrialOutcome == "matched")) { EndSession(); }
            when (Time == 9) { if (Anyone(TrialOutcome == "matched")) { MaxSays("Your go!"); NextState = "Watch"; } else { EndSession(); } }
        }"#;
    assert_only_finding("1, 2", states, &["when one child does nothing"]);
}

#[test]
fn the_proof_finds_the_number_of_players_with_which_a_child_gets_no_turn() {
    let giving = "GiveTurn(1 + turns % Smaller(2, PlayerCount));";
    assert_only_finding(
        "1, 3",
        &turns(giving, "arms-up", IN_TIME),
        &["with 3 players, player 3 (Green) never gets a turn"],
    );
}

#[test]
fn the_proof_finds_a_seated_child_who_is_asked_for_a_squat() {
    assert_only_finding(
        "1, 2",
        &turns("NextTurn();", "squat", IN_TIME),
        &["\"squat\", which player 1 (Blue) cannot do", "plays seated"],
    );
}

#[test]
fn a_mistake_with_one_number_of_players_names_it_and_its_story_plays_it_again() {
    let states =
        r#"State "A" { Note("n", 6 / (3 - PlayerCount)); when (Time == 1) { EndSession(); } }"#;
    let package = game_for("1, 4", states);
    let findings = Proof::of(package.clone()).findings();
    let message = &findings[0].diagnostic.message;
    assert!(message.starts_with("with 3 players, "), "{message}");
    let mut again = findings[0].story.as_ref().unwrap().begin(package);
    let mistake = (0..100).find_map(|_| again.step(Proof::STEP).mistake);
    assert!(message.ends_with(&mistake.unwrap().message));
}
