//! The layout of a D400 camera's calibration tables, which is that of librealsense 2.56.
//!
//! Numbers are little-endian. Each offset counts from the start of the table's header.

use glam::{Mat3, Vec2, Vec3};

use super::CalibrationFault;
use crate::camera::optics::{Distortion, Intrinsics};

/// A table whose checksum is right.
pub struct Table {
    name: &'static str,
    bytes: Vec<u8>,
}

const HEADER_BYTES: usize = 16;
const BODY_SIZE_AT: usize = 4;
const CHECKSUM_AT: usize = 12;

/// In the depth table, four numbers for each size of picture begin here.
const DEPTH_LENSES_AT: usize = 256;
/// The place of each size among them, and its width and height.
const DEPTH_SIZES: [(usize, [f32; 2]); 11] = [
    (0, [1920.0, 1080.0]),
    (1, [1280.0, 720.0]),
    (2, [640.0, 480.0]),
    (3, [848.0, 480.0]),
    (4, [640.0, 360.0]),
    (5, [424.0, 240.0]),
    (6, [320.0, 240.0]),
    (7, [480.0, 270.0]),
    (8, [1280.0, 800.0]),
    (9, [960.0, 540.0]),
    (12, [640.0, 400.0]),
];
/// In the list of sizes, each record is a width, a height and four numbers.
const RECORD_BYTES: usize = 20;

// The colour table.
const COLOUR_LENS_AT: usize = 16;
const DISTORTION_AT: usize = 52;
const CALIBRATED_SIZE_AT: usize = 144;
const ROTATION_AT: usize = 184;
const TRANSLATION_AT: usize = 220;

impl Table {
    pub fn checked(name: &'static str, bytes: &[u8]) -> Result<Self, CalibrationFault> {
        let table = Self {
            name,
            bytes: bytes.to_vec(),
        };
        let checksum = u32::from_le_bytes(table.bytes_at(CHECKSUM_AT)?);
        let body_size = u32::from_le_bytes(table.bytes_at(BODY_SIZE_AT)?);
        let body = &bytes[HEADER_BYTES..];
        if body.len() < body_size as usize {
            return Err(CalibrationFault::CutShort(name));
        }
        let mut crc = flate2::Crc::new();
        crc.update(body);
        if crc.sum() != checksum {
            return Err(CalibrationFault::Checksum(name));
        }
        Ok(table)
    }

    /// The depth lens for a picture of `size`. A size that is not in the table is scaled from the
    /// largest.
    pub fn depth_lens(&self, size: Vec2) -> Result<Intrinsics, CalibrationFault> {
        let (place, stored_size) = DEPTH_SIZES
            .into_iter()
            .find(|(_, stored_size)| *stored_size == size.to_array())
            .unwrap_or(DEPTH_SIZES[0]);
        let [fx, fy, cx, cy] = self.floats_at(DEPTH_LENSES_AT + 16 * place)?;
        let scale = size / Vec2::from(stored_size);
        Ok(Intrinsics {
            focal: Vec2::new(fx, fy) * scale,
            centre: Vec2::new(cx, cy) * scale,
        })
    }

    /// The colour lens for a picture of `size`, which is cut from the middle of the calibrated one.
    pub fn colour_lens(&self, size: Vec2) -> Result<Intrinsics, CalibrationFault> {
        // The table measures from the picture's middle, in halves of its width or height.
        let [fx, _, cx, _, fy, cy] = self.floats_at(COLOUR_LENS_AT)?;
        let calibrated = match size_in(self.bytes_at(CALIBRATED_SIZE_AT)?) {
            stored if stored.min_element() > 0.0 => stored,
            _ => Vec2::new(16.0, 9.0),
        };
        let covering_size = calibrated * (size / calibrated).max_element();
        Ok(Intrinsics {
            focal: Vec2::new(fx, fy) * covering_size / 2.0,
            centre: (size + Vec2::new(cx, cy) * covering_size) / 2.0,
        })
    }

    pub fn distortion(&self) -> Result<Distortion, CalibrationFault> {
        Ok(Distortion(self.floats_at(DISTORTION_AT)?))
    }

    /// The turn from the depth lens to the colour lens, and where the colour lens sees the other.
    pub fn placement(&self) -> Result<(Mat3, Vec3), CalibrationFault> {
        let depth_from_colour = Mat3::from_cols_array(&self.floats_at(ROTATION_AT)?);
        let translation_mm = Vec3::from(self.floats_at(TRANSLATION_AT)?);
        let colour_from_depth = depth_from_colour.transpose();
        Ok((colour_from_depth, colour_from_depth * translation_mm))
    }

    fn floats_at<const N: usize>(&self, offset: usize) -> Result<[f32; N], CalibrationFault> {
        floats_at(&self.bytes, offset).ok_or(CalibrationFault::CutShort(self.name))
    }

    fn bytes_at(&self, offset: usize) -> Result<[u8; 4], CalibrationFault> {
        bytes_at(&self.bytes, offset).ok_or(CalibrationFault::CutShort(self.name))
    }
}

/// The depth lens for a picture of `size`, if the list of `records` has it.
pub fn listed_depth_lens(records: &[u8], size: Vec2) -> Option<Intrinsics> {
    let (records, _) = records.as_chunks::<RECORD_BYTES>();
    let record = records
        .iter()
        .find(|record| bytes_at(*record, 0).map(size_in) == Some(size))?;
    let [fx, fy, cx, cy] = floats_at(record, 4)?;
    Some(Intrinsics {
        focal: Vec2::new(fx, fy),
        centre: Vec2::new(cx, cy),
    })
}

/// A width and a height, of sixteen bits each.
fn size_in(bytes: [u8; 4]) -> Vec2 {
    let width = u16::from_le_bytes([bytes[0], bytes[1]]);
    let height = u16::from_le_bytes([bytes[2], bytes[3]]);
    Vec2::new(width.into(), height.into())
}

fn floats_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[f32; N]> {
    let mut floats = [0.0; N];
    for (place, float) in floats.iter_mut().enumerate() {
        *float = f32::from_le_bytes(bytes_at(bytes, offset + 4 * place)?);
    }
    Some(floats)
}

fn bytes_at(bytes: &[u8], offset: usize) -> Option<[u8; 4]> {
    bytes.get(offset..)?.first_chunk().copied()
}
