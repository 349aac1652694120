//! A machine is saved whole, and goes on as if it had not been.

use std::time::Duration;

use acta::Machine;

use crate::game::{Play, STEP, TOUR};

/// Leads [`TOUR`] through all its states, with a frame time that no decimal fraction holds.
fn step(play: &mut Play, n: usize) -> String {
    play.game
        .set("Distance", if n % 70 > 60 { 4.0 } else { 2.0 });
    play.game.set("Present", n.is_multiple_of(9));
    let heard = if n % 23 == 22 {
        Some("yes")
    } else if n == 250 {
        Some("stop")
    } else {
        None
    };
    play.try_step(Duration::from_secs(1) / 30, heard).unwrap()
}

#[test]
fn a_machine_saved_at_any_step_plays_on_the_same() {
    let mut straight = Play::new(TOUR);
    let mut resumed = Play::new(TOUR);
    let mut states = Vec::new();
    for n in 0..400 {
        resumed.machine =
            serde_json::from_str(&serde_json::to_string(&resumed.machine).unwrap()).unwrap();
        assert_eq!(step(&mut resumed, n), step(&mut straight, n), "step {n}");
        assert_eq!(resumed.machine, straight.machine);
        states.push(straight.state().to_owned());
    }
    assert!(
        straight
            .script
            .state_names()
            .all(|name| states.iter().any(|seen| seen == name))
    );
}

#[test]
fn a_machine_saved_from_another_script_is_refused() {
    let mut play = Play::new("when (true) { }");
    play.machine = Machine::new(&Play::new(TOUR).script);
    assert!(
        play.try_step(STEP, None)
            .unwrap_err()
            .message
            .contains("another script")
    );
}
