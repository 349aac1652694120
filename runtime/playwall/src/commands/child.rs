//! `child`: profiles, goals and consent.

mod goals;
mod roster;
mod settings;
mod visits;

use anyhow::{Result, bail};
use game::Profile;
use game::content::Library;
use jiff::civil::Date;
use records::{Child, ChildId, Consent, DataFolder, word};
use runner::messages;

pub use self::roster::import;
use crate::cli::Child as Command;
use crate::cli::records::Author;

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
        Command::Goal { id, goal } => {
            let before = data.existing_child(&id)?;
            let child = data.change_child(&id, &author, |child| goals::set(child, &goal))?;
            show(&id, &child)?;
            goals::read_back(&before, &child, &goal, data);
            Ok(())
        }
        Command::Goals {
            id,
            templates: true,
            ..
        } => goals::list_templates(&id, data),
        Command::Goals {
            id,
            simulated,
            json,
            ..
        } => goals::list(&id, simulated, json, data),
        Command::Visit {
            id,
            activities,
            tokens,
        } => visits::visit(&id, &activities, tokens, &author, data),
        Command::Plan { id, file } => visits::plan(&id, &file, &author, data),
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
