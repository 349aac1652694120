use tract_onnx::pb::attribute_proto::AttributeType;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::pb::tensor_shape_proto::{Dimension, dimension};
use tract_onnx::pb::*;

use crate::graph::{Filter, Graph, Node, NodeId, Op, Window, transposed};

const OPSET: i64 = 13;
const IR_VERSION: i64 = 7;

pub(crate) fn write(graph: &Graph) -> ModelProto {
    let mut writer = Writer(GraphProto {
        name: "pose".to_owned(),
        ..Default::default()
    });
    writer
        .0
        .input
        .push(described("input", graph.nodes[0].shape.nhwc()));
    for (id, node) in graph.nodes.iter().enumerate() {
        writer.layer(id, node);
    }
    for (i, &id) in graph.outputs.iter().enumerate() {
        let output = writer.channels_last(name(id), format!("output{i}"));
        writer
            .0
            .output
            .push(described(&output, graph.nodes[id].shape.nhwc()));
    }
    ModelProto {
        ir_version: IR_VERSION,
        opset_import: vec![OperatorSetIdProto {
            domain: String::new(),
            version: OPSET,
        }],
        producer_name: "playwall".to_owned(),
        graph: Some(writer.0),
        ..Default::default()
    }
}

struct Writer(GraphProto);

impl Writer {
    fn layer(&mut self, id: NodeId, node: &Node) {
        let mut inputs: Vec<String> = node.inputs.iter().map(|&input| name(input)).collect();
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
                inputs.push(self.floats(
                    &[c, depth, size, size],
                    &transposed(weights, size * size, innermost),
                ));
                inputs.push(self.floats(&[c], bias));
                let (kernel, strides) = (
                    ints("kernel_shape", &[size; 2]),
                    ints("strides", &[stride; 2]),
                );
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
                inputs.extend([String::new(), String::new(), self.sizes([1, c, h, w])]);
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
                inputs.extend([self.floats(&[], &[0.0]), self.floats(&[], &[6.0])]);
                ("Clip", vec![])
            }
            Op::Sigmoid => ("Sigmoid", vec![]),
            Op::Flatten => {
                let pixels = self.channels_last(inputs.remove(0), format!("{}_nhwc", name(id)));
                inputs.extend([pixels, self.sizes([1, c, 1, 1])]);
                ("Reshape", vec![])
            }
            Op::Concat => ("Concat", vec![int("axis", 1)]),
        };
        self.node(kind, inputs, name(id), attributes);
    }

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
        let (op_type, output) = (kind.to_owned(), vec![name.clone()]);
        self.0.node.push(NodeProto {
            op_type,
            input,
            output,
            name,
            attribute,
            ..Default::default()
        });
    }

    fn floats(&mut self, dims: &[usize], values: &[f32]) -> String {
        self.constant(
            DataType::Float,
            dims,
            values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        )
    }

    fn sizes(&mut self, sizes: [usize; 4]) -> String {
        self.constant(
            DataType::Int64,
            &[4],
            sizes
                .iter()
                .flat_map(|&n| (n as i64).to_le_bytes())
                .collect(),
        )
    }

    fn constant(&mut self, kind: DataType, dims: &[usize], raw_data: Vec<u8>) -> String {
        let name = format!("constant{}", self.0.initializer.len());
        self.0.initializer.push(TensorProto {
            name: name.clone(),
            dims: dims.iter().map(|&n| n as i64).collect(),
            data_type: kind as i32,
            raw_data,
            ..Default::default()
        });
        name
    }
}

fn name(id: NodeId) -> String {
    format!("layer{id}")
}

fn described(name: &str, dims: [usize; 4]) -> ValueInfoProto {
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
