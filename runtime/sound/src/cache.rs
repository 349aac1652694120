//! A cache of decoded sounds or spoken lines, with a limit on its memory.

use std::borrow::Borrow;
use std::collections::VecDeque;

/// Keeps the most recently used values that fit a budget. There are never many, so a linear search
/// finds them.
pub(crate) struct Cache<K, V> {
    /// The least recently used entry comes first.
    entries: VecDeque<Entry<K, V>>,
    budget_bytes: usize,
}

struct Entry<K, V> {
    key: K,
    value: V,
    bytes: usize,
}

/// This limit keeps the search short, and bounds the memory that nearly empty entries take.
const MOST_ENTRIES: usize = 1024;

impl<K: PartialEq, V: Clone> Cache<K, V> {
    pub fn new(budget_bytes: usize) -> Self {
        Self {
            entries: VecDeque::new(),
            budget_bytes,
        }
    }

    pub fn get<Q: PartialEq + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let index = self
            .entries
            .iter()
            .position(|entry| entry.key.borrow() == key)?;
        let entry = self.entries.remove(index)?;
        let value = entry.value.clone();
        self.entries.push_back(entry);
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V, bytes: usize) {
        if bytes > self.budget_bytes {
            return;
        }
        self.entries.retain(|entry| entry.key != key);
        self.entries.push_back(Entry { key, value, bytes });
        while self.entries.len() > MOST_ENTRIES || self.total_bytes() > self.budget_bytes {
            self.entries.pop_front();
        }
    }

    fn total_bytes(&self) -> usize {
        self.entries.iter().map(|entry| entry.bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_gives_way_and_a_giant_evicts_nothing() {
        let mut cache = Cache::new(10);
        cache.insert('a', 1, 4);
        cache.insert('b', 2, 4);
        assert_eq!(cache.get(&'a'), Some(1));
        cache.insert('c', 3, 4);
        cache.insert('d', 4, 11);
        assert_eq!(
            ['a', 'b', 'c', 'd'].map(|key| cache.get(&key)),
            [Some(1), None, Some(3), None]
        );
    }
}
