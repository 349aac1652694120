//! `plan`: makes a session from a therapist's goals and a child's record.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use game::Package;
use game::plan::{self, Plan, Wish};
use records::{DataFolder, report::words};
use runner::files;
use runner::{games, messages, player::Player, seeds::new_seed};

use crate::cli::{MakePlan, records::Author};

pub fn plan(args: &MakePlan, data: &DataFolder) -> Result<()> {
    let package = games::check(games::find(&args.game, data)?).0?;
    let child = args.child.as_ref();
    let name = &package.files.name;
    let profile = Player::named(child, data)?.profile();
    let beats = package
        .beats_for(&profile)
        .map_err(|problem| anyhow!(problem))?;
    if args.fit {
        let world = package
            .world
            .as_ref()
            .ok_or_else(|| anyhow!("{name} has no world to simulate; its events need no curve"))?;
        let line = |(event, curve, fit): (&str, Vec<f64>, f64)| {
            messages::result(format!(
                "{event:?}: curve: {curve:?} // explains {:.0}%",
                fit * 100.0
            ))
        };
        return plan::fit(&beats, world)
            .map_err(|problem| anyhow!(problem))?
            .into_iter()
            .try_for_each(line);
    }
    let stored = child.map(|id| data.child(id)).transpose()?.flatten();
    let author = Author::default().name();
    if let (true, Some(id), Some(_)) = (args.forget, child, &stored) {
        return Ok(data.set_standing_goals(id, name, None, &author)?);
    }
    let mut history = data.history(child, name, false)?;
    if history.0.is_empty() {
        history = data.history(child, name, true)?;
        if !history.0.is_empty() {
            log::warn!(
                "this child has only simulated sessions of {name}, so the skills come from those"
            );
        }
    }
    let standing = stored
        .as_ref()
        .and_then(|it| it.plans.get(name))
        .cloned()
        .unwrap_or_default();
    let goals = if args.goals.is_empty() {
        standing.goals
    } else {
        args.goals.iter().cloned().collect()
    };
    let wish = Wish {
        goals,
        skills: standing
            .skills
            .into_iter()
            .chain(args.skills.iter().cloned())
            .collect(),
        minutes: args.minutes.or(standing.minutes),
    };
    let request = history.request(&package, wish.clone(), args.seed.unwrap_or_else(new_seed));
    let plan = package
        .plan(&profile, &request, args.method)
        .map_err(|problem| anyhow!(problem))?;
    for (objective, skill) in history
        .skills(&package)
        .iter()
        .filter(|it| plan.objectives[it.0].goal.is_some())
    {
        let grounds = if wish.skills.contains_key(objective) {
            "as the therapist has set it".into()
        } else {
            history.explain_skill(skill)
        };
        log::info!(
            "{objective}: {}; skill {} ({grounds})",
            words::intensity(&plan.objectives[objective]),
            plan.objectives[objective].skill
        );
    }
    log::info!("{}", words::timeline(&plan));
    if args.keep {
        let (Some(id), Some(_)) = (child, stored) else {
            bail!(
                "goals can be kept only for a child who has a profile; add one with `playwall child add`"
            )
        };
        data.set_standing_goals(id, name, Some(wish), &author)?;
    }
    let Some(out) = &args.out else {
        return messages::result(plan.text().trim_end());
    };
    std::fs::write(out, plan.text()).map_err(|cause| {
        anyhow!(
            "cannot write {} ({cause}); name a folder that can be written",
            out.display()
        )
    })?;
    messages::result(out.display())
}

/// The plan in a file, if `package` can play it.
pub fn read(path: &Path, package: &Package) -> Result<Plan> {
    let shown = path.to_string_lossy();
    let name = &package.files.name;
    let text = acta::text::decode(&shown, &files::read_text(path)?)?;
    let beats = package
        .beats
        .as_ref()
        .with_context(|| format!("{name} cannot be planned; leave out --plan"))?;
    let plan = Plan::read(&text).and_then(|plan| plan.fits(name, beats).map(|()| plan));
    plan.map_err(|problem| anyhow!("{shown} cannot be played: {problem}"))
}
