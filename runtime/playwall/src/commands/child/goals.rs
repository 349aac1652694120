//! `child goal` and `child goals`.

use anyhow::{Result, anyhow, bail};
use game::content::{self, Library};
use jiff::civil::Date;
use records::{
    Change, Child, ChildId, DataFolder, Filter, Goal, Measure, Probe, Scale, Session, Standing,
};
use runner::messages;
use serde_json::{Value, json};

use super::settings;
use crate::cli::NewGoal;

/// Adds, changes or removes the goal that `args` names.
pub fn set(child: &mut Child, args: &NewGoal) -> Result<()> {
    let index = place_of(child, &args.name);
    if args.remove {
        let Some(index) = index else {
            bail!(
                "there is no goal called \"{}\"; `playwall child show` lists them",
                args.name
            );
        };
        child.goals.remove(index);
        return Ok(());
    }
    let before = match (&args.template, index) {
        (Some(name), _) => template(name, child)?,
        (None, Some(index)) => child.goals[index].clone(),
        (None, None) => Goal::default(),
    };
    let goal = changed(before, args)?;
    match index {
        Some(index) => child.goals[index] = goal,
        None => child.goals.push(goal),
    }
    Ok(())
}

/// Reads back the goal that `args` has set, and warns of whatever may not have been meant.
pub fn read_back(before: &Child, child: &Child, args: &NewGoal, data: &DataFolder) {
    let Some(place) = place_of(child, &args.name) else {
        return;
    };
    let goal = &child.goals[place];
    log::info!("{}", goal.sentence());
    match before.goals.get(place) {
        Some(old) => tell_of_change(old, goal, args),
        None => tell_of_new_goal(before, goal),
    }
    if let Some(game) = &goal.game {
        warn_if_unknown(game, data);
    }
    if !goal.suits(&child.profile) {
        log::warn!("the child's limits rule this goal out, so no game will ask for it");
    }
    let in_any_game = Goal {
        game: None,
        ..goal.clone()
    };
    if let Some(game) = &goal.game
        && content::game_names().any(|name| name == game)
        && !matches!(goal.measure, Measure::Success)
        && !goal.measure.is_of_the_body()
        && !in_any_game.is_measured_by(game)
    {
        let games = in_any_game.games().join(" or ");
        log::warn!("{game} does not measure this; give --game any, or name {games}");
    }
}

fn tell_of_new_goal(before: &Child, goal: &Goal) {
    let name = &goal.name;
    match acta::nearest(name, before.goals.iter().map(|it| it.name.as_str())) {
        Some(near) => log::warn!(
            "\"{name}\" is a new goal; did you mean \"{near}\"? If so, take the new one away with --remove"
        ),
        None => log::info!("\"{name}\" is a new goal"),
    }
}

fn tell_of_change(old: &Goal, goal: &Goal, args: &NewGoal) {
    let was_a_target_given =
        args.target.is_some() || args.percent.is_some() || args.template.is_some();
    if !was_a_target_given && old.measure == goal.measure && old.target() != goal.target() {
        log::warn!(
            "the scale's middle level is the target, so that has changed from {} to {}",
            goal.measure.format(old.target()),
            goal.measure.format(goal.target())
        );
    }
    if old.rule() == goal.rule() {
        return;
    }
    if goal
        .changes()
        .last()
        .is_some_and(|(it, _)| it.on == today())
    {
        log::info!("the goal is revised from today; earlier days keep the rule that they had");
    } else if goal.is_of_the_first_release() {
        log::info!("earlier days are judged by this rule too; --from DATE leaves them out");
    }
}

/// The game may yet be installed, or be played from a folder, so the goal is not refused.
fn warn_if_unknown(game: &str, data: &DataFolder) {
    let mut known = data.games();
    known.extend(content::game_names().map(String::from));
    if known.iter().any(|name| acta::same_text(name, game)) {
        return;
    }
    let remedy = match acta::nearest(game, known.iter().map(String::as_str)) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => "`playwall games` lists them".into(),
    };
    log::warn!("there is no game called \"{game}\" here, so nothing may count; {remedy}");
}

/// Prints each of the child's goals, and where it stands.
pub fn list(id: &ChildId, simulated: bool, as_json: bool, data: &DataFolder) -> Result<()> {
    let child = data.existing_child(id)?;
    let filter = Filter {
        child: Some(id.to_string()),
        simulated: Some(simulated),
        ..Filter::default()
    };
    let sessions = data.sessions(&filter)?.sessions;
    let sessions: Vec<&Session> = sessions.iter().collect();
    if child.goals.is_empty() {
        log::info!("\"{id}\" has no goals; add one with `playwall child goal {id} NAME`");
    }
    for goal in &child.goals {
        let standing = goal.standing(&sessions, today());
        if as_json {
            messages::result(figures(goal, &standing))?;
        } else {
            let lines = [goal.name.clone(), goal.sentence(), standing.sentence(goal)];
            messages::result(lines.map(|line| messages::one_line(&line)).join("\n  "))?;
        }
    }
    Ok(())
}

/// Prints the templates that suit the child.
pub fn list_templates(id: &ChildId, data: &DataFolder) -> Result<()> {
    let profile = data.existing_child(id)?.profile;
    let templates = Goal::templates(&profile, today()).into_iter();
    let suited = templates.filter(|template| template.goal.suits(&profile));
    let rows = suited.map(|template| [template.id.into(), template.goal.sentence()]);
    messages::table(["TEMPLATE", "GOAL"], rows)
}

fn place_of(child: &Child, name: &str) -> Option<usize> {
    let is_named = |goal: &Goal| acta::fold(&goal.name) == acta::fold(name);
    child.goals.iter().position(is_named)
}

fn template(name: &str, child: &Child) -> Result<Goal> {
    let templates = Goal::templates(&child.profile, today());
    let Some(found) = templates.iter().find(|it| acta::same_text(it.id, name)) else {
        let ids: Vec<&str> = templates.iter().map(|template| template.id).collect();
        bail!(
            "there is no template called \"{name}\"; choose from {}",
            ids.join(", ")
        );
    };
    Ok(found.goal.clone())
}

/// The `goal`, with whatever `args` gives in place of what it had.
fn changed(mut goal: Goal, args: &NewGoal) -> Result<Goal> {
    if let Some(measure) = args.measure.filter(|measure| *measure != goal.measure) {
        goal = with_another_measure(goal, measure);
    }
    goal.name = args.name.trim().into();
    goal.game = changed_restriction(args.game.as_deref(), goal.game);
    goal.kind = changed_restriction(args.kind.as_deref(), goal.kind);
    match &args.postures {
        None => {}
        // A clinic's own game may have postures and labels that only it knows, so the names cannot
        // be checked here.
        Some(names) if goal.game.is_some() => {
            let names = names.iter().map(|name| acta::fold(name));
            goal.postures = names.filter(|name| name != "any").collect();
        }
        Some(names) => goal.postures = settings::posture_names(names, Library::builtin())?,
    }
    goal.side = args.side.map_or(goal.side, |typed| typed.0);
    goal.help = args.most_help.unwrap_or(goal.help);
    goal.most_lean = args.most_lean.map_or(goal.most_lean, |typed| typed.0);
    goal.baseline = args.baseline.map_or(goal.baseline, |typed| typed.0);
    goal.sessions = args.sessions.unwrap_or(goal.sessions);
    goal.on_any_days = args.in_a_row.map_or(goal.on_any_days, |in_a_row| !in_a_row);
    goal.from = args.from.or(goal.from);
    goal.by = args.by.map_or(goal.by, |typed| typed.0);
    goal.scale = args.scale.unwrap_or(goal.scale);
    goal.probe_weeks = args.probe.unwrap_or(goal.probe_weeks);

    if args.percent.is_some() && !goal.measure.is_percentage() {
        bail!(
            "{} is not measured in percent; give --target",
            goal.measure.name()
        );
    }
    let middle_level = match args.scale {
        Some(Scale::Levels(levels)) => Some(levels[2]),
        _ => None,
    };
    if let Some(target) = args.target.or(args.percent.map(f64::from)).or(middle_level) {
        goal.set_target(target);
    }
    goal.check().map_err(|problem| anyhow!(problem))?;
    Ok(goal)
}

/// Keeps only what means the same under any measure.
fn with_another_measure(goal: Goal, measure: Measure) -> Goal {
    Goal {
        measure,
        sessions: goal.sessions,
        on_any_days: goal.on_any_days,
        from: goal.from,
        by: goal.by,
        probe_weeks: goal.probe_weeks,
        ..Goal::default()
    }
}

/// The game or the kind that a goal is restricted to. Typing "any" lifts the restriction.
fn changed_restriction(typed: Option<&str>, before: Option<String>) -> Option<String> {
    let name = typed.map(acta::fold).or(before)?;
    if name == "any" { None } else { Some(name) }
}

fn figures(goal: &Goal, standing: &Standing) -> Value {
    let days = standing.days.iter().map(|day| {
        json!({
            "date": day.date,
            "value": day.value,
            "met": day.is_met,
            "probe": day.is_probe,
            "comparable": day.is_comparable(),
        })
    });
    let probe = standing.probe.map(|probe| match probe {
        Probe::Waiting(date) => json!({ "waiting": date }),
        Probe::Due(date) => json!({ "due": date }),
        Probe::Kept(date) => json!({ "kept": date }),
        Probe::Lost(date) => json!({ "lost": date }),
    });
    let change = match standing.change {
        Change::TooEarly => "too-early",
        Change::Rose(_) => "rose",
        Change::Fell(_) => "fell",
        Change::Steady(_) => "steady",
    };
    json!({
        "name": goal.name,
        "goal": goal.sentence(),
        "standing": standing.sentence(goal),
        "days": days.collect::<Vec<_>>(),
        "baseline": standing.baseline,
        "target": standing.target,
        "mastered": standing.mastered,
        "met_at_baseline": standing.was_met_at_baseline(),
        "revised": goal.changes().last().map(|(revision, _)| revision.on),
        "probe": probe,
        "levels": standing.levels,
        "attainment": standing.attainment,
        "change": change,
        "stalled": standing.is_stalled,
        "review_due": standing.review.is_some(),
    })
}

fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}
