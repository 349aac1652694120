//! The last stage of the mix, which limits its peaks and applies the volume.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// Keeps the mix under a ceiling without distorting it. The volume is applied afterwards, so it
/// caps the loudest sample.
///
/// The gain is the mean of the last `AHEAD` minima, each taken over `AHEAD` frames. All of those
/// cover the frame that is leaving the delay, so the gain is low enough for it, and gets there
/// along a ramp.
pub(super) struct Limiter {
    delayed: [Frame; AHEAD],
    /// For each delayed frame, the highest gain that keeps it under the ceiling.
    needed: [f32; AHEAD],
    /// The last `AHEAD` minima of `needed`, each held back from rising too quickly.
    held: [f32; AHEAD],
    /// The place of the newest frame in the three ring buffers.
    slot: usize,
    wanted_volume: Arc<AtomicU32>,
    volume: Option<f32>,
}

/// The number of frames of look-ahead, which is 1.3 ms.
const AHEAD: usize = 64;
/// The ceiling is 1 dB under full scale, which leaves room for a converter's or a film encoder's
/// overshoot.
const CEILING: f32 = 0.89;
const RELEASE_SECONDS: f32 = 0.15;
/// The time that the volume takes from silent to full.
const VOLUME_SECONDS: f32 = 0.03;

impl Limiter {
    pub fn new(wanted_volume: Arc<AtomicU32>) -> Self {
        let unity = [1.0; AHEAD];
        Self {
            delayed: [Frame::ZERO; AHEAD],
            needed: unity,
            held: unity,
            slot: 0,
            wanted_volume,
            volume: None,
        }
    }

    fn limit(&mut self, frame: Frame, dt: f32) -> Frame {
        let before = self.held[self.slot];
        self.slot = (self.slot + 1) % AHEAD;
        self.delayed[self.slot] = frame;
        let peak = frame.left.abs().max(frame.right.abs());
        self.needed[self.slot] = CEILING / peak.max(CEILING);
        let released = before + (1.0 - before) * dt / RELEASE_SECONDS;
        self.held[self.slot] = self.needed.iter().copied().fold(released, f32::min);
        let gain = self.held.iter().sum::<f32>() / AHEAD as f32;
        let oldest = self.delayed[(self.slot + 1) % AHEAD];
        oldest * gain
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let wanted = f32::from_bits(self.wanted_volume.load(Ordering::Relaxed));
        let mut volume = self.volume.unwrap_or(wanted);
        let most = dt as f32 / VOLUME_SECONDS;
        for frame in frames {
            volume += (wanted - volume).clamp(-most, most);
            *frame = self.limit(*frame, dt as f32) * volume;
        }
        self.volume = Some(volume);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limited(input: &[f32]) -> Vec<f32> {
        let mut limiter = Limiter::new(Arc::default());
        input
            .iter()
            .map(|&x| limiter.limit(Frame::new(0.0, x), 1.0 / 48_000.0).right)
            .skip(AHEAD - 1)
            .collect()
    }

    #[test]
    fn a_quiet_mix_is_untouched() {
        let input: Vec<f32> = (0..1000).map(|i| 0.8 * (i as f32 * 0.1).sin()).collect();
        assert_eq!(limited(&input), input[..1001 - AHEAD]);
    }

    #[test]
    fn a_lone_spike_is_caught() {
        let mut input = [0.1; 1000];
        input[500] = -30.0;
        assert!((limited(&input)[500] + CEILING).abs() < 1e-4);
    }

    #[test]
    fn a_loud_tone_is_turned_down_and_not_flattened() {
        let input: Vec<f32> = (0..5000).map(|i| 5.0 * (i as f32 * 0.06).sin()).collect();
        assert!(
            limited(&input)
                .iter()
                .zip(&input)
                .skip(200)
                .all(|(y, x)| (y - x * CEILING / 5.0).abs() < 0.01)
        );
    }
}
