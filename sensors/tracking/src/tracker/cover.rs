//! Paints people out of what a network is about to see, so that it attends to somebody else.

use glam::Vec2;

use super::{
    region::{InputFormat, Region},
    silhouette::{Silhouette, Stroke},
};
use crate::Frame;

/// What to paint grey in a network's input. By default, nothing is.
#[derive(Default)]
pub struct Cover {
    pub patches: Vec<Patch>,
    /// Where the person whom the network is meant to see should be.
    pub own_body: Vec<Stroke>,
}

/// A part of somebody else.
pub struct Patch {
    pub stroke: Stroke,
    pub spares: Spared,
}

/// Which pixels under a patch are left as they are.
#[derive(Clone, Copy)]
pub enum Spared {
    Nothing,
    /// Those on the cover's `own_body`.
    OwnBody,
    /// Those that are measured to be nearer to the first distance than to the second, in metres.
    ByDepth {
        own_m: f32,
        other_m: f32,
    },
}

impl Cover {
    /// Paint that hides the whole of each of the `people`.
    pub fn over(people: &[Silhouette]) -> Self {
        let patch = |stroke| Patch {
            stroke,
            spares: Spared::Nothing,
        };
        Self {
            patches: people
                .iter()
                .flat_map(Silhouette::strokes)
                .map(patch)
                .collect(),
            own_body: Vec::new(),
        }
    }

    /// Paints `input`, which holds `region` of `frame` as `size` rows of `size` pixels.
    pub fn paint(
        &self,
        frame: &Frame,
        region: Region,
        format: InputFormat,
        size: usize,
        input: &mut [f32],
    ) {
        let grey = match format {
            InputFormat::Letterbox => 0.0,
            InputFormat::Extended => 0.5,
        };
        let (cells, _) = input.as_chunks_mut::<3>();
        let side = size as f32;
        for Patch { stroke, spares } in &self.patches {
            let [from, to] = [stroke.from, stroke.to].map(|end| region.point(end) * side);
            let radius = stroke.radius / region.side * side;
            let [least, greatest] = [from.min(to) - radius, from.max(to) + radius + 1.0]
                .map(|corner| corner.max(Vec2::ZERO).min(Vec2::splat(side)).as_uvec2());
            for y in least.y as usize..greatest.y as usize {
                for x in least.x as usize..greatest.x as usize {
                    let pixel = region.pixel(Vec2::new(x as f32, y as f32) / side);
                    if stroke.covers(pixel) && !self.is_spared(*spares, pixel, frame) {
                        cells[y * size + x] = [grey; 3];
                    }
                }
            }
        }
    }

    fn is_spared(&self, spared: Spared, pixel: Vec2, frame: &Frame) -> bool {
        let is_on_own_body = || self.own_body.iter().any(|stroke| stroke.covers(pixel));
        match spared {
            Spared::Nothing => false,
            Spared::OwnBody => is_on_own_body(),
            Spared::ByDepth { own_m, other_m } => match frame.depth_m(pixel) {
                Some(depth_m) => (depth_m - own_m).abs() < (depth_m - other_m).abs(),
                None => is_on_own_body(),
            },
        }
    }
}
