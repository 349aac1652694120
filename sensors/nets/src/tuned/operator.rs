//! Our layers as tract operators.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use tract_onnx::tract_core::internal::*;

use super::Isa;
use super::dense::Dense;
use super::kernels::{Epilogue, Portable, Simd, Target};
use super::resize::Resize;
use super::separable::Separable;
use super::simple::SimpleLayer;
use super::sparse::Sparse;
use super::workspace::Workspace;
use crate::graph::Shape;

/// The work of one operator. A layer with an [`Epilogue`] adds its second input, if it has one, as
/// a residual.
pub(super) enum Layer {
    Dense(Dense, Epilogue),
    Sparse(Sparse, Epilogue),
    Separable(Box<Separable>, Epilogue),
    Resize(Resize, Epilogue),
    Simple(SimpleLayer),
}

#[derive(Clone)]
pub(super) struct Operator {
    layer: Arc<Layer>,
    shape: Shape,
    isa: Isa,
    workspace: Arc<Mutex<Workspace>>,
}

impl Operator {
    pub fn new(layer: Layer, shape: Shape, isa: Isa, workspace: Arc<Mutex<Workspace>>) -> Self {
        Self {
            layer: Arc::new(layer),
            shape,
            isa,
            workspace,
        }
    }

    fn run<S: Simd>(&self, simd: S, inputs: &[&[f32]], output: &mut [f32], scratch: &mut [f32]) {
        let target = |output, epilogue: &Epilogue| {
            Target::new::<S>(output, self.shape.c, *epilogue, inputs.get(1).copied())
        };
        match &*self.layer {
            Layer::Dense(dense, epilogue) => {
                dense.run(simd, inputs[0], scratch, target(output, epilogue))
            }
            Layer::Sparse(sparse, epilogue) => {
                sparse.run(simd, inputs[0], scratch, target(output, epilogue))
            }
            Layer::Separable(block, epilogue) => {
                block.run(simd, inputs[0], scratch, target(output, epilogue))
            }
            Layer::Resize(resize, epilogue) => {
                resize.run(simd, inputs[0], target(output, epilogue))
            }
            Layer::Simple(simple) => simple.run(inputs, output),
        }
    }
}

impl Op for Operator {
    fn name(&self) -> StaticName {
        match &*self.layer {
            Layer::Dense(..) => "Dense".into(),
            Layer::Sparse(..) => "Sparse".into(),
            Layer::Separable(..) => "Separable".into(),
            Layer::Resize(..) => "Resize".into(),
            Layer::Simple(simple) => format!("{simple:?}").into(),
        }
    }

    op_as_typed_op!();
}

impl EvalOp for Operator {
    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let inputs: TVec<&[f32]> = inputs
            .iter()
            .map(|input| bytemuck::cast_slice(input.as_bytes()))
            .collect();
        let scratch_len = match &*self.layer {
            Layer::Dense(dense, _) => dense.scratch_len(),
            Layer::Sparse(sparse, _) => sparse.scratch_len(),
            Layer::Separable(block, _) => block.scratch_len(),
            Layer::Resize(..) | Layer::Simple(_) => 0,
        };
        // A workspace holds only memory that is overwritten before use, so a poisoned lock does no
        // harm.
        let mut workspace = self
            .workspace
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let output =
            workspace.tensor(self.shape, scratch_len, |output, scratch| match self.isa {
                #[cfg(target_arch = "x86_64")]
                Isa::Avx512(simd) => self.run(simd, &inputs, output, scratch),
                #[cfg(target_arch = "x86_64")]
                Isa::Avx2(simd) => self.run(simd, &inputs, output, scratch),
                Isa::Portable => self.run(Portable, &inputs, output, scratch),
            })?;
        Ok(tvec![output])
    }

    not_out_of_plan!();
}

impl TypedOp for Operator {
    fn output_facts(&self, _: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        Ok(tvec![f32::fact(self.shape.nhwc())])
    }

    as_op!();
}

impl PartialEq for Operator {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layer, &other.layer)
    }
}

impl Eq for Operator {}

impl fmt::Debug for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} to {:?} with {}",
            self.name(),
            self.shape,
            self.isa.name()
        )
    }
}
