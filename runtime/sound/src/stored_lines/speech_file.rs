//! A sentence as bytes. Each lip step has its mouth and its 16-bit samples. A hash ends it.

use sha2::{Digest, Sha256};

use crate::lips::LIP_STEP;
use crate::{Mouth, Utterance};

const MOUTH_BYTES: usize = 3;
const STEP_BYTES: usize = MOUTH_BYTES + 2 * LIP_STEP;
const HASH_BYTES: usize = 32;

pub(super) fn encode(speech: &Utterance) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (mouth, samples) in speech.lips.iter().zip(speech.samples.chunks(LIP_STEP)) {
        let parts = [mouth.open, mouth.wide, mouth.round];
        bytes.extend(parts.map(|part| (part * f32::from(u8::MAX)).round() as u8));
        for sample in samples {
            bytes.extend(((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes());
        }
    }
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

/// `None` if the bytes are damaged.
pub(super) fn decode(bytes: &[u8]) -> Option<Utterance> {
    let (steps, hash) = bytes.split_last_chunk::<HASH_BYTES>()?;
    if Sha256::digest(steps)[..] != hash[..] {
        return None;
    }
    let mut speech = Utterance::default();
    for step in steps.chunks_exact(STEP_BYTES) {
        let (mouth, samples) = step.split_first_chunk::<MOUTH_BYTES>()?;
        let [open, wide, round] = mouth.map(|part| f32::from(part) / f32::from(u8::MAX));
        speech.lips.push(Mouth { open, wide, round });
        let sample = |&pair: &[u8; 2]| f32::from(i16::from_le_bytes(pair)) / f32::from(i16::MAX);
        speech
            .samples
            .extend(samples.as_chunks().0.iter().map(sample));
    }
    Some(speech)
}
