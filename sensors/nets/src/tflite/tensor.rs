//! The shapes and constants of a TFLite file.

use half::f16;

use super::flatbuffer::{Table, item, little_endian, malformed};
use crate::error::{Unsupported, require};

pub(super) struct Tensors<'a> {
    pub tensors: Vec<Table<'a>>,
    pub buffers: Vec<Table<'a>>,
}

// Fields of the schema's `Tensor`, and its element types.
const SHAPE: usize = 0;
const TYPE: usize = 1;
const BUFFER: usize = 2;
const SPARSITY: usize = 6;
const FLOAT32: u8 = 0;
const FLOAT16: u8 = 1;

impl Tensors<'_> {
    pub fn dims(&self, id: usize) -> Result<Vec<usize>, Unsupported> {
        item(&self.tensors, id)?.numbers(SHAPE, 4)
    }

    pub fn integers(&self, id: usize) -> Result<Vec<usize>, Unsupported> {
        Ok(little_endian(self.data(id)?, 4))
    }

    /// The tensor's values as `f32`, with the zeros of a sparse tensor put back.
    pub fn floats(&self, id: usize) -> Result<Vec<f32>, Unsupported> {
        let tensor = item(&self.tensors, id)?;
        let data = self.data(id)?;
        let values = match tensor.byte(TYPE)? {
            FLOAT32 => data
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| f32::from_le_bytes(bytes))
                .collect(),
            FLOAT16 => data
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| f16::from_le_bytes(bytes).to_f32())
                .collect(),
            other => return Err(Unsupported(format!("tensor {id} has element type {other}"))),
        };
        match tensor.table(SPARSITY) {
            Ok(sparsity) => densify(sparsity, &self.dims(id)?, values),
            Err(_) => Ok(values),
        }
    }

    fn data(&self, id: usize) -> Result<&[u8], Unsupported> {
        let buffer = item(&self.tensors, id)?.number(BUFFER)?;
        item(&self.buffers, buffer)?.bytes(0)
    }
}

/// Expands rows that are compressed along the last axis.
fn densify(sparsity: Table, dims: &[usize], values: Vec<f32>) -> Result<Vec<f32>, Unsupported> {
    let axes = sparsity.tables(2)?;
    let (last, outer) = axes.split_last().ok_or_else(malformed)?;
    require!(
        sparsity.numbers(0, 4)?.into_iter().eq(0..dims.len())
            && outer.iter().all(|axis| matches!(axis.byte(0), Ok(0))),
        "weights are sparse along more than their last axis"
    );
    // Each list is a union: a tag for the width of its numbers, then a table holding them.
    let list = |tag: usize| {
        let table = last.table(tag + 1)?;
        let width = item(&[4, 4, 2, 1], last.byte(tag)?.into())?;
        table.numbers(0, width)
    };
    let starts = list(2)?;
    let columns = list(4)?;
    let width = item(dims, outer.len())?;
    let mut dense = vec![0.0; starts.len().saturating_sub(1) * width];
    for (row, span) in dense.chunks_exact_mut(width.max(1)).zip(starts.windows(2)) {
        for i in span[0]..span[1] {
            *row.get_mut(item(&columns, i)?).ok_or_else(malformed)? = item(&values, i)?;
        }
    }
    Ok(dense)
}
