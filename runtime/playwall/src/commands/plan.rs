//! `plan`: makes a session from a therapist's goals and a child's record.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use game::Package;
use game::plan::{self, Library, Plan, Wish};
use records::{ChildId, DataFolder, History, report::words};
use runner::files;
use runner::{games, messages, player::Player, seeds::new_seed};

use super::load;
use crate::cli::{MakePlan, records::Author};

/// Makes a plan and prints it, or does what `--fit` or `--forget` asks.
pub fn plan(args: &MakePlan, data: &DataFolder) -> Result<()> {
    let package = load::checked(games::find(&args.game, data)?)?;
    let child = args.child.as_ref();
    let game = &package.files.name;
    let profile = Player::named(child, data)?.profile();
    let beats = package
        .beats_for(&profile)
        .map_err(|problem| anyhow!(problem))?;
    if args.fit {
        return print_fitted_curves(&package, &beats);
    }
    let stored = match child {
        Some(id) => data.child(id)?,
        None => None,
    };
    let child_with_profile = if stored.is_some() { child } else { None };
    let author = Author::default().name();
    if args.forget
        && let Some(id) = child_with_profile
    {
        return Ok(data.set_standing_goals(id, game, None, &author)?);
    }

    let history = history(child, game, data)?;
    let standing_goals = stored.and_then(|mut child| child.plans.remove(game));
    let wish = changed_wish(standing_goals.unwrap_or_default(), args);
    let seed = args.seed.unwrap_or_else(new_seed);
    let request = history.request(&package, wish.clone(), seed);
    let plan = package
        .plan(&profile, &request, args.method)
        .map_err(|problem| anyhow!(problem))?;
    explain(&plan, &wish, &history, &package);
    if args.keep {
        let Some(id) = child_with_profile else {
            bail!(
                "goals can be kept only for a child who has a profile; add one with `playwall child add`"
            )
        };
        data.set_standing_goals(id, game, Some(wish), &author)?;
    }
    match &args.out {
        Some(out) => write(&plan, out),
        None => messages::result(plan.text().trim_end()),
    }
}

fn print_fitted_curves(package: &Package, beats: &Library) -> Result<()> {
    let Some(world) = &package.world else {
        bail!(
            "{} has no world to simulate; its events need no curve",
            package.files.name
        );
    };
    let curves = plan::fit(beats, world).map_err(|problem| anyhow!(problem))?;
    for (event, curve, fit) in curves {
        let percent = fit * 100.0;
        messages::result(format!(
            "{event:?}: curve: {curve:?} // explains {percent:.0}%"
        ))?;
    }
    Ok(())
}

/// The child's real sessions of `game`, or if there are none, their simulated ones.
fn history(child: Option<&ChildId>, game: &str, data: &DataFolder) -> Result<History> {
    let History(real) = data.history(child, game, false)?;
    if !real.is_empty() {
        return Ok(History(real));
    }
    let History(simulated) = data.history(child, game, true)?;
    if !simulated.is_empty() {
        log::warn!(
            "this child has only simulated sessions of {game}, so the skills come from those"
        );
    }
    Ok(History(simulated))
}

/// Applies the command line to a child's standing goals. Goals that are given replace all the old
/// ones, whereas skills are changed one by one.
fn changed_wish(mut wish: Wish, args: &MakePlan) -> Wish {
    if !args.goals.is_empty() {
        wish.goals = args.goals.iter().cloned().collect();
    }
    wish.skills.extend(args.skills.iter().cloned());
    wish.minutes = args.minutes.or(wish.minutes);
    wish
}

/// Says what the plan does about each goal, and where the child's skill at it came from.
fn explain(plan: &Plan, wish: &Wish, history: &History, package: &Package) {
    for (objective, skill) in &history.skills(package) {
        let aim = &plan.objectives[objective];
        if aim.goal.is_none() {
            continue;
        }
        let grounds = if wish.skills.contains_key(objective) {
            "as the therapist has set it".into()
        } else {
            history.explain_skill(skill)
        };
        let intensity = words::intensity(aim);
        log::info!("{objective}: {intensity}; skill {} ({grounds})", aim.skill);
    }
    log::info!("{}", words::timeline(plan));
}

fn write(plan: &Plan, out: &Path) -> Result<()> {
    if let Err(cause) = std::fs::write(out, plan.text()) {
        bail!(
            "cannot write {} ({cause}); name a folder that can be written",
            out.display()
        );
    }
    messages::result(out.display())
}

/// The plan in a file, if `package` can play it.
pub fn read(path: &Path, package: &Package) -> Result<Plan> {
    let shown = path.to_string_lossy();
    let name = &package.files.name;
    if shown.to_lowercase().ends_with(".zip") {
        bail!(
            "{shown} has a game as well as a plan; give it to a child with `playwall child plan`"
        );
    }
    let text = acta::text::decode(&shown, &files::read_text(path)?)?;
    let beats = package
        .beats
        .as_ref()
        .with_context(|| format!("{name} cannot be planned; leave out --plan"))?;
    let unplayable = |problem| anyhow!("{shown} cannot be played: {problem}");
    let plan = Plan::read(&text).map_err(unplayable)?;
    plan.fits(name, beats).map_err(unplayable)?;
    Ok(plan)
}
