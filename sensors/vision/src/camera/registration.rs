//! Lines a depth picture up with the colour picture.

use std::ops::Range;

use glam::Vec2;
use tracking::Frame;
use tracking::buffer::{Buffer, DEPTH};

use super::optics::{Distortion, Optics};

/// A depth picture as its own lens saw it.
pub struct DepthPicture {
    /// Millimetres along the lens's axis, in rows from the top; 0 where nothing was measured.
    pub mm: Buffer<u16>,
    pub width: u32,
}

/// Each depth pixel is drawn this much too large. Otherwise a slight turn or bend of the picture
/// would open gaps between neighbours.
const OVERLAP: f32 = 1.1;
/// A point is left out if it is further from the colour picture's middle than this many times the
/// picture's half. The formula for distortion could fold such a point back into the picture.
const FURTHEST_OUT: f32 = 1.15;

impl DepthPicture {
    /// What the colour lens of `frame` would have measured, for each of its pixels. Where two
    /// surfaces fall on one pixel the nearer wins, and what only the colour lens can see stays a
    /// hole.
    pub fn registered(&self, optics: &Optics, frame: &Frame) -> Buffer<u16> {
        let Optics { depth, colour, .. } = optics;
        let width = frame.width as usize;
        let height = frame.height as usize;
        // Depths are held as one less than they are, wrapping round. A hole is then the greatest
        // number, and any measurement is nearer.
        let mut nearest = DEPTH.lend(width * height, u16::MAX);
        let half_pixel = (colour.focal / depth.focal).max(Vec2::ONE) * OVERLAP / 2.0;
        let far_corner = Vec2::new(width as f32, height as f32) - colour.centre;
        let limit = colour.centre.max(far_corner) / colour.focal * FURTHEST_OUT;
        let is_distorted = optics.distortion != Distortion::default();
        let ray_step = optics.colour_from_depth.x_axis / depth.focal.x;

        for (y, row) in self.mm.chunks_exact(self.width.max(1) as usize).enumerate() {
            let first_pixel = (Vec2::new(0.0, y as f32) - depth.centre) / depth.focal;
            let first_ray = optics.colour_from_depth * first_pixel.extend(1.0);
            for (x, &mm) in row.iter().enumerate() {
                let ray = first_ray + ray_step * x as f32;
                let point = ray * f32::from(mm) + optics.depth_lens_mm;
                let is_in_view = point.truncate().abs().cmplt(limit * point.z).all();
                if mm == 0 || !is_in_view {
                    continue;
                }
                let mut direction = point.truncate() * point.z.recip();
                if is_distorted {
                    direction = optics.distortion.apply(direction);
                }
                let pixel = colour.centre + direction * colour.focal;
                let held = ((point.z + 0.5) as u16).wrapping_sub(1);
                let columns = covered(pixel.x, half_pixel.x, width);
                for line in covered(pixel.y, half_pixel.y, height) {
                    for other in &mut nearest[line * width..][columns.clone()] {
                        *other = held.min(*other);
                    }
                }
            }
        }
        nearest
            .iter_mut()
            .for_each(|depth| *depth = depth.wrapping_add(1));
        nearest
    }
}

/// The pixels, out of `count`, whose middles lie within `reach` of `centre`.
#[inline]
fn covered(centre: f32, reach: f32, count: usize) -> Range<usize> {
    let first_after = |at: f32| ((at + 1.0) as u32 as usize).min(count);
    first_after(centre - reach)..first_after(centre + reach)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use glam::{Mat3, Vec3};
    use tracking::Lens;

    use super::*;
    use crate::camera::optics::Intrinsics;

    fn intrinsics(lens: Lens) -> Intrinsics {
        Intrinsics {
            focal: Vec2::splat(lens.focal),
            centre: lens.centre,
        }
    }

    #[test]
    fn a_wall_has_no_holes_through_lenses_that_are_turned_and_distorted() {
        let frame = Frame::new(640, 480, vec![0; 640 * 480 * 3], Duration::ZERO);
        let size = Vec2::new(640.0, 480.0);
        let optics = Optics {
            depth: Intrinsics::nominal(size, 75.0),
            colour: Intrinsics::nominal(size, 64.0),
            distortion: Distortion([-0.056, 0.065, 0.0004, 0.0006, -0.021]),
            colour_from_depth: Mat3::from_rotation_z(0.01) * Mat3::from_rotation_y(0.01),
            depth_lens_mm: Vec3::new(-59.0, 0.3, 0.5),
        };
        let wall = DepthPicture {
            mm: vec![2000; 640 * 480].into(),
            width: 640,
        };
        let registered = wall.registered(&optics, &frame);
        assert!(registered.iter().all(|mm| (1975..2025).contains(mm)));
    }

    /// A post 1 m away in front of a wall 3 m away, through a wider lens 59 mm to one side.
    #[test]
    fn registration_puts_each_surface_where_the_colour_lens_sees_it() {
        let lens = Lens {
            focal: 220.0,
            centre: Vec2::new(160.0, 120.0),
        };
        let mm: Vec<_> = (0..320 * 240)
            .map(|at| {
                if (180..200).contains(&(at % 320)) {
                    1000
                } else {
                    3000
                }
            })
            .collect();
        let mut frame = Frame::new(640, 480, vec![0; 640 * 480 * 3], Duration::ZERO);
        frame.lens.focal = 620.0;
        let optics = Optics {
            depth: intrinsics(lens),
            colour: intrinsics(frame.lens),
            distortion: Distortion::default(),
            colour_from_depth: Mat3::IDENTITY,
            depth_lens_mm: Vec3::X * -59.0,
        };
        let picture = DepthPicture {
            mm: mm.into(),
            width: 320,
        };
        frame.depth = Some(picture.registered(&optics, &frame));

        let edge = |column: f32| {
            frame
                .lens
                .project(lens.ray(Vec2::new(column, 120.0)) - Vec3::X * 0.059)
                .x
        };
        let at = |x: f32| frame.depth_m(Vec2::new(x, 100.0));
        assert_eq!(
            [at(edge(179.5) - 1.5), at(edge(179.5) + 1.5)],
            [Some(3.0), Some(1.0)]
        );
        assert_eq!(
            [at(edge(199.5) - 1.5), at(edge(199.5) + 1.5)],
            [Some(1.0), None],
            "the post's shadow"
        );
        assert!(
            (0..300).all(|x| at(x as f32) == Some(3.0)),
            "scaling up left gaps"
        );
    }
}
