//! Writes a contact sheet of a simulated child at play: `moments GAME TEMPER OUT.png SECOND...`.
//!
//! GAME is built in, or a folder. A group has a temper for each player, as in `able+needs-help`.
//! `--seed N` and `--language CODE` change how it is played. Each `--profile JSON` is the next
//! player's, and with `--partner` the last player is an adult. `--size WxH` is each picture's, and
//! `--log` prints what is logged.

use std::error::Error;
use std::time::Duration;

use game::{GameFiles, Language, Member, PICTURE_ENDINGS, Package, Rehearsal, Temper, content};
use image::{RgbaImage, imageops};
use stage::{Offscreen, View};

const SIZE: &str = "960x540";
const STEP: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = option(&mut arguments, "--seed").map_or(Ok(1), |seed| seed.parse())?;
    let language = option(&mut arguments, "--language");
    let size = option(&mut arguments, "--size").unwrap_or(SIZE.into());
    let (width, height) = size.split_once('x').ok_or("a size is such as 960x540")?;
    let (width, height): (u32, u32) = (width.parse()?, height.parse()?);
    let profiles = Vec::from_iter(std::iter::from_fn(|| option(&mut arguments, "--profile")));
    let has_partner = arguments.extract_if(.., |it| it == "--partner").count() > 0;
    let prints_log = arguments.extract_if(.., |it| it == "--log").count() > 0;
    let [game, tempers, path, seconds @ ..] = &arguments[..] else {
        return Err("usage: moments GAME TEMPER OUT.png SECOND...".into());
    };
    let players = players(tempers, &profiles, has_partner)?;

    let package = package(game, language)?;
    let pictures = package.files.with_endings(&PICTURE_ENDINGS);
    let pictures = pictures.map(|(name, bytes)| (name.to_owned(), bytes.clone()));
    let mut stage = Offscreen::new(width, height, pictures.collect())?;
    let mut rehearsal = Rehearsal::for_group(package.into(), players, seed);
    let count = seconds.len() as u32;
    let mut clock = Duration::ZERO;
    let columns = count.isqrt().max(count.min(2));
    let mut sheet = RgbaImage::new(width * columns, height * count.div_ceil(columns));
    for (cell, second) in (0..).zip(seconds) {
        while clock.as_secs_f64() < second.parse()? {
            for line in rehearsal.step(STEP).events.iter().filter(|_| prints_log) {
                println!("{}", serde_json::to_string(line)?);
            }
            clock += STEP;
        }
        let pixels = stage.draw(&View::from(rehearsal.game.scene()))?.to_vec();
        let frame =
            RgbaImage::from_raw(width, height, pixels).ok_or("the frame has the wrong size")?;
        imageops::replace(
            &mut sheet,
            &frame,
            (cell % columns * width).into(),
            (cell / columns * height).into(),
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

/// A player for each of the `tempers`, which are joined by plus signs.
fn players(
    tempers: &str,
    profiles: &[String],
    has_partner: bool,
) -> Result<Vec<(Member, Temper)>, Box<dyn Error>> {
    let count = tempers.split('+').count();
    let mut players = Vec::new();
    for (place, temper) in tempers.split('+').enumerate() {
        let profile = profiles.get(place).map_or("{}", String::as_str);
        let member = Member {
            profile: serde_json::from_str(profile)?,
            is_partner: has_partner && place + 1 == count,
            ..Member::default()
        };
        let temper = Temper::named(temper).ok_or("there is no such temper")?;
        players.push((member, temper));
    }
    Ok(players)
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
