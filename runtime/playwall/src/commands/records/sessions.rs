//! `sessions`: lists, shows and amends sessions.

use anyhow::Result;
use records::{Amendment, DataFolder, Details, Ending, Filter, Session, Tally, Trial, report};
use runner::messages;
use serde_json::json;

use crate::cli::records::{Author, Listing, Sessions};

pub fn run(command: Sessions, data: &DataFolder) -> Result<()> {
    match command {
        Sessions::List(listing) => list(&listing, data),
        Sessions::Show { session } => {
            let names = data.name_filter();
            show(&names.for_reader(data.session(&session)?, false))
        }
        Sessions::Move {
            session,
            child,
            author,
        } => {
            let child = child.to_string();
            amend(&session, Amendment::Moved { child }, &author, data)
        }
        Sessions::Set {
            session,
            therapist,
            minutes,
            note,
            author,
        } => {
            let details = Details {
                therapist,
                minutes,
                note,
            };
            amend(&session, Amendment::Details(details), &author, data)
        }
    }
}

/// Amends the session called `name`, and prints its row as it then stands.
fn amend(name: &str, amendment: Amendment, author: &Author, data: &DataFolder) -> Result<()> {
    data.amend(&data.session(name)?, amendment, &author.name())?;
    messages::table(HEADINGS, [row(&data.session(name)?)])
}

const HEADINGS: [&str; 10] = [
    "SESSION",
    "STARTED",
    "CHILD",
    "GAME",
    "MIN",
    "TRIALS",
    "UNPROMPTED",
    "THERAPIST",
    "ENDING",
    "REMARKS",
];

fn list(listing: &Listing, data: &DataFolder) -> Result<()> {
    let filter = Filter {
        cut_short: listing.cut_short,
        ..listing.which.filter()
    };
    let session_list = super::session_list(&filter, data)?;
    if session_list.sessions.is_empty() {
        log::info!("there are no such sessions in {}", data.join("").display());
        Ok(())
    } else if listing.json {
        session_list
            .sessions
            .iter()
            .try_for_each(|session| messages::result(to_json(session)))
    } else {
        messages::table(HEADINGS, session_list.sessions.iter().map(row))
    }
}

fn show(session: &Session) -> Result<()> {
    super::warn_of_damage(session);
    messages::table(HEADINGS, [row(session)])?;
    if let Some(note) = &session.details.note {
        messages::result(messages::one_line(&format!("Note: {note}")))?;
    }
    if let Some(waiting) = report::describe_waiting(Tally::of([session]).waiting) {
        messages::result(waiting)?;
    }
    for trial in &session.trials {
        let description = report::describe_trial(trial);
        let line = format!("{:>3}. {description}", trial.logged.number);
        messages::result(messages::one_line(&line))?;
    }
    Ok(())
}

fn row(session: &Session) -> [String; 10] {
    let unprompted = Tally::of([session]).unprompted;
    [
        session.id.clone(),
        session.local_start.strftime("%F %H:%M").to_string(),
        session.child.clone(),
        session.game.clone(),
        format!("{:.1}", session.minutes()),
        session.trials.len().to_string(),
        format!("{}/{}", unprompted.hits, unprompted.of),
        session.details.therapist.clone().unwrap_or("-".into()),
        session.status().into(),
        remarks(session).join(", "),
    ]
}

fn remarks(session: &Session) -> Vec<String> {
    let mut remarks = Vec::from_iter(report::words::group(session));
    if session.simulated {
        remarks.push("simulated".into());
    }
    if session.owners.len() > 1 {
        remarks.push("moved".into());
    }
    let is_corrected = |trial: &Trial| !trial.corrections.is_empty();
    if session.trials.iter().any(is_corrected) {
        remarks.push("corrected".into());
    }
    if session.after.is_some() {
        remarks.push("clock behind".into());
    }
    if !session.damaged_lines.is_empty() {
        remarks.push("damaged".into());
    }
    remarks
}

fn to_json(session: &Session) -> serde_json::Value {
    let tally = Tally::of([session]);
    let unprompted = tally.unprompted;
    let mut fields = json!({
        "session": session.id,
        "start": session.start,
        "child": session.child,
        "game": session.game,
        "simulated": session.simulated,
        "therapist": session.details.therapist,
        "minutes": (session.minutes() * 100.0).round() / 100.0,
        "note": session.details.note,
        "trials": session.trials.len(),
        "first_tries": unprompted.of,
        "unprompted": unprompted.hits,
        "ending": session.status(),
        "cut_short": session.ending == Ending::CutShort,
        "clock_was_behind": session.after.is_some(),
        "damaged_lines": session.damaged_lines,
    });
    if let Some(group) = &session.group {
        fields["group"] = json!(group.id);
        fields["player"] = json!(group.player);
        fields["players"] = json!(group.players);
        fields["turns_waited"] = json!(tally.waiting.turns());
        fields["out_of_turn"] = json!(tally.waiting.turns() - tally.waiting.patient.hits);
    }
    fields
}
