//! Convolutions in which every output channel reads every input channel.

use super::Isa;
use super::kernels::{MAX_VECTORS, Pixels, Simd, Target};
use super::packed::Packed;
use super::weights::Weights;
use crate::graph::{Filter, Shape, Window};

/// How many input floats go through all the panels before the next ones are read. This many stay in
/// the second-level cache.
const BATCH_FLOATS: usize = 64 * 1024;
/// With at most this many output pixels, reading the weights takes longer than using them. They are
/// then stored in half precision if possible.
const FEW_PIXELS: usize = 16;

pub(super) struct Dense {
    window: Window,
    input: Shape,
    output: Shape,
    weights: Weights,
}

impl Dense {
    pub fn new(filter: &Filter, input: Shape, isa: Isa) -> Self {
        let Filter {
            window,
            weights,
            bias,
        } = filter;
        let depth = weights.len() / bias.len();
        let output = window.output(input, bias.len());
        let single = Packed::new(bias, depth, isa.lanes(), MAX_VECTORS, |k, channel| {
            weights[channel * depth + k]
        });
        let half = if isa.has_half_precision() && output.h * output.w <= FEW_PIXELS {
            single.to_half_precision()
        } else {
            None
        };
        Self {
            window: *window,
            input,
            output,
            weights: half.map_or(Weights::Single(single), Weights::Half),
        }
    }

    /// How many floats of scratch space are needed for the padded rows under the window.
    pub fn scratch_len(&self) -> usize {
        if self.window == Window::POINT {
            0
        } else {
            self.window.size * self.padded_row()
        }
    }

    pub fn run<S: Simd>(&self, simd: S, input: &[f32], scratch: &mut [f32], mut target: Target) {
        let Shape { h, w, .. } = self.output;
        // Under a 1×1 window the rows need no padding, so several can be taken as one run of
        // pixels.
        let batch = if self.window == Window::POINT {
            BATCH_FLOATS.div_ceil(w * self.input.c)
        } else {
            1
        };
        for y in (0..h).step_by(batch) {
            let pixels = self.windows(input, y, scratch);
            self.multiply(
                simd,
                pixels,
                y * w,
                target.pixels(y * w, batch.min(h - y) * w),
            );
        }
    }

    /// Computes the channels of one panel for output row `y`.
    pub fn row<S: Simd>(
        &self,
        simd: S,
        input: &[f32],
        y: usize,
        panel: usize,
        scratch: &mut [f32],
        target: Target,
    ) {
        self.weights.multiply_panel(
            simd,
            self.windows(input, y, scratch),
            panel,
            y * self.output.w,
            target,
        );
    }

    /// Computes all channels from `pixels`. `done` is the number of pixels that came before them.
    pub fn multiply<S: Simd>(&self, simd: S, pixels: Pixels, done: usize, target: Target) {
        self.weights.multiply(simd, pixels, done, target);
    }

    fn padded_row(&self) -> usize {
        self.window.padded(self.input).w * self.input.c
    }

    /// The input under the window of each pixel of output row `y`.
    fn windows<'a>(&self, input: &'a [f32], y: usize, scratch: &'a mut [f32]) -> Pixels<'a> {
        let Shape { h, w, c } = self.input;
        let row_pitch = self.padded_row();
        if self.window == Window::POINT {
            return Pixels::new(&input[y * w * c..], c, c);
        }
        let Window {
            size,
            stride,
            pad: [top, left, ..],
        } = self.window;
        for (r, row) in scratch.chunks_exact_mut(row_pitch).take(size).enumerate() {
            match (y * stride + r).checked_sub(top).filter(|&y| y < h) {
                Some(y) => {
                    row[..left * c].fill(0.0);
                    row[left * c..][..w * c].copy_from_slice(&input[y * w * c..][..w * c]);
                    row[(left + w) * c..].fill(0.0);
                }
                None => row.fill(0.0),
            }
        }
        Pixels {
            values: scratch,
            pitch: stride * c,
            len: size * c,
            rows: size,
            row_pitch,
        }
    }
}
