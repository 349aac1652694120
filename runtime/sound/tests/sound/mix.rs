use sound::Effect;

use crate::*;

#[test]
fn rendering_at_any_frame_rate_does_not_drift() {
    let mut speaker = voiceless();
    let step = Duration::from_secs(1001) / 30_000;
    assert_eq!(
        (0..3000).map(|_| speaker.render(step).len()).sum::<usize>(),
        4_804_800
    );
}

#[test]
fn everything_at_once_stays_under_the_cap() {
    for volume in [1.0, 0.3, 0.0, 7.0] {
        let mut speaker = voiceless();
        speaker.set_volume(volume);
        speaker.play_music("loud", Some(wav(16_000, tone(1.0, 1.0))));
        speaker.say_recording(0, "", wav(16_000, tone(1.0, 1.0)));
        for variation in 0..40 {
            speaker.play_sound("loud", wav(16_000, tone(0.5, 1.0)));
            speaker.effect(Effect::Celebrate(variation));
            if variation == 5 {
                speaker.render(Duration::ZERO);
            }
        }
        let loudest = peak(speaker.render(Duration::from_secs(1)).as_flattened());
        let cap = 0.89 * volume.min(1.0);
        assert!(
            (0.95 * cap..=1.0001 * cap).contains(&loudest),
            "{loudest} at {volume}"
        );
    }
}

#[test]
fn music_loops_ducks_under_speech_comes_back_and_stops() {
    let mut speaker = voiceless();
    speaker.play_music("hum", Some(wav(16_000, tone(0.25, 0.5))));
    let after = |speaker: &mut Speaker, seconds| {
        listen(speaker, seconds);
        peak(&listen(speaker, 0.05))
    };
    let alone = after(&mut speaker, 1.0);
    assert!(alone > 0.1);
    speaker.say(0, "This line is mimed.");
    assert!((0.1..0.25).contains(&(after(&mut speaker, 0.3) / alone)));
    assert!(after(&mut speaker, 4.0) > 0.95 * alone);
    speaker.stop_music();
    assert_eq!(after(&mut speaker, 0.15), 0.0);
}

#[test]
fn music_stopped_while_it_loads_never_starts() {
    let mut speaker = voiceless();
    speaker.play_music("tune", None);
    speaker.stop_music();
    assert_eq!(peak(&listen(&mut speaker, 0.5)), 0.0);
}

#[test]
fn asking_again_for_the_same_music_does_not_restart_it() {
    let second_second = |again: bool| {
        let mut speaker = voiceless();
        speaker.play_music("tune", None);
        listen(&mut speaker, 1.0);
        if again {
            speaker.play_music("tune", None);
        }
        listen(&mut speaker, 1.0)
    };
    let undisturbed = second_second(false);
    assert!(peak(&undisturbed) > 0.05 && second_second(true) == undisturbed);
}

#[test]
fn effects_are_distinct_moderate_and_free_of_clicks() {
    let mut heard: Vec<Vec<f32>> = Vec::new();
    let fixed = [
        Effect::Appear,
        Effect::Select,
        Effect::Match,
        Effect::Goodbye,
    ];
    for effect in fixed
        .into_iter()
        .chain((u32::MAX - 4..=u32::MAX).map(Effect::Celebrate))
    {
        let mut speaker = voiceless();
        speaker.effect(effect);
        let left = listen(&mut speaker, 3.0);
        assert!(
            (0.15..0.6).contains(&peak(&left)),
            "{effect:?}: {}",
            peak(&left)
        );
        assert!(
            left.windows(3)
                .all(|x| (x[0] - 2.0 * x[1] + x[2]).abs() < 0.03),
            "{effect:?}"
        );
        assert!(
            left.last() == Some(&0.0) && !heard.contains(&left),
            "{effect:?}"
        );
        heard.push(left);
    }
}
