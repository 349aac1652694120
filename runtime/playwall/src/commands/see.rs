//! `see`: what the judge makes of recordings.

use std::path::Path;

use anyhow::Result;
use body::{Allowance, Sensing, Skeleton};
use game::content::Library;
use game::{Spotted, Spotter};
use nets::Store;
use records::DataFolder;
use runner::recording::{PeopleFinder, Recording};
use runner::{messages, player::Player};
use serde::Serialize;
use tracking::Landmarks;

use super::load;
use crate::cli::See;

/// The line that is printed for one file.
#[derive(Serialize)]
struct FileReport {
    file: String,
    frames: usize,
    seen: Vec<Spotted>,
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
    let mut finder = PeopleFinder::new(store);
    let mut lacks_models = false;
    messages::each(&args.files, |path| {
        let recording = Recording::open(path)?;
        // One message says that a model is missing, however many files need it.
        if let Err(error) = finder.prepare_for(&recording) {
            if lacks_models {
                return Err(messages::Reported.into());
            }
            lacks_models = true;
            return Err(error);
        }
        let report = watch(path, recording, &mut finder, library, &allowance, args)?;
        messages::result(serde_json::to_string(&report)?)
    })
}

fn watch(
    path: &Path,
    mut recording: Recording,
    finder: &mut PeopleFinder,
    library: &Library,
    allowance: &Allowance,
    args: &See,
) -> Result<FileReport> {
    let mut spotter = Spotter::new(library, allowance.clone());
    let mut frames = 0;
    let mut landmarks = args.landmarks.then(Vec::new);
    let mut distances = Vec::new();
    while let Some(moment) = recording.next_moment()? {
        let sight = finder.track(&moment)?;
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
        if recording.is_still() {
            spotter.see_still(player);
        } else {
            spotter.see(moment.time(), player);
        }
        frames += 1;
        if let Some(all) = &mut landmarks {
            all.push(sight.landmarks.as_ref().map(rounded_pixels));
        }
    }
    Ok(FileReport {
        file: path.to_string_lossy().into(),
        frames,
        seen: spotter.finish(),
        distance_m: rounded_median(distances),
        landmarks,
    })
}

/// The landmarks' places in the picture, to a hundredth of a pixel.
fn rounded_pixels(landmarks: &Landmarks) -> Vec<[f32; 2]> {
    let round = |point: [f32; 2]| point.map(|value| (value * 100.0).round() / 100.0);
    landmarks.pixels().map(round).into()
}

/// The median of `distances_m`, to a centimetre.
fn rounded_median(mut distances_m: Vec<f32>) -> Option<f64> {
    distances_m.sort_by(f32::total_cmp);
    let median = *distances_m.get(distances_m.len() / 2)?;
    Some((f64::from(median) * 100.0).round() / 100.0)
}
