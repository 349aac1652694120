//! Lines a depth picture up with the colour picture.

use glam::Vec2;
use tracking::Frame;
use tracking::buffer::{Buffer, DEPTH};

use super::optics::Optics;

/// A depth picture as its own lens saw it.
pub struct DepthPicture {
    /// Millimetres along the lens's axis, in rows from the top; 0 where nothing was measured.
    pub mm: Buffer<u16>,
    pub width: u32,
}

/// Works out where the colour lens sees each depth pixel.
struct Projector<'a> {
    optics: &'a Optics,
    /// Half the width and height of a depth pixel, in colour pixels.
    reach: Vec2,
    /// How far from straight ahead a point may be, in focal lengths.
    limit: Vec2,
    last_pixel: Vec2,
}

/// For a run of depth pixels, the rectangle of colour pixels that each covers, edges included. The
/// arrays are apart so that the compiler can work out several pixels at once.
struct Patches {
    left: [u32; RUN],
    right: [u32; RUN],
    top: [u32; RUN],
    bottom: [u32; RUN],
    /// The depth for the colour lens. It is 0 if the pixel covers nothing.
    mm: [u32; RUN],
}

const RUN: usize = 64;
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
        let width = frame.width as usize;
        let projector = Projector::new(optics, frame);
        // Depths are held as one less than they are, wrapping round. A hole is then the greatest
        // number, and any measurement is nearer.
        let mut nearest = DEPTH.lend(width * frame.height as usize, u16::MAX);
        for (y, row) in self.mm.chunks_exact(self.width.max(1) as usize).enumerate() {
            for (number, run) in row.chunks(RUN).enumerate() {
                let first_pixel = Vec2::new((number * RUN) as f32, y as f32);
                projector
                    .patches(first_pixel, run)
                    .draw(&mut nearest, width);
            }
        }
        nearest
            .iter_mut()
            .for_each(|depth| *depth = depth.wrapping_add(1));
        nearest
    }
}

impl<'a> Projector<'a> {
    fn new(optics: &'a Optics, frame: &Frame) -> Self {
        let Optics { depth, colour, .. } = optics;
        let size = Vec2::new(frame.width as f32, frame.height as f32);
        Self {
            optics,
            reach: (colour.focal / depth.focal).max(Vec2::ONE) * OVERLAP / 2.0,
            limit: colour.centre.max(size - colour.centre) / colour.focal * FURTHEST_OUT,
            last_pixel: size - 1.0,
        }
    }

    /// The patches of the `depths` that lie side by side from `first_pixel` on. The loop has no
    /// branch, so that it is done several pixels at a time.
    fn patches(&self, first_pixel: Vec2, depths: &[u16]) -> Patches {
        let Optics { depth, colour, .. } = self.optics;
        let turn = self.optics.colour_from_depth;
        let first_ray = turn * ((first_pixel - depth.centre) / depth.focal).extend(1.0);
        let ray_step = turn.x_axis / depth.focal.x;
        let mut patches = Patches {
            left: [0; RUN],
            right: [0; RUN],
            top: [0; RUN],
            bottom: [0; RUN],
            mm: [0; RUN],
        };
        for (at, &mm) in (0..RUN).zip(depths) {
            let ray = first_ray + ray_step * at as i32 as f32;
            let point = ray * f32::from(mm) + self.optics.depth_lens_mm;
            let direction = point.truncate() * point.z.recip();
            let pixel = colour.centre + self.optics.distortion.apply(direction) * colour.focal;
            let first = pixel - self.reach;
            let last = pixel + self.reach;
            let is_seen = (mm != 0)
                & (point.x.abs() < self.limit.x * point.z)
                & (point.y.abs() < self.limit.y * point.z)
                & (last.x >= 0.0)
                & (last.y >= 0.0)
                & (first.x <= self.last_pixel.x)
                & (first.y <= self.last_pixel.y);
            // A patch covers the pixels whose middles lie in it.
            patches.left[at] = rounded(first.x + 0.5, self.last_pixel.x);
            patches.right[at] = rounded(last.x - 0.5, self.last_pixel.x);
            patches.top[at] = rounded(first.y + 0.5, self.last_pixel.y);
            patches.bottom[at] = rounded(last.y - 0.5, self.last_pixel.y);
            patches.mm[at] = rounded(point.z, u16::MAX.into()) * u32::from(is_seen);
        }
        patches
    }
}

impl Patches {
    /// Draws into a picture of this `width`, whose depths are held as one less than they are.
    fn draw(&self, nearest: &mut [u16], width: usize) {
        for at in (0..RUN).filter(|&at| self.mm[at] != 0) {
            let [left, right] = [self.left[at] as usize, self.right[at] as usize];
            let [top, bottom] = [self.top[at] as usize, self.bottom[at] as usize];
            let held = (self.mm[at] - 1) as u16;
            let mut cover = |x: usize, y: usize| {
                let depth = &mut nearest[y * width + x];
                *depth = held.min(*depth);
            };
            // Most patches are no more than their corners, and those are far quicker than a loop.
            if right <= left + 1 && bottom <= top + 1 {
                cover(left, top);
                cover(right, top);
                cover(left, bottom);
                cover(right, bottom);
                continue;
            }
            for y in top..=bottom {
                (left..=right).for_each(|x| cover(x, y));
            }
        }
    }
}

/// The whole number from 0 to `most` that is nearest to `value`. The compiler does an `as` cast one
/// number at a time, which would take longer than all the rest.
#[inline]
fn rounded(value: f32, most: f32) -> u32 {
    /// From this number on, floats are whole, and their lowest bits count up by one.
    const WHOLE: f32 = 8_388_608.0;
    let at_least_zero = if value > 0.0 { value } else { 0.0 };
    let within = if at_least_zero < most {
        at_least_zero
    } else {
        most
    };
    (within + WHOLE).to_bits() - WHOLE.to_bits()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use glam::{Mat3, Vec3};
    use tracking::Lens;

    use super::*;
    use crate::camera::optics::{Distortion, Intrinsics};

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
