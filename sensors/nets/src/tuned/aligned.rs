//! Memory that is aligned to a cache line, since a vector that straddles two lines costs two
//! accesses.

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;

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
