//! Checks the makers' files against their pinned hashes.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Model;

/// Whether `bytes` are one of the accepted versions of the makers' file for `model`.
pub(crate) fn is_pinned(model: Model, bytes: &[u8]) -> bool {
    model
        .spec()
        .pins
        .iter()
        .any(|&(len, hash)| len == bytes.len() as u64 && hash == sha256(bytes))
}

/// As [`is_pinned`], for a file that is read piece by piece, because it may be very large.
pub(crate) fn is_file_pinned(model: Model, path: &Path) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(1 << 18, File::open(path)?);
    let mut hasher = Sha256::new();
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    let found = hexadecimal(&hasher.finalize());
    Ok(model.spec().pins.iter().any(|&(_, hash)| hash == found))
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
