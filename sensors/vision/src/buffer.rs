//! Memory for pictures that is used again, so that a camera's frames allocate none.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

/// A picture's numbers. If they were lent by a pool, their memory goes back there.
pub struct Buffer<T: 'static> {
    values: Vec<T>,
    pool: Option<&'static Pool<T>>,
}

/// Memory that no frame has just now.
pub struct Pool<T>(Mutex<Vec<Vec<T>>>);

pub static COLOUR: Pool<u8> = Pool(Mutex::new(Vec::new()));
pub static DEPTH: Pool<u16> = Pool(Mutex::new(Vec::new()));

/// More than are ever given back between two frames.
const MOST_SPARE: usize = 4;

impl<T: Copy> Pool<T> {
    /// `len` times `value`.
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
        let spare = self
            .pool
            .map(|pool| pool.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(mut spare) = spare.filter(|spare| spare.len() < MOST_SPARE) {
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
