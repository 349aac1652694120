//! A copy of what has lately gone to the device.

/// One channel of samples that have not yet been taken.
#[derive(Default)]
pub(super) struct Played {
    samples: Vec<f32>,
    rate: u32,
}

/// Samples that nobody has taken for this long are dropped.
const LONGEST_S: usize = 2;

impl Played {
    /// Adds `frames`, whose channels are interleaved.
    pub fn add(&mut self, frames: &[f32], channels: u16, rate: u32) {
        if rate != self.rate || self.samples.len() > LONGEST_S * rate as usize {
            self.samples.clear();
            self.rate = rate;
        }
        let mean = |frame: &[f32]| frame.iter().sum::<f32>() / f32::from(channels);
        self.samples
            .extend(frames.chunks(channels.into()).map(mean));
    }

    /// Takes the samples and their rate. The buffer stays, so that the device's thread need not
    /// allocate another.
    pub fn take(&mut self) -> Option<(Vec<f32>, u32)> {
        let samples = self.samples.clone();
        self.samples.clear();
        (!samples.is_empty()).then_some((samples, self.rate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_is_taken_once_and_none_pile_up() {
        let mut played = Played::default();
        played.add(&[0.25, 0.75], 2, 10);
        played.add(&[1.0, 0.5], 2, 10);
        assert_eq!(played.take(), Some((vec![0.5, 0.75], 10)));
        assert_eq!(played.take(), None);
        for _ in 0..100 {
            played.add(&[0.0; 5], 1, 10);
        }
        assert!(played.take().unwrap().0.len() <= 25);
    }
}
