//! Brightens a dim picture, and smooths away the grain that would be brightened with it.

use glam::Vec3;

use super::light::Levels;
use crate::{Coding, Frame, buffer::COLOUR};

/// The memory that brightening needs, kept from frame to frame.
#[derive(Default)]
pub struct Brightener {
    /// Each pixel's grey.
    greys: Vec<f32>,
    /// How much redder and bluer than its grey each square of [`TINT_PX`] pixels is.
    tints: [Vec<f32>; 2],
    spare: Vec<f32>,
}

/// The grey that the highlights are raised to.
const HIGHLIGHTS: f32 = 200.0;
/// Smoothing aims to leave this much grain in the brightened picture, in grey levels.
const GRAIN_LEFT: f32 = 5.0;
/// Smoothing reaches no further than this share of the picture's longer side, or arms would vanish.
const FURTHEST_REACH: f32 = 0.005;
/// Colour is grainier than brightness, and matters less. So it is taken from squares of this side.
const TINT_PX: usize = 4;

impl Brightener {
    /// `frame`, with its `levels` stretched to those of a well-lit room.
    pub fn brighten(&mut self, frame: &Frame, levels: Levels) -> Frame {
        let width = frame.width as usize;
        let gain = HIGHLIGHTS / (levels.highlights - levels.shadows).max(1.0);
        self.split(frame);
        // The mean of a square of n × n pixels has one nth of their grain.
        let side = gain * grain(&self.greys) / GRAIN_LEFT;
        let furthest = FURTHEST_REACH * frame.size().max_element();
        let reach = ((side - 1.0) / 2.0).min(furthest).round() as usize;
        smooth(&mut self.greys, &mut self.spare, width, reach);
        let tint_width = width.div_ceil(TINT_PX);
        for tint in &mut self.tints {
            smooth(tint, &mut self.spare, tint_width, reach.div_ceil(2));
        }

        let mut bytes = COLOUR.lend(3 * self.greys.len(), 0);
        let rows = bytes.as_chunks_mut::<3>().0.chunks_exact_mut(width);
        for (y, (row, greys)) in rows.zip(self.greys.chunks_exact(width)).enumerate() {
            for (x, (pixel, grey)) in row.iter_mut().zip(greys).enumerate() {
                let at = y / TINT_PX * tint_width + x / TINT_PX;
                let [red, blue] = [self.tints[0][at], self.tints[1][at]];
                let rgb = (Vec3::new(red, -red - blue, blue) + grey - levels.shadows) * gain;
                *pixel = rgb.to_array().map(|value| value as u8);
            }
        }
        Frame {
            bytes,
            coding: Coding::Rgb,
            depth: frame.copy_of_depth(),
            ..*frame
        }
    }

    /// Fills the greys and the tints from `frame`.
    fn split(&mut self, frame: &Frame) {
        let size = [frame.width as usize, frame.height as usize];
        let [tint_width, tint_height] = size.map(|pixels| pixels.div_ceil(TINT_PX));
        self.greys.clear();
        for tint in &mut self.tints {
            tint.clear();
            tint.resize(tint_width * tint_height, 0.0);
        }
        let share = 1.0 / (TINT_PX * TINT_PX) as f32;
        for y in 0..size[1] {
            for x in 0..size[0] {
                let coded = frame.coding.read(&frame.bytes, size, x, y);
                let rgb = frame.coding.to_rgb(coded.map(f32::from).into());
                let grey = rgb.element_sum() * (1.0 / 3.0);
                let at = y / TINT_PX * tint_width + x / TINT_PX;
                self.greys.push(grey);
                self.tints[0][at] += (rgb.x - grey) * share;
                self.tints[1][at] += (rgb.z - grey) * share;
            }
        }
    }
}

/// The usual difference between pixels that are nearly neighbours. Compression makes true
/// neighbours alike.
fn grain(greys: &[f32]) -> f32 {
    let differences = greys.windows(3).step_by(61).map(|it| (it[0] - it[2]).abs());
    let count = differences.len().max(1);
    differences.sum::<f32>() / count as f32
}

/// Replaces each of the `values`, which are in rows of `width`, by the mean of those within `reach`
/// of it.
fn smooth(values: &mut [f32], spare: &mut Vec<f32>, width: usize, reach: usize) {
    if reach == 0 {
        return;
    }
    let last = values.len() - 1;
    let share = 1.0 / (2 * reach + 1) as f32;
    // One pass runs along the rows and one down the columns. Near an edge, a value that would lie
    // outside the picture is stood in for by the middle one, or by one from the next row.
    for step in [1, width] {
        spare.clear();
        spare.extend_from_slice(values);
        for distance in (1..=reach).map(|steps| (steps * step).min(last)) {
            let (first, rest) = values.split_at_mut(distance);
            add(first, spare);
            add(rest, spare);
            let (most, end) = values.split_at_mut(last + 1 - distance);
            add(most, &spare[distance..]);
            add(end, &spare[last + 1 - distance..]);
        }
        values.iter_mut().for_each(|value| *value *= share);
    }
}

fn add(sums: &mut [f32], values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}
