//! Reading a frame's depth picture.

mod floor;

use glam::Vec2;

pub use self::floor::find_floor;
use crate::Frame;

impl Frame {
    /// How far in front of the camera the surface at `pixel` is, in metres, if that was measured.
    pub fn depth_m(&self, pixel: Vec2) -> Option<f32> {
        let [x, y] = (pixel + 0.5).to_array();
        let is_inside = x >= 0.0 && y >= 0.0 && x < self.width as f32 && y < self.height as f32;
        if !is_inside {
            return None;
        }
        let at = y as usize * self.width as usize + x as usize;
        match *self.depth.as_ref()?.get(at)? {
            0 => None,
            mm => Some(f32::from(mm) / 1000.0),
        }
    }
}

/// The value with `share` of the others below it.
pub fn quantile(values: &mut [f32], share: f32) -> Option<f32> {
    let at = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}
