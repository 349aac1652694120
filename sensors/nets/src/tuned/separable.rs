//! A depthwise convolution, with the dense ones before and after it.
//!
//! The pose networks widen a picture to six times its channels, filter each channel and narrow it
//! again. Here the wide pictures never exist whole. A few channels at a time, rows are widened into
//! a ring buffer that fits the first-level cache, and are filtered from there into a band of output
//! rows. Each band is narrowed while it is still in the second-level cache.

use std::ops::Range;

use super::dense::Dense;
use super::kernels::{self, Epilogue, MAX_VECTORS, Pixels, RowRing, Simd, Target};
use super::packed::{Packed, Panel, panels};
use crate::error::{Unsupported, require};
use crate::graph::{Filter, Shape, Window};

/// The most floats in a band of more than one row.
const BAND_FLOATS: usize = 64 * 1024;

pub(super) struct Separable {
    before: Option<(Dense, Epilogue)>,
    after: Option<(Epilogue, Dense)>,
    window: Window,
    /// The depthwise convolution's input and output.
    wide: Shape,
    filtered: Shape,
    weights: Packed<f32>,
    /// The channels that are worked on together. They are the panels of the convolution before.
    slices: Vec<Panel>,
    lanes: usize,
    band_rows: usize,
}

impl Separable {
    /// `before` is the convolution that widens the input, with the epilogue of its result. `after`
    /// is the epilogue of the depthwise result, with the 1×1 convolution that narrows it.
    pub fn new(
        before: Option<(Dense, Epilogue)>,
        filter: &Filter,
        wide: Shape,
        after: Option<(Epilogue, Dense)>,
        lanes: usize,
    ) -> Result<Self, Unsupported> {
        let Filter {
            window,
            weights,
            bias,
        } = filter;
        require!(
            kernels::has_depthwise(*window),
            "there is no tuned depthwise operator for {window:?}"
        );
        let filtered = window.output(wide, wide.c);
        let bands = if after.is_some() {
            filtered.len().div_ceil(BAND_FLOATS)
        } else {
            1
        };
        Ok(Self {
            before,
            after,
            window: *window,
            wide,
            filtered,
            weights: Packed::new(bias, window.size.pow(2), lanes, 1, |tap, channel| {
                weights[tap * wide.c + channel]
            }),
            slices: panels(wide.c, lanes, MAX_VECTORS),
            lanes,
            band_rows: filtered.h.div_ceil(bands),
        })
    }

    pub fn scratch_len(&self) -> usize {
        let before_len = match &self.before {
            Some((dense, _)) => dense.scratch_len(),
            None => 0,
        };
        self.rings_len() + self.band_len() + before_len
    }

    pub fn run<S: Simd>(&self, simd: S, input: &[f32], scratch: &mut [f32], mut target: Target) {
        let (rings, scratch) = scratch.split_at_mut(self.rings_len());
        let (band, scratch) = scratch.split_at_mut(self.band_len());
        let Some((epilogue, after)) = &self.after else {
            return self.filter(simd, input, 0..self.filtered.h, rings, scratch, target);
        };
        let Shape { h, w, c } = self.filtered;
        for top in (0..h).step_by(self.band_rows) {
            let rows = top..h.min(top + self.band_rows);
            let pixels = rows.len() * w;
            self.filter(
                simd,
                input,
                rows,
                rings,
                scratch,
                Target::new::<S>(band, self.pitch(), *epilogue, None),
            );
            let filtered = Pixels::new(band, c, self.pitch());
            after.multiply(simd, filtered, top * w, target.pixels(top * w, pixels));
        }
    }

    /// Computes `rows` of the depthwise convolution. The rings still hold what the rows before them
    /// read.
    fn filter<S: Simd>(
        &self,
        simd: S,
        input: &[f32],
        rows: Range<usize>,
        rings: &mut [f32],
        scratch: &mut [f32],
        mut target: Target,
    ) {
        let Window {
            size,
            stride,
            pad: [top, ..],
        } = self.window;
        let width = self.window.padded(self.wide).w;
        let w = self.filtered.w;
        // This gives the end of the input rows that the output rows up to `y` read.
        let read_by = |y: usize| (y * stride + size).saturating_sub(top).min(self.wide.h);
        for (index, slice) in self.slices.iter().enumerate() {
            let ring_start = if self.is_banded() {
                slice.vectors.start * self.ring_len()
            } else {
                0
            };
            let ring = &mut rings[ring_start..];
            let slot_len = slice.vectors.len() * width * S::LANES;
            let weights = self.weights.weights(slice.vectors.clone());
            // A band has room for whole vectors, which are quicker to write.
            let channels = if self.after.is_some() {
                slice.vectors.len() * S::LANES
            } else {
                slice.channels
            };
            let mut target = target.channels(slice.vectors.start, channels);
            let mut next = rows.start.checked_sub(1).map_or(0, read_by);
            let mut slot = (next + top) % size;
            for y in rows.clone() {
                while next < read_by(y) {
                    self.fill(
                        simd,
                        input,
                        next,
                        index,
                        &mut ring[slot * slot_len..][..slot_len],
                        scratch,
                    );
                    next += 1;
                    slot = if slot + 1 == size { 0 } else { slot + 1 };
                }
                let inside = top.saturating_sub(y * stride)
                    ..(top + self.wide.h).saturating_sub(y * stride).min(size);
                let ring = RowRing {
                    values: ring,
                    width,
                    top: y * stride,
                    rows: inside,
                };
                kernels::depthwise(
                    simd,
                    self.window,
                    &ring,
                    weights,
                    target.pixels((y - rows.start) * w, w),
                );
            }
        }
    }

    /// Puts one slice of the wide picture's row `y` in a slot of a ring.
    fn fill<S: Simd>(
        &self,
        simd: S,
        input: &[f32],
        y: usize,
        index: usize,
        slot: &mut [f32],
        scratch: &mut [f32],
    ) {
        let Shape { w, c, .. } = self.wide;
        let slice = &self.slices[index];
        let left = self.window.pad[1] * S::LANES;
        let plane = self.window.padded(self.wide).w * S::LANES;
        // Only the first use of a slot has to zero its padding, since later rows do not write
        // there.
        if y < self.window.size {
            for vector in 0..slice.vectors.len() {
                slot[vector * plane..][..left].fill(0.0);
                slot[vector * plane..][left + w * S::LANES..plane].fill(0.0);
            }
        }
        let values = &mut slot[left..];
        let channels = slice.channels;
        let epilogue = Epilogue::default();
        let target = Target {
            values,
            pixels: w,
            channels,
            pitch: S::LANES,
            plane,
            epilogue,
            residual: None,
        };
        match &self.before {
            Some((dense, epilogue)) => {
                let target = Target {
                    epilogue: *epilogue,
                    channels: slice.vectors.len() * S::LANES,
                    ..target
                };
                dense.row(simd, input, y, index, scratch, target);
            }
            None => {
                let values = &input[y * w * c + slice.vectors.start * S::LANES..];
                kernels::copy(simd, Pixels::new(values, channels, c), target);
            }
        }
    }

    /// Whether the output takes several bands. If so, each slice keeps a ring of its own. If not,
    /// the slices share one ring, which stays in the cache.
    fn is_banded(&self) -> bool {
        self.band_rows < self.filtered.h
    }

    /// A ring's floats for each vector of channels.
    fn ring_len(&self) -> usize {
        self.window.size * self.window.padded(self.wide).w * self.lanes
    }

    fn rings_len(&self) -> usize {
        let vectors = if self.is_banded() {
            self.pitch() / self.lanes
        } else {
            MAX_VECTORS
        };
        self.ring_len() * vectors
    }

    fn band_len(&self) -> usize {
        if self.after.is_some() {
            self.band_rows * self.filtered.w * self.pitch()
        } else {
            0
        }
    }

    /// The floats in one pixel of a band, which are its channels rounded up to whole vectors.
    fn pitch(&self) -> usize {
        self.wide.c.next_multiple_of(self.lanes)
    }
}
