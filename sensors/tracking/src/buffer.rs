//! Reusable memory for pictures, so that a camera's frames need no allocation.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

/// A picture's values. If their memory was lent by a pool, it goes back there when this is dropped.
pub struct Buffer<T: 'static> {
    values: Vec<T>,
    pool: Option<&'static Pool<T>>,
}

/// The buffers that no frame is using just now.
pub struct Pool<T>(Mutex<Vec<Vec<T>>>);

/// The pool for colour pictures.
pub static COLOUR: Pool<u8> = Pool(Mutex::new(Vec::new()));
/// The pool for depth pictures.
pub static DEPTH: Pool<u16> = Pool(Mutex::new(Vec::new()));

/// The most buffers that a pool keeps. Fewer than this are ever given back between two frames.
const MAX_SPARE: usize = 4;

impl<T: Copy> Pool<T> {
    /// A buffer that holds `len` copies of `value`.
    pub fn lend(&'static self, len: usize, value: T) -> Buffer<T> {
        self.filled(|values| values.resize(len, value))
    }

    pub fn copy(&'static self, original: &[T]) -> Buffer<T> {
        self.filled(|values| values.extend_from_slice(original))
    }

    fn filled(&'static self, fill: impl FnOnce(&mut Vec<T>)) -> Buffer<T> {
        let mut values = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop()
            .unwrap_or_default();
        values.clear();
        fill(&mut values);
        Buffer {
            values,
            pool: Some(self),
        }
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        let Some(pool) = self.pool else {
            return;
        };
        let mut spare = pool.0.lock().unwrap_or_else(PoisonError::into_inner);
        if spare.len() < MAX_SPARE {
            spare.push(std::mem::take(&mut self.values));
        }
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(values: Vec<T>) -> Self {
        Self { values, pool: None }
    }
}

impl<T: Clone> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        self.values.clone().into()
    }
}

impl<T: PartialEq> PartialEq for Buffer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}
