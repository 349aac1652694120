//! Writes a contact sheet of Max in every built-in posture, then at both ends of each movement:
//! `postures OUT.png [CELL_HEIGHT]`.

use std::error::Error;

use body::{Figure, Posture, Side};
use game::{
    content::{Library, max_build},
    scene::{Max, Mood, Scene},
};
use image::{RgbaImage, imageops};
use stage::{Offscreen, Pictures, View};

const COLUMNS: u32 = 11;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments
        .next()
        .ok_or("usage: postures OUT.png [CELL_HEIGHT]")?;
    let cell_height: u32 = arguments.next().map_or(Ok(260), |height| height.parse())?;
    // On a 16:9 screen Max has the left 48%, down to the caption.
    let height = cell_height * 100 / 88;
    let width = height * 16 / 9;
    let left = width * 2 / 100;
    let cell_width = width * 46 / 100;

    let library = Library::builtin();
    let build = max_build();
    let (movements, postures): (Vec<_>, Vec<_>) =
        library.postures().partition(|it| it.is_movement());
    let ends = |it: &Posture| {
        it.routine(&build, Side::Left)
            .stances()
            .take(2)
            .collect::<Vec<_>>()
    };
    let held = postures.into_iter().map(|posture| ends(posture)[1]);
    let stances: Vec<_> = held.chain(movements.into_iter().flat_map(ends)).collect();
    let rows = (stances.len() as u32).div_ceil(COLUMNS);
    let mut sheet = RgbaImage::new(cell_width * COLUMNS, cell_height * rows);
    let mut stage = Offscreen::new(width, height, Pictures::new())?;
    for (cell, stance) in (0..).zip(&stances) {
        let figure = Figure::new(&build, stance);
        let scene = Scene {
            time_s: 0.0,
            max: Max {
                figure,
                mood: Mood::Happy,
                seated: false,
                demonstrating: true,
            },
            child: None,
            group: None,
            caption: None,
            bubbles: Vec::new(),
            trail: None,
            celebration: None,
            picture: None,
            sign: None,
            album: None,
            world: None,
            playfield: Default::default(),
            badge: None,
            calm: false,
            resting: 0.0,
        };
        let pixels = stage.draw(&View::from(scene))?.to_vec();
        let frame =
            RgbaImage::from_raw(width, height, pixels).ok_or("the frame has the wrong size")?;
        let x = cell % COLUMNS * cell_width;
        let y = cell / COLUMNS * cell_height;
        imageops::replace(
            &mut sheet,
            &imageops::crop_imm(&frame, left, 0, cell_width, cell_height).to_image(),
            x.into(),
            y.into(),
        );
    }
    Ok(image::DynamicImage::from(sheet).into_rgb8().save(path)?)
}
