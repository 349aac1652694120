//! Weights in the order in which the kernels read them.

use std::ops::Range;

use half::f16;
use half::slice::HalfFloatSliceExt;

use super::aligned::Aligned;

/// A matrix with one column for each output channel, cut into panels of whole vectors. A panel is a
/// row of biases and then the matrix's rows, each padded with zeros.
pub(super) struct Packed<W> {
    values: Aligned<W>,
    panels: Vec<Panel>,
}

/// Some neighbouring channels, which a kernel works on together.
#[derive(Clone)]
pub(super) struct Panel {
    pub vectors: Range<usize>,
    pub channels: usize,
    span: Range<usize>,
}

/// Divides `channels` among panels of at most `max_vectors` vectors. The panels are as even as
/// possible, since a narrow one is slow.
pub(super) fn panels(channels: usize, lanes: usize, max_vectors: usize) -> Vec<Panel> {
    let vectors = channels.div_ceil(lanes);
    let count = vectors.div_ceil(max_vectors);
    let panel = |i: usize| {
        let vectors = i * vectors / count..(i + 1) * vectors / count;
        Panel {
            channels: channels.min(vectors.end * lanes) - vectors.start * lanes,
            vectors,
            span: 0..0,
        }
    };
    (0..count).map(panel).collect()
}

impl Packed<f32> {
    /// Packs a matrix of `rows` rows. `weight` gives the value for a row and a channel.
    pub fn new(
        bias: &[f32],
        rows: usize,
        lanes: usize,
        max_vectors: usize,
        weight: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let mut panels = panels(bias.len(), lanes, max_vectors);
        let mut values = Aligned::zeros((rows + 1) * bias.len().next_multiple_of(lanes));
        for panel in &mut panels {
            let first = panel.vectors.start * lanes;
            let width = panel.vectors.len() * lanes;
            panel.span = first * (rows + 1)..(first + width) * (rows + 1);
            for (r, row) in values[panel.span.clone()]
                .chunks_exact_mut(width)
                .enumerate()
            {
                for (value, channel) in row.iter_mut().zip(first..bias.len()) {
                    *value = if r == 0 {
                        bias[channel]
                    } else {
                        weight(r - 1, channel)
                    };
                }
            }
        }
        Self { values, panels }
    }

    /// The same weights in half precision, or `None` if that would change any of them.
    pub fn to_half_precision(&self) -> Option<Packed<f16>> {
        let mut values = Aligned::<f16>::zeros(self.values.len());
        values.convert_from_f32_slice(&self.values);
        if values.to_f32_vec() != *self.values {
            return None;
        }
        Some(Packed {
            values,
            panels: self.panels.clone(),
        })
    }
}

impl<W> Packed<W> {
    pub fn panels(&self) -> &[Panel] {
        &self.panels
    }

    /// The weights of the panels with these indices.
    pub fn weights(&self, panels: Range<usize>) -> &[W] {
        &self.values[self.panels[panels.start].span.start..self.panels[panels.end - 1].span.end]
    }
}
