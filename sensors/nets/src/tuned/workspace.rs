//! Memory that a network's operators share and reuse, so that a run allocates no tensor and causes
//! no page fault.

use std::ops::{Deref, DerefMut};

use tract_onnx::prelude::*;

use crate::graph::Shape;

/// The size of a cache line. Memory is aligned to it, since a vector that straddles two lines costs
/// two accesses.
const LINE_BYTES: usize = 64;

#[derive(Default)]
pub(super) struct Workspace {
    tensors: Vec<Arc<Tensor>>,
    scratch: Aligned<f32>,
}

impl Workspace {
    /// Returns a tensor of `shape` that `fill` has written. `fill` also gets at least `scratch_len`
    /// floats of scratch space. Both slices come with stale contents.
    pub fn tensor(
        &mut self,
        shape: Shape,
        scratch_len: usize,
        fill: impl FnOnce(&mut [f32], &mut [f32]),
    ) -> TractResult<TValue> {
        if self.scratch.len() < scratch_len {
            self.scratch = Aligned::zeros(scratch_len);
        }
        // tract drops its reference to a tensor after the last operator that reads it.
        let is_free =
            |tensor: &Arc<Tensor>| Arc::strong_count(tensor) == 1 && tensor.len() == shape.len();
        let mut tensor = match self.tensors.iter().rposition(is_free) {
            Some(index) => self.tensors.remove(index),
            None => Arc::new(Tensor::zero_aligned::<f32>(&shape.nhwc(), LINE_BYTES)?),
        };
        let exclusive = Arc::make_mut(&mut tensor);
        exclusive.set_shape(&shape.nhwc())?;
        fill(
            bytemuck::cast_slice_mut(exclusive.as_bytes_mut()),
            &mut self.scratch,
        );
        self.tensors.push(Arc::clone(&tensor));
        Ok(tensor.into_tvalue())
    }
}

/// Numbers that start on a cache line.
#[derive(Default)]
pub(super) struct Aligned<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    pub fn zeros(len: usize) -> Self {
        let mut values = vec![T::default(); len + LINE_BYTES / size_of::<T>()];
        let start = values.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<T>();
        values.truncate(start + len);
        Self { values, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }
}
