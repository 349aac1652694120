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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const SIZE: usize = 32;
    const OTHER: Stroke = Stroke {
        from: Vec2::new(20.0, 10.0),
        to: Vec2::new(44.0, 30.0),
        radius: 6.0,
    };
    const OWN: Stroke = Stroke {
        from: Vec2::new(20.0, 0.0),
        to: Vec2::new(20.0, 48.0),
        radius: 5.0,
    };

    /// Checks that just the pixels that `is_hidden` names are painted, in a turned region. The left
    /// half of the picture is 2 m away, and the right half is 3 m.
    fn paints(spares: Spared, is_hidden: impl Fn(Vec2) -> bool) {
        let mut frame = Frame::new(64, 48, vec![0; 64 * 48 * 3], Duration::ZERO);
        let depth = (0..64 * 48).map(|at| if at % 64 < 32 { 2000 } else { 3000 });
        frame.depth = Some(depth.collect::<Vec<u16>>().into());
        let region = Region::around(Vec2::new(30.3, 20.6), Vec2::new(38.0, 9.0));
        let cover = Cover {
            patches: vec![Patch {
                stroke: OTHER,
                spares,
            }],
            own_body: vec![OWN],
        };
        let mut input = vec![0.0; SIZE * SIZE * 3];
        cover.paint(&frame, region, InputFormat::Extended, SIZE, &mut input);
        assert!(input.contains(&0.5));
        for (at, rgb) in input.chunks(3).enumerate() {
            let pixel = region.pixel(Vec2::new((at % SIZE) as f32, (at / SIZE) as f32) / 32.0);
            assert_eq!(rgb[0] == 0.5, is_hidden(pixel), "{pixel}");
        }
    }

    #[test]
    fn somebody_in_front_is_painted_out_whole() {
        paints(Spared::Nothing, |pixel| OTHER.covers(pixel));
    }

    #[test]
    fn somebody_behind_is_painted_out_round_the_person_in_front() {
        paints(Spared::OwnBody, |pixel| {
            OTHER.covers(pixel) && !OWN.covers(pixel)
        });
    }

    #[test]
    fn depth_says_whose_each_pixel_is() {
        let spares = Spared::ByDepth {
            own_m: 2.1,
            other_m: 2.8,
        };
        paints(spares, |pixel| OTHER.covers(pixel) && pixel.x >= 31.5);
    }
}
