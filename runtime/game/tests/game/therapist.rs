//! The therapist's keys, and waiting for the disk.

use game::{
    Action, Cue, Event, Input, Outcome, Profile, Reason, Senses, Temper, TrialRecord, content,
};

use crate::table::{STEP, Table};

impl Table {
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
        let mut table = Table::of(game, Temper::Still, Profile::default());
        let first = table.asked();
        table.press(Action::Repeat);
        assert_eq!(table.asked(), first, "{game}");
        table.press(Action::Skip);
        assert_ne!(table.asked().0, first.0, "{game}");
        table.press(Action::Helped);
        table.press(Action::Right);
        assert_eq!(table.asked().1, 1, "{game}");
        table.press(Action::Stop);
        table.play(30, |_| {});

        let by_key = Some(Reason::Therapist);
        let wanted = [
            (Outcome::Interrupted, 1, by_key),
            (Outcome::Skipped, 1, by_key),
            (Outcome::Matched, 1, None),
        ];
        assert_eq!(
            (&table.trials()[..3], table.reason()),
            (&wanted[..], Some("therapist")),
            "{game}"
        );
        let right = table.records()[2];
        assert!(right.helped && right.by_therapist && right.response_s.is_none());
        assert_eq!(
            table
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
    let mut table = Table::new(
        Temper::Still,
        Profile {
            longest_min: Some(2.0),
            ..Profile::default()
        },
    );
    let asked = table.asked();
    table.press(Action::Pause);
    let logged = table.events.len();
    table.play(3600, |senses| senses.people.clear());
    table.play(2, |_| {});
    assert!(
        table.events.len() == logged
            && table.game.scene().bubbles.is_empty()
            && table.game.listening_for().is_empty()
    );
    table.press(Action::Resume);
    assert_eq!(table.asked(), asked);
    assert_eq!(
        (table.trials(), table.reason()),
        (vec![(Outcome::Interrupted, 1, Some(Reason::Paused))], None)
    );
}

#[test]
fn a_line_that_a_pause_broke_off_is_said_again_and_music_comes_back() {
    let mut table = Table::of("statues", Temper::Able, Profile::default());
    table.play_into_a_trial();
    let cues = table.press(Action::Pause);
    assert!(
        cues.contains(&Cue::StopMusic) && table.press(Action::Resume).contains(&Cue::Music(None))
    );

    let mut table = Table::new(Temper::Silent, Profile::default());
    table.play(1, |_| {});
    assert!(table.press(Action::Pause).contains(&Cue::StopSpeaking));
    assert!(
        table
            .press(Action::Resume)
            .iter()
            .any(|cue| matches!(cue, Cue::Say { text, .. } if text.starts_with("Hello")))
    );
}

#[test]
fn the_next_trial_is_not_shown_until_the_last_is_on_disk() {
    let mut table = Table::new(Temper::Still, Profile::default());
    table.play_into_a_trial();
    table.play(40, |senses| senses.log_is_behind = true);
    assert_eq!((table.trials().len(), table.game.asking()), (1, None));
    assert_eq!(table.asked().1, 2);
}
