//! Reads the ONNX files that our converter wrote back into a [`Graph`].

use std::collections::BTreeMap;

use tract_onnx::pb::tensor_shape_proto::dimension::Value::DimValue;
use tract_onnx::pb::type_proto::Value::TensorType;
use tract_onnx::pb::{ModelProto, NodeProto, TensorProto, ValueInfoProto};

use crate::error::Unsupported;
use crate::graph::{Filter, Graph, Op, Shape, Window, transposed};

/// Undoes [`write`](super::write()). It is not a reader for other people's ONNX: it takes our
/// conventions on trust.
pub(crate) fn read(model: &ModelProto) -> Result<Graph, Unsupported> {
    let foreign =
        |part: &str| Unsupported(format!("{part} is not as Playwall's converter writes it"));
    let file = model.graph.as_ref().ok_or_else(|| foreign("the graph"))?;
    let input = file.input.first().ok_or_else(|| foreign("the input"))?;
    let mut graph = Graph::new(input_shape(input).ok_or_else(|| foreign("the input"))?);
    let constants = file
        .initializer
        .iter()
        .map(|tensor| (tensor.name.as_str(), tensor))
        .collect();
    let mut ids = BTreeMap::from([(&input.name, 0)]);
    for node in &file.node {
        let inputs: Vec<_> = node
            .input
            .iter()
            .filter_map(|name| ids.get(name).copied())
            .collect();
        let id = match (node.op_type.as_str(), &inputs[..]) {
            // A `Graph` is channels-last throughout.
            ("Transpose", &[id]) => id,
            _ => graph.push(
                read_op(node, &constants).ok_or_else(|| foreign(&node.name))?,
                &inputs,
            )?,
        };
        ids.extend(node.output.iter().map(|name| (name, id)));
    }
    let outputs = file
        .output
        .iter()
        .map(|output| ids.get(&output.name).copied());
    graph.outputs = outputs
        .collect::<Option<_>>()
        .ok_or_else(|| foreign("an output"))?;
    Ok(graph)
}

fn read_op(node: &NodeProto, constants: &BTreeMap<&str, &TensorProto>) -> Option<Op> {
    let attribute = |name: &str| {
        node.attribute
            .iter()
            .find(|attribute| attribute.name == name)
    };
    let int_at = |name: &str, i: usize| usize::try_from(*attribute(name)?.ints.get(i)?).ok();
    let constant_bytes = |i: usize| Some(&constants.get(node.input.get(i)?.as_str())?.raw_data);
    let floats = |i: usize| -> Option<Vec<f32>> {
        Some(
            constant_bytes(i)?
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| f32::from_le_bytes(bytes))
                .collect(),
        )
    };
    Some(match node.op_type.as_str() {
        "Conv" => {
            let pad = [
                int_at("pads", 0)?,
                int_at("pads", 1)?,
                int_at("pads", 2)?,
                int_at("pads", 3)?,
            ];
            let window = Window {
                size: int_at("kernel_shape", 0)?,
                stride: int_at("strides", 0)?,
                pad,
            };
            let weights = floats(1)?;
            let bias = floats(2)?;
            let taps = window.size * window.size;
            if attribute("group")?.i == 1 {
                let depth = weights.len().checked_div(taps * bias.len())?;
                Op::Conv(Filter {
                    window,
                    weights: transposed(&weights, depth, taps),
                    bias,
                })
            } else {
                Op::Depthwise(Filter {
                    window,
                    weights: transposed(&weights, bias.len(), taps),
                    bias,
                })
            }
        }
        "Resize" => {
            let size = |i: usize| {
                let (sizes, _) = constant_bytes(3)?.as_chunks();
                usize::try_from(i64::from_le_bytes(*sizes.get(i)?)).ok()
            };
            Op::Resize {
                h: size(2)?,
                w: size(3)?,
            }
        }
        "MaxPool" => Op::MaxPool(int_at("kernel_shape", 0)?),
        "DepthToSpace" => Op::DepthToSpace(attribute("blocksize")?.i.try_into().ok()?),
        "Clip" if floats(1)? == [0.0] && floats(2)? == [6.0] => Op::Relu6,
        "Add" => Op::Add,
        "Sigmoid" => Op::Sigmoid,
        "Reshape" => Op::Flatten,
        "Concat" => Op::Concat,
        _ => return None,
    })
}

fn input_shape(input: &ValueInfoProto) -> Option<Shape> {
    let TensorType(tensor) = input.r#type.as_ref()?.value.as_ref()?;
    let dim = |i: usize| match tensor.shape.as_ref()?.dim.get(i)?.value {
        Some(DimValue(n)) => usize::try_from(n).ok(),
        _ => None,
    };
    Some(Shape {
        h: dim(1)?,
        w: dim(2)?,
        c: dim(3)?,
    })
}
