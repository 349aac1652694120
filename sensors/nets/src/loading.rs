//! Loads a pose network from the store.

use prost::Message;
use tract_onnx::pb::ModelProto;

use crate::network::engine_error;
use crate::stock::Stock;
use crate::{Error, Model, Network, PoseModels, Store, onnx};

/// Which operators a network is run with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Our own operators, with the instruction set that [`isa_name`](crate::isa_name) names.
    #[default]
    Tuned,
    /// tract's own operators, which are the reference for results and speed.
    Stock,
}

impl Network {
    /// Loads one of the three pose models.
    pub fn load(store: &Store, model: Model, engine: Engine) -> Result<Self, Error> {
        if model.spec().conversion.is_none() {
            return Err(Error::NotPose(model));
        }
        let proto = ModelProto::decode(&store.read(model)?[..]).map_err(engine_error(model))?;
        match engine {
            Engine::Tuned => Self::tuned(model, onnx::read(&proto).map_err(engine_error(model))?),
            Engine::Stock => {
                let stock = Stock::new(&proto).map_err(engine_error(model))?;
                Self::new(model, Box::new(stock), None)
            }
        }
    }
}

impl PoseModels for Store {
    fn load(&self, model: Model) -> Result<Network, Error> {
        Network::load(self, model, Engine::Tuned)
    }
}
