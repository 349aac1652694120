//! The rotated square of a frame that a network looks at, and the sampling of its pixels.

use glam::{I64Vec2, IVec3, Vec2};

use crate::{Coding, Frame};

/// A square of the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub centre: Vec2,
    pub side: f32,
    /// The unit vector along which the square's rows run.
    pub across: Vec2,
}

/// How a network expects its input, which depends on how it was trained.
#[derive(Clone, Copy, PartialEq)]
pub enum InputFormat {
    /// The picture is black beyond the frame's edge. Values run from −1 to 1.
    Letterbox,
    /// The pixels at the frame's edge are repeated beyond it. Values run from 0 to 1.
    Extended,
}

/// How much wider than the circle round a body the landmark network expects its picture.
const MARGIN: f32 = 1.25;

impl Region {
    /// The region for a body with its hips at `centre`, within a circle that has `top` above the
    /// head.
    pub fn around(centre: Vec2, top: Vec2) -> Self {
        let up = top - centre;
        Self {
            centre,
            side: 2.0 * MARGIN * up.length(),
            across: up.normalize_or(Vec2::NEG_Y).perp(),
        }
    }

    /// The pixel at `point`, which runs from (0, 0) at the region's top left to (1, 1).
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.centre + self.across.rotate(point - 0.5) * self.side
    }

    /// The point at which `pixel` lies. This undoes [`pixel`](Self::pixel).
    pub fn point(&self, pixel: Vec2) -> Vec2 {
        let turned_back = Vec2::new(self.across.x, -self.across.y);
        turned_back.rotate(pixel - self.centre) / self.side + 0.5
    }

    /// Crops, turns, scales, converts and normalises in one pass, into `size` rows of `size` RGB
    /// pixels.
    pub fn sample(&self, frame: &Frame, format: InputFormat, size: usize, input: &mut [f32]) {
        // Passing the coding as a constant compiles a loop for each one, with no branch on it
        // inside.
        match frame.coding {
            Coding::Rgb => self.sample_as(Coding::Rgb, frame, format, size, input),
            Coding::Yuyv => self.sample_as(Coding::Yuyv, frame, format, size, input),
            Coding::Nv12 => self.sample_as(Coding::Nv12, frame, format, size, input),
        }
    }

    #[inline(always)]
    fn sample_as(
        &self,
        coding: Coding,
        frame: &Frame,
        format: InputFormat,
        size: usize,
        input: &mut [f32],
    ) {
        let (gain, black) = if format == InputFormat::Letterbox {
            (2.0 / 255.0, -1.0)
        } else {
            (1.0 / 255.0, 0.0)
        };
        let width = frame.width as usize;
        let height = frame.height as usize;
        let fixed = |pixels: Vec2| {
            (pixels * ONE_PIXEL as f32)
                .clamp(-MAX_POSITION, MAX_POSITION)
                .as_i64vec2()
        };
        let step = fixed(self.across * self.side / size as f32);
        let last = fixed(frame.size() - 1.0);
        let bytes = &*frame.bytes;
        for (y, row) in input.chunks_exact_mut(size * 3).enumerate() {
            let mut next = fixed(self.pixel(Vec2::new(0.0, y as f32 / size as f32)));
            for out in row.as_chunks_mut::<3>().0 {
                let wanted = next;
                next += step;
                let at = wanted.max(I64Vec2::ZERO).min(last);
                if format == InputFormat::Letterbox
                    && (at - wanted).abs().max_element() > ONE_PIXEL / 2
                {
                    *out = [black; 3];
                    continue;
                }
                let left = (at.x >> 16) as usize;
                let top = (at.y >> 16) as usize;
                let right = (left + 1).min(width - 1);
                let bottom = (top + 1).min(height - 1);
                let size = [width, height];
                let upper = blend(
                    coding.read(bytes, size, left, top),
                    coding.read(bytes, size, right, top),
                    at.x,
                );
                let lower = blend(
                    coding.read(bytes, size, left, bottom),
                    coding.read(bytes, size, right, bottom),
                    at.x,
                );
                let mixed = mix(upper >> 4 & LANE_MASK, lower >> 4 & LANE_MASK, at.y);
                let lane = |at: u32| (mixed >> (at * LANE_BITS) & 0xF_FFFF) as i32;
                let coded = IVec3::new(lane(0), lane(1), lane(2)).as_vec3() / 4096.0;
                *out = (coding.to_rgb(coded) * gain + black).into();
            }
        }
    }
}

/// Positions are fixed-point numbers, with this many units to a pixel.
const ONE_PIXEL: i64 = 1 << 16;
/// Fixed-point positions are clamped to this, so that a sum of them cannot overflow.
const MAX_POSITION: Vec2 = Vec2::splat(1e15);

/// The three channels share one word, in lanes of this many bits, so that one multiplication weighs
/// them all.
const LANE_BITS: u32 = 20;
/// The low twelve bits of each channel's lane.
const LANE_MASK: u64 = 0xFFF | 0xFFF << LANE_BITS | 0xFFF << (2 * LANE_BITS);

#[inline(always)]
fn blend(a: [u8; 3], b: [u8; 3], place: i64) -> u64 {
    mix(pack_lanes(a), pack_lanes(b), place)
}

/// Interpolates at `place` between `a`, the pixel before it, and `b`, the pixel after. The result
/// is scaled by 256.
#[inline(always)]
fn mix(a: u64, b: u64, place: i64) -> u64 {
    let share = place as u64 >> 8 & 255;
    a * (256 - share) + b * share
}

/// Puts each channel in its lane of one word.
fn pack_lanes([r, g, b]: [u8; 3]) -> u64 {
    u64::from(r) | u64::from(g) << LANE_BITS | u64::from(b) << (2 * LANE_BITS)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Red is four times x and green four times y, so a sample tells where it was taken.
    fn ramp() -> Frame {
        let rgb: Vec<_> = (0..48)
            .flat_map(|y| (0..64).flat_map(move |x| [x * 4, y * 4, 255]))
            .collect();
        Frame::new(64, 48, rgb, Duration::ZERO)
    }

    #[test]
    fn a_turned_crop_samples_between_pixels_and_repeats_the_edge() {
        let region = Region::around(Vec2::new(40.3, 20.6), Vec2::new(55.0, 9.0));
        let mut input = vec![0.0; 16 * 16 * 3];
        region.sample(&ramp(), InputFormat::Extended, 16, &mut input);
        for (index, rgb) in input.chunks(3).enumerate() {
            let wanted = region.pixel(Vec2::new((index % 16) as f32, (index / 16) as f32) / 16.0);
            let wanted = wanted.clamp(Vec2::ZERO, Vec2::new(63.0, 47.0));
            assert!((Vec2::new(rgb[0], rgb[1]) * 255.0 / 4.0).distance(wanted) < 0.03);
            assert!((rgb[2] - 1.0).abs() < 1e-6);
        }
    }

    #[test]
    fn a_cameras_own_coding_gives_the_crop_of_its_colours() {
        let region = Region::around(Vec2::new(30.3, 20.6), Vec2::new(45.0, 9.0));
        for coding in [Coding::Yuyv, Coding::Nv12] {
            let bytes: Vec<_> = (0..coding.len(64, 48).unwrap())
                .map(|at| (100 + at * 7 % 57) as u8)
                .collect();
            let coded = Frame {
                coding,
                ..Frame::new(64, 48, bytes, Duration::ZERO)
            };
            let [ours, plain] =
                [&coded, &Frame::new(64, 48, coded.rgb(), Duration::ZERO)].map(|frame| {
                    let mut input = [0.0; 16 * 16 * 3];
                    region.sample(frame, InputFormat::Extended, 16, &mut input);
                    input
                });
            assert!(
                ours.iter()
                    .zip(plain)
                    .all(|(a, b)| (a - b).abs() < 1.0 / 255.0),
                "{coding:?}"
            );
        }
    }

    #[test]
    fn a_letterbox_is_black_beyond_the_picture() {
        let region = Region {
            centre: Vec2::new(32.0, 24.0),
            side: 64.0,
            across: Vec2::X,
        };
        let mut input = vec![0.0; 8 * 8 * 3];
        region.sample(&ramp(), InputFormat::Letterbox, 8, &mut input);
        let blue: Vec<_> = input.chunks(8 * 3).map(|row| row[2].round()).collect();
        assert_eq!(blue, [-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0]);
    }

    #[test]
    fn the_head_is_at_the_top_however_the_body_lies() {
        let hips = Vec2::new(100.0, 100.0);
        let top = Vec2::new(60.0, 130.0);
        assert!(
            Region::around(hips, top)
                .pixel(Vec2::new(0.5, 0.1))
                .distance(top)
                < 1e-3
        );
    }
}
