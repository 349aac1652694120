//! Keeps music from drowning Max's voice.

use std::sync::Arc;

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

use super::lines::Progress;

/// Turns the music down while Max speaks.
pub(super) struct Ducker {
    speech: Arc<Progress>,
    gain: f32,
}

/// The music's gain under speech, which is 14 dB down.
const DUCKED_GAIN: f32 = 0.2;
/// The music goes down quickly enough for the first word, and comes up slowly enough not to swell
/// between lines. Both are time constants.
const DOWN_SECONDS: f32 = 0.04;
const UP_SECONDS: f32 = 0.4;

impl Ducker {
    pub fn new(speech: Arc<Progress>) -> Self {
        Self { speech, gain: 1.0 }
    }
}

impl Effect for Ducker {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let (target, seconds) = if self.speech.is_busy() {
            (DUCKED_GAIN, DOWN_SECONDS)
        } else {
            (1.0, UP_SECONDS)
        };
        for frame in frames {
            self.gain += (target - self.gain) * dt as f32 / seconds;
            *frame *= self.gain;
        }
    }
}
