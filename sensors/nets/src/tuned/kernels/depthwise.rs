//! One row of a depthwise convolution.

use std::ops::Range;

use super::{MAX_PIXELS, Simd, Target, in_runs};
use crate::graph::Window;

/// A ring buffer of the input rows under a window, padded with zeros at left and right.
///
/// Row `r` of the window is in slot `(top + r) % size`. A slot holds one plane for each vector of
/// channels, and a plane holds `width` vectors.
pub(crate) struct RowRing<'a> {
    pub values: &'a [f32],
    pub width: usize,
    pub top: usize,
    /// The window's rows that lie inside the picture. The others add nothing.
    pub rows: Range<usize>,
}

/// Whether there is a kernel for this window.
pub(crate) fn has_depthwise(window: Window) -> bool {
    matches!((window.size, window.stride), (3 | 5, 1 | 2))
}

/// Fills `target` from `ring`. For each vector of channels, `weights` holds the bias and then each
/// tap.
pub(crate) fn depthwise<S: Simd>(
    simd: S,
    window: Window,
    ring: &RowRing,
    weights: &[f32],
    target: Target,
) {
    match (window.size, window.stride) {
        (3, 1) => row::<S, 3, 1>(simd, ring, weights, target),
        (3, 2) => row::<S, 3, 2>(simd, ring, weights, target),
        (5, 1) => row::<S, 5, 1>(simd, ring, weights, target),
        (5, 2) => row::<S, 5, 2>(simd, ring, weights, target),
        _ => unreachable!("`has_depthwise` refuses {window:?}"),
    }
}

fn row<S: Simd, const SIZE: usize, const STRIDE: usize>(
    simd: S,
    ring: &RowRing,
    weights: &[f32],
    mut target: Target,
) {
    let vectors = target.check::<S>();
    let plane = ring.width * S::LANES;
    let filter_len = (SIZE * SIZE + 1) * S::LANES;
    assert!(weights.len() >= vectors * filter_len && ring.values.len() >= SIZE * vectors * plane);
    assert!((target.pixels - 1) * STRIDE + SIZE <= ring.width && ring.rows.end <= SIZE);
    let mut slots = [0; SIZE];
    for r in 0..SIZE {
        slots[r] = (ring.top + r) % SIZE * vectors * plane;
    }
    simd.enter(
        #[inline(always)]
        || {
            for vector in 0..vectors {
                in_runs!(target.pixels, MAX_PIXELS, |first, P| {
                    // SAFETY: the run lies within the target's pixels, whose windows the ring was
                    // checked to hold.
                    unsafe {
                        let input = ring
                            .values
                            .as_ptr()
                            .add(vector * plane + first * STRIDE * S::LANES);
                        let weights = weights.as_ptr().add(vector * filter_len);
                        let sums = strip::<S, SIZE, STRIDE, P>(
                            simd,
                            input,
                            &slots,
                            ring.rows.clone(),
                            weights,
                        );
                        target.put(simd, first, vector, sums);
                    }
                });
            }
        },
    );
}

/// Computes one vector of channels for `P` neighbouring pixels. Once the loops are unrolled,
/// neighbouring windows share their loads.
///
/// # Safety
/// `rows.end` is at most `SIZE`. At each of the offsets in `slots`, `input` has the vectors of `P`
/// windows. `weights` points to one whole filter.
#[inline(always)]
unsafe fn strip<S: Simd, const SIZE: usize, const STRIDE: usize, const P: usize>(
    simd: S,
    input: *const f32,
    slots: &[usize; SIZE],
    rows: Range<usize>,
    weights: *const f32,
) -> [[S::Vector; 1]; P] {
    // SAFETY: the loops stay within the windows and the filter that the caller vouches for.
    unsafe {
        let mut sums = [[simd.load(weights, S::LANES)]; P];
        for r in rows {
            let input = input.add(*slots.get_unchecked(r));
            let mut taps = [simd.splat(0.0); SIZE];
            for t in 0..SIZE {
                taps[t] = simd.load(weights.add((1 + r * SIZE + t) * S::LANES), S::LANES);
            }
            for p in 0..P {
                for t in 0..SIZE {
                    let value = simd.load(input.add((p * STRIDE + t) * S::LANES), S::LANES);
                    sums[p][0] = simd.mul_add(value, taps[t], sums[p][0]);
                }
            }
        }
        sums
    }
}
