//! A [`Graph`](crate::graph::Graph) as standard ONNX, and back.
//!
//! ONNX convolutions want channels first. The file transposes its input and outputs, so that it is
//! channels-last from outside, like the TFLite original and our own operators.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
