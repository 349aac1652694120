//! Checks that model files are undamaged.
//!
//! The makers' originals are checked against pinned hashes. A converted file is sealed instead,
//! which means that it ends with its own hash. One rename then installs both file and hash, and the
//! bytes of a conversion need not be the same in every build.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use prost::Message;
use sha2::{Digest, Sha256};
use tract_onnx::pb::ModelProto;

use crate::Model;

/// Raise this when the converter's output changes: stores then convert their originals again.
const CONVERTER_VERSION: u32 = 1;

/// Whether `bytes` are one of the accepted versions of the makers' file for `model`.
pub(super) fn is_pinned(model: Model, bytes: &[u8]) -> bool {
    model
        .spec()
        .pins
        .iter()
        .any(|&(len, hash)| len == bytes.len() as u64 && hash == sha256(bytes))
}

/// As [`is_pinned`], for a file that is read piece by piece, because it may be very large.
pub(super) fn is_file_pinned(model: Model, path: &Path) -> io::Result<bool> {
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

pub(super) fn sha256(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Appends the hash as the model's description. Joined protobuf messages merge, so the file stays
/// valid ONNX.
pub(super) fn seal(model: Model, mut onnx: Vec<u8>) -> Vec<u8> {
    onnx.extend(seal_for(model, &onnx));
    onnx
}

pub(super) fn is_sealed(model: Model, bytes: &[u8]) -> bool {
    let Some(end) = bytes.len().checked_sub(seal_for(model, &[]).len()) else {
        return false;
    };
    bytes[end..] == seal_for(model, &bytes[..end])
}

fn seal_for(model: Model, onnx: &[u8]) -> Vec<u8> {
    let original = model.spec().pins[0].1;
    let doc_string = format!(
        "playwall converter {CONVERTER_VERSION}, from {original}, sha256 {}",
        sha256(onnx)
    );
    ModelProto {
        doc_string,
        ..Default::default()
    }
    .encode_to_vec()
}
