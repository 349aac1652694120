//! Bilinear resizing between pixel centres.

use super::kernels::{self, Simd, Tap, Target};
use crate::graph::Shape;

pub(super) struct Resize {
    rows: Vec<Tap>,
    columns: Vec<Tap>,
    input_width: usize,
}

impl Resize {
    pub fn new(input: Shape, output: Shape) -> Self {
        Self {
            rows: taps(input.h, output.h),
            columns: taps(input.w, output.w),
            input_width: input.w,
        }
    }

    pub fn run<S: Simd>(&self, simd: S, input: &[f32], mut target: Target) {
        let row_len = self.input_width * target.channels;
        let w = self.columns.len();
        for (y, tap) in self.rows.iter().enumerate() {
            let rows = tap.at.map(|row| &input[row * row_len..][..row_len]);
            kernels::blend(
                simd,
                rows,
                tap.shares,
                &self.columns,
                target.pixels(y * w, w),
            );
        }
    }
}

fn taps(from: usize, to: usize) -> Vec<Tap> {
    let tap = |i: usize| {
        let position =
            ((i as f32 + 0.5) * from as f32 / to as f32 - 0.5).clamp(0.0, (from - 1) as f32);
        let first = position as usize;
        let share = position.fract();
        Tap {
            at: [first, (first + 1).min(from - 1)],
            shares: [1.0 - share, share],
        }
    };
    (0..to).map(tap).collect()
}
