use super::*;
use crate::RATE;
use crate::noise::Noise;

const SECOND: usize = RATE as usize;

/// Dull noise that comes and goes three times a second, as speech does.
fn babble(seconds: usize) -> Vec<f32> {
    let mut noise = Noise::default();
    let mut sample = 0.0;
    let next = |at: usize| {
        sample = 0.85 * sample + 0.1 * noise.sample();
        sample * (at as f32 * 9.4 / RATE as f32).sin().powi(2)
    };
    (0..seconds * SECOND).map(next).collect()
}

/// What a microphone hears of `played` in a small room. `delay` gives the loudspeaker's delay at
/// each sample.
fn echo_of(played: &[f32], delay: impl Fn(f64) -> f64) -> Vec<f32> {
    let mut history = History::new(played.len());
    history.push(played);
    let mut noise = Noise::default();
    // The microphone's noise must not be the same as that in the babble.
    for _ in played {
        noise.sample();
    }
    let mut heard = Vec::new();
    for first in (0..played.len()).step_by(64) {
        let place = first as f64 - delay(first as f64);
        let [direct, wall, far_wall] =
            [0.0, 171.0, 930.0].map(|later| history.read(place - later, 64));
        for at in 0..64 {
            heard.push(
                0.4 * direct[at] - 0.2 * wall[at] + 0.1 * far_wall[at] + 1e-4 * noise.sample(),
            );
        }
    }
    heard
}

fn clean_all(played: &[f32], heard: &[f32]) -> (Vec<Cleaned>, Echo) {
    let mut canceller = Canceller::new();
    let mut cleaned = Vec::new();
    for (played, heard) in played.chunks_exact(BLOCK).zip(heard.chunks_exact(BLOCK)) {
        canceller.play(played);
        cleaned.push(canceller.clean(heard));
    }
    (cleaned, canceller.echo())
}

fn samples_of(cleaned: &[Cleaned]) -> Vec<f32> {
    cleaned
        .iter()
        .flat_map(|block| block.samples.clone())
        .collect()
}

/// How many blocks are loud, and are said not to be the loudspeaker's.
fn count_voices(cleaned: &[Cleaned]) -> usize {
    let is_voice = |block: &&Cleaned| {
        let ceiling = block.ceiling.unwrap_or(f32::INFINITY);
        power(&block.samples) > ceiling.max(1e-5)
    };
    cleaned.iter().filter(is_voice).count()
}

#[test]
fn a_late_drifting_echo_goes_and_a_voice_over_it_stays() {
    let played = babble(8);
    let hum = |at: usize| 0.04 * (at as f32 * 0.12).sin();
    let voice = 7 * SECOND..7 * SECOND + SECOND / 2;
    for (delay, drift) in [(500.0, 0.0), (4800.0, 180e-6), (2400.0, -180e-6)] {
        let mut heard = echo_of(&played, |at| delay + drift * at);
        let echo_power = power(&heard);
        for at in voice.clone() {
            heard[at] += hum(at);
        }
        let (cleaned, echo) = clean_all(&played, &heard);
        let mut left = samples_of(&cleaned);
        for at in voice.clone() {
            left[at] -= hum(at);
        }
        assert_eq!(echo, Echo::Cancelled);
        assert!(power(&left[6 * SECOND..]) < echo_power / 100.0, "{drift}");
        let (before, during) = cleaned.split_at(voice.start / BLOCK);
        assert_eq!(count_voices(before), 0);
        assert!(count_voices(during) > 25);
    }
}

#[test]
fn a_television_that_skips_or_is_turned_up_is_not_taken_for_a_voice() {
    let played = babble(10);
    let middle = 5 * SECOND;
    let skipping = echo_of(
        &played,
        |at| if at < middle as f64 { 2000.0 } else { 3100.0 },
    );
    let mut turned_up = echo_of(&played, |_| 2000.0);
    for sample in &mut turned_up[middle..] {
        *sample *= 3.0;
    }
    for heard in [skipping, turned_up] {
        let (cleaned, echo) = clean_all(&played, &heard);
        // An utterance that runs into a loss of trust is dropped, so that loss must come within a
        // syllable of the first block that seems to be a voice.
        let first_voice = cleaned.chunks(1).position(|block| count_voices(block) > 0);
        let after = &cleaned[first_voice.unwrap_or(middle / BLOCK)..];
        let lost = after.iter().position(|it| it.ceiling.is_none()).unwrap();
        assert!(lost < SECOND / 3 / BLOCK, "{lost}");
        assert_eq!(count_voices(&after[lost..]), 0);
        assert_eq!(echo, Echo::Cancelled);
    }
}

#[test]
fn an_echo_that_is_absent_or_cannot_be_foretold_is_reported() {
    let played = babble(10);
    let silence = vec![0.0; played.len()];
    let hiss = echo_of(&silence, |_| 0.0);
    let wavering = echo_of(&played, |at| 2000.0 + 60.0 * (at / 700.0).sin());
    assert_eq!(clean_all(&silence, &hiss).1, Echo::Unknown);
    assert_eq!(clean_all(&played, &hiss).1, Echo::Absent);
    let mut muted = echo_of(&played, |_| 2000.0);
    muted[5 * SECOND..].copy_from_slice(&hiss[5 * SECOND..]);
    assert_eq!(clean_all(&played, &muted).1, Echo::Absent);
    let (cleaned, echo) = clean_all(&played, &wavering);
    assert_eq!((echo, count_voices(&cleaned)), (Echo::Uncancelled, 0));
}
