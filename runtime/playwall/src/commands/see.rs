//! `see`: what the judge makes of recordings.

use std::path::Path;

use anyhow::Result;
use body::{Allowance, Sensing, Skeleton};
use game::content::Library;
use game::{Spotted, Spotter};
use nets::Store;
use records::DataFolder;
use runner::viewing::{Finding, Sight, Viewing};
use runner::{messages, player::Player};
use serde::Serialize;

use super::load;
use super::viewings::each_viewing;
use crate::cli::See;

/// The line that is printed for one file.
#[derive(Serialize)]
struct FileReport {
    file: String,
    frames: usize,
    seen: Vec<Spotted>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    camera: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    landmarks: Option<Vec<Option<Vec<[f32; 2]>>>>,
}

/// Prints one line for each file that can be read.
pub fn see(args: &See, data: &DataFolder, store: &Store) -> Result<()> {
    let game = load::optional_game(args.game.as_deref())?;
    let library = load::library(game.as_ref());
    let profile = Player::named(args.child.as_ref(), data)?.profile();
    let allowance = profile.allowance(None);
    each_viewing(&args.files, store, |path, viewing| {
        let report = judge(path, viewing, library, &allowance, args);
        messages::result(serde_json::to_string(&report)?)
    })
}

/// What the judge makes of the player in a recording.
fn judge(
    path: &Path,
    viewing: &Viewing,
    library: &Library,
    allowance: &Allowance,
    args: &See,
) -> FileReport {
    let mut spotter = Spotter::new(library, allowance.clone());
    let mut distances = Vec::new();
    for sight in &viewing.sights {
        let player = sight.player.as_ref().map(|person| &person.skeleton);
        let unmirrored = if args.mirrored {
            player.map(Skeleton::mirrored)
        } else {
            None
        };
        let player = unmirrored.as_ref().or(player);
        if let Some(skeleton) = player
            && skeleton.sensing == Sensing::Measured
            && let Some(distance_m) = skeleton.distance_m()
        {
            distances.push(distance_m);
        }
        if viewing.is_still {
            spotter.see_still(player);
        } else {
            spotter.see(sight.time, player);
        }
    }
    let pixels = |sight: &Sight| sight.pixels.as_deref().map(rounded_pixels);
    FileReport {
        file: path.to_string_lossy().into(),
        frames: viewing.sights.len(),
        seen: spotter.finish(),
        camera: viewing.findings.iter().copied().collect(),
        distance_m: rounded_median(distances),
        landmarks: args
            .landmarks
            .then(|| viewing.sights.iter().map(pixels).collect()),
    }
}

/// The landmarks' places in the picture, to a hundredth of a pixel.
fn rounded_pixels(pixels: &[[f32; 2]; 33]) -> Vec<[f32; 2]> {
    let round = |point: [f32; 2]| point.map(|value| (value * 100.0).round() / 100.0);
    pixels.map(round).into()
}

/// The median of `distances_m`, to a centimetre.
fn rounded_median(mut distances_m: Vec<f32>) -> Option<f64> {
    distances_m.sort_by(f32::total_cmp);
    let median = *distances_m.get(distances_m.len() / 2)?;
    Some((f64::from(median) * 100.0).round() / 100.0)
}
