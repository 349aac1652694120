//! `child visit`, `child plan` and `child reward`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use kiosk::stick::{Programme, is_programme};
use records::{Activity, ChildId, DataFolder, ReadyMade, Reward, word};
use runner::messages;
use runner::visit::{bring_reward, checked_game, warn_if_unsuited};

use crate::commands::import::import_programme;

/// Gives the child the list and the board that are named, and prints their visit.
pub fn visit(
    id: &ChildId,
    typed: &[String],
    tokens: Option<u32>,
    by: &str,
    data: &DataFolder,
) -> Result<()> {
    let mut child = data.existing_child(id)?;
    let mut typed = typed;
    if let [file] = typed
        && is_programme(file)
    {
        give_visit(id, Path::new(file), by, data)?;
        child = data.existing_child(id)?;
        typed = &[];
    }
    let mut activities = Vec::new();
    for text in typed {
        if is_programme(text) {
            bail!("{text} is a whole visit; name it by itself");
        }
        activities.extend(activities_in(&text.to_lowercase(), data)?);
    }
    for name in activities.iter().flat_map(Activity::games) {
        warn_if_unsuited(&checked_game(name, data)?, &child.profile);
    }
    if !activities.is_empty() || tokens.is_some() {
        child = data.change_child(id, by, |child| {
            if !activities.is_empty() {
                child.visit.activities = activities;
            }
            child.visit.tokens = tokens.unwrap_or(child.visit.tokens);
            anyhow::Ok(())
        })?;
    }

    let visit = &child.visit;
    let next = data.next_visit(id, &child, false, jiff::ZonedDateTime::now().date())?;
    if next.is_from_goals {
        log::info!("the child has no list of their own, so this one is built from their goals");
    }
    for remark in &next.remarks {
        log::warn!("{remark}");
    }
    let list = next.activities;
    let longest_min = child.profile.longest_min.unwrap_or(f64::INFINITY);
    let is_too_long = |it: &Activity| !it.games().is_empty() && it.minutes() > Some(longest_min);
    if list.iter().any(is_too_long) {
        log::warn!(
            "the child's longest session is {longest_min} minutes, so no game will last longer"
        );
    }
    let spelt: Vec<String> = list.iter().map(Activity::to_string).collect();
    let rewards: Vec<&str> = visit.rewards.iter().map(Reward::name).collect();
    let to_tenths = |minutes: f64| (minutes * 10.0).round() / 10.0;
    let unfinished = data.unfinished_visit(id);
    let all = serde_json::json!({
        "id": id.as_str(),
        "activities": spelt,
        "minutes": to_tenths(visit.minutes()),
        "tokens": visit.tokens,
        "rewards": rewards,
        "stickers": data.album(&data.identity_of(id, &child)?),
        "minutes_to_take_up": unfinished.map(|place| to_tenths(place.minutes_left())),
    });
    messages::result(format_args!("{all:#}"))
}

fn give_visit(id: &ChildId, path: &Path, by: &str, data: &DataFolder) -> Result<()> {
    let is_a_visit = |programme: &Programme| match programme {
        Programme::Visit(_) => Ok(()),
        Programme::Plan(_) => Err(anyhow!(
            "{} is a plan; give it with `playwall child plan`",
            path.display()
        )),
    };
    for remark in import_programme(path, is_a_visit, data)?.give(id, by, data)? {
        log::warn!("{remark}");
    }
    Ok(())
}

/// Gives the child the goals of the plan at `path`, as far as their limits allow.
pub fn plan(id: &ChildId, path: &Path, by: &str, data: &DataFolder) -> Result<()> {
    data.existing_child(id)?;
    let no_plan = || {
        anyhow!(
            "{} is no plan; name a file that ends in .plan or .plan.zip",
            path.display()
        )
    };
    if !is_programme(&path.to_string_lossy()) {
        return Err(no_plan());
    }
    let is_a_plan = |programme: &Programme| match programme {
        Programme::Plan(_) => Ok(()),
        Programme::Visit(_) => Err(no_plan()),
    };
    let found = import_programme(path, is_a_plan, data)?;
    for remark in found.give(id, by, data)? {
        log::warn!("{remark}");
    }
    log::info!("each of the child's sessions of that game now gets a new plan with its goals");
    Ok(())
}

/// Adds or removes the rewards that are `named`, and prints all that the child has.
pub fn reward(
    id: &ChildId,
    named: &[PathBuf],
    removes: bool,
    by: &str,
    data: &DataFolder,
) -> Result<()> {
    let profile = data.existing_child(id)?.profile;
    messages::each(named, |path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_a_bare_word = path.as_os_str() == name.as_ref() && path.extension().is_none();
        if removes {
            data.remove_reward(id, &name, by)?;
        } else if path.is_file() || !is_a_bare_word {
            bring_reward(data, id, path, by)?;
        } else {
            let game = name.to_lowercase();
            if checked_game(&game, data)?.misfit(&profile).is_some() {
                bail!(
                    "the child's limits leave nothing to do in \"{game}\"; choose another reward"
                );
            }
            data.add_reward_game(id, &game, by)?;
        }
        Ok(())
    })?;
    let rewards = data.existing_child(id)?.visit.rewards;
    messages::table(["REWARD", "KIND", "SECONDS"], rewards.iter().map(row))
}

/// The activity that `text` spells, or those of the ready-made visit that it names.
fn activities_in(text: &str, data: &DataFolder) -> Result<Vec<Activity>> {
    let is_named = |ready: &ReadyMade| ready.name() == text.replace(' ', "-");
    let is_a_game = data.games().iter().any(|game| game == text);
    match ReadyMade::ALL.into_iter().find(is_named) {
        Some(ready) if !is_a_game => Ok(ready.activities()),
        _ => Ok(vec![
            text.parse().map_err(|problem: String| anyhow!(problem))?,
        ]),
    }
}

fn row(reward: &Reward) -> [String; 3] {
    let (kind, seconds) = match reward {
        Reward::File {
            medium, seconds, ..
        } => (word(medium), format!("{seconds:.0}")),
        Reward::Game { .. } => ("game".into(), String::new()),
    };
    [reward.name().into(), kind, seconds]
}
