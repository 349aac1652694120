//! Mixes several channels into one, without letting them cancel.
//!
//! A cable or an adapter that is wired the other way round gives a channel in opposite phase, and
//! the plain mean of such channels is silence. So each channel is first turned the same way up as
//! the others. Wiring does not change, so the decision rests on all that has been heard lately, and
//! only clear evidence reverses it. Between decisions the mix is a fixed sum of the channels, which
//! is what an echo canceller needs.

/// Mixes one stream, whose samples come interleaved and in whole frames. Each call weighs all of
/// its samples before it changes any, so the first sound in opposite phase is not lost.
pub struct Downmix {
    channels: Vec<Channel>,
    rate: f32,
    /// For each channel, the sums of its products with itself and with each earlier channel.
    products: Vec<Vec<f32>>,
    has_begun: bool,
}

#[derive(Clone)]
struct Channel {
    /// The channel without its high notes.
    smoothed: f32,
    /// The part of that which barely changes, such as a converter's offset.
    offset: f32,
    /// The power of the channel's loudest stretch so far.
    loudest: f32,
    /// 1, or -1 if the channel is in opposite phase.
    sign: f32,
    /// What the channel's samples are being multiplied by.
    gain: f32,
}

/// Only low notes are compared. Microphones that stand a little apart hear those in phase, while a
/// high note may reach them half a wave apart.
const LOWEST_HZ: f32 = 60.0;
const HIGHEST_HZ: f32 = 400.0;
/// Low notes need few samples, so only about this many frames a second are compared.
const COMPARED_HZ: f32 = 4_000.0;
/// This keeps the filters from sinking, in silence, to numbers so small that a processor is slow
/// with them.
const FLOOR: f32 = 1e-6;
/// Sound is weighed in stretches of this length.
const STRETCH_SECONDS: f32 = 0.02;
/// No stretch weighs more than one of this power, which is 30 dB under full scale. So a knock, or
/// the click of a plug, cannot outweigh speech.
const FULL_POWER: f32 = 1e-3;
/// Evidence is forgotten only as new evidence comes, and this much sound at full power replaces it.
const MEMORY_SECONDS: f32 = 10.0;
/// Two channels carry the same sound if their correlation is at least this far from zero.
const RELATED: f32 = 0.5;
/// A channel is dead if it has never come within 30 dB of the loudest.
const DEAD_SHARE: f32 = 1e-3;
/// A change of gain is spread over about this long, so that it does not click.
const GLIDE_SECONDS: f32 = 0.005;

impl Downmix {
    /// For a stream of `channels` channels, at `rate` frames a second.
    pub fn new(channels: usize, rate: u32) -> Self {
        let channel = Channel {
            smoothed: 0.0,
            offset: 0.0,
            loudest: 0.0,
            sign: 1.0,
            gain: 1.0,
        };
        let count = channels.max(1);
        Self {
            channels: vec![channel; count],
            rate: rate as f32,
            products: no_products(count),
            has_begun: false,
        }
    }

    /// The next frames as one channel. A dead channel does not make it quieter.
    pub fn mix(&mut self, samples: &[f32]) -> Vec<f32> {
        let mut samples = samples.to_vec();
        self.listen(&mut samples);
        self.scale(&mut samples, 1.0 / self.live_channels() as f32);
        let frames = samples.chunks_exact(self.channels.len());
        frames.map(|frame| frame.iter().sum()).collect()
    }

    /// Turns the channels the same way up and keeps them apart, for sound that a loudspeaker may
    /// yet add together.
    pub fn align(&mut self, samples: &mut [f32]) {
        self.listen(samples);
        self.scale(samples, 1.0);
    }

    fn listen(&mut self, samples: &mut [f32]) {
        // One sample that is not a number would spoil every later sum.
        for sample in samples.iter_mut() {
            *sample = if sample.is_finite() {
                sample.clamp(-1.0, 1.0)
            } else {
                0.0
            };
        }
        if self.channels.len() == 1 {
            return;
        }
        let frames = (STRETCH_SECONDS * self.rate).max(1.0) as usize;
        for stretch in samples.chunks(frames * self.channels.len()) {
            self.weigh(stretch);
        }
        self.choose_signs();
    }

    /// Adds a stretch to the evidence.
    fn weigh(&mut self, stretch: &[f32]) {
        let seconds = (stretch.len() / self.channels.len()) as f32 / self.rate;
        let means = self.mean_products(stretch);
        let mut power = 0.0_f32;
        for (at, channel) in self.channels.iter_mut().enumerate() {
            channel.loudest = channel.loudest.max(means[at][at]);
            power = power.max(means[at][at]);
        }
        let weight = seconds / power.max(FULL_POWER);
        let kept = 1.0 - weight * power / MEMORY_SECONDS;
        let sums = self.products.iter_mut().flatten();
        for (sum, mean) in sums.zip(means.iter().flatten()) {
            *sum = *sum * kept + mean * weight;
        }
    }

    /// The mean products of the channels' low notes, laid out as `products` is.
    fn mean_products(&mut self, stretch: &[f32]) -> Vec<Vec<f32>> {
        let [smoothing, settling] =
            [HIGHEST_HZ, LOWEST_HZ].map(|hz| (std::f32::consts::TAU * hz / self.rate).min(1.0));
        let count = self.channels.len();
        let stride = (self.rate / COMPARED_HZ).max(1.0) as usize;
        let compared = (stretch.len() / count).div_ceil(stride) as f32;
        let mut means = no_products(count);
        for (index, frame) in stretch.chunks_exact(count).enumerate() {
            for (channel, sample) in self.channels.iter_mut().zip(frame) {
                channel.smoothed += smoothing * (sample + FLOOR - channel.smoothed);
                channel.offset += settling * (channel.smoothed - channel.offset);
            }
            if index % stride != 0 {
                continue;
            }
            for (row, channel) in means.iter_mut().zip(&self.channels) {
                for (mean, other) in row.iter_mut().zip(&self.channels) {
                    *mean += channel.low_notes() * other.low_notes() / compared;
                }
            }
        }
        means
    }

    /// Each channel follows the earlier one that is most like it. If none is like it, as when it is
    /// dead or the room is quiet, it stays as it was.
    fn choose_signs(&mut self) {
        for later in 1..self.channels.len() {
            let mut strongest = RELATED;
            for earlier in 0..later {
                let correlation = self.correlation(later, earlier);
                if correlation.abs() > strongest {
                    strongest = correlation.abs();
                    self.channels[later].sign = self.channels[earlier].sign * correlation.signum();
                }
            }
        }
    }

    fn correlation(&self, later: usize, earlier: usize) -> f32 {
        let size = |at: usize| self.products[at][at].sqrt();
        self.products[later][earlier] / (size(later) * size(earlier)).max(f32::MIN_POSITIVE)
    }

    fn live_channels(&self) -> usize {
        let powers = self.channels.iter().map(|channel| channel.loudest);
        let loudest = powers.clone().fold(0.0, f32::max);
        powers
            .filter(|power| *power >= loudest * DEAD_SHARE)
            .count()
    }

    /// Multiplies each channel by its sign and by `share`.
    fn scale(&mut self, samples: &mut [f32], share: f32) {
        if !self.has_begun {
            self.has_begun = true;
            for channel in &mut self.channels {
                channel.gain = channel.sign * share;
            }
        }
        let step = 1.0 / (GLIDE_SECONDS * self.rate);
        for frame in samples.chunks_exact_mut(self.channels.len()) {
            for (channel, sample) in self.channels.iter_mut().zip(frame) {
                let wanted = channel.sign * share;
                channel.gain = wanted.clamp(channel.gain - step, channel.gain + step);
                *sample *= channel.gain;
            }
        }
    }
}

impl Channel {
    fn low_notes(&self) -> f32 {
        self.smoothed - self.offset
    }
}

fn no_products(channels: usize) -> Vec<Vec<f32>> {
    (1..=channels).map(|length| vec![0.0; length]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: usize = 16_000;
    /// A microphone gives this many frames at a time.
    const BUFFER: usize = 320;

    fn note(hz: f32, at: usize) -> f32 {
        (std::f32::consts::TAU * hz * (at % RATE) as f32 / RATE as f32).sin()
    }

    /// A child's vowel for the second half of every second.
    fn voice(at: usize) -> f32 {
        if at % RATE < RATE / 2 {
            return 0.0;
        }
        0.05 * note(280.0, at) + 0.04 * note(840.0, at) + 0.02 * note(2_520.0, at)
    }

    /// A converter's own noise, which differs in each channel.
    fn hiss(channel: usize, at: usize) -> f32 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        let random = BuildHasherDefault::<DefaultHasher>::new().hash_one((channel, at));
        ((random % 2_001) as f32 / 1_000.0 - 1.0) * 2e-4
    }

    fn mixed(channels: usize, seconds: usize, sample: impl Fn(usize, usize) -> f32) -> Vec<f32> {
        let samples: Vec<f32> = (0..seconds * RATE * channels)
            .map(|index| sample(index % channels, index / channels))
            .collect();
        let mut downmix = Downmix::new(channels, RATE as u32);
        let buffers = samples.chunks(BUFFER * channels);
        buffers.flat_map(|buffer| downmix.mix(buffer)).collect()
    }

    /// The first frame from which the mix always is what was expected.
    fn right_from(mix: &[f32], expected: impl Fn(usize) -> f32) -> usize {
        let is_wrong = |at: &usize| (mix[*at] - expected(*at)).abs() > 1e-3;
        (0..mix.len()).rfind(is_wrong).map_or(0, |at| at + 1)
    }

    #[test]
    fn a_voice_comes_through_whole_from_its_first_buffer_however_the_channels_are_wired() {
        for wiring in [
            &[1.0][..],
            &[1.0, 1.0],
            &[1.0, -1.0],
            &[1.0, 0.0],
            &[0.0, 1.0],
            &[0.0, 1.0, -1.0],
            &[1.0, 1.0, -1.0, -1.0],
            &[1.0, -1.0, 0.0, 0.0, -1.0, 1.0],
        ] {
            let mix = mixed(wiring.len(), 3, |channel, at| {
                wiring[channel] * voice(at) + hiss(channel, at)
            });
            // Hiss may have turned every live channel over, which no ear can tell.
            let settled = [1.0, -1.0].map(|sign| right_from(&mix, |at| sign * voice(at)));
            assert!(
                settled.iter().any(|from| *from < RATE / 2 + BUFFER),
                "{wiring:?}: {settled:?}"
            );
        }
    }

    #[test]
    fn hum_an_offset_and_a_knock_that_are_in_phase_do_not_undo_the_decision() {
        let common = |at: usize| {
            let is_knock = (20 * RATE..20 * RATE + BUFFER).contains(&at);
            let knock = if is_knock { 0.9 } else { 0.0 };
            0.01 + 0.002 * note(100.0, at) + knock * note(150.0, at)
        };
        let spoken = |at: usize| {
            let is_long_silence = (2 * RATE..29 * RATE).contains(&at);
            if is_long_silence { 0.0 } else { voice(at) }
        };
        let mix = mixed(2, 30, |channel, at| {
            [1.0, -1.0][channel] * spoken(at) + common(at)
        });
        assert!(right_from(&mix, spoken) < RATE / 2 + BUFFER);
    }

    #[test]
    fn a_chime_that_reaches_two_microphones_half_a_wave_apart_changes_nothing() {
        let chime = |at: usize| {
            let is_ringing = (3 * RATE..4 * RATE).contains(&at);
            if is_ringing { note(2_000.0, at) } else { 0.0 }
        };
        let mix = mixed(2, 5, |channel, at| {
            voice(at) + [0.3, -0.3][channel] * chime(at)
        });
        assert_eq!(right_from(&mix, voice), 0);
    }

    #[test]
    fn a_sample_that_is_not_a_number_spoils_nothing_after_it() {
        let mix = mixed(2, 1, |channel, at| match at {
            0 => f32::NAN,
            _ => [1.0, -1.0][channel] * voice(at),
        });
        assert!(mix.iter().all(|sample| sample.is_finite()));
        assert!(right_from(&mix, voice) < RATE / 2 + BUFFER);
    }
}
