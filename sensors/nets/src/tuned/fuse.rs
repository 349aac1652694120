//! Fuses a graph's nodes into layers. A node joins the one after it only if nothing else reads its
//! result.

use super::Isa;
use super::dense::Dense;
use super::kernels::Epilogue;
use super::layer::Layer;
use super::resize::Resize;
use super::separable::Separable;
use super::simple::SimpleLayer;
use super::sparse::Sparse;
use crate::error::Unsupported;
use crate::graph::{Filter, Graph, NodeId, Op, Shape, Window};

/// One fused layer and its place in the graph.
pub(super) struct Step {
    /// The last of the nodes that this step stands for.
    pub id: NodeId,
    pub layer: Layer,
    pub inputs: Vec<NodeId>,
    pub shape: Shape,
}

/// The steps that compute the graph's outputs, in an order in which they can run.
pub(super) fn steps(graph: &Graph, isa: Isa) -> Result<Vec<Step>, Unsupported> {
    let mut readers = vec![0; graph.nodes.len()];
    let inputs = graph.nodes.iter().flat_map(|node| &node.inputs);
    for &id in inputs.chain(&graph.outputs) {
        readers[id] += 1;
    }
    let mut fuser = Fuser {
        graph,
        isa,
        readers,
        steps: Vec::new(),
    };
    for id in (1..graph.nodes.len()).rev() {
        let is_read =
            graph.outputs.contains(&id) || fuser.steps.iter().any(|step| step.inputs.contains(&id));
        if is_read && fuser.steps.iter().all(|step| step.id != id) {
            fuser.add(id)?;
        }
    }
    fuser.steps.sort_by_key(|step| step.id);
    Ok(fuser.steps)
}

struct Fuser<'a> {
    graph: &'a Graph,
    isa: Isa,
    /// How many times the result of each node is read, by other nodes or as an output.
    readers: Vec<usize>,
    steps: Vec<Step>,
}

impl<'a> Fuser<'a> {
    /// Adds the step that ends with node `id`.
    fn add(&mut self, id: NodeId) -> Result<(), Unsupported> {
        let (core, epilogue, residual) =
            self.split_epilogue(id)
                .unwrap_or((id, Epilogue::default(), None));
        let node = &self.graph.nodes[core];
        let source = self.source(core);
        let input = self.shape(source);
        let simple = |simple| (Layer::Simple(simple), node.inputs.clone());
        let (layer, mut inputs) = match &node.op {
            Op::Conv(filter) => self.convolution(filter, source, epilogue)?,
            Op::Depthwise(filter) => self.separable(filter, source, None, epilogue)?,
            Op::Resize { .. } => (
                Layer::Resize(Resize::new(input, node.shape), epilogue),
                vec![source],
            ),
            &Op::MaxPool(side) => simple(SimpleLayer::MaxPool { side, input }),
            &Op::DepthToSpace(side) => simple(SimpleLayer::DepthToSpace { side, input }),
            Op::Add => simple(SimpleLayer::Add),
            Op::Relu6 => simple(SimpleLayer::Relu6),
            Op::Sigmoid => simple(SimpleLayer::Sigmoid),
            Op::Input | Op::Flatten | Op::Concat => simple(SimpleLayer::Join),
        };
        inputs.extend(residual);
        self.steps.push(Step {
            id,
            layer,
            inputs,
            shape: node.shape,
        });
        Ok(())
    }

    /// Looks for a convolution or resize that can do the work of the nodes up to `id` in its
    /// epilogue. Returns that node, the epilogue, and the residual that the epilogue adds.
    fn split_epilogue(&self, id: NodeId) -> Option<(NodeId, Epilogue, Option<NodeId>)> {
        let takes_epilogue = |id| {
            matches!(
                self.op(id),
                Op::Conv(_) | Op::Depthwise(_) | Op::Resize { .. }
            )
        };
        let (last, outer) = self.split_relu6(id);
        if let (Op::Add, &[a, b]) = (self.op(last), &self.graph.nodes[last].inputs[..]) {
            let choices = [(a, b), (b, a)].into_iter().filter_map(|(own, other)| {
                let (core, inner) = self.fusable(own)?;
                if !takes_epilogue(core) {
                    return None;
                }
                Some((
                    core,
                    Epilogue {
                        relu6_of_sum: outer.relu6,
                        ..inner
                    },
                    Some(other),
                ))
            });
            // A convolution is preferred to a resize, because it has work to do while it waits for
            // the residual to arrive from memory.
            return choices.min_by_key(|&(core, ..)| matches!(self.op(core), Op::Resize { .. }));
        }
        if takes_epilogue(last) {
            Some((last, outer, None))
        } else {
            None
        }
    }

    /// The layer for a dense convolution that reads `source`, and the layer's inputs. A pointwise
    /// convolution may be fused with the depthwise convolution or resize before it.
    fn convolution(
        &mut self,
        filter: &Filter,
        source: NodeId,
        epilogue: Epilogue,
    ) -> Result<(Layer, Vec<NodeId>), Unsupported> {
        let input = self.shape(source);
        if filter.window == Window::POINT
            && let Some((previous, between)) = self.fusable(source)
        {
            let origin = self.source(previous);
            match self.op(previous) {
                Op::Depthwise(depthwise) if !Sparse::suits(filter, input) => {
                    let after = (between, Dense::new(filter, input, self.isa));
                    return self.separable(depthwise, origin, Some(after), epilogue);
                }
                // Both are linear and a resize's shares add up to one, so the convolution may go
                // first, where there are fewer pixels.
                Op::Resize { .. } if !between.relu6 && self.shape(origin).len() < input.len() => {
                    let small = self.shape(origin);
                    let layer = self.unfused_convolution(filter, small, Epilogue::default());
                    let shape = Shape {
                        c: filter.bias.len(),
                        ..small
                    };
                    self.steps.push(Step {
                        id: previous,
                        layer,
                        inputs: vec![origin],
                        shape,
                    });
                    return Ok((
                        Layer::Resize(Resize::new(small, input), epilogue),
                        vec![previous],
                    ));
                }
                _ => {}
            }
        }
        Ok((
            self.unfused_convolution(filter, input, epilogue),
            vec![source],
        ))
    }

    fn unfused_convolution(&self, filter: &Filter, input: Shape, epilogue: Epilogue) -> Layer {
        if Sparse::suits(filter, input) {
            Layer::Sparse(Sparse::new(filter, input, self.isa.lanes()), epilogue)
        } else {
            Layer::Dense(Dense::new(filter, input, self.isa), epilogue)
        }
    }

    /// The layer for a depthwise convolution that reads `source`, and the layer's inputs. The dense
    /// convolution before it is fused too, where that is possible.
    fn separable(
        &self,
        filter: &Filter,
        source: NodeId,
        after: Option<(Epilogue, Dense)>,
        epilogue: Epilogue,
    ) -> Result<(Layer, Vec<NodeId>), Unsupported> {
        let mut before = None;
        let mut origin = source;
        if let Some((id, between)) = self.fusable(source)
            && let Op::Conv(widening) = self.op(id)
            && !Sparse::suits(widening, self.shape(self.source(id)))
        {
            origin = self.source(id);
            before = Some((Dense::new(widening, self.shape(origin), self.isa), between));
        }
        let block = Separable::new(before, filter, self.shape(source), after, self.isa.lanes())?;
        Ok((Layer::Separable(Box::new(block), epilogue), vec![origin]))
    }

    /// The same as [`split_relu6`](Self::split_relu6), or `None` if `id` cannot be fused because it
    /// has several readers.
    fn fusable(&self, id: NodeId) -> Option<(NodeId, Epilogue)> {
        if self.readers[id] != 1 {
            return None;
        }
        Some(self.split_relu6(id))
    }

    /// If `id` is a ReLU6 and the only reader of the node before it, returns that node and an
    /// epilogue that applies the ReLU6. Otherwise returns `id` itself and an empty epilogue.
    fn split_relu6(&self, id: NodeId) -> (NodeId, Epilogue) {
        let relu6 = matches!(self.op(id), Op::Relu6) && self.readers[self.source(id)] == 1;
        let node = if relu6 { self.source(id) } else { id };
        let epilogue = Epilogue {
            relu6,
            relu6_of_sum: false,
        };
        (node, epilogue)
    }

    fn shape(&self, id: NodeId) -> Shape {
        self.graph.nodes[id].shape
    }

    /// The first input of `id`. For the graph's input node, which has none, it is `id` itself.
    fn source(&self, id: NodeId) -> NodeId {
        self.graph.nodes[id].inputs.first().copied().unwrap_or(id)
    }

    fn op(&self, id: NodeId) -> &'a Op {
        &self.graph.nodes[id].op
    }
}
