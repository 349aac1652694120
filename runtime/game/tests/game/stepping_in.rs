//! When Max steps in or ends a game, and what he says then.

use std::sync::Arc;

use game::{
    Brief, Event, GameFiles, Instruction, Outcome, Package, Profile, Rehearsal, Temper,
    Whereabouts, content,
};
use world::task::{Mode, Prompt};

use crate::harness::STEP;

/// The events of a session, in which the child goes `to` a place once the first try has begun.
fn play(files: GameFiles, brief: Brief, to: Whereabouts) -> Vec<Event> {
    let package = Arc::new(Package::check(files).package.unwrap());
    let mut rehearsal = Rehearsal::new(package, Profile::default(), Temper::Still, 3);
    rehearsal.game.brief(brief);
    let mut events = Vec::new();
    for _ in 0..10_000 {
        if rehearsal.game.asking().is_some() {
            rehearsal.act(&Instruction::Go(to));
        }
        events.extend(rehearsal.step(STEP).events.into_iter().map(|it| it.event));
        if matches!(events.last(), Some(Event::End { .. })) {
            break;
        }
    }
    events
}

/// The events of a task of one step, with these `settings`, which the child never does.
fn fetch_an_apple(heading: &str, settings: &str, mode: Mode) -> Vec<Event> {
    let task = format!(
        r#"Task "a snack" {heading};
        Scene {{ Object "table"; Object "apple" with: In = "table"; }}
        Do "pick up" "apple" {settings};"#
    );
    let mut files = GameFiles::for_task("own");
    files.add("game.task", task.as_bytes().into());
    let brief = Brief {
        mode: Some(mode),
        help: Some(Prompt::Errorless),
        ..Brief::default()
    };
    play(files, brief, Whereabouts::InPlace)
}

fn lines(events: &[Event]) -> Vec<&str> {
    let mut lines = Vec::new();
    for event in events {
        if let Event::Said { text } = event {
            lines.push(text.as_str());
        }
    }
    lines
}

/// The seconds that the child was given for the task's first step.
fn seconds_given(events: &[Event]) -> f64 {
    let seconds = events.iter().find_map(|event| match event {
        Event::Task(task) => Some(task.seconds),
        _ => None,
    });
    seconds.unwrap().floor()
}

#[test]
fn tries_that_the_camera_cannot_score_never_make_a_game_too_hard() {
    for game in ["max-says", "animal-moves"] {
        let files = content::game(game).unwrap();
        let events = play(files, Brief::default(), Whereabouts::HalfHidden);
        let is_unscorable =
            |it: &&Event| matches!(it, Event::Trial(trial) if trial.outcome == Outcome::Unscorable);
        assert!(events.iter().filter(is_unscorable).count() >= 3, "{game}");
        let reason = "finished".into();
        assert_eq!(events.last(), Some(&Event::End { reason }), "{game}");
    }
}

#[test]
fn max_offers_help_only_with_a_step_that_he_will_do() {
    let says = |automatic: bool, line: &str| {
        let settings = format!("with: MaxTime = 4, Automatic = {automatic}");
        lines(&fetch_an_apple("", &settings, Mode::Practice)).contains(&line)
    };
    assert!(says(true, "Let me help.") && !says(false, "Let me help."));
    assert!(says(false, "Let's leave that one for now."));
}

#[test]
fn a_practice_waits_the_childs_own_time_and_an_assessment_stays_longer_and_wordless() {
    // Each has three waits, and then the 1.6 s in which Max does the step.
    let practice = fetch_an_apple("", "", Mode::Practice);
    let slow = fetch_an_apple("with: Slow = 2", "", Mode::Practice);
    let assessment = fetch_an_apple("", "", Mode::Assessment);
    assert_eq!(
        [&practice, &slow, &assessment].map(|events| seconds_given(events)),
        [31.0, 61.0, 46.0]
    );
    assert_eq!(lines(&assessment)[2], "Let me help.");
}
