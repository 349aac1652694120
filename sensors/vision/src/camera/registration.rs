//! Lines a depth picture up with the colour picture.

use tracking::buffer::{Buffer, DEPTH};
use tracking::{Frame, Lens};

/// A depth picture as its own lens saw it.
pub struct DepthPicture {
    /// Millimetres along the lens's axis, in rows from the top; 0 where nothing was measured.
    pub mm: Buffer<u16>,
    pub width: u32,
    pub lens: Lens,
    /// How far the colour lens is to the camera's left of this one, in metres.
    pub colour_left_m: f32,
}

impl DepthPicture {
    /// What the colour lens of `frame` would have measured, for each of its pixels. Where two
    /// surfaces fall on one pixel the nearer wins, and what only the colour lens can see stays a
    /// hole.
    pub fn registered(&self, frame: &Frame) -> Buffer<u16> {
        let width = frame.width as usize;
        let height = frame.height as usize;
        // Depths are held as one less than they are, wrapping round. A hole is then the greatest
        // number, and any measurement is nearer.
        let mut nearest = DEPTH.lend(width * height, u16::MAX);
        let scale = frame.lens.focal / self.lens.focal;
        let covered = |centre: f32, limit: usize| {
            let edge = |at: f32| ((at + 1.0).max(0.0) as usize).min(limit);
            edge(centre - scale.max(1.0) / 2.0 - 0.01)..edge(centre + scale.max(1.0) / 2.0 - 0.01)
        };
        let parallax = self.colour_left_m * 1000.0 * frame.lens.focal;
        for (y, row) in self.mm.chunks_exact(self.width.max(1) as usize).enumerate() {
            let rows = covered(
                frame.lens.centre.y + (y as f32 - self.lens.centre.y) * scale,
                height,
            );
            for (x, &mm) in row
                .iter()
                .enumerate()
                .filter(|(_, mm)| **mm != 0 && !rows.is_empty())
            {
                let at = frame.lens.centre.x
                    + (x as f32 - self.lens.centre.x) * scale
                    + parallax / f32::from(mm);
                let columns = covered(at, width);
                for line in rows.clone() {
                    nearest[line * width..][columns.clone()]
                        .iter_mut()
                        .for_each(|depth| *depth = (*depth).min(mm - 1));
                }
            }
        }
        nearest
            .iter_mut()
            .for_each(|depth| *depth = depth.wrapping_add(1));
        nearest
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use glam::Vec2;

    use super::*;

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
        frame.depth = Some(
            DepthPicture {
                mm: mm.into(),
                width: 320,
                lens,
                colour_left_m: -0.059,
            }
            .registered(&frame),
        );

        let edge = |column: f32| {
            frame
                .lens
                .project(lens.ray(Vec2::new(column, 120.0)) - glam::Vec3::X * 0.059)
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
