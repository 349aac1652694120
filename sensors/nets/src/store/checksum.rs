//! Checks that converted files are undamaged.
//!
//! Such a file has no pinned hash. It is sealed instead, which means that it ends with its own
//! hash. One rename then installs both file and hash, and the bytes of a conversion need not be the
//! same in every build.

use prost::Message;
use tract_onnx::pb::ModelProto;

use crate::Model;
use crate::pins::sha256;

/// Raise this when the converter's output changes: stores then convert their originals again.
const CONVERTER_VERSION: u32 = 1;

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
