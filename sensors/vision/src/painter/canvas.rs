//! A depth buffer with four samples a pixel, so that eyes and fingers survive at a distance.

use std::ops::Range;

use glam::{Vec2, Vec3};
use tracking::{Frame, Lens};

use super::solid::{Solid, Surface};

/// The samples of the frame that is being drawn. Drawing leaves them empty for the next frame.
pub struct Canvas {
    /// The frame's lens, counting in samples.
    lens: Lens,
    width: usize,
    /// For each sample, the depth in metres of the nearest solid.
    depths: Vec<f32>,
    /// For each sample, the index of that solid.
    owners: Vec<u32>,
    /// For each row of the frame, the pixels that anything may cover.
    touched: Vec<Range<usize>>,
}

const NO_SOLID: u32 = u32::MAX;

impl Canvas {
    pub fn new(frame: &Frame) -> Self {
        let width = frame.width as usize * 2;
        let height = frame.height as usize * 2;
        Self {
            lens: Lens {
                focal: frame.lens.focal * 2.0,
                centre: frame.lens.centre * 2.0 + 0.5,
            },
            width,
            depths: vec![f32::INFINITY; width * height],
            owners: vec![NO_SOLID; width * height],
            touched: vec![0..0; height / 2],
        }
    }

    /// Draws `solids` over what is in `frame`, and in its `depths`.
    pub fn draw(&mut self, solids: &[Solid], frame: &mut Frame, depths: &mut [f32]) {
        for (index, solid) in solids.iter().enumerate() {
            self.rasterise(solid, index as u32);
        }
        for (y, row) in frame
            .bytes
            .chunks_exact_mut(frame.width as usize * 3)
            .enumerate()
        {
            let touched = std::mem::take(&mut self.touched[y]);
            for x in touched.clone() {
                self.shade(solids, x, y, &mut row.as_chunks_mut().0[x]);
                let depth = &mut depths[y * self.width / 2 + x];
                *depth = depth.min(self.depths[2 * y * self.width + 2 * x]);
            }
            for start in [2 * y, 2 * y + 1].map(|line| line * self.width) {
                let samples = start + 2 * touched.start..start + 2 * touched.end;
                self.depths[samples.clone()].fill(f32::INFINITY);
                self.owners[samples].fill(NO_SOLID);
            }
        }
    }

    /// Claims the samples at which `solid` is the nearest so far.
    fn rasterise(&mut self, solid: &Solid, index: u32) {
        let Some(([a, b], radius)) = solid.outline(&self.lens) else {
            return;
        };
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let rise = (bottom.y - top.y).max(1e-3);
        let x_at = |y: f32| top.x + (bottom.x - top.x) * ((y - top.y) / rise).clamp(0.0, 1.0);
        let step = solid.local(Vec3::X / self.lens.focal);
        for y in span(top.y - radius, bottom.y + radius, self.touched.len() * 2) {
            let one = x_at(y as f32 - radius);
            let other = x_at(y as f32 + radius);
            let columns = span(one.min(other) - radius, one.max(other) + radius, self.width);
            if columns.is_empty() {
                continue;
            }
            let first = solid.local(self.lens.ray(Vec2::new(columns.start as f32, y as f32)));
            let samples = y * self.width + columns.start..y * self.width + columns.end;
            let row = self.depths[samples.clone()]
                .iter_mut()
                .zip(&mut self.owners[samples]);
            for (x, (depth, owner)) in row.enumerate() {
                let hit = solid.hit(first + step * x as i32 as f32);
                // Both values are always written back, so that the loop needs no branch.
                let (new_depth, new_owner) = if hit < *depth {
                    (hit, index)
                } else {
                    (*depth, *owner)
                };
                *depth = new_depth;
                *owner = new_owner;
            }
            let touched = &mut self.touched[y / 2];
            let start = columns.start / 2;
            let end = columns.end.div_ceil(2);
            *touched = if touched.end == 0 {
                start..end
            } else {
                touched.start.min(start)..touched.end.max(end)
            };
        }
    }

    /// Colours a pixel from its four samples.
    fn shade(&self, solids: &[Solid], x: usize, y: usize, pixel: &mut [u8; 3]) {
        let samples =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| (2 * x + right, 2 * y + down));
        let owners = samples.map(|(x, y)| self.owners[y * self.width + x]);
        if owners == [NO_SOLID; 4] {
            return;
        }
        let behind = super::colour(*pixel);
        let solid = |sample: usize| solids.get(owners[sample] as usize);
        let colour = |sample: usize| {
            let (x, y) = samples[sample];
            let point =
                self.lens.ray(Vec2::new(x as f32, y as f32)) * self.depths[y * self.width + x];
            solid(sample).map_or(behind, |solid| solid.shade(point))
        };
        let is_uniform = owners == [owners[0]; 4]
            && solid(0).is_some_and(|solid| !matches!(solid.surface, Surface::Head(_)));
        let mean = if is_uniform {
            colour(0)
        } else {
            (0..4).map(colour).sum::<Vec3>() / 4.0
        };
        *pixel = mean.to_array().map(|value| value as u8);
    }
}

/// The whole numbers from `from` to `to` that lie below `limit`.
fn span(from: f32, to: f32, limit: usize) -> Range<usize> {
    (from as usize).min(limit)..((to + 1.0) as usize).min(limit)
}
