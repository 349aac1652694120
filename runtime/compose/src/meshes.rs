//! The meshes that every part is made from: rings of points, which the vertex shader bends into
//! shape.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    ops::Range,
};

use glam::Vec2;

use crate::figure::Mesh;

/// In a frame whose shorter side has more pixels than this, the coarse meshes would show their
/// corners.
const FINE_ABOVE: f32 = 800.0;

/// All the meshes, coarse and fine, in one pair of buffers.
#[derive(Default)]
pub struct Meshes {
    pub points: Vec<Point>,
    pub indices: Vec<u16>,
    ranges: Vec<Range<u32>>,
}

/// A point on a tube with a dome at each end.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Point {
    /// The point's place on a unit ball whose axis is Y. The ball is split at its equator to let
    /// the tube in.
    ball: [f32; 3],
    /// The point's place along the tube, from -1 at its start to 1 at its end.
    along: f32,
}

impl Meshes {
    /// Builds every mesh, first the coarse ones and then the fine.
    pub fn new() -> Self {
        let mut meshes = Self::default();
        for detail in [1, 2] {
            for mesh in Mesh::ALL {
                let [sides, dome, tube] = match mesh {
                    Mesh::Head => [24, 8, 0],
                    Mesh::Chest => [18, 4, 2],
                    Mesh::Ball => [18, 5, 0],
                    Mesh::Bead => [10, 3, 0],
                    Mesh::Limb => [10, 2, 8],
                    Mesh::Sleeve => [10, 2, 6],
                    Mesh::Tube => [12, 3, 1],
                    Mesh::Lock => [8, 2, 4],
                    Mesh::Finger => [6, 2, 2],
                    Mesh::Block => [12, 4, 0],
                };
                let detail = if mesh == Mesh::Block { 1 } else { detail };
                meshes.add_mesh(sides * detail, dome * detail, tube * detail, mesh);
            }
        }
        meshes
    }

    /// Where a mesh's triangles are in `indices`, at the detail that a frame of `size` needs.
    pub fn range(&self, mesh: Mesh, size: Vec2) -> Range<u32> {
        let fine = size.min_element() > FINE_ABOVE;
        self.ranges[usize::from(fine) * Mesh::ALL.len() + mesh as usize].clone()
    }

    /// Adds a mesh with `sides` points to a ring, `dome` rings in each dome and `tube` segments
    /// between the domes.
    fn add_mesh(&mut self, sides: u16, dome: u16, tube: u16, mesh: Mesh) {
        let is_block = mesh == Mesh::Block;
        // A block is a ball whose eighths the shader pulls apart, so it has points just to either
        // side of each seam.
        let off_seam = |share: f32| share.clamp(0.001, 0.999);
        let latitude = |step: u16| {
            if is_block && step < dome {
                FRAC_PI_2 * off_seam(f32::from(step - 1) / f32::from(dome - 2))
            } else {
                FRAC_PI_2 * f32::from(step) / f32::from(dome)
            }
        };
        let turns = |side: u16| {
            if is_block {
                (f32::from(side / 3) + off_seam(f32::from(side % 3) / 2.0)) / 4.0
            } else {
                f32::from(side) / f32::from(sides)
            }
        };
        let along = |step: u16| {
            let even = 2.0 * f32::from(step) / f32::from(tube.max(1)) - 1.0;
            // A limb bends only in its middle, so its rings are gathered there.
            if mesh == Mesh::Limb && even.abs() < 1.0 {
                even * 0.4
            } else {
                even
            }
        };

        // Each ring has a latitude on the ball and a place along the tube.
        let mut rings = Vec::new();
        rings.extend((1..=dome).rev().map(|step| (-latitude(step), -1.0)));
        rings.extend((0..=tube).map(|step| (0.0, along(step))));
        rings.extend((1..=dome).map(|step| (latitude(step), 1.0)));

        let first_point = self.points.len() as u16;
        let first_index = self.indices.len() as u32;
        for &(latitude, along) in &rings {
            for side in 0..sides {
                let (sin, cos) = (TAU * turns(side)).sin_cos();
                self.points.push(Point {
                    ball: [sin * latitude.cos(), latitude.sin(), cos * latitude.cos()],
                    along,
                });
            }
        }
        let last = rings.len() as u16 - 2;
        for ring in 0..=last {
            for side in 0..sides {
                let ring_start = first_point + ring * sides;
                let a = ring_start + side;
                let b = ring_start + (side + 1) % sides;
                // At each pole, one triangle of the pair has no area and is left out.
                if ring > 0 {
                    self.indices.extend([a, b, b + sides]);
                }
                if ring < last {
                    self.indices.extend([a, b + sides, a + sides]);
                }
            }
        }
        self.ranges.push(first_index..self.indices.len() as u32);
    }
}
