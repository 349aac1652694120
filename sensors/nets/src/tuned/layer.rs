//! The kinds of work that a network is cut into.

use super::dense::Dense;
use super::kernels::{Epilogue, Simd, Target};
use super::resize::Resize;
use super::separable::Separable;
use super::simple::SimpleLayer;
use super::sparse::Sparse;

/// The work of one operator. A layer with an [`Epilogue`] adds its second input, if it has one, as
/// a residual.
pub(super) enum Layer {
    Dense(Dense, Epilogue),
    Sparse(Sparse, Epilogue),
    Separable(Box<Separable>, Epilogue),
    Resize(Resize, Epilogue),
    Simple(SimpleLayer),
}

impl Layer {
    /// How many floats of scratch space [`run`](Self::run) needs.
    pub fn scratch_len(&self) -> usize {
        match self {
            Self::Dense(dense, _) => dense.scratch_len(),
            Self::Sparse(sparse, _) => sparse.scratch_len(),
            Self::Separable(block, _) => block.scratch_len(),
            Self::Resize(..) | Self::Simple(_) => 0,
        }
    }

    /// Fills `output`, whose pixels have this many `channels`. It and `scratch` may come with stale
    /// contents.
    pub fn run<'a, S: Simd>(
        &self,
        simd: S,
        first: &[f32],
        mut others: impl Iterator<Item = &'a [f32]>,
        (output, channels): (&'a mut [f32], usize),
        scratch: &mut [f32],
    ) {
        let mut target = |output, epilogue: &Epilogue| {
            Target::new::<S>(output, channels, *epilogue, others.next())
        };
        match self {
            Self::Dense(dense, epilogue) => {
                dense.run(simd, first, scratch, target(output, epilogue))
            }
            Self::Sparse(sparse, epilogue) => {
                sparse.run(simd, first, scratch, target(output, epilogue))
            }
            Self::Separable(block, epilogue) => {
                block.run(simd, first, scratch, target(output, epilogue))
            }
            Self::Resize(resize, epilogue) => resize.run(simd, first, target(output, epilogue)),
            Self::Simple(simple) => simple.run(first, others, output),
        }
    }
}
