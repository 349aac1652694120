//! Joins the vocoder's output to the shapes of the mouth.

use audio::Resampler;

use crate::lips::{LIP_STEP, loudness};
use crate::{Mouth, SAMPLE_RATE, Utterance};

/// Turns the vocoder's windows into chunks at [`SAMPLE_RATE`], each a whole number of lip steps
/// long.
pub(super) struct Assembler {
    /// The rate at which the vocoder's samples are played.
    rate: u32,
    /// The number of those samples in one of the model's frames.
    frame_samples: usize,
    resampler: Resampler,
    /// Resampled sound that has not yet been taken.
    waiting: Vec<f32>,
    /// The shape of each model frame of the line so far.
    shapes: Vec<Mouth>,
    mouth: Mouth,
    steps_given: usize,
}

/// Piper scales each sentence by its peak, which a stream cannot know, so the gain is fixed.
const GAIN: f32 = 1.0;
/// Samples above this are rounded off rather than clipped.
const KNEE: f32 = 0.75;
/// Below this loudness the mouth comes to rest: the model often puts a pause inside a phoneme's
/// frames.
const AUDIBLE: f32 = 0.015;

impl Assembler {
    pub fn new(rate: u32, frame_samples: usize) -> Self {
        let resampler = Resampler::between(rate, SAMPLE_RATE);
        Self {
            rate,
            frame_samples,
            resampler,
            waiting: Vec::new(),
            shapes: Vec::new(),
            mouth: Mouth::default(),
            steps_given: 0,
        }
    }

    /// Notes the shapes of the samples that come next, and how many frames each lasts.
    pub fn plan(&mut self, shapes: &[Mouth], durations: &[usize]) {
        for (&shape, &frames) in shapes.iter().zip(durations) {
            self.shapes.extend(std::iter::repeat_n(shape, frames));
        }
    }

    pub fn push(&mut self, samples: &[f32]) {
        self.resampler.push(samples, &mut self.waiting);
    }

    pub fn pause(&mut self, frames: usize) {
        self.plan(&[Mouth::default()], &[frames]);
        self.push(&vec![0.0; frames * self.frame_samples]);
    }

    /// Ends the line, and pads it with silence to a whole number of lip steps.
    pub fn finish(&mut self) {
        self.resampler.flush(&mut self.waiting);
        self.waiting
            .resize(self.waiting.len().next_multiple_of(LIP_STEP), 0.0);
    }

    pub fn samples_given(&self) -> usize {
        self.steps_given * LIP_STEP
    }

    /// Takes every whole lip step that is waiting.
    pub fn take(&mut self) -> Utterance {
        let whole_steps = self.waiting.len() / LIP_STEP * LIP_STEP;
        let samples: Vec<f32> = self
            .waiting
            .drain(..whole_steps)
            .map(|x| soft_clip(x * GAIN))
            .collect();
        let mut lips = Vec::new();
        for step in samples.chunks(LIP_STEP) {
            self.steps_given += 1;
            // Looking one step ahead makes up for the time that the mouth takes to get there.
            let ahead = (self.samples_given() + LIP_STEP) as u64 * u64::from(self.rate)
                / u64::from(SAMPLE_RATE);
            let shape = self
                .shapes
                .get(ahead as usize / self.frame_samples)
                .copied()
                .unwrap_or_default();
            let audibility = (loudness(step) / AUDIBLE).min(1.0);
            lips.push(self.mouth.approach(shape.scaled(audibility)));
        }
        Utterance {
            samples,
            lips,
            ..Utterance::default()
        }
    }
}

/// Bends a sample above [`KNEE`] smoothly toward a limit just under full scale.
fn soft_clip(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    let room = 0.99 - KNEE;
    if excess > 0.0 {
        (KNEE + room * libm::tanhf(excess / room)).copysign(sample)
    } else {
        sample
    }
}
