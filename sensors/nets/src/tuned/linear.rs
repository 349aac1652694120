//! A fully connected layer that takes any number of rows.

use super::Isa;
use super::kernels::{Epilogue, MAX_VECTORS, Pixels, Portable, Simd, Target};
use super::packed::Packed;
use super::weights::Weights;

/// Multiplies rows of numbers by a matrix, and adds a bias.
pub struct Linear {
    inputs: usize,
    outputs: usize,
    weights: Weights,
    isa: Isa,
}

impl Linear {
    /// A layer with one output for each bias. `weight` gives the value for an input and an output.
    pub fn new(inputs: usize, bias: &[f32], weight: impl Fn(usize, usize) -> f32) -> Self {
        Self::on(Isa::chosen(), inputs, bias, weight)
    }

    fn on(isa: Isa, inputs: usize, bias: &[f32], weight: impl Fn(usize, usize) -> f32) -> Self {
        let packed = Packed::new(bias, inputs, isa.lanes(), MAX_VECTORS, weight);
        Self {
            inputs,
            outputs: bias.len(),
            weights: Weights::Single(packed),
            isa,
        }
    }

    /// The same layer in half the memory, if half precision changes none of its numbers.
    pub fn compact(mut self) -> Self {
        if let Weights::Single(single) = &self.weights
            && let Some(half) = single.to_half_precision()
        {
            self.weights = Weights::Half(half);
        }
        self
    }

    /// The outputs for each row of inputs. Rows lie one after another, and there is at least one.
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let mut output = vec![0.0; rows.len() / self.inputs * self.outputs];
        match self.isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => self.multiply(simd, rows, &mut output),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => self.multiply(simd, rows, &mut output),
            Isa::Portable => self.multiply(Portable, rows, &mut output),
        }
        output
    }

    fn multiply<S: Simd>(&self, simd: S, rows: &[f32], output: &mut [f32]) {
        let pixels = Pixels::new(rows, self.inputs, self.inputs);
        let target = Target::new::<S>(output, self.outputs, Epilogue::default(), None);
        self.weights.multiply(simd, pixels, 0, target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_and_precision_gives_the_plain_product() {
        let [inputs, outputs, count] = [13, 59, 11];
        let weight = |input: usize, output: usize| ((input * 7 + output * 3) % 11) as f32 - 5.0;
        let bias: Vec<f32> = (0..outputs).map(|output| output as f32).collect();
        let rows: Vec<f32> = (0..count * inputs).map(|at| (at % 17) as f32).collect();
        let mut expected = Vec::new();
        for row in rows.chunks(inputs) {
            for (output, bias) in bias.iter().enumerate() {
                let products = (0..inputs).map(|input| row[input] * weight(input, output));
                expected.push(bias + products.sum::<f32>());
            }
        }
        for isa in Isa::available() {
            let layer = Linear::on(isa, inputs, &bias, weight);
            assert_eq!(layer.apply(&rows), expected);
            let compact = layer.compact();
            assert!(matches!(compact.weights, Weights::Half(_)));
            assert_eq!(compact.apply(&rows), expected);
        }
    }

    #[test]
    fn a_layer_that_half_precision_would_change_is_kept_as_it_is() {
        let layer = Linear::new(1, &[0.0], |_, _| 0.1).compact();
        assert_eq!(layer.apply(&[1.0]), [0.1]);
    }
}
