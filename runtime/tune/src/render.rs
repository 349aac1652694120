//! Turns a tune into samples, at a loudness that sits under Max's voice.

use crate::score::{Note, Part, Tune};
use crate::wave::frames_in;
use crate::{room, timbre};

/// What a tune is played as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playing {
    /// A sound. Each part plays once, and the last notes ring on.
    Once,
    /// Music. Short parts repeat, and what rings past the end is added to the start.
    Looped,
}

/// The root mean square of the loudest stretch of a tune. The loudest tenth of Max's English
/// speech has 0.07 or more.
const LOUDNESS: f32 = 0.055;
const HIGHEST_PEAK: f32 = 0.3;
/// The stretch over which a sound is measured, and the stretch for music.
const SOUND_STRETCH_SECONDS: f64 = 0.1;
const MUSIC_STRETCH_SECONDS: f64 = 2.0;
/// A sound ends when it stays below this, which is 70 dB under full scale.
const SILENT: f32 = 3e-4;

impl Tune {
    /// The left and right samples, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn render(&self, playing: Playing) -> Vec<[f32; 2]> {
        let mut frames = Vec::new();
        for part in &self.parts {
            let notes = match playing {
                Playing::Once => part.notes.clone(),
                Playing::Looped => part.repeated(self.beats()).collect(),
            };
            self.add_notes(part, notes, &mut frames);
        }
        room::reverberate(&mut frames);
        match playing {
            Playing::Once => {
                set_loudness(&mut frames, SOUND_STRETCH_SECONDS);
                let is_heard = |frame: &[f32; 2]| frame.iter().any(|sample| sample.abs() > SILENT);
                frames.truncate(frames.iter().rposition(is_heard).unwrap_or(0) + 1);
            }
            Playing::Looped => {
                wrap_round(&mut frames, frames_in(self.seconds(self.beats())));
                set_loudness(&mut frames, MUSIC_STRETCH_SECONDS);
            }
        }
        frames
    }

    /// Notes of the same pitch and length are made only once.
    fn add_notes(&self, part: &Part, mut notes: Vec<Note>, frames: &mut Vec<[f32; 2]>) {
        let player = part.player;
        let level = player.level * part.level;
        let (left, right) = (level * (1.0 - player.pan), level * (1.0 + player.pan));
        let kind = |note: &Note| (note.pitch, note.beats.to_bits());
        notes.sort_unstable_by_key(kind);
        for alike in notes.chunk_by(|one, other| kind(one) == kind(other)) {
            let wave = timbre::play(
                player.instrument,
                alike[0].pitch,
                self.seconds(alike[0].beats),
            );
            for note in alike {
                let start = frames_in(self.seconds(note.start_beat));
                frames.resize(frames.len().max(start + wave.0.len()), [0.0; 2]);
                for (frame, sample) in frames[start..].iter_mut().zip(&wave.0) {
                    frame[0] += left * sample;
                    frame[1] += right * sample;
                }
            }
        }
    }
}

/// Makes a loop of `length` frames that has no seam.
fn wrap_round(frames: &mut Vec<[f32; 2]>, length: usize) {
    frames.resize(frames.len().max(length), [0.0; 2]);
    let overhang = frames.split_off(length);
    for lap in overhang.chunks(length) {
        for (frame, ringing) in frames.iter_mut().zip(lap) {
            frame[0] += ringing[0];
            frame[1] += ringing[1];
        }
    }
}

fn set_loudness(frames: &mut [[f32; 2]], stretch_seconds: f64) {
    let stretch = 2 * frames_in(stretch_seconds).min(frames.len());
    let samples = frames.as_flattened_mut();
    let energy = |samples: &[f32]| samples.iter().map(|sample| sample * sample).sum::<f32>();
    let most_energy = samples.chunks(stretch).map(energy).fold(0.0, f32::max);
    let loudest = (most_energy / stretch as f32).sqrt();
    let peak = samples
        .iter()
        .map(|sample| sample.abs())
        .fold(0.0, f32::max);
    if peak < SILENT {
        return;
    }
    let gain = (LOUDNESS / loudest).min(HIGHEST_PEAK / peak);
    for sample in samples {
        *sample *= gain;
    }
}
