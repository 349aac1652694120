//! A safetensors file, read one tensor at a time so that it is never in memory twice.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;

use nets::tract_onnx::prelude::*;
use nets::tract_onnx::tract_core::internal::{TractErrorContext, ensure};
use serde::Deserialize;

pub struct Weights {
    file: File,
    /// Where the numbers begin, after the header.
    start: u64,
    entries: BTreeMap<String, Entry>,
}

/// A tensor's entry in the header. The fields have defaults because the header's entry for metadata
/// has none of them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

const LONGEST_HEADER: u64 = 1 << 20;

impl Weights {
    pub fn open(path: &Path) -> TractResult<Self> {
        let file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact_at(&mut length, 0)?;
        let length = u64::from_le_bytes(length);
        ensure!(length <= LONGEST_HEADER, "its header is damaged");
        let mut header = vec![0; length as usize];
        file.read_exact_at(&mut header, 8)?;
        Ok(Self {
            file,
            start: 8 + length,
            entries: serde_json::from_slice(&header)?,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entry(name).is_ok()
    }

    /// The length of the tensor's first axis.
    pub fn row_count(&self, name: &str) -> TractResult<usize> {
        let shape = &self.entry(name)?.shape;
        shape.first().copied().context("a tensor has no shape")
    }

    /// All the numbers of a tensor.
    pub fn whole(&self, name: &str) -> TractResult<Vec<f32>> {
        self.rows(name, 0..self.row_count(name)?)
    }

    pub fn row(&self, name: &str, row: usize) -> TractResult<Vec<f32>> {
        self.rows(name, row..row + 1)
    }

    pub fn rows(&self, name: &str, rows: Range<usize>) -> TractResult<Vec<f32>> {
        let entry = self.entry(name)?;
        ensure!(
            entry.dtype == "F32" && entry.shape.first() >= Some(&rows.end),
            "{name} has no such rows"
        );
        let width: usize = entry.shape[1..].iter().product();
        let mut values = vec![0.0; rows.len() * width];
        let skipped = rows.start * width * size_of::<f32>();
        let at = self.start + entry.data_offsets[0] + skipped as u64;
        self.file
            .read_exact_at(bytemuck::cast_slice_mut(&mut values), at)?;
        Ok(values)
    }

    fn entry(&self, name: &str) -> TractResult<&Entry> {
        self.entries
            .get(&format!("model.{name}"))
            .with_context(|| format!("it lacks {name}"))
    }
}
