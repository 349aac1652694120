//! Packs samples as a file that a browser can play.

use crate::SAMPLE_RATE;

/// A WAV file of 16-bit stereo.
pub fn wav(frames: &[[f32; 2]]) -> Vec<u8> {
    const FRAME_BYTES: u32 = 4;
    const HEADER_BYTES_AFTER_SIZE: u32 = 36;
    let data_bytes = frames.len() as u32 * FRAME_BYTES;
    let mut file = b"RIFF".to_vec();
    file.extend((HEADER_BYTES_AFTER_SIZE + data_bytes).to_le_bytes());
    // The format takes 16 bytes, and begins by saying "plain samples" and "two channels".
    file.extend(b"WAVEfmt \x10\0\0\0\x01\0\x02\0");
    file.extend(SAMPLE_RATE.to_le_bytes());
    file.extend((SAMPLE_RATE * FRAME_BYTES).to_le_bytes());
    // It ends with the bytes in a frame, and the bits in a sample.
    file.extend(b"\x04\0\x10\0data");
    file.extend(data_bytes.to_le_bytes());
    for sample in frames.as_flattened() {
        file.extend(((sample * f32::from(i16::MAX)) as i16).to_le_bytes());
    }
    file
}
