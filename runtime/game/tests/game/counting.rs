//! Simulated children in a script that counts repetitions.

use std::sync::Arc;
use std::time::Duration;

use game::{GameFiles, Instruction, Package, Profile, Proof, Rehearsal, Temper};

/// A game that does `opening`, and is won by five of `posture` within `seconds`.
fn counting(opening: &str, posture: &str, seconds: u32) -> Arc<Package> {
    let script = format!(
        r#"when (SessionIsActive && !ChildPresent) {{ EndSession(); }}
        State "Wait" {{ when (ChildPresent) {{ StartSession(); NextState = "Count"; }} }}
        State "Count" {{
            {opening}
            when (Repetitions("{posture}") >= 5) {{ NextState = "Won"; }}
            when (Time == {seconds}) {{ NextState = "Lost"; }}
        }}
        State "Won" {{ when (Time == 60) {{ EndSession(); }} }}
        State "Lost" {{ when (Time == 60) {{ EndSession(); }} }}"#
    );
    let checked = Package::check(GameFiles::new("t", "t.acta", script.as_bytes()));
    assert_eq!(checked.errors, [""; 0]);
    Arc::new(checked.package.unwrap())
}

fn arms_up(seconds: u32) -> Arc<Package> {
    counting(r#"DemonstrateAnimatedPose("arms-up");"#, "arms-up", seconds)
}

fn play(rehearsal: &mut Rehearsal, tenths: u32) {
    for _ in 0..3 * tenths {
        rehearsal.step(Duration::from_secs(1) / 30);
    }
}

#[test]
fn the_able_child_repeats_what_is_counted_and_the_still_one_does_not() {
    let games = [
        arms_up(15),
        counting(r#"MaxSays("Squat five times!");"#, "squat", 15),
        counting(
            r#"BeginTrial("reach"); MaxDoes("arms-out");"#,
            "arms-out",
            15,
        ),
        counting(r#"DemonstrateAnimatedPose("flap");"#, "flap", 15),
    ];
    for package in games {
        for (temper, end) in [(Temper::Able, "Won"), (Temper::Still, "Lost")] {
            let mut rehearsal = Rehearsal::new(package.clone(), Profile::default(), temper, 1);
            play(&mut rehearsal, 200);
            let script = package.source();
            assert_eq!(rehearsal.game.state_name(), Some(end), "{script}");
        }
    }
}

#[test]
fn the_proof_reaches_a_rule_that_counts() {
    let package = arms_up(15);
    let findings = Proof::of(package.clone()).findings();
    let findings: Vec<_> = findings.iter().map(|it| it.render(&package)).collect();
    assert_eq!(findings, [""; 0]);
}

#[test]
fn each_press_of_do_the_posture_counts_one_however_quickly_they_come() {
    for tenths_apart in [1, 15, 50] {
        let mut rehearsal = Rehearsal::new(arms_up(60), Profile::default(), Temper::Silent, 1);
        play(&mut rehearsal, 30);
        for _ in 0..4 {
            rehearsal.act(&Instruction::Copy);
            play(&mut rehearsal, tenths_apart);
        }
        play(&mut rehearsal, 150);
        let counts: Vec<_> = rehearsal.game.repetitions().collect();
        assert_eq!(counts, [("arms-up", 4)], "{tenths_apart} tenths apart");
        rehearsal.act(&Instruction::Copy);
        play(&mut rehearsal, 30);
        assert_eq!(rehearsal.game.state_name(), Some("Won"));
        assert_eq!(rehearsal.game.repetitions().count(), 0);
    }
}
