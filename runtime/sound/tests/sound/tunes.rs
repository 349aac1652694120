//! Tunes, heard through the mixer.

use std::f32::consts::TAU;
use std::sync::Arc;

use sound::check_tune;

use crate::{listen, peak, voiceless};

const RATE: f32 = 48_000.0;
const PITCHED: [&str; 8] = [
    "marimba", "bell", "pluck", "piano", "flute", "horn", "pad", "bass",
];
const OTHERS: [&str; 14] = [
    "kick", "drum", "snare", "clap", "shaker", "block", "pop", "boing", "sparkle", "chirp",
    "splash", "whoosh", "rise", "fall",
];

fn file(text: &str) -> Arc<[u8]> {
    text.as_bytes().into()
}

fn as_sound(text: &str, seconds: f32) -> Vec<f32> {
    let mut speaker = voiceless();
    speaker.play_sound("test.tune", file(text));
    listen(&mut speaker, seconds)
}

fn as_music(text: &str, seconds: f32) -> Vec<f32> {
    let mut speaker = voiceless();
    speaker.play_music("test.tune", Some(file(text)));
    listen(&mut speaker, seconds)
}

fn between(samples: &[f32], from: f32, to: f32) -> &[f32] {
    &samples[(from * RATE) as usize..(to * RATE) as usize]
}

/// The amplitude of one pitch, given as its MIDI number.
fn strength(samples: &[f32], pitch: u8) -> f32 {
    let hertz = 440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2();
    let (mut real, mut imaginary) = (0.0_f32, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let (sine, cosine) = (TAU * hertz * index as f32 / RATE).sin_cos();
        real += sample * cosine;
        imaginary += sample * sine;
    }
    2.0 * real.hypot(imaginary) / samples.len() as f32
}

fn strongest_pitch(samples: &[f32]) -> u8 {
    let strengths = (48..100).map(|pitch| (strength(samples, pitch), pitch));
    strengths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// A click is a sudden bend in the wave.
fn sharpest_bend(samples: &[f32]) -> f32 {
    let bends = samples.windows(3).map(|x| (x[0] - 2.0 * x[1] + x[2]).abs());
    bends.fold(0.0, f32::max)
}

#[test]
fn notes_have_the_pitch_and_the_time_that_are_written() {
    let text = "tempo 120 # Quick.\nflute 0.5: C4 f#4:1 | -\n  | Bb4:1/2 C5+E5:0,5";
    let heard = as_sound(text, 2.5);
    let pitch = |from: f32| strongest_pitch(between(&heard, from + 0.06, from + 0.2));
    assert_eq!([0.0, 0.25, 0.5, 1.0].map(pitch), [60, 66, 66, 70]);
    assert!(peak(between(&heard, 0.9, 1.0)) < peak(&heard) / 10.0);
    let chord = between(&heard, 1.3, 1.45);
    assert!(strength(chord, 72).min(strength(chord, 76)) > 5.0 * strength(chord, 74));
    assert_eq!(peak(between(&heard, 2.3, 2.5)), 0.0);
}

#[test]
fn each_pitched_instrument_is_in_tune_and_has_no_click() {
    for name in PITCHED {
        let heard = as_sound(&format!("{name}: A3:0.5 A3:0.1"), 5.0);
        assert_eq!(strongest_pitch(between(&heard, 0.05, 0.25)), 57, "{name}");
        assert!(sharpest_bend(&heard) < 0.001, "{name}");
    }
}

#[test]
fn every_instrument_is_heard_and_none_is_too_loud() {
    for name in PITCHED.iter().chain(&OTHERS) {
        for notes in ["x", "Cb1:0.01 B#7:0.01", "x+x+x+x+x+x:0.1 x x"] {
            let heard = as_sound(&format!("{name} loud: {notes}"), 1.5);
            assert!((0.025..0.305).contains(&peak(&heard)), "{name}: {notes}");
            for tenth in heard.chunks(4_800) {
                let power = tenth.iter().map(|x| x * x).sum::<f32>() / 4_800.0;
                assert!(power.sqrt() < 0.085, "{name}: {notes}");
            }
        }
    }
}

#[test]
fn music_loops_in_time_and_without_a_seam() {
    let heard = as_music("tempo 120\npad: C4+G4:2\nbell: - C4", 3.0);
    let seam = between(&heard, 0.99, 1.01);
    assert!(peak(seam) > 0.01);
    assert!(sharpest_bend(seam) < 0.0005);
    let laps = between(&heard, 1.0, 2.0)
        .iter()
        .zip(between(&heard, 2.0, 3.0));
    assert!(
        laps.into_iter()
            .all(|(one, next)| (one - next).abs() < 1e-4)
    );
}

#[test]
fn a_short_part_repeats_in_music_but_not_in_a_sound() {
    let text = "tempo 60\nflute: -:3\nblock: x";
    assert!(peak(between(&as_music(text, 3.0), 2.0, 2.1)) > 0.025);
    assert_eq!(peak(between(&as_sound(text, 3.0), 2.0, 2.1)), 0.0);
}

#[test]
fn a_single_note_sounds_at_once_on_the_pentatonic_scale() {
    let steps = [(0, 60), (1, 60), (4, 67), (6, 72), (15, 93), (99, 93)];
    for (step, pitch) in steps {
        let mut speaker = voiceless();
        speaker.play_note(step, "marimba");
        let heard = listen(&mut speaker, 0.2);
        assert!(peak(between(&heard, 0.0, 0.015)) > 0.025);
        assert_eq!(strongest_pitch(&heard), pitch);
    }
}

#[test]
fn a_tune_does_not_count_as_words_that_the_ears_must_allow_for() {
    let mut speaker = voiceless();
    speaker.play_sound("long.tune", file("flute: C5:4"));
    assert!(peak(&listen(&mut speaker, 0.2)) > 0.025);
    assert!(!speaker.poll().sounding);
}

#[test]
fn a_tune_reads_the_same_as_windows_saves_it() {
    let text = "\u{feff}# Café\r\ntempo 90\r\nMarimba:\u{a0}C4 – E4\r\n";
    let mut speaker = voiceless();
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    speaker.play_sound("SONG.TUNE", utf16);
    let plain = as_sound("tempo 90\nmarimba: C4 - E4", 2.0);
    assert!(peak(&plain) > 0.025 && listen(&mut speaker, 2.0) == plain);
}

#[test]
fn a_mistake_is_told_with_its_line_and_a_remedy() {
    let many_parts = "bell: C4\n".repeat(17);
    let huge = "#".repeat(70_000);
    let cases = [
        ("\n\nmarimbba: C4", "line 3: ", "did you mean \"marimba\"?"),
        ("violin: C4", "line 1: ", "choose one of marimba, bell"),
        (
            "bell: C4\n| H4",
            "line 2: \"H4\" is not a note",
            "such as C4",
        ),
        ("bell: C9 é", "line 1: \"C9\" is not a note", "from 1 to 7"),
        ("bell: C4:0", "line 1: \"0\" is not a length", "C4:2"),
        ("bell: C4:1/0", "line 1: \"1/0\" is not a length", "C4:2"),
        ("bell C4 E4:2", "line 1: a colon", "bell: C4"),
        ("bell quiet: C4", "line 1: \"quiet\"", "soft, loud"),
        ("bell: C4\nE4 G4", "line 2: these notes", "with |"),
        ("| C4", "line 1: there is no part", "flute:"),
        ("tempo NaN", "line 1: the tempo", "30 to 300"),
        ("tempo 90\ntempo 99", "line 2: ", "remove this line"),
        ("bell: C4\npad: C4:1e300", "line 2: ", "two minutes"),
        ("pad: C4:99\nclap: x:0.01", "line 2: ", "4,000 notes"),
        ("pad: x+x+x+x+x+x+x+x+x", "line 1: a chord", "remove some"),
        (&many_parts, "line 17: ", "16 parts"),
        ("bell: - -", "the tune has no notes", "marimba: C4"),
        ("{\\rtf1 bell: C4}", "the tune is ", "plain text"),
        (&huge, "the tune's file", "64 KB"),
    ];
    for (text, start, remedy) in cases {
        let said = check_tune(text.as_bytes()).unwrap_err().to_string();
        assert!(said.starts_with(start) && said.contains(remedy), "{said}");
    }
}

#[test]
fn a_tune_with_a_mistake_is_skipped_and_named_once() {
    let mut speaker = voiceless();
    for _ in 0..2 {
        speaker.play_sound("song.tune", file("bell: H4"));
        assert_eq!(peak(&listen(&mut speaker, 0.1)), 0.0);
    }
    let notices = speaker.poll().notices;
    assert!(matches!(&notices[..], [only] if only.contains("song.tune\" was skipped: line 1")));
}
