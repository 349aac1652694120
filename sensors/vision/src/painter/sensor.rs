//! What a real camera adds to a clean picture.

use super::scramble;

/// Grain for colour, and error and holes for depth.
pub struct Sensor {
    /// A frame's worth of noise and a little more, so that each frame can start elsewhere in it.
    noise: Vec<i8>,
    seed: u64,
}

const NOISE_OFFSETS: usize = 1 << 16;
/// A stereo camera's error grows with the square of the distance: this many millimetres at one metre,
/// which makes 2% at 4 m. Neighbouring pixels share it, in patches of this many across.
const ERROR_MM: f32 = 5.0;
const PATCH: usize = 6;
/// One patch in this many is a hole.
const HOLE_ODDS: u64 = 25;
/// Its second lens cannot see this many pixels beside a thing one metre away, with nothing behind it.
const SHADOW_PX: f32 = 22.0;

impl Sensor {
    pub fn new(values: usize, seed: u64) -> Self {
        // The sum of two dice from 0 to 3: a spread of 1.6 levels, as in a good webcam by daylight.
        let grain = |index: usize| {
            let bits = scramble(scramble(seed).wrapping_add(index as u64));
            (bits & 3) as i8 + (bits >> 2 & 3) as i8 - 3
        };
        Self {
            noise: (0..values + NOISE_OFFSETS).map(grain).collect(),
            seed,
        }
    }

    /// Dims `rgb` to `light` times daylight. A camera turns its gain up in the dark, and the grain with it.
    pub fn expose(&self, rgb: &mut [u8], light: f32, moment: u64) {
        let offset = scramble(self.seed ^ moment) as usize % NOISE_OFFSETS;
        let (level, gain) = ((light * 128.0) as i16, (1.0 / light).round() as i16);
        for (value, &grain) in rgb.iter_mut().zip(&self.noise[offset..]) {
            *value =
                (((i16::from(*value) * level) >> 7) + i16::from(grain) * gain).clamp(0, 255) as u8;
        }
    }

    /// True depths in metres as a stereo camera reports them: rough, holed, shadowed, and smeared at edges.
    pub fn range(&self, depths: &[f32], width: usize, moment: u64) -> Vec<u16> {
        let mut mm = vec![0; depths.len()];
        for (y, (row, out)) in depths
            .chunks_exact(width)
            .zip(mm.chunks_exact_mut(width))
            .enumerate()
        {
            for (patch, (depths, out)) in row.chunks(PATCH).zip(out.chunks_mut(PATCH)).enumerate() {
                let bits = scramble(
                    scramble(self.seed ^ moment).wrapping_add((y / PATCH * width + patch) as u64),
                );
                // The sum of two dice from 0 to 255 has a spread of 104.5.
                let error = ERROR_MM * (((bits & 255) + (bits >> 8 & 255)) as f32 - 255.0) / 104.5;
                if !(bits >> 16).is_multiple_of(HOLE_ODDS) {
                    out.iter_mut()
                        .zip(depths)
                        .for_each(|(out, depth)| *out = (depth * (1000.0 + error * depth)) as u16);
                }
            }
            for x in (1..width).filter(|&x| (row[x] - row[x - 1]).abs() > 0.15) {
                let shadow = (SHADOW_PX * (1.0 / row[x] - 1.0 / row[x - 1])) as usize;
                out[x.saturating_sub(shadow)..x].fill(0);
                out[x] = (row[x].midpoint(row[x - 1]) * 1000.0) as u16;
            }
        }
        mm
    }
}
