//! The model store, conversion to ONNX and tuned operators.
//!
//! [`Store`] fetches and checks model files. [`Network`] runs a pose network.
//! [`Linear`] is one layer on the same tuned kernels, for a network that is run step by step.
//!
//! As WebAssembly, for the studio, the crate has neither the store nor tract.
#![cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "only the store reads where a model comes from")
)]

mod error;
mod fetched;
mod graph;
#[cfg(not(target_family = "wasm"))]
mod loading;
mod model;
mod network;
#[cfg(not(target_family = "wasm"))]
mod onnx;
mod pins;
mod session;
#[cfg(not(target_family = "wasm"))]
mod stock;
#[cfg(not(target_family = "wasm"))]
mod store;
mod tflite;
mod tuned;

pub use error::Error;
pub use fetched::Fetched;
pub use model::Model;
pub use network::{Network, PoseModels};
pub use tuned::{Linear, isa_name, multiply_adds};
#[cfg(not(target_family = "wasm"))]
pub use {
    loading::Engine,
    store::{Progress, Store},
    tract_onnx,
};
