//! `posture`: a new posture file, from a picture or clip of somebody holding it.

use std::fs;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use body::{Allowance, NormalisedBody, Normaliser, Posture, draft};
use game::content::Library;
use nets::Store;
use runner::recording::{PeopleFinder, Recording};
use runner::{games, messages};

use crate::cli::NewPosture;

/// Only the start of a longer clip is looked at.
const LONGEST: Duration = Duration::from_secs(30);
/// Moments whose bones all point within this of each other show one posture.
const SAME_DEG: f32 = 15.0;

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
    let wishes = draft::Options {
        description: args
            .description
            .clone()
            .unwrap_or("Look how I am standing.".into()),
        command: args.command.clone().unwrap_or("Do what I am doing!".into()),
        matters: None,
        room: 1.0,
    };
    let (held, text) = most_held(&moments).and_then(|held| Some((held, draft::draft(held, &wishes)?))).ok_or_else(|| {
        anyhow!("the person in \"{source}\" is only standing at ease; use a picture with an arm, a leg or the trunk moved")
    })?;
    let posture = Posture::from_ron(&name, &text)?;
    if !posture
        .judge(held, &Allowance::default())
        .is_some_and(|verdict| verdict.accepted())
    {
        bail!(
            "the posture in \"{source}\" is not clear enough; take it again from the front, with every limb in view"
        );
    }

    let game = games::load(&args.out)
        .ok()
        .and_then(|files| game::Package::check(files).package);
    let library = game
        .as_ref()
        .map_or(Library::builtin(), |game| &game.library);
    if let Some(doubt) = library.confusion(&posture) {
        log::warn!("{doubt}");
    }
    if Library::builtin().posture(&name).is_some() {
        log::warn!("in this game it takes the place of the built-in \"{name}\"");
    }
    let written = fs::create_dir_all(&args.out).and_then(|()| fs::write(&path, text));
    written.map_err(|cause| {
        anyhow!(
            "cannot write {} ({cause}); give another folder with --out",
            path.display()
        )
    })?;
    messages::result(path.display())
}

fn bodies_in(args: &NewPosture, store: &Store) -> Result<Vec<NormalisedBody>> {
    let mut recording = Recording::open(&args.from)?;
    let mut finder = PeopleFinder::new(store);
    finder.prepare_for(&recording)?;
    let mut normaliser = Normaliser::default();
    let mut before = Duration::ZERO;
    let mut moments = Vec::new();
    while let Some(moment) = recording
        .next_moment()?
        .filter(|moment| moment.time() <= LONGEST)
    {
        let dt = moment
            .time()
            .saturating_sub(std::mem::replace(&mut before, moment.time()));
        moments.extend(
            finder
                .track(&moment)?
                .player
                .and_then(|player| normaliser.see(dt, &player.skeleton)),
        );
    }
    Ok(moments)
}

/// The moment, away from rest, that most others are like.
fn most_held(moments: &[NormalisedBody]) -> Option<&NormalisedBody> {
    let bold: Vec<_> = moments
        .iter()
        .filter(|moment| draft::departure_from_rest(moment) >= 1.0)
        .collect();
    let bold: Vec<_> = bold
        .iter()
        .copied()
        .step_by(bold.len().div_ceil(300).max(1))
        .collect();
    let company = |moment: &&NormalisedBody| {
        let likeness = bold
            .iter()
            .map(|other| (1.0 - draft::difference_deg(moment, other) / SAME_DEG).max(0.0));
        (likeness.sum::<f32>() * draft::departure_from_rest(moment).sqrt() * 100.0) as u32
    };
    bold.iter().copied().max_by_key(company)
}
