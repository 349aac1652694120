//! `see`: what the judge makes of recordings.

use std::path::Path;

use anyhow::Result;
use body::{Allowance, Sensing, Skeleton};
use game::content::Library;
use game::{Spotted, Spotter};
use nets::Store;
use records::DataFolder;
use runner::recording::{PeopleFinder, Recording};
use runner::{games, messages};
use serde::Serialize;

use crate::cli::See;

#[derive(Serialize)]
struct Answer {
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
    let game = args
        .game
        .as_deref()
        .map(|game| games::check(games::load(game)?).0)
        .transpose()?;
    let library = game
        .as_ref()
        .map_or(Library::builtin(), |game| &game.library);
    let allowance = runner::player::Player::named(args.child.as_ref(), data)?
        .profile()
        .allowance(None);
    let mut finder = PeopleFinder::new(store);
    let mut lacks_models = false;
    messages::each(&args.files, |path| {
        let recording = Recording::open(path)?;
        // One message says that a model is missing, however many files need it.
        if let Err(error) = finder.prepare_for(&recording) {
            return Err(if std::mem::replace(&mut lacks_models, true) {
                messages::Reported.into()
            } else {
                error
            });
        }
        messages::result(serde_json::to_string(&watch(
            path,
            recording,
            &mut finder,
            (library, &allowance),
            args,
        )?)?)
    })
}

fn watch(
    path: &Path,
    mut recording: Recording,
    finder: &mut PeopleFinder,
    (library, allowance): (&Library, &Allowance),
    args: &See,
) -> Result<Answer> {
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
        distances.extend(
            player
                .filter(|it| it.sensing == Sensing::Measured)
                .and_then(Skeleton::distance_m),
        );
        if recording.is_still() {
            spotter.see_still(player);
        } else {
            spotter.see(moment.time(), player);
        }
        frames += 1;
        if let Some(all) = &mut landmarks {
            let to_hundredths =
                |point: [f32; 2]| point.map(|value| (value * 100.0).round() / 100.0);
            all.push(
                sight
                    .landmarks
                    .map(|found| found.pixels().map(to_hundredths).into()),
            );
        }
    }
    distances.sort_by(f32::total_cmp);
    let distance_m = distances
        .get(distances.len() / 2)
        .map(|&median| (f64::from(median) * 100.0).round() / 100.0);
    Ok(Answer {
        file: path.to_string_lossy().into(),
        frames,
        seen: spotter.finish(),
        distance_m,
        landmarks,
    })
}
