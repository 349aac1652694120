//! 1×1 convolutions whose weights are mostly zeros, as three quarters of the detector's are.
//!
//! The zeros follow no pattern, so a vector of channels can skip none of them. A tile of pixels is
//! therefore transposed, each weight is applied to all of them at once, and the sums are transposed
//! back.

use super::kernels::{self, ChannelGroup, MAX_PIXELS, SQUARE, Simd, Target, in_runs};
use crate::graph::{Filter, Shape, Window};

/// The floats of a transposed group of channels, which stay in the first-level cache.
const GROUP_FLOATS: usize = 6 * 1024;
/// With fewer multiply-adds than this for each float that is transposed, a dense convolution is
/// quicker.
const MIN_WORK_PER_FLOAT: usize = 40;

pub(super) struct Sparse {
    input: Shape,
    bias: Vec<f32>,
    groups: Vec<ChannelGroup>,
    lanes: usize,
}

impl Sparse {
    /// Whether `filter` is quicker as a sparse convolution than as a dense one.
    pub fn suits(filter: &Filter, input: Shape) -> bool {
        let Filter {
            window,
            weights,
            bias,
        } = filter;
        *window == Window::POINT
            && input.h * input.w >= SQUARE
            && weights.len() >= MIN_WORK_PER_FLOAT * (input.c + bias.len())
            && 3 * weights.iter().filter(|weight| **weight != 0.0).count() <= weights.len()
    }

    pub fn new(filter: &Filter, input: Shape, lanes: usize) -> Self {
        let count = input.c.div_ceil(GROUP_FLOATS / (MAX_PIXELS * lanes));
        let group = |at: usize| {
            let first = at * input.c / count;
            let end = (at + 1) * input.c / count;
            ChannelGroup::new(
                end - first,
                filter
                    .weights
                    .chunks_exact(input.c)
                    .map(|row| &row[first..]),
            )
        };
        Self {
            input,
            bias: filter.bias.clone(),
            groups: (0..count).map(group).collect(),
            lanes,
        }
    }

    pub fn scratch_len(&self) -> usize {
        GROUP_FLOATS + self.bias.len() * MAX_PIXELS * self.lanes
    }

    pub fn run<S: Simd>(&self, simd: S, input: &[f32], scratch: &mut [f32], mut target: Target) {
        let pixels = self.input.h * self.input.w;
        in_runs!(pixels.div_ceil(S::LANES), MAX_PIXELS, |vector, V| {
            let first = vector * S::LANES;
            let tile = target.pixels(first, (pixels - first).min(V * S::LANES));
            self.tile::<S, V>(simd, &input[first * self.input.c..], scratch, tile);
        });
    }

    /// Computes one tile of up to `V` vectors of pixels. Lanes beyond the target's pixels hold
    /// stale numbers, whose sums are never read.
    fn tile<S: Simd, const V: usize>(
        &self,
        simd: S,
        input: &[f32],
        scratch: &mut [f32],
        target: Target,
    ) {
        let (transposed, sums) = scratch.split_at_mut(GROUP_FLOATS);
        let pitch = V * S::LANES;
        let mut first = 0;
        for group in &self.groups {
            let from = (&input[first..], self.input.c);
            kernels::transpose(
                simd,
                [target.pixels, group.depth()],
                from,
                (transposed, pitch),
            );
            let bias = if first == 0 {
                Some(&self.bias[..])
            } else {
                None
            };
            group.add::<S, V>(simd, transposed, bias, sums);
            first += group.depth();
        }
        kernels::transpose(
            simd,
            [target.channels, target.pixels],
            (sums, pitch),
            (target.values, target.pitch),
        );
        kernels::apply_epilogue(simd, target);
    }
}
