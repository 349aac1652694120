//! A graph's layers in order, with all the memory that they need, so that a run allocates nothing.

use std::collections::BTreeMap;
use std::mem;

use super::aligned::Aligned;
use super::kernels::{Portable, Simd};
use super::layer::Layer;
use super::{Isa, fuse};
use crate::error::Unsupported;
use crate::graph::Graph;
use crate::session::{Failure, Session};

pub(crate) struct Plan {
    operators: Vec<Operator>,
    /// The first is the input. Each of the others holds one result after another.
    tensors: Vec<Aligned<f32>>,
    outputs: Vec<TensorId>,
    scratch: Aligned<f32>,
    isa: Isa,
}

type TensorId = usize;

/// A layer, and where it reads and writes.
struct Operator {
    layer: Layer,
    inputs: Vec<TensorId>,
    output: TensorId,
    channels: usize,
}

impl Plan {
    pub fn new(graph: &Graph, isa: Isa) -> Result<Self, Unsupported> {
        let steps = fuse::steps(graph, isa)?;
        let mut last_readers = BTreeMap::new();
        for step in &steps {
            last_readers.extend(step.inputs.iter().map(|&input| (input, step.id)));
        }
        last_readers.retain(|id, _| *id != 0 && !graph.outputs.contains(id));

        let mut tensors = vec![Aligned::zeros(graph.nodes[0].shape.len())];
        let mut tensor_of_node = BTreeMap::from([(0, 0)]);
        let mut free: Vec<TensorId> = Vec::new();
        let mut operators = Vec::new();
        for step in steps {
            let len = step.shape.len();
            // The tensor that was freed last is the likeliest to be in the cache.
            let output = match free.iter().rposition(|&id| tensors[id].len() == len) {
                Some(at) => free.remove(at),
                None => {
                    tensors.push(Aligned::zeros(len));
                    tensors.len() - 1
                }
            };
            tensor_of_node.insert(step.id, output);
            let finished = last_readers.iter().filter(|(_, last)| **last == step.id);
            free.extend(finished.map(|(node, _)| tensor_of_node[node]));
            operators.push(Operator {
                layer: step.layer,
                inputs: step.inputs.iter().map(|id| tensor_of_node[id]).collect(),
                output,
                channels: step.shape.c,
            });
        }
        let scratch_len = operators.iter().map(|it| it.layer.scratch_len()).max();
        Ok(Self {
            operators,
            tensors,
            outputs: graph.outputs.iter().map(|id| tensor_of_node[id]).collect(),
            scratch: Aligned::zeros(scratch_len.unwrap_or(0)),
            isa,
        })
    }

    fn run_with<S: Simd>(&mut self, simd: S) {
        for operator in &self.operators {
            // The output is taken out for a moment, so that the other tensors can be read.
            let mut output = mem::take(&mut self.tensors[operator.output]);
            let first = &self.tensors[operator.inputs[0]];
            let others = operator.inputs[1..].iter().map(|&id| &*self.tensors[id]);
            let target = (&mut *output, operator.channels);
            operator
                .layer
                .run(simd, first, others, target, &mut self.scratch);
            self.tensors[operator.output] = output;
        }
    }
}

impl Session for Plan {
    fn input_mut(&mut self) -> &mut [f32] {
        &mut self.tensors[0]
    }

    fn run(&mut self) -> Result<(), Failure> {
        match self.isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => self.run_with(simd),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => self.run_with(simd),
            Isa::Portable => self.run_with(Portable),
        }
        Ok(())
    }

    fn output(&self, index: usize) -> &[f32] {
        self.outputs.get(index).map_or(&[], |&id| &self.tensors[id])
    }
}
