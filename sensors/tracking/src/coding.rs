//! The ways in which a frame's bytes hold its colours.

use std::ops::Range;

use glam::Vec3;

/// How a frame's bytes hold its colours. A frame keeps the camera's own coding, since only the few
/// pixels that are looked at need converting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// Red, green and blue for each pixel.
    Rgb,
    /// Y, U, Y and V for each two pixels.
    Yuyv,
    /// Y for each pixel, and after all those, U and V for each square of four.
    Nv12,
}

impl Coding {
    /// The width, height and bytes of the pixels that share a colour.
    fn block(self) -> [usize; 3] {
        match self {
            Self::Rgb => [1, 1, 3],
            Self::Yuyv => [2, 1, 4],
            Self::Nv12 => [2, 2, 6],
        }
    }

    /// The size without any last column or row that lacks a whole colour.
    pub fn trimmed(self, width: usize, height: usize) -> [usize; 2] {
        let [across, down, _] = self.block();
        [width - width % across, height - height % down]
    }

    /// How many bytes a picture has, or `None` if it cannot have this size.
    pub fn len(self, width: usize, height: usize) -> Option<usize> {
        let [across, down, bytes] = self.block();
        if !width.is_multiple_of(across) || !height.is_multiple_of(down) {
            return None;
        }
        let blocks = (width / across).checked_mul(height / down)?;
        blocks.checked_mul(bytes)
    }

    /// The three numbers of one pixel, as they are coded.
    #[inline(always)]
    pub(crate) fn read(
        self,
        bytes: &[u8],
        [width, height]: [usize; 2],
        x: usize,
        y: usize,
    ) -> [u8; 3] {
        let at = y * width + x;
        match self {
            Self::Rgb => bytes.as_chunks().0[at],
            Self::Yuyv => {
                let pair: [u8; 4] = bytes.as_chunks().0[at / 2];
                [bytes[2 * at], pair[1], pair[3]]
            }
            Self::Nv12 => {
                let [u, v] = bytes.as_chunks().0[((height + y / 2) * width + x) / 2];
                [bytes[at], u, v]
            }
        }
    }

    /// Paints `columns` of row `y` grey. A pixel that shares its colour with one of them loses it
    /// too.
    pub(crate) fn paint_grey(
        self,
        bytes: &mut [u8],
        [width, height]: [usize; 2],
        columns: Range<usize>,
        y: usize,
    ) {
        const GREY: u8 = 150;
        const LUMA: u8 = 145;
        let row = y * width;
        let pairs = columns.start / 2..columns.end.div_ceil(2);
        match self {
            Self::Rgb => bytes.as_chunks_mut().0[row..][columns].fill([GREY; 3]),
            Self::Yuyv => bytes.as_chunks_mut().0[row / 2..][pairs].fill([LUMA, 128, LUMA, 128]),
            Self::Nv12 => {
                bytes[row..][columns].fill(LUMA);
                bytes.as_chunks_mut().0[(height + y / 2) * width / 2..][pairs].fill([128; 2]);
            }
        }
    }

    /// Turns a picture through half a circle.
    pub(crate) fn turn(self, bytes: &mut [u8]) {
        match self {
            Self::Rgb => bytes.as_chunks_mut::<3>().0.reverse(),
            Self::Yuyv => {
                let pairs = bytes.as_chunks_mut::<4>().0;
                pairs.reverse();
                pairs.iter_mut().for_each(|pair| pair.swap(0, 2));
            }
            Self::Nv12 => {
                let (greys, colours) = bytes.split_at_mut(bytes.len() / 3 * 2);
                greys.reverse();
                colours.as_chunks_mut::<2>().0.reverse();
            }
        }
    }

    /// Red, green and blue, from 0 to 255. USB cameras use BT.601 in its limited range.
    #[inline(always)]
    pub(crate) fn to_rgb(self, coded: Vec3) -> Vec3 {
        if self == Self::Rgb {
            return coded;
        }
        let [y, u, v] = (coded - Vec3::new(16.0, 128.0, 128.0)).to_array();
        let tint = Vec3::new(1.596 * v, -0.392 * u - 0.813 * v, 2.017 * u);
        (tint + 1.164 * y).clamp(Vec3::ZERO, Vec3::splat(255.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Frame;

    #[test]
    fn each_coding_is_turned_pixel_for_pixel() {
        for coding in [Coding::Rgb, Coding::Yuyv, Coding::Nv12] {
            let bytes: Vec<_> = (0..coding.len(6, 4).unwrap())
                .map(|at| (90 + at * 7 % 71) as u8)
                .collect();
            let frame = Frame {
                coding,
                depth: Some((0..24).collect::<Vec<u16>>().into()),
                ..Frame::new(6, 4, bytes, Default::default())
            };
            let turned = frame.turned();
            for (x, y) in (0..24).map(|at| (at % 6, at / 6)) {
                assert_eq!(turned.pixel(x, y), frame.pixel(5 - x, 3 - y), "{coding:?}");
            }
            assert_eq!(turned.depth.unwrap()[0], 23);
        }
    }

    /// Red, white and black, as BT.601 codes them.
    #[test]
    fn each_coding_is_read_and_painted_over() {
        let pictures = [
            (
                Coding::Rgb,
                [[254, 0, 0, 254, 0, 0, 255, 255, 255, 0, 0, 0]; 2].concat(),
            ),
            (
                Coding::Yuyv,
                [[81, 90, 81, 240, 235, 128, 16, 128]; 2].concat(),
            ),
            (
                Coding::Nv12,
                [[81, 81, 235, 16], [81, 81, 235, 16], [90, 240, 128, 128]].concat(),
            ),
        ];
        for (coding, bytes) in pictures.clone() {
            assert_eq!(coding.len(4, 2), Some(bytes.len()));
            let mut frame = Frame {
                coding,
                ..Frame::new(4, 2, bytes, Default::default())
            };
            assert_eq!(frame.rgb(), pictures[0].1);
            coding.paint_grey(&mut frame.bytes, [4, 2], 0..2, 1);
            assert_eq!([1, 2].map(|x| frame.pixel(x, 1)), [[150; 3], [255; 3]]);
        }
    }
}
