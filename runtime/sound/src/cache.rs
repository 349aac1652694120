use std::borrow::Borrow;
use std::collections::VecDeque;

/// Keeps the most recently used values that fit a budget. It holds hundreds at most, so it just searches.
pub(crate) struct Cache<K, V> {
    /// Key, value and size in bytes, least recently used first.
    entries: VecDeque<(K, V, usize)>,
    budget_bytes: usize,
}

/// Bounds the search, and the memory of entries that are nearly empty.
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
            .position(|entry| entry.0.borrow() == key)?;
        let entry = self.entries.remove(index)?;
        let value = entry.1.clone();
        self.entries.push_back(entry);
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V, bytes: usize) {
        if bytes > self.budget_bytes {
            return;
        }
        self.entries.retain(|entry| entry.0 != key);
        self.entries.push_back((key, value, bytes));
        while self.entries.len() > MOST_ENTRIES
            || self.entries.iter().map(|entry| entry.2).sum::<usize>() > self.budget_bytes
        {
            self.entries.pop_front();
        }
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
