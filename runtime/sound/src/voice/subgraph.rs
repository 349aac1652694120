//! Extracts a part of an ONNX graph, to be run by itself.

use std::collections::HashSet;
use std::sync::Arc;

use nets::tract_onnx::pb::tensor_proto::DataType;
use nets::tract_onnx::pb::tensor_shape_proto::{Dimension, dimension};
use nets::tract_onnx::pb::{
    GraphProto, ModelProto, TensorShapeProto, TypeProto, ValueInfoProto, type_proto,
};
use nets::tract_onnx::prelude::*;

/// The part of `whole` that computes `outputs` from `inputs`, ready to run.
pub(super) fn subgraph(
    whole: &ModelProto,
    inputs: Vec<ValueInfoProto>,
    outputs: &[&str],
) -> TractResult<Arc<TypedRunnableModel>> {
    let graph = whole
        .graph
        .as_ref()
        .ok_or_else(|| TractError::msg("it holds no graph"))?;
    let is_given = |name: &str| inputs.iter().any(|input| input.name == name);
    let mut needed: HashSet<&str> = outputs.iter().copied().collect();
    let mut nodes = Vec::new();
    // ONNX lists each node after those that feed it, so one pass backwards finds them all.
    for node in graph.node.iter().rev() {
        let is_needed = node
            .output
            .iter()
            .any(|name| needed.contains(name.as_str()));
        if !is_needed {
            continue;
        }
        for name in &node.input {
            if !is_given(name) {
                needed.insert(name);
            }
        }
        nodes.push(node.clone());
    }
    for name in outputs {
        let mut computed = nodes.iter().flat_map(|node| &node.output);
        if !computed.any(|output| output == name) {
            return Err(TractError::msg(format!("it does not compute {name}")));
        }
    }
    nodes.reverse();
    let part = GraphProto {
        node: nodes,
        initializer: graph
            .initializer
            .iter()
            .filter(|weight| needed.contains(weight.name.as_str()))
            .cloned()
            .collect(),
        input: inputs,
        output: outputs
            .iter()
            .map(|&name| ValueInfoProto {
                name: name.into(),
                ..Default::default()
            })
            .collect(),
        ..Default::default()
    };
    let model = ModelProto {
        ir_version: whole.ir_version,
        opset_import: whole.opset_import.clone(),
        graph: Some(part),
        ..Default::default()
    };
    onnx()
        .model_for_proto_model(&model)?
        .into_optimized()?
        .into_runnable()
}

/// In a shape, this stands for the number of frames, which differs from run to run.
pub(super) const ANY_LENGTH: usize = 0;

/// Declares an input of a part.
pub(super) fn input(name: &str, kind: DataType, shape: &[usize]) -> ValueInfoProto {
    input_of_length(name, kind, shape, "frames")
}

/// The same for an input whose length is a `formula` in the number of frames.
pub(super) fn input_of_length(
    name: &str,
    kind: DataType,
    shape: &[usize],
    formula: &str,
) -> ValueInfoProto {
    let dimension = |&size: &usize| Dimension {
        value: Some(match size {
            ANY_LENGTH => dimension::Value::DimParam(formula.into()),
            size => dimension::Value::DimValue(size as i64),
        }),
        ..Default::default()
    };
    let shape = Some(TensorShapeProto {
        dim: shape.iter().map(dimension).collect(),
    });
    let value = Some(type_proto::Value::TensorType(type_proto::Tensor {
        elem_type: kind as i32,
        shape,
    }));
    ValueInfoProto {
        name: name.into(),
        r#type: Some(TypeProto {
            value,
            ..Default::default()
        }),
        ..Default::default()
    }
}

pub(super) fn floats(tensor: &Tensor, expected: usize) -> TractResult<&[f32]> {
    let values = tensor.try_as_plain_ram()?.as_slice::<f32>()?;
    if values.len() == expected {
        Ok(values)
    } else {
        Err(TractError::msg(format!(
            "it gave {} values where {expected} were expected",
            values.len()
        )))
    }
}
