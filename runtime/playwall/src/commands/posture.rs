//! `posture`: a new posture or movement, from a picture or clip of somebody doing it.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use body::draft::{self, Clip, Wanted};
use body::{FromClip, Posture};
use game::content::Library;
use nets::Store;
use runner::recording::{PeopleFinder, Recording};
use runner::{games, messages};

use super::load;
use crate::cli::NewPosture;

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
    let recording = Recording::open(&args.from)?;
    let is_picture = recording.is_still();
    if is_picture && args.movement {
        bail!("\"{source}\" is one picture, which cannot show a movement; give a clip");
    }
    let wanted = match (args.movement, args.hold) {
        (true, _) => Some(Wanted::Movement),
        (_, true) => Some(Wanted::Hold),
        _ => None,
    };
    let options = draft::Options {
        description: args.description.clone().unwrap_or_default(),
        command: args.command.clone().unwrap_or_default(),
        matters: None,
        room: 1.0,
    };
    let clip = clip_of(recording, store)?;
    let made = FromClip::new(&name, &clip, wanted, &options)
        .map_err(|problem| anyhow!("cannot use \"{source}\": {problem}"))?;
    if wanted.is_none() && !is_picture {
        explain_choice(&made);
    }

    warn_of_clashes(&made.posture, &name, &args.out);
    let written = fs::create_dir_all(&args.out).and_then(|()| fs::write(&path, &made.text));
    written.map_err(|cause| {
        anyhow!(
            "cannot write {} ({cause}); give another folder with --out",
            path.display()
        )
    })?;
    messages::result(path.display())
}

/// Says which kind of file the clip gave, and how to get the other.
fn explain_choice(made: &FromClip) {
    let summary = &made.summary;
    if made.posture.is_movement() {
        log::info!("{summary}, so this is a movement; for a held posture, add --hold --replace");
    } else {
        log::info!("{summary}; for a movement, add --movement --replace");
    }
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

/// The player in the picture, or in the start of the clip.
fn clip_of(mut recording: Recording, store: &Store) -> Result<Clip> {
    let mut finder = PeopleFinder::new(store);
    finder.prepare_for(&recording)?;
    let mut clip = Clip::default();
    while let Some(moment) = recording.next_moment()? {
        if moment.time() > Clip::LONGEST {
            break;
        }
        let player = finder.track(&moment)?.player;
        clip.see(moment.time(), player.as_ref().map(|it| &it.skeleton));
    }
    Ok(clip)
}
