//! A pose network, ready to run.

use std::fmt::Display;

use crate::graph::{Filter, Graph};
use crate::session::Session;
use crate::tuned::{Isa, Plan};
use crate::{Error, Model, pins, tflite};

/// Whatever holds the pose models: the store, or in the studio the bytes of their files.
pub trait PoseModels: Send + 'static {
    /// Makes `model` ready to run on the tuned operators.
    fn load(&self, model: Model) -> Result<Network, Error>;
}

/// A pose network with its input and latest outputs. All are channels-last (NHWC).
///
/// | Model | Input | Outputs |
/// |---|---|---|
/// | landmarks | 256×256×3 | landmarks 195, flag 1, what [`heat`](Self::heat) reads, world 117 |
/// | detector | 224×224×3 | boxes 2254×12, scores 2254 |
pub struct Network {
    model: Model,
    session: Box<dyn Session>,
    /// The heatmap's last layer, if it was taken out of the graph. [`heat`](Self::heat) then
    /// computes it only for the values that are read.
    heatmap_layer: Option<Filter>,
}

const HEATMAP_OUTPUT: usize = 2;
const HEATMAP_CHANNELS: usize = 39;

impl Network {
    /// Loads a pose model from its makers' file, for the tuned operators.
    pub fn from_original(model: Model, file: &[u8]) -> Result<Self, Error> {
        let Some(conversion) = &model.spec().conversion else {
            return Err(Error::NotPose(model));
        };
        if !pins::is_pinned(model, file) {
            return Err(Error::NotOriginal(model));
        }
        let graph = tflite::read(file, conversion.outputs).map_err(engine_error(model))?;
        Self::tuned(model, graph)
    }

    pub(crate) fn tuned(model: Model, mut graph: Graph) -> Result<Self, Error> {
        let heatmap_layer = graph.take_pointwise_ending(HEATMAP_OUTPUT);
        let plan = Plan::new(&graph.pruned(), Isa::chosen()).map_err(engine_error(model))?;
        Self::new(model, Box::new(plan), heatmap_layer)
    }

    pub(crate) fn new(
        model: Model,
        session: Box<dyn Session>,
        heatmap_layer: Option<Filter>,
    ) -> Result<Self, Error> {
        let mut network = Self {
            model,
            session,
            heatmap_layer,
        };
        // The first run is slow, since it touches the network's memory for the first time. Making
        // it now keeps it from delaying a frame.
        network.run()?;
        Ok(network)
    }

    /// The picture that the next run reads. It starts as zeros, and a run leaves it as it is.
    pub fn input_mut(&mut self) -> &mut [f32] {
        self.session.input_mut()
    }

    /// Computes the outputs from the input, on this thread.
    pub fn run(&mut self) -> Result<(), Error> {
        self.session.run().map_err(engine_error(self.model))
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

/// Gives the function that turns any cause into the error that `model` cannot run.
pub(crate) fn engine_error<Cause: Display>(model: Model) -> impl FnOnce(Cause) -> Error {
    move |cause| Error::Engine {
        model,
        cause: format!("{cause:#}"),
    }
}
