//! The layers that cost too little to need a kernel.

use crate::graph::Shape;

#[derive(Clone, Copy, Debug)]
pub(super) enum SimpleLayer {
    MaxPool {
        side: usize,
        input: Shape,
    },
    DepthToSpace {
        side: usize,
        input: Shape,
    },
    Add,
    Relu6,
    Sigmoid,
    /// The inputs one after another. With one input, a change of shape.
    Join,
}

impl SimpleLayer {
    pub fn run<'a>(
        self,
        first: &[f32],
        others: impl Iterator<Item = &'a [f32]>,
        output: &mut [f32],
    ) {
        match self {
            Self::MaxPool {
                side,
                input: Shape { w, c, .. },
            } => {
                output.fill(f32::NEG_INFINITY);
                for (i, pixel) in output.chunks_exact_mut(c).enumerate() {
                    let corner = (i / (w / side) * w + i % (w / side)) * side;
                    for tap in 0..side * side {
                        let other = &first[(corner + tap / side * w + tap % side) * c..];
                        pixel
                            .iter_mut()
                            .zip(other)
                            .for_each(|(most, &value)| *most = most.max(value));
                    }
                }
            }
            Self::DepthToSpace {
                side,
                input: Shape { w, c, .. },
            } => {
                // A pixel's channels are `side` runs, each of which belongs to another output row.
                for (i, run) in output.chunks_exact_mut(c / side).enumerate() {
                    let y = i / w;
                    let x = i % w;
                    run.copy_from_slice(
                        &first[(y / side * w + x) * c + y % side * run.len()..][..run.len()],
                    );
                }
            }
            Self::Add => {
                output.copy_from_slice(first);
                for other in others {
                    output.iter_mut().zip(other).for_each(|(sum, x)| *sum += x);
                }
            }
            Self::Relu6 => output
                .iter_mut()
                .zip(first)
                .for_each(|(y, x)| *y = x.clamp(0.0, 6.0)),
            Self::Sigmoid => output
                .iter_mut()
                .zip(first)
                .for_each(|(y, x)| *y = 1.0 / (1.0 + (-x).exp())),
            Self::Join => {
                output[..first.len()].copy_from_slice(first);
                let mut start = first.len();
                for input in others {
                    output[start..][..input.len()].copy_from_slice(input);
                    start += input.len();
                }
            }
        }
    }
}
