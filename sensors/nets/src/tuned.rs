//! A [`Graph`] as a tract model made of our own channels-last operators.

mod dense;
mod fuse;
mod isa;
mod kernels;
mod linear;
mod operator;
mod packed;
mod peak;
mod resize;
mod separable;
mod simple;
mod sparse;
#[cfg(test)]
mod tests;
mod weights;
mod workspace;

use std::collections::BTreeMap;

use tract_onnx::prelude::*;

pub(crate) use self::isa::Isa;
use self::operator::Operator;
pub use self::{isa::isa_name, linear::Linear, peak::multiply_adds};
use crate::graph::Graph;

pub(crate) fn model(graph: &Graph, isa: Isa) -> TractResult<TypedModel> {
    let mut model = TypedModel::default();
    let input = model.add_source("input", f32::fact(graph.nodes[0].shape.nhwc()))?;
    let mut outlets = BTreeMap::from([(0, input)]);
    let workspace = Arc::default();
    for step in fuse::steps(graph, isa)? {
        let inputs: Vec<_> = step.inputs.iter().map(|id| outlets[id]).collect();
        let operator = Operator::new(step.layer, step.shape, isa, Arc::clone(&workspace));
        let outputs = model.wire_node(format!("layer{}", step.id), operator, &inputs)?;
        outlets.insert(step.id, outputs[0]);
    }
    model.outputs = graph.outputs.iter().map(|id| outlets[id]).collect();
    Ok(model)
}
