//! The meshes that every part is made from: rings of points, which the vertex shader bends into shape.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    ops::Range,
};

use crate::figure::Mesh;

/// All the meshes, coarse and fine, in one pair of buffers.
#[derive(Default)]
pub struct Lathe {
    pub points: Vec<Point>,
    pub indices: Vec<u16>,
    ranges: Vec<Range<u32>>,
}

/// A point on a tube with a dome at each end.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Point {
    /// Its place on a unit ball whose axis is Y, split at the equator to let the tube in.
    ball: [f32; 3],
    /// From -1 at the tube's start to 1 at its end.
    along: f32,
}

impl Lathe {
    /// Turns every mesh.
    pub fn new() -> Self {
        let mut lathe = Self::default();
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
                lathe.turn(sides * detail, dome * detail, tube * detail, mesh);
            }
        }
        lathe
    }

    /// Where a mesh's triangles are in `indices`.
    pub fn range(&self, mesh: Mesh, fine: bool) -> Range<u32> {
        self.ranges[usize::from(fine) * Mesh::ALL.len() + mesh as usize].clone()
    }

    /// A limb is straight but for its middle, so that is where its rings go. A block is a ball whose eighths the
    /// shader pulls apart, so it has points just to either side of each seam.
    fn turn(&mut self, sides: u16, dome: u16, tube: u16, mesh: Mesh) {
        let (jointed, is_block) = (mesh == Mesh::Limb, mesh == Mesh::Block);
        let inside = |share: f32| share.clamp(0.001, 0.999);
        let latitude = |step: u16| match is_block {
            true if step < dome => FRAC_PI_2 * inside(f32::from(step - 1) / f32::from(dome - 2)),
            _ => FRAC_PI_2 * f32::from(step) / f32::from(dome),
        };
        let turns = |side: u16| match is_block {
            true => (f32::from(side / 3) + inside(f32::from(side % 3) / 2.0)) / 4.0,
            false => f32::from(side) / f32::from(sides),
        };
        let spread = |even: f32| {
            if jointed && even.abs() < 1.0 {
                even * 0.4
            } else {
                even
            }
        };
        let rings: Vec<_> = ((1..=dome).rev().map(|step| (-latitude(step), -1.0)))
            .chain((0..=tube).map(|step| {
                (
                    0.0,
                    spread(2.0 * f32::from(step) / f32::from(tube.max(1)) - 1.0),
                )
            }))
            .chain((1..=dome).map(|step| (latitude(step), 1.0)))
            .collect();
        let (first_point, first_index) = (self.points.len() as u16, self.indices.len() as u32);
        for (latitude, along) in &rings {
            self.points.extend((0..sides).map(|side| {
                let (sin, cos) = (TAU * turns(side)).sin_cos();
                Point {
                    ball: [sin * latitude.cos(), latitude.sin(), cos * latitude.cos()],
                    along: *along,
                }
            }));
        }
        let last = rings.len() as u16 - 2;
        for (ring, side) in (0..=last).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let [a, b] = [side, (side + 1) % sides].map(|side| first_point + ring * sides + side);
            // At each pole, one triangle of the pair has no area.
            self.indices.extend(
                (ring > 0)
                    .then_some([a, b, b + sides])
                    .into_iter()
                    .flatten(),
            );
            self.indices.extend(
                (ring < last)
                    .then_some([a, b + sides, a + sides])
                    .into_iter()
                    .flatten(),
            );
        }
        self.ranges.push(first_index..self.indices.len() as u32);
    }
}
