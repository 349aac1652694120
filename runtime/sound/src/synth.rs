//! Effects and a tune, played on three made-up instruments. All are in C major pentatonic or close
//! to it, so that an effect never clashes with the tune, and none has a harsh onset or sounds like
//! "wrong".

use std::f64::consts::TAU;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use crate::SAMPLE_RATE;

/// A short sound of our own making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Something has come on screen: two rising notes.
    Appear,
    /// A bubble was chosen: a wooden tap.
    Select,
    /// A posture was matched: a rising chord.
    Match,
    /// A flourish. Any number picks a variation, and consecutive numbers differ.
    Celebrate(u32),
    /// Three falling notes that come to rest.
    Goodbye,
}

/// Each partial's frequency as a multiple of the note's, its amplitude, and its decay time in
/// seconds.
type Instrument = &'static [(f64, f64, f64)];
const MARIMBA: Instrument = &[(1.0, 1.0, 0.13), (4.0, 0.16, 0.035)];
const CHIME: Instrument = &[(1.0, 1.0, 0.24), (2.0, 0.22, 0.14), (3.0, 0.06, 0.07)];
const BASS: Instrument = &[(1.0, 1.0, 0.5), (2.0, 0.4, 0.35), (3.0, 0.12, 0.2)];
const ATTACK_SECONDS: f64 = 0.006;
/// After this many decay times a note is 70 dB down, and can end.
const DECAYS_UNTIL_SILENT: f64 = 8.0;

/// The variations of [`Effect::Celebrate`], as MIDI notes.
const FLOURISHES: [&[u8]; 5] = [
    &[72, 74, 76, 79, 81, 84],
    &[67, 72, 76, 79, 76, 79, 84],
    &[76, 79, 76, 81, 79, 84],
    &[84, 79, 76, 72, 76, 79, 84],
    &[72, 72, 79, 79, 81, 84],
];

impl Effect {
    /// The first of the effects that sound the same as this one.
    pub(crate) fn canonical(self) -> Self {
        match self {
            Self::Celebrate(variation) => Self::Celebrate(variation % FLOURISHES.len() as u32),
            other => other,
        }
    }

    pub(crate) fn synthesise(self) -> StaticSoundData {
        let mut score = Score::default();
        match self {
            Self::Appear => score.play(MARIMBA, &[67, 72], 0.0, 0.11, 0.22),
            Self::Select => score.play(MARIMBA, &[79], 0.0, 0.0, 0.26),
            Self::Match => score.play(CHIME, &[72, 76, 79], 0.0, 0.075, 0.16),
            Self::Goodbye => score.play(CHIME, &[79, 76, 72], 0.0, 0.28, 0.17),
            Self::Celebrate(variation) => {
                let notes = FLOURISHES[variation as usize % FLOURISHES.len()];
                let step = 0.095;
                score.play(MARIMBA, notes, 0.0, step, 0.19);
                score.play(
                    CHIME,
                    &[72, 76, 79, 88],
                    step * notes.len() as f64,
                    0.025,
                    0.1,
                );
            }
        }
        score.into_sound()
    }
}

const REST: u8 = 0;
/// A bar is a bass note, a chord, and six quavers of melody.
const BARS: [(u8, [u8; 2], [u8; 6]); 16] = [
    (48, [64, 67], [76, REST, 79, REST, 76, 74]),
    (45, [60, 64], [72, REST, REST, REST, 69, 72]),
    (53, [60, 69], [74, REST, 72, REST, 69, REST]),
    (55, [62, 67], [67, REST, REST, REST, 72, 74]),
    (48, [64, 67], [76, REST, 79, REST, 81, 79]),
    (45, [60, 64], [76, REST, REST, REST, 72, 76]),
    (55, [62, 67], [74, REST, 76, REST, 74, REST]),
    (48, [64, 67], [72, REST, REST, REST, REST, REST]),
    (53, [60, 69], [81, REST, REST, 79, 81, REST]),
    (48, [64, 67], [79, REST, 76, REST, REST, REST]),
    (50, [62, 69], [74, REST, REST, 76, 74, 72]),
    (55, [62, 67], [74, REST, 79, REST, REST, REST]),
    (48, [64, 67], [76, REST, 79, REST, 76, 74]),
    (53, [60, 69], [72, REST, 69, REST, 72, REST]),
    (55, [62, 67], [74, REST, 67, REST, 76, 74]),
    (48, [64, 67], [72, REST, REST, REST, REST, REST]),
];
/// A waltz at 120 beats a minute: gentle, with a pulse to move to.
const BEAT_SECONDS: f64 = 0.5;

/// The tune, made to loop: what rings past its end is added to its start.
pub(crate) fn tune() -> StaticSoundData {
    let mut score = Score::default();
    for (index, (bass, chord, melody)) in BARS.iter().enumerate() {
        let start = index as f64 * 3.0 * BEAT_SECONDS;
        score.play(BASS, &[*bass], start, 0.0, 0.17);
        score.play(MARIMBA, chord, start + BEAT_SECONDS, 0.012, 0.09);
        score.play(MARIMBA, chord, start + 2.0 * BEAT_SECONDS, 0.012, 0.07);
        score.play(CHIME, melody, start, BEAT_SECONDS / 2.0, 0.2);
    }
    let length = frames(BARS.len() as f64 * 3.0 * BEAT_SECONDS);
    let overhang = score.0.split_off(length);
    for (frame, ringing) in score.0.iter_mut().zip(overhang) {
        *frame += ringing;
    }
    score.into_sound()
}

#[derive(Default)]
struct Score(Vec<Frame>);

impl Score {
    /// Plays `notes` one every `step` seconds from `start`.
    fn play(&mut self, instrument: Instrument, notes: &[u8], start: f64, step: f64, level: f64) {
        for (index, &note) in notes.iter().enumerate() {
            if note == REST {
                continue;
            }
            let hertz = 440.0 * libm::exp2((f64::from(note) - 69.0) / 12.0);
            // High notes lean to the right, as on a keyboard.
            let pan = kira::Panning((f32::from(note) - 72.0) / 80.0);
            for &(multiple, amplitude, decay) in instrument {
                let first = frames(start + index as f64 * step);
                let partial = Frame::from_mono((level * amplitude) as f32).panned(pan);
                self.add_partial(first, hertz * multiple, decay, partial);
            }
        }
    }

    /// Adds a decaying sine, by a recurrence that is cheap enough for the game's own thread.
    fn add_partial(&mut self, first: usize, hertz: f64, decay: f64, level: Frame) {
        let rate = f64::from(SAMPLE_RATE);
        let end = first + frames(DECAYS_UNTIL_SILENT * decay);
        self.0.resize(self.0.len().max(end), Frame::ZERO);
        let angle_per_sample = TAU * hertz / rate;
        let decay_per_sample = libm::exp(-1.0 / (decay * rate));
        let feedback = 2.0 * decay_per_sample * libm::cos(angle_per_sample);
        let mut now = 0.0;
        let mut next = decay_per_sample * libm::sin(angle_per_sample);
        for (age, frame) in self.0[first..end].iter_mut().enumerate() {
            let attack = (age as f64 / (ATTACK_SECONDS * rate)).min(1.0);
            *frame += level * (now * attack) as f32;
            let after_next = feedback * next - decay_per_sample * decay_per_sample * now;
            now = next;
            next = after_next;
        }
    }

    fn into_sound(self) -> StaticSoundData {
        StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: self.0.into(),
            settings: Default::default(),
            slice: None,
        }
    }
}

fn frames(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tune_loops_without_a_click() {
        let frames = tune().frames;
        let seam: Vec<f32> = frames[frames.len() - 4..]
            .iter()
            .chain(&frames[..4])
            .map(|f| f.left)
            .collect();
        assert!(
            seam.iter().any(|x| x.abs() > 1e-3),
            "the last chord rings across the seam"
        );
        assert!(
            seam.windows(3)
                .all(|x| (x[0] - 2.0 * x[1] + x[2]).abs() < 5e-4),
            "{seam:?}"
        );
    }
}
