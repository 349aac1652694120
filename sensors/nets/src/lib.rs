//! The model store, conversion to ONNX and tuned tract operators.
//!
//! [`Store`] fetches and checks model files. [`Network`] runs a pose network in tract.
//! [`Linear`] is one layer on the same tuned kernels, for a network that is run step by step.

mod error;
mod fetched;
mod graph;
mod model;
mod network;
mod onnx;
mod store;
mod tflite;
mod tuned;

pub use error::Error;
pub use fetched::Fetched;
pub use model::Model;
pub use network::{Engine, Network};
pub use store::{Progress, Store};
pub use tract_onnx;
pub use tuned::{Linear, isa_name, multiply_adds};
