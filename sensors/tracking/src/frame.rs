//! A picture with its time and lens.

use std::time::Duration;

use glam::{Vec2, Vec3};

use crate::{
    Coding,
    buffer::{Buffer, COLOUR, DEPTH},
};

/// One upright, unmirrored colour picture, perhaps with depth.
#[derive(Clone, PartialEq)]
pub struct Frame {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The pixels, in rows from the top and without padding.
    pub bytes: Buffer<u8>,
    /// How `bytes` holds the colours.
    pub coding: Coding,
    /// For each pixel, the millimetres in front of the camera, or 0 where nothing was measured.
    pub depth: Option<Buffer<u16>>,
    /// When it was captured: from the start of a file, or by the monotonic clock for a camera.
    pub time: Duration,
    /// How points in front of the camera fall on the picture.
    pub lens: Lens,
}

/// A pinhole camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The focal length, in pixels.
    pub focal: f32,
    /// The pixel that lies straight ahead.
    pub centre: Vec2,
}

/// A usual webcam's focal length, in picture diagonals: it sees 70° by 55° at 4:3.
const NOMINAL_FOCAL: f32 = 0.576;

impl Frame {
    /// A frame taken through an unknown lens.
    pub fn new(width: u32, height: u32, rgb: impl Into<Buffer<u8>>, time: Duration) -> Self {
        let lens = Lens::nominal(width, height);
        Self {
            width,
            height,
            bytes: rgb.into(),
            coding: Coding::Rgb,
            depth: None,
            time,
            lens,
        }
    }

    /// The red, green and blue of one pixel.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let size = [self.width as usize, self.height as usize];
        let coded = self.coding.read(&self.bytes, size, x as usize, y as usize);
        let rgb = self.coding.to_rgb(coded.map(f32::from).into());
        (rgb + 0.5).to_array().map(|value| value as u8)
    }

    /// The red, green and blue of every pixel.
    pub fn rgb(&self) -> Vec<u8> {
        if self.coding == Coding::Rgb {
            return self.bytes.to_vec();
        }
        (0..self.height)
            .flat_map(|y| (0..self.width).flat_map(move |x| self.pixel(x, y)))
            .collect()
    }

    /// The same frame turned through half a circle, as a camera that hangs upside down needs.
    pub fn turned(&self) -> Self {
        let mut turned = Self {
            bytes: COLOUR.copy(&self.bytes),
            depth: self.copy_of_depth(),
            ..*self
        };
        self.coding.turn(&mut turned.bytes);
        if let Some(depth) = &mut turned.depth {
            depth.reverse();
        }
        turned.lens.centre = self.size() - self.lens.centre;
        turned
    }

    pub(crate) fn copy_of_depth(&self) -> Option<Buffer<u16>> {
        self.depth.as_ref().map(|depth| DEPTH.copy(depth))
    }

    /// Width and height.
    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Frame({}×{} at {:?})",
            self.width, self.height, self.time
        )
    }
}

impl Lens {
    /// A usual webcam's lens, for a picture of this size.
    pub fn nominal(width: u32, height: u32) -> Self {
        let size = Vec2::new(width as f32, height as f32);
        Self {
            focal: NOMINAL_FOCAL * size.length(),
            centre: size / 2.0,
        }
    }

    /// The pixel on which a point in front of the camera falls.
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.centre + Vec2::new(point.x, -point.y) * self.focal / -point.z
    }

    /// The point one metre in front of the camera that falls on `pixel`.
    #[inline]
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let offset = (pixel - self.centre) / self.focal;
        Vec3::new(offset.x, -offset.y, -1.0)
    }
}
