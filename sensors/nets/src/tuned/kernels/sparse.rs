//! The loops of a convolution that skips its zero weights. They hold pixels in a vector's lanes,
//! not channels.

use super::{SQUARE, Simd, Target};

/// A weight that is not zero, and the input channel that it reads, counted from the start of its
/// group.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub channel: u32,
    pub weight: f32,
}

/// Writes `rows` rows of `columns` floats as columns. Each pitch is the distance between the rows
/// of its slice.
pub(crate) fn transpose<S: Simd>(
    simd: S,
    [rows, columns]: [usize; 2],
    (from, from_pitch): (&[f32], usize),
    (to, to_pitch): (&mut [f32], usize),
) {
    assert!(rows >= SQUARE && columns >= SQUARE);
    assert!(
        (rows - 1) * from_pitch + columns <= from.len()
            && (columns - 1) * to_pitch + rows <= to.len()
    );
    // The last square overlaps the one before it, so that every square is whole.
    let starts =
        |len: usize| (0..len.div_ceil(SQUARE)).map(move |at| (at * SQUARE).min(len - SQUARE));
    simd.enter(
        #[inline(always)]
        || {
            for row in starts(rows) {
                for column in starts(columns) {
                    // SAFETY: the square lies within the rows and columns, for which both slices
                    // are checked.
                    unsafe {
                        let from = from.as_ptr().add(row * from_pitch + column);
                        simd.transpose(
                            from,
                            from_pitch,
                            to.as_mut_ptr().add(column * to_pitch + row),
                            to_pitch,
                        );
                    }
                }
            }
        },
    );
}

/// The terms of every output channel that read one group of input channels.
pub(crate) struct ChannelGroup {
    terms: Vec<Term>,
    /// How many of them belong to each output channel.
    counts: Vec<u32>,
    depth: usize,
}

impl ChannelGroup {
    /// Takes each output channel's weights for the group's `depth` input channels.
    pub fn new<'a>(depth: usize, rows: impl Iterator<Item = &'a [f32]>) -> Self {
        let mut terms = Vec::new();
        let mut counts = Vec::new();
        for row in rows {
            let before = terms.len();
            let all = (0..)
                .zip(&row[..depth])
                .map(|(channel, &weight)| Term { channel, weight });
            terms.extend(all.filter(|term| term.weight != 0.0));
            counts.push((terms.len() - before) as u32);
        }
        terms.shrink_to_fit();
        Self {
            terms,
            counts,
            depth,
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Applies the group's weights to `input`, and adds the products to `sums`. If `bias` is given,
    /// the sums start from it instead. `input` and `sums` have `V` vectors for each channel.
    pub fn add<S: Simd, const V: usize>(
        &self,
        simd: S,
        input: &[f32],
        bias: Option<&[f32]>,
        sums: &mut [f32],
    ) {
        let pitch = V * S::LANES;
        assert!(input.len() >= self.depth * pitch && sums.len() >= self.counts.len() * pitch);
        simd.enter(
            #[inline(always)]
            || {
                let mut rest = &self.terms[..];
                for (channel, &count) in self.counts.iter().enumerate() {
                    let (terms, later) = rest.split_at(count as usize);
                    rest = later;
                    // SAFETY: a term's channel is below the depth, and both slices are checked for
                    // their channels.
                    unsafe {
                        let to = sums.as_mut_ptr().add(channel * pitch);
                        let mut row = [simd.splat(bias.map_or(0.0, |bias| bias[channel])); V];
                        for v in 0..if bias.is_none() { V } else { 0 } {
                            row[v] = simd.load(to.add(v * S::LANES), S::LANES);
                        }
                        for term in terms {
                            let from = input.as_ptr().add(term.channel as usize * pitch);
                            let weight = simd.splat(term.weight);
                            for v in 0..V {
                                row[v] = simd.mul_add(
                                    weight,
                                    simd.load(from.add(v * S::LANES), S::LANES),
                                    row[v],
                                );
                            }
                        }
                        for v in 0..V {
                            simd.store(to.add(v * S::LANES), S::LANES, row[v]);
                        }
                    }
                }
            },
        );
    }
}

/// Applies the target's epilogue to the values that the target already holds.
pub(crate) fn apply_epilogue<S: Simd>(simd: S, mut target: Target) {
    let vectors = target.check::<S>();
    simd.enter(
        #[inline(always)]
        || {
            for pixel in 0..target.pixels {
                for vector in 0..vectors {
                    let lanes = S::LANES.min(target.channels - vector * S::LANES);
                    // SAFETY: these lanes are channels of a pixel that the target was checked to
                    // hold.
                    unsafe {
                        let from = target
                            .values
                            .as_ptr()
                            .add(pixel * target.pitch + vector * target.plane);
                        target.put(simd, pixel, vector, [[simd.load(from, lanes)]]);
                    }
                }
            }
        },
    );
}
