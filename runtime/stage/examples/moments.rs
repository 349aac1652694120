//! Writes a contact sheet of a simulated child at play: `moments GAME TEMPER OUT.png SECOND...`.
//!
//! GAME is built in, or a folder. `--seed N`, `--language CODE` and `--profile JSON` change how it
//! is played, and `--log` prints what is logged.

use std::error::Error;
use std::time::Duration;

use game::{GameFiles, Language, PICTURE_ENDINGS, Package, Profile, Rehearsal, Temper, content};
use image::{RgbaImage, imageops};
use stage::{Offscreen, View};

const SIZE: (u32, u32) = (960, 540);
const STEP: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = option(&mut arguments, "--seed").map_or(Ok(1), |seed| seed.parse())?;
    let language = option(&mut arguments, "--language");
    let profile = option(&mut arguments, "--profile").unwrap_or("{}".into());
    let profile: Profile = serde_json::from_str(&profile)?;
    let prints_log = arguments.extract_if(.., |it| it == "--log").count() > 0;
    let [game, temper, path, seconds @ ..] = &arguments[..] else {
        return Err("usage: moments GAME TEMPER OUT.png SECOND...".into());
    };
    let temper = Temper::named(temper).ok_or("there is no such temper")?;

    let package = package(game, language)?;
    let pictures = package.files.with_endings(&PICTURE_ENDINGS);
    let pictures = pictures.map(|(name, bytes)| (name.to_owned(), bytes.clone()));
    let mut stage = Offscreen::new(SIZE.0, SIZE.1, pictures.collect())?;
    let mut rehearsal = Rehearsal::new(package.into(), profile, temper, seed);
    let count = seconds.len() as u32;
    let mut clock = Duration::ZERO;
    let columns = count.isqrt().max(count.min(2));
    let mut sheet = RgbaImage::new(SIZE.0 * columns, SIZE.1 * count.div_ceil(columns));
    for (cell, second) in (0..).zip(seconds) {
        while clock.as_secs_f64() < second.parse()? {
            for line in rehearsal.step(STEP).events.iter().filter(|_| prints_log) {
                println!("{}", serde_json::to_string(line)?);
            }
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

/// Takes an option and its value out of the `arguments`.
fn option(arguments: &mut Vec<String>, name: &str) -> Option<String> {
    let at = arguments.iter().position(|it| it == name)?;
    arguments.remove(at);
    (at < arguments.len()).then(|| arguments.remove(at))
}

fn package(game: &str, language: Option<String>) -> Result<Package, Box<dyn Error>> {
    let files = match content::game(game) {
        Some(files) => files,
        None => read(game)?,
    };
    let checked = Package::check(files);
    let package = checked.package.ok_or(checked.errors.concat())?;
    let Some(code) = language else {
        return Ok(package);
    };
    let language = Language::built_in(&code).ok_or("there is no such language")?;
    let lacking = || format!("there are no rows for {:?}", package.lacks(&language));
    Ok(package.translated(&language).ok_or_else(lacking)?)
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
