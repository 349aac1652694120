//! Writes a contact sheet of a simulated child at play: `moments GAME TEMPER OUT.png SECOND...`.
//! GAME is built in, or a folder.

use std::error::Error;
use std::time::Duration;

use game::{GameFiles, Package, Profile, Rehearsal, Temper, content};
use image::{RgbaImage, imageops};
use stage::{Offscreen, Pictures, View};

const SIZE: (u32, u32) = (960, 540);
const STEP: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, temper, path, seconds @ ..] = &arguments[..] else {
        return Err("usage: moments GAME TEMPER OUT.png SECOND...".into());
    };
    let temper = Temper::NAMED
        .iter()
        .find(|it| it.0 == temper)
        .ok_or("there is no such temper")?
        .1;
    let files = match content::game(game) {
        Some(files) => files,
        None => read(game)?,
    };
    let checked = Package::check(files);
    let mut rehearsal = Rehearsal::new(
        checked.package.ok_or(checked.errors.concat())?.into(),
        Profile::default(),
        temper,
        1,
    );
    let count = seconds.len() as u32;
    let mut clock = Duration::ZERO;
    let columns = count.isqrt().max(count.min(2));
    let mut sheet = RgbaImage::new(SIZE.0 * columns, SIZE.1 * count.div_ceil(columns));
    let mut stage = Offscreen::new(SIZE.0, SIZE.1, Pictures::new())?;
    for (cell, second) in (0..).zip(seconds) {
        while clock.as_secs_f64() < second.parse()? {
            rehearsal.step(STEP);
            clock += STEP;
        }
        let pixels = stage.draw(&View::from(rehearsal.game.scene()))?.to_vec();
        let frame =
            RgbaImage::from_raw(SIZE.0, SIZE.1, pixels).ok_or("the frame has the wrong size")?;
        imageops::replace(
            &mut sheet,
            &frame,
            (cell % columns * SIZE.0).into(),
            (cell / columns * SIZE.1).into(),
        );
    }
    Ok(image::DynamicImage::from(sheet).into_rgb8().save(path)?)
}

fn read(folder: &str) -> std::io::Result<GameFiles> {
    let script = std::fs::read(format!("{folder}/game.acta"));
    let mut files = script.map_or(GameFiles::for_task(folder), |it| {
        GameFiles::new(folder, "game.acta", &it)
    });
    for entry in std::fs::read_dir(folder)?.flatten() {
        files.add(
            &entry.file_name().to_string_lossy(),
            std::fs::read(entry.path())?.into(),
        );
    }
    Ok(files)
}
