//! The pitch of a voice, from how well its sound matches itself a little later.

use crate::RATE;

/// Pitch is found at half the sample rate, which is four times as quick.
const PITCH_RATE: usize = RATE as usize / 2;
const LOWEST_HZ: usize = 75;
const HIGHEST_HZ: usize = 800;
/// A voice matches itself at least this well, one period later.
const LEAST_MATCH: f32 = 0.65;
/// Two periods match about as well as one, so the shortest that is nearly the best is taken.
const NEARLY: f32 = 0.9;

/// The pitch of 32 ms of samples, in hertz, if they have one.
pub fn of(samples: &[f32]) -> Option<f32> {
    let halved: Vec<f32> = samples.chunks(2).map(|pair| pair.iter().sum()).collect();
    let shortest = PITCH_RATE / HIGHEST_HZ;
    let periods = shortest..=PITCH_RATE / LOWEST_HZ;
    let matches: Vec<f32> = periods.map(|period| self_match(&halved, period)).collect();
    let is_summit = |at: &usize| matches[*at] > matches[at - 1] && matches[*at] >= matches[at + 1];
    let summits: Vec<usize> = (1..matches.len() - 1).filter(is_summit).collect();
    let best = summits.iter().map(|&at| matches[at]).fold(0.0, f32::max);
    let first = summits.iter().find(|&&at| matches[at] >= NEARLY * best)?;
    (best >= LEAST_MATCH).then(|| PITCH_RATE as f32 / (shortest + first) as f32)
}

/// How alike `samples` are to themselves `period` later, from -1 to 1.
fn self_match(samples: &[f32], period: usize) -> f32 {
    let mut shared = 0.0;
    let mut total = f32::MIN_POSITIVE;
    for (early, late) in samples.iter().zip(&samples[period..]) {
        shared += early * late;
        total += early * early + late * late;
    }
    2.0 * shared / total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::Noise;

    #[test]
    fn a_buzz_has_its_own_pitch_and_a_hiss_or_silence_has_none() {
        for hertz in [100.0, 220.0, 400.0, 600.0] {
            let phase = |at: usize| std::f32::consts::TAU * hertz * at as f32 / RATE as f32;
            let buzz = |at| phase(at).sin() + 0.7 * (2.0 * phase(at)).sin();
            let found = of(&(0..512).map(buzz).collect::<Vec<_>>()).unwrap();
            assert!((found / hertz - 1.0).abs() < 0.05, "{found} for {hertz}");
        }
        let mut noise = Noise::default();
        assert_eq!(of(&[0.0; 512].map(|_: f32| noise.sample())), None);
        assert_eq!(of(&[0.0; 512]), None);
    }
}
