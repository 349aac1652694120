//! `see`: what the judge makes of recordings.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use body::{Allowance, Person, Sensing, Skeleton};
use game::content::Library;
use game::{Spotted, Spotter};
use nets::Store;
use records::DataFolder;
use runner::group_viewing::{GroupViewing, Sighted};
use runner::recording::Recording;
use runner::viewing::{Finding, Viewing};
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
    landmarks: Option<LandmarksByFrame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    people: Option<Vec<PersonReport>>,
}

/// What is printed for one of the people in a file.
#[derive(Serialize)]
struct PersonReport {
    id: u32,
    /// When they were first and last seen, in seconds.
    from: f64,
    to: f64,
    /// How many frames they were seen in, and in how many of those their number was in doubt.
    frames: usize,
    unsure_frames: usize,
    seen: Vec<Spotted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    landmarks: Option<LandmarksByFrame>,
}

type LandmarksByFrame = Vec<Option<Vec<[f32; 2]>>>;

/// How the people in recordings are to be judged and reported.
struct Judge<'a> {
    library: &'a Library,
    allowance: Allowance,
    args: &'a See,
}

/// Prints one line for each file that can be read.
pub fn see(args: &See, data: &DataFolder, store: &Store) -> Result<()> {
    check_film(args)?;
    let game = load::optional_game(args.game.as_deref())?;
    let profile = Player::named(args.child.as_ref(), data)?.profile();
    let judge = Judge {
        library: load::library(game.as_ref()),
        allowance: profile.allowance(None),
        args,
    };
    each_viewing(&args.files, store, |path, viewing, finder| {
        let mut report = judge.file_report(path, viewing);
        if let Some(most) = args.people {
            let group = GroupViewing::of(Recording::open(path)?, viewing, finder, most)?;
            if let Some(film) = &args.draw {
                group.draw(Recording::open(path)?, film)?;
            }
            let person_report = |id| judge.person_report(id, &group, viewing.is_still);
            report.people = Some((1..=group.count).map(person_report).collect());
        }
        messages::result(serde_json::to_string(&report)?)
    })
}

/// Refuses to draw a film that would overwrite a recording, or another file's film.
fn check_film(args: &See) -> Result<()> {
    let Some(film) = &args.draw else {
        return Ok(());
    };
    let [file] = &args.files[..] else {
        bail!("--draw makes a film of one file; give the files one at a time");
    };
    if film.exists() && film.canonicalize().ok() == file.canonicalize().ok() {
        bail!(
            "--draw would overwrite {}; give the film another name, such as tracks.mp4",
            file.display()
        );
    }
    Ok(())
}

impl Judge<'_> {
    /// What the judge makes of the player in a recording.
    fn file_report(&self, path: &Path, viewing: &Viewing) -> FileReport {
        let sights = viewing.sights.iter();
        let players = sights
            .clone()
            .map(|sight| (sight.time, sight.player.as_ref()));
        let distances = sights
            .clone()
            .filter_map(|sight| Some(&sight.player.as_ref()?.skeleton))
            .filter(|skeleton| skeleton.sensing == Sensing::Measured)
            .filter_map(Skeleton::distance_m);
        FileReport {
            file: path.to_string_lossy().into(),
            frames: viewing.sights.len(),
            seen: self.spot(players, viewing.is_still),
            camera: viewing.findings.iter().copied().collect(),
            distance_m: rounded_median(distances.collect()),
            landmarks: self.landmarks(sights.map(|sight| sight.pixels.as_deref())),
            people: None,
        }
    }

    /// What the judge makes of the person with this number.
    fn person_report(&self, id: u32, group: &GroupViewing, is_still: bool) -> PersonReport {
        let moments = group
            .sights
            .iter()
            .map(|sight| (sight.time, sight.person(id)));
        let sightings: Vec<(Duration, &Sighted)> = moments
            .clone()
            .filter_map(|(time, sighted)| Some((time, sighted?)))
            .collect();
        let seconds = |sighting: Option<&(Duration, &Sighted)>| {
            sighting.map_or(0.0, |(time, _)| {
                (time.as_secs_f64() * 1000.0).round() / 1000.0
            })
        };
        // As in play, nothing is credited to somebody who may be another.
        let people = moments.clone().map(|(time, sighted)| {
            let sure = sighted.filter(|it| !it.is_unsure);
            (time, sure.map(|it| &it.person))
        });
        PersonReport {
            id,
            from: seconds(sightings.first()),
            to: seconds(sightings.last()),
            frames: sightings.len(),
            unsure_frames: sightings.iter().filter(|(_, it)| it.is_unsure).count(),
            seen: self.spot(people, is_still),
            landmarks: self.landmarks(moments.map(|(_, sighted)| sighted?.pixels.as_deref())),
        }
    }

    /// What one person did. Each of the `moments` has its time, and the person if they were seen.
    fn spot<'a>(
        &self,
        moments: impl Iterator<Item = (Duration, Option<&'a Person>)>,
        is_still: bool,
    ) -> Vec<Spotted> {
        let mut spotter = Spotter::new(self.library, self.allowance.clone());
        for (time, person) in moments {
            let skeleton = person.map(|person| &person.skeleton);
            let unmirrored = if self.args.mirrored {
                skeleton.map(Skeleton::mirrored)
            } else {
                None
            };
            let skeleton = unmirrored.as_ref().or(skeleton);
            if is_still {
                spotter.see_still(skeleton);
            } else {
                spotter.see(time, skeleton);
            }
        }
        spotter.finish()
    }

    /// One person's landmarks in each frame, if they were asked for.
    fn landmarks<'a>(
        &self,
        frames: impl Iterator<Item = Option<&'a [[f32; 2]; 33]>>,
    ) -> Option<LandmarksByFrame> {
        let rounded = frames.map(|pixels| pixels.map(rounded_pixels));
        self.args.landmarks.then(|| rounded.collect())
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
