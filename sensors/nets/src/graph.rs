//! A convolutional network as plain data. The file formats are read into this form, and the
//! operators are built from it.

use crate::error::{Unsupported, require};

/// Nodes in an order in which they can run. Node 0 is the input, and each node makes one tensor.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    pub outputs: Vec<NodeId>,
}

pub(crate) type NodeId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub op: Op,
    pub inputs: Vec<NodeId>,
    pub shape: Shape,
}

/// Height, width and channels of one picture, stored in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub h: usize,
    pub w: usize,
    pub c: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Input,
    /// Weights are ordered by output channel, row, column, input channel.
    Conv(Filter),
    /// Weights are ordered by row, column, channel.
    Depthwise(Filter),
    /// The maximum of each square of this side, without overlap.
    MaxPool(usize),
    /// Resizes bilinearly, between pixel centres.
    Resize {
        h: usize,
        w: usize,
    },
    /// Spreads each pixel's channels over a square of this side.
    DepthToSpace(usize),
    Add,
    Relu6,
    Sigmoid,
    /// Treats the whole picture as the channels of a single pixel.
    Flatten,
    /// Joins the channels of single pixels.
    Concat,
}

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub window: Window,
    pub weights: Vec<f32>,
    /// One for each output channel.
    pub bias: Vec<f32>,
}

/// A square window that slides over a picture padded with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub size: usize,
    pub stride: usize,
    /// The pixels of padding at the top, left, bottom and right.
    pub pad: [usize; 4],
}

impl Window {
    /// The window of a pointwise (1×1) convolution.
    pub const POINT: Self = Self {
        size: 1,
        stride: 1,
        pad: [0; 4],
    };

    pub fn padded(&self, input: Shape) -> Shape {
        let [top, left, bottom, right] = self.pad;
        Shape {
            h: input.h + top + bottom,
            w: input.w + left + right,
            c: input.c,
        }
    }

    /// The shape of the result with `c` channels. The window must fit in the padded input.
    pub fn output(&self, input: Shape, c: usize) -> Shape {
        let Shape { h, w, .. } = self.padded(input);
        Shape {
            h: (h - self.size) / self.stride + 1,
            w: (w - self.size) / self.stride + 1,
            c,
        }
    }
}

impl Shape {
    pub fn len(self) -> usize {
        self.h * self.w * self.c
    }

    pub fn nhwc(self) -> [usize; 4] {
        [1, self.h, self.w, self.c]
    }
}

impl Graph {
    pub fn new(input: Shape) -> Self {
        Self {
            nodes: vec![Node {
                op: Op::Input,
                inputs: vec![],
                shape: input,
            }],
            outputs: vec![],
        }
    }

    /// Appends a node, after checking that its weights and inputs fit together.
    pub fn push(&mut self, op: Op, inputs: &[NodeId]) -> Result<NodeId, Unsupported> {
        let id = self.nodes.len();
        let shapes: Vec<Shape> = inputs
            .iter()
            .map(|&input| self.nodes[input].shape)
            .collect();
        let arity = match op {
            Op::Add => 2,
            Op::Concat => shapes.len().max(1),
            _ => 1,
        };
        require!(
            shapes.len() == arity,
            "node {id} has {} inputs",
            shapes.len()
        );
        let first = shapes[0];
        let shape = match &op {
            Op::Conv(filter) | Op::Depthwise(filter) => {
                let Window { size, stride, .. } = filter.window;
                let c = filter.bias.len();
                let padded = filter.window.padded(first);
                let is_dense = matches!(op, Op::Conv(_));
                require!(
                    stride > 0 && (1..=padded.h.min(padded.w)).contains(&size),
                    "node {id} has a bad window"
                );
                let weights_per_input = if is_dense { c } else { 1 };
                require!(
                    filter.weights.len() == size * size * first.c * weights_per_input
                        && (is_dense || c == first.c),
                    "the weights of node {id} do not fit its input"
                );
                filter.window.output(first, c)
            }
            &Op::MaxPool(side) => {
                require!(side > 0, "node {id} pools nothing");
                Shape {
                    h: first.h / side,
                    w: first.w / side,
                    c: first.c,
                }
            }
            &Op::Resize { h, w } => Shape { h, w, c: first.c },
            &Op::DepthToSpace(side) => {
                require!(
                    side > 0 && first.c.is_multiple_of(side * side),
                    "node {id} cannot share out its channels"
                );
                Shape {
                    h: first.h * side,
                    w: first.w * side,
                    c: first.c / (side * side),
                }
            }
            Op::Add => {
                require!(
                    shapes[1] == first,
                    "node {id} adds tensors of different shapes"
                );
                first
            }
            Op::Input | Op::Relu6 | Op::Sigmoid => first,
            Op::Flatten => Shape {
                h: 1,
                w: 1,
                c: first.len(),
            },
            Op::Concat => {
                require!(
                    shapes.iter().all(|s| s.len() == s.c),
                    "node {id} joins tensors that are not flat"
                );
                Shape {
                    h: 1,
                    w: 1,
                    c: shapes.iter().map(|s| s.c).sum(),
                }
            }
        };
        require!(shape.len() > 0, "node {id} is empty");
        self.nodes.push(Node {
            op,
            inputs: inputs.to_vec(),
            shape,
        });
        Ok(id)
    }

    /// If output `index` ends in a 1×1 convolution, makes that layer's input the output, and gives
    /// its weights.
    pub fn take_pointwise_ending(&mut self, index: usize) -> Option<Filter> {
        let output = self.outputs.get_mut(index)?;
        let Node {
            op: Op::Conv(filter),
            inputs,
            ..
        } = &self.nodes[*output]
        else {
            return None;
        };
        if filter.window != Window::POINT {
            return None;
        }
        *output = inputs[0];
        Some(filter.clone())
    }

    /// The graph without the nodes that no output depends on.
    pub fn pruned(self) -> Self {
        let mut live = vec![false; self.nodes.len()];
        // The input is always kept.
        live[0] = true;
        for &id in &self.outputs {
            live[id] = true;
        }
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if live[id] {
                for &input in &node.inputs {
                    live[input] = true;
                }
            }
        }
        let renumber = |ids: &[NodeId]| -> Vec<NodeId> {
            ids.iter()
                .map(|&id| live[..id].iter().filter(|&&is_live| is_live).count())
                .collect()
        };
        let kept = self
            .nodes
            .into_iter()
            .zip(&live)
            .filter(|(_, is_live)| **is_live);
        Self {
            nodes: kept
                .map(|(node, _)| Node {
                    inputs: renumber(&node.inputs),
                    ..node
                })
                .collect(),
            outputs: renumber(&self.outputs),
        }
    }
}

/// Transposes each `rows` × `columns` matrix in `values`.
pub(crate) fn transposed(values: &[f32], rows: usize, columns: usize) -> Vec<f32> {
    if rows <= 1 || columns <= 1 {
        return values.to_vec();
    }
    let matrices = values.chunks_exact(rows * columns);
    matrices
        .flat_map(|m| (0..m.len()).map(move |i| m[i % rows * columns + i / rows]))
        .collect()
}
