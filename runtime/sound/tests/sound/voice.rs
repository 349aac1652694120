use std::sync::LazyLock;

use sound::{Error, Mouth, SAMPLE_RATE, Utterance, Voice};

use crate::{peak, store};

pub static VOICE: LazyLock<Voice> = LazyLock::new(|| Voice::load(&store()).unwrap());

fn say(text: &str) -> Utterance {
    VOICE.speak(text).unwrap()
}

#[test]
fn short_and_odd_lines_are_spoken_at_a_sensible_length() {
    for text in [
        "belly button",
        "me!.",
        "[[x]]",
        "-v hello",
        "--help",
        "Hooray 🎉🎉🎉🎉",
        "Shh!",
    ] {
        let line = say(text);
        assert!(
            (0.25..2.0).contains(&line.duration().as_secs_f32()),
            "{text}: {:?}",
            line.duration()
        );
        assert!(
            (0.1..1.0).contains(&peak(&line.samples)),
            "{text}: {}",
            peak(&line.samples)
        );
        assert_eq!(line.lips.len() * 480, line.samples.len());
    }
}

#[test]
fn text_with_nothing_to_say_is_skipped() {
    for text in ["", "..", " \n", "🎉", "👨‍👩‍👧", "-", "[[]]", "\0"] {
        assert_eq!(say(text), Utterance::default(), "{text:?}");
    }
}

#[test]
fn double_brackets_are_not_taken_as_phonemes() {
    // As phonemes these are one syllable; as text, each is a word of several.
    assert!(say("[[7 7 7 w]]").duration().as_secs_f32() > 1.2);
}

#[test]
fn two_thousand_characters_begin_with_one_short_stretch() {
    for text in [
        "lift your arms up high and ".repeat(75),
        "a".repeat(2000),
        "7".repeat(2000),
    ] {
        let first = VOICE.stream(&text).next().unwrap().unwrap();
        assert!(first.duration().as_secs_f32() < 1.0 && peak(&first.samples) > 0.05);
    }
}

#[test]
fn a_sentence_too_long_for_the_encoder_is_spoken_to_its_end() {
    let words = "lift your arms up high and then touch your toes ";
    let ratio = say(&words.repeat(4))
        .duration()
        .div_duration_f32(say(words).duration());
    assert!((3.0..5.0).contains(&ratio), "{ratio}");
}

#[test]
fn the_same_text_gives_the_same_samples() {
    assert!(say("Well done!") == say("Well done!"));
}

#[test]
fn lips_follow_the_vowels_and_close_at_the_end() {
    let most =
        |line: &Utterance, part: fn(&Mouth) -> f32| line.lips.iter().map(part).fold(0.0, f32::max);
    let [moo, me, ma] = ["Moon", "Me", "Palm"].map(say);
    assert!(most(&moo, |m| m.round) > 0.7 && most(&moo, |m| m.wide) < 0.4);
    assert!(most(&me, |m| m.wide) > 0.7 && most(&me, |m| m.round) < 0.1);
    assert!(most(&ma, |m| m.open) > 0.7 && most(&me, |m| m.open) < 0.4);
    assert!(ma.lips.last().unwrap().open < 0.1);
}

#[test]
fn a_line_is_written_as_a_wav_or_the_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let line = say("Hi");
    line.write_wav(folder.path().join("hi.wav")).unwrap();
    let mut wav = hound::WavReader::open(folder.path().join("hi.wav")).unwrap();
    assert_eq!(
        (wav.spec().sample_rate, wav.len() as usize),
        (SAMPLE_RATE, line.samples.len())
    );
    assert!(
        wav.samples::<i16>()
            .zip(&line.samples)
            .all(|(a, b)| (f32::from(a.unwrap()) / 32767.0 - b).abs() < 1e-4)
    );
    let error = line
        .write_wav(folder.path().join("nowhere/hi.wav"))
        .unwrap_err();
    assert!(matches!(error, Error::Write { .. }) && error.to_string().contains("nowhere"));
}
