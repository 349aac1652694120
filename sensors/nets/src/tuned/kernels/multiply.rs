//! Multiplies pixels by a panel of weights, which is the work of every dense convolution.

use std::hint::black_box;

use half::f16;

use super::{MAX_PIXELS, Simd, Target, in_runs};

/// The most vectors of channels in a panel. Three vectors of weights and one broadcast value leave
/// the other registers free for the sums.
pub(crate) const MAX_VECTORS: usize = 3;

/// How many bytes of the next panel are prefetched at each step of a tile. This is about as fast as
/// memory can deliver them.
const PREFETCH_STEP: usize = 32;

/// Pixels that start `pitch` floats apart. Each is `rows` runs of `len` floats, which start
/// `row_pitch` apart.
#[derive(Clone, Copy)]
pub(crate) struct Pixels<'a> {
    pub values: &'a [f32],
    pub pitch: usize,
    pub len: usize,
    pub rows: usize,
    pub row_pitch: usize,
}

impl<'a> Pixels<'a> {
    /// Pixels of `len` neighbouring floats.
    pub fn new(values: &'a [f32], len: usize, pitch: usize) -> Self {
        Self {
            values,
            pitch,
            len,
            rows: 1,
            row_pitch: 0,
        }
    }

    /// Panics unless the first `count` pixels lie inside the slice.
    pub(super) fn check(&self, count: usize) {
        assert!(count > 0 && self.rows > 0);
        assert!(
            (count - 1) * self.pitch + (self.rows - 1) * self.row_pitch + self.len
                <= self.values.len()
        );
    }
}

/// A number as a panel stores it.
pub(crate) trait Weight: Copy {
    /// # Safety
    /// A whole vector of weights can be read at `from`.
    unsafe fn load<S: Simd>(simd: S, from: *const Self) -> S::Vector;
}

impl Weight for f32 {
    #[inline(always)]
    unsafe fn load<S: Simd>(simd: S, from: *const Self) -> S::Vector {
        // SAFETY: the caller meets this function's safety requirements.
        unsafe { simd.load(from, S::LANES) }
    }
}

impl Weight for f16 {
    #[inline(always)]
    unsafe fn load<S: Simd>(simd: S, from: *const Self) -> S::Vector {
        // SAFETY: the caller meets this function's safety requirements.
        unsafe { simd.load_half_precision(from) }
    }
}

/// Fills `target` with `input` times `panel`, which holds a row of biases and then one for each
/// float of a pixel.
///
/// `done` is the number of pixels that have been through this panel already. The first tiles
/// prefetch the panel after it, since a network's weights do not stay in the cache from one frame
/// to the next.
pub(crate) fn multiply<S: Simd, W: Weight>(
    simd: S,
    input: Pixels,
    panel: &[W],
    done: usize,
    target: Target,
) {
    match target.check::<S>() {
        1 => columns::<S, W, 1>(simd, input, panel, done, target),
        2 => columns::<S, W, 2>(simd, input, panel, done, target),
        3 => columns::<S, W, 3>(simd, input, panel, done, target),
        vectors => unreachable!("a panel of {vectors} vectors"),
    }
}

fn columns<S: Simd, W: Weight, const V: usize>(
    simd: S,
    input: Pixels,
    panel: &[W],
    done: usize,
    mut target: Target,
) {
    let depth = input.rows * input.len;
    let bytes = size_of_val(panel);
    assert!(panel.len() == (depth + 1) * V * S::LANES);
    input.check(target.pixels);
    simd.enter(
        #[inline(always)]
        || {
            let most = MAX_PIXELS.min(S::SUMS / V);
            in_runs!(target.pixels, most, |first, P| {
                let fetched = (done + first) / most * depth * PREFETCH_STEP;
                let ahead = panel
                    .as_ptr()
                    .cast::<u8>()
                    .wrapping_add(if fetched < bytes { bytes + fetched } else { 0 });
                // SAFETY: the run lies within the target's pixels, for which input, panel and
                // target are checked.
                unsafe {
                    let sums = tile::<S, W, P, V>(simd, input, first, panel.as_ptr(), ahead);
                    target.put(simd, first, 0, sums);
                }
            });
        },
    );
}

/// Computes `V` vectors of channels for `P` pixels, while it prefetches from `ahead`.
///
/// # Safety
/// `input` has `P` pixels from `first` on. `weights` has a row of `V` vectors for the biases, and
/// another such row for each float of a pixel.
#[inline(always)]
unsafe fn tile<S: Simd, W: Weight, const P: usize, const V: usize>(
    simd: S,
    input: Pixels,
    first: usize,
    mut weights: *const W,
    ahead: *const u8,
) -> [[S::Vector; V]; P] {
    let mut pixels = [input.values.as_ptr(); P];
    for p in 0..P {
        pixels[p] = pixels[p].wrapping_add((first + p) * input.pitch);
    }
    // If the compiler can see the pitch, it recomputes each address at every step, and does so on
    // the execution ports that the multiplications need.
    let pixels = black_box(pixels);
    // SAFETY: the loops stay within the pixels and rows that the caller vouches for.
    unsafe {
        let mut row = [simd.splat(0.0); V];
        for v in 0..V {
            row[v] = W::load(simd, weights.add(v * S::LANES));
        }
        let mut sums = [row; P];
        for r in 0..input.rows {
            for k in r * input.row_pitch..r * input.row_pitch + input.len {
                simd.prefetch(ahead.wrapping_add(k * PREFETCH_STEP));
                weights = weights.add(V * S::LANES);
                for v in 0..V {
                    row[v] = W::load(simd, weights.add(v * S::LANES));
                }
                for p in 0..P {
                    let value = simd.splat(*pixels[p].add(k));
                    for v in 0..V {
                        sums[p][v] = simd.mul_add(value, row[v], sums[p][v]);
                    }
                }
            }
        }
        sums
    }
}
