//! Photos for the closing film. They are taken only with consent, and held only until the session
//! ends.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use glam::Vec2;
use image::{ImageFormat, RgbImage, imageops};

use crate::people::Picture;

/// The latest photos, as JPEG files, by their numbers.
#[derive(Default)]
pub struct Photos(BTreeMap<u64, Arc<[u8]>>);

/// More than the closing film has pages.
const MOST_KEPT: usize = 16;
/// The room left round the child, as a share of their larger extent. Others in the room are mostly
/// cut off.
const MARGIN: f32 = 0.16;
const LONGEST_SIDE: u32 = 720;

impl Photos {
    /// Cuts the player out of `picture` as a mirror would show them. `is_mirrored` says that it
    /// already does.
    pub fn take(&mut self, number: u64, picture: &Picture, is_mirrored: bool) -> Option<Arc<[u8]>> {
        let frame = &picture.frame;
        let points = picture.landmarks.as_ref()?.pixels().map(Vec2::from);
        let least = points.into_iter().reduce(Vec2::min)?;
        let most = points.into_iter().reduce(Vec2::max)?;
        let extent = (most - least).max_element();
        let half = ((most - least) / 2.0).max(Vec2::splat(extent * 0.3)) + extent * MARGIN;
        let size = Vec2::new(frame.width as f32, frame.height as f32);
        let [from, to] = [-half, half].map(|half| {
            (least.midpoint(most) + half)
                .clamp(Vec2::ZERO, size)
                .as_uvec2()
        });
        let cut = to - from;
        let step = (to - from).max_element().div_ceil(LONGEST_SIDE).max(1);
        let pixel = |x, y| frame.pixel(from.x + x * step, from.y + y * step).into();
        let mut photo = RgbImage::from_fn(cut.x / step, cut.y / step, pixel);
        if !is_mirrored {
            imageops::flip_horizontal_in_place(&mut photo);
        }
        let mut file = Cursor::new(Vec::new());
        photo.write_to(&mut file, ImageFormat::Jpeg).ok()?;
        if self.0.len() >= MOST_KEPT {
            self.0.pop_first();
        }
        Some(
            self.0
                .entry(number)
                .or_insert(file.into_inner().into())
                .clone(),
        )
    }

    pub fn get(&self, number: u64) -> Option<Arc<[u8]>> {
        self.0.get(&number).cloned()
    }
}
