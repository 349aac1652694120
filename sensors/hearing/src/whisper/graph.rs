//! Whisper's encoder and one pass of its decoder, as one tract model.
//!
//! The model has four inputs: the spectrogram's patches, a vector for each token, a mask of the
//! tokens that each may attend to, and a one-hot row that picks each token whose successor is to be
//! scored. It has three outputs: the last state of each picked token, the log-sum-exp of each one's
//! logits, and all the logits that follow each trunk.

use nets::tract_onnx::tract_core::internal::*;
use nets::tract_onnx::tract_core::ops::einsum::EinSum;
use nets::tract_onnx::tract_core::ops::nn::{Reduce, Reducer, Softmax, SoftmaxKind};
use nets::tract_onnx::tract_core::ops::{array::Slice, change_axes::AxisOp, math, nn};

use super::spectrogram::{PATCH, TAPS};
use super::{POSITIONS, TRUNKS, WIDTH, weights::Weights};

pub const TOKEN_VECTORS: &str = "decoder.embed_tokens.weight";
const LAYERS: usize = 4;
/// The width of one attention head.
const HEAD_WIDTH: usize = 64;

struct Builder<'a> {
    model: TypedModel,
    weights: &'a Weights,
}

type Wire = TractResult<OutletId>;

pub fn build(weights: &Weights) -> TractResult<Arc<TypedRunnableModel>> {
    let mut b = Builder {
        model: TypedModel::default(),
        weights,
    };
    let [tokens, scored] = ["tokens", "scored"].map(|name| b.model.sym(name).to_dim());
    let patches = b
        .model
        .add_source("patches", f32::fact([POSITIONS * TAPS, PATCH]))?;
    let mut text = b
        .model
        .add_source("vectors", f32::fact([tokens.clone(), WIDTH.into()]))?;
    let mask = b.model.add_source(
        "mask",
        f32::fact([1.into(), tokens.clone(), tokens.clone()]),
    )?;
    let picks = b.model.add_source("picks", f32::fact([scored, tokens]))?;

    let sound = b.encoder(patches)?;
    for layer in 0..LAYERS {
        text = b.layer(
            text,
            &format!("decoder.layers.{layer}"),
            Some((mask, sound)),
        )?;
    }
    let picked = b.product("st,tw->sw", picks, text)?;
    let states = b.norm(picked, "decoder.layer_norm")?;
    let vocabulary = b.weight(TOKEN_VECTORS)?;
    let logits = b.product("sw,vw->sv", states, vocabulary)?;
    let largest = b.wire(Reduce::new(tvec![1], Reducer::Max), &[logits])?;
    let shifted = b.wire(math::sub(), &[logits, largest])?;
    let odds = b.wire(math::exp(), &[shifted])?;
    let sum = b.wire(Reduce::new(tvec![1], Reducer::Sum), &[odds])?;
    let sum = b.wire(math::ln(), &[sum])?;
    let firsts = b.wire(Slice::new(0, 0, TRUNKS), &[logits])?;
    let totals = b.wire(math::add(), &[sum, largest])?;
    b.model.outputs = vec![states, totals, firsts];
    b.model.into_optimized()?.into_runnable()
}

impl Builder<'_> {
    /// Adds the encoder. Both of its convolutions are done as matrix products: the patches hold the
    /// first convolution's window for each tap of the second.
    fn encoder(&mut self, patches: OutletId) -> Wire {
        let first = self.linear(patches, "encoder.conv1")?;
        let first = self.wire(nn::gelu_exact::gelu_exact(), &[first])?;
        // The second convolution's very first tap lies before the sound, where it sees zeros.
        let inside: Vec<f32> = (0..POSITIONS * TAPS)
            .map(|tap| f32::from(tap > 0))
            .collect();
        let inside = self.constant(Tensor::from_shape(&[POSITIONS * TAPS, 1], &inside)?)?;
        let first = self.wire(math::mul(), &[first, inside])?;
        let taps = self.reshape(first, 0, &[POSITIONS * TAPS], &[POSITIONS, TAPS])?;
        let taps = self.wire(AxisOp::Move(1, 2), &[taps])?;
        let taps = self.reshape(taps, 1, &[WIDTH, TAPS], &[WIDTH * TAPS])?;
        let second = self.linear(taps, "encoder.conv2")?;
        let second = self.wire(nn::gelu_exact::gelu_exact(), &[second])?;
        let positions = self
            .weights
            .rows("encoder.embed_positions.weight", 0..POSITIONS)?;
        let positions = self.constant(positions)?;
        let mut sound = self.wire(math::add(), &[second, positions])?;
        for layer in 0..LAYERS {
            sound = self.layer(sound, &format!("encoder.layers.{layer}"), None)?;
        }
        self.norm(sound, "encoder.layer_norm")
    }

    /// Adds one transformer layer. For a layer of the decoder, `decoding` holds the mask and the
    /// encoded sound to attend to.
    fn layer(
        &mut self,
        mut x: OutletId,
        name: &str,
        decoding: Option<(OutletId, OutletId)>,
    ) -> Wire {
        let mask = decoding.map(|(mask, _)| mask);
        x = self.attention_block(x, None, mask, &format!("{name}.self_attn"))?;
        if let Some((_, sound)) = decoding {
            x = self.attention_block(x, Some(sound), None, &format!("{name}.encoder_attn"))?;
        }
        let normed = self.norm(x, &format!("{name}.final_layer_norm"))?;
        let wide = self.linear(normed, &format!("{name}.fc1"))?;
        let wide = self.wire(nn::gelu_exact::gelu_exact(), &[wide])?;
        let narrow = self.linear(wide, &format!("{name}.fc2"))?;
        self.wire(math::add(), &[x, narrow])
    }

    /// Normalises `x`, lets it attend to `source` or else to itself, and adds the result to `x`.
    fn attention_block(
        &mut self,
        x: OutletId,
        source: Option<OutletId>,
        mask: Option<OutletId>,
        name: &str,
    ) -> Wire {
        let normed = self.norm(x, &format!("{name}_layer_norm"))?;
        let attended = self.attention(normed, source.unwrap_or(normed), mask, name)?;
        self.wire(math::add(), &[x, attended])
    }

    fn attention(
        &mut self,
        query_source: OutletId,
        source: OutletId,
        mask: Option<OutletId>,
        name: &str,
    ) -> Wire {
        let mut heads = |x, part: &str| {
            let projected = self.linear(x, &format!("{name}.{part}_proj"))?;
            self.reshape(projected, 1, &[WIDTH], &[WIDTH / HEAD_WIDTH, HEAD_WIDTH])
        };
        let queries = heads(query_source, "q")?;
        let keys = heads(source, "k")?;
        let values = heads(source, "v")?;
        let scale = self.constant(tensor3(&[[[(HEAD_WIDTH as f32).sqrt().recip()]]]))?;
        let queries = self.wire(math::mul(), &[queries, scale])?;
        let mut affinities = self.product("qhd,khd->hqk", queries, keys)?;
        if let Some(mask) = mask {
            affinities = self.wire(math::add(), &[affinities, mask])?;
        }
        let attention_weights = self.wire(
            Softmax::new(tvec![2], None, SoftmaxKind::Softmax),
            &[affinities],
        )?;
        let mixed = self.product("hqk,khd->qhd", attention_weights, values)?;
        let joined = self.reshape(mixed, 1, &[WIDTH / HEAD_WIDTH, HEAD_WIDTH], &[WIDTH])?;
        self.linear(joined, &format!("{name}.out_proj"))
    }

    fn norm(&mut self, x: OutletId, name: &str) -> Wire {
        let sum = self.wire(Reduce::new(tvec![1], Reducer::Sum), &[x])?;
        let share = self.constant(tensor2(&[[(WIDTH as f32).recip()]]))?;
        let mean = self.wire(math::mul(), &[sum, share])?;
        let centred = self.wire(math::sub(), &[x, mean])?;
        let unit = self.wire(
            nn::RmsNorm {
                axis: 1,
                eps: rctensor0(1e-5f32),
            },
            &[centred],
        )?;
        let gain = self.weight(&format!("{name}.weight"))?;
        let scaled = self.wire(math::mul(), &[unit, gain])?;
        self.biased(scaled, name)
    }

    fn linear(&mut self, x: OutletId, name: &str) -> Wire {
        let weight = self.weight(&format!("{name}.weight"))?;
        let product = self.product("ti,oi->to", x, weight)?;
        self.biased(product, name)
    }

    fn biased(&mut self, x: OutletId, name: &str) -> Wire {
        let name = format!("{name}.bias");
        if !self.weights.has(&name) {
            return Ok(x);
        }
        let bias = self.weight(&name)?;
        self.wire(math::add(), &[x, bias])
    }

    fn product(&mut self, axes: &str, a: OutletId, b: OutletId) -> Wire {
        self.wire(EinSum::new(axes.parse()?, f32::datum_type()), &[a, b])
    }

    fn reshape(&mut self, x: OutletId, at: usize, from: &[usize], to: &[usize]) -> Wire {
        let [from, to] = [from, to].map(|sizes| sizes.iter().map(|size| size.to_dim()).collect());
        self.wire(AxisOp::Reshape(at, from, to), &[x])
    }

    fn weight(&mut self, name: &str) -> Wire {
        self.constant(self.weights.matrix(name)?)
    }

    fn constant(&mut self, tensor: Tensor) -> Wire {
        self.model
            .add_const(format!("n{}", self.model.nodes.len()), tensor)
    }

    fn wire(&mut self, op: impl Into<Box<dyn TypedOp>>, inputs: &[OutletId]) -> Wire {
        let name = format!("n{}", self.model.nodes.len());
        let outputs = self.model.wire_node(name, op, inputs)?;
        Ok(outputs[0])
    }
}
