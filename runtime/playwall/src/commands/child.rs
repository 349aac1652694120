//! `child`: profiles, goals and consent.

mod roster;
mod settings;

use anyhow::{Result, anyhow, bail};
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
            let child = settings::changed(Child::default(), settings)?;
            data.add_child(Some(&id), child.clone(), &author)?;
            show(&id, &child)
        }
        Command::Set { id, settings } => change(id, &mut |child| {
            settings::changed(child.clone(), settings.clone()).map(|it| *child = it)
        }),
        Command::Archive { id, undo } => change(id, &mut |child| {
            child.archived = !undo;
            Ok(())
        }),
        Command::Goal { id, goal } => change(id, &mut |child| set_goal(child, &goal)),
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
        Command::Import { file, update } => import(&file, update, &author, data)?
            .iter()
            .try_for_each(messages::result),
    }
}

fn day_of_consent(given: Option<Date>) -> Result<Date> {
    let today = jiff::ZonedDateTime::now().date();
    match given.unwrap_or(today) {
        day if day > today => {
            bail!("the consent is dated {day}, which is still to come; check the date")
        }
        day => Ok(day),
    }
}

fn set_goal(child: &mut Child, args: &NewGoal) -> Result<()> {
    let found = child
        .goals
        .iter()
        .position(|goal| acta::fold(&goal.name) == acta::fold(&args.name));
    if args.remove {
        child.goals.remove(found.ok_or(anyhow!(
            "there is no goal called \"{}\"; `playwall child show` lists them",
            args.name
        ))?);
        return Ok(());
    }
    let before = found.map(|at| child.goals[at].clone()).unwrap_or_default();
    let game = args
        .game
        .as_deref()
        .map(acta::fold)
        .or(before.game)
        .filter(|game| game != "any");
    // A game of the clinic's own has postures and labels that only it knows.
    let postures = args.postures.as_ref().map(|names| match game {
        Some(_) => Ok(names
            .iter()
            .map(|name| acta::fold(name))
            .filter(|name| name != "any")
            .collect()),
        None => settings::known(names, Library::builtin()),
    });
    let goal = Goal {
        name: args.name.trim().into(),
        postures: postures.transpose()?.unwrap_or(before.postures),
        kind: args
            .kind
            .as_deref()
            .map(acta::fold)
            .or(before.kind)
            .filter(|kind| kind != "any"),
        game,
        percent: args.percent.unwrap_or(before.percent),
        sessions: args.sessions.unwrap_or(before.sessions),
        from: args.from.or(before.from),
    };
    goal.check().map_err(|problem| anyhow!(problem))?;
    match found {
        Some(at) => child.goals[at] = goal,
        None => child.goals.push(goal),
    }
    Ok(())
}

fn list(with_archived: bool, is_long: bool, data: &DataFolder) -> Result<()> {
    let read = |id: ChildId| {
        let child = data
            .existing_child(&id)
            .inspect_err(|error| log::warn!("{error}"))
            .unwrap_or_default();
        (with_archived || !child.archived).then_some((id, child))
    };
    let mut children = data.children().into_iter().filter_map(read);
    if !is_long {
        return children.try_for_each(|(id, _)| messages::result(id));
    }
    let row = |(id, child): (ChildId, Child)| {
        let remarks = [
            (child.archived, "archived"),
            (child.withdrawal().is_some(), "consent withdrawn"),
        ];
        let remarks = remarks
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect::<Vec<_>>()
            .join(", ");
        [
            id.to_string(),
            child.profile.name.unwrap_or_default(),
            child.goals.len().to_string(),
            word(child.profile.photos),
            remarks,
        ]
    };
    messages::table(
        ["ID", "NAME", "GOALS", "PHOTOS", "REMARKS"],
        children.map(row),
    )
}

fn show(
    id: &ChildId,
    Child {
        profile,
        goals,
        plans,
        consents,
        archived,
        ..
    }: &Child,
) -> Result<()> {
    let offered = Library::builtin()
        .postures()
        .filter(|posture| profile.suits(posture));
    let offered: Vec<_> = offered.map(|posture| &posture.name).collect();
    let consents: Vec<_> = consents
        .iter()
        .map(|consent| Consent {
            noted: None,
            ..consent.clone()
        })
        .collect();
    let all = serde_json::json!({
        "id": id.as_str(), "profile": profile, "goals": goals, "plans": plans, "consents": consents, "archived": archived, "can_be_shown": offered,
    });
    messages::result(format_args!("{all:#}"))
}
