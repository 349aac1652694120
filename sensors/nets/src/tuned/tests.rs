//! Every operator, on every instruction set that this processor has, against stock tract.

use half::f16;
use prost::Message;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tract_onnx::pb::ModelProto;

use super::{Isa, Plan, fuse, sparse::Sparse};
use crate::graph::{Filter, Graph, NodeId, Op, Shape, Window};
use crate::session::Session;
use crate::stock::Stock;
use crate::{Model, Store, onnx};

/// Numbers of channels that lie around the widths of vectors and panels.
const CHANNELS: [usize; 12] = [1, 3, 4, 7, 8, 15, 16, 17, 24, 39, 49, 100];
const SEEDS: u64 = 40;

/// A small network with random sizes and weights.
struct Net {
    graph: Graph,
    random: Pcg32,
}

impl Net {
    fn new(seed: u64, input: Shape) -> Self {
        Self {
            graph: Graph::new(input),
            random: Pcg32::seed_from_u64(seed),
        }
    }

    fn pick(&mut self, from: usize, to: usize) -> usize {
        from + self.random.next_u32() as usize % (to + 1 - from)
    }

    fn channels(&mut self) -> usize {
        CHANNELS[self.pick(0, CHANNELS.len() - 1)]
    }

    fn shape(&self, id: NodeId) -> Shape {
        self.graph.nodes[id].shape
    }

    fn push(&mut self, op: Op, inputs: &[NodeId]) -> NodeId {
        self.graph.push(op, inputs).unwrap()
    }

    /// A window that fits `x`, with any padding.
    fn window(&mut self, x: NodeId, size: usize, stride: usize) -> Window {
        let [top, left, bottom, right] = [(); 4].map(|()| self.pick(0, size - 1));
        let Shape { h, w, .. } = self.shape(x);
        let pad = [
            top,
            left,
            bottom.max(size.saturating_sub(h + top)),
            right.max(size.saturating_sub(w + left)),
        ];
        Window { size, stride, pad }
    }

    /// A random filter whose results spread well beyond both ends of ReLU6.
    fn filter(&mut self, window: Window, depth: usize, channels: usize) -> Filter {
        let count = window.size * window.size * depth;
        let weights = noise(
            &mut self.random,
            count * channels,
            2.5 / (count as f32).sqrt(),
        );
        let mut filter = Filter {
            window,
            weights,
            bias: noise(&mut self.random, channels, 2.0),
        };
        // The makers' weights fit half precision, and such weights take a path of their own.
        if self.pick(0, 1) == 1 {
            for x in filter.weights.iter_mut().chain(&mut filter.bias) {
                *x = f16::from_f32(*x).to_f32();
            }
        }
        filter
    }

    fn conv(&mut self, x: NodeId, window: Window, channels: usize) -> NodeId {
        let filter = self.filter(window, self.shape(x).c, channels);
        self.push(Op::Conv(filter), &[x])
    }

    fn pointwise(&mut self, x: NodeId) -> NodeId {
        let channels = self.channels();
        self.conv(x, Window::POINT, channels)
    }

    fn depthwise(&mut self, x: NodeId, window: Window) -> NodeId {
        let filter = self.filter(window, 1, self.shape(x).c);
        self.push(Op::Depthwise(filter), &[x])
    }

    fn any_depthwise(&mut self, x: NodeId) -> NodeId {
        let size = 3 + 2 * self.pick(0, 1);
        let stride = self.pick(1, 2);
        let window = self.window(x, size, stride);
        self.depthwise(x, window)
    }

    fn any_resize(&mut self, x: NodeId) -> NodeId {
        let h = self.pick(1, 24);
        let w = self.pick(1, 24);
        self.push(Op::Resize { h, w }, &[x])
    }

    fn maybe_relu6(&mut self, x: NodeId) -> NodeId {
        if self.pick(0, 1) == 1 {
            self.push(Op::Relu6, &[x])
        } else {
            x
        }
    }

    /// Widens, filters and narrows `x`, then adds `x`.
    fn block(&mut self, x: NodeId, wide: usize, size: usize, stride: usize) -> NodeId {
        let mut y = self.conv(x, Window::POINT, wide);
        y = self.push(Op::Relu6, &[y]);
        y = self.depthwise(
            y,
            Window {
                size,
                stride,
                pad: [size / 2; 4],
            },
        );
        y = self.push(Op::Relu6, &[y]);
        y = self.conv(y, Window::POINT, self.shape(x).c);
        if stride == 1 {
            self.push(Op::Add, &[x, y])
        } else {
            y
        }
    }

    fn check(mut self, outputs: Vec<NodeId>) {
        self.graph.outputs = outputs;
        assert_matches_stock(&onnx::write(&self.graph.pruned()), &mut self.random, 4.0);
    }
}

fn noise(random: &mut Pcg32, len: usize, scale: f32) -> Vec<f32> {
    (0..len)
        .map(|_| (random.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0) * scale)
        .collect()
}

/// Checks that the tuned operators agree with tract's. It runs twice, since the second run finds
/// the first one's numbers in all its memory.
fn assert_matches_stock(proto: &ModelProto, random: &mut Pcg32, scale: f32) {
    let graph = onnx::read(proto).unwrap();
    let mut stock = Stock::new(proto).unwrap();
    let mut all: Vec<_> = Isa::available()
        .into_iter()
        .map(|isa| (isa, Plan::new(&graph, isa).unwrap()))
        .collect();
    for _ in 0..2 {
        let input = noise(random, graph.nodes[0].shape.len(), scale);
        stock.input_mut().copy_from_slice(&input);
        stock.run().unwrap();
        for (isa, tuned) in &mut all {
            tuned.input_mut().copy_from_slice(&input);
            tuned.run().unwrap();
            for (index, &id) in graph.outputs.iter().enumerate() {
                let ours = tuned.output(index);
                let theirs = stock.output(index);
                let shape = graph.nodes[id].shape;
                assert_eq!((ours.len(), theirs.len()), (shape.len(), shape.len()));
                let tolerance = 1e-4
                    * theirs
                        .iter()
                        .fold(1.0_f32, |most, value| most.max(value.abs()));
                for (i, (a, b)) in ours.iter().zip(theirs).enumerate() {
                    assert!(
                        (a - b).abs() <= tolerance,
                        "{isa:?}, output {index} of {shape:?} at {i}: {a}, not {b}"
                    );
                }
            }
        }
    }
}

/// Checks the networks that `build` makes on inputs of awkward sizes.
fn check(build: impl Fn(&mut Net) -> Vec<NodeId>) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut net = Net::new(seed, Shape { h: 1, w: 1, c: 1 });
        net.graph = Graph::new(Shape {
            h: net.pick(1, 11),
            w: net.pick(1, 21),
            c: net.channels(),
        });
        let outputs = build(&mut net);
        net.check(outputs);
    }
}

#[test]
fn point_convolutions_match_stock() {
    check(|net| {
        let y = net.pointwise(0);
        vec![net.maybe_relu6(y)]
    });
}

#[test]
fn sparse_convolutions_match_stock() {
    for seed in 0..SEEDS {
        let mut net = Net::new(seed, Shape { h: 1, w: 1, c: 1 });
        let shape = Shape {
            h: net.pick(2, 15),
            w: net.pick(4, 15),
            c: net.pick(80, 250),
        };
        net.graph = Graph::new(shape);
        let channels = if seed % 2 == 0 {
            shape.c
        } else {
            net.pick(80, 250)
        };
        let mut filter = net.filter(Window::POINT, shape.c, channels);
        for weight in &mut filter.weights {
            if net.pick(0, 3) > 0 {
                *weight = 0.0;
            }
        }
        assert!(Sparse::suits(&filter, shape));
        let mut y = net.push(Op::Conv(filter), &[0]);
        y = net.maybe_relu6(y);
        if channels == shape.c {
            y = net.push(Op::Add, &[0, y]);
        }
        let outputs = vec![net.maybe_relu6(y)];
        net.check(outputs);
    }
}

#[test]
fn convolutions_with_any_window_match_stock() {
    check(|net| {
        let size = net.pick(1, 4);
        let stride = net.pick(1, 3);
        let channels = net.channels();
        let window = net.window(0, size, stride);
        vec![net.conv(0, window, channels)]
    });
}

#[test]
fn depthwise_convolutions_match_stock() {
    check(|net| {
        // One channel would be read back as a dense convolution.
        let x = net.conv(0, Window::POINT, net.shape(0).c + 1);
        let y = net.any_depthwise(x);
        vec![net.maybe_relu6(y), x]
    });
}

#[test]
fn resizes_up_and_down_match_stock() {
    check(|net| vec![net.any_resize(0)]);
}

#[test]
fn a_convolution_moved_ahead_of_a_resize_matches_stock() {
    check(|net| {
        let mut y = net.any_resize(0);
        y = net.maybe_relu6(y);
        y = net.pointwise(y);
        vec![net.maybe_relu6(y)]
    });
}

#[test]
fn residuals_and_relu6_keep_their_order_after_each_operator() {
    check(|net| {
        let Shape { h, w, c } = net.shape(0);
        let small = net.any_resize(0);
        let same = Window {
            size: 3,
            stride: 1,
            pad: [1; 4],
        };
        let layers = [
            net.conv(0, Window::POINT, c),
            net.depthwise(0, same),
            net.push(Op::Resize { h, w }, &[small]),
        ];
        let add_residual = |y| {
            let y = net.maybe_relu6(y);
            let operands = if net.pick(0, 1) == 0 { [0, y] } else { [y, 0] };
            let sum = net.push(Op::Add, &operands);
            net.maybe_relu6(sum)
        };
        layers.map(add_residual).into()
    });
}

#[test]
fn fused_blocks_match_stock() {
    check(|net| {
        let size = 1 + 2 * net.pick(0, 1);
        let channels = net.channels();
        let window = net.window(0, size, size.div_ceil(2));
        let mut y = net.conv(0, window, channels);
        y = net.maybe_relu6(y);
        y = net.any_depthwise(y);
        y = net.maybe_relu6(y);
        vec![if net.pick(0, 3) == 0 {
            y
        } else {
            net.pointwise(y)
        }]
    });
}

#[test]
fn pictures_that_take_several_bands_match_stock() {
    for (seed, (size, stride)) in (0..).zip([(3, 1), (3, 2), (5, 1), (5, 2)]) {
        let mut net = Net::new(
            seed,
            Shape {
                h: 67,
                w: 61,
                c: 19,
            },
        );
        let y = net.block(0, 203, size, stride);
        let z = net.pointwise(0);
        net.check(vec![y, z]);
    }
}

#[test]
fn the_small_operators_match_stock() {
    check(|net| {
        let side = net.pick(2, 3);
        let deep = net.conv(0, Window::POINT, side * side * net.shape(0).c);
        let spread = net.push(Op::DepthToSpace(side), &[deep]);
        let pooled = net.push(Op::MaxPool(2), &[spread]);
        let doubled = net.push(Op::Add, &[pooled, pooled]);
        let ends = [
            net.push(Op::Relu6, &[doubled]),
            net.push(Op::Sigmoid, &[0]),
            spread,
        ];
        let flat = ends.map(|id| net.push(Op::Flatten, &[id]));
        vec![net.push(Op::Concat, &flat)]
    });
}

#[test]
fn a_result_with_two_readers_is_not_fused_away() {
    check(|net| {
        let y = net.block(0, 20, 3, 1);
        vec![net.pick(1, y - 1), y]
    });
}

#[test]
fn a_whole_block_becomes_one_operator() {
    let mut net = Net::new(0, Shape { h: 8, w: 8, c: 8 });
    net.graph.outputs = vec![net.block(0, 48, 5, 1)];
    assert_eq!(fuse::steps(&net.graph, Isa::Portable).unwrap().len(), 1);
}

#[test]
fn a_depthwise_window_without_a_kernel_is_refused_at_loading() {
    let mut net = Net::new(0, Shape { h: 8, w: 8, c: 8 });
    net.graph.outputs = vec![net.block(0, 48, 7, 1)];
    let why = Plan::new(&net.graph, Isa::Portable)
        .err()
        .unwrap()
        .to_string();
    assert!(why.contains("no tuned depthwise operator"), "{why}");
}

#[test]
fn a_second_run_writes_to_the_first_ones_memory() {
    let mut net = Net::new(0, Shape { h: 8, w: 8, c: 8 });
    net.graph.outputs = vec![net.block(0, 48, 3, 1)];
    let mut session = Plan::new(&net.graph, Isa::chosen()).unwrap();
    session.run().unwrap();
    let first = session.output(0).as_ptr();
    session.run().unwrap();
    assert_eq!(session.output(0).as_ptr(), first);
}

#[test]
fn the_pose_networks_match_stock() {
    let store = Store::new(Store::default_dir());
    for model in [Model::PoseDetector, Model::PoseFull, Model::PoseLite] {
        match store.read(model) {
            Err(_) if model.is_optional() => {}
            bytes => assert_matches_stock(
                &ModelProto::decode(&bytes.unwrap()[..]).unwrap(),
                &mut Pcg32::seed_from_u64(1),
                1.0,
            ),
        }
    }
}
