//! The parts that Whisper's encoder and decoder are both made of.
//!
//! Each works on rows that lie one after another. A row stands for a token, or for a position in
//! the sound.

use nets::Linear;
use nets::tract_onnx::prelude::TractResult;
use nets::tract_onnx::tract_core::tract_linalg::routines::Func;

use super::weights::Weights;

/// The width of one attention head.
const HEAD_WIDTH: usize = 64;
/// What is added to the affinity of a row that must not be attended to.
pub const HIDDEN: f32 = -1e4;

/// Loads the layer called `name`. A convolution is loaded as a layer that reads a whole window.
pub fn linear(weights: &Weights, name: &str) -> TractResult<Linear> {
    let matrix = weights.whole(&format!("{name}.weight"))?;
    let outputs = weights.row_count(&format!("{name}.weight"))?;
    let inputs = matrix.len() / outputs;
    let bias = match format!("{name}.bias") {
        bias if weights.has(&bias) => weights.whole(&bias)?,
        _ => vec![0.0; outputs],
    };
    Ok(Linear::new(inputs, &bias, |input, output| {
        matrix[output * inputs + input]
    })
    .compact())
}

/// The names of the layers of `part`, which is the encoder or the decoder.
pub fn layer_names(weights: &Weights, part: &str) -> Vec<String> {
    let names = (0..).map(|layer| format!("{part}.layers.{layer}"));
    names
        .take_while(|name| weights.has(&format!("{name}.fc1.weight")))
        .collect()
}

pub fn gelu(values: &mut [f32]) -> TractResult<()> {
    let mut errors: Vec<f32> = values.iter().map(|value| value / 2f32.sqrt()).collect();
    Func::Erf.ew_f32()?.run(&mut errors)?;
    for (value, error) in values.iter_mut().zip(errors) {
        *value *= 0.5 * (1.0 + error);
    }
    Ok(())
}

pub fn add(sums: &mut [f32], values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}

/// Layer normalisation.
pub struct Norm {
    gains: Vec<f32>,
    biases: Vec<f32>,
}

impl Norm {
    pub fn load(weights: &Weights, name: &str) -> TractResult<Self> {
        Ok(Self {
            gains: weights.whole(&format!("{name}.weight"))?,
            biases: weights.whole(&format!("{name}.bias"))?,
        })
    }

    /// The length of a row.
    pub fn width(&self) -> usize {
        self.gains.len()
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let width = self.width() as f32;
        let mut normed = rows.to_vec();
        for row in normed.chunks_exact_mut(self.width()) {
            let mean = row.iter().sum::<f32>() / width;
            let variance = row.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / width;
            let scale = (variance + 1e-5).sqrt().recip();
            for ((value, gain), bias) in row.iter_mut().zip(&self.gains).zip(&self.biases) {
                *value = (*value - mean) * scale * gain + bias;
            }
        }
        normed
    }
}

/// The last block of each layer, which takes each row by itself.
pub struct FeedForward {
    norm: Norm,
    widen: Linear,
    narrow: Linear,
}

impl FeedForward {
    pub fn load(weights: &Weights, layer: &str) -> TractResult<Self> {
        Ok(Self {
            norm: Norm::load(weights, &format!("{layer}.final_layer_norm"))?,
            widen: linear(weights, &format!("{layer}.fc1"))?,
            narrow: linear(weights, &format!("{layer}.fc2"))?,
        })
    }

    pub fn update(&self, rows: &mut [f32]) -> TractResult<()> {
        let mut wide = self.widen.apply(&self.norm.apply(rows));
        gelu(&mut wide)?;
        add(rows, &self.narrow.apply(&wide));
        Ok(())
    }
}

/// The rows that can be attended to.
#[derive(Clone, Default)]
pub struct Memory {
    keys: Vec<f32>,
    values: Vec<f32>,
    /// For each row, the logarithm of the number of rows that it stands for.
    counts: Vec<f32>,
}

impl Memory {
    pub fn row_count(&self) -> usize {
        self.counts.len()
    }

    /// Takes out the rows from `first` on.
    pub fn split_off(&mut self, first: usize) -> Self {
        let start = first * self.width();
        Self {
            keys: self.keys.split_off(start),
            values: self.values.split_off(start),
            counts: self.counts.split_off(first),
        }
    }

    /// Adds the rows of `other` from `first` on.
    pub fn append(&mut self, other: &Self, first: usize) {
        let start = first * other.width();
        self.keys.extend(&other.keys[start..]);
        self.values.extend(&other.values[start..]);
        self.counts.extend(&other.counts[first..]);
    }

    pub fn let_each_stand_for(&mut self, count: usize) {
        self.counts.fill((count as f32).ln());
    }

    fn width(&self) -> usize {
        self.keys.len() / self.row_count()
    }
}

/// The block in which rows attend to other rows.
pub struct Attention {
    pub norm: Norm,
    queries: Linear,
    keys: Linear,
    values: Linear,
    output: Linear,
}

impl Attention {
    pub fn load(weights: &Weights, name: &str) -> TractResult<Self> {
        let projection = |part: &str| linear(weights, &format!("{name}.{part}_proj"));
        Ok(Self {
            norm: Norm::load(weights, &format!("{name}_layer_norm"))?,
            queries: projection("q")?,
            keys: projection("k")?,
            values: projection("v")?,
            output: projection("out")?,
        })
    }

    /// Adds `rows` to `memory`, each to stand for itself alone.
    pub fn memorise(&self, rows: &[f32], memory: &mut Memory) {
        memory.keys.extend(self.keys.apply(rows));
        memory.values.extend(self.values.apply(rows));
        memory
            .counts
            .resize(memory.keys.len() / self.norm.width(), 0.0);
    }

    /// Lays `memory` out for [`attend`](Self::attend).
    pub fn heads(&self, memory: &Memory) -> Vec<Head> {
        let width = self.norm.width();
        let scale = (HEAD_WIDTH as f32).sqrt().recip();
        let head = |first: usize| Head {
            affinities: Linear::new(HEAD_WIDTH, &memory.counts, |at, row| {
                scale * memory.keys[row * width + first + at]
            }),
            blend: Linear::new(memory.counts.len(), &[0.0; HEAD_WIDTH], |row, at| {
                memory.values[row * width + first + at]
            }),
        };
        (0..width).step_by(HEAD_WIDTH).map(head).collect()
    }

    /// What each of the `normed` rows takes from a memory. `mask` is empty, or has a number to add
    /// to the affinity of each row for each row of the memory.
    pub fn attend(&self, normed: &[f32], heads: &[Head], mask: &[f32]) -> TractResult<Vec<f32>> {
        let width = self.norm.width();
        let queries = self.queries.apply(normed);
        let mut joined = vec![0.0; normed.len()];
        for (first, head) in (0..width).step_by(HEAD_WIDTH).zip(heads) {
            let columns = first..first + HEAD_WIDTH;
            let own: Vec<&[f32]> = queries
                .chunks(width)
                .map(|row| &row[columns.clone()])
                .collect();
            let mut affinities = head.affinities.apply(&own.concat());
            add(&mut affinities, mask);
            softmax(&mut affinities, own.len())?;
            let blended = head.blend.apply(&affinities);
            for (row, part) in joined.chunks_mut(width).zip(blended.chunks(HEAD_WIDTH)) {
                row[columns.clone()].copy_from_slice(part);
            }
        }
        Ok(self.output.apply(&joined))
    }
}

/// One attention head's share of a [`Memory`].
pub struct Head {
    affinities: Linear,
    blend: Linear,
}

/// Turns each of `count` rows of logits into probabilities.
fn softmax(rows: &mut [f32], count: usize) -> TractResult<()> {
    let largest = Func::ReduceMax.reduce_f32()?;
    let exponentials = Func::Softmax2.map_reduce_f32()?;
    for row in rows.chunks_mut(rows.len() / count) {
        let most = largest.run(row)?;
        let share = exponentials.run_with_params(row, most)?.recip();
        for value in row {
            *value *= share;
        }
    }
    Ok(())
}
