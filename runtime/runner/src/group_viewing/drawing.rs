//! Films a recording with each person's skeleton and number drawn over them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use glam::Vec2;
use image::{Rgba, RgbaImage};
use tracking::Frame;

use super::{GroupViewing, Sighted};
use crate::clock::STEP;
use crate::film::Encoder;
use crate::recording::Recording;

/// Okabe and Ito's colours, which most people who are colour-blind can tell apart.
const COLOURS: [[u8; 3]; 7] = [
    [86, 180, 233],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [240, 228, 66],
    [213, 94, 0],
    [0, 114, 178],
];
/// The skeleton, as lines through BlazePose's landmarks: the arms, the legs and the neck.
const LINES: [&[usize]; 3] = [
    &[15, 13, 11, 12, 14, 16],
    &[27, 25, 23, 24, 26, 28],
    &[23, 11, 0, 12, 24],
];
/// Each digit, as five rows of three dots.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];
/// The pen is one pixel wide for each this many along the picture's longer side.
const PIXELS_PER_PEN: u32 = 240;

impl GroupViewing {
    /// Makes the film `out` from `recording`, which is the one that was viewed.
    pub fn draw(&self, mut recording: Recording, out: &Path) -> Result<()> {
        let silence = [[0.0; 2]; sound::SAMPLE_RATE as usize / 30];
        let mut film = None;
        let mut filmed = Duration::ZERO;
        for (at, sight) in self.sights.iter().enumerate() {
            let Some(mut frame) = recording.next_moment()?.and_then(|moment| moment.frame()) else {
                break;
            };
            if self.is_upside_down {
                frame = frame.turned().into();
            }
            let (encoder, size) = match &mut film {
                Some(film) => film,
                None => {
                    // The encoder needs an even width and height.
                    let [width, height] = [frame.width, frame.height].map(|it| it + it % 2);
                    film.insert((Encoder::start(out, (width, height))?, (width, height)))
                }
            };
            let mut picture = picture_of(&frame, *size);
            for sighted in &sight.people {
                draw_person(&mut picture, sighted);
            }
            // The film has its own rate, so a picture stays until the next one is due.
            let next = self.sights.get(at + 1);
            let until = next.map_or(filmed + STEP, |next| next.time);
            while filmed + STEP / 2 < until {
                encoder.add(&picture, &silence)?;
                filmed += STEP;
            }
        }
        let Some((encoder, _)) = film else {
            bail!("a table of skeletons has no pictures to draw on; leave out --draw");
        };
        encoder.finish()
    }
}

fn picture_of(frame: &Frame, (width, height): (u32, u32)) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue] = frame.pixel(x.min(frame.width - 1), y.min(frame.height - 1));
        Rgba([red, green, blue, 255])
    })
}

/// Draws a skeleton, with its number on the chest. Its lines are dotted while the number is unsure.
fn draw_person(picture: &mut RgbaImage, sighted: &Sighted) {
    let Some(pixels) = &sighted.pixels else {
        return;
    };
    let point = |index: usize| Vec2::from(pixels[index]);
    let id = sighted.person.id;
    let colour = COLOURS[(id as usize - 1) % COLOURS.len()];
    let pen = (picture.width().max(picture.height()) / PIXELS_PER_PEN).max(2) as f32;
    let spacing = if sighted.is_unsure { 2.5 * pen } else { 1.0 };
    for bone in LINES.iter().flat_map(|line| line.windows(2)) {
        let [from, to] = [point(bone[0]), point(bone[1])];
        let dots = (from.distance(to) / spacing).ceil().max(1.0);
        for dot in 0..=dots as u32 {
            draw_dot(picture, from.lerp(to, dot as f32 / dots), pen, colour);
        }
    }
    let chest = point(11)
        .midpoint(point(12))
        .midpoint(point(23).midpoint(point(24)));
    for (place, digit) in id.to_string().bytes().enumerate() {
        let middle = chest + Vec2::X * place as f32 * 7.0 * pen;
        draw_dot(picture, middle, 7.0 * pen, colour);
        let dots = DIGITS[usize::from(digit - b'0')];
        for dot in (0..15_i32).filter(|dot| (dots >> (14 - dot)) & 1 == 1) {
            let offset = Vec2::new((dot % 3 - 1) as f32, (dot / 3 - 2) as f32);
            draw_dot(picture, middle + offset * pen, pen, [0; 3]);
        }
    }
}

/// Fills a square, as far as it lies in the picture.
fn draw_dot(picture: &mut RgbaImage, middle: Vec2, side: f32, [red, green, blue]: [u8; 3]) {
    let least = middle - side / 2.0;
    let greatest = least + side;
    for y in least.y as u32..(greatest.y as u32).min(picture.height()) {
        for x in least.x as u32..(greatest.x as u32).min(picture.width()) {
            picture.put_pixel(x, y, Rgba([red, green, blue, 255]));
        }
    }
}
