//! The empty room.

use std::time::Duration;

use glam::{Vec2, Vec3};
use tracking::{Frame, Lens};

use super::CameraSetup;

const BACK_WALL_M: f32 = 5.0;
const SKIRTING_M: f32 = 0.1;
const BOARD_WIDTH_M: f32 = 0.25;

/// A pale wall behind a wooden floor, and the depth of each pixel in metres.
pub fn paint(width: u32, height: u32, setup: &CameraSetup) -> (Frame, Vec<f32>) {
    let lens = Lens::nominal(width, height);
    let room_from_camera = setup.camera_from_room().inverse();
    let mut rgb = Vec::new();
    let mut depths = Vec::new();
    for pixel in (0..height).flat_map(|y| (0..width).map(move |x| Vec2::new(x as f32, y as f32))) {
        let ray = room_from_camera.transform_vector3(lens.ray(pixel));
        let depth_m = (BACK_WALL_M / -ray.z).min(setup.height_m / (-ray.y).max(1e-6));
        let vignette = 1.0 - 0.18 * lens.ray(pixel).truncate().length_squared();
        let colour = surface(Vec3::Y * setup.height_m + ray * depth_m) * vignette;
        rgb.extend(colour.to_array().map(|value| value as u8));
        depths.push(depth_m);
    }
    (Frame::new(width, height, rgb, Duration::ZERO), depths)
}

fn surface(point: Vec3) -> Vec3 {
    if point.y > SKIRTING_M {
        Vec3::new(198.0, 206.0, 204.0)
    } else if point.y > 1e-3 {
        Vec3::new(228.0, 228.0, 222.0)
    } else {
        let board = (point.x / BOARD_WIDTH_M).floor();
        Vec3::new(160.0, 140.0, 116.0) * (1.0 + 0.012 * (board * 2.0).rem_euclid(5.0))
    }
}
