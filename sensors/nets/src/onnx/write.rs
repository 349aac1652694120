//! Writes a [`Graph`] as standard ONNX.

use tract_onnx::pb::attribute_proto::AttributeType;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::pb::tensor_shape_proto::{Dimension, dimension};
use tract_onnx::pb::*;

use crate::graph::{Filter, Graph, Node, NodeId, Op, Window, transposed};

const OPSET: i64 = 13;
const IR_VERSION: i64 = 7;

pub(crate) fn write(graph: &Graph) -> ModelProto {
    let graph_proto = GraphProto {
        name: "pose".to_owned(),
        ..Default::default()
    };
    let mut writer = Writer { proto: graph_proto };
    let input = value_info("input", graph.nodes[0].shape.nhwc());
    writer.proto.input.push(input);
    for (id, node) in graph.nodes.iter().enumerate() {
        writer.layer(id, node);
    }
    for (i, &id) in graph.outputs.iter().enumerate() {
        let output = writer.channels_last(layer_name(id), format!("output{i}"));
        let info = value_info(&output, graph.nodes[id].shape.nhwc());
        writer.proto.output.push(info);
    }
    ModelProto {
        ir_version: IR_VERSION,
        opset_import: vec![OperatorSetIdProto {
            domain: String::new(),
            version: OPSET,
        }],
        producer_name: "playwall".to_owned(),
        graph: Some(writer.proto),
        ..Default::default()
    }
}

struct Writer {
    proto: GraphProto,
}

impl Writer {
    fn layer(&mut self, id: NodeId, node: &Node) {
        let mut inputs: Vec<String> = node.inputs.iter().map(|&input| layer_name(input)).collect();
        let c = node.shape.c;
        let (kind, attributes) = match &node.op {
            Op::Input => {
                inputs.push("input".to_owned());
                ("Transpose", vec![ints("perm", &[0, 3, 1, 2])])
            }
            Op::Conv(Filter {
                window,
                weights,
                bias,
            })
            | Op::Depthwise(Filter {
                window,
                weights,
                bias,
            }) => {
                let Window { size, stride, pad } = *window;
                let depth = weights.len() / (c * size * size);
                let (groups, innermost) = if matches!(node.op, Op::Conv(_)) {
                    (1, depth)
                } else {
                    (c, c)
                };
                inputs.push(self.float_constant(
                    &[c, depth, size, size],
                    &transposed(weights, size * size, innermost),
                ));
                inputs.push(self.float_constant(&[c], bias));
                let kernel = ints("kernel_shape", &[size; 2]);
                let strides = ints("strides", &[stride; 2]);
                (
                    "Conv",
                    vec![kernel, strides, ints("pads", &pad), int("group", groups)],
                )
            }
            &Op::MaxPool(side) => (
                "MaxPool",
                vec![
                    ints("kernel_shape", &[side; 2]),
                    ints("strides", &[side; 2]),
                ],
            ),
            &Op::Resize { h, w } => {
                inputs.extend([
                    String::new(),
                    String::new(),
                    self.sizes_constant([1, c, h, w]),
                ]);
                (
                    "Resize",
                    vec![
                        text("mode", "linear"),
                        text("coordinate_transformation_mode", "half_pixel"),
                    ],
                )
            }
            &Op::DepthToSpace(side) => (
                "DepthToSpace",
                vec![int("blocksize", side), text("mode", "DCR")],
            ),
            Op::Add => ("Add", vec![]),
            Op::Relu6 => {
                inputs.extend([
                    self.float_constant(&[], &[0.0]),
                    self.float_constant(&[], &[6.0]),
                ]);
                ("Clip", vec![])
            }
            Op::Sigmoid => ("Sigmoid", vec![]),
            Op::Flatten => {
                let pixels =
                    self.channels_last(inputs.remove(0), format!("{}_nhwc", layer_name(id)));
                inputs.extend([pixels, self.sizes_constant([1, c, 1, 1])]);
                ("Reshape", vec![])
            }
            Op::Concat => ("Concat", vec![int("axis", 1)]),
        };
        self.node(kind, inputs, layer_name(id), attributes);
    }

    /// Adds a node that transposes `input` to channels-last, and returns the name of its `output`.
    fn channels_last(&mut self, input: String, output: String) -> String {
        self.node(
            "Transpose",
            vec![input],
            output.clone(),
            vec![ints("perm", &[0, 2, 3, 1])],
        );
        output
    }

    fn node(
        &mut self,
        kind: &str,
        input: Vec<String>,
        name: String,
        attribute: Vec<AttributeProto>,
    ) {
        let op_type = kind.to_owned();
        let output = vec![name.clone()];
        self.proto.node.push(NodeProto {
            op_type,
            input,
            output,
            name,
            attribute,
            ..Default::default()
        });
    }

    fn float_constant(&mut self, dims: &[usize], values: &[f32]) -> String {
        self.constant(
            DataType::Float,
            dims,
            values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        )
    }

    fn sizes_constant(&mut self, sizes: [usize; 4]) -> String {
        self.constant(
            DataType::Int64,
            &[4],
            sizes
                .iter()
                .flat_map(|&n| (n as i64).to_le_bytes())
                .collect(),
        )
    }

    /// Stores a constant in the file, and returns its name.
    fn constant(&mut self, kind: DataType, dims: &[usize], raw_data: Vec<u8>) -> String {
        let name = format!("constant{}", self.proto.initializer.len());
        self.proto.initializer.push(TensorProto {
            name: name.clone(),
            dims: dims.iter().map(|&n| n as i64).collect(),
            data_type: kind as i32,
            raw_data,
            ..Default::default()
        });
        name
    }
}

fn layer_name(id: NodeId) -> String {
    format!("layer{id}")
}

fn value_info(name: &str, dims: [usize; 4]) -> ValueInfoProto {
    let dim = dims.map(|n| Dimension {
        value: Some(dimension::Value::DimValue(n as i64)),
        ..Default::default()
    });
    let shape = Some(TensorShapeProto { dim: dim.into() });
    let value = type_proto::Value::TensorType(type_proto::Tensor {
        elem_type: DataType::Float as i32,
        shape,
    });
    let r#type = Some(TypeProto {
        value: Some(value),
        ..Default::default()
    });
    ValueInfoProto {
        name: name.to_owned(),
        r#type,
        ..Default::default()
    }
}

fn attribute(name: &str, kind: AttributeType) -> AttributeProto {
    AttributeProto {
        name: name.to_owned(),
        r#type: kind as i32,
        ..Default::default()
    }
}

fn int(name: &str, value: usize) -> AttributeProto {
    AttributeProto {
        i: value as i64,
        ..attribute(name, AttributeType::Int)
    }
}

fn ints(name: &str, values: &[usize]) -> AttributeProto {
    AttributeProto {
        ints: values.iter().map(|&n| n as i64).collect(),
        ..attribute(name, AttributeType::Ints)
    }
}

fn text(name: &str, value: &str) -> AttributeProto {
    AttributeProto {
        s: value.into(),
        ..attribute(name, AttributeType::String)
    }
}
