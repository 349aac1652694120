//! From what was typed to a profile.

use anyhow::{Result, anyhow};
use game::Profile;
use game::content::Library;
use records::Child;
use runner::games;

use crate::cli::Settings;

/// `child` with the `settings` that are given.
pub fn changed(mut child: Child, settings: Settings) -> Result<Child> {
    if let Some(photos) = settings.photos {
        child.set_photos(
            photos,
            settings.consent_by,
            super::day_of_consent(settings.consent_on)?,
        );
    }
    let before = child.profile.clone();
    let game = settings
        .game
        .as_deref()
        .map(|game| games::check(games::load(game)?).0)
        .transpose()?;
    let library = game
        .as_ref()
        .map_or(Library::builtin(), |game| &game.library);
    let postures =
        |names: Option<Vec<String>>| names.map(|names| known(&names, library)).transpose();
    let profile = Profile {
        name: settings
            .name
            .map(|name| name.trim().to_owned())
            .or(before.name)
            .filter(|name| !name.is_empty()),
        seated: settings.seated.unwrap_or(before.seated),
        leave_out: settings.leave_out.map_or(before.leave_out, |limbs| {
            limbs.into_iter().filter_map(|it| it.0).collect()
        }),
        tolerance: settings.tolerance.unwrap_or(before.tolerance),
        wait_s: settings.wait.unwrap_or(before.wait_s),
        hold_s: settings.hold.unwrap_or(before.hold_s),
        side: settings.side.unwrap_or(before.side),
        start_level: settings.start_level.unwrap_or(before.start_level),
        postures: postures(settings.postures)?.unwrap_or(before.postures),
        forbid: postures(settings.forbid)?.unwrap_or(before.forbid),
        longest_min: settings
            .longest
            .or(before.longest_min)
            .filter(|&minutes| minutes != 0.0),
        calm: settings.calm.unwrap_or(before.calm),
        volume: settings.volume.unwrap_or(before.volume),
        photos: before.photos,
    };
    profile.check().map_err(|problem| anyhow!(problem))?;
    let chosen = profile
        .postures
        .iter()
        .filter_map(|name| library.posture(name));
    for posture in chosen.filter(|posture| !profile.suits(posture)) {
        log::warn!(
            "\"{}\" is chosen, but the other settings rule it out, so it will not be shown",
            posture.name
        );
    }
    if !library.postures().any(|posture| profile.suits(posture)) {
        log::warn!(
            "these settings leave no posture to show; give the child's games postures of their own"
        );
    }
    if profile.start_level > 1 && settings.start_level.is_some() {
        log::warn!(
            "at a start level above 1 no try is unprompted, so sessions will not count toward goals"
        );
    }
    child.profile = profile;
    Ok(child)
}

/// The postures called `names`, as logs spell them.
pub fn known(names: &[String], library: &Library) -> Result<Vec<String>> {
    let named = names
        .iter()
        .filter(|name| !["", "none", "any"].contains(&name.trim()));
    let look_up = |name: &String| {
        library.posture(name).map(|posture| posture.name.clone()).ok_or_else(|| {
            let remedy = match acta::nearest(name, library.names()) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None => format!("choose from {}.", library.names().collect::<Vec<_>>().join(", ")),
            };
            anyhow!("there is no posture or movement called \"{name}\"; {remedy} For a game's own, add --game GAME")
        })
    };
    named.map(look_up).collect()
}
