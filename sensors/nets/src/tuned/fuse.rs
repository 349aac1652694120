//! Gathers a graph's nodes into layers. A node joins the one after it only if nothing else reads its result.

use super::Isa;
use super::dense::Dense;
use super::kernels::Finish;
use super::operator::Layer;
use super::plain::Plain;
use super::resize::Resize;
use super::separable::Separable;
use super::sparse::Sparse;
use crate::error::Unsupported;
use crate::graph::{Filter, Graph, NodeId, Op, Shape, Window};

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
    graph
        .nodes
        .iter()
        .flat_map(|node| &node.inputs)
        .chain(&graph.outputs)
        .for_each(|&id| readers[id] += 1);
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
    readers: Vec<usize>,
    steps: Vec<Step>,
}

impl<'a> Fuser<'a> {
    /// Adds the step that ends with node `id`.
    fn add(&mut self, id: NodeId) -> Result<(), Unsupported> {
        let (core, finish, residual) = self.finished(id).unwrap_or((id, Finish::default(), None));
        let (node, source) = (&self.graph.nodes[core], self.source(core));
        let input = self.shape(source);
        let plain = |plain| (Layer::Plain(plain), node.inputs.clone());
        let (layer, mut inputs) = match &node.op {
            Op::Conv(filter) => self.convolution(filter, source, finish)?,
            Op::Depthwise(filter) => self.separable(filter, source, None, finish)?,
            Op::Resize { .. } => (
                Layer::Resize(Resize::new(input, node.shape), finish),
                vec![source],
            ),
            &Op::MaxPool(side) => plain(Plain::MaxPool { side, input }),
            &Op::DepthToSpace(side) => plain(Plain::DepthToSpace { side, input }),
            Op::Add => plain(Plain::Add),
            Op::Relu6 => plain(Plain::Relu6),
            Op::Sigmoid => plain(Plain::Sigmoid),
            Op::Input | Op::Flatten | Op::Concat => plain(Plain::Join),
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

    /// The convolution or resize that can take over everything up to `id`, and the residual that it then adds.
    fn finished(&self, id: NodeId) -> Option<(NodeId, Finish, Option<NodeId>)> {
        let can_finish = |id| {
            matches!(
                self.op(id),
                Op::Conv(_) | Op::Depthwise(_) | Op::Resize { .. }
            )
        };
        let (last, outer) = self.under_relu6(id);
        if let (Op::Add, &[a, b]) = (self.op(last), &self.graph.nodes[last].inputs[..]) {
            let ways = [(a, b), (b, a)].into_iter().filter_map(|(own, other)| {
                let (core, inner) = self.private(own).filter(|&(core, _)| can_finish(core))?;
                Some((
                    core,
                    Finish {
                        relu6_of_sum: outer.relu6,
                        ..inner
                    },
                    Some(other),
                ))
            });
            // A convolution has work to do while it waits for the residual to arrive from memory.
            return ways.min_by_key(|&(core, ..)| matches!(self.op(core), Op::Resize { .. }));
        }
        can_finish(last).then_some((last, outer, None))
    }

    fn convolution(
        &mut self,
        filter: &Filter,
        source: NodeId,
        finish: Finish,
    ) -> Result<(Layer, Vec<NodeId>), Unsupported> {
        let input = self.shape(source);
        if let Some((previous, between)) = self
            .private(source)
            .filter(|_| filter.window == Window::POINT)
        {
            let origin = self.source(previous);
            match self.op(previous) {
                Op::Depthwise(depthwise) if !Sparse::suits(filter, input) => {
                    let after = (between, Dense::new(filter, input, self.isa));
                    return self.separable(depthwise, origin, Some(after), finish);
                }
                // Both are linear and a resize's shares add up to one, so the convolution may go first,
                // where there are fewer pixels.
                Op::Resize { .. } if !between.relu6 && self.shape(origin).len() < input.len() => {
                    let small = self.shape(origin);
                    let layer = self.alone(filter, small, Finish::default());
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
                        Layer::Resize(Resize::new(small, input), finish),
                        vec![previous],
                    ));
                }
                _ => {}
            }
        }
        Ok((self.alone(filter, input, finish), vec![source]))
    }

    fn alone(&self, filter: &Filter, input: Shape, finish: Finish) -> Layer {
        if Sparse::suits(filter, input) {
            Layer::Sparse(Sparse::new(filter, input, self.isa.lanes()), finish)
        } else {
            Layer::Dense(Dense::new(filter, input, self.isa), finish)
        }
    }

    fn separable(
        &self,
        filter: &Filter,
        source: NodeId,
        after: Option<(Finish, Dense)>,
        finish: Finish,
    ) -> Result<(Layer, Vec<NodeId>), Unsupported> {
        let (before, origin) = match self
            .private(source)
            .map(|(id, between)| (id, self.op(id), between))
        {
            Some((id, Op::Conv(widening), between))
                if !Sparse::suits(widening, self.shape(self.source(id))) =>
            {
                let origin = self.source(id);
                (
                    Some((Dense::new(widening, self.shape(origin), self.isa), between)),
                    origin,
                )
            }
            _ => (None, source),
        };
        let block = Separable::new(before, filter, self.shape(source), after, self.isa.lanes())?;
        Ok((Layer::Separable(Box::new(block), finish), vec![origin]))
    }

    /// [`under_relu6`](Self::under_relu6), if `id` has one reader.
    fn private(&self, id: NodeId) -> Option<(NodeId, Finish)> {
        (self.readers[id] == 1).then(|| self.under_relu6(id))
    }

    /// The node that feeds `id`, if `id` is a ReLU6 and its only reader. Otherwise `id` itself.
    fn under_relu6(&self, id: NodeId) -> (NodeId, Finish) {
        let relu6 = matches!(self.op(id), Op::Relu6) && self.readers[self.source(id)] == 1;
        (
            if relu6 { self.source(id) } else { id },
            Finish {
                relu6,
                relu6_of_sum: false,
            },
        )
    }

    fn shape(&self, id: NodeId) -> Shape {
        self.graph.nodes[id].shape
    }

    /// The first input of `id`. The graph's input is its own.
    fn source(&self, id: NodeId) -> NodeId {
        self.graph.nodes[id].inputs.first().copied().unwrap_or(id)
    }

    fn op(&self, id: NodeId) -> &'a Op {
        &self.graph.nodes[id].op
    }
}
