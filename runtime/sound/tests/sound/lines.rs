use sound::{Mouth, Output, Speaker};

use crate::voice::VOICE;
use crate::*;

#[test]
fn the_mix_holds_exactly_what_the_voice_says_whether_prepared_streamed_or_cached() {
    let mut speaker = Speaker::new(Output::Capture, store(), "en");
    speaker.prepare(vec!["Arms up!".into()]);
    let texts = ["Hello, do you want to play?", "..", "Arms up!", "Arms up!"];
    for (id, text) in (0..).zip(texts) {
        speaker.say(id, text);
    }
    let (left, statuses) = play_out(&mut speaker);
    assert_eq!(finished(&statuses), [0, 1, 2, 3]);
    assert_eq!(notices(&statuses), [""; 0]);

    let expected: Vec<f32> = texts
        .iter()
        .flat_map(|text| VOICE.speak(text).unwrap().samples)
        .collect();
    assert!((expected.len()..expected.len() + 960).contains(&left.len()));
    // The limiter delays by 63 frames, and may turn down a peak by a tenth.
    assert!(
        left[63..]
            .iter()
            .zip(&expected)
            .all(|(heard, said)| (heard - said).abs() <= 0.11 * said.abs())
    );
    assert_eq!(
        speaker.length_of("Arms up!"),
        Some(VOICE.speak("Arms up!").unwrap().duration())
    );

    // An English voice cannot read this, but its caption must stay up.
    assert!(speaker.length_of("ارفع يديك").unwrap().as_secs_f32() > 0.6);
}

#[test]
fn without_a_voice_a_line_lasts_about_as_long_and_the_lips_move() {
    let mut speaker = voiceless();
    let text = "Can you put your hands on your head, like me?";
    speaker.say(7, text);
    let (left, statuses) = play_out(&mut speaker);
    let ratio = left.len() as f32 / VOICE.speak(text).unwrap().samples.len() as f32;
    assert!((0.75..1.35).contains(&ratio), "{ratio}");
    assert!(statuses.iter().any(|status| status.mouth.open > 0.6));
    assert_eq!(
        (peak(&left), finished(&statuses), notices(&statuses).len()),
        (0.0, vec![7], 0)
    );
}

#[test]
fn stopping_reports_every_line_once_fades_out_and_leaves_the_next_line_alone() {
    let mut speaker = voiceless();
    speaker.say_recording(1, "", wav(16_000, tone(5.0, 0.3)));
    speaker.say(2, "never said");
    speaker.say(2, "nor this");
    let mut left = listen(&mut speaker, 0.5006);
    speaker.stop_speaking();
    let status = speaker.poll();
    assert_eq!(
        (status.finished, status.speaking, status.mouth),
        (vec![1, 2, 2], false, Mouth::default())
    );
    left.extend(listen(&mut speaker, 0.02));
    assert!(
        left[1000..]
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() < 0.02),
        "a click"
    );
    assert_eq!(peak(&listen(&mut speaker, 0.1)), 0.0);

    speaker.say(3, "stopped before it began");
    speaker.stop_speaking();
    speaker.say_recording(4, "", wav(16_000, tone(1.0, 0.3)));
    let (left, statuses) = play_out(&mut speaker);
    assert_eq!((finished(&statuses), left.len()), (vec![3, 4], 48_000));
}

#[test]
fn a_quiet_recording_is_brought_up_and_moves_the_jaw_when_it_sounds() {
    let mut speaker = voiceless();
    speaker.say_recording(
        1,
        "",
        wav(
            16_000,
            tone(0.4, 0.03).chain(tone(0.4, 0.0)).chain(tone(0.4, 0.03)),
        ),
    );
    let (left, statuses) = play_out(&mut speaker);
    assert!((0.08..0.1).contains(&peak(&left)));
    assert_eq!(
        [10, 35, 50].map(|step| statuses[step].mouth.open > 0.3),
        [true, false, true]
    );
}

#[test]
fn a_recording_is_as_loud_as_max_and_moves_his_mouth_at_any_level_and_despite_a_click() {
    let energy = |samples: &[f32]| samples.iter().map(|x| x * x).sum::<f32>();
    let line = VOICE.speak("Hello! Put your hands on your head, like me.");
    let line = line.unwrap().samples;
    let mut speaker = voiceless();
    for (gain, click) in [(2.5, 0.0), (0.1, 0.0), (0.2, 1.0)] {
        let speech = line.iter().map(|sample| sample * gain);
        speaker.say_recording(1, "", wav(48_000, speech.chain([click; 480])));
        let (left, statuses) = play_out(&mut speaker);
        let decibels = 10.0 * (energy(&left[..line.len()]) / energy(&line)).log10();
        assert!(decibels.abs() < 2.5, "{decibels} dB at a gain of {gain}");
        assert!(peak(&left) < 0.5);

        let is_wide = |status: &sound::Status| status.mouth.open > 0.5;
        let openings = statuses
            .windows(2)
            .filter(|pair| !is_wide(&pair[0]) && is_wide(&pair[1]));
        assert!(openings.count() >= 3, "at a gain of {gain}");
    }
}

#[test]
fn max_says_the_line_himself_if_its_recording_is_unreadable() {
    let mut speaker = voiceless();
    speaker.say_recording(1, "Hello there!", b"not sound".as_slice().into());
    speaker.say(2, "Arms up!");
    let (left, statuses) = play_out(&mut speaker);
    assert_eq!(
        (finished(&statuses), notices(&statuses).len()),
        (vec![1, 2], 1)
    );
    let [first, second] = ["Hello there!", "Arms up!"].map(|text| speaker.length_of(text).unwrap());
    assert!(left.len() as f32 / 48_000.0 > (first + second).as_secs_f32() - 0.01);
}
