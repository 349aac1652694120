//! Makes the random strings and the digests that IDs are built from.

use std::hash::{BuildHasher, RandomState};

use sha2::{Digest, Sha256};

/// Up to 14 random consonants. No spreadsheet takes them for a number, and they spell nothing.
pub(crate) fn random_letters(count: u32) -> String {
    const LETTERS: &[u8; 20] = b"bcdfghjklmnpqrstvwxz";
    let number = RandomState::new().hash_one(());
    (0..count)
        .map(|place| char::from(LETTERS[(number / 20u64.pow(place) % 20) as usize]))
        .collect()
}

/// A short hash of `text`, to store where the text itself should not be kept.
pub(crate) fn digest(text: &str) -> String {
    Sha256::digest(text)
        .iter()
        .take(10)
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
