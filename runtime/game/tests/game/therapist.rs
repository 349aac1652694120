//! The therapist's keys, and waiting for the disk.

use game::{
    Action, Cue, Event, Input, Outcome, Profile, Reason, Senses, Temper, TrialRecord, content,
};

use crate::harness::{Harness, STEP};

/// These games log one new trial after another under the same label.
const ALIKE_LABELS: [&str; 5] = ["catch", "dance", "flamingo", "paint", "shapes"];

impl Harness {
    fn press(&mut self, action: Action) -> Vec<Cue> {
        let senses = Senses {
            people: self.child.people(),
            inputs: vec![Input::Therapist(action)],
            ..Senses::default()
        };
        let output = self.game.step(STEP, &senses);
        self.events
            .extend(output.events.into_iter().map(|line| line.event));
        output.cues
    }

    fn records(&self) -> Vec<&TrialRecord> {
        self.events
            .iter()
            .filter_map(|event| {
                if let Event::Trial(record) = event {
                    Some(record)
                } else {
                    None
                }
            })
            .collect()
    }

    fn asked(&mut self) -> (String, u32) {
        self.play_into_a_trial();
        self.game
            .asking()
            .map(|(ask, level)| (ask.posture.clone(), level))
            .unwrap()
    }
}

#[test]
fn every_built_in_game_obeys_every_key() {
    for game in content::game_names() {
        // Paint asks for nothing, so its trials are the child's own bouts of moving.
        let temper = match game {
            "paint" => Temper::Mover,
            _ => Temper::Still,
        };
        let mut harness = Harness::of(game, temper, Profile::default());
        let first = harness.asked();
        harness.press(Action::Repeat);
        assert_eq!(harness.asked(), first, "{game}");
        harness.press(Action::Skip);
        let (next, level) = harness.asked();
        assert_eq!(level, 1, "{game}");
        assert!(next != first.0 || ALIKE_LABELS.contains(&game), "{game}");
        harness.press(Action::Helped);
        harness.press(Action::Right);
        assert_eq!(harness.asked().1, 1, "{game}");
        harness.press(Action::Stop);
        harness.play(30, |_| {});
        if game == "paint" {
            // A short bout can begin and end by itself between two keys.
            harness.events.retain(|event| match event {
                Event::Trial(trial) => trial.by_therapist || trial.outcome != Outcome::Matched,
                _ => true,
            });
        }

        let by_key = Some(Reason::Therapist);
        let wanted = [
            (Outcome::Interrupted, 1, by_key),
            (Outcome::Skipped, 1, by_key),
            (Outcome::Matched, 1, None),
        ];
        assert_eq!(
            (&harness.trials()[..3], harness.reason()),
            (&wanted[..], Some("therapist")),
            "{game}"
        );
        let right = harness.records()[2];
        assert!(right.helped && right.by_therapist, "{game}: {right:?}");
        assert_eq!(right.response_s, None, "{game}");
        assert_eq!(
            harness
                .events
                .iter()
                .filter(|event| matches!(event, Event::Therapist { .. }))
                .count(),
            5
        );
    }
}

#[test]
fn a_pause_outlasts_any_break_and_costs_the_child_nothing() {
    let mut harness = Harness::new(
        Temper::Still,
        Profile {
            longest_min: Some(2.0),
            ..Profile::default()
        },
    );
    let asked = harness.asked();
    harness.press(Action::Pause);
    let logged = harness.events.len();
    harness.play(3600, |senses| senses.people.clear());
    harness.play(2, |_| {});
    assert!(
        harness.events.len() == logged
            && harness.game.scene().bubbles.is_empty()
            && harness.game.listening_for().is_empty()
    );
    harness.press(Action::Resume);
    assert_eq!(harness.asked(), asked);
    assert_eq!(
        (harness.trials(), harness.reason()),
        (vec![(Outcome::Interrupted, 1, Some(Reason::Paused))], None)
    );
}

#[test]
fn a_line_that_a_pause_broke_off_is_said_again_and_music_comes_back() {
    let mut harness = Harness::of("statues", Temper::Able, Profile::default());
    harness.play_into_a_trial();
    let cues = harness.press(Action::Pause);
    assert!(cues.contains(&Cue::StopMusic));
    let tune = Cue::Music(Some("polka.tune".into()));
    assert!(harness.press(Action::Resume).contains(&tune));

    let mut harness = Harness::new(Temper::Silent, Profile::default());
    harness.play(1, |_| {});
    assert!(harness.press(Action::Pause).contains(&Cue::StopSpeaking));
    assert!(
        harness
            .press(Action::Resume)
            .iter()
            .any(|cue| matches!(cue, Cue::Say { text, .. } if text.starts_with("Hello")))
    );
}

#[test]
fn the_next_trial_is_not_shown_until_the_last_is_on_disk() {
    let mut harness = Harness::new(Temper::Still, Profile::default());
    harness.play_into_a_trial();
    harness.play(40, |senses| senses.log_is_behind = true);
    assert_eq!((harness.trials().len(), harness.game.asking()), (1, None));
    assert_eq!(harness.asked().1, 2);
}
