//! Reads the twelve TFLite operators that the pose networks use. Bare field numbers are those of
//! each operator's options table in the TFLite schema.

mod flatbuffer;
mod tensor;

use std::collections::BTreeMap;

use self::flatbuffer::{Table, item, malformed};
use self::tensor::Tensors;
use crate::error::{Unsupported, require};
use crate::graph::{Filter, Graph, NodeId, Op, Shape, Window};

/// The part of the network in `file` that computes the listed `outputs`.
pub(crate) fn read(file: &[u8], outputs: &[usize]) -> Result<Graph, Unsupported> {
    require!(file.get(4..8) == Some(b"TFL3"), "this is not a TFLite file");
    let model = Table::root(file)?;
    let codes = model.tables(1)?;
    let subgraph = item(&model.tables(2)?, 0)?;
    let tensors = Tensors {
        tensors: subgraph.tables(0)?,
        buffers: model.tables(4)?,
    };
    let input = item(&subgraph.numbers(1, 4)?, 0)?;
    let [1, h, w, c] = tensors.dims(input)?[..] else {
        return Err(malformed());
    };
    let mut reader = Reader {
        tensors,
        graph: Graph::new(Shape { h, w, c }),
        values: BTreeMap::from([(input, Value::Node(0))]),
    };
    for operator in subgraph.tables(3)? {
        let code = item(&codes, operator.number(0)?)?;
        // Old files keep the code in a byte, new ones in a wider field as well.
        let code = code.number(3)?.max(code.byte(0)?.into());
        let output = item(&operator.numbers(2, 4)?, 0)?;
        let value = reader.operator(code, operator, output)?;
        reader.values.insert(output, value);
    }
    let all_outputs = subgraph.numbers(2, 4)?;
    reader.graph.outputs = outputs
        .iter()
        .map(|&i| reader.node(item(&all_outputs, i)?))
        .collect::<Result<_, _>>()?;
    Ok(reader.graph.pruned())
}

const ADD: usize = 0;
const CONCATENATION: usize = 2;
const CONV_2D: usize = 3;
const DEPTHWISE_CONV_2D: usize = 4;
const DEPTH_TO_SPACE: usize = 5;
const DEQUANTIZE: usize = 6;
const LOGISTIC: usize = 14;
const MAX_POOL_2D: usize = 17;
const RESHAPE: usize = 22;
const RESIZE_BILINEAR: usize = 23;
const PAD: usize = 34;
const DENSIFY: usize = 124;

const PADDING_SAME: u8 = 0;
const NO_ACTIVATION: u8 = 0;
const RELU6: u8 = 3;

/// What a TFLite tensor stands for in the graph that is being built.
#[derive(Clone, Copy)]
enum Value {
    Node(NodeId),
    /// A node's result with padding added. The padding becomes part of the convolution that reads
    /// it.
    Padded(NodeId, [usize; 4]),
    /// The stored tensor that this one is a widened or densified copy of.
    Constant(usize),
}

struct Reader<'a> {
    tensors: Tensors<'a>,
    graph: Graph,
    values: BTreeMap<usize, Value>,
}

impl Reader<'_> {
    /// Adds one operator to the graph, and returns what its `output` tensor stands for.
    fn operator(
        &mut self,
        code: usize,
        operator: Table,
        output: usize,
    ) -> Result<Value, Unsupported> {
        let inputs = operator.numbers(1, 4)?;
        let dims = self.tensors.dims(output)?;
        let first = item(&inputs, 0)?;
        let options = || operator.table(4);
        let all_inputs = || {
            inputs
                .iter()
                .map(|&id| self.node(id))
                .collect::<Result<Vec<_>, _>>()
        };
        let first_input = || self.node(first).map(|node| vec![node]);
        let (op, sources, activation) = match code {
            DEQUANTIZE | DENSIFY => return Ok(Value::Constant(self.stored(first))),
            PAD => {
                let [0, 0, top, bottom, left, right, 0, 0] =
                    self.tensors.integers(item(&inputs, 1)?)?[..]
                else {
                    return Err(Unsupported(
                        "only height and width can be padded".to_owned(),
                    ));
                };
                return Ok(Value::Padded(self.node(first)?, [top, left, bottom, right]));
            }
            CONV_2D => {
                let (source, filter) = self.filter(&inputs, options()?, 4)?;
                (Op::Conv(filter), vec![source], options()?.byte(3)?)
            }
            DEPTHWISE_CONV_2D => {
                let (source, filter) = self.filter(&inputs, options()?, 5)?;
                (Op::Depthwise(filter), vec![source], options()?.byte(4)?)
            }
            MAX_POOL_2D => {
                let options = options()?;
                let side = options.number(1)?;
                require!(
                    (2..=4).all(|f| options.number(f).is_ok_and(|n| n == side)),
                    "pooling windows overlap"
                );
                (Op::MaxPool(side), first_input()?, options.byte(5)?)
            }
            RESIZE_BILINEAR => {
                require!(
                    options()?.byte(3)? == 1,
                    "a resize is not between pixel centres"
                );
                (
                    Op::Resize {
                        h: item(&dims, 1)?,
                        w: item(&dims, 2)?,
                    },
                    first_input()?,
                    NO_ACTIVATION,
                )
            }
            CONCATENATION => {
                require!(
                    options()?.number(0)? == 1,
                    "tensors are joined along an inner axis"
                );
                (Op::Concat, all_inputs()?, options()?.byte(1)?)
            }
            ADD => (Op::Add, all_inputs()?, options()?.byte(0)?),
            DEPTH_TO_SPACE => (
                Op::DepthToSpace(options()?.number(0)?),
                first_input()?,
                NO_ACTIVATION,
            ),
            LOGISTIC => (Op::Sigmoid, first_input()?, NO_ACTIVATION),
            RESHAPE => (Op::Flatten, first_input()?, NO_ACTIVATION),
            _ => {
                return Err(Unsupported(format!(
                    "TFLite operator {code} is not supported"
                )));
            }
        };
        let node = self.graph.push(op, &sources)?;
        let len = self.graph.nodes[node].shape.len();
        require!(
            len == dims.iter().product::<usize>(),
            "tensor {output} does not have the stated size"
        );
        match activation {
            NO_ACTIVATION => Ok(Value::Node(node)),
            RELU6 => self.graph.push(Op::Relu6, &[node]).map(Value::Node),
            _ => Err(Unsupported(format!(
                "TFLite activation {activation} is not supported"
            ))),
        }
    }

    /// Reads a convolution's input node and filter. `dilation_field` is the number of the first of
    /// the two fields in `options` that hold its dilation.
    fn filter(
        &self,
        inputs: &[usize],
        options: Table,
        dilation_field: usize,
    ) -> Result<(NodeId, Filter), Unsupported> {
        let (source, mut pad) = match self.values.get(&inputs[0]) {
            Some(&Value::Padded(node, pad)) => (node, pad),
            _ => (self.node(inputs[0])?, [0; 4]),
        };
        let weights = self.stored(item(inputs, 1)?);
        let bias = self.stored(item(inputs, 2)?);
        let dims = self.tensors.dims(weights)?;
        let stride = options.number(1)?;
        let size = item(&dims, 1)?;
        require!(
            size == item(&dims, 2)? && stride == options.number(2)? && stride > 0,
            "a window is not square"
        );
        require!(
            options.number(dilation_field)? <= 1 && options.number(dilation_field + 1)? <= 1,
            "a window is dilated"
        );
        if options.byte(0)? == PADDING_SAME {
            let Shape { h, w, .. } =
                Window { size, stride, pad }.padded(self.graph.nodes[source].shape);
            for (axis, len) in [h, w].into_iter().enumerate() {
                let total = (len.div_ceil(stride) * stride + size).saturating_sub(len + stride);
                pad[axis] += total / 2;
                pad[axis + 2] += total.div_ceil(2);
            }
        }
        let weights = self.tensors.floats(weights)?;
        let bias = self.tensors.floats(bias)?;
        Ok((
            source,
            Filter {
                window: Window { size, stride, pad },
                weights,
                bias,
            },
        ))
    }

    fn node(&self, tensor: usize) -> Result<NodeId, Unsupported> {
        match self.values.get(&tensor) {
            Some(&Value::Node(node)) => Ok(node),
            _ => Err(Unsupported(format!(
                "tensor {tensor} is not the result of a layer"
            ))),
        }
    }

    /// The tensor that holds the stored values of `tensor`.
    fn stored(&self, tensor: usize) -> usize {
        match self.values.get(&tensor) {
            Some(&Value::Constant(stored)) => stored,
            _ => tensor,
        }
    }
}
