//! A network on tract's own operators.

use tract_onnx::pb::ModelProto;
use tract_onnx::prelude::*;
use tract_onnx::tract_core::internal::{TypedSimpleState, format_err};

use crate::session::{Failure, Session};

pub(crate) struct Stock {
    state: TypedSimpleState,
    input: Arc<Tensor>,
    outputs: TVec<TValue>,
}

impl Stock {
    pub fn new(proto: &ModelProto) -> TractResult<Self> {
        let model = tract_onnx::onnx()
            .model_for_proto_model(proto)?
            .into_optimized()?;
        let shape = model
            .input_fact(0)?
            .shape
            .as_concrete()
            .ok_or_else(|| format_err!("no fixed input size"))?;
        let input = Arc::new(Tensor::zero::<f32>(shape)?);
        Ok(Self {
            state: model.into_runnable()?.spawn()?,
            input,
            outputs: tvec![],
        })
    }
}

impl Session for Stock {
    fn input_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(Arc::make_mut(&mut self.input).as_bytes_mut())
    }

    fn run(&mut self) -> Result<(), Failure> {
        // Letting go of the last outputs frees their memory for this run.
        self.outputs.clear();
        self.outputs = self.state.run(tvec![self.input.clone().into_tvalue()])?;
        Ok(())
    }

    fn output(&self, index: usize) -> &[f32] {
        self.outputs
            .get(index)
            .map_or(&[], |tensor| bytemuck::cast_slice(tensor.as_bytes()))
    }
}
