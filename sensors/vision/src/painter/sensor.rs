//! What a real camera adds to a clean picture.

/// A camera's sensor, which adds grain to colour, and errors and holes to depth.
pub struct Sensor {
    /// A frame's worth of noise and a little more, so that each frame can start elsewhere in it.
    noise: Vec<i8>,
    seed: u64,
}

const NOISE_OFFSETS: usize = 1 << 16;
/// A stereo camera's error grows with the square of the distance: this many millimetres at one
/// metre, which makes 2% at 4 m. Neighbouring pixels share it, in patches of this many across.
const ERROR_MM: f32 = 5.0;
const PATCH: usize = 6;
/// One patch in this many is a hole.
const HOLE_ODDS: u64 = 25;
/// A stereo camera's second lens cannot see what is just beside a near thing. This shadow is this
/// many pixels wide for a thing one metre away, against a distant background.
const SHADOW_PX: f32 = 22.0;

impl Sensor {
    pub fn new(values: usize, seed: u64) -> Self {
        // The sum of two random numbers from 0 to 3 has a standard deviation of 1.6 levels, like
        // the noise of a good webcam by daylight.
        let grain = |index: usize| {
            let bits = scramble(scramble(seed).wrapping_add(index as u64));
            (bits & 3) as i8 + (bits >> 2 & 3) as i8 - 3
        };
        Self {
            noise: (0..values + NOISE_OFFSETS).map(grain).collect(),
            seed,
        }
    }

    /// Dims `rgb` to `light` times daylight. A camera turns its gain up in the dark, and the grain
    /// with it.
    pub fn expose(&self, rgb: &mut [u8], light: f32, time_us: u64) {
        let offset = scramble(self.seed ^ time_us) as usize % NOISE_OFFSETS;
        let level = (light * 128.0) as i16;
        let gain = (1.0 / light).round() as i16;
        for (value, &grain) in rgb.iter_mut().zip(&self.noise[offset..]) {
            *value =
                (((i16::from(*value) * level) >> 7) + i16::from(grain) * gain).clamp(0, 255) as u8;
        }
    }

    /// Turns true depths in metres into the millimetres that a stereo camera would report, with
    /// errors, holes, shadows and smeared edges.
    pub fn measure_depth(&self, depths: &[f32], width: usize, time_us: u64) -> Vec<u16> {
        let mut mm = vec![0; depths.len()];
        for (y, (row, out)) in depths
            .chunks_exact(width)
            .zip(mm.chunks_exact_mut(width))
            .enumerate()
        {
            for (patch, (depths, out)) in row.chunks(PATCH).zip(out.chunks_mut(PATCH)).enumerate() {
                let bits = scramble(
                    scramble(self.seed ^ time_us).wrapping_add((y / PATCH * width + patch) as u64),
                );
                // The sum of two random numbers from 0 to 255 has a standard deviation of 104.5.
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

/// SplitMix64's mixing step.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
