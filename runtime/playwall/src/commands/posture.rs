//! `posture`: a new posture file, from a picture or clip of somebody holding it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use body::{Allowance, NormalisedBody, Normaliser, Posture, draft};
use game::content::Library;
use nets::Store;
use runner::recording::{PeopleFinder, Recording};
use runner::{games, messages};

use super::load;
use crate::cli::NewPosture;

/// Only the start of a longer clip is looked at.
const MAX_CLIP_LENGTH: Duration = Duration::from_secs(30);
/// Moments whose bones all point within this of each other show one posture.
const SAME_DEG: f32 = 15.0;
/// Every moment is compared with every other, so a clip is thinned to this many first.
const MAX_COMPARED: usize = 300;

/// Writes the file, and prints its path.
pub fn posture(args: &NewPosture, store: &Store) -> Result<()> {
    let name = draft::name(&acta::fold(&args.name)).map_err(|problem| anyhow!(problem))?;
    let path = args.out.join(format!("{name}.ron"));
    if path.exists() && !args.replace {
        bail!(
            "{} is there already; choose another name, or add --replace",
            path.display()
        );
    }
    let source = args.from.display();
    let moments = bodies_in(args, store)?;
    if moments.is_empty() {
        bail!(
            "nobody was found in \"{source}\"; it must show one person from the front, head to hips at least"
        );
    }
    let options = draft::Options {
        description: args
            .description
            .clone()
            .unwrap_or("Look how I am standing.".into()),
        command: args.command.clone().unwrap_or("Do what I am doing!".into()),
        matters: None,
        room: 1.0,
    };
    let at_ease = || {
        anyhow!(
            "the person in \"{source}\" is only standing at ease; use a picture with an arm, a leg \
             or the trunk moved"
        )
    };
    let held = most_held(&moments).ok_or_else(at_ease)?;
    let text = draft::draft(held, &options).ok_or_else(at_ease)?;
    let posture = Posture::from_ron(&name, &text)?;
    // The new posture must at least accept the body that it was made from.
    let verdict = posture.judge(held, &Allowance::default());
    if !verdict.is_some_and(|verdict| verdict.accepted()) {
        bail!(
            "the posture in \"{source}\" is not clear enough; take it again from the front, with every limb in view"
        );
    }

    warn_of_clashes(&posture, &name, &args.out);
    let written = fs::create_dir_all(&args.out).and_then(|()| fs::write(&path, text));
    written.map_err(|cause| {
        anyhow!(
            "cannot write {} ({cause}); give another folder with --out",
            path.display()
        )
    })?;
    messages::result(path.display())
}

/// Warns if the posture is too like another of the game in `folder`, or replaces a built-in one.
fn warn_of_clashes(posture: &Posture, name: &str, folder: &Path) {
    let files = games::load(folder).ok();
    let game = files.and_then(|files| game::Package::check(files).package);
    if let Some(confusion) = load::library(game.as_ref()).confusion(posture) {
        log::warn!("{confusion}");
    }
    if Library::builtin().posture(name).is_some() {
        log::warn!("in this game it takes the place of the built-in \"{name}\"");
    }
}

/// The player's body at each moment of the picture or clip in which they are seen.
fn bodies_in(args: &NewPosture, store: &Store) -> Result<Vec<NormalisedBody>> {
    let mut recording = Recording::open(&args.from)?;
    let mut finder = PeopleFinder::new(store);
    finder.prepare_for(&recording)?;
    let mut normaliser = Normaliser::default();
    let mut previous_time = Duration::ZERO;
    let mut bodies = Vec::new();
    while let Some(moment) = recording.next_moment()? {
        if moment.time() > MAX_CLIP_LENGTH {
            break;
        }
        let dt = moment.time().saturating_sub(previous_time);
        previous_time = moment.time();
        if let Some(player) = finder.track(&moment)?.player
            && let Some(body) = normaliser.see(dt, &player.skeleton)
        {
            bodies.push(body);
        }
    }
    Ok(bodies)
}

/// Of the moments in which the body is not at rest, the one that most others are like.
fn most_held(moments: &[NormalisedBody]) -> Option<&NormalisedBody> {
    let posed: Vec<_> = moments
        .iter()
        .filter(|moment| draft::departure_from_rest(moment) >= 1.0)
        .collect();
    let stride = posed.len().div_ceil(MAX_COMPARED).max(1);
    let compared: Vec<_> = posed.into_iter().step_by(stride).collect();
    compared
        .iter()
        .copied()
        .max_by_key(|moment| held_score(moment, &compared))
}

/// A score that rises with the number of `others` that are like `moment`, and with how far it is
/// from rest.
fn held_score(moment: &NormalisedBody, others: &[&NormalisedBody]) -> u32 {
    let likeness: f32 = others
        .iter()
        .map(|other| (1.0 - draft::difference_deg(moment, other) / SAME_DEG).max(0.0))
        .sum();
    (likeness * draft::departure_from_rest(moment).sqrt() * 100.0) as u32
}
