//! A pose network, ready to run.

use prost::Message;
use tract_onnx::pb::ModelProto;
use tract_onnx::prelude::*;
use tract_onnx::tract_core::internal::{TypedSimpleState, format_err};

use crate::graph::{Filter, Graph};
use crate::tuned::{self, Isa};
use crate::{Error, Model, Store, onnx};

/// Which operators tract runs a network with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Our own operators, with the instruction set that [`isa_name`](crate::isa_name) names.
    #[default]
    Tuned,
    /// tract's own operators, which are the reference for results and speed.
    Stock,
}

/// A pose network with its input and latest outputs. All are channels-last (NHWC).
///
/// | Model | Input | Outputs |
/// |---|---|---|
/// | landmarks | 256×256×3 | landmarks 195, flag 1, what [`heat`](Self::heat) reads, world 117 |
/// | detector | 224×224×3 | boxes 2254×12, scores 2254 |
pub struct Network {
    model: Model,
    session: Session,
    /// The heatmap's last layer, if it was taken out of the graph. [`heat`](Self::heat) then
    /// computes it only for the values that are read.
    heatmap_layer: Option<Filter>,
}

const HEATMAP_OUTPUT: usize = 2;
const HEATMAP_CHANNELS: usize = 39;

impl Network {
    /// Loads one of the three pose models.
    pub fn load(store: &Store, model: Model, engine: Engine) -> Result<Self, Error> {
        if model.spec().conversion.is_none() {
            return Err(Error::NotPose(model));
        }
        let bytes = store.read(model)?;
        let build = || {
            let proto = ModelProto::decode(&bytes[..])?;
            drop(bytes);
            match engine {
                Engine::Tuned => {
                    let mut graph = onnx::read(&proto)?;
                    let heatmap_layer = graph.take_pointwise_ending(HEATMAP_OUTPUT);
                    let session = Session::tuned(&graph.pruned(), Isa::chosen())?;
                    Ok((session, heatmap_layer))
                }
                Engine::Stock => Ok((Session::stock(&proto)?, None)),
            }
        };
        let (session, heatmap_layer) =
            build().map_err(|cause: TractError| engine_error(model, &cause))?;
        let mut network = Self {
            model,
            session,
            heatmap_layer,
        };
        // The first run allocates the network's memory. Doing that now keeps it from delaying a
        // frame.
        network.run()?;
        Ok(network)
    }

    /// The picture that the next run reads. It starts as zeros, and a run leaves it as it is.
    pub fn input_mut(&mut self) -> &mut [f32] {
        self.session.input_mut()
    }

    /// Computes the outputs from the input, on this thread.
    pub fn run(&mut self) -> Result<(), Error> {
        self.session
            .run()
            .map_err(|cause| engine_error(self.model, &cause))
    }

    /// Output `index` of the latest run. Empty if there is no such output, or that run failed.
    pub fn output(&self, index: usize) -> &[f32] {
        self.session.output(index)
    }

    /// One `channel` of one `cell` of a landmark network's 64×64 heatmap. Values are computed on
    /// demand, since the tracker reads only about one in ninety.
    pub fn heat(&self, cell: usize, channel: usize) -> f32 {
        let values = self.output(HEATMAP_OUTPUT);
        let Some(Filter { weights, bias, .. }) = &self.heatmap_layer else {
            return values[cell * HEATMAP_CHANNELS + channel];
        };
        let depth = weights.len() / bias.len();
        let products = values[cell * depth..][..depth]
            .iter()
            .zip(&weights[channel * depth..]);
        bias[channel] + products.map(|(value, weight)| value * weight).sum::<f32>()
    }
}

fn engine_error(model: Model, cause: &TractError) -> Error {
    Error::Engine {
        model,
        cause: format!("{cause:#}"),
    }
}

/// A tract plan with one input, whose memory is used again for every run.
pub(crate) struct Session {
    state: TypedSimpleState,
    input: Arc<Tensor>,
    outputs: TVec<TValue>,
}

impl Session {
    pub fn tuned(graph: &Graph, isa: Isa) -> TractResult<Self> {
        Self::new(tuned::model(graph, isa)?)
    }

    pub fn stock(proto: &ModelProto) -> TractResult<Self> {
        Self::new(
            tract_onnx::onnx()
                .model_for_proto_model(proto)?
                .into_optimized()?,
        )
    }

    fn new(model: TypedModel) -> TractResult<Self> {
        let shape = model
            .input_fact(0)?
            .shape
            .as_concrete()
            .ok_or_else(|| format_err!("no fixed input size"))?;
        let input = Arc::new(Tensor::zero::<f32>(shape)?);
        Ok(Self {
            state: model.into_runnable()?.spawn()?,
            input,
            outputs: tvec![],
        })
    }

    pub fn input_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(Arc::make_mut(&mut self.input).as_bytes_mut())
    }

    pub fn run(&mut self) -> TractResult<()> {
        // Letting go of the last outputs frees their memory for this run.
        self.outputs.clear();
        self.outputs = self.state.run(tvec![self.input.clone().into_tvalue()])?;
        Ok(())
    }

    pub fn output(&self, index: usize) -> &[f32] {
        self.outputs
            .get(index)
            .map_or(&[], |tensor| bytemuck::cast_slice(tensor.as_bytes()))
    }
}
