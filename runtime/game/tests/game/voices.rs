//! What a game makes of the child's voice.

use std::sync::Arc;

use game::{Cue, Event, GameFiles, Instruction, Package, Profile, Rehearsal, Temper};

use crate::harness::STEP;

fn rehearse(rules: &str) -> Rehearsal {
    let script = format!(r#"State "A" {{ StartSession(); {rules} }}"#);
    let checked = Package::check(GameFiles::new("t", "t.acta", script.as_bytes()));
    let package = Arc::new(checked.package.expect("the script is sound"));
    Rehearsal::new(package, Profile::default(), Temper::Silent, 1)
}

/// The lines that Max begins in the next `steps`, with "(cut)" where he is cut short.
fn speech(rehearsal: &mut Rehearsal, steps: usize) -> Vec<String> {
    let cues = (0..steps).flat_map(|_| rehearsal.step(STEP).cues);
    let line = |cue| match cue {
        Cue::Say { text, .. } => Some(text),
        Cue::StopSpeaking => Some("(cut)".into()),
        _ => None,
    };
    cues.filter_map(line).collect()
}

#[test]
fn an_answer_cuts_the_question_short_and_another_word_does_not() {
    let rules = r#"MaxSays("Shall we play?"); MaxSays("Yes or no?");
        when (SpeechRecognized == "yes") { MaxSays("Good."); }"#;
    for (word, expected) in [
        ("yes", &["(cut)", "Good."][..]),
        ("banana", &["Yes or no?"]),
    ] {
        let mut rehearsal = rehearse(rules);
        assert_eq!(speech(&mut rehearsal, 10), ["Shall we play?"]);
        rehearsal.act(&Instruction::Say(word.into()));
        assert_eq!(speech(&mut rehearsal, 200), expected);
    }
}

#[test]
fn a_sound_counts_for_a_second_at_its_loudest() {
    let mut rehearsal = rehearse(
        r#"when (ChildVocalised) { Note("sound"); }
        when (VoiceLoudness > 0.8) { Note("loud"); }
        when (Time > 0.2 && !ChildVocalised && VoiceLoudness == 0) { Note("quiet"); }"#,
    );
    let mut notes = Vec::new();
    for step in 0..80 {
        match step {
            10 | 30 => rehearsal.act(&Instruction::Vocalise(30)),
            20 => rehearsal.act(&Instruction::Vocalise(90)),
            _ => {}
        }
        for line in rehearsal.step(STEP).events {
            if let Event::Note { label, .. } = line.event {
                notes.push((step, label));
            }
        }
    }
    let expected = [(10, "sound"), (20, "loud"), (55, "quiet")];
    assert_eq!(
        notes[1..],
        expected.map(|(step, label)| (step, label.to_owned()))
    );
}
