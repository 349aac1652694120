//! `child`: profiles, goals and consent.

mod roster;
mod settings;
mod visits;

use anyhow::{Result, anyhow, bail};
use game::Profile;
use game::content::Library;
use jiff::civil::Date;
use records::{Child, ChildId, Consent, DataFolder, Goal, word};
use runner::messages;

pub use self::roster::import;
use crate::cli::records::Author;
use crate::cli::{Child as Command, NewGoal};

/// Lists, shows, adds or changes children.
pub fn child(command: Command, data: &DataFolder) -> Result<()> {
    let author = Author::default().name();
    let change = |id: ChildId, change: &mut dyn FnMut(&mut Child) -> Result<()>| {
        show(&id, &data.change_child(&id, &author, change)?)
    };
    match command {
        Command::List { all, long } => list(all, long, data),
        Command::Show { id } => show(&id, &data.existing_child(&id)?),
        Command::Add { id, settings } => {
            let child = settings::changed(Child::default(), settings, data)?;
            data.add_child(Some(&id), child.clone(), &author)?;
            show(&id, &child)
        }
        Command::Set { id, settings } => change(id, &mut |child| {
            *child = settings::changed(child.clone(), settings.clone(), data)?;
            Ok(())
        }),
        Command::Archive { id, undo } => change(id, &mut |child| {
            child.archived = !undo;
            Ok(())
        }),
        Command::Goal { id, goal } => change(id, &mut |child| set_goal(child, &goal)),
        Command::Visit {
            id,
            activities,
            tokens,
        } => visits::visit(&id, &activities, tokens, &author, data),
        Command::Reward {
            id,
            rewards,
            remove,
        } => visits::reward(&id, &rewards, remove, &author, data),
        Command::Consent {
            id,
            to,
            by,
            on,
            withdraw,
        } => change(id, &mut |child| {
            child.note_consent(Consent {
                to,
                given: !withdraw,
                by: Some(by.trim().into()),
                on: day_of_consent(on)?,
                noted: None,
            });
            Ok(())
        }),
        Command::Import { file, update } => {
            let lines = import(&file, update, &author, data)?;
            lines.iter().try_for_each(messages::result)
        }
    }
}

fn day_of_consent(given: Option<Date>) -> Result<Date> {
    let today = jiff::ZonedDateTime::now().date();
    let day = given.unwrap_or(today);
    if day > today {
        bail!("the consent is dated {day}, which is still to come; check the date");
    }
    Ok(day)
}

/// Adds, changes or removes the goal that `args` names.
fn set_goal(child: &mut Child, args: &NewGoal) -> Result<()> {
    let name = acta::fold(&args.name);
    let index = child
        .goals
        .iter()
        .position(|goal| acta::fold(&goal.name) == name);
    match index {
        Some(index) if args.remove => {
            child.goals.remove(index);
        }
        None if args.remove => bail!(
            "there is no goal called \"{}\"; `playwall child show` lists them",
            args.name
        ),
        Some(index) => child.goals[index] = changed_goal(child.goals[index].clone(), args)?,
        None => child.goals.push(changed_goal(Goal::default(), args)?),
    }
    Ok(())
}

/// The goal `before`, with whatever `args` gives in place of what it had.
fn changed_goal(before: Goal, args: &NewGoal) -> Result<Goal> {
    let game = changed_restriction(args.game.as_deref(), before.game);
    let postures = match &args.postures {
        None => before.postures,
        // A clinic's own game may have postures and labels that only it knows, so the names cannot
        // be checked here.
        Some(names) if game.is_some() => {
            let names = names.iter().map(|name| acta::fold(name));
            names.filter(|name| name != "any").collect()
        }
        Some(names) => settings::posture_names(names, Library::builtin())?,
    };
    let goal = Goal {
        name: args.name.trim().into(),
        postures,
        kind: changed_restriction(args.kind.as_deref(), before.kind),
        game,
        percent: args.percent.unwrap_or(before.percent),
        sessions: args.sessions.unwrap_or(before.sessions),
        from: args.from.or(before.from),
        ..before
    };
    goal.check().map_err(|problem| anyhow!(problem))?;
    Ok(goal)
}

/// The game or the kind that a goal is restricted to. Typing "any" lifts the restriction.
fn changed_restriction(typed: Option<&str>, before: Option<String>) -> Option<String> {
    let name = typed.map(acta::fold).or(before)?;
    if name == "any" { None } else { Some(name) }
}

fn list(with_archived: bool, is_long: bool, data: &DataFolder) -> Result<()> {
    // A child whose file is damaged is still listed, after a warning.
    let read = |id: ChildId| {
        let child = data
            .existing_child(&id)
            .inspect_err(|error| log::warn!("{error}"))
            .unwrap_or_default();
        (id, child)
    };
    let children = data.children().into_iter().map(read);
    let mut listed = children.filter(|(_, child)| with_archived || !child.archived);
    if is_long {
        let rows = listed.map(|(id, child)| row(&id, child));
        messages::table(["ID", "NAME", "GOALS", "PHOTOS", "REMARKS"], rows)
    } else {
        listed.try_for_each(|(id, _)| messages::result(id))
    }
}

/// The teaching choices in `profile` that are not the usual ones.
fn teaching_choices(profile: &Profile) -> Vec<String> {
    let usual = Profile::default();
    let mut choices = Vec::new();
    if profile.prompting != usual.prompting {
        choices.push(word(profile.prompting));
    }
    if profile.praise != usual.praise {
        choices.push(format!("praise {}", word(profile.praise)));
    }
    choices.extend(profile.mix.map(|share| format!("mix {share}")));
    if !profile.invite {
        choices.push("no invitation".into());
    }
    choices.extend(
        profile
            .work_arm
            .map(|arm| format!("arm to work {}", arm.name())),
    );
    choices
}

fn row(id: &ChildId, child: Child) -> [String; 5] {
    let mut remarks = teaching_choices(&child.profile);
    if child.archived {
        remarks.push("archived".into());
    }
    if child.withdrawal().is_some() {
        remarks.push("consent withdrawn".into());
    }
    [
        id.to_string(),
        child.profile.name.unwrap_or_default(),
        child.goals.len().to_string(),
        word(child.profile.photos),
        remarks.join(", "),
    ]
}

fn show(id: &ChildId, child: &Child) -> Result<()> {
    let can_be_shown: Vec<_> = Library::builtin()
        .postures()
        .filter(|posture| child.profile.suits(posture))
        .map(|posture| &posture.name)
        .collect();
    let mut consents = child.consents.clone();
    for consent in &mut consents {
        consent.noted = None;
    }
    let all = serde_json::json!({
        "id": id.as_str(),
        "profile": child.profile,
        "goals": child.goals,
        "plans": child.plans,
        "consents": consents,
        "archived": child.archived,
        "can_be_shown": can_be_shown,
    });
    messages::result(format_args!("{all:#}"))
}
