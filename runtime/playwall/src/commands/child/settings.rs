//! Applies the settings that were typed to a child's profile.

use anyhow::{Result, bail};
use game::Profile;
use game::content::Library;
use records::{Child, DataFolder};
use runner::languages;

use crate::cli::Settings;
use crate::commands::load;

/// `child` with the `settings` that are given.
pub fn changed(mut child: Child, settings: Settings, data: &DataFolder) -> Result<Child> {
    if let Some(photos) = settings.photos {
        let day = super::day_of_consent(settings.consent_on)?;
        child.set_photos(photos, settings.consent_by, day);
    }
    let before = child.profile.clone();
    let game = load::optional_game(settings.game.as_deref())?;
    let library = load::library(game.as_ref());
    // An empty name, or a longest session of 0, takes that setting away.
    let name = settings
        .name
        .map(|name| name.trim().to_owned())
        .or(before.name);
    let longest_min = settings.longest.or(before.longest_min);
    let leave_out = match settings.leave_out {
        Some(items) => items.into_iter().filter_map(|item| item.limb).collect(),
        None => before.leave_out,
    };
    let postures = match settings.postures {
        Some(names) => posture_names(&names, library)?,
        None => before.postures,
    };
    let forbid = match settings.forbid {
        Some(names) => posture_names(&names, library)?,
        None => before.forbid,
    };
    let language = match settings.language {
        Some(typed) => language_code(&typed, data)?,
        None => before.language,
    };
    let mut profile = Profile {
        name: name.filter(|name| !name.is_empty()),
        seated: settings.seated.unwrap_or(before.seated),
        leave_out,
        tolerance: settings.tolerance.unwrap_or(before.tolerance),
        wait_s: settings.wait.unwrap_or(before.wait_s),
        hold_s: settings.hold.unwrap_or(before.hold_s),
        side: settings.side.unwrap_or(before.side),
        start_level: settings.start_level.unwrap_or(before.start_level),
        postures,
        forbid,
        longest_min: longest_min.filter(|&minutes| minutes != 0.0),
        calm: settings.calm.unwrap_or(before.calm),
        volume: settings.volume.unwrap_or(before.volume),
        photos: before.photos,
        language,
        ..before
    };
    settings.teaching.apply(&mut profile)?;
    warn_of_unsuitable_postures(&profile, library);
    if profile.start_level > 1 && settings.start_level.is_some() {
        log::warn!(
            "at a start level above 1 no try is unprompted, so sessions will not count toward goals"
        );
    }
    child.profile = profile;
    Ok(child)
}

/// The code of the language that was typed. `None` stands for the wall's language.
pub fn language_code(typed: &str, data: &DataFolder) -> Result<Option<String>> {
    if ["", "none", "wall"].contains(&acta::fold(typed).as_str()) {
        return Ok(None);
    }
    languages::code_of(typed, data).map(Some)
}

fn warn_of_unsuitable_postures(profile: &Profile, library: &Library) {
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
}

/// Looks up the postures that were typed, and returns their names as logs spell them.
pub fn posture_names(typed: &[String], library: &Library) -> Result<Vec<String>> {
    typed
        .iter()
        .filter(|name| !["", "none", "any"].contains(&name.trim()))
        .map(|name| posture_name(name, library))
        .collect()
}

fn posture_name(name: &str, library: &Library) -> Result<String> {
    if let Some(posture) = library.posture(name) {
        return Ok(posture.name.clone());
    }
    let remedy = match acta::nearest(name, library.names()) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => {
            let names: Vec<_> = library.names().collect();
            format!("choose from {}.", names.join(", "))
        }
    };
    bail!(
        "there is no posture or movement called \"{name}\"; {remedy} For a game's own, add --game GAME"
    )
}
